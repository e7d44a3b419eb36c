-- The stock particles, and the events that throw them. To change them from your own script:
--
--   gore.particles("blood_mist", { count = 0 })     -- change or turn off one style
--   require("effects.blood").on.impact = nil         -- drop or replace one reaction
--   require("effects.blood").spray(victim, point, direction, 2)    -- throw some yourself
require("effects.blood_styles")
require("effects.air_styles")
local bleeding = require("effects.bleeding")
local turns = require("effects.turns")

local blood = {}

--- The damage types whose hits draw no blood.
blood.bloodless = { poison = true, fire = true, shock = true, frost = true }

local up = gore.vector(0, 1, 0)
local all_round = { up, gore.vector(1, 0.5, 0), gore.vector(-0.5, 0.1, 0.87), gore.vector(-0.5, 0.3, -0.87) }
local pistol_damage = 34 -- a hit this hard draws the usual amount of blood
local human_height = 1.8 -- m
local head_depth = 0.2 -- m
local grenade_radius = 3.2 -- m: a blast this wide has a fireball of the usual size
local usual_chunk_radius = 0.02 -- m: of all the flesh that one hit tears out
local low_roof = 0.7 -- m: under one, such as a press, a burst goes sideways
local burst_clears = 0.2 -- s: a jet that started sooner would look like the burst's stem

--- The actor, unless it has been removed since the event.
---@param actor? gore.Actor
---@return gore.Actor?
local function present(actor) return actor and actor:exists() and actor or nil end

--- Returns a function that throws one style of the victim's blood from one place.
---@param victim? gore.Actor
---@param position gore.VectorLike
---@param direction gore.VectorLike
---@return fun(style: string, amount: number, speed?: number, scale?: number)
local function thrower(victim, position, direction)
  local lost = victim and not victim:exists() and victim:substance() -- particles can no longer ask it themselves
  if lost and not lost.blood then return function() end end
  victim = present(victim)
  local velocity = victim and victim:velocity() * 0.5
  local stature = victim and math.sqrt(victim:height() / human_height) or 1 -- giants bleed bigger
  local burst = { from = victim, position = position, direction = direction, velocity = velocity }
  burst.color = lost and lost.blood.color or nil
  return function(style, amount, speed, scale)
    burst.amount, burst.speed, burst.scale = amount, speed, (scale or 1) * math.min(stature, 3)
    gore.burst(style, burst)
  end
end

--- The spurt from a wound that does not kill. A `size` of 1 suits a pistol.
---@param victim? gore.Actor
---@param position gore.VectorLike
---@param direction gore.VectorLike
---@param size number
function blood.spurt(victim, position, direction, size)
  local throw = thrower(victim, position, direction)
  throw("blood_splash", 1, 1, 0.6 * math.sqrt(size))
  throw("blood_threads", 0.4 * size, 0.6, 0.9)
  throw("blood_drops", 0.2 * size, 0.6, 0.8)
  throw("blood_spatter", 0.3 * size, 0.6)
  throw("blood_mist", 0.5 * size, 0.5, 0.6)
end

--- The great spray that is kept for a killing blow. A `size` of 1 suits a pistol.
---@param victim? gore.Actor
---@param position gore.VectorLike
---@param direction gore.VectorLike
---@param size number
function blood.spray(victim, position, direction, size)
  local throw, bulk = thrower(victim, position, direction), size ^ 0.3
  throw("blood_splash", 1, 1, 1.9 * bulk)
  throw("blood_gouts", size, bulk)
  throw("blood_threads", 1.5 * size, 1.15 * bulk)
  throw("blood_drops", size, bulk)
  throw("blood_spatter", size, bulk)
  throw("blood_mist", math.min(size, 1.4), 1.3 * bulk, 1.3 * bulk)
end

