-- What an enemy may declare about how it moves and dies.
local check = require("check")
local enemies = require("enemies")
local native = require("native")

local fields = enemies.kind.fields

function fields.behaviour(behaviour, field)
  if behaviour ~= false then check.type(behaviour, field, "function") end
end

function fields.walk_speed(speed, field)
  check.type(speed, field, "number")
  if not (speed >= 0 and speed <= 100) then native.fail(("%q must be from 0 to 100"):format(field), field) end
end

---@type prelude.Feature
return {
  install = function(load, gore)
    function gore.enemy_field(enemy, field)
      local name = type(enemy) == "userdata" and enemy.enemy or enemy
      check.type(name, "enemy", "string")
      check.type(field, "field", "string")
      return load.enemies:field(name, field)
    end
  end,
}
