-- How every enemy takes a hit that it survives. Give your enemy its own "hit" or "stagger" handler
-- to replace either of these; `stagger_below = 0` keeps it from staggering at all.
local touches = require("reactions.touches")

local default = gore.enemy("default")

local sway_seconds = 0.7
-- The first two push for themselves, and the last three have reactions of their own.
local no_flinch = { blast = true, blunt = true, poison = true, fire = true, shock = true, frost = true }

default:on("hit", function(victim, hit)
  if not victim:alive() or victim:down() or no_flinch[hit.damage_type] then return end
  local way = hit.direction:flat():normalized()
  -- The clip is a flinch from the front. The push is physical, so it suits any model and direction.
  if hit.zone ~= "leg" and way:dot(victim:forward()) < -0.5 then
    victim:play("hit", { additive = true, weight = 0.6, fade = 0.06 })
  end
  touches.jolt(victim, hit, victim:kind() == "humanoid" and 1.1 or 0.7)
  if victim:staggered() or victim:kind() ~= "humanoid" or not victim:has("leg") then return end

  local force = math.min(hit.impulse:length() / victim:mass() / 0.4, 1.5) -- 1 for a pistol on a man
  if hit.zone == "leg" then
    touches.buckle(victim, 0.16 * force, 0.12, { 8 * force, 0, hit.side == "left" and -9 or 9 })
  elseif hit.zone == "arm" then
    local turn = (hit.point - victim:position()):cross(way).y > 0 and 1 or -1
    touches.bend(victim, "chest", { 0, turn * 22 * force, 0 }, 0.08)
  else
    touches.lean(victim, hit.zone == "head" and "head" or "chest", way, 14 * force, 0.07)
  end
  victim.data.flinching = hit
  gore.wait(0.16)
  if victim.data.flinching ~= hit then return end
  victim.data.flinching = nil
  if victim:alive() and not victim:staggered() then touches.straighten(victim, 0.4) end
end)

-- One that was saved in a flinch has lost the handler that would have ended it.
gore.on("actor_restore", function(event)
  local victim = event.actor
  if not victim or not victim.data.flinching then return end
  victim.data.flinching = nil
  if victim:alive() and not victim:staggered() then touches.straighten(victim, 0.4) end
end)

gore.on("hit", function(event)
  local victim = event.actor
  if not victim or not victim:alive() or victim:staggered() then return end
  if victim:health() < victim:max_health() * gore.enemy_field(victim, "stagger_below") then
    victim:stagger(gore.enemy_field(victim, "stagger_seconds"))
  end
end)

-- Doubled over and swaying on bent knees, with its head down.
default:on("stagger", function(victim)
  local turn = {} -- a later stagger, or a glory kill, takes over by replacing this
  victim.data.reeling = turn
  if not victim:staggered() then return end
  victim:move({})
  if victim:play("stagger") > 0 then return end
  victim:play("idle", { fade = 0.3 })
  local side, humanoid = math.random(2) * 2 - 3, victim:kind() == "humanoid"
  local fade = 0.3
  while victim:staggered() and victim.data.reeling == turn and victim:has("leg") do
    touches.buckle(victim, 0.17 + side * 0.03, fade, { humanoid and 12 or 4, side * 6, side * 7 })
    if humanoid then touches.bend(victim, "chest", { 22, side * -8, side * 6 }, fade) end
    touches.bend(victim, "head", { 14, side * 14, side * 14 }, fade)
    gore.wait(fade)
    side, fade = -side, sway_seconds
  end
end)

gore.on("recover", function(event)
  local victim = event.actor
  if not victim or not victim:alive() or victim:staggered() or not victim.data.reeling then return end
  victim.data.reeling = nil
  victim:play("idle", { fade = 0.4 })
  touches.straighten(victim, 0.5)
end)

gore.on("glory_kill", function(event)
  local victim = event.actor
  if not victim or not victim:exists() or not victim.data.reeling then return end
  victim.data.reeling = nil
  touches.straighten(victim, 0.2)
end)
