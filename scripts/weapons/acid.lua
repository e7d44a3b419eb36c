-- An acid gun: whatever it hits melts away.
local acid = gore.weapon("acid", {
  damage = 0,
  damage_type = "acid",
  impulse = 5,
  penetration = 0,
  wound_radius = 0.05,
  interval = 0.6,
})

acid:hold({ model = "weapons/cutter.glb", muzzle = { 0, 0.081, 0.25 }, flash = { 0.3, 1, 0.05 }, recoil = 0.7 })

acid:on("hit", function(victim)
  victim:play("death", { speed = 0.7 })
  victim:melt(3.5)
end)
