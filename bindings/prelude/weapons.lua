-- gore.weapon: its fields, and building each weapon from its layers.
local damage = require("prelude.damage")
local enemies = require("prelude.enemies")
local native = require("vm.native")

local weapons = {}

---@param read fun(field: string): any
---@return table<string, any> fields those that C reads
local function for_runtime(read)
  local fields = {}
  for _, field in ipairs(native.names("weapon")) do fields[field] = read(field) end
  return fields
end

---@type prelude.Kind
weapons.kind = {
  noun = "weapon",
  events = { "shot", "swing", "hit", "impact", "explosion" },
  methods = {},
  fields = { hit_weights = damage.check_weights },
  check = function(name, fields)
    native.build_weapon(name, for_runtime(function(field) return fields[field] end), false)
  end,
}

---@param load prelude.Load
function weapons.finish(load)
  load.weapons:link()
  for _, name in ipairs(load.weapons.names) do
    local definition = load.weapons.by_name[name]
    if not definition.stock then enemies.check_places(load, definition) end
    local fields = for_runtime(function(field) return load.weapons:field(name, field) end)
    native.build_weapon(name, fields, true, definition.stock or definition.replaces ~= nil)
  end
end

return weapons
