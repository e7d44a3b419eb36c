-- Enemies that differ only in height share one prepared body, which the world scales. Each case
-- holds such an enemy against one that `scale` makes the same size, which is prepared for itself.
local spec = require("spec")

local heights = { small = 1.53, tall = 2.13 } -- the ends of the range that one body serves
local soldier_height, serpent_height = 1.825, 1.04 -- without his helmet
for name, height in pairs(heights) do
  gore.enemy(name, { extends = "soldier", height = height })
  gore.enemy(name .. "_exact", { extends = "soldier", scale = height / soldier_height })
end
gore.enemy("heavy", { extends = "soldier", height = 2.1, mass = 200 })
gore.enemy("worm", { model = "serpent.glb", height = 1.08 })
gore.enemy("worm_exact", { model = "serpent.glb", scale = 1.08 / serpent_height })
local walkers = require("variety").of("zombie", { count = 6, walk_speed = 0.8 })

local apart = gore.vector(10, 0, 0)

local function near(actual, expected, tolerance, what)
  assert(math.abs(actual - expected) <= tolerance, ("%s is %g, not %g"):format(what, actual, expected))
end

--- Runs `case` on each shared enemy and its exact twin, which stands `apart` from it.
local function with_twins(case)
  for _, name in ipairs({ "small", "tall" }) do
    local shared, exact = gore.spawn(name), gore.spawn(name .. "_exact", { position = apart })
    for _, enemy in ipairs({ shared, exact }) do enemy:play("idle", { fade = 0, speed = 0.001 }) end
    gore.wait()
    case(shared, exact, heights[name])
    for _, actor in ipairs(gore.actors()) do actor:remove() end
  end
end

spec.case("it has the height, mass and joints that it was given", function()
  with_twins(function(shared, exact, height)
    near(shared:height(), height, 1e-4, "the height")
    near(shared:mass() / exact:mass(), 1, 0.02, "the mass")
    for _, name in ipairs({ "head", "left_hand", "right_shin" }) do
      near((shared:part(name):pivot() + apart):distance(exact:part(name):pivot()), 0, 0.01, name)
      near(shared:part(name):mass() / exact:part(name):mass(), 1, 0.03, name .. "'s mass")
    end
  end)
  near(gore.spawn("heavy"):mass(), 200, 0.01, "a mass that is given")
end)

spec.case("shots meet its skin where it is drawn", function()
  with_twins(function(shared, exact, height)
    local function shoot(x, y)
      return gore.shoot({ from = { x, y, 3 }, to = { x, y, 0 }, damage = 1, impulse = 0 })[1]
    end
    local y = exact:part("head"):position().y
    local hit, expected = shoot(0, y), shoot(apart.x, y)
    assert(hit.zone == "head")
    near(hit.point.z, expected.point.z, 0.005, "the face")
    assert(not shoot(0, height + 0.05) and shared:alive())
  end)
end)

spec.case("an impulse moves it as its mass says, and its corpse lies on the ground", function()
  with_twins(function(shared, exact)
    for _, enemy in ipairs({ shared, exact }) do enemy:ragdoll({ impulse = { 0, 0, -150 }, height = 0.3 }) end
    gore.wait()
    near(shared:velocity().z / exact:velocity().z, 1, 0.04, "the speed")
    gore.wait(3)
    near(shared:part("pelvis"):position().y, exact:part("pelvis"):position().y, 0.012, "the pelvis")
  end)
end)

spec.case("it is cut where the plane is, and the pieces weigh what it did", function()
  with_twins(function(shared, exact, height)
    local mass = shared:mass()
    for _, enemy in ipairs({ shared, exact }) do
      enemy:cut({ point = enemy:position() + { 0, 0.65 * height, 0 }, normal = { 0, 1, 0 } })
    end
    local total = 0
    for _, actor in ipairs(gore.actors()) do total = total + (actor:position().x < 5 and actor:mass() or 0) end
    near(total / mass, 1, 0.02, "the pieces")
    near(shared:mass() / exact:mass(), 1, 0.04, "what is left")
  end)
end)

spec.case("a glory kill takes hold of it where it would of its twin", function()
  local function held_head(name)
    local victim = gore.spawn(name)
    victim:play("idle", { fade = 0, speed = 0.001 })
    local endings = #spec.events("glory_kill_end")
    assert(gore.glory_kill({ victim = victim, from = { 0, 1.65, 1.2 }, force = "head_rip" }))
    gore.wait_unslowed(1)
    assert(not victim:has("head"))
    local place = victim:part("head"):position()
    repeat gore.wait() until #spec.events("glory_kill_end") > endings
    for _, actor in ipairs(gore.actors()) do actor:remove() end
    return place
  end
  for name in pairs(heights) do near(held_head(name):distance(held_head(name .. "_exact")), 0, 0.03, name) end
end)

spec.case("its chain is as long as its body", function()
  local shared, exact = gore.spawn("worm"), gore.spawn("worm_exact", { position = apart })
  for _, worm in ipairs({ shared, exact }) do
    worm:play("idle", { fade = 0, speed = 0.001 })
    worm:chain({ head = "head", tail = "spine_20" })
    worm:move({ velocity = { 0, 0, 2 }, turn = 30 })
  end
  gore.wait(1)
  for _, name in ipairs({ "head", "tail_4" }) do
    near((shared:part(name):pivot() + apart):distance(exact:part(name):pivot()), 0, 0.05, name)
  end
end)

spec.case("the variants of a crowd differ, and the taller stride further", function()
  local last
  for _, name in ipairs(walkers) do
    local height, speed = gore.spawn(name):height(), gore.enemy_field(name, "walk_speed")
    assert(height >= 1.62 and height <= 1.98)
    near(speed / height, 0.8 / 1.8, 1e-4, "the stride")
    local tint = gore.enemy_field(name, "tint")
    assert(not last or (math.abs(height - last.height) > 0.05 and tint[1] ~= last.tint[1]))
    last = { height = height, tint = tint }
  end
end)
