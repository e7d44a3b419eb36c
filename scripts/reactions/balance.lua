-- When an enemy stumbles, and what its trunk and arms do while Gore steps its feet.
-- `stumble_speed = math.huge` keeps an enemy on the spot. Its own "stumble" handler replaces the rest.
local injuries = require("reactions.injuries")
local touches = require("reactions.touches")

local default = gore.enemy("default")
local up = gore.vector(0, 1, 0)

local one_push_seconds = 0.15 -- hits this close together add up, as pellets and a burst do
local fastest_push = 2.1 -- metres a second, for hips that are 0.93 m high
local think_seconds = 0.05
local grip_brake = 0.2 -- the share of its speed that a hand on a wall takes in each of those

gore.on("hit", function(event)
  local victim, hit = event.actor, event.hit
  if not victim or not hit or not victim:alive() or victim:down() or victim.data.prone then return end
  local push = victim.data.recent_push
  if not push or event.time - push.time > one_push_seconds then
    push = { sum = gore.vector(), given = gore.vector() }
    victim.data.recent_push = push
  end
  push.time, push.sum = event.time, push.sum + hit.impulse:flat() / victim:mass()
  if push.sum:length() < gore.enemy_field(victim, "stumble_speed") then return end
  local hips = math.max(victim:parts()[1]:position().y - victim:position().y, 0)
  local wanted = push.sum:normalized() * math.min(push.sum:length(), fastest_push * math.sqrt(hips / 0.93))
  victim:stumble({ velocity = wanted - push.given, steps = injuries.pace(victim) and 3 or nil })
  push.given = wanted
end)

--- Where a wrist would be on a wall beside the shoulder, or on a rail below it.
---@param shoulder gore.Vector
---@param arm number its length
---@param ways gore.Vector[] level directions to try
---@return gore.Vector?
local function find_grip(shoulder, arm, ways)
  for _, way in ipairs(ways) do
    local wall = gore.cast({ from = shoulder, to = shoulder + (way - up * 0.3) * arm * 1.3, actors = false })
    if wall then return wall.point + wall.normal * arm * 0.1 end
    -- A sphere finds a rail that a ray would miss.
    local over = shoulder + way * arm * 0.65
    local rail = gore.cast({ from = over, to = over - up * arm * 0.7, radius = arm * 0.4, actors = false })
    if rail then return rail.point + rail.normal * arm * 0.1 end
  end
end

--- Holds on to what is in reach, or else swings the arm out for balance.
---@param victim gore.Actor
---@param hand gore.Part
---@param velocity gore.Vector
---@param grip? gore.Vector what it held a moment ago
---@return gore.Vector? grip
local function use_arm(victim, hand, velocity, grip)
  local shoulder, elbow = victim:bone(hand.side .. "_upper_arm").position, victim:bone(hand.side .. "_forearm").position
  local arm = shoulder:distance(elbow) + elbow:distance(hand:pivot())
  local way, side = velocity:normalized(), hand.side == "left" and 1 or -1
  local out = up:cross(victim:forward()) * side
  if grip and grip:distance(shoulder) < arm * 1.4 then return grip end
  local ways = way:dot(out) < -0.5 and { out } or { (way + out * 0.6):normalized(), out } -- never across its chest
  grip = find_grip(shoulder, arm, ways)
  if grip then
    victim:reach(hand, { target = grip, fade = 0.12 })
    return grip
  end
  local effort, swing = math.min(velocity:length() / 1.2, 1), gore.time() * 9 + side + victim.id
  local circle = up * math.sin(swing) + victim:forward() * math.cos(swing)
  local reach = out * 0.6 + victim:forward() * 0.3 - way * 0.3 + circle * 0.25 * effort - up * (0.8 - 0.6 * effort)
  victim:reach(hand, { target = shoulder + reach:normalized() * arm * 0.85, follow = "torso", fade = 0.1 })
end

--- Returns once it has recovered or fallen.
---@param victim gore.Actor
local function fight_for_balance(victim)
  local velocity = victim:alive() and victim:stumbling()
  if not velocity then return end
  local fight = victim.data.balancing or { clip = victim:clip() }
  local turn, grips, humanoid = {}, {}, victim:kind() == "humanoid" -- a later stumble takes over by replacing `turn`
  victim.data.balancing, fight.turn = fight, turn
  if not victim:staggered() then victim:play("idle", { fade = 0.25 }) end
  while velocity do
    local way, speed = velocity:normalized(), next(grips) and 0 or math.min(velocity:length(), 2)
    if humanoid and not victim:staggered() then
      touches.lean(victim, victim:parts()[1].name, way, 5 * speed, 0.1)
      -- Going backwards it folds over its hips, to keep its weight above its feet.
      touches.lean(victim, "chest", way, (way:dot(victim:forward()) < -0.5 and -11 or 6) * speed, 0.1)
    end
    for _, hand in ipairs(humanoid and injuries.sound_hands(victim) or {}) do
      local grip = use_arm(victim, hand, velocity, grips[hand.name])
      if grip and grip:distance(hand:pivot()) < victim:height() * 0.05 then
        victim:stumble({ velocity = velocity * -grip_brake })
      end
      grips[hand.name] = grip
    end
    gore.wait(think_seconds)
    if not victim:alive() or fight.turn ~= turn then return end
    velocity = victim:stumbling()
  end
  victim.data.balancing = nil
  if victim:down() then return end
  for _, hand in ipairs(touches.limb_ends(victim, "hand")) do victim:reach(hand, { weight = 0, fade = 0.45 }) end
  if not victim:staggered() then
    touches.straighten(victim, 0.3)
    local was, now = fight.clip, victim:clip()
    if was and (was.name == "walk" or was.name == "run") and (not now or now.name == "idle") then
      victim:play(was.name, { speed = was.speed })
    end
  end
  injuries.show(victim)
end

default:on("stumble", fight_for_balance)

gore.on("actor_restore", function(event)
  if event.actor and event.actor.data.balancing then fight_for_balance(event.actor) end
end)

gore.on("glory_kill", function(event)
  local victim = event.actor
  if not victim or not victim:exists() or not victim.data.balancing then return end
  victim.data.balancing.turn, victim.data.balancing = nil, nil
  injuries.free_arms(victim)
  touches.straighten(victim, 0.2)
end)
