-- Slime: jelly throughout, of the same stuff that it bleeds. An enemy's own `blood_color` recolours it.
---@param shade number
---@return gore.SubstanceLayer
local function jelly(shade)
  return {
    pattern = "gel", thickness = 0.012, size = 0.05, color = { 0, 0, 0 }, blood = shade, accent = { 0.4, 0.75, 0.2 },
    glow = { 0.3, 0.3, 0.3 }, roughness = 0.12,
  }
end

gore.substance("slime", {
  layers = { jelly(0.7), jelly(1) },
  bones = false,
  organs = { heart = { shape = "lump" }, other = false }, -- a nucleus
  viscera = {
    pattern = "gel", size = 0.015, color = { 0.6, 0.25, 0.02 }, accent = { 1, 0.8, 0.2 }, glow = { 1, 1, 1 },
  },
  guts = false,
  blood = { color = { 0.1, 0.45, 0.02 }, viscosity = 25, amount = 1 },
  sounds = {
    flesh_hit = "splat", slice = "splat", body_fall = "splat", bone_crack = false, pain_grunt = false,
    death_rattle = "splat",
  },
  xray = { body = { 0.003, 0.014, 0.002 }, rim = { 0.2, 0.7, 0.1 } },
  coated = { char = false },
})
