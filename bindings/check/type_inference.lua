-- Finds mistakes in code that has not run: handlers, rules and scenes. It follows types from the
-- annotations through locals, fields and calls, and says nothing where it has lost track.
local annotations = require("check.annotations")
local native = require("vm.native")
local order = require("vm.order")
local parse = require("check.parser")
local values = require("check.literals")

--- What is known of a value. An empty table knows nothing.
---@class prelude.Inferred
---@field type? prelude.Type
---@field slot? prelude.Slot the field or function that it is
---@field enemy? string the enemy that it is, or belongs to

--- What a first walk learns of all the files, for the second to go by.
---@class prelude.Usage
---@field assigned table<any, boolean> the globals and fields that scripts define themselves
---@field guarded table<string, boolean>
---@field path? string the script that is being read
---@field mentions table<string, integer> how often each string is written

---@class prelude.Walk: prelude.Usage
---@field api prelude.Api
---@field load prelude.Load
---@field has_run boolean whether top levels ran to their ends, so that their calls are checked already
---@field report? fun(line: integer, message: string)
---@field scope table<string, prelude.Inferred>
---@field depth integer of functions
local Walk = {}
Walk.__index = Walk

local libraries = { bit = true, coroutine = true, math = true, string = true, table = true }

--- Reports a name that is not among `known`, unless a script defines it.
---@param node prelude.Node
---@param format string
---@param known string[]
function Walk:unknown(node, format, known)
  if self.report and not self.assigned[node.value] then
    self.report(node.line, format:format(node.value) .. native.suggest(node.value, known))
  end
end

---@param known prelude.Inferred
---@return prelude.Type? option what it is, if it can only be one thing
function Walk:sole_type(known)
  local options = known.type and annotations.options(self.api, known.type) or {}
  return not options[2] and options[1] or nil
end

---@param enemy? string
---@return prelude.TypeCheck
function Walk:context(enemy)
  return { api = self.api, load = self.load, path = self.path, enemy = enemy, guarded = self.guarded, mismatches = {} }
end

---@param context prelude.TypeCheck
function Walk:report_mismatches(context)
  for _, mismatch in ipairs(self.report and context.mismatches or {}) do
    self.report(mismatch.line, mismatch.message)
  end
end

--- Walks a node's body in a scope of its own, in which its names stand for `types`.
---@param node prelude.Node
---@param types prelude.Inferred[]
function Walk:enter(node, types)
  local outer = self.scope
  self.scope = setmetatable({}, { __index = outer })
  for index, name in ipairs(node.names or {}) do self.scope[name] = types[index] or {} end
  for _, statement in ipairs(node.body or {}) do self:value(statement) end
  self.scope = outer
end

---@param node prelude.Node
---@param expected? prelude.Inferred
---@return prelude.Inferred
function Walk:value(node, expected) return self["on_" .. node.kind](self, node, expected or {}) or {} end

---@param nodes prelude.Node[]
---@return prelude.Inferred[]
function Walk:each(nodes)
  local types = {}
  for index, node in ipairs(nodes) do types[index] = self:value(node) end
  return types
end

---@param node prelude.Node
function Walk:on_literal(node)
  if not self.report and type(node.value) == "string" then
    self.mentions[node.value] = (self.mentions[node.value] or 0) + 1
  end
end

