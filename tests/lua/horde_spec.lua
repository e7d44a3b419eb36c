-- Walking, and moving bodies against standing enemies.
local spec = require("spec")

gore.enemy("sturdy", { extends = "zombie", sever_at = false, burst_at = false, gib_at = false })
spec.listen("hit", "arrive", "sever")

--- Drives a box along +X through the origin, and removes it.
local function run_down(fields, speed, distance)
  local start = gore.vector(fields.position)
  fields.moving = true
  local body = gore.box(fields)
  for step = 1, distance / speed * 60 do
    body:move({ position = start + { step * speed / 60, 0, 0 } })
    gore.wait()
  end
  body:remove()
end

local function wall(more)
  local fields = { position = { -2, 1.1, 0 }, size = { 2, 2, 3 } }
  for name, value in pairs(more or {}) do fields[name] = value end
  return fields
end

spec.case("a walker reaches its goal at its speed, and says so once", function()
  local walker = gore.spawn("zombie", { position = { 0, 0, 0 } })
  walker:walk({ to = { 0, 0, 5 }, speed = 2, distance = 0.5 })
  gore.wait(1.5)
  spec.near(walker:position().z, 3, 0.35)
  gore.wait(2)
  spec.near(walker:position(), { 0, 0, 4.6 }, 0.3)
  spec.equal(#spec.events("arrive"), 1)
end)

spec.case("walkers keep apart, and out of walls", function()
  local block = gore.box({ position = { 0, 1, 3 }, size = { 40, 2, 0.2 } })
  local pair = { gore.spawn("zombie"), gore.spawn("zombie") }
  for _, walker in ipairs(pair) do walker:walk({ to = { 0, 0, 9 }, speed = 2 }) end
  gore.wait(3)
  spec.holds(pair[1]:position():distance(pair[2]:position()) > 0.4)
  spec.holds(pair[1]:position().z < 2.9 and pair[2]:position().z < 2.9)
  block:remove()
end)

spec.case("a moving body deals blunt damage by its speed, under its weapon's name", function()
  local victim = gore.spawn("sturdy")
  run_down(wall({ damage = 5, weapon = "ram" }), 4, 1.5)
  local hit = spec.events("hit")[1].hit
  spec.equal(hit.damage_type .. " " .. hit.weapon, "blunt ram")
  spec.near(hit.speed, 4, 0.5)
  spec.near(hit.base_damage, 5 * hit.speed, 0.01)
  spec.holds(victim:alive() and #spec.events("hit") == 1)
end)

spec.case("a slow or harmless body only shoves", function()
  for _, trial in ipairs({ { wall(), 1.5 }, { wall({ damage = 0 }), 10 } }) do
    local victim = gore.spawn("sturdy")
    run_down(trial[1], trial[2], 3)
    spec.holds(victim:position().x > 2, "it is still inside the body")
    victim:remove()
  end
  spec.equal(#spec.events("hit"), 0)
end)

spec.case("a faster blow throws further", function()
  local thrown = {}
  for index, speed in ipairs({ 7, 14 }) do
    local victim = gore.spawn("sturdy")
    run_down(wall(), speed, 1.2)
    gore.wait(2)
    thrown[index] = victim:position().x
    victim:remove()
  end
  spec.holds(thrown[1] > 2 and thrown[2] > 2.5 * thrown[1], ("%g and %g m"):format(thrown[1], thrown[2]))
end)

spec.case("a low blow sweeps the legs away, and a high one knocks the head back", function()
  local lean = {}
  for index, height in ipairs({ 0.35, 1.5 }) do
    local victim = gore.spawn("sturdy", { facing = -90 })
    run_down({ position = { -2, height, 0 }, size = { 1, 0.4, 3 }, damage = 100 }, 12, 2)
    gore.wait(0.08)
    lean[index] = victim:part("head"):position().x - victim:part("left_shin"):position().x
    victim:remove()
  end
  spec.holds(lean[1] < -0.4 and lean[2] > 0.4, ("the head leads by %g and %g m"):format(lean[1], lean[2]))
end)

spec.case("limbs come off at speed, and not before", function()
  local lost = {}
  for index, speed in ipairs({ 8, 30 }) do
    for row = -7, 7 do gore.spawn("zombie", { position = { 0, 0, row } }) end
    run_down(wall({ size = { 2, 2, 16 } }), speed, 2)
    lost[index] = gore.counts().pieces
    spec.equal(gore.counts().living, 0)
  end
  spec.holds(lost[1] == 0 and lost[2] >= 9, ("%d and %d pieces"):format(lost[1], lost[2]))
end)

spec.case("an input that the host has not set is 0, and a bad walk is refused", function()
  spec.equal(gore.input("ahead"), 0)
  local walker = gore.spawn("zombie")
  spec.fails("speed", walker.walk, walker, { speed = -1 })
end)

spec.case("a great many deaths all start, a few in each tick", function()
  local victims = {}
  for index = 1, 80 do victims[index] = gore.spawn("soldier", { position = { 3 * index, 0, 0 } }) end
  for _, victim in ipairs(victims) do
    local chest = victim:part("chest"):position()
    gore.shoot({ from = chest + { 0, 0, 1 }, to = chest, damage = 200, bulletcam = false })
  end
  local function started()
    local count = 0
    for _, victim in ipairs(victims) do count = count + (victim.data.death and 1 or 0) end
    return count
  end
  gore.wait()
  assert(started() > 0 and started() < 80, started() .. " started at once")
  gore.wait(0.1)
  spec.equal(started(), 80)
end)
