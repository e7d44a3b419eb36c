-- A dart gun, to show damage over time. Stock reactions give "poison" no blood, sound or flinch.
local darts = gore.weapon("darts", {
  damage = 5, impulse = 4, penetration = 0.05, wound_radius = 0.005, interval = 0.5,
})

darts:hold({ model = "weapons/cutter.glb", muzzle = { 0, 0.081, 0.25 }, flash = { 0.1, 0.3, 0.05 }, recoil = 0.3 })

local dart = "weapons/dart.glb"
gore.preload(dart)

local doses, dose, seconds_between = 12, 6, 0.4

darts:on("hit", function(victim, strike)
  if strike.armor then return end
  victim:attach({ model = dart, point = strike.point, direction = strike.direction })
  for _ = 1, doses do
    gore.wait(seconds_between)
    if not victim:alive() then return end
    local hit = victim:damage({ damage = dose, damage_type = "poison", impulse = 0, tears = false })
    gore.burst("fumes", { position = hit.point, amount = 0.2 })
  end
end)
