-- What stands in for what a game has not supplied. Call gore.fallbacks again to replace any of it.
gore.fallbacks({
  -- A humanoid with no clip for a role borrows one, which is retargeted to its own skeleton.
  clips = {
    idle = "soldier.glb",
    walk = "soldier.glb",
    attack = "soldier.glb",
    hit = "soldier.glb",
    death = "soldier.glb",
    death_back = { model = "soldier.glb", clip = "death" },
    death_forward = { model = "zombie.glb", clip = "death" },
  },
  arms = "attacker.glb", -- the limbs that glory kills show
  hero = "hero.glb", -- the body of a gore.hero that names no model
})
