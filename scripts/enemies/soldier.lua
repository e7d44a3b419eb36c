-- A soldier. His vest and helmet stop most of a bullet, until the helmet is knocked off.
local soldier = gore.enemy("soldier", {
  model = "soldier.glb",
  health = 100,
  walk_speed = 1.3,
  strike_time = 0.4,
  hit_weights = { head = 3, chest = 0.5, arm = 0.7, leg = 0.8 },
})
