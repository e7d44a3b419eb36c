-- The particles that the stock substances throw. They show at every gore level.
require("effects.air_styles")

-- Chips fly from every hit. The others start from these.
gore.particles("stone_chips", {
  look = "mesh",
  count = 10,
  rate = 12,
  lifetime = { 2, 4 },
  speed = { 1, 4.5 },
  radius = { 0.005, 0.02 },
  spread = 50,
  scatter = 0.02,
  spin = 800,
  collision = "bounce",
  growth = { 1, 1, 1, 1, 1, 1, 1, 0 },
  color = { 0.26, 0.25, 0.22 },
  roughness = 0.9,
})
gore.particles("bone_chips", { extends = "stone_chips", color = { 0.62, 0.55, 0.4 }, roughness = 0.7 })
gore.particles("metal_chips", {
  extends = "stone_chips", count = 5, color = { 0.5, 0.52, 0.56 }, roughness = 0.35, metallic = 0.7,
})
gore.particles("ice_chips", { extends = "stone_chips", count = 14, color = { 0.55, 0.75, 0.95 }, roughness = 0.12 })
gore.particles("cinders", {
  extends = "stone_chips", radius = { 0.004, 0.012 }, drag = 2, color = { 0.015, 0.013, 0.012 },
})
gore.particles("grit", { extends = "stone_chips", speed = { 0.1, 0.6 }, radius = { 0.003, 0.008 }, lifetime = 1.5 })

-- Gibs fly when something comes off, and lie for longer.
local gib = {
  count = 4, lifetime = { 15, 25 }, speed = { 1, 3.5 }, radius = { 0.02, 0.06 }, spread = 80, scatter = 0.06,
}
for name, chips in pairs({ rubble = "stone_chips", bone_splinters = "bone_chips", ice_splinters = "ice_chips" }) do
  gib.extends = chips
  gore.particles(name, gib)
end
gore.particles("scrap", {
  extends = "rubble", model = "scrap.glb", separate = true, color = { 1, 1, 1 }, radius = { 0.02, 0.045 },
})

gore.particles("bone_dust", { extends = "dust", count = 4, color = { 0.7, 0.64, 0.5 } })
gore.particles("frost_dust", { extends = "dust", count = 4, color = { 0.8, 0.9, 1 } })
gore.particles("ash", { extends = "dust", count = 4, color = { 0.04, 0.037, 0.035 } })

-- For emitters on the stumps of a machine.
gore.particles("short_circuit", { extends = "sparks", rate = 90, speed = { 0.8, 3.5 }, lifetime = { 0.2, 0.7 } })
gore.particles("thin_smoke", {
  extends = "fumes", rate = 4, radius = { 0.05, 0.1 }, scatter = 0.03, color = { 0.08, 0.08, 0.085 },
})
