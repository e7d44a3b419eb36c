-- Flying for chained enemies: plans a weaving route round the level, and sends the head along it.
local flight = {}

local up = gore.vector(0, 1, 0)
local stride = 0.6 -- metres between the points of a route
local sharpest_turn, sharpest_climb, steepest = 26, 14, 45 -- degrees; the first two in a stride
local arrival = 1.5 -- metres: about the radius of the sharpest turn
local clearance, look_ahead = 0.45, 2.6 -- metres
local wavelength = 3.6 -- metres
local most_strides = 70 -- to one goal, after which it gives up

---@param value number
---@param limit number
---@return number
local function within(value, limit) return math.max(-limit, math.min(value, limit)) end

--- How far to turn from `facing` to face along `way`: from -180 to 180 degrees.
---@param facing number
---@param way gore.Vector
---@return number
function flight.bearing(facing, way) return (math.deg(math.atan2(way.x, way.z)) - facing + 180) % 360 - 180 end

local origin = gore.vector() -- where the host has shifted it to, since this was loaded
gore.on("origin_shift", function(event) origin = origin + event.point end)

--- Keeps a place across waits: the function gives it, however the origin has shifted meanwhile.
---@param place gore.Vector
---@return fun(): gore.Vector
function flight.landmark(place)
  local origin_then = origin
  return function() return place - (origin - origin_then) end
end

--- The point of a pencil that draws a route.
---@class Pilot
---@field position gore.Vector
---@field yaw number
---@field pitch number

---@param pilot Pilot
---@return gore.Vector
local function heading(pilot)
  local yaw, pitch = math.rad(pilot.yaw), math.rad(pilot.pitch)
  return gore.vector(math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch))
end

--- As far towards `to` as a flyer can get, and the normal of whatever stops it.
---@param from gore.Vector
---@param to gore.Vector
---@return gore.Vector
---@return gore.Vector?
function flight.towards(from, to)
  local blocked = gore.cast({ from = from, to = to, radius = clearance, actors = false })
  if not blocked then return to end
  return from:lerp(to, blocked.fraction) + blocked.normal * 0.01, blocked.normal
end

--- Takes the pilot one stride towards `goal`, veering away from whatever lies ahead.
---@param pilot Pilot
---@param goal gore.Vector
local function stride_towards(pilot, goal)
  local from, way = pilot.position, (goal - pilot.position):normalized()
  local ahead = heading(pilot) * math.min(look_ahead, from:distance(goal))
  local blocked = gore.cast({ from = from, to = from + ahead, radius = clearance, actors = false })
  if blocked then
    local along = heading(pilot) - blocked.normal * heading(pilot):dot(blocked.normal)
    way = (along:normalized() + blocked.normal * 0.4 + up * 0.3 + way * 0.3):normalized()
  end
  local pitch = within(math.deg(math.asin(within(way.y, 1))), steepest)
  pilot.yaw = pilot.yaw + within(flight.bearing(pilot.yaw, way), sharpest_turn)
  pilot.pitch = pilot.pitch + within(pitch - pilot.pitch, sharpest_climb)
  local wanted = from + heading(pilot) * stride
  local reached, normal = flight.towards(from, wanted)
  pilot.position = normal and flight.towards(reached, wanted - normal * (wanted - reached):dot(normal)) or reached
end

--- Points that lead from the enemy past each goal in turn, swinging `weave` metres to either side.
---@param enemy gore.Actor
---@param goals gore.Vector[]
---@param weave number
---@return gore.Vector[]
function flight.route(enemy, goals, weave)
  local climb = math.deg(math.asin(within(enemy:velocity():normalized().y, 1)))
  local pilot = { position = enemy:position(), yaw = enemy:facing(), pitch = climb }
  local points, sides = {}, {}
  for _, goal in ipairs(goals) do
    for _ = 1, most_strides do
      stride_towards(pilot, goal)
      table.insert(points, pilot.position)
      table.insert(sides, up:cross(heading(pilot)))
      if pilot.position:distance(goal) < arrival then break end
    end
  end
  for index, side in ipairs(sides) do
    local phase = 2 * math.pi * index * stride / wavelength
    local swing = weave * math.min(index / 4, (#sides - index) / 3, 1) -- it starts and ends true
    local aside = side * math.sin(phase) + up * (0.8 * math.sin(phase * 0.75))
    points[index] = flight.towards(points[index], points[index] + aside * swing)
  end
  return points
end

--- Puts the calling task in charge of the enemy. The one that was in charge stops at its next pause.
---@param enemy gore.Actor
function flight.take_charge(enemy) enemy.data.pilot = coroutine.running() end

--- Waits, and says whether to carry on: the enemy lives, and no other task has taken charge of it.
---@param enemy gore.Actor
---@param seconds number
---@return boolean
function flight.pause(enemy, seconds)
  gore.wait(seconds)
  return enemy:alive() and (enemy.data.pilot or coroutine.running()) == coroutine.running()
end

--- Flies past each goal, and returns whether to carry on.
---@param enemy gore.Actor
---@param goals gore.Vector[]
---@param how { speed: number, weave: number, stop?: boolean }
---@return boolean
function flight.fly(enemy, goals, how)
  local points = flight.route(enemy, goals, how.weave)
  return flight.pause(enemy, enemy:follow({ points = points, speed = how.speed, stop = how.stop or false }))
end

--- Drifts straight to `place` in `seconds`, turning to look along `way`, and halts there.
---@param enemy gore.Actor
---@param place gore.Vector
---@param way gore.Vector
---@param seconds number
---@return boolean carry_on
function flight.settle(enemy, place, way, seconds)
  local steps = math.ceil(seconds * 20)
  local goal = flight.landmark((flight.towards(enemy:position(), place)))
  enemy:follow({}) -- leaves any path
  for left = steps, 1, -1 do
    local rate = 2 / (left + 1) * steps / seconds -- slows evenly
    local turn = flight.bearing(enemy:facing(), way)
    enemy:move({ velocity = (goal() - enemy:position()) * rate, turn = turn * rate })
    if not flight.pause(enemy, seconds / steps) then return false end
  end
  enemy:move({})
  return true
end

return flight
