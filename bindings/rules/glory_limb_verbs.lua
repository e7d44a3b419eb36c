-- What a glory kill can do with the attacker's hands and boot. annotations/glory.lua describes each verb.
local check = require("prelude.check")
local hero = require("prelude.hero")
local native = require("vm.native")
local order = require("vm.order")
local kill_api = require("rules.glory_verbs")
local vector = require("prelude.vector")

local motion = native.glory_motions()
local new_vector, up = vector.new, vector.new(0, 1, 0)
local verb, options, timed, await = kill_api.verb, kill_api.options, kill_api.timed, kill_api.await
local in_world, name_of, point_of = kill_api.in_world, kill_api.name_of, kill_api.point_of
local verbs = kill_api.verbs

local left_hand, right_hand, boot = 0, 1, 2
local curls = { open = 0, claw = 0.55, grip = 1, fist = 2 }
local longest_lag = 0.2 -- seconds

--- From { right, up, ahead } to the eye's own space.
---@param kill prelude.RunningKill
---@param way gore.VectorLike
---@param flip number
---@return gore.Vector
local function in_view(kill, way, flip)
  local x, y, z = vector.components(way)
  return new_vector(x * kill.handed * flip, y, -z)
end

--- Calls `body` for each limb named. Of "both", the left does the mirror image of the right.
---@param kill prelude.RunningKill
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

---@param shape any
---@return number
local function curl_of(shape)
  check.known(shape, order.keys(curls), "hand")
  return curls[shape]
end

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
  local how = options(given, {
    seconds = 0.14, ease = "out", side = false, fingers = { 0, 0.6, 1 }, hand = false, sink = 0.012,
  })
  local name = name_of(target)
  local _, radius = motion.locate(name)
  -- A hand that took hold before the victim had sunk would keep it up.
  how.seconds = hero.bring_within_reach(kill, name, how.seconds) or how.seconds
  local function take_hold(limb)
    if kill.held[limb] == name then motion.pull(limb, { firmness = 0.3 }) end
  end
  each_limb(kill, limbs, function(limb, flip, outward)
    kill.held[limb] = name
    motion.move_limb(limb, timed(kill, how, {
      flesh = name, sink = how.sink, wraps = true,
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

--- A kill just ends if it counted on a stab that has missed, which is no fault of its script.
---@param kill prelude.RunningKill
---@param limb integer
---@return string
local function held_by(kill, limb)
  if kill.held[limb] == false then
    native.glory_finish()
    native.gore.wait()
  end
  return kill.held[limb] or native.fail("that limb holds nothing; grab something first")
end

--- Where the middle of something goes, for its near side to be at `view`.
---@param view gore.VectorLike
---@param radius number
---@return gore.Vector
local function center_for_view(view, radius)
  local middle = new_vector(view) + { 0, 0, radius }
  return middle * math.max(1, radius * kill_api.least_radii_away / math.max(middle:length(), radius, 0.01))
end

---@param kill prelude.RunningKill
---@param limbs string
---@param how table
local function pull(kill, limbs, how)
  each_limb(kill, limbs, function(limb, flip)
    local _, radius = motion.locate(held_by(kill, limb))
    local space, sign = how.view and in_view or in_world, kill.handed * flip
    local pitch, yaw, roll = vector.components(how.turn or { 0, 0, 0 })
    motion.pull(limb, timed(kill, how, {
      point = how.to and point_of(how.to) or nil, shift = in_world(kill, how.by or { 0, 0, 0 }, flip),
      view = how.view and in_view(kill, center_for_view(how.view, radius), flip) or nil,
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
local function pull_options(changes)
  local all = {
    seconds = 0.2, by = false, to = false, view = false, turn = false, back = false, fingers = { 0, 0.6, 1 },
    firmness = 0.8,
  }
  for name, value in pairs(changes) do all[name] = value end
  return all
end

verb("pull", function(kill, limbs, given) pull(kill, limbs, options(given, pull_options({}))) end)

verb("twist", function(kill, limbs, turn, given)
  pull(kill, limbs, options(given, pull_options({ turn = turn, seconds = 0.1, firmness = 1 })))
end)

--- What every blow does as it lands.
---@param kill prelude.RunningKill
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
  local how = options(given, pull_options({ seconds = 0.12, ease = "in", speed = 5 }))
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
    local _, _, _, holder = motion.locate(held_by(kill, limb), limb)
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

---@param kill prelude.RunningKill
---@param limbs string
---@param target any
---@param given? table
local function strike(kill, limbs, target, given)
  local how = options(given, {
    seconds = 0.08, ease = "in", side = false, hand = "fist", speed = 5, through = 0.1, sink = -0.02,
  })
  local name, poses = name_of(target), {}
  if limbs ~= "boot" then hero.bring_within_reach(kill, name, how.seconds) end
  each_limb(kill, limbs, function(limb, flip, outward)
    local toward_limb = motion.limb_position(limb) - point_of(name)
    local side = (how.side and in_world(kill, how.side, flip) or toward_limb):normalized()
    local pose = { limb = limb, way = -side, fingers = kill.ahead + up, back = side }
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
      point = motion.limb_position(pose.limb) + pose.way * how.through,
      fingers = pose.fingers, back = pose.back, curl = curl_of(how.hand), seconds = 0.1, ease = "out",
    })
    land_blow(kill, name, pose.way, how.speed)
  end
end

verb("strike", strike)
verb("stomp", function(kill, target, given) strike(kill, "boot", target, given) end)

return verbs
