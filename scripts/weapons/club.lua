-- A club. It never cuts: a blow bruises and splits the skin, and later ones pulp what is bruised.
local swinging = require("weapons.swinging")

local club = gore.weapon("club", {
  damage = 45,
  damage_type = "blunt",
  impulse = 120,
  wound = "bruise",
  wound_radius = 0.09,
  interval = 0.7,
})

local hilt, tip = { 0, 0, 0.12 }, { 0, 0, 0.8 }

club:hold({
  model = "weapons/club.glb",
  position = { 0.27, -0.27, -0.52 },
  forward = { -0.12, 0.8, -0.6 },
  up = { 0.35, 0.6, 0.7 },
  hilt = hilt,
  recoil = 2,
})

swinging.on_trigger(club, { hilt = hilt, tip = tip, wind_up_seconds = 0.2, seconds = 0.24 })
