-- gore.preload and gore.preload_in_background: making enemies and models ready before a frame needs them.
local check = require("prelude.check")
local enemies = require("prelude.enemies")
local native = require("vm.native")

---@class (partial) prelude.Load
---@field preloads { name: string, file: string, line: integer, stock: boolean }[]

---@param load prelude.Load
---@param name string
---@return boolean
local function is_enemy(load, name)
  return load.enemies.by_name[name] ~= nil or not name:find("[./\\]")
end

---@param load prelude.Load
---@param gore table
local function install(load, gore)
  load.preloads = {}
  function gore.preload(...)
    local file, line = native.caller()
    for index = 1, select("#", ...) do
      local name = select(index, ...)
      check.type(name, "name", "string")
      if load.declaring then
        table.insert(load.preloads, { name = name, file = file, line = line, stock = load.in_stock })
      else
        native.preload(is_enemy(load.in_force("gore.preload"), name) and name or native.find_file(name, file))
      end
    end
  end

  function gore.preload_in_background(name, options)
    check.type(name, "name", "string")
    local named_enemy = is_enemy(load.in_force("gore.preload_in_background"), name)
    native.preload_in_background(named_enemy and name or native.find_file(name, (native.caller())), name, options or {})
  end
end

--- Every string that an enemy's description has held. Another thread reads them as it loads, so
--- they must not be collected, whatever the scripts do meanwhile.
---@type table<string, true>
local pinned = {} -- luacheck: ignore 241

---@param value any
local function pin_strings(value)
  if type(value) == "string" then pinned[value] = true end
  for key, entry in pairs(type(value) == "table" and value or {}) do
    pin_strings(key)
    pin_strings(entry)
  end
end

---@param load prelude.Load
---@param name string
---@return string, table<string, any>, string
local function describe_enemy(load, name)
  check.known(name, load.enemies.names, "enemy")
  local _, fields, signature = enemies.describe(load, name)
  pin_strings(fields)
  return name, fields, signature
end

---@param load prelude.Load
local function finish(load)
  for _, entry in ipairs(load.preloads) do
    if is_enemy(load, entry.name) then
      check.blaming(entry, enemies.build, load, entry.name)
    elseif entry.stock then
      pcall(native.preload, native.find_file(entry.name, entry.file)) -- A host may leave out the stock models.
    else
      check.blaming(entry, native.preload, native.find_file(entry.name, entry.file))
    end
  end
end

---@type prelude.Feature
return { install = install, finish = finish, entry_points = { describe_enemy = describe_enemy } }
