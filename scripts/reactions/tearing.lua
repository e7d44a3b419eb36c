-- Flesh that gives way short of coming off: bones break, jaws hang, and torn limbs dangle before they drop.
-- An enemy tunes it with `fracture_at` and `dangle_chance`.
local touches = require("reactions.touches")

local shortest_dangle, longest_dangle = 1.2, 3.5 -- seconds
local fastest_dangler = 7 -- m/s: what leaves faster than this snaps its strands
local bone_breakers = { blunt = 1.5, bullet = 1, blast = 0.6 } -- how much of each type's damage the bone takes
local break_radius = 0.013 -- of its height: the wound where the bone comes out

--- The part that a hit could break. A jaw takes a blow to any of the face.
---@param hit gore.Hit
---@return string?
local function bone_of(hit)
  if hit.slice == "jaw" or (hit.slice == "face" and hit.damage_type == "blunt") then return "jaw" end
  if hit.zone == "arm" or hit.zone == "leg" or hit.zone == "wing" then return hit.part end
end

gore.on("hit", function(event)
  local victim, hit = event.actor, event.hit
  if not victim or not hit or not victim:exists() or hit.severs or hit.bursts or hit.gibs then return end
  local bone, share = bone_of(hit), bone_breakers[hit.damage_type]
  if not bone or not share or hit.weight == 0 or hit.armor then return end
  local enough = victim:max_health() * (gore.enemy_field(victim, "fracture_at") or math.huge)
  if hit.base_damage * share < enough or not victim:has(bone) then return end
  -- A leg that it still walks on only limps; see injuries.lua.
  if hit.zone == "leg" and victim:alive() and not victim.data.prone then return end
  if victim:substance(hit.point).bones then victim:fracture(bone) end
end)

gore.on("fracture", function(event)
  local victim = event.actor
  if not victim or not victim:exists() or event.part == "jaw" then return end
  victim:wound({ point = event.point, radius = break_radius * victim:height() })
end)

-- Only what a hit tears off dangles. A script that severs says itself what becomes of the piece.
gore.on("hit", function(event)
  local victim, hit = event.actor, event.hit
  if not victim or not hit or not victim:exists() or not hit.severs or hit.bursts or hit.gibs then return end
  if hit.damage_type == "blade" or hit.zone == "torso" or hit.zone == "leg" then return end
  local part = victim:part(hit.part)
  local piece = part and not part:attached() and part:holder()
  if not piece or (piece:velocity() - victim:velocity()):length() > fastest_dangler then return end
  if not piece:substance().tatters then return end
  if math.random() < (gore.enemy_field(victim, "dangle_chance") or 0) then
    piece:dangle(touches.between(shortest_dangle, longest_dangle))
  end
end)
