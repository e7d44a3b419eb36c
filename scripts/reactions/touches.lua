-- Small procedural touches that suit any rig. Each does nothing where a body lacks what it needs.
-- They pose an actor that stands, and give a powered ragdoll something to strive for.
local touches = {}

local up = gore.vector(0, 1, 0)
local most_thrashing_joints = 16 -- an actor can hold only so many poses

---@param low number
---@param high number
---@return number
function touches.between(low, high) return low + (high - low) * math.random() end
local between = touches.between

--- By enemy, and then by name.
---@type table<string, table<string, boolean>>
local joints = {}

--- Whether it has a part or zone that can be posed. `has` also counts slices, such as the forearm of a rigid arm.
---@param actor gore.Actor
---@param name string
---@return boolean
function touches.has_joint(actor, name)
  if not actor:has(name) then return false end
  local known = joints[actor.enemy] or {}
  joints[actor.enemy] = known
  if known[name] == nil then
    known[name] = false
    for _, part in ipairs(actor:parts()) do known[part.name], known[part.zone] = true, true end
  end
  return known[name]
end
local has_joint = touches.has_joint

--- The ends of its arms or legs that have enough joints above them to reach with.
---@param actor gore.Actor
---@param name "hand"|"foot"
---@return gore.Part[]
function touches.limb_ends(actor, name)
  local ends, above = {}, name == "hand" and { "upper_arm", "forearm" } or { "thigh", "shin" }
  for _, part in ipairs(actor:parts()) do
    local prefix = part.name:match("^(.*)" .. name .. "$")
    if prefix and has_joint(actor, prefix .. above[1]) and has_joint(actor, prefix .. above[2]) then
      table.insert(ends, part)
    end
  end
  return ends
end

--- Turns a part, if there is one. Pitch is forwards, yaw to its left and roll to its right.
---@param actor gore.Actor
---@param part string
---@param rotation number[] pitch, yaw and roll in degrees
---@param fade number
function touches.bend(actor, part, rotation, fade)
  if has_joint(actor, part) then actor:pose(part, { rotation = rotation, fade = fade }) end
end

--- Tips a part so that its top goes along a direction in the world.
---@param actor gore.Actor
---@param part string
---@param way gore.Vector
---@param degrees number
---@param fade number
function touches.lean(actor, part, way, degrees, fade)
  local forward = actor:forward()
  touches.bend(actor, part, { way:dot(forward) * degrees, 0, way:dot(forward:cross(up)) * degrees }, fade)
end

--- Pushes it where it was hit, but gives a light body or part no more than it can take.
---@param actor gore.Actor
---@param hit gore.Hit
---@param scale number
function touches.jolt(actor, hit, scale)
  local most = actor:mass() * 0.6 -- metres a second
  if actor:has(hit.part) then most = math.min(most, actor:part(hit.part):mass() * 4) end
  local size = math.min(hit.impulse:length(), most) * scale
  actor:push({ impulse = hit.impulse:normalized() * size, point = hit.point })
end

--- Brings its hands to the wound, and keeps them there.
---@param actor gore.Actor
---@param hit gore.Hit
---@param hands? integer how many; the default is all
function touches.clutch(actor, hit, hands)
  local wounded = actor:has(hit.part) and hit.part or "torso"
  local wound = wounded == hit.part and hit.point or actor:bone(hit.part).position
  local across, left = actor:height() * 0.05, actor:forward():cross(up) * -1
  local free = touches.limb_ends(actor, "hand")
  if #free > 1 and math.random() < 0.5 then free[1], free[2] = free[2], free[1] end
  hands = hands or #free
  for _, hand in ipairs(free) do
    if hands > 0 and not (hit.zone == "arm" and hit.side == hand.side) then
      local wrist = wound + (hit.normal + left * (hand.side == "left" and 1 or -1) - up * 0.5) * across
      actor:reach(hand, { target = wrist, follow = wounded, fade = between(0.18, 0.3) })
      hands = hands - 1
    end
  end
end

--- Throws its hands out towards where it is about to land.
---@param actor gore.Actor
---@param way gore.Vector the way it falls
function touches.brace(actor, way)
  local height, left = actor:height(), actor:forward():cross(up) * -1
  local landing = actor:position() + (way - up * 0.45) * height * 0.75
  for _, hand in ipairs(touches.limb_ends(actor, "hand")) do
    local spread = (hand.side == "left" and 1 or -1) * height * between(0.15, 0.35)
    actor:reach(hand, { target = landing + left * spread, fade = 0.2 })
  end
end

--- Throws its limbs and head about at random, so that no two bodies fall alike.
---@param actor gore.Actor
---@param seconds number
function touches.flail(actor, seconds)
  touches.bend(actor, "head", { 0, between(-50, 50), 0 }, seconds)
  touches.bend(actor, "chest", { 0, between(-25, 25), between(-12, 12) }, seconds)
  for side, out in pairs({ left = 1, right = -1 }) do
    touches.bend(actor, side .. "_upper_arm", { between(-60, 30), 0, out * between(-25, 60) }, seconds)
    touches.bend(actor, side .. "_thigh", { between(-20, 10), out * between(-15, 30), out * between(-5, 18) }, seconds)
  end
