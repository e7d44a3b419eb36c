-- What the level does to every enemy: long falls knock it down, hard landings hurt it and leave a mark,
-- and a press bursts what it catches. Give your enemy its own "fall", "land" or "crush" handler to replace one.
local default = gore.enemy("default")

local highest_jump = 0.8 -- of its height; it keeps its feet in a shorter fall
local one_landing_seconds = 0.5 -- contacts this close together are one landing, as bad as the worst
local arm_share = 0.4 -- an arm gives way, so it passes on this much of a landing
local golden_angle = 137.5 -- degrees; spreads drops evenly
local mark_litres = 0.06 -- left by a deadly landing

default:on("fall", function(victim, event)
  if victim:alive() and event.distance > victim:height() * highest_jump then victim:knock_down() end
end)

--- From 0 at its `safe_landing` speed to 1 at its `deadly_landing`, in step with the energy.
---@param victim gore.Actor
---@param speed number
---@return number
local function severity(victim, speed)
  local safe, deadly = gore.enemy_field(victim, "safe_landing"), gore.enemy_field(victim, "deadly_landing")
  if speed <= safe then return 0 end
  return (speed ^ 2 - safe ^ 2) / math.max(deadly ^ 2 - safe ^ 2, 1e-6)
end

--- A direction along a surface. It takes no random number, since those belong to play.
---@param normal gore.Vector
---@param degrees number
---@return gore.Vector
local function along(normal, degrees)
  return normal:cross(math.abs(normal.y) < 0.9 and { 0, 1, 0 } or { 1, 0, 0 }):normalized():rotated(normal, degrees)
end

--- Splashes the surface round the point of contact.
---@param victim gore.Actor
---@param event gore.Event
---@param harm number
local function mark(victim, event, harm)
  local blood, drops = victim:substance(event.point).blood, 8
  if not blood then return end
  local litres = mark_litres * (blood.amount or 1) * math.min(0.3 + harm, 2) / drops
  for drop = 1, drops do
    local aside = along(event.normal, drop * golden_angle + event.speed * 100) * (0.5 * drop / drops)
    gore.bleed({
      position = event.point + event.normal * 0.06 + aside * 0.3,
      velocity = (aside * 2 - event.normal) * 3,
      volume = litres,
      color = blood.color,
    })
  end
end

default:on("land", function(victim, event)
  if not victim:exists() or victim:is_piece() or not victim:has(event.part) then return end
  local harm = severity(victim, event.speed) * (victim:part(event.part).zone == "arm" and arm_share or 1)
  local last = victim.data.landing
  local taken = last and event.time - last.time < one_landing_seconds and last.harm or 0
  if harm <= taken then return end
  victim.data.landing = { time = event.time, harm = harm }
  mark(victim, event, harm)
  if not victim:alive() then return end
  victim:damage({
    part = event.part,
    damage = (harm - taken) * victim:max_health(),
    damage_type = "fall",
    point = event.point,
    direction = event.normal,
    impulse = 0, -- the landing has stopped it already
    tears = false,
  })
end)

-- This comes at every step for as long as something is squeezed. What still does not fit is then removed.
default:on("crush", function(victim, event)
  if not victim:exists() or not victim:has(event.part) then return end
  local zone = victim:part(event.part).zone
  if zone == "torso" and not victim:is_piece() then
    victim:gib({ scatter = 2.5 })
  else
    victim:burst(event.part, { scatter = 2.5 })
  end
end)

-- Flesh that is pulped squirts out along the gap, and stays as a stain on both surfaces.
gore.on("crush", function(event)
  local victim = event.actor
  local blood = victim and victim:substance(event.point).blood
  if not blood then return end
  local color = blood.color
  for side = -1, 1, 2 do
    local aside = along(event.normal, (event.point.x + event.point.z + event.time + side) * 1000) * 0.4
    gore.bleed({ position = event.point, velocity = aside * 8 + event.normal * side * 3, volume = 0.02, color = color })
  end
end)
