-- Two kills that an animator made: each is a pair of clips with a camera, and its markers say what comes off.
-- content/sources/build_kills.py builds their file in Blender.
local anyone = gore.enemy("default")

--- Knees and arms make up only so much of a difference in height.
---@param tallest number in the hero's heights
---@return fun(seen: gore.GlorySituation): boolean, string
local function up_to(tallest)
  return function(seen)
    local hero = gore.hero()
    local ratio = seen.victim:height() / (hero and hero:height() or 1.8)
    return ratio > 0.6 and ratio < tallest, "it is too large or too small"
  end
end

--- With no `run`, the clips would play whole, at their own pace.
---@param kill gore.GloryKill
local function briskly(kill)
  kill:stow()
  kill:perform({ to = 2.15, speed = 1.3 })
end

anyone:glory_kill("knee_breaker", {
  clips = "kills.glb", run = briskly,
  aim = { "head", "torso" }, from = "front", needs = { "head", "left_shin", "right_shin" },
  weight = 2, when = up_to(1.35),
})

anyone:glory_kill("wishbone", {
  clips = "kills.glb", run = briskly,
  from = "behind", needs = { "left_forearm", "right_forearm", "left_shin", "right_shin" },
  weight = 2, when = up_to(1.5), room = 0.8,
})