--- Blood in every direction. A `size` of 1 suits a head.
---@param victim? gore.Actor
---@param position gore.Vector
---@param size number
function blood.burst(victim, position, size)
  local bulk = math.sqrt(size)
  local roof = gore.cast({ from = position, to = position + up * low_roof, actors = false, layers = { "corpses" } })
  for index, way in ipairs(all_round) do
    if roof then way = gore.vector(1, -0.1, 0):rotated(up, index * 360 / #all_round) end
    local throw = thrower(victim, position + way * (0.06 * size), way)
    throw("blood_shreds", size, bulk, size ^ 0.35)
    throw("blood_clots", size, bulk, size ^ 0.3)
    throw("blood_grit", math.min(size, 2), bulk, size ^ 0.2)
    throw("blood_drops", 0.3 * size, 0.8 * bulk)
    throw("blood_haze", math.min(size, 1), bulk, bulk)
  end
end

--- What each event throws.
---@type table<string, fun(event: gore.Event)?>
blood.on = {}

function blood.on.hit(event)
  local hit, victim = event.hit, event.actor
  if not hit or hit.armor or hit.base_damage == 0 or blood.bloodless[hit.damage_type] then return end
  local size = math.max(0.3, math.min(math.sqrt(hit.base_damage / pistol_damage), 2))
  local onward = hit.direction + up * 0.15
  if hit.damage_type == "blade" then
    -- The blade flings it along. A spray would hide the cut, which has a fan of its own.
    return blood.spurt(victim, hit.point, onward + hit.normal * 0.5, hit.lethal and 1.5 * size or size)
  end

  local back = hit.normal - hit.direction * 0.6 + up * 0.3
  local exit = hit.exit or hit.severs and hit.point
  if hit.bursts or hit.gibs then -- the burst has blood of its own, which a spray from here would hide
    blood.spray(victim, hit.exit or hit.point + hit.direction * head_depth, onward, 0.7 * size)
  elseif hit.lethal then
    blood.spray(victim, hit.point, back, (exit and 0.2 or 0.7) * size)
    if exit then blood.spray(victim, exit, onward, 1.2 * size) end
  else
    blood.spurt(victim, hit.point, back, size)
    if exit then blood.spurt(victim, exit, onward, 1.8 * size) end
  end
end

function blood.on.sever(event)
  local actor = present(event.actor)
  blood.burst(actor, event.point, event.cause == "burst" and 1 or 0.55)
  bleeding.trail_pieces(actor or present(event.piece))
  if event.cause == "burst" then gore.wait(burst_clears) end
  if actor and actor:exists() then bleeding.open_stumps(actor) end
end

-- A cut throws a fan of blood in its own plane.
function blood.on.cut(event)
  local actor, normal = present(event.actor), event.normal
  local across = normal:cross(math.abs(normal.y) < 0.9 and up or { 1, 0, 0 }):normalized()
  for degrees = 0, 300, 60 do
    local way = across:rotated(normal, degrees)
    local throw = thrower(actor, event.point + way * 0.1, way)
    throw("blood_splash", 0.5, 1, 0.8)
    throw("blood_grit", 0.4, 0.8)
    throw("blood_threads", 0.45, 0.75)
    throw("blood_drops", 0.3, 0.7)
    throw("blood_mist", 0.2, 0.5)
  end
  if actor then bleeding.open_stumps(actor) end
  bleeding.trail_pieces(actor or present(event.piece))
end

function blood.on.gib(event)
  blood.burst(event.actor, event.point, 3.5)
  bleeding.trail_pieces(present(event.actor))
end

-- A scrap too small to be a piece falls as drops of about its volume.
function blood.on.sliver(event)
  if event.cause == "wound" then
    local size = event.size / usual_chunk_radius
    local throw = thrower(event.actor, event.point, event.direction + up * 0.4)
    return throw("flesh_chunks", math.min(size, 3), 1, math.sqrt(size))
  end
  local drop_radius = 0.006
  local drops = math.min((event.size / drop_radius) ^ 3, 30)
  thrower(event.actor, event.point, up)("blood_drops", math.max(drops, 1) / 30, 0.3)
end

function blood.on.melt(event)
  local actor = present(event.actor)
  for _, part in ipairs(actor and actor:parts() or {}) do
    local amount = math.min(part:mass() / 8, 1.5) -- these end when the actor has melted away
    gore.emitter("blood_bubbles", { from = part, amount = amount })
    gore.emitter("blood_drops", { from = part, amount = 0.3 * amount, speed = 0.15, scale = 0.5 })
    gore.emitter("fumes", { from = part, amount = amount })
  end
end

function blood.on.impact(event)
  if event.actor then return end
  local glancing = event.direction - event.normal * (2 * event.direction:dot(event.normal))
  local position = event.point + event.normal * 0.02
  gore.burst("dust", { position = position, direction = event.normal })
  gore.burst("sparks", { position = position, direction = glancing + event.normal })
end

--- Blackens the nearest surface of the level, if there is one within `reach`.
---@param point gore.Vector
---@param reach number
local function scorch_level(point, reach)
  local nearest
  for _, way in ipairs({ { 0, -1, 0 }, { 0, 1, 0 }, { 1, 0, 0 }, { -1, 0, 0 }, { 0, 0, 1 }, { 0, 0, -1 } }) do
    local along = gore.vector(way)
    local met = gore.cast({ from = point - along * 0.02, to = point + along * reach, actors = false })
    if met and (not nearest or met.distance < nearest.distance) then nearest = met end
  end
  if not nearest then return end
  pcall(gore.decal, { -- a host may leave out the stock textures
    texture = "scorch.png",
    position = nearest.point,
    normal = nearest.normal,
    radius = reach - nearest.distance / 2,
    angle = (point.x + point.z) * 1000 % 360,
    seconds = 60,
    strength = { 1, 1, 1, 1, 0 },
  })
end

function blood.on.explosion(event)
  local size = math.max(0.1, math.min(event.size / grenade_radius, 4))
  local position = event.point + up * (0.2 * size)
  -- Small and quick to rise, so that what it does to bodies is seen.
  gore.burst("fire", { position = position, scale = 0.7 * size, speed = 0.65 * size })
  gore.burst("smoke", { position = position, scale = 0.7 * size, speed = 0.5 * size, velocity = up * (2 * size) })
  gore.burst("sparks", { position = position, amount = 7, speed = 2.2 * size, scale = 2.5 })
  scorch_level(event.point, 1.5 * size)
end

for _, name in ipairs({ "hit", "sever", "cut", "gib", "sliver", "melt", "impact", "explosion" }) do
  turns.on(name, function(event)
    if blood.on[name] then blood.on[name](event) end
  end)
end

return blood
