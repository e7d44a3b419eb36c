-- Guts trail from any body that is opened at the belly. To change that from your own script:
--
--   require("effects.guts").length = 3     -- longer ropes
--   require("effects.guts").on.cut = nil   -- drop or replace one reaction
local guts = {}

guts.length = 1.9 -- metres, for a body as heavy as a person; 0 turns them off

local person_mass = 75 -- kg
local belly_depth = 0.2 -- metres either side of the waist, likewise

--- How large an enemy is, against a person, from the mass of its two halves.
---@param event gore.Event
---@return number
local function size_of(event)
  return math.min(((event.actor:mass() + event.piece:mass()) / person_mass) ^ (1 / 3), 3)
end

---@param body gore.Actor
---@param point gore.Vector
---@param size number
---@param share number of the full length
local function spill(body, point, size, share)
  local length = guts.length * size * share
  if length < 0.05 or not body:substance(point).guts then return end
  body:trail_guts({ point = point, length = length, radius = 0.024 * size })
end

--- Where the body's chest joins its pelvis, if the event has left some torso on each side.
---@param event gore.Event
---@return gore.Vector?
local function waist_of(event)
  if not (event.actor:has("torso") and event.piece:has("torso")) then return nil end
  for _, half in ipairs({ event.actor, event.piece }) do
    for _, part in ipairs(half:parts()) do
      if part.name == "chest" then return part:pivot() end
    end
  end
end

--- The heavier rope hangs from what came off, which is usually the upper half.
---@param event gore.Event
---@param point gore.Vector
local function spill_from_both(event, point)
  spill(event.piece, point, size_of(event), 1)
  spill(event.actor, point, size_of(event), 0.6)
end

---@type table<string, fun(event: gore.Event)?>
guts.on = {}

function guts.on.sever(event)
  if event.part == "guts" then
    spill(event.actor, event.point, size_of(event), 1)
  elseif event.part == "chest" and waist_of(event) then
    spill_from_both(event, event.point)
  end
end

function guts.on.cut(event)
  local waist = waist_of(event)
  if not waist then return end
  local gap = (waist - event.point):dot(event.normal)
  if math.abs(gap) < belly_depth * size_of(event) then spill_from_both(event, waist - event.normal * gap) end
end

for _, name in ipairs({ "sever", "cut" }) do
  gore.on(name, function(event)
    local halves_remain = event.piece and event.piece:exists() and event.actor:exists()
    if halves_remain and guts.on[name] then guts.on[name](event) end
  end)
end

return guts
