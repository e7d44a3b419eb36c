-- What a glory kill's script can say; bindings/annotations/glory.lua describes each verb.
-- Directions are { right, up, ahead } as the attacker stands, and mirror when the kill does.
local check = require("check")
local native = require("native")
local order = require("order")
local site = require("glory_site")
local vector = require("vector")

local motion = native.glory_motions()
local new_vector, up = vector.new, vector.new(0, 1, 0)
local left_hand, right_hand, boot = 0, 1, 2
local longest_lag = 0.2 -- seconds
local settling_seconds = 0.15 -- in which the victim stops reeling, so that a script knows how it stands
local usual_height = 1.8
local curls = { open = 0, claw = 0.55, grip = 1, fist = 2 }

--- What the script holds, and what only the verbs need.
---@class prelude.Performance: gore.GloryKill
---@field number integer
---@field api table the load's `gore`
---@field handed 1|-1
---@field held table<integer, string> what each limb has hold of

local Kill, verbs = {}, {}
local metatable = {
  __metatable = "glory kill",
  __index = function(_, name)
    if name == "wall" or name == "ledge" or name == "weapon" then return nil end
    return verbs[name] or check.known(name, order.keys(verbs), "verb", " in a glory kill")
  end,
}

--- Defines a verb, which only works while its own kill plays.
---@param name string
---@param body fun(kill: prelude.Performance, ...): ...
local function verb(name, body)
  verbs[name] = function(kill, ...)
    if getmetatable(kill) ~= "glory kill" then native.fail(("call %s with a colon: kill:%s(...)"):format(name, name)) end
    if native.glory_playing() ~= kill.number then native.fail("this glory kill is over") end
    return body(kill, ...)
  end
end

--- A verb's options laid over its defaults, in which `false` marks one that has none.
---@param given any
---@param defaults table<string, any>
---@return table<string, any>
local function options(given, defaults)
  local all = { ease = "smooth", arc = false, wait = true }
  for name, value in pairs(defaults) do all[name] = value end
  check.map(given or {}, "options", function(value, name)
    if all[name] == nil then check.known(name, order.keys(all), "option") end
    if type(all[name]) == "number" then check.type(value, name, "number") end
    all[name] = value
  end)
  return all
end

--- From { right, up, ahead } to the world.
---@param kill prelude.Performance
---@param way gore.VectorLike
---@param flip? number -1 mirrors it once more
---@return gore.Vector
local function in_world(kill, way, flip)
  local x, y, z = vector.components(way)
  return kill.ahead:cross(up) * (x * kill.handed * (flip or 1)) + up * y + kill.ahead * z
end

--- From { right, up, ahead } to the eye's own space.
---@param kill prelude.Performance
---@param way gore.VectorLike
---@param flip number
---@return gore.Vector
local function in_view(kill, way, flip)
  local x, y, z = vector.components(way)
  return new_vector(x * kill.handed * flip, y, -z)
end

--- Calls `body` for each limb named. Of "both", the left does the mirror image of the right.
---@param kill prelude.Performance
---@param name any
---@param body fun(limb: integer, flip: number, outward: number)
local function each_limb(kill, name, body)
  check.known(name, { "left", "right", "both", "boot" }, "limb")
  local left, right = left_hand, right_hand
  if kill.handed < 0 then left, right = right, left end
  if name == "boot" then body(boot, 1, 0) end
  if name == "left" then body(left, 1, -1) end
  if name == "both" then body(left, -1, 1) end
  if name == "both" or name == "right" then body(right, 1, 1) end
end

--- Adds a verb's timing to a motion.
---@param kill prelude.Performance
---@param how table
---@param fields table
---@param flip? number
---@return table
local function timed(kill, how, fields, flip)
  fields.seconds, fields.ease = how.seconds, how.ease
  fields.arc = how.arc and in_world(kill, how.arc, flip) or nil
  return fields
end

---@param how table
local function await(how)
  if how.wait and how.seconds > 0 then native.gore.wait(how.seconds) end
end

---@param shape any
---@return number
local function curl_of(shape)
  check.known(shape, order.keys(curls), "hand")
  return curls[shape]
end

---@param target any a name or a part
---@return string
local function name_of(target)
  if type(target) == "userdata" then return target.name end
  check.type(target, "target", "string")
  return target
end

--- The point that a name, a part or a point stands for.
---@param place any
---@return gore.Vector
local function point_of(place)
  return type(place) == "table" and new_vector(place) or (motion.locate(name_of(place)))
end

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
  for _, strand in ipairs({ ... }) do
    check.type(strand, "each argument", "function")
    native.glory_start_strand(function()
      strand()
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
  if how.facing and victim:kind() == "creature" then
    -- It may be far longer than it is tall, so the attacker goes round it instead.
    if not how.toward then kill.ahead = (-victim:forward()):rotated(up, -how.facing * kill.handed) end
  elseif how.facing and not victim:limp() then
    local wanted = math.deg(math.atan2(-kill.ahead.x, -kill.ahead.z)) + how.facing * kill.handed
    local turn = (wanted - victim:facing() + 180) % 360 - 180
    motion.turn_victim(turn, how.seconds)
  end
  kill.ahead = kill.ahead:rotated(up, how.orbit * kill.handed)
  local offset = up * how.rise - kill.ahead * (how.distance + radius)
  motion.move_camera(timed(kill, how, { offset = offset, flesh = name_of(target), field_of_view = how.field_of_view }))
  await(how)
end)

