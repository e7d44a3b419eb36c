-- How the stock guns look in the hand. Places are in metres: `position` from the eye, with +X to
-- the right, +Y up and -Z ahead, and `muzzle` in the model's own space.
require("weapons.guns")

gore.weapon("pistol"):hold({ model = "weapons/pistol.glb", muzzle = { 0, 0.076, 0.18 }, recoil = 1.3 })

local fore_end = { 0, 0.04, 0.26 } -- for the left hand, in glory kills

gore.weapon("rifle"):hold({
  model = "weapons/rifle.glb",
  muzzle = { 0, 0.082, 0.54 },
  support = fore_end,
  recoil = 0.6,
})

gore.weapon("shotgun"):hold({
  model = "weapons/shotgun.glb",
  muzzle = { 0, 0.086, 0.6 },
  support = fore_end,
  recoil = 3.2,
})

gore.weapon("sniper_rifle"):hold({
  model = "weapons/sniper_rifle.glb",
  position = { 0.16, -0.22, -0.42 },
  muzzle = { 0, 0.084, 0.8 },
  support = fore_end,
  recoil = 2.4,
})
