-- gore.particles, and the enemy's `blood_viscosity`.
local check = require("prelude.check")
local common_names = require("prelude.common_names")
local enemies = require("prelude.enemies")
local native = require("vm.native")
local order = require("vm.order")

enemies.kind.fields.blood_viscosity = function(value) native.check_viscosity(value) end

---@class (partial) prelude.Load
---@field particles table<string, table<string, any>> the fields of each style

local looks_of_files = { texture = "sprite", model = "mesh" }

---@type prelude.Feature
local particles = {}

function particles.install(load, gore)
  local declared, yields = {}, {}
  load.particles = declared

  -- A name that is declared again keeps the fields that are not given again; but see common_names.lua.
  function gore.particles(name, given)
    load.expect_declaring("gore.particles")
    check.type(name, "name", "string")
    check.type(given, "fields", "table")
    if given.extends ~= nil then check.known(given.extends, order.keys(declared), "particles", " in extends") end
    local fields = {}
    local parent = given.extends or (load.in_stock or not yields[name]) and name
    for field, value in pairs(declared[parent] or {}) do fields[field] = value end
    for field, value in pairs(given) do fields[field] = value end
    for _, field in ipairs({ "texture", "model" }) do
      if type(given[field]) == "string" then
        fields[field] = native.find_file(given[field], (native.caller()))
        fields.look = given.look or looks_of_files[field]
      end
    end
    if fields.look == "sprite" or fields.look == "mesh" then fields.color = fields.color or { 1, 1, 1 } end
    native.declare_particles(name, fields, load.in_stock or not (given.texture or given.model))
    declared[name], yields[name] = fields, load.in_stock and not common_names.particles[name]
  end
end

return particles