verb("camera", function(kill, given)
  local how = options(given, { seconds = 0.25, wait = false, look = false, by = false, roll = false, field_of_view = false })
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

-- The limbs

verb("reach", function(kill, limbs, view, given)
  local how = options(given, { seconds = 0.15, hand = "fist", fingers = false, back = false })
  each_limb(kill, limbs, function(limb, flip, outward)
    kill.held[limb] = nil
    motion.move_limb(limb, timed(kill, how, {
      view = in_view(kill, view, flip),
      fingers = in_view(kill, how.fingers or { -0.2 * outward, limb == boot and 1 or 0.6, 1 }, flip),
      back = in_view(kill, how.back or { outward, 0.6, -0.4 }, flip),
      curl = curl_of(how.hand),
    }, flip))
  end)
  await(how)
end)

verb("grab", function(kill, limbs, target, given)
  local how = options(given, { seconds = 0.14, ease = "out", side = false, fingers = { 0, 0.6, 1 }, hand = false, sink = 0.012 })
  local name = name_of(target)
  local _, radius = motion.locate(name)
  local function take_hold(limb)
    if kill.held[limb] == name then motion.pull(limb, { firmness = 0.3 }) end
  end
  each_limb(kill, limbs, function(limb, flip, outward)
    kill.held[limb] = name
    motion.move_limb(limb, timed(kill, how, {
      flesh = name, sink = how.sink,
      back = in_world(kill, how.side or { outward, 0.1, -0.5 }, flip), fingers = in_world(kill, how.fingers, flip),
      curl = curl_of(how.hand or radius < 0.07 and "grip" or "claw"),
    }, flip))
  end)
  await(how)
  if how.wait then each_limb(kill, limbs, take_hold) end
end)

verb("release", function(kill, limbs, given)
  local how = options(given, { seconds = 0.2, wait = false })
  each_limb(kill, limbs, function(limb, flip)
    kill.held[limb] = nil
    motion.rest_limb(limb, timed(kill, how, {}, flip))
  end)
  await(how)
end)

---@param kill prelude.Performance
---@param limb integer
---@return string
local function held_by(kill, limb)
  return kill.held[limb] or native.fail("that limb holds nothing; grab something first")
end

---@param kill prelude.Performance
---@param limbs string
---@param how table
local function pull(kill, limbs, how)
  each_limb(kill, limbs, function(limb, flip)
    local _, radius = motion.locate(held_by(kill, limb))
    local space, sign = how.view and in_view or in_world, kill.handed * flip
    local pitch, yaw, roll = vector.components(how.turn or { 0, 0, 0 })
    motion.pull(limb, timed(kill, how, {
      point = how.to and point_of(how.to) or nil, shift = in_world(kill, how.by or { 0, 0, 0 }, flip),
      view = how.view and in_view(kill, new_vector(how.view) + { 0, 0, radius }, flip) or nil,
      turn = (up:cross(kill.ahead) * pitch + (kill.ahead * roll - up * yaw) * sign) * math.rad(1),
      back = how.back and space(kill, how.back, flip) or nil,
      fingers = space(kill, how.fingers, flip), firmness = how.firmness,
    }, flip))
  end)
  await(how)
end

--- The options of a pull, with some changed.
---@param changes table
---@return table
local function pulling(changes)
  local all = {
    seconds = 0.2, by = false, to = false, view = false, turn = false, back = false, fingers = { 0, 0.6, 1 },
    firmness = 0.8,
  }
  for name, value in pairs(changes) do all[name] = value end
  return all
end

verb("pull", function(kill, limbs, given) pull(kill, limbs, options(given, pulling({}))) end)

verb("twist", function(kill, limbs, turn, given)
  pull(kill, limbs, options(given, pulling({ turn = turn, seconds = 0.1, firmness = 1 })))
end)

--- What every blow does as it lands.
---@param kill prelude.Performance
---@param target string
---@param direction gore.Vector
---@param speed number
local function land_blow(kill, target, direction, speed)
  local center, radius, part, holder = motion.locate(target)
  local moved_mass = math.min(holder:mass(), kill.victim:mass() / 5 + holder:mass() / 20)
  holder:push({ impulse = direction * (speed * moved_mass), point = center, part = holder:has(part) and part or nil })
  motion.shake(math.min(1 + speed / 4, 5))
  verbs.sound(kill, "punch", center)
  verbs.particles(kill, "blood_drops", center - direction * radius, verbs.bearing(kill, direction + up))
end

--- A heavy body lags behind the hand. This waits until it is there, or has been stopped.
---@param flesh string
---@param goal gore.Vector
---@param direction gore.Vector
local function await_arrival(flesh, goal, direction)
  local deadline, last_gap = native.gore.time() + longest_lag, math.huge
  while native.gore.time() < deadline do
    local center, radius = motion.locate(flesh)
    local gap = (goal - center):dot(direction)
    if gap < radius * 1.5 or gap > last_gap - 0.01 then return end
    last_gap = gap
    native.gore.wait(1 / 60)
  end
end

verb("slam", function(kill, limbs, place, given)
  local how = options(given, pulling({ seconds = 0.12, ease = "in", speed = 5 }))
  local held
  each_limb(kill, limbs, function(limb) held = held_by(kill, limb) end)
  local direction = (point_of(place) - point_of(held)):normalized()
  how.to, how.wait = place, true
  verbs.sound(kill, "swing")
  pull(kill, limbs, how)
  if type(place) == "table" then
    await_arrival(held, new_vector(place), direction)
    land_blow(kill, held, -direction, 0)
  else
    land_blow(kill, name_of(place), direction, how.speed)
  end
  motion.shake(3.5)
end)

verb("throw", function(kill, limbs, velocity, given)
  local how = options(given, { seconds = 0.15, ease = "out", wait = false })
  local thrown = {}
  each_limb(kill, limbs, function(limb, flip, outward)
    local _, _, _, holder = motion.locate(held_by(kill, limb))
    local way = in_world(kill, velocity, flip)
    if holder == kill.victim then native.glory_doom() end
    if not thrown[holder] then holder:ragdoll({ velocity = way }) end
    thrown[holder], kill.held[limb] = true, nil
    motion.move_limb(limb, timed(kill, how, {
      point = motion.limb_position(limb) + way:normalized() * 0.3, curl = curls.open,
      fingers = way:normalized() + kill.ahead, back = in_world(kill, { outward, 1, -0.3 }, flip),
    }, flip))
  end)
  await(how)
end)

---@param kill prelude.Performance
---@param limbs string
---@param target any
---@param given? table
local function strike(kill, limbs, target, given)
  local how = options(given, { seconds = 0.08, ease = "in", side = false, hand = "fist", speed = 5, through = 0.1, sink = -0.02 })
  local name, poses = name_of(target), {}
  each_limb(kill, limbs, function(limb, flip, outward)
    local side = (how.side and in_world(kill, how.side, flip) or motion.limb_position(limb) - point_of(name)):normalized()
    local pose = { limb = limb, side = side, fingers = kill.ahead + up, back = side }
    if limb ~= boot and how.hand == "fist" then
      pose.fingers, pose.back = -side, side:cross(in_world(kill, { 0.5 * outward, 1, -0.6 }, flip)):cross(side)
    end
    kill.held[limb], poses[#poses + 1] = nil, pose
    motion.move_limb(limb, timed(kill, how, {
      flesh = name, point = side, fingers = pose.fingers, back = pose.back, curl = curl_of(how.hand), sink = how.sink,
    }, flip))
  end)
  verbs.sound(kill, "swing")
  native.gore.wait(how.seconds)
  for _, pose in ipairs(poses) do
    motion.move_limb(pose.limb, {
      point = motion.limb_position(pose.limb) - pose.side * how.through,
      fingers = pose.fingers, back = pose.back, curl = curl_of(how.hand), seconds = 0.1, ease = "out",
    })
    land_blow(kill, name, -pose.side, how.speed)
  end
end

verb("strike", strike)
verb("stomp", function(kill, target, given) strike(kill, "boot", target, given) end)

-- The victim

--- Defines a verb that takes something off. The victim dies of it, but stays on its feet.
---@param name string
local function mutilation(name)
  verb(name, function(kill, target, velocity)
    native.glory_doom()
    motion.shake(2)
    return kill.victim[name](kill.victim, name_of(target), { velocity = in_world(kill, velocity or { 0, 0, 0 }) })
  end)
end

mutilation("sever")
mutilation("rip_out")
mutilation("burst")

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
  kill.api.burst(style, { from = kill.victim, position = point_of(place), direction = direction and in_world(kill, direction) })
end)

--- Starts a kill's script, which runs once the caller yields.
---@param declaration prelude.GloryKill
---@param situation gore.GlorySituation
---@param api table
---@return gore.GloryKill
function Kill.begin(declaration, situation, api)
  local kill = setmetatable({
    name = declaration.name, victim = situation.victim, part = situation.part, side = situation.side,
    weapon = situation.weapon, ahead = site.ahead(situation),
    wall = declaration.wall and site.wall(situation, declaration.wall),
    ledge = declaration.ledge and site.ledge(situation, declaration.ledge),
    api = api, handed = 1, held = {},
  }, metatable)
  kill.number = native.glory_begin(kill.victim, kill.name, situation.from, situation.aim, function()
    kill.victim:play("idle", { fade = settling_seconds })
    declaration.run(kill)
    if native.glory_playing() == kill.number then native.glory_finish() end
  end)
  return kill
end

return Kill
