-- A truck and a horde: `gore play scripts/scenes/truck.lua`. W and S drive, and A and D steer.
-- Until you touch one of them, it drives itself.
local Truck = require("vehicles.truck")
local zombies = require("variety").of("zombie", { walk_speed = 0.8 })

local horde_size = 520
local horde_width, horde_length = 22, 110 -- m
local demonstration_seconds = 16
local camera_lag = 0.25 -- seconds
local up = gore.vector(0, 1, 0)

gore.preload("levels/road.glb")

--- The model is only for show, since hundreds of ragdolls meet a few boxes faster than its triangles.
local function build_road()
  gore.ground({ visible = false })
  gore.environment({ fog_density = 0.0013, sun_direction = { -0.6, 0.6, 0.5 } })
  gore.mesh({ model = "levels/road.glb", solid = false })
  for side = -1, 1, 2 do
    for z = -48, 48, 24 do
      gore.box({ position = { side * 16, 0.5, z }, size = { 0.3, 1, 20 }, visible = false }) -- barriers
      gore.box({ -- a container
        position = { side * 21, 1.3, z + side * 4 }, size = { 2.4, 2.6, 12 }, rotation = { 0, z / 8, 0 },
        visible = false,
      })
    end
    for index, z in ipairs({ -165, -38, 0, 38, 165 }) do
      local is_warehouse = (index + (side + 1) / 2) % 2 == 1 -- or else a house
      local size = is_warehouse and { 18, 8, 30 } or { 9, 8, 17 }
      gore.box({ position = { side * 42, 4, z }, size = size, visible = false })
    end
  end
end

--- Each walks at the attacker, who is the driver. That takes no Lua once it has been said.
local function raise_horde()
  for index = 1, horde_size do
    local across = (math.random() + math.random() - 1) * horde_width / 2
    local position = { across, 0, (index / horde_size - 0.5) * horde_length }
    local zombie = gore.spawn(zombies[index % #zombies + 1], { position = position })
    zombie:walk({ speed = 0.6 + 0.5 * math.random(), distance = 2.5 })
  end
end

--- Weaves down the road at full speed, turns round beyond its end, and comes back.
---@param truck Truck
---@param pilot { way: number }
local function drive_itself(truck, pilot)
  local position = truck.position
  if position.z * pilot.way > horde_length / 2 + 8 then pilot.way = -pilot.way end
  local goal = gore.vector(3 * math.sin(position.z / 18) * pilot.way, 0, position.z + 22 * pilot.way)
  local way, forward = (goal - position):normalized(), truck:forward()
  local bearing = math.atan2(way:cross(forward).y, way:dot(forward))
  truck.steering = math.max(-1, math.min(bearing * 4, 1))
  truck.throttle = math.abs(bearing) < 0.6 and 1 or truck.speed > 10 and -1 or 0.3
end

--- The camera swings in behind the truck, high and to one side so that the bumper's work shows.
---@param truck Truck
---@param camera { heading: gore.Vector, time: number }
local function follow(truck, camera)
  local position, seconds = truck:shown_position(), gore.time() - camera.time
  camera.heading = camera.heading:lerp(truck:forward(), 1 - math.exp(-seconds / camera_lag)):normalized()
  camera.time = gore.time()
  gore.camera({
    position = position - camera.heading * 2.5 - camera.heading:cross(up) * 6 + up * 5.2,
    target = position + camera.heading * 7 + up * 0.3,
    field_of_view = 60,
  })
  gore.attacker({ position = position, eye = position + up * 1.9, forward = truck:forward() })
end

---@param truck Truck
local function drive(truck)
  local camera = { heading = truck:forward(), time = gore.time() }
  local pilot, by_hand = { way = -1 }, false
  while true do
    truck.throttle, truck.steering = gore.input("ahead"), gore.input("right")
    by_hand = by_hand or truck.throttle ~= 0 or truck.steering ~= 0
    if not by_hand then drive_itself(truck, pilot) end
    truck:update()
    follow(truck, camera)
    gore.wait()
  end
end

gore.on("world_restore", function()
  -- A save keeps a table's contents, but not its metatable.
  if gore.state.truck then drive(setmetatable(gore.state.truck, Truck)) end
end)

gore.scene(function(restored)
  if restored then return end
  build_road()
  raise_horde()
  gore.state.truck = Truck.new({ position = { 0, 0, horde_length / 2 + 22 }, facing = 180, speed = 12 })
  gore.start(drive, gore.state.truck)
  gore.wait(demonstration_seconds)
  gore.emit("tally", gore.counts())
end)
