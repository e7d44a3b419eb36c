-- gore.hero: the attacker's own body.
local check = require("prelude.check")
local enemies = require("prelude.enemies")
local native = require("vm.native")
local vector = require("prelude.vector")

---@class prelude.Hero
---@field fields table<string, any>
---@field file string
---@field line integer

---@class (partial) prelude.Load
---@field hero? prelude.Hero

---@class (partial) prelude.RunningKill
---@field kneel? prelude.Kneel

--- How a victim has been brought down to the hero. Each foot's name has the place where it stood.
---@class prelude.Kneel
---@field hips number their height when it stood
---@field sink number
---@field [string] gore.Vector

local field_names = {
  "model", "view", "height", "scale", "forward", "up", "tint", "bones", "parts", "springs",
  "ignore_bones", "hide_meshes", "keep_meshes", "clips", "clip_files",
}

---@class prelude.HeroFeature: prelude.Feature
local hero = {}

---@param load prelude.Load
---@param given? table<string, any> nil for the stock body, which waits to be called for
local function build(load, given)
  local fields = { tint = { 1, 1, 1 }, model = load.fallback_hero }
  for name, value in pairs(given or {}) do fields[name] = value end
  if not fields.model then native.fail("the hero needs a \"model\", since gore.fallbacks names none") end
  native.build_hero(given and (fields.view or "first"), enemies.describe_body(fields))
end

---@param load prelude.Load
---@param fields table<string, any>
local function declare(load, fields)
  local file, line = native.caller()
  local kept = load.hero and not fields.model and load.hero.fields or {}
  check.map(fields, "fields", function(value, name)
    check.known(name, field_names, "field")
    if name == "model" then check.type(value, name, "string") end
    if enemies.kind.fields[name] then enemies.kind.fields[name](value, name) end
    kept[name] = enemies.located(name, value, file)
  end)
  kept.view = kept.view or load.hero and load.hero.fields.view
  enemies.kind.check("hero", kept)
  load.hero = { fields = kept, file = file, line = line }
end

function hero.install(load, gore)
  function gore.hero(fields)
    if fields == nil then
      load.in_force("gore.hero()")
      return native.hero()
    end
    check.type(fields, "fields", "table")
    if fields.view ~= nil then check.known(fields.view, { "first", "third" }, "view") end
    if load.declaring then return declare(load, fields) end
    check.map(fields, "fields", function(_, name)
      check.known(name, field_names, "field")
      if name ~= "view" then load.expect_declaring(("gore.hero's %q"):format(name)) end
    end)
    local current = load.in_force("gore.hero")
    if not native.hero_summon() then
      build(current)
      native.hero_summon()
    end
    if fields.view then native.hero_set_third_person(fields.view == "third") end
    return native.hero()
  end
end

function hero.finish(load)
  if load.hero then check.blaming(load.hero, build, load, load.hero.fields) end
  if not load.hero and load.fallback_hero and native.hero_is_awaited() then build(load) end
end

-- A victim that is too tall

local easy_reach = 0.78 -- of the hero's highest, so that a hand can lie on top at arm's length
local deepest_sink = 0.65 -- of the height of the victim's hips
local deepest_lean = 32 -- degrees
local least_sink, quickest_sink = 0.03, 0.22 -- metres; seconds
local feet = { "left_foot", "right_foot" }
local kneeling ---@type gore.Actor?

--- A humanoid sinks towards its knees until the hero can easily reach some flesh of it.
---@param kill prelude.RunningKill
---@param target string
---@param seconds number
---@param forward? gore.Vector the way that the victim is turning to face
---@return number? seconds that it takes, if it sinks
function hero.bring_within_reach(kill, target, seconds, forward)
  local victim, reach = kill.victim, native.hero_highest_reach()
  if not reach or victim:kind() ~= "humanoid" or victim:limp() or victim:down() then return end
  local place, _, _, holder = native.glory_motions().locate(target)
  if holder ~= victim or not victim:has("pelvis") then return end
  local hips, floor = victim:part("pelvis"):position().y, victim:position().y
  local kneel = rawget(kill, "kneel") or { hips = hips - floor, sink = 0 }
  local standing = floor + kneel.hips + place.y - hips
  local excess = standing - math.max(floor, native.hero():position().y) - reach * easy_reach
  local sink = math.min(excess, deepest_sink * kneel.hips)
  if sink < kneel.sink + least_sink then return end
  kill.kneel, kneel.sink, kneeling = kneel, sink, victim

  -- From behind it squats and leans back, or the hero would have to stand in its legs and back.
  local from_behind = (forward or victim:forward()):dot(kill.ahead) > 0
  local fade, stride = math.max(seconds, quickest_sink), from_behind and 0 or sink
  local lean = from_behind and -deepest_lean * sink / (deepest_sink * kneel.hips) or 0
  for index, foot in ipairs(feet) do
    if victim:has(foot) then
      kneel[foot] = kneel[foot] or victim:part(foot):pivot()
      local behind = victim:forward() * (index == 1 and -0.25 or 0.7) * stride
      victim:reach(foot, { target = kneel[foot] - behind, fade = fade })
    end
  end
  victim:pose("pelvis", { offset = vector.new(0, -sink, 0), rotation = { lean, 0, 0 }, fade = fade })
  return fade
end

--- One that outlives its kill stands up again.
function hero.notice(_, event)
  if event.type ~= "glory_kill_end" or not kneeling then return end
  local victim = kneeling
  kneeling = nil
  native.queue(nil, function()
    if not victim:alive() then return end
    victim:pose("pelvis")
    for _, foot in ipairs(feet) do
      if victim:has(foot) then victim:reach(foot, { weight = 0 }) end
    end
  end)
end

return hero
