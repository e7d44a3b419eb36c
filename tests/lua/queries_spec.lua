local spec = require("spec")
gore.enemy("dummy", { extends = "zombie", health = 1e6, sever_at = false })

local boxes = {}

local function add_box(fields)
  table.insert(boxes, gore.box(fields))
  return boxes[#boxes]
end

--- A case that takes its boxes away after it.
local function case(name, body)
  spec.case(name, function()
    body()
    while boxes[1] do table.remove(boxes):remove() end
  end)
end

local function wall(z, layers) return add_box({ position = { 0, 1, z }, size = { 4, 2, 0.2 }, layers = layers }) end

case("a cast lists everything on its way, once each and in order", function()
  local far, near = wall(-6), wall(2)
  local first, second = gore.spawn("dummy"), gore.spawn("dummy", { position = { 0, 0, -3 } })
  local hits = gore.cast_all({ from = { 0, 1.2, 5 }, to = { 0, 1.2, -10 }, radius = 0.1 })
  spec.equal(#hits, 4)
  spec.holds(hits[1].body == near and hits[2].actor == first and hits[3].actor == second and hits[4].body == far)
  spec.near(hits[4].distance, 10.8, 0.01)
  spec.equal(#gore.cast_all({ from = { 0, 1.2, 5 }, to = { 0, 1.2, -10 }, ignore = first }), 3)
end)

case("shapes overlap bodies as geometry says, and so does a cast of no length", function()
  local box = add_box({ position = { 0, 5, 0 }, size = { 2, 2, 2 } })
  spec.equal(#gore.overlap({ position = { 1.51, 5, 0 }, radius = 0.5 }), 0)
  spec.near(gore.overlap({ position = { 1.49, 5, 0 }, radius = 0.5 })[1].point, { 1, 5, 0 }, 1e-3)
  spec.equal(#gore.overlap({ position = { 2.4, 5, 0 }, radius = 0.5, length = 2 }), 0)
  spec.equal(#gore.overlap({ position = { 2.4, 5, 0 }, radius = 0.5, length = 2, rotation = { 0, 0, 90 } }), 1)
  spec.holds(gore.overlap({ position = { 0.2, 5, 0 } })[1].body == box)
  spec.holds(gore.cast({ from = { 1.4, 5, 0 }, to = { 1.4, 5, 0 }, radius = 0.5 }).body == box)
  spec.equal(gore.cast({ from = { 1.4, 5, 0 }, to = { 1.4, 5, 0 } }), nil)
end)

case("a shape overlaps an actor from just where a cast of it would touch", function()
  local dummy = gore.spawn("dummy")
  local head = dummy:part("head"):position()
  local touch = head + { 0, 2 - gore.cast({ from = head + { 0, 2, 0 }, to = head, radius = 0.3 }).distance, 0 }
  spec.equal(#gore.overlap({ position = touch + { 0, 0.005, 0 }, radius = 0.3 }), 0)
  local found = gore.overlap({ position = touch - { 0, 0.005, 0 }, radius = 0.3 })
  spec.holds(#found == 1 and found[1].actor == dummy and found[1].part == "head")
  local top = gore.overlap({ position = head + { 0, 500, 0 }, radius = 500 })[1].point.y
  spec.equal(#gore.overlap({ position = { 1, top + 0.505, 0 }, size = { 4, 1, 4 } }), 0)
  spec.equal(gore.overlap({ position = { 1, top + 0.495, 0 }, size = { 4, 1, 4 } })[1].part, "head")
end)

case("a player's collider neither blocks shots nor bulldozes corpses, yet can be shot at", function()
  local corpse, target = gore.spawn("dummy"), gore.spawn("dummy", { position = { 0, 0, -5 } })
  corpse:ragdoll()
  local crate = add_box({ position = { 3, 0.25, 0 }, size = { 0.5, 0.5, 0.5 }, mass = 5 })
  gore.wait(4)
  local lay = corpse:position()
  local player = add_box({ position = { -3, 1, 0 }, size = { 0.6, 2, 3 }, moving = true, layers = { "props", 1 } })
  for tick = 1, 120 do
    player:move({ position = { tick / 20 - 3, 1, 0 } })
    gore.wait()
  end
  spec.near(corpse:position(), lay, 1e-4)
  spec.holds(crate:position().x > 3.4)
  local chest = target:part("chest"):position()
  player:move({ position = { 0, 1, -2 } })
  spec.holds(gore.shoot({ from = chest + { 0, 0, 8 }, to = chest })[1].actor == target)
  spec.equal(#gore.shoot({ from = chest + { 0, 0, 8 }, to = chest, layers = { "shots", 1 } }), 0)
  spec.holds(gore.cast({ from = chest, to = chest + { 0, 0, 8 }, ignore = target, layers = { 1 } }).body == player)
end)

case("a fence stops walkers but gives no cover, and a shot passes through whom it ignores", function()
  wall(2, { "enemies" })
  local walker = gore.spawn("dummy")
  spec.equal(#gore.explode({ position = { 0, 1, 3 }, radius = 6, impulse = 0 }), 1)
  local chest = walker:part("chest"):position()
  spec.equal(#gore.shoot({ from = chest, to = chest + { 0, 0, 1 }, ignore = walker }), 0)
  walker:walk({ to = { 0, 0, 9 } })
  gore.wait(3)
  spec.holds(walker:position().z > 0.5 and walker:position().z < 2)
  spec.fails('did you mean "shots"', wall, 0, { "shot" })
end)