---@param node prelude.Node
---@return prelude.Inferred?
function Walk:on_name(node)
  local name, environment = node.value, self.load.environment
  if self.scope[name] then return self.scope[name] end
  if name == "gore" then return { type = { kind = "name", name = "gore" } } end
  if libraries[name] and type(environment[name]) == "table" then
    local slots = {}
    for key in order.pairs(environment[name]) do slots[#slots + 1] = { name = key } end
    return { type = { kind = "record", name = name, slots = slots } }
  end
  if rawget(environment, name) ~= nil then return nil end
  local known, scope = order.keys(environment), self.scope
  while scope do
    for other in order.pairs(scope) do known[#known + 1] = other end
    scope = (getmetatable(scope) or {}).__index
  end
  self:unknown(node, "unknown name %q", known)
end

---@param node prelude.Node
---@return prelude.Inferred?
function Walk:on_index(node)
  local object, key = self:value(node.object), node.key
  local option = self:sole_type(object)
  if key.kind ~= "literal" then self:value(key) end
  if option and option.item then return { type = option.item, enemy = object.enemy } end
  local members = option and annotations.members(self.api, option)
  if not option or not members or key.kind ~= "literal" or type(key.value) ~= "string" then return nil end
  local known = {}
  for index, member in ipairs(members) do
    if member.name == key.value then return { type = member.type, slot = member, enemy = object.enemy } end
    known[index] = member.name
  end
  self:unknown(key, "unknown name %q" .. (option.name and " in " .. option.name or ""), known)
end

--- The ways in which a function can be called. For a method of nothing known, those of every method
--- of its name.
---@param node prelude.Node
---@param callee prelude.Inferred
---@return prelude.Type[]
function Walk:signatures(node, callee)
  local slots, signatures = { callee.slot }, {}
  local name = node.method and not callee.slot and node.object.key.value
  for _, class in ipairs(name and not self.assigned[name] and self.api.order or {}) do
    for _, slot in ipairs(class.slots or {}) do
      if slot.name == name and slot.owner and slot.owner:find(":$") then slots[#slots + 1] = slot end
    end
  end
  for _, slot in ipairs(slots) do
    for _, overload in ipairs(slot.overloads or {}) do
      local signature = overload.type
      local parameters = { unpack(signature.slots, slot.owner:find(":$") and 2 or 1) }
      signatures[#signatures + 1] = { kind = "function", slots = parameters, returns = signature.returns }
    end
    if slot.owner and slot.type.kind == "function" then signatures[#signatures + 1] = slot.type end
  end
  return signatures
end

--- Whether a function is called with a colon if and only if it is a method.
---@param node prelude.Node
---@param slot? prelude.Slot
---@return boolean
function Walk:called_rightly(node, slot)
  if not slot or not slot.owner or node.method == (slot.owner:find(":$") ~= nil) then return true end
  local first = node.values[1]
  local passes_itself = not node.method and first and first.kind ~= "literal" and first.kind ~= "table"
  if self.report and not passes_itself then
    self.report(node.line, ("call %q with a %s"):format(slot.name, node.method and "dot" or "colon"))
  end
  return false
end

--- Any word can name an event, so only a near miss of a built-in one is taken for a slip.
---@param node prelude.Node
function Walk:check_event_name(node)
  local word = node.kind == "literal" and node.value
  if not self.report or type(word) ~= "string" or #word < 4 or self.mentions[word] > 1 then return end
  local near = {}
  for _, option in ipairs(annotations.options(self.api, { kind = "name", name = "gore.EventType" })) do
    if option.value == word then return end
    if math.abs(#option.value - #word) <= 1 and option.value:byte() == word:byte() then
      near[#near + 1] = option.value
    end
  end
  if native.suggest(word, near) ~= "" then self:unknown(node, "nothing raises the event %q", near) end
end

---@param node prelude.Node
---@return prelude.Inferred?
function Walk:on_call(node)
  local callee, first = self:value(node.object), node.values[1]
  local signatures = self:called_rightly(node, callee.slot) and self:signatures(node, callee) or {}
  if not signatures[1] then
    local item = self:sole_type(self:each(node.values)[1] or {})
    local lists = node.object.kind == "name" and node.object.value == "ipairs" and item and item.kind == "array"
    return lists and { type = { kind = "iterator", item = item and item.item } } or nil
  end
  local name, word = callee.slot and callee.slot.owner .. callee.slot.name, first and first.kind == "literal"
  local enemy = callee.enemy
  if word and (name == "gore.enemy" or name == "gore.spawn") then enemy = first.value end
  if word and node.method and node.object.key.value == "has" then self.guarded[first.value or ""] = true end
  if word and name == "gore.on" then self:check_event_name(first) end

  local context = self:context(enemy)
  local signature = self.report and values.check_call(context, node, signatures) or signatures[#signatures]
  if self.depth > 0 or not self.has_run then self:report_mismatches(context) end
  for index, argument in ipairs(node.values) do
    local slot = signature.slots[index] or {}
    local known = self:value(argument, { type = slot.type, enemy = enemy })
    if name == "gore.spawn" and index == 1 then enemy = enemy or known.enemy end
  end
  return { type = (signature.returns[1] or {}).type, enemy = enemy }
end

---@param node prelude.Node
---@param expected prelude.Inferred
function Walk:on_function(node, expected)
  local types = {}
  for _, option in ipairs(expected.type and annotations.options(self.api, expected.type) or {}) do
    for index, slot in ipairs(option.kind == "function" and option.slots or {}) do
      types[index] = { type = slot.type, enemy = expected.enemy }
    end
  end
  self.depth = self.depth + 1
  self:enter(node, types)
  self.depth = self.depth - 1
end

---@param node prelude.Node
---@param expected prelude.Inferred
function Walk:on_table(node, expected)
  local options = expected.type and annotations.options(self.api, expected.type) or {}
  for index, value in ipairs(node.values) do
    local key, slot = node.keys[index], nil
    for _, option in ipairs(options) do slot = slot or values.entry(self.api, option, key, "") end
    if key and key.kind ~= "literal" then self:value(key) end
    if key and key.value and not slot and (value.kind == "function" or value.kind == "name") then
      self.assigned[key.value] = true
    end
    self:value(value, { type = slot and slot.type, enemy = expected.enemy })
  end
end

---@param node prelude.Node
function Walk:on_compare(node)
  local types = self:each(node.values)
  for side = 1, self.report and 2 or 0 do
    local slot, other = types[side].slot, node.values[3 - side]
    if slot and other.kind == "literal" and type(other.value) == "string" then
      local context = self:context(nil)
      values.check_value(context, other, slot)
      self:report_mismatches(context)
    end
  end
end

---@param node prelude.Node
function Walk:on_group(node)
  local first = self:each(node.values)[1]
  local iterator = node.iterates and first.type and first.type.kind == "iterator" and first.type
  self:enter(node, { {}, iterator and { type = iterator.item } or nil })
end

---@param node prelude.Node
function Walk:on_local(node)
  local types = self:each(node.values)
  for index, name in ipairs(node.names) do
    local known = types[index] or {}
    self.scope[name] = { type = known.type, slot = known.slot, enemy = known.enemy }
  end
end

---@param node prelude.Node
function Walk:on_assign(node)
  self:each(node.values)
  for _, target in ipairs(node.keys) do
    local variable = target.kind == "name" and self.scope[target.value]
    if variable then
      variable.type, variable.slot, variable.enemy = nil, nil, nil
    else
      self.assigned[(target.key or target).value or ""] = true
      if target.object then self:each({ target.object }) end
    end
  end
end

---@param load prelude.Load
---@param paths string[]
---@param has_run boolean
---@param report fun(path: string, line: integer, message: string)
---@return prelude.Usage
return function(load, paths, has_run, report)
  local files = {}
  for file in native.annotations(""):gmatch("%S+") do files[#files + 1] = file end
  local walk = setmetatable({
    api = annotations.read(files, native.annotations), load = load, has_run = has_run,
    assigned = {}, guarded = {}, mentions = {}, scope = {}, depth = 0,
  }, Walk)
  local trees = {}
  for index, path in ipairs(paths) do
    -- What does not compile has been reported already.
    local source = native.source(path)
    trees[index] = { body = source and loadstring(source) and parse(source) or {} }
    walk:enter(trees[index], {})
  end
  for index, path in ipairs(paths) do
    walk.path = path
    function walk.report(line, message) report(path, line, message) end
    walk:enter(trees[index], {})
  end
  return walk
end
