-- The stock styles of blood in the air. Declare a name again in your own script to change it:
--
--   gore.particles("blood_drops", { count = 80 })

-- Single drops, which mark whatever they meet. The other liquids start from this one.
gore.particles("blood_drops", {
  blood = true,
  count = 30,
  rate = 60,
  lifetime = 3,
  speed = { 1, 5.5 },
  radius = { 0.0025, 0.011 },
  spread = 38,
  scatter = 0.02,
  drag = 0.9,
  stretch = 0.007,
  collision = "stain",
  fill = 0.6, -- they are drawn larger than life
})

-- Fine, fast spatter. There is too little of it to stain.
gore.particles("blood_spatter", {
  extends = "blood_drops",
  count = 60,
  lifetime = { 0.15, 0.45 },
  speed = { 2, 10 },
  radius = { 0.002, 0.0045 },
  spread = 45,
  drag = 3,
  growth = { 1, 1, 0.3 },
  collision = "pass",
})

-- Thin threads that snap into beads.
gore.particles("blood_threads", {
  extends = "blood_drops",
  count = 6,
  strand = 9,
  speed = { 2.5, 6 },
  radius = { 0.007, 0.012 },
  spread = 30,
  drag = 1.6,
  fill = 0.4,
})

-- Thick, slow ropes.
gore.particles("blood_gouts", {
  extends = "blood_threads",
  count = 4,
  strand = 12,
  speed = { 2, 4.5 },
  radius = { 0.016, 0.028 },
  spread = 24,
  growth = { 1.1, 0.7, 0.6, 0.6, 0.6, 0.6 },
  fill = 0.08,
})

-- Lumps of flesh that a hit tears out.
gore.particles("flesh_chunks", {
  look = "mesh",
  blood = true,
  count = 1.5,
  lifetime = { 4, 7 },
  speed = { 1, 3.5 },
  radius = { 0.014, 0.028 },
  spread = 50,
  spin = 800,
  drag = 0.6,
  collision = "bounce",
})

-- The sheet that a blow throws up, which opens like a crown and tears.
gore.particles("blood_splash", {
  look = "splash",
  blood = true,
  count = 1,
  lifetime = { 0.24, 0.3 },
  speed = 0.3,
  radius = { 0.24, 0.3 },
  spread = 36,
  gravity = 0.3,
  growth = { 0.2, 0.65, 0.88, 1, 1, 0.85 },
  opacity = { 1, 0.75, 0.5, 0.25, 0 },
})

gore.particles("blood_mist", {
  look = "cloud",
  blood = true,
  count = 5,
  lifetime = { 0.3, 0.7 },
  speed = { 0.5, 4.5 },
  radius = { 0.09, 0.16 },
  spread = 25,
  gravity = 0.12,
  drag = 6,
  turbulence = 2,
  stretch = 0.04,
  growth = { 0.35, 1, 1.3, 1.5, 1.6 },
  opacity = { 0.6, 0.25, 0.08, 0 },
})

-- A burst is made of the next four. They start all through a volume and fly widely, so that it has no spokes or petals.

-- Short, torn ribbons.
gore.particles("blood_shreds", {
  extends = "blood_threads",
  count = 4,
  strand = 5,
  speed = { 0.8, 4 },
  radius = { 0.007, 0.022 },
  spread = 80,
  scatter = 0.1,
  growth = { 1.2, 0.7, 0.6, 0.6, 0.6, 0.6 },
  fill = 0.2,
})

-- Lumps, too thick to be drawn out.
gore.particles("blood_clots", {
  extends = "blood_drops",
  count = 12,
  speed = { 0.3, 3.5 },
  radius = { 0.005, 0.02 },
  spread = 85,
  scatter = 0.1,
  stretch = 0.003,
  growth = { 1.3, 0.8, 0.7, 0.7, 0.7, 0.7 },
  fill = 0.2,
})

-- A cloud of fine drops, which the air soon stops.
gore.particles("blood_grit", {
  extends = "blood_spatter",
  count = 75,
  speed = { 0.5, 7 },
  radius = { 0.0015, 0.005 },
  spread = 85,
  scatter = 0.1,
  stretch = 0.003,
})

-- Small, dense puffs of mist.
gore.particles("blood_haze", {
  extends = "blood_mist",
  count = 4,
  lifetime = { 0.2, 0.55 },
  speed = { 0.3, 3.5 },
  radius = { 0.06, 0.15 },
  spread = 80,
  scatter = 0.08,
  stretch = 0.015,
  opacity = { 0.85, 0.35, 0.1, 0 },
})

-- For emitters: an unbroken stream, as from an artery.
gore.particles("blood_jet", {
  extends = "blood_drops",
  joined = true,
  rate = 150,
  speed = { 4.1, 4.2 },
  radius = { 0.011, 0.019 },
  spread = 0.8,
  scatter = 0.003,
  inherit = 0.6,
  drag = 0.3,
  growth = { 1, 0.75, 0.7, 0.7, 0.7, 0.7 },
  fill = 0.19,
})

-- For emitters: the short threads that fan out round a jet.
gore.particles("blood_jet_spray", {
  extends = "blood_threads",
  rate = 45,
  strand = 4,
  speed = { 2, 4 },
  radius = { 0.005, 0.01 },
  spread = 20,
  inherit = 0.6,
  drag = 0.8,
  fill = 0.2,
})

-- For emitters: the slow, heavy flow that wells out of a stump.
gore.particles("blood_gush", {
  extends = "blood_drops",
  rate = 30,
  speed = { 0.4, 1.1 },
  radius = { 0.009, 0.016 },
  spread = 40,
  scatter = 0.03,
  inherit = 0.8,
  stretch = 0.015,
  fill = 0.5,
  pours = true,
})

-- For emitters: what a flying piece leaves behind it.
gore.particles("blood_trail", {
  extends = "blood_drops",
  joined = true,
  rate = 70,
  speed = { 0, 0.12 },
  radius = { 0.004, 0.012 },
  spread = 180,
  scatter = 0.003,
  inherit = 0.55,
  fill = 0.25,
})

-- For emitters: blisters that swell and pop.
gore.particles("blood_bubbles", {
  blood = true,
  rate = 14,
  lifetime = { 0.3, 0.6 },
  speed = { 0.02, 0.15 },
  radius = { 0.012, 0.035 },
  spread = 70,
  scatter = 0.16,
  gravity = 0,
  growth = { 0.1, 0.6, 0.85, 1, 1.15 },
  opacity = { 1, 1, 1, 0.9, 0.5 },
})
