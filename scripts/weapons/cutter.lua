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

gore.particles("plasma", {
  look = "spark",
  count = 7,
  lifetime = { 0.08, 0.22 },
  speed = { 2, 7 },
  radius = { 0.002, 0.005 },
  spread = 3,
  gravity = 0.2,
  drag = 6,
  stretch = 0.05,
  glow = { 1.2, 5, 12 },
  heat = { 1, 0.6, 0 },
})

---@param victim gore.Actor
---@param hit gore.Hit
local function slice(victim, hit)
  local across = hit.direction:cross({ 0, 1, 0 }):normalized()
  if across:length() == 0 then across = gore.vector(1, 0, 0) end
  local normal = across:rotated(hit.direction, math.random(50, 130))
  for side = -1, 1, 2 do -- a flash along the cut shows where it went
    gore.burst("plasma", { position = hit.point + hit.normal * 0.04, direction = normal:cross(hit.direction) * side })
  end
  victim:cut({ point = hit.point, normal = normal, reach = 0.2, scatter = 1.2 })
end

-- A hit with an id is the host's to judge: it slices only if the host makes it the killing blow.
cutter:on("hit", function(victim, hit)
  if not hit.id and not hit.armor then slice(victim, hit) end
end)

gore.on("death", function(event)
  local victim, hit = event.actor, event.hit
  if victim and victim:exists() and hit and hit.id and hit.damage_type == "plasma" then slice(victim, hit) end
end)
