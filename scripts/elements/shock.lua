-- Any hit of the damage type "shock" locks a body in spasms, and jumps to its neighbours. What survives walks on.
-- To change the figures, edit the table that this module returns: require("elements.shock").jumps = 0
local status = require("elements.status")
local touches = require("reactions.touches")

local shock = {
  seconds = 1.1,
  deadly_seconds = 1.8,
  jumps = 2, -- neighbours that each victim passes it on to
  jump_reach = 3.5, -- metres
  jump_share = 0.6, -- of the damage
  least_jump = 10, -- damage; a weaker shock goes no further
  glow = { 1.8, 3.2, 14 },
}

local between = touches.between
local pulse = 1 / 15 -- seconds between spasms

gore.sound("zap", { files = { "zap_1.wav", "zap_2.wav", "zap_3.wav" }, reach = 10 })
gore.sound("arcing", { files = { "arcing.wav" }, reach = 3 })

gore.particles("arc_sparks", { extends = "sparks", count = 5, spread = 180, speed = { 1, 4 }, glow = { 6, 7, 12 } })
gore.particles("singe", { extends = "fumes", rate = 7, scatter = 0.3, color = { 0.45, 0.45, 0.47 } })

--- A bolt of lightning between two points, parts or actors.
---@param from gore.Carrier|gore.VectorLike
---@param to gore.Carrier|gore.VectorLike
---@param length number about how far apart they are
function shock.arc(from, to, length)
  local jitter = math.min(0.1 * length, 0.4)
  gore.beam({ from = from, to = to, radius = 0.055, glow = shock.glow, jitter = jitter, forks = 3, seconds = 0.3 })
end

--- Short arcs from part to part, which stand clear of the skin.
---@param victim gore.Actor
---@param size number
local function crackle(victim, size)
  local parts = victim:parts()
  for _ = 1, 4 do
    local from, to = parts[math.random(#parts)], parts[math.random(#parts)]
    local aside = gore.vector(between(-1, 1), between(-1, 1), between(-1, 1)) * (0.22 * size)
    local start, target = from:position() + aside * 0.5, to:position() + aside
    gore.beam({
      from = from,
      position = start,
      to = target,
      radius = 0.03 * size,
      glow = shock.glow,
      jitter = 0.05 * size + 0.16 * start:distance(target),
      forks = 2,
      seconds = 1.5 * pulse,
    })
  end
  gore.burst("arc_sparks", { from = parts[math.random(#parts)] })
end

--- Every muscle pulls at once: the back arches and the limbs stand out, shaking.
---@param victim gore.Actor
local function convulse(victim)
  touches.thrash(victim, 7, pulse / 2)
  if victim:kind() ~= "humanoid" then return end
  touches.bend(victim, "chest", { between(-26, -14), between(-6, 6), between(-5, 5) }, pulse)
  touches.bend(victim, "head", { between(-38, -20), between(-12, 12), 0 }, pulse)
  local left = gore.vector(0, 1, 0):cross(victim:forward())
  if victim:limp() or not touches.has_joint(victim, "chest") then return end
  for _, hand in ipairs(touches.limb_ends(victim, "hand")) do
    local way = left * (hand.side == "left" and 0.42 or -0.42) + { 0, between(-0.2, -0.08), 0 }
    local target = victim:part("chest"):position() + way * victim:height()
    victim:reach(hand, { target = target, follow = "chest", fade = pulse })
  end
end

-- A behaviour should stand still while `data.shocked` is set, as behaviors/chase.lua does.
local electrify = status.declare("shocked", function(victim, state)
  local size, clip = status.bulk(victim:mass(), 75), victim:clip()
  state.speed = state.speed or clip and clip.speed
  local hum = gore.play_sound("arcing", { from = victim, loop = true })
  local light = status.light(victim, gore.vector(0.8, 1.3, 3.5), 0.9)
  local count = 0
  repeat
    crackle(victim, size)
    victim:coat("xray", { amount = count % 4 < 2 and 1 or 0 })
    if not victim:limp() then
      victim:move({})
      if clip then victim:set_clip_speed(0) end
      convulse(victim)
    elseif victim:powered() then
      convulse(victim)
    else
      local parts = victim:parts()
      local part, jerk = parts[math.random(#parts)], gore.vector(between(-1, 1), between(0.5, 2), between(-1, 1))
      victim:push({ part = part, impulse = jerk * part:mass() })
    end
    count = count + 1
  until not status.wait(victim, state, pulse)
  hum:stop(0.1)
  light:remove(0.1)
  if not victim:exists() then return end
  victim:coat("xray", { amount = 0 })
  gore.emitter("singe", { from = victim, scale = size, seconds = victim:alive() and 2 or 8, strength = { 1, 0 } })
  if not victim:alive() then return end
  victim:relax(0.3)
  if clip then victim:set_clip_speed(state.speed) end
end)

--- Passes a weaker shock on to the nearest enemies that it can see, and that are not shocked already.
---@param victim gore.Actor
---@param damage number
local function jump(victim, damage)
  local source, left = victim:parts()[1], shock.jumps
  for _, near in ipairs(gore.overlap({ position = source:position(), radius = shock.jump_reach, ignore = victim })) do
    local other = near.actor
    if left > 0 and other and other:alive() and not other.data.shocked then
      local from, target = source:position(), other:parts()[1]
      local way = target:position() - from
      if not gore.cast({ from = from, to = from + way, actors = false }) then
        left = left - 1
        electrify(other, { left = shock.seconds })
        shock.arc(source, target, way:length())
        other:damage({
          part = target, damage = damage, damage_type = "shock", direction = way, impulse = 0, tears = false,
        })
      end
    end
  end
end

status.on_hit("shock", function(victim, hit)
  gore.play_sound("zap", { position = hit.point })
  victim:coat("char", { point = hit.point, radius = 0.08 * victim:height(), seconds = 0.3 })
  if #victim:parts() == 0 then return end -- a loose organ is only burnt
  electrify(victim, { left = hit.lethal and shock.deadly_seconds or shock.seconds })
  gore.wait(0.12)
  local damage = hit.base_damage * shock.jump_share
  if victim:exists() and damage >= shock.least_jump then jump(victim, damage) end
end)

-- The current holds it up. Then it goes over as stiff as a plank, and twitches.
gore.enemy("default"):death("electrocute", {
  damage_type = "shock",
  run = function(victim, hit)
    electrify(victim, { left = shock.deadly_seconds })
    victim:coat("char", { amount = 0.45, color = { 0, 0, 0 }, seconds = shock.deadly_seconds })
    while victim.data.shocked do gore.wait() end
    local way = victim:kind() == "humanoid" and hit.direction:flat() or victim:forward():cross({ 0, 1, 0 })
    victim:power({ strength = 1, balance = 0 })
    victim:push({ velocity = way:normalized() * 0.6, height = victim:height() * 0.3 })
    gore.wait(1.1)
    victim:power({ strength = 0, fade = 0.3 })
    gore.wait(0.5)
    touches.twitch(victim, 5)
  end,
})

return shock
