-- A plasma cutter: it slices whatever it hits, living or dead, along a slanted plane.
local cutter = gore.weapon("cutter", {
  damage = 10,
  damage_type = "plasma",
  impulse = 10,
  penetration = 0,
  wound_radius = 0,
  interval = 0.4,
})

cutter:hold({ model = "weapons/cutter.glb", muzzle = { 0, 0.081, 0.25 }, flash = { 0.15, 0.6, 1 } })

cutter:on("hit", function(victim, hit)
  local across = hit.direction:cross({ 0, 1, 0 }):normalized()
  if across:length() == 0 then across = gore.vector(1, 0, 0) end
  local normal = across:rotated(hit.direction, math.random(50, 130))
  victim:cut({ point = hit.point, normal = normal, reach = 0.2, scatter = 1.2 })
end)
