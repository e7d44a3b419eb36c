-- When the bullet-cam fires. Only a killing shot is put to the rules, and its chance is the product
-- of their answers: under 1 makes it rarer, over 1 likelier, and false forbids it.
-- `gore odds` shows what they add up to. Declare a rule of the same name to replace one.
local rule, xray_rule = gore.bulletcam.rule, gore.bulletcam.xray_rule

local shortest, longest = 15, 100 -- metres
local cooldown, rested = 3, 15 -- game seconds

---@param shot gore.PredictedShot
---@param name string a part, bone or organ
---@return boolean
local function passes(shot, name)
  for _, place in ipairs(shot.through) do
    if place == name then return true end
  end
  return false
end

rule("distance", function(shot)
  if shot.distance < shortest then return false, "too close" end
  local share = math.min((shot.distance - shortest) / (longest - shortest), 1)
  return 0.17 + 0.15 * share, ("%.0f m"):format(shot.distance)
end)

rule("cooldown", function(shot)
  if shot.since_last < cooldown then return false, "the last one has only just ended" end
  if shot.since_last < rested then return shot.since_last / rested, "the last one was not long ago" end
end)

rule("placement", function(shot)
  if shot.part:find("foot") or shot.part:find("hand") then return false, "only a " .. shot.part end
  if passes(shot, "groin") then return 5.6, "the groin" end
  if shot.zone == "head" then return 3, "the head" end
  if passes(shot, "heart") then return 1.8, "the heart" end
  if shot.zone == "torso" then return 0.7, "the body" end
  return 0.25, "a limb"
end)

rule("multi_kill", function(shot)
  if shot.kills > 1 then return 2 * shot.kills, shot.kills .. " with one bullet" end
end)

rule("variety", function(shot)
  local repeats = 0
  while shot.history[repeats + 1] and shot.history[repeats + 1].zone == shot.zone do repeats = repeats + 1 end
  if repeats > 0 then return 0.75 ^ math.min(repeats, 3), ("the last %d hit the same zone"):format(repeats) end
end)

-- Once there is a cam, these decide in the same way whether it has an X-ray.

xray_rule("something_to_see", function(shot)
  if shot.organ then return 1, "through the " .. shot.organ end
  if shot.zone == "head" then return 1, "through the head" end
  return 0.4, "no organ is on its path"
end)
