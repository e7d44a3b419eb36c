-- `gore test` runs every file whose name ends in _spec.lua, with no window. Each case is a scene.
local spec = require("spec")
require("main")

--- Shoots down at the middle of the body.
---@param victim gore.Actor
---@param damage number
---@return gore.Hit
local function shoot(victim, damage)
  local target = victim:part("torso"):position()
  return gore.shoot({ from = target + { 0, 3, 3 }, to = target, damage = damage, bulletcam = false })[1]
end

spec.case("a light hit only hurts it", function()
  local victim = gore.spawn("ghoul")
  shoot(victim, victim:max_health() / 20)
  spec.holds(victim:alive() and victim:health() < victim:max_health())
end)

spec.case("a heavy hit kills it, and it falls", function()
  local victim = gore.spawn("ghoul")
  spec.holds(shoot(victim, victim:max_health() * 3).lethal)
  gore.wait(5)
  spec.equal(#spec.events("death"), 1)
  spec.holds(victim:limp(), "it is still standing")
end)
