-- The rule by which any blade cuts. Call gore.cut_rule in your own script to replace it.
local slowest_cut = 5 -- m/s
local shallowest_bite = 0.06 -- metres of blade beyond the hit; the very tip only scratches

-- How far from a hit the flesh is cut, in metres. A blow as strong as the victim's full health goes
-- through all that the blade reaches. A third of that takes off a limb, or finishes a weak victim.
gore.cut_rule(function(hit, victim, bite)
  if hit.speed < slowest_cut or bite < shallowest_bite or hit.weight == 0 then return 0 end
  local strength = hit.base_damage / victim:max_health()
  if strength < 0.33 then return 0 end
  if strength >= 1 or hit.damage >= victim:health() then return bite end
  return (hit.zone == "arm" or hit.zone == "tail" or hit.zone == "wing") and 0.05 or 0
end)
