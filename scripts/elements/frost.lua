-- Any hit of the damage type "frost" leaves rime that thaws. One that kills freezes a body, and it shatters.
-- To change the figures, edit the table that this module returns: require("elements.frost").frozen_seconds = math.huge
local status = require("elements.status")
local touches = require("reactions.touches")

local frost = {
  thaw_seconds = 4, -- after the last hit
  freezing_seconds = 0.7,
  frozen_seconds = 2.5, -- unless a blow shatters it sooner
  fractures = 7, -- through its heaviest pieces, besides those at its joints
}

local between = touches.between
local step = 0.05 -- seconds
local limp_seconds = 1 -- one that has fallen has no pose to keep, and breaks after this long

gore.sound("freeze", { files = { "freeze_1.wav", "freeze_2.wav", "freeze_3.wav" }, reach = 6, interval = 0.2 })
gore.preload("rime.png")

gore.particles("cold_mist", {
  extends = "fumes",
  count = 8,
  rate = 14,
  scatter = 0.4,
  gravity = 0.05,
  opacity = { 0, 0.25, 0.15, 0 },
  color = { 0.8, 0.9, 1 },
})

gore.particles("ice_shards", {
  look = "mesh",
  count = 6,
  lifetime = { 7, 11 },
  speed = { 0.5, 3 },
  radius = { 0.02, 0.085 },
  spread = 130,
  scatter = 0.15,
  spin = 600,
  collision = "bounce",
  growth = { 1, 1, 1, 1, 1, 1, 0.7, 0 },
  roughness = 0.15,
  color = { 0.5, 0.72, 0.9 },
  glow = { 0.15, 0.3, 0.45 },
})

--- Leaves a patch of rime on the level, which melts away.
---@param position gore.VectorLike
---@param normal gore.VectorLike
---@param radius number
function frost.rime(position, normal, radius)
  pcall(gore.decal, { -- a host may leave out the stock textures
    texture = "rime.png",
    position = position,
    normal = normal,
    radius = radius,
    angle = between(0, 360),
    roughness = 0.3,
    seconds = 15,
    strength = { 1, 1, 0 },
  })
end

--- Breaks it into its slices, and the heaviest of those again along random planes.
---@param victim gore.Actor
---@param way? gore.Vector in which the shards are thrown, in metres a second
function frost.shatter(victim, way)
  local size = status.bulk(victim:mass(), 75)
  victim:coat("frost")
  for _, part in ipairs(victim:parts()) do
    gore.burst("ice_shards", { position = part:position(), scale = status.bulk(part:mass(), 7) ^ 0.6, velocity = way })
  end
  gore.burst("cold_mist", { from = victim, scale = 1.6 * size })
  local pieces = victim:gib({ velocity = way, scatter = 1.3 }) or {}
  table.insert(pieces, victim)
  table.sort(pieces, function(a, b) return a:mass() > b:mass() end)
  for index = 1, math.min(#pieces, frost.fractures) do
    gore.wait() -- one in each tick, so that no frame is late
    local piece, normal = pieces[index], gore.vector(between(-1, 1), between(-0.6, 0.6), between(0.2, 1))
    if piece:exists() then
      piece:cut({ point = piece:position(), normal = normal, reach = 0.3 * size, scatter = 0.9 })
    end
  end
end

local stay_frozen = status.declare("frozen", function(victim, ice)
  gore.emitter("cold_mist", { from = victim, scale = status.bulk(victim:mass(), 75), seconds = math.min(ice.left, 10) })
  repeat
    if victim:limp() then ice.left = math.min(ice.left, limp_seconds) end
  until not status.wait(victim, ice, step)
  if victim:exists() then frost.shatter(victim, ice.way) end
end)

--- Turns a dead body to ice, which shatters after a while.
---@param victim gore.Actor
---@param point gore.Vector from which it spreads
---@param seconds number
function frost.freeze(victim, point, seconds)
  gore.play_sound("freeze", { position = point })
  victim:coat("frost", { point = point, seconds = frost.freezing_seconds })
  stay_frozen(victim, { left = frost.freezing_seconds + seconds })
end

local chill = status.declare("chilled", function(victim, state)
  repeat until not status.wait(victim, state, 0.25)
  if victim:exists() and not victim.data.frozen and victim:coated("frost") < 0.9 then
    victim:coat("frost", { amount = 0, seconds = 3 })
  end
end)

status.on_hit("frost", function(victim, hit)
  if victim.data.frozen or victim:is_piece() then return end
  if victim:alive() then
    local harm = 1 - victim:health() / victim:max_health()
    local radius = victim:height() * (0.1 + 0.3 * math.max(harm, 0))
    victim:coat("frost", { amount = 0.7, point = hit.point, radius = radius, seconds = 0.2 })
    return chill(victim, { left = frost.thaw_seconds })
  end
  gore.wait() -- for its death to begin
  if victim:exists() and victim:limp() and not victim.data.frozen then frost.freeze(victim, hit.point, limp_seconds) end
end)

-- Any other blow shatters what is frozen.
gore.on("hit", function(event)
  local hit, ice = event.hit, event.actor and event.actor.data.frozen
  if ice and hit and hit.damage_type ~= "frost" then ice.left, ice.way = 0, hit.direction * 1.5 end
end)

gore.enemy("default"):death("freeze", {
  damage_type = "frost",
  run = function(victim, hit)
    victim:move({})
    if victim:clip() then victim:set_clip_speed(0) end
    frost.freeze(victim, hit.point, frost.frozen_seconds)
    local floor = gore.cast({ from = hit.point, to = hit.point - { 0, victim:height() * 1.2, 0 }, actors = false })
    if floor then frost.rime(floor.point, floor.normal, status.bulk(victim:mass(), 75)) end
    while victim.data.frozen do gore.wait(step) end -- a dead body stands for as long as its death runs
  end,
})

return frost
