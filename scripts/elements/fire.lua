-- Any hit of the damage type "fire" sets a body alight. The flames spread from the hit until it is charred.
-- To change the figures, edit the table that this module returns: require("elements.fire").damage = 5
local status = require("elements.status")
local touches = require("reactions.touches")

local fire = {
  seconds = 5.5, -- that a body burns for
  spread_seconds = 1.6, -- until all of it is alight
  damage = 36, -- each second
  smoke_seconds = 14,
}

local between = touches.between
local up = gore.vector(0, 1, 0)
local beat = 0.25 -- seconds between its wild movements; every second one does damage
local dying_down_seconds = 2
local most_flames = 11 -- emitters on one body

gore.sound("ignite", { files = { "ignite_1.wav", "ignite_2.wav", "ignite_3.wav" }, interval = 0.2 })
gore.sound("burning", { files = { "burning.wav" }, reach = 3 })
gore.preload("scorch.png")

gore.particles("flames", {
  texture = "flame.png",
  columns = 8,
  rows = 3,
  tilt = 12,
  rate = 20,
  lifetime = { 0.45, 0.8 },
  speed = { 0.1, 0.5 },
  radius = { 0.22, 0.42 },
  spread = 70,
  scatter = 0.23,
  inherit = 0.6,
  gravity = -0.4,
  drag = 1.5,
  turbulence = 2,
  growth = { 0.55, 1, 1, 0.9 },
  opacity = { 0, 0.7, 0.7, 0.6, 0.3 },
  color = { 0, 0, 0 },
  glow = { 5, 1.9, 1.1 },
  heat = { 1.6, 0.8, 0.3 },
})

gore.particles("embers", {
  extends = "sparks",
  rate = 22,
  lifetime = { 0.6, 1.5 },
  speed = { 0.3, 1.5 },
  scatter = 0.35,
  gravity = -0.15,
  turbulence = 7,
  collision = "pass",
})

gore.particles("soot", {
  extends = "fumes",
  rate = 9,
  lifetime = { 1.4, 2.4 },
  radius = { 0.13, 0.24 },
  scatter = 0.25,
  gravity = -0.16,
  growth = { 0.5, 1.3, 1.9 },
  opacity = { 0, 0.5, 0.3, 0.12, 0 },
  color = { 0.07, 0.065, 0.06 },
})

--- Leaves a black mark on the level.
---@param position gore.VectorLike
---@param normal gore.VectorLike
---@param radius number
function fire.scorch(position, normal, radius)
  local angle = between(0, 360)
  -- A host may leave out the stock textures.
  pcall(gore.decal, { texture = "scorch.png", position = position, normal = normal, radius = radius, angle = angle })
end

