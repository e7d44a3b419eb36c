local poses = require("poses")
local spec = require("spec")

gore.enemy("tough", { extends = "zombie", health = 1e9 })

local gravity = gore.vector(0, -9.81, 0)

local pose, largest_move = poses.of, poses.widest_gap

--- A ragdoll high in the air, at rest.
local function falling(x)
  local actor = gore.spawn("tough", { position = { x or 0, 200, 0 } })
  actor:ragdoll()
  return actor
end

local function settle(actor)
  for _ = 1, 60 do
    if actor:resting() then return end
    gore.wait(0.1)
  end
  error("it never came to rest", 2)
end

spec.case("an undisturbed enemy has no rigid bodies; a flinch borrows some and gives them back", function()
  local enemy = gore.spawn("tough")
  gore.wait(0.5)
  spec.equal(gore.counts().ragdoll_bodies, 0)
  local chest = enemy:part("chest"):position()
  enemy:push({ impulse = { 0, 0, -80 }, part = "chest" })
  spec.equal(gore.counts().ragdoll_bodies, 15)
  gore.wait(0.15)
  spec.holds(enemy:part("chest"):position().z < chest.z - 0.03, "the chest did not give")
  gore.wait(2)
  spec.equal(gore.counts().ragdoll_bodies, 0)
  spec.holds(enemy:alive() and not enemy:limp())
end)

spec.case("a ragdoll starts within a millimetre of the pose, with each part's velocity", function()
  local enemy = gore.spawn("tough", { facing = 40 })
  enemy:move({ velocity = { 2, 0, 0 } })
  enemy:play("attack", { fade = 0 })
  gore.wait(0.2)
  local earlier = enemy:part("right_hand"):position()
  gore.wait()
  local before, hand = pose(enemy), enemy:part("right_hand"):position()
  enemy:ragdoll()
  spec.near(largest_move(before, pose(enemy)), 0, 0.001)
  local swing = (hand - earlier) * 60
  spec.holds(swing:distance({ 2, 0, 0 }) > 0.3, "the clip does not move the hand")
  spec.near(enemy:part("right_hand"):velocity(), swing, 0.15 * swing:length())
end)

spec.case("an impulse gives its momentum, shared or at a point", function()
  for index, push in ipairs({ {}, { part = "chest" }, { height = 0.4 } }) do
    local body = falling(index * 5)
    local before = body:velocity()
    push.impulse = { 0, 0, 90 }
    body:push(push)
    gore.wait(0.5)
    spec.near(body:velocity() - before - gravity * 0.5, gore.vector(0, 0, 90 / body:mass()), 0.3)
  end
end)

spec.case("a high push leads with the head, and a low one with the feet", function()
  for _, height in ipairs({ 0.6, -0.6 }) do
    local body = falling(height * 10)
    body:push({ impulse = { 100, 0, 0 }, height = height })
    local lead = body:part("head"):velocity().x - body:part("left_foot"):velocity().x
    spec.holds(lead * height > 1, "the head leads by " .. lead)
  end
end)

spec.case("a sustained force acts for its duration and no longer", function()
  local body = falling()
  local before = body:velocity().x
  body:push({ force = { 4 * body:mass(), 0, 0 }, seconds = 0.5 })
  gore.wait(0.25)
  spec.near(body:velocity().x - before, 1, 0.15)
  gore.wait(0.75)
  spec.near(body:velocity().x - before, 2, 0.25)
end)

spec.case("an explosion throws outwards, and upwards by its bias", function()
  for upward = 0, 1 do
    local body = falling(upward * 20)
    local before = body:velocity()
    gore.explode({ position = body:position() - { 2, 0, 0 }, damage = 0, upward = upward, height = 0 })
    local kick = body:velocity() - before
    spec.near(kick:normalized(), gore.vector(1, upward, 0):normalized(), 0.05)
  end
end)

spec.case("a corpse settles, freezes, and wakes when it is shot", function()
  local corpse = gore.spawn("tough")
  corpse:ragdoll({ impulse = { 60, 0, 0 } })
  settle(corpse)
  local resting = pose(corpse)
  gore.wait(1)
  spec.equal(largest_move(resting, pose(corpse)), 0)
  local head = corpse:part("head"):position()
  gore.shoot({ from = head + { 2, 0.5, 0 }, to = head, damage = 1, impulse = 40 })
  gore.wait(0.2)
  spec.holds(largest_move(resting, pose(corpse)) > 0.02)
end)

spec.case("dying half inside a wall does not launch it", function()
  local wall = gore.box({ position = { 0.5, 1.5, 0 }, size = { 1, 3, 4 } })
  local corpse = gore.spawn("tough")
  corpse:ragdoll()
  for _ = 1, 120 do
    gore.wait()
    spec.holds(corpse:velocity():flat():length() < 2.5 and corpse:velocity().y < 1)
  end
  wall:remove()
end)

spec.case("slow motion does not change where a body lands", function()
  local places = {}
  for index, scale in ipairs({ 1, 0.13 }) do
    local corpse = gore.spawn("tough")
    corpse:play("walk", { fade = 0 })
    gore.wait(0.1)
    corpse:ragdoll({ impulse = { 90, 30, 0 } })
    gore.time_scale(scale)
    gore.wait(1.99)
    places[index] = pose(corpse)
    corpse:remove()
  end
  spec.equal(largest_move(places[1], places[2]), 0)
end)

spec.case("the oldest corpses go when the budget is full, and all go in their time", function()
  gore.budget({ corpses = 2, corpse_lifetime = 1 })
  local corpses = {}
  for index = 1, 3 do
    corpses[index] = gore.spawn("tough", { position = { index * 2, 0, 0 } })
    corpses[index]:ragdoll()
    gore.wait(0.1)
  end
  spec.holds(not corpses[1]:exists() and corpses[2]:exists() and corpses[3]:exists())
  gore.wait(1)
  spec.equal(gore.counts().corpses + gore.counts().ragdolls, 0)
  spec.equal(spec.events("remove")[1].cause .. " " .. spec.events("remove")[3].cause, "budget lifetime")
  gore.budget({ corpses = 128, corpse_lifetime = math.huge })
end)
