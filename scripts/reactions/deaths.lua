-- The stock death table, which every enemy inherits. Copy an entry into your own enemy to change it,
-- or drop one with enemy:death("name", false).
local touches = require("reactions.touches")

local default = gore.enemy("default")
local between = touches.between
local up = gore.vector(0, 1, 0)

--- Starts a death: the body becomes a ragdoll that still follows its animation, and takes the blow.
---@param victim gore.Actor
---@param hit gore.Hit
---@return gore.Vector way where the blow sends it, give or take
local function take_blow(victim, hit)
  local way = hit.direction:flat():normalized()
  if way:length() == 0 then way = -victim:forward() end
  victim:relax(0.3)
  victim:power({ strength = 1 })
  if victim:has("tail") then victim:power({ part = "tail", strength = 0.2 }) end -- or it props the body up
  touches.jolt(victim, hit, 1.3)
  return way:rotated(up, between(-15, 15))
end

--- Plays whichever fall lies nearer to `way`, and twists the body the rest of the way round.
---@param victim gore.Actor
---@param way gore.Vector
---@param speed number
local function fall_along(victim, way, speed)
  local backwards = way:dot(victim:forward()) < 0.2
  local lies = victim:forward() * (backwards and -1 or 1)
  local degrees = math.deg(math.atan2(lies:cross(way).y, lies:dot(way)))
  victim:play(backwards and "death_back" or "death_forward", { fade = 0.12, speed = speed })
  victim:move({ velocity = way * between(0.3, 0.9), turn = degrees * 1.8 })
end

--- Ends a death: the legs go first, and then the rest.
---@param victim gore.Actor
---@param seconds number
local function give_out(victim, seconds)
  victim:power({ strength = 0, fade = seconds })
  if victim:has("leg") then victim:power({ part = "leg", strength = 0, fade = seconds / 2 }) end
  gore.wait(seconds + between(0.4, 0.8))
  if math.random() < 0.35 then touches.twitch(victim, math.random(2, 4)) end
end

---@param victim gore.Actor
---@return boolean, string
local function on_two_legs(victim)
  return victim:kind() == "humanoid" and #touches.limb_ends(victim, "foot") == 2, "it is not on two legs"
end

default:death("fall", {
  weight = 2,
  zone = { "head", "neck", "torso", "arm", "tail", "wing" },
  max_impulse = 90,
  when = on_two_legs,
  run = function(victim, hit)
    local way = take_blow(victim, hit)
    fall_along(victim, way, between(1.05, 1.35))
    touches.flail(victim, 0.6)
    if hit.zone ~= "head" and math.random() < 0.4 then touches.clutch(victim, hit, 1) end
    gore.wait(between(0.4, 0.6))
    give_out(victim, 0.45)
  end,
})

default:death("stumble", {
  weight = 2,
  zone = { "torso", "arm" },
  max_impulse = 120,
  when = on_two_legs,
  run = function(victim, hit)
    local way = take_blow(victim, hit)
    victim:play("idle", { fade = 0.2 })
    touches.lean(victim, "pelvis", way, 12, 0.4)
    touches.lean(victim, "chest", way, 14, 0.15)
    touches.clutch(victim, hit, 1)
    touches.stumble(victim, way, math.random(2, 3), between(1.6, 2))
    touches.flail(victim, 0.3)
    if math.random() < 0.5 then touches.brace(victim, way) end
    touches.buckle(victim, 0.4, 0.35)
    victim:push({ velocity = way * 0.3, height = victim:height() * 0.05 })
    victim:power({ balance = 0, fade = 0.1 })
    give_out(victim, 0.7)
  end,
})

default:death("double_over", {
  weight = 1.5,
  zone = "torso",
  max_impulse = 45,
  when = on_two_legs,
  run = function(victim, hit)
    local way = take_blow(victim, hit)
    victim:play("idle", { fade = 0.2 })
    victim:move({ velocity = way * 0.6, turn = between(-60, 60) })
    touches.clutch(victim, hit)
    touches.bend(victim, "chest", { between(22, 36), between(-15, 15), 0 }, 0.3)
    touches.bend(victim, "head", { 20, 0, 0 }, 0.5)
    touches.buckle(victim, 0.35, 0.7)
    gore.wait(between(0.5, 0.7))
    victim:push({ velocity = way:rotated(up, between(-50, 50)) * 0.9, height = victim:height() * 0.1 })
    victim:power({ balance = 0, fade = 0.1 })
    gore.wait(0.2)
    victim:power({ part = "leg", strength = 0.3 })
    victim:relax(0.5)
    touches.flail(victim, 0.35)
    gore.wait(0.1)
    give_out(victim, 0.7)
  end,
})

