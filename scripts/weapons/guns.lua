-- The stock guns. `gore play` puts weapons on the number keys in the order they are declared, your own first.
gore.weapon("pistol", { damage = 34, impulse = 35, penetration = 0.3, interval = 0.22 })

gore.weapon("rifle", {
  damage = 26,
  impulse = 28,
  penetration = 0.7,
  wound_radius = 0.012,
  spread = 0.5,
  interval = 0.1,
})

gore.weapon("shotgun", {
  damage = 20,
  impulse = 16,
  pellets = 9,
  spread = 2.6,
  penetration = 0.15,
  wound_radius = 0.016,
  interval = 0.75,
  hit_weights = { head = 0.6 }, -- multiplies the enemy's own weight
})

gore.weapon("sniper_rifle", {
  damage = 120,
  impulse = 110,
  penetration = 1.6,
  wound_radius = 0.03, -- an exit wound is twice as wide, which makes this one a cavity
  interval = 1,
})

-- The right button looks through the scope of a gun that has one.
local scopes = { sniper_rifle = 6, rifle = 24 } -- degrees that each shows

gore.on("input_aim", function() gore.scope(scopes[gore.wield()] or false) end)
gore.on("input_aim_released", function() gore.scope(false) end)
