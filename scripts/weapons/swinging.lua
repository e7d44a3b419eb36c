-- Swings a weapon in the hand: its trigger takes the hand through an arc, and slashes at every tick.
local swinging = {}

---@class gore.Swing
---@field hilt gore.VectorLike where the part that strikes begins, in the weapon's model
---@field tip gore.VectorLike
---@field wind_up_seconds number
---@field seconds number

-- The swing, in view space: the arm turns about the shoulder, and the blade passes the crosshair.
local shoulder, target = gore.vector(0.04, -0.36, -0.2), gore.vector(0, 0, -1.3)
local arm_length, wrist_degrees = 0.58, 48
local first_degrees, last_degrees = -65, 95
local hit_stop_seconds = 0.06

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

--- All but stops time for a moment, which makes the blade seem to meet something heavy.
local function hit_stop()
  if gore.time_scale() ~= 1 then return end
  gore.time_scale(0.125)
  gore.wait_unslowed(hit_stop_seconds)
  if gore.time_scale() == 0.125 then gore.time_scale(1) end
end

---@param weapon string
---@param swing gore.Swing
local function strike(weapon, swing)
  local function blade() return { gore.hand_point(swing.hilt), gore.hand_point(swing.tip) } end
  local state = gore.state -- counted there, so that a repeat of a kill makes the same stroke
  local strokes_made = (state.strokes_made or 0) + 1
  state.strokes_made = strokes_made
  local stroke = strokes[(strokes_made - 1) % #strokes + 1]
  pose(stroke, first_degrees, swing.wind_up_seconds)
  gore.wait(swing.wind_up_seconds)

  local start, from, share = gore.time(), blade(), 0
  while share < 1 do
    local before = gore.time()
    gore.wait()
    if gore.wield() ~= weapon then return end
    share = math.min((gore.time() - start) / swing.seconds, 1)
    pose(stroke, first_degrees + (last_degrees - first_degrees) * share * share * (3 - 2 * share))
    local to, seconds = blade(), gore.time() - before
    if seconds > 1e-5 then -- time may be standing still
      local hits = gore.slash({ weapon = weapon, swing = strokes_made, from = from, to = to, seconds = seconds })
      if hits[1] and hits[1].on_living then gore.start(hit_stop) end
      from = to
    end
  end
  gore.move_hand()
end

---@param weapon gore.Weapon
---@param swing gore.Swing
function swinging.on_trigger(weapon, swing)
  weapon:on("trigger", function(name) strike(name, swing) end)
end

return swinging
