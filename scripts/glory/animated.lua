-- Two kills that an animator made: each is a pair of clips with a camera, and its markers say what comes off.
-- content/sources/build_kills.py builds their file in Blender.
local anyone = gore.enemy("default")

--- Knees and arms make up only so much of a difference in height.
---@param seen gore.GlorySituation
local function well_matched(seen)
  local hero = gore.hero()
  local ratio = seen.victim:height() / (hero and hero:height() or 1.8)
  return ratio > 0.6 and ratio < 1.5, "it is too large or too small"
end

anyone:glory_kill("knee_breaker", {
  clips = "kills.glb",
  aim = { "head", "torso" }, from = "front", needs = { "head", "left_shin", "right_shin" },
  weight = 2, when = well_matched,
})

anyone:glory_kill("wishbone", {
  clips = "kills.glb",
  from = "behind", needs = { "left_forearm", "right_forearm", "left_shin", "right_shin" },
  weight = 2, when = well_matched, room = 0.8,
})
