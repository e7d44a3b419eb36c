-- Throws what each substance lists as its `debris`, `gibs` and `stumps`. To change that from your own script:
--
--   gore.substance("machine", { debris = { sparks = 5 } })    -- other particles, or more
--   require("effects.debris").on.gib = nil                     -- drop or replace one reaction
local blood = require("effects.blood")

local debris = {}

local up = gore.vector(0, 1, 0)
local pistol_damage = 34 -- a hit this hard throws the usual amount
local human_height = 1.8 -- m
local stump_seconds, piece_stump_seconds = 5, 1.5
local most_stumps = 2 -- that stream, on one actor

---@param amounts table<string, number> by style
---@param victim gore.Actor
---@param position gore.Vector
---@param direction gore.Vector
---@param size number
local function throw(amounts, victim, position, direction, size)
  if not next(amounts) then return end
  local scale = victim:exists() and math.min(math.sqrt(victim:height() / human_height), 3) or 1
  for style, amount in pairs(amounts) do
    gore.burst(style, { position = position, direction = direction, amount = amount * size, scale = scale })
  end
end

--- Starts the streams of those stumps that an event has just opened.
---@param actor? gore.Actor
---@param event gore.Event
local function stream(actor, event)
  if not actor or not actor:exists() then return end
  local stumps = actor:stumps()
  table.sort(stumps, function(a, b) return a.position:distance(event.point) < b.position:distance(event.point) end)
  for index = 1, math.min(#stumps, event.type == "cut" and most_stumps or 1) do
    for style, amount in pairs(actor:substance(stumps[index].position).stumps) do
      gore.emitter(style, {
        from = stumps[index],
        amount = amount,
        seconds = actor:is_piece() and piece_stump_seconds or stump_seconds,
        strength = { 1, 0.5, 0.7, 0.2, 0.4, 0 },
        pulse = 3.3,
      })
    end
  end
end

---@param event gore.Event
---@param size number
---@return gore.Substance substance of what broke
local function break_off(event, size)
  local substance = event.actor:substance(event.point)
  throw(substance.debris, event.actor, event.point, up, size)
  throw(substance.gibs, event.actor, event.point, up, size)
  return substance
end

--- What each event throws.
---@type table<string, fun(event: gore.Event)?>
debris.on = {}

function debris.on.hit(event)
  local hit = event.hit
  if not hit or hit.armor or hit.base_damage == 0 or blood.bloodless[hit.damage_type] then return end
  local amounts = event.actor:substance(hit.point).debris
  if not next(amounts) then return end
  local size = math.max(0.3, math.min(math.sqrt(hit.base_damage / pistol_damage), 2))
  throw(amounts, event.actor, hit.point, hit.normal - hit.direction * 0.6 + up * 0.3, size)
  if hit.exit then throw(amounts, event.actor, hit.exit, hit.direction, size) end
end

function debris.on.sever(event)
  local substance, piece = break_off(event, event.cause == "burst" and 2 or 1), event.piece
  if next(substance.stumps) then stream(event.actor, event) end
  if piece and next(piece:substance(event.point).stumps) then stream(piece, event) end
end

debris.on.cut = debris.on.sever

function debris.on.gib(event) break_off(event, 4) end

-- A scrap too small to be a piece, or what a wound has torn out.
function debris.on.sliver(event)
  throw(event.actor:substance(event.point).gibs, event.actor, event.point, up, 0.3)
end

for _, name in ipairs({ "hit", "sever", "cut", "gib", "sliver" }) do
  gore.on(name, function(event)
    if event.actor and debris.on[name] then debris.on[name](event) end
  end)
end

return debris
