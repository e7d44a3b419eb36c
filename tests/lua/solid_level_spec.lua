-- The level against actors: riding, falling, crushing, walls and landings.
local spec = require("spec")

local gravity = 9.81
gore.enemy("subject", { extends = "soldier" })
gore.enemy("unbreakable", { extends = "zombie", health = 1e9 })
gore.enemy("unruled", { extends = "soldier" }):on("crush", function() end)

-- Under `gore run` the cases share one level, so each clears away what the last one built.
local built = {}

local function box(def)
  table.insert(built, gore.box(def))
  return built[#built]
end

local function case(name, body)
  spec.case(name, function()
    for _, old in ipairs(built) do pcall(old.remove, old) end -- some are gone already
    built = {}
    body()
  end)
end

--- Moves a body at a steady velocity, and returns where it ends.
local function drive(body, velocity, ticks)
  local at = body:position()
  for _ = 1, ticks do
    at = at + gore.vector(velocity) / 60
    body:move({ position = at })
    gore.wait()
  end
  return at
end

local function deck_at(height)
  return box({ position = { 0, height - 0.1, 0 }, size = { 6, 0.2, 6 }, moving = true })
end

case("the living ride a deck, and stop with it", function()
  local deck, rider = deck_at(10), gore.spawn("subject", { position = { 1, 10, 0 } })
  for _, velocity in ipairs({ { 0, 2, 0 }, { 0, 0, 0 }, { 0, -3, 0 }, { 10, 0, 4 }, { 0, 0, 0 } }) do
    drive(deck, velocity, 30)
    spec.near(rider:position() - deck:position(), { 1, 0.1, 0 }, 0.01)
    spec.near(rider:velocity(), velocity, 0.01)
  end
  spec.equal(rider:health(), rider:max_health())
end)

case("a turntable turns its rider", function()
  local deck, rider = deck_at(1), gore.spawn("subject", { position = { 0, 1, 2 } })
  for degrees = 1, 90 do
    deck:move({ rotation = { 0, degrees, 0 } })
    gore.wait()
  end
  spec.near(rider:position(), { 2, 1, 0 }, 0.01)
  spec.near(rider:facing(), 90, 0.1)
end)

case("a walker crosses a rising lift at its own speed", function()
  local deck, walker = deck_at(1), gore.spawn("subject", { position = { 0, 1, -2 } })
  walker:walk({ to = { 0, 0, 50 }, speed = 1 })
  local at = drive(deck, { 0, 2, 0 }, 120)
  spec.near(walker:position().y, at.y + 0.1, 0.02)
  spec.near(walker:position().z, 0, 0.2)
end)

case("a wall scrapes a rider off, and it lands on its feet", function()
  local deck, rider = deck_at(1), gore.spawn("subject", { position = { 0, 1, 0 } })
  box({ position = { 1.1, 2.1, 0 }, size = { 0.2, 2, 8 } })
  drive(deck, { 3, 0, 0 }, 150)
  spec.holds(rider:position().x < 1 and not rider:limp())
  spec.near(rider:position().y, 0, 0.001)
  local landings = spec.events("land")
  spec.near(landings[#landings].speed, math.sqrt(2 * gravity), 0.25)
  spec.equal(rider:health(), rider:max_health())
end)

case("one that was put in the air, or flew there, stays there", function()
  local placed, flier = gore.spawn("subject", { position = { 3, 2, 0 } }), gore.spawn("subject")
  gore.wait(0.1)
  flier:move({ velocity = { 0, 2, 0 } })
  gore.wait(0.5)
  flier:move({})
  gore.wait(1)
  spec.near(placed:position().y, 2, 0)
  spec.near(flier:position().y, 1, 0.05)
end)

case("when the floor goes it falls, and is hurt by the height", function()
  local victims = {}
  for index, height in ipairs({ 1, 4, 12 }) do
    local floor = box({ position = { index * 9, height - 0.1, 0 }, size = { 2, 0.2, 2 } })
    victims[index] = gore.spawn("subject", { position = { index * 9, height, 0 } })
    gore.wait(0.1)
    floor:remove()
  end
  gore.wait(2.5)
  spec.near(spec.events("fall")[3].distance, 12, 0.01)
  spec.equal(victims[1]:health(), victims[1]:max_health())
  spec.holds(victims[2]:alive() and victims[2]:health() < victims[2]:max_health(), "4 m should hurt")
  spec.holds(not victims[3]:alive(), "12 m should kill")
  for _, victim in ipairs(victims) do spec.near(victim:position().y, 0.5, 0.501) end
end)

case("one that is saved in a fall carries on falling", function()
  local floor = box({ position = { 0, 0.9, 0 }, size = { 2, 0.2, 2 } })
  local victim = gore.spawn("subject", { position = { 0, 1, 0 } })
  gore.wait(0.1)
  floor:remove()
  gore.wait(0.2)
  local copy = assert(gore.restore_actor(victim:save()))
  gore.wait(0.1)
  spec.near(copy:position(), victim:position(), 1e-4)
  gore.wait(0.5)
  spec.near(copy:position().y, 0, 0.001)
end)

case("a throw into a wall hurts, and its event names the body, the part and the impulse", function()
  local wall = box({ position = { 0, 3, -3 }, size = { 8, 6, 0.4 } })
  local victim = gore.spawn("subject")
  victim:knock_down({ velocity = { 0, 3, -9 } })
  gore.wait(0.6)
  local hardest
  for _, event in ipairs(spec.events("land")) do
    if event.body == wall and (not hardest or event.impulse.z > hardest.impulse.z) then hardest = event end
  end
  spec.holds(hardest and victim:has(hardest.part), "no contact named the wall and a part")
  spec.near(hardest.speed, 9, 1.5)
  spec.holds(hardest.impulse.z > 9 and hardest.impulse.z < victim:mass() * 9 * 1.1, "more than its momentum")
  spec.holds(victim:health() < victim:max_health())
end)

--- Closes a press to 3 cm over a floor at `floor`, opens it, and checks that all flesh stayed between the two.
local function close_press(floor, speed)
  local press, y = box({ position = { 0, floor + 2.3, 0 }, size = { 30, 0.2, 30 }, moving = true }), 2.2
  local was_outside = {} -- a piece can come off partly inside a surface, and is gone after the next step
  local function check()
    for _, actor in ipairs(gore.actors()) do
      local height = actor:position().y - floor
      local outside = height < -0.01 or height > y + 0.01
      spec.holds(not (outside and was_outside[actor]), ("flesh at %.2f in a gap of %.2f"):format(height, y))
      was_outside[actor] = outside
    end
  end
  while y > 0.03 do
    y = math.max(y - speed / 60, 0.03)
    press:move({ position = { 0, floor + y + 0.1, 0 } })
    gore.wait()
    check()
  end
  for _ = 1, 20 do
    gore.wait()
    check()
  end
  return press
end

for _, speed in ipairs({ 1, 6, 200 }) do
  for _, enemy in ipairs({ "subject", "unruled" }) do
    case(("a press at %d m/s crushes a %s, a corpse and a limb"):format(speed, enemy), function()
      table.insert(built, gore.mesh({ model = "platform.obj", position = { 0, 1, 0 }, scale = 15 }))
      local victim = gore.spawn(enemy, { position = { 0, 1, 0 } })
      local corpse = gore.spawn(enemy, { position = { 2, 1, 0 } })
      corpse:sever("left_forearm")
      corpse:ragdoll()
      gore.wait(1)
      local press = close_press(1, speed)
      local crush = spec.events("crush")[1]
      spec.holds(not victim:alive() and crush.body == press and crush.force > 0)
      spec.near(crush.normal, { 0, -1, 0 }, 0.01)
    end)
  end
end

case("a ram crushes against a wall", function()
  box({ position = { 1.05, 2, 0 }, size = { 0.1, 4, 30 } })
  local ram = box({ position = { -2, 2, 0 }, size = { 1, 4, 30 }, moving = true })
  local victim = gore.spawn("subject")
  drive(ram, { 1, 0, 0 }, 146)
  spec.holds(not victim:alive())
  for _, actor in ipairs(gore.actors()) do spec.near(actor:position().x, 0.965, 0.045) end
end)

case("a lid that swings shut crushes a corpse near its hinge, and one at its far edge", function()
  for _, x in ipairs({ 1.2, 7 }) do
    local lid = box({ position = { 0, 4, 0 }, size = { 8, 0.2, 8 }, rotation = { 0, 0, 90 }, moving = true })
    local corpse = gore.spawn("unruled", { position = { x, 0, 0 } })
    corpse:ragdoll()
    gore.wait(2)
    for degrees = 90, 0, -0.5 do
      local center = gore.vector(4, 0, 0):rotated({ 0, 0, 1 }, degrees) + { 0, 0.13, 0 }
      lid:move({ position = center, rotation = { 0, 0, degrees } })
      gore.wait()
    end
    local crushes = spec.events("crush")
    spec.holds(#crushes > 0 and crushes[#crushes].body == lid, ("nothing was crushed %g m out"):format(x))
    lid:remove()
  end
end)

case("a press passes through those that it is not solid to", function()
  local press = box({ position = { 0, 2.6, 0 }, size = { 8, 1, 8 }, moving = true, layers = { "casts" } })
  local victim = gore.spawn("subject")
  gore.spawn("subject", { position = { 2, 0, 0 } }):ragdoll()
  drive(press, { 0, -3, 0 }, 42)
  spec.holds(not victim:limp() and #spec.events("crush") == 0)
end)

case("a lift crushes against a ceiling, but its own roof does not", function()
  local deck, rider = deck_at(1), gore.spawn("subject", { position = { 0, 1, 0 } })
  local roof = box({ position = { 0, 3.2, 0 }, size = { 6, 0.2, 6 }, moving = true })
  gore.start(drive, roof, { 0, 2, 0 }, 30)
  drive(deck, { 0, 2, 0 }, 30)
  spec.holds(rider:alive() and not rider:limp())
  drive(deck, { 0, 2, 0 }, 61)
  spec.holds(not rider:alive())
end)

case("one that a press has pushed down gets up only when there is room", function()
  local press = box({ position = { 0, 2.6, 0 }, size = { 8, 1, 8 }, moving = true })
  local victim = gore.spawn("subject")
  drive(press, { 0, -0.5, 0 }, 120)
  gore.wait(5)
  spec.holds(victim:alive() and victim:limp())
  drive(press, { 0, 3, 0 }, 30)
  gore.wait(5)
  spec.holds(victim:alive() and not victim:down())
end)

case("a blow goes over a low wall, and not through a high one", function()
  local enemy = gore.spawn("unbreakable")
  gore.attacker({ position = { 0, 0, 0.95 } })
  box({ position = { 0, 0.4, 0.3 }, size = { 9, 0.8, 0.05 } })
  enemy:attack(1.5)
  box({ position = { 0, 1.5, 0.3 }, size = { 9, 3, 0.05 } }) -- its hands reach through
  enemy:attack(1.5)
  gore.wait()
  spec.equal(#spec.events("attack"), 1)
end)

case("a blade stops at a wall, and cuts what is in front of it", function()
  local before = gore.spawn("unbreakable", { position = { 0, 0, 2 } })
  local behind = gore.spawn("unbreakable", { facing = 180 })
  box({ position = { 0, 1.5, 1 }, size = { 9, 3, 0.05 } })
  local from, to = { { -2, 1.2, 3 }, { -2, 1.2, -1 } }, { { 2, 1.2, 3 }, { 2, 1.2, -1 } }
  local hits = gore.slash({ damage = 1, from = from, to = to })
  spec.equal(#hits, 1)
  spec.equal(hits[1].actor, before)
  -- Edge first, hilt and all.
  before:remove()
  gore.slash({ damage = 1, from = { { -1, 1.2, 2 }, { 1, 1.2, 2 } }, to = { { -1, 1.2, -1 }, { 1, 1.2, -1 } } })
  gore.wait()
  spec.equal(behind:health(), behind:max_health())
  spec.equal(#spec.events("impact"), 2)
  spec.near(spec.events("impact")[1].point.z, 1.025, 0.001)
end)
