-- Flesh, which every other substance extends unless it says otherwise. Its blood is its enemy's.
gore.substance("flesh", {
  layers = { -- from the outside in; the last fills the rest
    { thickness = 0.002, color = { 0.16, 0.07, 0.06 } }, -- skin
    { pattern = "fat", thickness = 0.007, color = { 0.42, 0.29, 0.13 }, roughness = 0.3, blood = 0.7 },
    {
      pattern = "muscle", color = { 0.049, 0.027, 0.024 }, accent = { 0.34, 0.17, 0.13 }, roughness = 0.28,
      blood = 0.55,
    },
  },
  bones = { pattern = "bone", accent = { 0.22, 0.07, 0.04 }, roughness = 0.42, blood = 0.7 },
  viscera = { pattern = "organ", roughness = 0.2, blood = 0.65 },
  guts = true,
  tatters = true,
  xray = { body = { 0.002, 0.006, 0.013 }, rim = { 0.16, 0.42, 0.7 }, bone = { 0.6, 0.53, 0.4 } },
  coated = { frost = "ice", char = "charcoal" },
})

-- What frozen and charred flesh break as. Their coats give them their looks.

gore.substance("ice", {
  layers = { { pattern = "gel", color = { 0.3, 0.56, 0.8 }, accent = { 0.8, 0.9, 1 }, roughness = 0.13, size = 0.03 } },
  bones = false,
  organs = false,
  guts = false,
  tatters = false,
  blood = false,
  debris = { ice_chips = 1, frost_dust = 1 },
  gibs = { ice_splinters = 1 },
  sounds = {
    flesh_hit = "stone_hit", slice = "stone_hit", bone_crack = "shatter", splat = false, body_fall = "stone_hit",
  },
  coated = { char = false },
})

gore.substance("charcoal", {
  layers = { { pattern = "rock", color = { 0.02, 0.018, 0.016 }, accent = { 0.04, 0.008, 0.004 }, roughness = 0.8 } },
  guts = false,
  tatters = false,
  blood = false,
  debris = { cinders = 1, ash = 1 },
  sounds = { splat = "crumble" },
})
