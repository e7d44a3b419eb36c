-- The courtyard with two serpents in it: one hunts you, and one swims a figure of eight to be
-- watched, shot at and cut in two.
local courtyard = require("levels.courtyard")

local respawn_seconds = 3

--- A figure of eight that climbs over itself.
---@param serpent gore.Actor
local function show_off(serpent)
  local points = {}
  for index = 1, 48 do
    local angle = 2 * math.pi * index / 48
    local weave = 0.25 * math.sin(8 * angle)
    points[index] = { 5 * math.sin(angle), 2.2 + 0.9 * math.cos(angle) + weave, 2.4 * math.sin(2 * angle) - 1 }
  end
  serpent.data.flies = true
  serpent:chain({ head = "head", tail = "spine_20" })
  for link = 1, 20 do serpent:orbit(("coil_%02d"):format(link), 260) end
  serpent:follow({ points = points, speed = 3.5, loop = true })
end

---@param position gore.VectorLike
---@param behavior fun(serpent: gore.Actor)
---@param kept { serpent?: gore.Actor } where a saved game finds it
local function keep_one(position, behavior, kept)
  while true do
    local serpent = kept.serpent or gore.spawn("serpent", { position = position, facing = 45 })
    kept.serpent = serpent
    if serpent:alive() then gore.start(behavior, serpent) end
    while serpent:alive() do gore.wait(0.25) end
    gore.wait(respawn_seconds)
    kept.serpent = nil
  end
end

local function keep_both()
  local kept = gore.state.serpents
  if not kept then return end
  gore.start(keep_one, { -3, 2.5, -4 }, show_off, kept[1])
  gore.start(keep_one, { -6, 0, -7 }, gore.enemy_field("serpent", "behavior"), kept[2])
end

gore.on("world_restore", keep_both)

gore.scene(function(restored)
  if restored then return end
  courtyard()
  gore.budget({ corpses = 8, pieces = 80 })
  gore.attacker({ position = { 0, 0, 6 }, forward = { 0, 0.05, -1 } })
  gore.state.serpents = { {}, {} }
  keep_both()
end)
