-- An arc gun. One bolt stuns a man, and the next kills him; elements/shock.lua does that.
local fire = require("elements.fire")
local shock = require("elements.shock")

local gun = gore.weapon("arc_gun", {
  damage = 55, damage_type = "shock", impulse = 0, penetration = 0, wound_radius = 0, tears = false,
  interval = 0.6,
})

local tip = { 0, 0.082, 0.4 }
local reach, aim_radius = 14, 0.25 -- metres; lightning finds what is near its path

gun:hold({ model = "weapons/arc_gun.glb", muzzle = tip })

gun:on("trigger", function(weapon)
  local attacker = gore.attacker()
  if not attacker then return end
  local eye, muzzle = attacker.eye, gore.hand_point(tip)
  local wall = gore.cast({ from = eye, to = eye + attacker.forward * reach, actors = false, layers = { "shots" } })
  local target = wall and wall.point or eye + attacker.forward * reach
  local met = gore.cast({ from = eye, to = target, radius = aim_radius, layers = {} })

  if met and met.actor then
    local blow = { weapon = weapon, point = met.point, direction = attacker.forward, tears = false } -- through armour
    target = met.actor:damage(blow).point
  elseif wall then
    fire.scorch(wall.point, wall.normal, 0.2)
  end
  shock.arc(muzzle, target, muzzle:distance(target))
  gore.burst("arc_sparks", { position = target, amount = 4 })
  gore.light({ position = muzzle, color = { 1, 1.6, 4 }, seconds = 0.25, strength = { 1, 0 }, flicker = 0.6 })
  gore.play_sound("zap")
end)
