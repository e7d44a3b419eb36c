-- A bolt gun. A bolt stays in the body that it hits; one that kills carries it to the wall behind, and pins it there.
local status = require("elements.status")

local gun = gore.weapon("bolt_gun", {
  damage = 130,
  damage_type = "bolt",
  impulse = 60,
  penetration = 0,
  wound_radius = 0.012,
  muzzle_speed = 90,
  interval = 0.9,
})

gun:hold({ model = "weapons/bolt_gun.glb", muzzle = { 0, 0.082, 0.42 }, flash = { 0, 0, 0 }, recoil = 2 })

local model = "weapons/bolt.glb"
local point_length = 0.44 -- metres of the model that lie ahead of its origin
local carry_speed, carry_reach = 11, 7 -- metres a second, and metres
local heaviest_carried = 300 -- kilograms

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

--- Drags a limp body along by the part that was hit, until the bolt bites into the level.
---@param part gore.Part
---@param way gore.Vector
---@param distance number to the wall
---@return gore.CastHit? wall nil if it has missed, or the body is gone
local function carry(part, way, distance)
  local victim, start = part:holder(), part:position()
  local bite = point_length * math.max(0.7, status.bulk(victim:mass(), 75) * 0.6)
  for _ = 1, math.ceil(60 * distance / carry_speed) + 20 do
    local position = part:position()
    local wall = wall_ahead(position, way, distance + 1)
    if not wall then return nil end
    if wall.distance < bite then return wall end
    -- It is steered back onto the bolt's line, and the limbs trail behind.
    local astray = position - start - way * (position - start):dot(way)
    local wanted = way * math.min(carry_speed, 40 * wall.distance) - astray * 15
    victim:push({ velocity = (wanted - victim:velocity()) * 0.35 })
    victim:push({ impulse = (wanted - part:velocity()) * part:mass(), part = part })
    gore.wait()
    if not victim:exists() or not part:attached() then return nil end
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
    local wall = carry(part, way, carry_reach)
    if not wall then return end
    -- It is free only to swing about the shaft.
    gore.constraint({ kind = "hinge", a = part, b = wall.body, point = part:position(), axis = way })
    gore.play_sound("bolt_pin", { position = wall.point })
    gore.burst("dust", { position = wall.point, direction = wall.normal })
    gore.burst("blood_drops", { from = victim, position = wall.point - way * 0.1, direction = way, speed = 0.6 })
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