default:death("spin", {
  weight = 3,
  zone = "arm",
  when = on_two_legs,
  run = function(victim, hit)
    local way = take_blow(victim, hit)
    local turn = (hit.point - victim:position()):cross(way).y > 0 and 1 or -1
    victim:move({ velocity = way * 1.2, turn = turn * between(320, 440) })
    touches.flail(victim, 0.3)
    touches.lean(victim, "chest", way, 20, 0.2)
    touches.buckle(victim, 0.25, 0.5)
    gore.wait(0.35)
    victim:push({ velocity = way * 0.7, height = victim:height() * 0.2 })
    victim:power({ balance = 0, fade = 0.1 })
    give_out(victim, 0.5)
  end,
})

-- The lights go out: the head snaps away and the body drops where it stood.
default:death("drop", {
  weight = 3,
  zone = { "head", "neck" },
  run = function(victim, hit)
    local way = take_blow(victim, hit)
    touches.flail(victim, 0.4)
    touches.lean(victim, "head", way, 35, 0.05)
    touches.lean(victim, "chest", way, 15, 0.15)
    touches.buckle(victim, 0.4, 0.4, { 0, between(-30, 30), 0 })
    gore.wait(between(0.08, 0.2))
    victim:push({ velocity = way * between(0.5, 0.9), height = victim:height() * 0.15 })
    victim:power({ balance = 0 })
    give_out(victim, 0.35)
  end,
})

default:death("swept", {
  weight = 3,
  zone = "leg",
  run = function(victim, hit)
    local way = take_blow(victim, hit)
    victim:power({ balance = 0 })
    touches.flail(victim, 0.3)
    for _, side in ipairs({ "left", "right" }) do
      touches.lean(victim, side .. "_thigh", way, side == hit.side and -30 or -10, 0.1)
      touches.bend(victim, side .. "_shin", { side == hit.side and 80 or 50, 0, 0 }, 0.12)
    end
    victim:push({ velocity = way * between(0.6, 0.9), height = victim:height() * -0.2 })
    touches.brace(victim, way)
    gore.wait(0.3)
    give_out(victim, 0.7)
  end,
})

default:death("thrown", {
  weight = 4,
  zone = { "head", "neck", "torso", "arm" },
  min_impulse = 60,
  run = function(victim, hit)
    local way = take_blow(victim, hit)
    local speed = math.min(hit.impulse:length() / victim:mass() * 1.6, 3)
    victim:power({ strength = 0.6, balance = 0 })
    touches.flail(victim, 0.25)
    touches.lean(victim, "chest", way, -20, 0.12) -- it folds round the blow
    victim:push({ velocity = (way + up * 0.5) * speed, height = victim:height() * between(0.03, 0.08) })
    give_out(victim, 0.8)
  end,
})

-- What suits every body. It is rare on one that has better.
default:death("collapse", {
  weight = 0.3,
  run = function(victim, hit)
    local way = take_blow(victim, hit)
    touches.flail(victim, 0.3)
    touches.buckle(victim, 0.5, 0.5)
    gore.wait(between(0.1, 0.25))
    victim:push({ velocity = way * between(0.7, 1.1), height = victim:height() * 0.15 })
    victim:power({ balance = 0 })
    touches.straighten(victim, 0.15)
    give_out(victim, 0.6)
  end,
})

default:death("keel_over", {
  kind = { "quadruped", "creature" },
  run = function(victim, hit)
    local way = take_blow(victim, hit)
    if victim:play("death", { fade = 0.1 }) == 0 then touches.lean(victim, "torso", way, 25, 0.4) end
    gore.wait(between(0.3, 0.5))
    -- Four legs prop each other up, unless the body goes over sideways.
    local aside = victim:forward():cross(up)
    if aside:dot(way) < 0 then aside = -aside end
    victim:push({ velocity = (aside + way * 0.5) * 0.6, height = victim:height() * 0.25 })
    victim:power({ balance = 0, fade = 0.1 })
    give_out(victim, 0.6)
  end,
})

-- A spider that only went limp would still seem to stand, so it goes over and draws its legs in.
default:death("curl_up", {
  weight = 40,
  when = function(victim) return #touches.leg_tips(victim) > 4, "it has too few legs" end,
  run = function(victim, hit)
    local way, size = take_blow(victim, hit), victim:height()
    victim:play("idle", { fade = 0.2 })
    touches.curl(victim, 0.5)
    victim:power({ balance = 0 })
    local leap = (way * 0.6 + up * between(2.2, 2.8)) * math.sqrt(size)
    victim:push({ velocity = leap, height = size * between(0.3, 0.5) })
    gore.wait(1.3)
    give_out(victim, 2)
  end,
})
