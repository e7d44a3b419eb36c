-- Reads the LuaLS annotations, which are the one description of the API. `gore check`, the reference
-- page and the tests all go by what this makes of them. It needs nothing but Lua's own library.
local annotations = {}

---@class prelude.Type
---@field kind "name"|"literal"|"union"|"array"|"map"|"function"|"record"
---@field name? string
---@field value? any of a literal
---@field options? prelude.Type[] of a union
---@field key? prelude.Type of a map
---@field item? prelude.Type of an array or a map
---@field slots? prelude.Slot[] a function's parameters, or a record's fields
---@field returns? prelude.Slot[]

--- A field, a parameter, a result, a function or an alias.
---@class prelude.Slot
---@field name string
---@field type prelude.Type
---@field written? string the type as it is spelt
---@field optional? boolean
---@field text? string
---@field overloads? prelude.Slot[]
---@field owner? string of a function: "gore.", "gore.glory." or "Actor:"
---@field file? string

---@class prelude.Class
---@field name string
---@field parent? string
---@field slots prelude.Slot[]
---@field text string
---@field file string

---@class prelude.Api
---@field classes table<string, prelude.Class> with "gore" and the tables in it
---@field aliases table<string, prelude.Slot>
---@field order (prelude.Class|prelude.Slot)[] the classes and aliases as they come

---@class prelude.Cursor
---@field text string
---@field at integer

--- Moves past `pattern` if it comes next, and returns what it matched.
---@param cursor prelude.Cursor
---@param pattern string
---@return string?
local function take(cursor, pattern)
  local found, after = cursor.text:match("^(" .. pattern .. ")()", cursor.at)
  cursor.at = after or cursor.at
  return found
end

local read_type ---@type fun(cursor: prelude.Cursor): prelude.Type

---@param cursor prelude.Cursor
---@param separator string between the name and the type
---@return prelude.Slot
local function read_slot(cursor, separator)
  local slot = { name = take(cursor, "[%w_.]+"), optional = take(cursor, "%?") ~= nil }
  assert(slot.name and take(cursor, separator), cursor.text)
  local start = cursor.at
  slot.type = read_type(cursor)
  slot.written = cursor.text:sub(start, cursor.at - 1)
  return slot
end

