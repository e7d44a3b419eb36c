-- What a glory kill can do with time, the camera and its victim. annotations/glory.lua describes each verb.
local check = require("prelude.check")
local hero = require("prelude.hero")
local native = require("vm.native")
local kill_api = require("rules.glory_verbs")
local vector = require("prelude.vector")

local motion = native.glory_motions()
local new_vector, up = vector.new, vector.new(0, 1, 0)
local verb, options, timed, await = kill_api.verb, kill_api.options, kill_api.timed, kill_api.await
local in_world, name_of, point_of = kill_api.in_world, kill_api.name_of, kill_api.point_of

local usual_height = 1.8 -- metres

-- Places and time

verb("position", function(_, target) return point_of(target) end)
verb("direction", function(kill, way) return in_world(kill, way) end)
verb("bearing", function(kill, way)
  local x, y, z = kill.ahead:cross(up):dot(way) * kill.handed, up:dot(way), kill.ahead:dot(way)
  return new_vector(x, y, z)
end)
verb("mirror", function(kill) kill.handed = -kill.handed end)
verb("wait", function(_, seconds) native.gore.wait(seconds) end)

verb("floor", function(kill, place)
  local over = point_of(place)
  local hit = native.gore.cast({ from = over, to = over - up * 4, actors = false })
  return hit and hit.point or new_vector(over.x, kill.victim:position().y, over.z)
end)

verb("together", function(_, ...)
  local running = select("#", ...)
  for _, branch in ipairs({ ... }) do
    check.type(branch, "each argument", "function")
    native.glory_start_task(function()
      branch()
      running = running - 1
    end)
  end
  while running > 0 do native.gore.wait() end
end)

-- The camera

verb("align", function(kill, target, given)
  local how = options(given, {
    seconds = 0.18, distance = 0.55, rise = 0.08, orbit = 0, toward = false, facing = false, field_of_view = 62,
  })
  local victim, _, radius = kill.victim, motion.locate(name_of(target))
  if how.toward then kill.ahead = new_vector(how.toward):flat():normalized() end
  if kill.ahead:length() == 0 then native.fail("\"toward\" must be a level direction", "toward") end
  if how.facing then check.type(how.facing, "facing", "number") end
  local forward = how.facing and (-kill.ahead):rotated(up, how.facing * kill.handed) or nil
  hero.bring_within_reach(kill, name_of(target), how.seconds, forward)
  if how.facing and victim:kind() == "creature" then
    -- It may be far longer than it is tall, so the attacker goes round it instead.
    if not how.toward then kill.ahead = (-victim:forward()):rotated(up, -how.facing * kill.handed) end
  elseif how.facing and not victim:limp() then
    local wanted = math.deg(math.atan2(-kill.ahead.x, -kill.ahead.z)) + how.facing * kill.handed
    local turn = (wanted - victim:facing() + 180) % 360 - 180
    motion.turn_victim(turn, how.seconds)
  end
  kill.ahead = kill.ahead:rotated(up, how.orbit * kill.handed)
  local offset = up * how.rise - kill.ahead * math.max(how.distance + radius, radius * kill_api.least_radii_away)
  motion.move_camera(timed(kill, how, { offset = offset, flesh = name_of(target), field_of_view = how.field_of_view }))
  await(how)
end)

verb("camera", function(kill, given)
  local how = options(given, {
    seconds = 0.25, wait = false, look = false, by = false, roll = false, field_of_view = false,
  })
  if how.roll then check.type(how.roll, "roll", "number") end
  motion.move_camera(timed(kill, how, {
    shift = how.by and in_world(kill, how.by) or nil,
    point = type(how.look) == "table" and how.look or nil,
    flesh = how.look and type(how.look) ~= "table" and name_of(how.look) or nil,
    roll = how.roll and how.roll * kill.handed or nil,
    field_of_view = how.field_of_view or nil,
  }))
  await(how)
end)

verb("shake", function(_, degrees) motion.shake(degrees or 2) end)
verb("slow", function(_, scale, seconds) motion.slow(scale, seconds) end)

-- The victim

--- Defines a verb that takes something off. The victim dies of it, but stays on its feet.
---@param name string
local function dismembering_verb(name)
  verb(name, function(kill, target, velocity)
    native.glory_doom()
    motion.shake(2)
    return kill.victim[name](kill.victim, name_of(target), { velocity = in_world(kill, velocity or { 0, 0, 0 }) })
  end)
end

dismembering_verb("sever")
dismembering_verb("rip_out")
dismembering_verb("burst")

verb("tear", function(kill)
  native.glory_doom()
  motion.shake(3)
  return kill.victim:tear()
end)

verb("cut", function(kill, place, normal)
  native.glory_doom()
  motion.shake(2)
  return kill.victim:cut({ point = point_of(place), normal = in_world(kill, normal), scatter = 0.8 })
end)

verb("drop", function(kill, velocity, height)
  native.glory_doom()
  check.type(height or 0, "height", "number")
  -- A body's resistance to turning grows with the square of its size.
  local lever = (height or 0) * (kill.victim:height() / usual_height) ^ 2
  kill.victim:ragdoll({ velocity = in_world(kill, velocity or { 0, 0, 0 }), height = lever })
end)

verb("play", function(kill, clip, how) return kill.victim:play(clip, how) end)

-- Cues

verb("sound", function(kill, name, place) kill.api.play_sound(name, { position = place and point_of(place) }) end)

verb("particles", function(kill, style, place, direction)
  local way = direction and in_world(kill, direction)
  kill.api.burst(style, { from = kill.victim, position = point_of(place), direction = way })
end)

return kill_api.verbs
