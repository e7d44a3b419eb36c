-- The level against the living: `gore play scripts/scenes/foundry.lua`. From left to right: a lift, a shuttle,
-- a press, a trapdoor, and a catapult that throws its load at a wall. Each is restocked when its zombie is dead.
-- The zombie in the booth behind you can neither reach you nor be cut through its walls.
local chase = require("behaviors.chase")

local steel = { surface = "metal", color = "#6d747a" }
local hazard = { surface = "metal", color = "#c9a227" }
local brick = { surface = "brick", color = "#b8ab98" }

---@param look { surface: gore.Surface, color: gore.Color }
---@param position gore.VectorLike
---@param size gore.VectorLike
---@param moving? boolean
---@return gore.Body
local function box(look, position, size, moving)
  return gore.box({ position = position, size = size, moving = moving, surface = look.surface, color = look.color })
end

--- Eases a moving body to a place.
---@param body gore.Body
---@param to gore.VectorLike
---@param seconds number
local function travel(body, to, seconds)
  local from, start = body:position(), gore.time()
  repeat
    gore.wait()
    local share = math.min((gore.time() - start) / seconds, 1)
    body:move({ position = from:lerp(to, (1 - math.cos(share * math.pi)) / 2) })
  until share == 1
end

--- The zombie that it is given, while that lives, or else a new one.
---@param zombie? gore.Actor
---@param position gore.VectorLike
---@return gore.Actor
local function restock(zombie, position)
  return zombie and zombie:alive() and zombie or gore.spawn("zombie", { position = position })
end

--- Carries a zombie to and fro.
---@param home gore.Vector
---@param away gore.Vector
local function carrier(home, away)
  local deck, rider = box(hazard, home, { 2.2, 0.2, 2.2 }, true), nil
  while true do
    rider = restock(rider, home + { 0, 0.1, 0 })
    gore.wait(1)
    travel(deck, away, 3)
    gore.wait(1)
    travel(deck, home, 3)
  end
end

local function press()
  for side = -1, 1, 2 do box(steel, { side * 1.5, 2, -4 }, { 0.3, 4, 0.6 }) end
  box(steel, { 0, 4.2, -4 }, { 3.3, 0.4, 0.6 })
  local ram, victim = box(hazard, { 0, 3.2, -4 }, { 2.6, 1, 2.6 }, true), nil
  while true do
    victim = restock(victim, { 0, 0, -4 })
    gore.wait(2)
    travel(ram, { 0, 0.54, -4 }, 2)
    gore.wait(0.5)
    travel(ram, { 0, 3.2, -4 }, 2)
    gore.wait(2)
  end
end

local function trapdoor()
  for side = -1, 1, 2 do box(steel, { 4.5 + side * 1.2, 2.5, -4 }, { 0.2, 5, 0.2 }) end
  while true do
    local door = box(hazard, { 4.5, 4.9, -4 }, { 2.2, 0.2, 2.2 })
    local victim = gore.spawn("zombie", { position = { 4.5, 5, -4 } })
    gore.wait(3)
    door:remove()
    gore.wait(2)
    if victim:alive() then gore.start(chase, victim) end
    while victim:alive() do gore.wait(0.5) end
  end
end

local function catapult()
  box(brick, { 9, 2, -7 }, { 4, 4, 0.4 })
  while true do
    local victim = gore.spawn("zombie", { position = { 9, 0, -3 } })
    while victim:alive() do
      gore.wait(4)
      if victim:alive() then
        local way = (gore.vector(9, 0, -7) - victim:position()):flat()
        victim:knock_down({ velocity = way:normalized() * 9 + { 0, 3, 0 } })
      end
      gore.wait(3)
    end
  end
end

local function booth()
  for side = -1, 1, 2 do
    box(brick, { side * 0.7, 1.1, 9 }, { 0.1, 2.2, 1.5 })
    box(brick, { 0, 1.1, 9 + side * 0.7 }, { 1.3, 2.2, 0.1 })
  end
  chase(gore.spawn("zombie", { position = { 0, 0, 9 }, facing = 180 }), 0)
end

gore.scene(function()
  gore.ground({ surface = "concrete", color = "#6a625a" })
  gore.budget({ corpses = 12, pieces = 120 })
  gore.attacker({ position = { 0, 0, 5 }, forward = { 0, 0, -1 } })
  gore.start(carrier, gore.vector(-9, 0.1, -4), gore.vector(-9, 4, -4))
  gore.start(carrier, gore.vector(-5, 0.1, -2), gore.vector(-5, 0.1, -10))
  for _, machine in ipairs({ press, trapdoor, catapult, booth }) do gore.start(machine) end
  gore.wait(8)
end)