---@param cursor prelude.Cursor
---@param closing string
---@return prelude.Slot[]
local function read_slots(cursor, closing)
  local slots = {}
  while not take(cursor, closing) do
    slots[#slots + 1] = read_slot(cursor, ": ")
    take(cursor, ", ")
  end
  return slots
end

---@param cursor prelude.Cursor
---@return prelude.Type
local function read_plain_type(cursor)
  local word = take(cursor, '"[^"]*"')
  if word then return { kind = "literal", value = word:sub(2, -2) } end
  if take(cursor, "{ ?") then return { kind = "record", slots = read_slots(cursor, " ?}") } end
  if take(cursor, "%(") then return read_type(cursor), take(cursor, "%)") end
  if take(cursor, "fun%(") then
    local signature = { kind = "function", slots = read_slots(cursor, "%)"), returns = {} }
    if not take(cursor, ": ") then return signature end
    repeat
      table.insert(signature.returns, { name = "", type = read_type(cursor) })
    until cursor.text:find("^, [%w_]+%??:", cursor.at) or not take(cursor, ", ")
    return signature
  end
  if take(cursor, "table<") then
    local map = { kind = "map", key = read_type(cursor) }
    map.item = take(cursor, ", ") and read_type(cursor) or nil
    return assert(take(cursor, ">") and map, cursor.text)
  end
  word = assert(take(cursor, "%-?[%w_.]+"), cursor.text)
  if word == "false" or word == "true" then return { kind = "literal", value = word == "true" } end
  return { kind = "name", name = word }
end

function read_type(cursor)
  local options = {}
  repeat
    local option = read_plain_type(cursor)
    while take(cursor, "%[%]") do option = { kind = "array", item = option } end
    take(cursor, "%?")
    options[#options + 1] = option
  until not take(cursor, "|")
  return options[2] and { kind = "union", options = options } or options[1]
end

--- Reads "name type and then words".
---@param line string
---@return prelude.Slot
local function read_described(line)
  local cursor = { text = line, at = 1 }
  local slot = read_slot(cursor, " ")
  slot.text = line:sub(cursor.at + 1)
  return slot
end

---@param api prelude.Api
---@param name string
---@param file string
---@return prelude.Class
local function class_named(api, name, file)
  if not api.classes[name] then
    api.classes[name] = { name = name, slots = {}, text = "", file = file }
    table.insert(api.order, api.classes[name])
  end
  return api.classes[name]
end

--- The annotations since the last line of code or empty line.
---@class prelude.Comment
---@field text string
---@field class? prelude.Class
---@field type? prelude.Slot
---@field slots prelude.Slot[]
---@field returns prelude.Slot[]
---@field overloads prelude.Slot[]

---@param api prelude.Api
---@param file string
---@param comment prelude.Comment
---@param tag string
---@param rest string
local function read_tag(api, file, comment, tag, rest)
  if tag == "class" then
    local name, parent = rest:gsub("^%(partial%) ", ""):match("^([%w_.]+):? ?([%w_.]*)")
    local class = class_named(api, name, file)
    class.parent = parent ~= "" and parent or class.parent
    if not rest:find("^%(partial%)") then class.text, class.file = comment.text, file end
    comment.class = class
  elseif tag == "alias" then
    local alias = read_described(rest)
    alias.text, alias.file, comment.text = comment.text, file, ""
    api.aliases[alias.name] = alias
    table.insert(api.order, alias)
  elseif tag == "field" then
    table.insert(comment.class.slots, read_described(rest))
  elseif tag == "param" then
    table.insert(comment.slots, read_described(rest))
  elseif tag == "return" then
    table.insert(comment.returns, read_described("result " .. rest))
  elseif tag == "overload" then
    table.insert(comment.overloads, read_described("overload " .. rest))
  elseif tag == "type" then
    comment.type = read_described("type " .. rest)
  end
end

--- Adds the function or the table that a line of code declares, if any, to its owner.
---@param api prelude.Api
---@param file string
---@param comment prelude.Comment
---@param line string
---@param locals table<string, prelude.Class> what this file's locals stand for
local function read_code(api, file, comment, line, locals)
  locals[line:match("^local ([%w_]+) = {}") or ""] = comment.class
  local owner, mark, name = line:match("^function ([%w_.]+)([.:])([%w_]+)%(")
  local slot = { type = { kind = "function", slots = comment.slots, returns = comment.returns } }
  if not owner then
    owner, mark, name = line:match("^(gore[%w_.]*)(%.)([%w_]+) = ")
    if not owner then return end
    slot = comment.type or { type = { kind = "name", name = class_named(api, owner .. "." .. name, file).name } }
  end
  slot.name, slot.owner, slot.file = name, owner .. mark, file
  slot.text, slot.overloads = comment.text, comment.overloads
  table.insert((locals[owner] or class_named(api, owner, file)).slots, slot)
end

---@param files string[] their names
---@param text_of fun(file: string): string
---@return prelude.Api
function annotations.read(files, text_of)
  local api = { classes = {}, aliases = {}, order = {} }
  for _, file in ipairs(files) do
    local comment, locals = nil, {}
    for line in text_of(file):gsub("\n%-%-%-| ", "|"):gmatch("([^\n]*)\n") do
      comment = comment or { text = "", slots = {}, returns = {}, overloads = {} }
      local tag, rest = line:match("^%-%-%-@(%a+) ?(.*)")
      if tag then
        read_tag(api, file, comment, tag, rest)
      elseif line:find("^%-%-%-") then
        comment.text = comment.text .. (comment.text == "" and "" or "\n") .. line:sub(5)
      else
        read_code(api, file, comment, line, locals)
        comment = nil
      end
    end
  end
  return api
end

--- All that a type may be, with unions and aliases spelt out.
---@param api prelude.Api
---@param subject prelude.Type
---@param kept? table<string, any> aliases to leave as they are
---@return prelude.Type[]
function annotations.options(api, subject, kept)
  local options = {}
  local function add(option)
    local alias = option.kind == "name" and not (kept and kept[option.name]) and api.aliases[option.name]
    if alias then return add(alias.type) end
    if option.kind ~= "union" then return table.insert(options, option) end
    for _, inner in ipairs(option.options) do add(inner) end
  end
  add(subject)
  return options
end

--- The fields and methods of a record or a class, with those that it inherits; nil for another type.
---@param api prelude.Api
---@param subject prelude.Type
---@return prelude.Slot[]?
function annotations.members(api, subject)
  if subject.kind == "record" then return subject.slots end
  local class, members = api.classes[subject.name], nil
  while class do
    members = members or {}
    for _, slot in ipairs(class.slots) do members[#members + 1] = slot end
    class = api.classes[class.parent]
  end
  return members
end

return annotations
