-- A machine: plating over cables and gears, on steel struts. It leaks oil, and sparks.
local steel = { 0.4, 0.42, 0.45 }

--- Machine parts keep the names of the organs that they replace, so weights and glory kills still find them.
---@param mesh string
---@return gore.OrganFields
local function part(mesh) return { model = "machine_parts.glb", mesh = mesh } end

gore.substance("machine", {
  layers = {
    {
      pattern = "plating", thickness = 0.007, size = 0.11, color = { 0.2, 0.22, 0.25 }, roughness = 0.34,
      metallic = 0.7,
    },
    { thickness = 0.003, color = { 0.015, 0.015, 0.017 } }, -- a rubber lining
    {
      pattern = "machinery", size = 0.07, color = steel, accent = { 0.45, 0.025, 0.01 }, glow = { 0.2, 2.5, 4 },
      roughness = 0.35, metallic = 0.6, blood = 0.08,
    },
  },
  bones = { color = steel, roughness = 0.3, metallic = 0.75, blood = 0.15 },
  organs = {
    heart = part("core"), brain = part("processor"), eye = part("lens"), lung = part("tank"), liver = part("motor"),
    guts = part("gearbox"), kidney = part("battery"), other = false,
  },
  viscera = { color = { 0.025, 0.025, 0.03 }, roughness = 0.4 }, -- its guts are a hose
  blood = { color = { 0.014, 0.009, 0.003 }, viscosity = 3, amount = 0.35 },
  debris = { sparks = 2.5, metal_chips = 1 },
  gibs = { scrap = 1 },
  stumps = { short_circuit = 1, thin_smoke = 1 },
  sounds = {
    flesh_hit = "metal_hit", slice = "metal_hit", punch = "metal_hit", body_fall = "metal_hit",
    bone_crack = "metal_break", splat = false, pain_grunt = false, death_rattle = "power_down",
  },
  xray = { body = { 0.012, 0.005, 0.001 }, rim = { 0.7, 0.3, 0.05 }, bone = steel },
  coated = { char = false },
})
