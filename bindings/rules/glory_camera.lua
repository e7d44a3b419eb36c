-- gore.glory.angle, and directing the camera of a kill that is seen in third person.
local check = require("prelude.check")
local native = require("vm.native")
local rules = require("rules.bulletcam_rules")
local vector = require("prelude.vector")

local motion = native.glory_motions()
local up = vector.new(0, 1, 0)

local usual_height = 1.8 -- metres
local usual_field_of_view = 45
local action_radius = 0.25 -- metres round the subject, for a hero of that height
local action_reach = 1.1 -- metres from the hero's chest, beyond which it is not followed
local clearance = 0.16 -- metres from the level: a little more than the runtime draws a camera in by
local sunlit_share = 0.9 -- by which the sun raises or lowers an angle's chance
local patience = 6 -- ticks for which an angle may hide the subject before the camera cuts
local shortest_shot = 30 -- ticks, unless the camera has no room

---@class (partial) prelude.Load
---@field glory_angles prelude.Named[]

---@class prelude.GloryShot
---@field angle? prelude.Named
---@field side integer
---@field age integer ticks
---@field failing integer ticks

---@class prelude.GloryCamera: prelude.Feature
local camera = {}
local angles = {} ---@type prelude.Named[] of the load in force

function camera.install(load, gore)
  load.glory_angles = {}
  function gore.glory.angle(name, fields)
    load.expect_declaring("gore.glory.angle")
    if fields ~= false then
      check.map(fields, "fields", function(_, field) check.known(field, { "weight", "view" }, "field") end)
      check.type(fields.view, "view", "function")
      if type(fields.weight) ~= "function" then check.type(fields.weight or 1, "weight", "number") end
    end
    rules.declare(load.glory_angles, name, fields and { weight = fields.weight or 1, view = fields.view })
  end
end

function camera.adopt(load) angles = load.glory_angles end

---@param kill gore.GloryKill
---@param hero gore.Actor
---@param side integer
---@param seconds number
---@return gore.GloryMoment
local function moment_of(kill, hero, side, seconds)
  local size = hero:height() / usual_height
  local chest = (hero:part("torso") or hero:parts()[1]):position()
  local span = motion.focus() - chest
  local subject = chest + span * math.min(1, action_reach * math.max(size, 1) / math.max(span:length(), 0.01))
  return {
    subject = subject, hero = chest,
    ahead = kill.ahead, aside = kill.ahead:cross(up) * side, seconds = seconds,
    size = math.max(size, kill.victim:height() / usual_height * 0.85),
  }
end

---@param angle prelude.Named
---@param moment gore.GloryMoment
---@return gore.GloryView
local function view_of(angle, moment)
  local view = angle.value.view(moment)
  check.blaming(angle, function()
    if type(view) ~= "table" or not view.position then
      native.fail(("angle %q must return a table with a position"):format(angle.name))
    end
    motion.check_angle(view)
  end)
  return {
    position = view.position, target = view.target or moment.subject,
    field_of_view = view.field_of_view or usual_field_of_view,
  }
end

--- The bullet-cam's checks, of how well a view shows the action. One with no clear path from the
--- attacker's eye fails, since the level would draw it in.
---@param kill gore.GloryKill
---@param view gore.GloryView
---@param moment gore.GloryMoment
---@return gore.ViewCheck
local function judge(kill, view, moment)
  return native.bulletcam_check({
    position = view.position, target = view.target, field_of_view = view.field_of_view,
    subject = moment.subject, radius = action_radius * moment.size, actor = kill.victim,
    from = select(4, motion.focus()), clearance = clearance,
  })
end

--- Tries every angle from both sides. It keeps to `side` if it can, so as not to cross the line,
--- and would rather have the sun behind it.
---@param kill gore.GloryKill
---@param hero gore.Actor
---@param seconds number
---@param side? integer
---@return prelude.GloryShot?
local function choose(kill, hero, seconds, side)
  local chosen, best = nil, 0
  local sun = select(3, motion.focus()):normalized()
  for tried = -1, 1, 2 do
    local moment = moment_of(kill, hero, tried, seconds)
    for _, angle in ipairs(angles) do
      local weight = angle.value and angle.value.weight or 0
      if type(weight) == "function" then weight = weight(kill) or 0 end
      check.blaming(angle, check.type, weight, "weight", "number")
      local view = weight > 0 and view_of(angle, moment)
      local found = view and judge(kill, view, moment)
      if view and found and not found.problem then
        local lit = 1 + sunlit_share * sun:dot((vector.new(view.position) - moment.subject):normalized())
        local rank = weight * lit * found.visible * found.framed * (0.4 + native.bulletcam_roll())
        if tried == side then rank = rank * 4 end
        if rank > best then chosen, best = { angle = angle, side = tried, age = 0, failing = 0 }, rank end
      end
    end
  end
  return chosen
end

--- For when no angle is clear: beside and above the action. The level draws it in as it must.
---@param moment gore.GloryMoment
---@return gore.GloryView
local function last_resort(moment)
  local offset = (moment.aside * 1.2 + up * 0.9 - moment.ahead * 0.6) * moment.size
  return { position = moment.subject + offset, target = moment.subject, field_of_view = 65 }
end

---@param kill gore.GloryKill
---@param hero gore.Actor
---@param shot prelude.GloryShot
---@param seconds number
---@return gore.GloryView
---@return gore.ViewCheck
local function frame(kill, hero, shot, seconds)
  local moment = moment_of(kill, hero, shot.side, seconds)
  local view = shot.angle and view_of(shot.angle, moment) or last_resort(moment)
  return view, judge(kill, view, moment)
end

---@param kill gore.GloryKill
local function follow(kill)
  local start, shot = native.gore.time(), nil ---@type number, prelude.GloryShot?
  while true do
    local hero, view_name = native.hero()
    if view_name == "third" and select(2, motion.focus()) then
      local seconds = native.gore.time() - start
      if not shot or shot.failing > patience and shot.age > shortest_shot or shot.failing > shortest_shot then
        shot = choose(kill, hero, seconds, shot and shot.side) or shot or { side = 1, age = 0, failing = 0 }
        shot.failing = 0
      end
      local view, found = frame(kill, hero, shot, seconds)
      if shot.angle and not found.path_clear then -- the level would draw it in, so it cuts at once
        shot = choose(kill, hero, seconds, shot.side) or { side = shot.side, age = 0, failing = 0 }
        view, found = frame(kill, hero, shot, seconds)
      end
      local is_lost = not shot.angle or found.problem and found.visible < 0.5
      shot.failing = not found.has_room and shot.failing + patience or is_lost and shot.failing + 1 or 0
      motion.set_angle(view, shot.age == 0)
      shot.age = shot.age + 1
    end
    native.gore.wait()
  end
end

--- Directs the camera for as long as the kill lasts, whenever it is seen in third person.
---@param kill gore.GloryKill
function camera.direct(kill)
  native.glory_start_task(function() follow(kill) end)
end

return camera