--- Starts flames on its heaviest parts. Each catches as the fire reaches it.
---@param victim gore.Actor
---@param burn table
---@param flames gore.Emitter[] which they are added to
local function kindle(victim, burn, flames)
  local parts, farthest = victim:parts(), 0.01
  if #parts == 0 then return end -- a loose organ only smoulders
  table.sort(parts, function(a, b) return a:mass() > b:mass() end)
  local origin = victim:has(burn.part) and victim:part(burn.part):position() or parts[1]:position()
  for _, part in ipairs(parts) do farthest = math.max(farthest, part:position():distance(origin)) end
  local spreading = math.max(fire.spread_seconds - (fire.seconds - burn.left), 0)
  for index = 1, math.min(#parts, most_flames) do
    local part = parts[index]
    local delay, bulk = spreading * part:position():distance(origin) / farthest, status.bulk(part:mass(), 14)
    local scale = math.max(bulk, bulk ^ 0.7) -- a thin limb's flames are not as thin
    gore.start(function()
      gore.wait(delay)
      if not victim:exists() or not part:attached() or burn.left <= 0 then return end
      table.insert(flames, gore.emitter("flames", { from = part, scale = scale, amount = math.max(bulk, 1) }))
    end)
  end
end

--- Beats at the flames: arms fly about, and the head and back twist. It suits any rig.
---@param victim gore.Actor
function fire.flail(victim)
  if victim:kind() ~= "humanoid" then return touches.thrash(victim, 18, beat) end
  touches.bend(victim, "chest", { between(-22, 18), between(-30, 30), between(-14, 14) }, beat * 1.4)
  touches.bend(victim, "head", { between(-35, 10), between(-45, 45), 0 }, beat)
  local size, left = victim:height(), up:cross(victim:forward())
  local chest = touches.has_joint(victim, "chest") and victim:part("chest")
  if not chest then return end
  for _, hand in ipairs(touches.limb_ends(victim, "hand")) do
    local out = left * (hand.side == "left" and 1 or -1)
    local way = out * between(0.1, 0.42) + up * between(0, 0.48) + victim:forward() * between(0, 0.25)
    victim:reach(hand, { target = chest:position() + way * size, follow = chest, fade = beat })
  end
end

--- Halts the char where it has got to, by painting it out on the parts that it has not reached.
---@param victim gore.Actor
local function halt_char(victim)
  local spared = {}
  for _, part in ipairs(victim:parts()) do
    if victim:coated("char", part) < 0.5 then table.insert(spared, part) end
  end
  for _, part in ipairs(spared) do victim:coat("char", { part = part, amount = 0 }) end
end

local start_burning = status.declare("burning", function(victim, burn)
  local size = status.bulk(victim:mass(), 75)
  local flames = { gore.emitter("embers", { from = victim, scale = size }) }
  kindle(victim, burn, flames)
  local smoke = gore.emitter("soot", { from = victim, scale = size, amount = 1.5 })
  local crackle = gore.play_sound("burning", { from = victim, loop = true })
  local light = status.light(victim, gore.vector(2.4, 0.9, 0.2), 0.45)

  local hurts = false
  while status.wait(victim, burn, beat) do
    local strength = math.min(burn.left / dying_down_seconds, 1)
    for _, flame in ipairs(flames) do flame:flow(strength) end
    light:fade(strength, beat)
    hurts = not hurts
    if victim:alive() and not victim:limp() and not victim.data.prone then fire.flail(victim) end
    if victim:alive() and hurts and burn.left > beat then
      victim:damage({ damage = fire.damage * 2 * beat, damage_type = "fire", impulse = 0, tears = false })
    end
  end

  for _, flame in ipairs(flames) do flame:remove() end
  smoke:remove()
  crackle:stop(1)
  light:remove(beat)
  if not victim:exists() then return end
  local charred = victim:coated("char")
  local seconds = fire.smoke_seconds * math.max(charred, 0.1)
  gore.emitter("soot", { from = victim, scale = size, seconds = seconds, strength = { 1.5, 0.7, 0 } })
  if charred < 0.99 then
    halt_char(victim)
  else
    victim:coat("char", { color = { 0, 0, 0 }, seconds = fire.smoke_seconds / 2 }) -- the embers die
  end
  if victim:alive() then victim:relax(0.5) end
end)

--- Sets it alight, unless it is burning already.
---@param victim gore.Actor
---@param hit gore.Hit
function fire.ignite(victim, hit)
  if victim.data.burning or victim.data.frozen then return end
  gore.play_sound("ignite", { position = hit.point })
  victim:coat("char", { point = hit.point, seconds = 2.2 * fire.spread_seconds })
  start_burning(victim, { left = fire.seconds, part = hit.part })
end

status.on_hit("fire", function(victim, hit) fire.ignite(victim, hit) end)

status.on_hit("frost", function(victim)
  if victim.data.burning then victim.data.burning.left = 0 end
end)

-- It blunders about, beating at the flames; sinks to its knees; and writhes until the heat has drawn it up.
gore.enemy("default"):death("burn", {
  damage_type = "fire",
  run = function(victim, hit)
    fire.ignite(victim, hit)
    start_burning(victim, { left = 7 }) -- it burns on until it lies still
    local stride = gore.enemy_field(victim, "walk_speed")
    victim:power({ strength = 1 })
    victim:play("walk", { fade = 0.2, speed = 1.3 })
    local turn = between(25, 70) * (math.random(2) * 2 - 3)
    for _ = 1, math.random(8, 11) do
      fire.flail(victim)
      victim:move({ velocity = victim:forward() * stride * 1.1, turn = turn })
      gore.wait(beat)
    end

    victim:play("idle", { fade = 0.3 })
    victim:move({})
    touches.buckle(victim, 0.45, 0.6)
    fire.flail(victim)
    gore.wait(0.55)
    victim:power({ strength = 0.55, balance = 0, fade = 0.15 })
    victim:push({ velocity = victim:forward():rotated(up, between(-70, 70)) * 0.7, height = victim:height() * 0.2 })
    touches.straighten(victim, 0.4)
    for _ = 1, 6 do
      touches.thrash(victim, 28, beat)
      gore.wait(beat * 1.2)
    end

    local middle = victim:position()
    local floor = gore.cast({ from = middle, to = middle - up * victim:height() / 2, actors = false })
    if floor then fire.scorch(floor.point, floor.normal, status.bulk(victim:mass(), 75) * 1.15) end
    victim:relax(0.5)
    touches.curl(victim, 1)
    for _, side in ipairs({ "left_", "right_" }) do
      touches.bend(victim, side .. "forearm", { -95, 0, 0 }, 1)
      touches.bend(victim, side .. "thigh", { -35, 0, 0 }, 1)
      touches.bend(victim, side .. "shin", { 70, 0, 0 }, 1)
    end
    gore.wait(1)
    victim:power({ strength = 0, fade = 1 })
  end,
})

return fire
