-- Whether what is written out in a call suits the types that the annotations give it. Only literals
-- and tables of them are judged: anything that is worked out in play is taken on trust.
local annotations = require("check.annotations")
local names = require("check.known_names")
local native = require("vm.native")

local values = {}

---@class prelude.Mismatch
---@field line integer
---@field message string

--- The type check of one call.
---@class prelude.TypeCheck
---@field api prelude.Api
---@field load prelude.Load
---@field path string the script
---@field enemy? string whose body names refer to
---@field guarded table<string, boolean> names that a script asks for before it relies on them
---@field mismatches prelude.Mismatch[]

local lua_types = { integer = "number", array = "table", map = "table", record = "table" }

---@param context prelude.TypeCheck
---@param node prelude.Node
---@param format string
local function refuse(context, node, format, ...)
  table.insert(context.mismatches, { line = node.line, message = format:format(...) })
end

---@param context prelude.TypeCheck
---@param option prelude.Type
---@return string
local function lua_type_of(context, option)
  if option.kind == "literal" then return type(option.value) end
  if option.kind ~= "name" then return lua_types[option.kind] or option.kind end
  if names.kinds[option.name] then return "string" end
  return context.api.classes[option.name] and "table" or lua_types[option.name] or option.name --[[@as string]]
end

---@param context prelude.TypeCheck
---@param node prelude.Node
---@param slot prelude.Slot
---@param options prelude.Type[] all of them strings
local function check_string(context, node, slot, options)
  local known, noun, word = {}, slot.name, node.value
  if options[1].name == "gore.TextureFile" then
    local fault = native.texture_fault(word, context.path)
    return fault and refuse(context, node, "%s", fault)
  end
  local enemy = not context.guarded[word] and context.enemy or nil
  for _, option in ipairs(options) do
    local kind = names.kinds[option.name]
    if option.name == "string" or option.value == word then return end
    if kind and names.include(context.load, kind, enemy, word, known) then return end
    known[#known + 1], noun = option.value, kind and kind.noun or noun
  end
  refuse(context, node, "unknown %s %q%s", noun, word, native.suggest(word, known))
end

--- A description that says "from 0 to 1" or "from 0 up" gives the range.
---@param context prelude.TypeCheck
---@param node prelude.Node
---@param slot prelude.Slot
local function check_number(context, node, slot)
  local text = (slot.written == "number" or slot.written == "integer") and slot.text or ""
  local low, high = text:match("[Ff]rom (%-?[%d.]*%d) to (%-?[%d.]*%d)")
  if low and (node.value < tonumber(low) or node.value > tonumber(high)) then
    refuse(context, node, "%q must be from %s to %s, not %g", slot.name, low, high, node.value)
  elseif node.value < 0 and text:find("[Ff]rom 0 up") then
    refuse(context, node, "%q must be from 0 up, not %g", slot.name, node.value)
  end
end

--- What one kind of table expects of the entry with this key, if it takes such an entry.
---@param api prelude.Api
---@param option prelude.Type
---@param key? prelude.Node nil in a list
---@param name string the table's own
---@return prelude.Slot?
function values.entry(api, option, key, name)
  local word = key and key.kind == "literal" and key.value
  if option.kind == "map" or option.kind == "array" and type(word) ~= "string" then
    return { name = tostring(word or name), type = option.item }
  end
  for _, member in ipairs(annotations.members(api, option) or {}) do
    if member.name == word then return member end
  end
end

local check_value ---@type fun(context: prelude.TypeCheck, node: prelude.Node, slot: prelude.Slot)

---@param context prelude.TypeCheck
---@param node prelude.Node
---@param name string
---@param option prelude.Type
local function check_entries(context, node, name, option)
  local members, known, given = annotations.members(context.api, option) or {}, {}, {}
  for index, member in ipairs(members) do known[index] = member.name end
  local complete = true
  for index, value in ipairs(node.values) do
    local key = node.keys[index]
    local slot = values.entry(context.api, option, key, name)
    if slot then
      check_value(context, value, slot)
      given[slot.name] = true
    elseif not key then
      refuse(context, value, "%q takes named fields, such as { %s = ... }", name, known[1])
    elseif key.kind == "literal" then
      refuse(context, key, "unknown field %q%s", tostring(key.value), native.suggest(tostring(key.value), known))
    end
    complete = complete and slot ~= nil
  end
  for _, member in ipairs(complete and members or {}) do
    if not member.optional and not given[member.name] then
      refuse(context, node, "the field %q is missing", member.name)
    end
  end
end

--- Tries each of several readings, and keeps the one with the fewest mismatches; of equals, the last.
---@generic T
---@param context prelude.TypeCheck
---@param readings T[]
---@param try fun(reading: T)
---@return T
local function keep_best(context, readings, try)
  local mismatches, best, fewest = context.mismatches, nil, nil
  for _, reading in ipairs(readings) do
    context.mismatches = {}
    try(reading)
    if not fewest or #context.mismatches <= #fewest then best, fewest = reading, context.mismatches end
  end
  for _, mismatch in ipairs(fewest or {}) do mismatches[#mismatches + 1] = mismatch end
  context.mismatches = mismatches
  return best
end

function check_value(context, node, slot)
  local given = node.kind == "literal" and type(node.value) or node.kind
  if node.kind ~= "literal" and given ~= "table" and given ~= "function" or given == "nil" then return end
  local options, wanted = {}, nil
  for _, option in ipairs(annotations.options(context.api, slot.type, names.kinds)) do
    local lua_type = lua_type_of(context, option)
    if lua_type == "any" or option.name == "table" and given == "table" then return end
    if lua_type == given then options[#options + 1] = option end
    wanted = wanted or option.name == "gore.Vector" and "vector" or context.api.classes[option.name] and option.name
      or lua_type
  end
  if #options == 0 then
    refuse(context, node, "%q must be a %s, not a %s", slot.name, wanted, given)
  elseif given == "string" then
    check_string(context, node, slot, options)
  elseif given == "number" then
    check_number(context, node, slot)
  elseif given == "table" then
    keep_best(context, options, function(option) check_entries(context, node, slot.name, option) end)
  end
end
values.check_value = check_value

--- Judges a call's arguments by the signature that suits them best, and returns that.
---@param context prelude.TypeCheck
---@param call prelude.Node
---@param signatures prelude.Type[]
---@return prelude.Type
function values.check_call(context, call, signatures)
  local last = call.values[#call.values]
  local may_give_more = last and (last.kind == "call" or last.kind == "group")
  return keep_best(context, signatures, function(signature)
    for index, slot in ipairs(signature.slots) do
      if call.values[index] then
        check_value(context, call.values[index], slot)
      elseif not (slot.optional or slot.name == "..." or may_give_more) then
        refuse(context, call, "the argument %q is missing", slot.name)
      end
    end
  end)
end

return values
