-- How the LÖVE game's enemy comes apart. Save this file while it runs, and the next shot follows it.

local ghoul = gore.enemy("ghoul", { extends = "zombie", health = 150 })

ghoul:on("hit", function(victim, hit)
  if hit.zone == "arm" or hit.zone == "leg" then victim:sever(hit.part, { impulse = hit.direction * 6 }) end
end)

ghoul:on("death", function(victim, hit)
  gore.host.score(hit.zone == "head" and 100 or 25)
  if hit.zone == "torso" then victim:tear({ velocity = hit.direction * 0.8 + { 1.6, 1, 0 } }) end
  victim:ragdoll({ impulse = hit.direction * 40 })
end)

gore.bulletcam.rule("never", function() return false, "the range is too short" end)
