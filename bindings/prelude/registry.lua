-- Named definitions that extend one another: what enemies, weapons and substances have in common.
local check = require("prelude.check")
local common_names = require("prelude.common_names")
local native = require("vm.native")
local order = require("vm.order")

---@class prelude.Definition
---@field name string
---@field file string
---@field line integer
---@field stock boolean
---@field fields table<string, any> its own, not those it inherits
---@field handlers table<string, function>
---@field replaces? prelude.Definition the stock definition of the same name, which it changes
---@field hides? boolean it has a stock definition's name, and nothing else of it
---@field layers prelude.Definition[] itself, then what it extends, and so on
---@field handle table what the script holds

--- What sets one kind of definition apart. Other prelude modules add to its tables.
---@class prelude.Kind
---@field noun "enemy"|"weapon"|"substance"
---@field base? string what a definition extends unless it says otherwise
---@field events string[]
---@field fields table<string, fun(value: any, field: string)> checks of the fields that C leaves
---@field methods table<string, fun(definition: prelude.Definition, ...): any>
---@field check fun(name: string, fields: table)

---@class prelude.Registry
---@field kind prelude.Kind
---@field load prelude.Load
---@field by_name table<string, prelude.Definition>
---@field names string[] in order of declaration
local Registry = {}
Registry.__index = Registry

local no_layers = {}

---@param kind prelude.Kind
---@param load prelude.Load
---@return prelude.Registry
function Registry.new(kind, load)
  return setmetatable({ kind = kind, load = load, by_name = {}, names = {} }, Registry)
end

--- A copy that the script's later changes cannot reach.
---@param value any
---@param depth integer
---@return any
local function deep_copy(value, depth)
  if type(value) ~= "table" then return value end
  if depth > 16 then native.fail("these fields are nested too deeply, or contain themselves") end
  local copy = {}
  for key, entry in next, value do copy[key] = deep_copy(entry, depth + 1) end
  return copy
end

---@param given any
---@return table<string, any>
function Registry:accept_fields(given)
  local known = self.kind.noun == "substance" and {} or native.names(self.kind.noun)
  for name in order.pairs(self.kind.fields) do known[#known + 1] = name end
  known[#known + 1] = "extends"
  local fields = deep_copy(given, 0)
  check.map(fields, "fields", function(value, name)
    check.known(name, known, "field")
    if name == "extends" then check.type(value, name, "string") end
    if self.kind.fields[name] then self.kind.fields[name](value, name) end
  end)
  return fields
end

---@param definition prelude.Definition
---@return table
function Registry:wrap(definition)
  local kind, load = self.kind, self.load
  local handle = { name = definition.name } ---@type table<string, any>
  local function method(name, body)
    handle[name] = function(object, ...)
      if object ~= handle then native.fail(("call %s with a colon: %s:%s(...)"):format(name, kind.noun, name)) end
      load.expect_declaring(name)
      body(definition, ...)
      return handle
    end
  end
  method("on", function(_, event, handler)
    check.known(event, kind.events, "event")
    check.type(handler, "handler", "function")
    definition.handlers[event] = handler
  end)
  for name, body in pairs(kind.methods) do method(name, body) end
  return handle
end

--- Declares a definition. One with a stock definition's name takes its place; see common_names.lua.
---@param name any
---@param given? table
---@return table
function Registry:declare(name, given)
  self.load.expect_declaring("gore." .. self.kind.noun)
  check.type(name, "name", "string")
  if name == "" or name:find("%z") then native.fail("a definition needs a name") end
  local earlier = self.by_name[name]
  if earlier and earlier.stock == self.load.in_stock then
    if given == nil then return earlier.handle end
    local where = earlier.file == "" and "by the host" or ("at %s:%d"):format(earlier.file, earlier.line)
    native.fail(("%s %q is already declared %s"):format(self.kind.noun, name, where))
  end
  local file, line = native.caller()
  local definition = {
    name = name, file = file, line = line, stock = self.load.in_stock,
    fields = self:accept_fields(given or {}), handlers = {}, layers = {}, handle = {},
  }
  if given == nil or given.extends == name or common_names[self.kind.noun][name] then
    definition.replaces = earlier
  else
    definition.hides = earlier ~= nil
  end
  self.kind.check(name, definition.fields)
  definition.handle = self:wrap(definition)
  if not earlier then self.names[#self.names + 1] = name end
  self.by_name[name] = definition
  return definition.handle
end

---@param definition prelude.Definition
---@return prelude.Definition?
function Registry:parent_of(definition)
  local name = definition.fields.extends
  if definition.replaces and (name == nil or name == definition.name) then return definition.replaces end
  if name then check.blaming(definition, check.known, name, self.names, self.kind.noun, " in extends") end
  name = name or self.kind.base
  return (name ~= definition.name or definition.fields.extends) and self.by_name[name] or nil
end

--- Links each definition to those that it extends, once all are declared.
function Registry:link()
  for _, name in ipairs(self.names) do
    local definition, seen = self.by_name[name], {}
    local layer = definition ---@type prelude.Definition?
    while layer do
      if seen[layer] then check.blaming(definition, native.fail, ("%q extends itself"):format(name), "extends") end
      seen[layer] = true
      table.insert(definition.layers, layer)
      layer = self:parent_of(layer)
    end
  end
end

--- The handler that a definition has or inherits, and how many layers down it was found.
---@param name? string
---@param event string
---@return function?
---@return number depth
function Registry:handler(name, event)
  local definition = self:find(name)
  local layers = definition and definition.layers or no_layers
  for depth = 1, #layers do
    local handler = layers[depth].handlers[event]
    if handler then return handler, depth end
  end
  return nil, math.huge
end

--- An actor whose definition a reload has deleted falls back on the base.
---@param name? string
---@return prelude.Definition?
function Registry:find(name)
  return self.by_name[name] or self.by_name[self.kind.base]
end

--- The value of a field that a definition has or inherits.
---@param name string
---@param field string
---@return any
function Registry:field(name, field)
  local definition = self:find(name)
  local layers = definition and definition.layers or no_layers
  for depth = 1, #layers do
    local value = layers[depth].fields[field]
    if value ~= nil then return value end
  end
end

return Registry
