-- A sword. Its trigger swings the hand through an arc, and slashes along the blade at every tick.
local blood = require("effects.blood")

local sword = gore.weapon("sword", { damage = 110, damage_type = "blade", impulse = 45, interval = 0.55 })

local hilt, tip = { 0, 0, 0.12 }, { 0, 0, 1.05 }

sword:hold({
  model = "weapons/sword.glb",
  position = { 0.27, -0.27, -0.52 },
  forward = { -0.12, 0.8, -0.6 },
  up = { 0.35, 0.6, 0.7 },
  hilt = hilt,
  recoil = 2,
})

-- The swing, in view space: the arm turns about the shoulder, and the blade passes the crosshair.
local shoulder, target = gore.vector(0.04, -0.36, -0.2), gore.vector(0, 0, -1.3)
local arm_length, wrist_degrees = 0.58, 48
local first_degrees, last_degrees = -65, 95
local wind_up_seconds, swing_seconds, hit_stop_seconds = 0.13, 0.2, 0.06

--- The ways in which it crosses the view, in turn.
local strokes = { gore.vector(-1, -0.5, 0), gore.vector(1, -0.15, 0) }

--- Puts the hand where the blade is `degrees` past the crosshair.
---@param stroke gore.Vector
---@param degrees number
---@param seconds? number
local function pose(stroke, degrees, seconds)
  local ahead = (target - shoulder):normalized()
  local axis = ahead:cross(stroke)
  gore.move_hand({
    position = shoulder + ahead:rotated(axis, degrees + wrist_degrees) * arm_length,
    forward = ahead:rotated(axis, degrees),
    up = ahead:rotated(axis, degrees - 90), -- the edge leads
    seconds = seconds,
  })
end

local function blade() return { gore.hand_point(hilt), gore.hand_point(tip) } end

--- All but stops time for a moment, which makes the blade seem to meet something heavy.
local function hit_stop()
  if gore.time_scale() ~= 1 then return end
  gore.time_scale(0.125)
  gore.wait_unslowed(hit_stop_seconds)
  if gore.time_scale() == 0.125 then gore.time_scale(1) end
end

gore.particles("blade_drips", { extends = "blood_drops", count = 1, speed = 0, scatter = 0, radius = { 0.003, 0.005 } })

local drip_seconds, longest_drip_gap = 6, 0.5
local latest_hit ---@type gore.Hit?

--- Blood drips from the blade: at every tick at first, and then ever more slowly.
---@param victim gore.Actor
---@param hit gore.Hit
local function drip(victim, hit)
  local start, along = gore.time(), 0
  latest_hit = hit
  while latest_hit == hit and gore.wield() == hit.weapon and gore.time() < start + drip_seconds do
    along = (along + 0.618) % 1 -- spreads the drops evenly, and leaves the game's dice alone
    gore.burst("blade_drips", {
      from = victim:exists() and victim or nil,
      position = gore.hand_point(hilt):lerp(gore.hand_point(tip), along),
    })
    gore.wait(longest_drip_gap * ((gore.time() - start) / drip_seconds) ^ 1.5)
  end
end

local widest_body = 0.9 -- m

--- The blade flings blood on along its way, from where it comes out of the body.
---@param victim gore.Actor
---@param hit gore.Hit
local function fling(victim, hit)
  local far_side = gore.cast({ from = hit.point + hit.direction * widest_body, to = hit.point })
  local exit = far_side and far_side.actor and far_side.point or hit.point
  local throw = hit.lethal and blood.spray or blood.spurt
  throw(victim, exit + hit.direction * 0.08, hit.direction + { 0, 0.45, 0 }, 1)
end

sword:on("hit", function(victim, hit)
  if blood.on.hit then fling(victim, hit) end
  if gore.attacker() then gore.start(drip, victim, hit) end
end)

sword:on("trigger", function(weapon)
  local state = gore.state -- counted there, so that a repeat of a kill makes the same stroke
  local strokes_made = (state.sword_strokes or 0) + 1
  state.sword_strokes = strokes_made
  local stroke = strokes[(strokes_made - 1) % #strokes + 1]
  pose(stroke, first_degrees, wind_up_seconds)
  gore.wait(wind_up_seconds)

  local start, from, share = gore.time(), blade(), 0
  while share < 1 do
    local before = gore.time()
    gore.wait()
    if gore.wield() ~= weapon then return end
    share = math.min((gore.time() - start) / swing_seconds, 1)
    pose(stroke, first_degrees + (last_degrees - first_degrees) * share * share * (3 - 2 * share))
    local to, seconds = blade(), gore.time() - before
    if seconds > 1e-5 then -- time may be standing still
      local hits = gore.slash({ weapon = weapon, swing = strokes_made, from = from, to = to, seconds = seconds })
      if hits[1] and hits[1].on_living then gore.start(hit_stop) end
      from = to
    end
  end
  gore.move_hand()
end)
