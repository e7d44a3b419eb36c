-- The stock truck, as a vehicle.
local Truck = require("vehicles.truck")
local spec = require("spec")

--- Returns the least and the most that `measure` gave meanwhile.
local function drive(truck, seconds, measure)
  local stop, least, most = gore.time() + seconds, math.huge, -math.huge
  while gore.time() < stop do
    truck:update()
    gore.wait()
    local value = measure and measure() or 0
    least, most = math.min(least, value), math.max(most, value)
  end
  return least, most
end

spec.case("it drops on to its springs, and stays parked on a slope", function()
  local slope = gore.box({ position = { 0, 5, 0 }, size = { 20, 1, 20 }, rotation = { 10, 0, 0 } })
  local truck = Truck.new({ position = { 0, 6.2, 0 } })
  drive(truck, 3)
  local parked = truck.position
  spec.near(truck.chassis:rotation().x, 10, 1.5)
  spec.near((parked - { 0, 5, 0 }):rotated({ 1, 0, 0 }, -10).y, 0.5, 0.03)
  drive(truck, 1)
  spec.near(truck.position, parked, 0.005)
  truck:remove()
  slope:remove()
end)

spec.case("it dives under its brakes, leans out of a bend, and goes as far in slow motion", function()
  local function stop(scale)
    gore.time_scale(scale)
    local truck = Truck.new({ position = { 0, 0, 0 }, speed = 20 })
    truck.throttle = -1
    local _, dive = drive(truck, 0.8, function() return truck.chassis:rotation().x end)
    spec.holds(dive > 0.5 and dive < 5, "it dives by " .. dive)
    truck:remove()
    return truck.position.z
  end
  spec.near(stop(1), 20 * 0.8 - 22 * 0.8 ^ 2 / 2, 0.4)
  spec.near(stop(0.3), stop(3), 0.8)
  gore.time_scale(1)
  local truck = Truck.new({ position = { 0, 0, 0 }, speed = 25 })
  truck.throttle, truck.steering = 1, 1
  local lean = drive(truck, 3, function() return truck.chassis:rotation().z end)
  spec.holds(lean < -1 and lean > -12, "it leans by " .. lean)
  truck:remove()
end)

spec.case("it stays on its wheels when it brakes and swerves, and is righted if it is thrown over", function()
  local truck = Truck.new({ position = { 0, 0, 0 }, speed = 30 })
  local least, most = drive(truck, 5, function()
    truck.throttle, truck.steering = truck.speed > 10 and -1 or 1, math.sin(gore.time() * 3) > 0 and 1 or -1
    return truck.chassis:rotation().z
  end)
  spec.holds(least > -12 and most < 12, ("it leans from %g to %g"):format(least, most))
  truck.throttle = 0
  truck.chassis:move({ position = truck.position + { 0, 1.6, 0 }, rotation = { 0, truck.facing, 90 } })
  drive(truck, 5)
  spec.near(truck.chassis:rotation().z, 0, 2)
  spec.near(truck.position.y, 0, 0.05)
  truck:remove()
end)

spec.case("it holds a circle at full lock, forwards and in reverse", function()
  for _, throttle in ipairs({ -1, 0.3, 1 }) do
    local truck = Truck.new({ position = { 0, 0, 0 } })
    truck.throttle, truck.steering = throttle, 1
    drive(truck, 1)
    local least = drive(truck, 4, function() return math.abs(truck.speed) / truck.chassis:velocity():length() end)
    spec.holds(least > math.cos(math.rad(30)), "it spins at a throttle of " .. throttle)
    truck:remove()
  end
end)

spec.case("it mounts a kerb at speed", function()
  local kerb = gore.box({ position = { 0, 0.1, 30 }, size = { 8, 0.2, 40 } })
  local truck = Truck.new({ position = { 0, 0, 0 }, speed = 20 })
  truck.throttle = 1
  spec.holds(drive(truck, 1.5, function() return truck.speed end) > 19.9, "it is slowed")
  spec.near({ truck.position.x, truck.position.y, 0 }, { 0, 0.2, 0 }, 0.1)
  truck:remove()
  kerb:remove()
end)

spec.case("a wall stops it, and setting its fields moves it", function()
  local wall = gore.box({ position = { 0, 5, 10 }, size = { 30, 10, 0.2 } })
  local truck = Truck.new({ position = { 0, 0, 0 }, speed = 30 })
  local _, furthest = drive(truck, 1.5, function() return truck.position.z end)
  spec.near(furthest, 9.9 - 3.3, 0.3)
  local bystander = gore.spawn("zombie", { position = { 25, 0, 3 } })
  truck.position, truck.facing, truck.speed = gore.vector(50, 0, 0), 90, 10
  drive(truck, 0.5)
  spec.holds(bystander:alive(), "it strikes on its way there")
  bystander:remove()
  spec.near(truck.position, { 50 + 10 * 0.5 - 2 * 0.5 ^ 2 / 2, 0, 0 }, 0.3)
  truck:remove()
  wall:remove()
end)

spec.case("it loses the momentum that it gives to a crowd", function()
  local mass, count = 0, 6
  for index = 1, count do
    mass = mass + gore.spawn("zombie", { position = { index % 3 * 0.7 - 0.7, 0, 4 + index / 2 } }):mass()
  end
  local truck = Truck.new({ position = { 0, 0, 0 }, speed = 20 })
  local alone = Truck.new({ position = { 9, 0, 0 }, speed = 20 })
  drive({ update = function() truck:update() alone:update() end }, 0.35)
  local given = 0
  for _, actor in ipairs(gore.actors()) do
    for _, capsule in ipairs(actor:capsules()) do given = given + capsule.mass * capsule.velocity.z end
  end
  spec.holds(given > 0.7 * mass * 20, "they have " .. given / mass .. " m/s")
  spec.near(6000 * (alone.speed - truck.speed), given, 0.1 * given)
  truck:remove()
  alone:remove()
end)

spec.case("it bumps over the fallen", function()
  local corpse = gore.spawn("zombie", { position = { 1, 0, 7 } })
  corpse:ragdoll()
  gore.wait(2)
  local truck = Truck.new({ position = { corpse:position().x - 1, 0, corpse:position().z - 5 }, speed = 6 })
  local _, lean = drive(truck, 1, function() return truck.chassis:rotation().z end)
  spec.holds(lean > 0.5, "its left side rises by " .. lean .. " degrees")
  truck:remove()
end)

spec.case("a blast at its side or its nose shoves it away, unless a moving wall stands between", function()
  local function shove(position)
    local truck = Truck.new({ position = { 0, 0, 0 } })
    drive(truck, 0.5)
    gore.explode({ position = position, radius = 4.5, damage = 0, impulse = 650 })
    local velocity = truck.chassis:velocity()
    truck:remove()
    return velocity
  end
  spec.holds(shove({ 2.2, 0.6, 0 }).x < -0.5, "it stood up to a blast at its side")
  spec.holds(shove({ 0, 0.6, 4.8 }).z < -0.5, "it stood up to a blast at its nose")
  local wall = gore.box({ position = { 1.8, 1, 0 }, size = { 0.2, 2, 4 }, moving = true })
  spec.near(shove({ 2.2, 0.6, 0 }), { 0, 0, 0 }, 0.05)
  wall:remove()
end)