end

--- Turns its joints at random, whatever its kind of body.
---@param actor gore.Actor
---@param degrees number
---@param seconds number
function touches.thrash(actor, degrees, seconds)
  local parts = actor:parts()
  for index = 2, #parts, math.ceil(#parts / most_thrashing_joints) do
    local rotation = { between(-degrees, degrees), between(-degrees, degrees) / 2, between(-degrees, degrees) }
    actor:pose(parts[index], { rotation = rotation, fade = seconds })
  end
end

--- Sinks on bending knees, with its feet where they were.
---@param actor gore.Actor
---@param depth number a share of the length of its legs
---@param seconds number
---@param rotation? number[] of its hips
function touches.buckle(actor, depth, seconds, rotation)
  local feet, root = touches.limb_ends(actor, "foot"), actor:parts()[1]
  if #feet == 0 then return end
  local leg = feet[1].name:sub(1, -5)
  local knee = actor:bone(leg .. "shin").position
  local length = knee:distance(actor:bone(leg .. "thigh").position) + knee:distance(feet[1]:pivot())
  length = math.min(length, actor:height() / 2) -- legs that sprawl hold it no higher
  actor:pose(root, { offset = { 0, -length * depth, 0 }, rotation = rotation, fade = seconds })
  for _, foot in ipairs(feet) do actor:reach(foot, { fade = 0.05 }) end
end

--- Undoes `buckle`, and any bend of its chest and head.
---@param actor gore.Actor
---@param seconds number
function touches.straighten(actor, seconds)
  actor:pose(actor:parts()[1], { fade = seconds })
  touches.bend(actor, "chest", { 0, 0, 0 }, seconds)
  touches.bend(actor, "head", { 0, 0, 0 }, seconds)
  for _, foot in ipairs(touches.limb_ends(actor, "foot")) do actor:reach(foot, { weight = 0, fade = seconds * 3 }) end
end

--- The ends of the numbered legs that a spider or an insect has.
---@param actor gore.Actor
---@return gore.Part[]
function touches.leg_tips(actor)
  local tips = {}
  for _, part in ipairs(actor:parts()) do
    if part.name:find("leg_%d+_tip$") then table.insert(tips, part) end
  end
  return tips
end

--- Draws such legs in under its body.
---@param actor gore.Actor
---@param seconds number
function touches.curl(actor, seconds)
  local root = actor:parts()[1]
  for _, tip in ipairs(touches.leg_tips(actor)) do
    local hip = actor:part((tip.name:gsub("tip$", "upper"))):pivot()
    local span = tip:pivot() - hip
    local target = hip + span:flat() * between(0.15, 0.3) - up * span:length() * between(0.25, 0.4)
    actor:reach(tip, { target = target, follow = root, fade = seconds * between(0.6, 1.4) })
  end
end

--- Takes quick, catching steps along `way`. It returns once they are done, or it is down.
---@param actor gore.Actor
---@param way gore.Vector
---@param steps integer
---@param speed number metres a second
function touches.stumble(actor, way, steps, speed)
  local feet, size = touches.limb_ends(actor, "foot"), actor:height() / 1.8
  local seconds, first = 0.24 * math.sqrt(size), math.random(2)
  for step = 1, #feet == 2 and steps or 0 do
    local foot = feet[(step + first) % 2 + 1]
    local thigh, shin = foot.side .. "_thigh", foot.side .. "_shin"
    local other = foot.side == "left" and "right_thigh" or "left_thigh"
    actor:move({ velocity = way * speed * size })
    touches.lean(actor, thigh, way, -26, seconds)
    touches.lean(actor, other, way, 18, seconds)
    touches.bend(actor, shin, { 60, 0, 0 }, seconds / 2)
    gore.wait(seconds / 2)
    actor:move({ velocity = way * speed * size })
    touches.bend(actor, shin, { 12, 0, 0 }, seconds / 2)
    gore.wait(seconds / 2)
  end
end

--- A corpse's limbs jerk a few times, ever more weakly. It returns when they have.
---@param actor gore.Actor
---@param times integer
function touches.twitch(actor, times)
  for time = 1, times do
    local parts = actor:parts()
    local part = parts[math.random(#parts)].name
    for _, zone in ipairs({ "leg", "arm" }) do
      if actor:has(zone) and math.random() < 0.6 then part = zone end
    end
    actor:power({ part = part, strength = 0.55 - 0.2 * time / times })
    actor:power({ part = part, strength = 0, fade = 0.2 })
    gore.wait(between(0.15, 0.4))
  end
end

return touches
