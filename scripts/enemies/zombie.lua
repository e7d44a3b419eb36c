-- The stock zombie. Edit this file while `make run` is playing, save, and kill the next one.
local zombie = gore.enemy("zombie", {
  model = "zombie.glb",
  health = 100,
  walk_speed = 0.8,
  attack_time = 0.47,
  hit_weights = { brain = 4, head = 2.5, heart = 2, arm = 0.5, leg = 0.6 },

  -- Rotten: it comes apart more easily than the living do.
  sever_at = { head = 0.8, arm = 0.45, leg = 0.8, chest = { other = 1.3, blast = 1.1 } },
  burst_at = { head = { other = 0.3, blunt = 0.7, blast = false, blade = false } },
  gib_at = { other = 12, blast = 1 },
})

zombie:on("death", function(victim, hit)
  if victim:limp() then return end -- a blast or a vehicle has thrown it already

  if not victim:has("head") or not victim:has("brain") then
    -- It stands for a beat without its head, and then its knees go.
    victim:push({ impulse = hit.impulse * 0.4, part = "torso" })
    gore.wait(0.55)
    victim:power({ strength = 0, fade = 0.4 })
    victim:push({ impulse = hit.direction:flat() * 70, height = 0.3 })
  elseif not victim:has("chest") then
    -- Torn in half: the guts spill, and the legs take a moment to notice.
    victim:rip_out("guts", { velocity = hit.direction * 1.5 })
    gore.wait(0.4)
    victim:ragdoll({ impulse = hit.direction * 15 })
  else
    -- One from the table in reactions/deaths.lua. Try this in its place:
    -- victim:ragdoll({ impulse = hit.direction * 400 + { 0, 300, 0 } })
    gore.deaths.play(victim, hit)
  end
end)
