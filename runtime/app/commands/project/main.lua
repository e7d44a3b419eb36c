-- Your enemy. Run `gore play main.lua`, change anything here and save: your last kill plays anew.
-- `gore check main.lua` lists mistakes, and `gore test` runs main_spec.lua.

local enemy = gore.enemy("ghoul", {
  model = "zombie.glb",
  health = 100,

  -- What a hit is worth, by zone, part or organ. The more exact name wins.
  hit_weights = { head = 4, torso = 1, arm = 0.5, leg = 0.5 },

  -- The damage, in multiples of full health, that takes a part off.
  sever_at = { arm = 0.5, leg = 0.8 },
})

-- How it dies. A handler can wait, and the game goes on meanwhile.
enemy:on("death", function(victim, hit)
  if hit.zone == "head" then
    victim:sever(hit.part, { velocity = hit.direction * 3 })
    gore.wait(0.6) -- stands headless for a beat
    victim:ragdoll({ velocity = hit.direction * 1.5, height = 0.4 })
  else
    gore.deaths.play(victim, hit) -- a stock death that suits the hit
  end
end)

-- It has the stock glory kills and bullet-cam rules already. The tutorial in the manual adds your
-- own, with enemy:glory_kill and gore.bulletcam.rule.
