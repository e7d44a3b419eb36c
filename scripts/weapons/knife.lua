-- A knife: a quick thrust at whatever is under the crosshair. Its real use is in glory/knife.lua.
local knife = gore.weapon("knife", { damage = 40, damage_type = "blade", impulse = 12, interval = 0.4 })

knife:hold({
  model = "weapons/knife.glb",
  position = { 0.22, -0.22, -0.42 },
  forward = { -0.25, 0.7, -0.7 },
  up = { 0.35, 0.6, 0.7 },
  hilt = { 0, 0, 0.073 },
})

local thrust_seconds, reach = 0.09, 1.4 -- the reach is in metres from the eye, and allows for a lunge

knife:on("trigger", function(weapon)
  gore.move_hand({
    position = { 0.08, -0.13, -0.66 }, forward = { -0.1, 0.3, -1 }, up = { 1, 0.4, 0.3 }, seconds = thrust_seconds,
  })
  gore.wait(thrust_seconds)
  local attacker = gore.attacker()
  if not attacker or gore.wield() ~= weapon then return end
  local found = gore.cast({ from = attacker.eye, to = attacker.eye + attacker.forward * reach, radius = 0.03 })
  if found and found.actor then
    found.actor:damage({ weapon = weapon, point = found.point, direction = attacker.forward, wound_radius = 0.04 })
  end
  gore.wait(0.05)
  gore.move_hand()
end)
