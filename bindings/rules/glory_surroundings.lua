-- The surroundings of a glory kill: who is looked at and from where, and the walls and drops nearby.
local decisions = require("rules.decisions")
local native = require("vm.native")
local vector = require("prelude.vector")

local cast = native.gore.cast
local up = vector.new(0, 1, 0)

local nearby = { sides = { "front", "behind", "left", "right", "above" } }

local forced_reach = 5 -- metres within which a kill that the workbench forces needs no stagger
local stoop = 0.7 -- metres that the attacker can bend down
--- An enemy is picked if it is within this angle of the gaze.
local widest_gaze = math.cos(math.rad(50))
--- Turns from straight ahead, in the order that walls and ledges are looked for.
local bearings = { 0, 30, -30, 60, -60, 90, -90, 135, -135, 180 }
local least_drop = 1.5 -- metres

--- The middle of the victim's part that is nearest to a point.
---@param victim gore.Actor
---@param point gore.Vector
---@return gore.Vector
local function nearest_point(victim, point)
  return victim:part(native.glory_part_nearest(victim, point)):position()
end

--- From the eye to the nearest part. An attacker stoops or stomps to what lies low.
---@param victim gore.Actor
---@param eye gore.Vector
---@return number metres
local function reach_to(victim, eye)
  local span = nearest_point(victim, eye) - eye
  return (span + { 0, math.max(0, math.min(-span.y, stoop)), 0 }):length()
end

--- Where a gaze meets the victim, or else the part that it comes closest to.
---@param victim gore.Actor
---@param eye gore.Vector
---@param gaze gore.Vector
---@return gore.Vector point
---@return number alignment the cosine of the angle between them
local function looked_at(victim, eye, gaze)
  local hit = cast({ from = eye, to = eye + gaze * 100 })
  if hit and hit.actor == victim then return hit.point, 1 end
  local best, alignment = victim:position(), -math.huge
  for _, part in ipairs(victim:parts()) do
    local cosine = (part:position() - eye):normalized():dot(gaze)
    if cosine > alignment then best, alignment = part:position(), cosine end
  end
  return best, alignment
end

---@param eye gore.Vector
---@param gaze gore.Vector
---@return gore.Actor?
local function pick_victim(eye, gaze)
  local best, least = nil, math.huge
  for _, actor in ipairs(native.gore.actors()) do
    local is_forced_on = decisions.forced.glory and actor:alive() and actor:position():distance(eye) < forced_reach
    if actor:staggered() or actor:down() or is_forced_on then
      local point, alignment = looked_at(actor, eye, gaze)
      local cost = point:distance(eye) * (3 - 2 * alignment)
      if alignment > widest_gaze and cost < least then best, least = actor, cost end
    end
  end
  return best
end

---@param victim gore.Actor
---@param eye gore.Vector
---@return gore.GlorySide
local function side_of(victim, eye)
  local offset = eye - victim:position()
  local over_head = offset.y - victim:height()
  -- Standing over something short does not count: the attacker has to be up on something, or leap.
  local raised = offset.y > 2.2 and over_head > 0.4
  if victim:down() or raised or over_head > 2 * offset:flat():length() then return "above" end
  local ahead, left = offset:dot(victim:forward()), offset:dot(up:cross(victim:forward()))
  if math.abs(ahead) >= math.abs(left) then return ahead >= 0 and "front" or "behind" end
  return left > 0 and "left" or "right"
end

---@param request gore.GloryRequest
---@return gore.GlorySituation?
---@return string? problem
function nearby.situation(request)
  local attacker = native.gore.attacker()
  local eye = request.from and vector.new(request.from) or attacker and attacker.eye
  if not eye then return nil, "there is no attacker, and no \"from\"" end
  local aim = request.aim and vector.new(request.aim)
  local gaze = aim and (aim - eye):normalized() or not request.from and attacker.forward
  local victim = request.victim or gaze and pick_victim(eye, gaze)
  if not victim then return nil, "no staggered enemy is in view" end
  if not victim:alive() then return nil, "it is not alive" end
  aim = aim or gaze and looked_at(victim, eye, gaze) or nearest_point(victim, eye)
  return {
    victim = victim, from = eye, aim = aim, weapon = request.weapon or native.gore.wield(),
    part = victim:part(native.glory_part_nearest(victim, aim)),
    side = side_of(victim, eye),
    distance = reach_to(victim, eye),
  }
end

--- The level direction from the attacker to the victim.
---@param situation gore.GlorySituation
---@return gore.Vector
function nearby.ahead(situation)
  local way = (situation.part:position() - situation.from):flat()
  return way:length() > 0.05 and way:normalized() or -situation.victim:forward()
end

---@param from gore.Vector
---@param to gore.Vector
---@return gore.CastHit?
local function level_between(from, to) return cast({ from = from, to = to, actors = false }) end

---@param situation gore.GlorySituation
---@return boolean
function nearby.is_hidden(situation)
  return level_between(situation.from, situation.part:position()) ~= nil
    and level_between(situation.from, nearest_point(situation.victim, situation.from)) ~= nil
end

---@param victim gore.Actor
---@return gore.Vector
local function middle_of(victim) return victim:parts()[1]:position() end

--- An upright surface at the height of the victim's head.
---@param situation gore.GlorySituation
---@param within number
---@return gore.GloryWall?
function nearby.wall(situation, within)
  local victim = situation.victim
  local head = victim:has("head") and victim:part("head"):position() or middle_of(victim)
  local from = victim:position():flat() + up * head.y
  for _, bearing in ipairs(bearings) do
    local hit = level_between(from, from + nearby.ahead(situation):rotated(up, bearing) * within)
    if hit and math.abs(hit.normal.y) < 0.3 then
      hit = level_between(head, head - hit.normal * (within + head:distance(from))) or hit
      return { point = hit.point, normal = hit.normal }
    end
  end
end

---@param situation gore.GlorySituation
---@param within number
---@return gore.GloryLedge?
function nearby.ledge(situation, within)
  local feet = situation.victim:position()
  local chest = feet + up * 1.2
  for _, bearing in ipairs(bearings) do
    local direction = nearby.ahead(situation):rotated(up, bearing)
    local beyond = chest + direction * within
    if not level_between(chest, beyond) and not level_between(beyond, beyond - up * (1.2 + least_drop)) then
      return { point = feet + direction * within, direction = direction }
    end
  end
end

--- Whether the level keeps `radius` clear all round the victim's middle.
---@param situation gore.GlorySituation
---@param radius number
---@return boolean
function nearby.has_room(situation, radius)
  local middle = middle_of(situation.victim)
  for bearing = 0, 330, 30 do
    if level_between(middle, middle + nearby.ahead(situation):rotated(up, bearing) * radius) then return false end
  end
  return not level_between(middle, middle + up * radius)
end

return nearby
