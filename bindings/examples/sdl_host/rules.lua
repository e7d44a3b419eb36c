-- How the SDL host's enemies die. Save this file while it runs, and the next hit follows it.

local dummy = gore.enemy("dummy", {
  model = "dummy_model", -- the host made it from arrays
  health = 100,
  hit_weights = { head = 3, arm = 0.3 },
})

dummy:on("hit", function(victim, hit)
  if hit.zone == "arm" then victim:sever(hit.part) end
end)

dummy:on("death", function(victim, hit)
  if hit.zone == "head" then victim:sever(hit.part) end
  victim:ragdoll({ impulse = hit.direction * 90 })
  print("score", gore.host.score(hit.zone == "head" and 100 or 25))
end)

-- The host sends this.
gore.on("visitor", function(event)
  gore.spawn("zombie", { position = event.fields.position })
end)
