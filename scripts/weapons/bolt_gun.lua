-- A bolt gun. A bolt stays in the body that it hits; one that kills carries it to the wall behind, and pins it there.
local status = require("elements.status")
local touches = require("reactions.touches")

local gun = gore.weapon("bolt_gun", {
  damage = 130,
  damage_type = "bolt",
  impulse = 60,
  penetration = 0,
  wound_radius = 0.012,
  tears = false,
  muzzle_speed = 90,
  interval = 0.9,
})

gun:hold({ model = "weapons/bolt_gun.glb", muzzle = { 0, 0.082, 0.42 }, flash = { 0, 0, 0 }, recoil = 2 })

local model = "weapons/bolt.glb"
local point_length = 0.44 -- metres of the model that lie ahead of its origin
local carry_speed, carry_reach = 11, 7 -- metres a second, and metres
local lift = 0.27 -- of its height
local heaviest_carried = 600 -- kilograms

gore.preload(model)
gore.sound("bolt_shot", { files = { "bolt_shot_1.wav", "bolt_shot_2.wav", "bolt_shot_3.wav" }, reach = 8 })
gore.sound("bolt_pin", { files = { "bolt_pin_1.wav", "bolt_pin_2.wav", "bolt_pin_3.wav" }, reach = 8 })
require("effects.sounds").shots.bolt_gun = { sound = "bolt_shot" }

--- The level within `distance` ahead of a point.
---@param point gore.Vector
---@param way gore.Vector
---@param distance number
---@return gore.CastHit?
local function wall_ahead(point, way, distance)
  return gore.cast({ from = point, to = point + way * distance, actors = false, layers = { "corpses" } })
end

--- The way that the bolt takes a body: upwards a little if the wall is tall enough, so that its feet leave the floor.
---@param part gore.Part
---@param way gore.Vector
---@return gore.Vector
local function lifted(part, way)
  local start = part:position()
  local wall = wall_ahead(start, way, carry_reach + 1)
  if not wall then return way end
  local rise = math.min(lift * part:holder():height(), wall.distance * 0.6)
  local higher = (wall.point + { 0, rise, 0 } - start):normalized()
  return wall_ahead(start, higher, wall.distance + rise + 0.1) and higher or way
end

--- Drags a limp body along by the part that was hit, until it lies against the level.
---@param part gore.Part
---@param way gore.Vector
---@return gore.CastHit? wall nil if it has missed, or the body is gone
local function carry(part, way)
  local victim, start, gap = part:holder(), part:position(), math.huge
  local bite = point_length * math.max(1, 1.3 * status.bulk(victim:mass(), 75))
  for tick = 1, math.ceil(60 * carry_reach / carry_speed) + 20 do
    local position = part:position()
    local wall = wall_ahead(position, way, carry_reach + 2)
    if not wall then return nil end
    if tick > 2 and wall.distance < bite and gap - wall.distance < 0.02 then return wall end
    gap = wall.distance
    -- It is steered back onto the bolt's line, and the limbs trail behind.
    local astray = position - start - way * (position - start):dot(way)
    local wanted = way * math.min(carry_speed, 20 * wall.distance) - astray * 15
    victim:push({ velocity = (wanted - victim:velocity()) * 0.35 })
    victim:push({ impulse = (wanted - part:velocity()) * part:mass(), part = part })
    gore.wait()
    if not victim:exists() or not part:attached() then return nil end
  end
end

--- Throws its blood along the wall, all round the bolt.
---@param victim gore.Actor
---@param wall gore.CastHit
local function splash(victim, wall)
  local along = wall.normal:cross({ 0.3, 1, 0.2 }):normalized()
  for degrees = 0, 300, 60 do
    local out = along:rotated(wall.normal, degrees)
    local position = wall.point + wall.normal * 0.15 + out * 0.15
    local spray = { from = victim, position = position, direction = out - wall.normal * 0.6, amount = 0.5 }
    for _, style in ipairs({ "blood_drops", "blood_gouts" }) do gore.burst(style, spray) end
  end
end

---@param victim gore.Actor
---@param hit gore.Hit
---@return boolean, string
local function can_be_pinned(victim, hit)
  if victim:mass() > heaviest_carried then return false, "it is too heavy" end
  return victim:has(hit.part) and wall_ahead(hit.point, hit.direction, carry_reach) ~= nil, "there is no wall behind it"
end

gore.enemy("default"):death("pinned", {
  damage_type = "bolt",
  when = can_be_pinned,
  run = function(victim, hit)
    local part, way = victim:part(hit.part), hit.direction
    victim:ragdoll()
    local wall = carry(part, lifted(part, way))
    if not wall then return end
    -- It is free only to swing about the shaft.
    gore.constraint({ kind = "hinge", a = part, b = wall.body, point = part:position(), axis = way })
    gore.play_sound("bolt_pin", { position = wall.point })
    gore.burst("dust", { position = wall.point, direction = wall.normal })
    splash(victim, wall)
    -- Its head drops onto its chest.
    victim:power({ strength = 0.35, balance = 0 })
    touches.bend(victim, "head", { 50, 0, touches.between(-25, 25) }, 0.5)
    gore.wait(0.7)
    victim:power({ strength = 0, fade = 0.6 })
  end,
})

status.on_hit("bolt", function(victim, hit)
  -- A host may leave out the stock models.
  pcall(victim.attach, victim, { model = model, point = hit.point, direction = hit.direction })
end)

-- One that misses stands in the level for a while.
gun:on("impact", function(event)
  if event.actor then return end
  local way = event.direction
  local made, bolt = pcall(gore.mesh, {
    model = model,
    position = event.point - way * (point_length - 0.15),
    rotation = { -math.deg(math.asin(math.max(-1, math.min(way.y, 1)))), math.deg(math.atan2(way.x, way.z)), 0 },
    solid = false,
  })
  gore.play_sound("bolt_pin", { position = event.point })
  gore.wait(20)
  if made then bolt:remove() end
end)
