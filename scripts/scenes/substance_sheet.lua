-- The manual's picture of the substances and the elements, a frame each second:
--
--   gore render scripts/scenes/substance_sheet.lua --sheet 5x2 --from 1 --every 1 --size 400x480 --out sheet.png
require("substances.samples")

-- Jets would hide the cuts.
for _, style in ipairs({ "blood_jet", "blood_jet_spray", "blood_gush" }) do gore.particles(style, { rate = 0 }) end
require("elements.frost").frozen_seconds = 0.45

local spacing = 20 -- metres between the subjects

---@param frame integer
---@param enemy string
---@return gore.Actor
local function subject(frame, enemy) return gore.spawn(enemy, { position = { frame * spacing, 0, 0 } }) end

--- Waits until so many seconds before a frame is taken.
---@param frame integer
---@param seconds number
local function before(frame, seconds) gore.wait(math.max(frame - seconds - gore.time(), 0)) end

---@param frame integer
---@param position gore.VectorLike from the subject's feet
---@param target gore.VectorLike
local function film(frame, position, target)
  before(frame, 0.05)
  local feet = gore.vector(frame * spacing, 0, 0)
  gore.camera({ position = feet + position, target = feet + target, field_of_view = 40 })
end

---@param frame integer
---@param enemy string
local function cut_open(frame, enemy)
  before(frame, 0.9)
  local victim = subject(frame, enemy)
  before(frame, 0.27)
  local chest = victim:part("chest"):position()
  for _, piece in ipairs(victim:cut({ point = chest, normal = { 0.45, 1, 0.6 }, reach = 0.4, scatter = 0 }) or {}) do
    if piece:has("head") then piece:push({ velocity = { -0.3, 1.9, -1.2 } }) end
  end
  film(frame, { 0.45, 1.75, 1.85 }, { 0, chest.y, 0 })
end

---@param frame integer
---@param damage_type string
---@param seconds number before the frame
local function kill(frame, damage_type, seconds)
  before(frame, seconds + 0.1)
  local victim = subject(frame, "soldier")
  before(frame, seconds)
  victim:damage({ part = "chest", damage = 1.2 * victim:health(), damage_type = damage_type, impulse = 0 })
  before(frame, 0.1)
  local place = victim:exists() and victim:position() or gore.vector(frame * spacing, 0, 0) -- it may have run
  local feet = gore.vector(place.x - frame * spacing, 0, place.z)
  film(frame, feet + { 0.7, 1.3, 3.2 }, feet + { 0, 1.05, 0 })
end

---@param frame integer
local function pin(frame)
  local x = frame * spacing
  gore.box({ position = { x, 1.75, -2 }, size = { 6, 3.5, 0.4 }, surface = "brick", color = "#b8ab98" })
  before(frame, 1.6)
  local victim = subject(frame, "soldier")
  before(frame, 1.5)
  gore.shoot({ from = { x, 1.3, 3 }, to = victim:part("chest"):position(), weapon = "bolt_gun", damage = 220 })
  film(frame, { 2.4, 1.5, 0.5 }, { 0, 1.25, -1.6 })
end

gore.scene(function()
  gore.environment({
    sun_direction = { 0.5, 0.7, 0.7 }, sun_color = { 2.4, 2.1, 1.8 }, sky_color = { 0.1, 0.14, 0.24 },
    horizon_color = { 0.12, 0.12, 0.15 },
  })
  gore.ground({ surface = "concrete", color = "#4a4642" })
  for frame, enemy in ipairs({ "zombie", "robot", "skeleton", "gargoyle", "ooze" }) do
    gore.start(cut_open, frame, enemy)
  end
  gore.start(kill, 6, "fire", 1.1)
  gore.start(kill, 7, "shock", 0.35)
  gore.start(kill, 8, "frost", 0.95)
  gore.start(kill, 9, "frost", 1.5)
  gore.start(pin, 10)
  gore.wait(10.1)
end)
