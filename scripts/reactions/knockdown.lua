-- When an enemy is knocked down, and how it takes the fall. It gets up by itself.
-- `knock_down_speed = math.huge` keeps an enemy on its feet.
local touches = require("reactions.touches")

local default = gore.enemy("default")

local fastest_throw = 5 -- metres a second
local guard_seconds = 0.9

gore.on("hit", function(event)
  local victim, hit = event.actor, event.hit
  if not victim or not hit or not victim:alive() or victim:limp() or victim.data.prone then return end
  if hit.damage_type ~= "blast" and hit.damage_type ~= "blunt" then return end
  if hit.impulse:length() / victim:mass() < gore.enemy_field(victim, "knock_down_speed") then return end
  local wanted = hit.impulse:normalized() * math.min(hit.impulse:length() / victim:mass(), fastest_throw)
  victim:knock_down({ velocity = wanted * 0.6, height = victim:height() * 0.12 }) -- its flinch has the rest
end)

--- Tucks its chin in, and brings its hands up beside its head.
---@param victim gore.Actor
local function guard_head(victim)
  if not victim:has("head") then return end
  local head, size = victim:bone("head"), victim:height() / 1.8
  local middle, left = victim:part("head"):position(), head.up:cross(head.forward)
  touches.bend(victim, "head", { 30, 0, 0 }, 0.2)
  for _, hand in ipairs(touches.limb_ends(victim, "hand")) do
    local beside = left * (hand.side == "left" and 0.16 or -0.16) + head.forward * 0.1
    victim:reach(hand, { target = middle + beside * size, follow = "head", fade = 0.2 })
  end
end

-- Falling forwards it throws out its hands, and any other way it guards its head. Then it lies slack.
default:on("knock_down", function(victim)
  if not victim:down() or not victim:limp() or victim:kind() ~= "humanoid" or victim.data.prone then return end
  if victim.data.writhing then return end -- its hands are on its wound
  local way = victim:velocity():flat():normalized()
  victim:relax(0.2)
  victim:power({ strength = 0.6 })
  if victim:has("leg") then victim:power({ part = "leg", strength = 0.25 }) end
  if way:dot(victim:forward()) > 0.5 then touches.brace(victim, way) else guard_head(victim) end
  gore.wait(guard_seconds)
  if not victim:alive() or victim.data.writhing then return end
  victim:relax(0.3)
  if victim:limp() then victim:power({ strength = 0, fade = 0.3 }) end
end)
