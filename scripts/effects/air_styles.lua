-- The stock styles of dust, sparks, fire and smoke. They show at every gore level.

gore.particles("dust", {
  look = "cloud",
  count = 6,
  lifetime = { 0.5, 1.1 },
  speed = { 0.3, 3 },
  radius = { 0.07, 0.14 },
  spread = 25,
  gravity = 0.03,
  drag = 6,
  turbulence = 1.5,
  stretch = 0.05,
  growth = { 0.3, 1, 1.4, 1.7, 1.9 },
  opacity = { 0.8, 0.4, 0.15, 0 },
  color = { 0.75, 0.68, 0.58 },
})

gore.particles("sparks", {
  look = "spark",
  count = 9,
  lifetime = { 0.12, 0.45 },
  speed = { 2, 8 },
  radius = { 0.0015, 0.003 },
  spread = 55,
  drag = 1.5,
  stretch = 0.018,
  collision = "bounce",
  glow = { 9, 2.2, 0.25 },
  heat = { 1, 0.5, 0 },
})

gore.particles("smoke", {
  look = "cloud",
  count = 16,
  lifetime = { 1.4, 2.6 },
  speed = { 1, 8 },
  radius = { 0.45, 0.8 },
  spread = 85,
  scatter = 0.3,
  gravity = -0.28,
  drag = 3.5,
  turbulence = 2.5,
  growth = { 0.4, 1, 1.25, 1.4, 1.55, 1.7 },
  opacity = { 0.1, 0.6, 0.4, 0.22, 0.08, 0 },
  color = { 0.1, 0.095, 0.09 },
})

gore.particles("fire", {
  extends = "smoke",
  count = 20,
  lifetime = { 0.35, 0.75 },
  speed = { 2, 14 },
  radius = { 0.35, 0.65 },
  drag = 8,
  gravity = -0.7,
  stretch = 0.03,
  growth = { 0.45, 1, 1.2, 1.3 },
  opacity = { 1, 1, 0.8, 0 },
  color = { 0.03, 0.025, 0.02 },
  glow = { 9, 1.8, 0.25 },
  heat = { 2.5, 0.8, 0.25, 0.05, 0 },
})

gore.particles("fumes", {
  look = "cloud",
  rate = 5,
  lifetime = { 1, 1.8 },
  speed = { 0.1, 0.4 },
  radius = { 0.1, 0.18 },
  scatter = 0.15,
  inherit = 0,
  gravity = -0.1,
  drag = 1.2,
  turbulence = 1,
  stretch = 0.3,
  growth = { 0.5, 1.2, 1.7 },
  opacity = { 0, 0.4, 0.25, 0.1, 0 },
  color = { 0.5, 0.55, 0.32 },
})
