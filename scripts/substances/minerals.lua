-- Substances that are dry and hard.
local ivory = { 0.62, 0.55, 0.4 }

-- A dry skeleton: a shell with nothing in it but bones. With `skin = "none"`, any model becomes those alone.
gore.substance("bone", {
  layers = {
    { thickness = 0.006, color = ivory, roughness = 0.7 },
    { pattern = "sponge", thickness = 0.012, size = 0.006, color = { 0.5, 0.4, 0.25 }, accent = { 0.06, 0.04, 0.02 } },
    { pattern = "hollow", color = { 0.05, 0.035, 0.02 } },
  },
  bones = { pattern = "bone", color = { 1, 0.96, 0.88 }, accent = { 0.3, 0.22, 0.12 }, roughness = 0.75 },
  organs = false,
  guts = false,
  tatters = false,
  blood = false,
  debris = { bone_chips = 1, bone_dust = 1 },
  gibs = { bone_splinters = 1 },
  sounds = {
    flesh_hit = "clatter", slice = "bone_crack", body_fall = "clatter", splat = "clatter", pain_grunt = false,
    death_rattle = "clatter",
  },
})

gore.substance("stone", {
  layers = {
    {
      pattern = "rock", thickness = 0.012, size = 0.12, color = { 0.14, 0.145, 0.13 }, accent = { 0.03, 0.035, 0.02 },
      roughness = 0.9,
    },
    { pattern = "rock", size = 0.07, color = { 0.3, 0.28, 0.25 }, accent = { 0.08, 0.07, 0.06 }, roughness = 0.85 },
  },
  bones = false,
  organs = false,
  guts = false,
  tatters = false,
  blood = false,
  debris = { stone_chips = 1, dust = 1 },
  gibs = { rubble = 1 },
  stumps = { grit = 1 },
  sounds = {
    flesh_hit = "stone_hit", slice = "stone_hit", punch = "stone_hit", body_fall = "stone_hit", bone_crack = "crumble",
    splat = false, pain_grunt = false, death_rattle = "crumble",
  },
  coated = { frost = false, char = false },
})
