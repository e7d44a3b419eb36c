-- A truck for level ground. Its colliders are `moving` boxes, which strike the enemies in their way.
--
--   local truck = require("vehicles.truck").new({ position = { 0, 0, 40 }, facing = 180 })
--   truck.throttle = 1
--   while true do gore.wait() truck:update() end

local step_seconds = 1 / 60
local top_speed, reverse_speed = 30, 8 -- m/s
local acceleration, braking, coasting = 9, 22, 2 -- m/s²
local most_grip = 16 -- m/s² sideways: it steers less at speed
local steering_lock, steering_rate = 35, 8 -- degrees; 1/s
local wheelbase, wheel_radius, half_length = 4, 0.52, 3.35 -- m
local up = gore.vector(0, 1, 0)

--- Each matches a face of the model, so that blood lands on the paint. Fallen bodies pass beneath.
local colliders = {
  { offset = { 0, 0.7, 3.12 }, size = { 2.44, 0.36, 0.37 } }, -- bumper
  { offset = { 0, 1.05, 2.2 }, size = { 1.6, 0.9, 1.66 } }, -- bonnet
  { offset = { 0, 0.94, 2.19 }, size = { 2.36, 0.68, 1.58 } }, -- wings
  { offset = { 0, 1.475, 0.675 }, size = { 2.2, 1.75, 1.55 } }, -- cab
  { offset = { 0, 0.925, -1.7 }, size = { 2.4, 0.65, 3.2 } }, -- bed
}
local wheels = {
  { 1, wheel_radius, 2.1 }, { -1, wheel_radius, 2.1 }, { 1, wheel_radius, -1.9 }, { -1, wheel_radius, -1.9 },
}

---@class Truck
---@field throttle number from -1, which brakes and then reverses, to 1
---@field steering number from -1 for left to 1 for right
---@field speed number metres a second
---@field position gore.Vector where the coming step takes it
---@field facing number degrees
---@field private wheel_angle number
---@field private wheel_roll number
---@field private step integer
---@field package parts { body: gore.Body, offset: gore.Vector, rolls?: boolean }[]
local Truck = {}
Truck.__index = Truck

---@param place { position: gore.VectorLike, facing?: number, speed?: number }
---@return Truck
function Truck.new(place)
  local truck = setmetatable({
    throttle = 0, steering = 0, speed = place.speed or 0,
    position = gore.vector(place.position), facing = place.facing or 0,
    wheel_angle = 0, wheel_roll = 0, step = math.ceil(gore.time() / step_seconds - 1e-6) - 1, parts = {},
  }, Truck)
  local function add(make, at, fields, rolls)
    local offset = gore.vector(at)
    fields.position, fields.rotation = truck.position + offset:rotated(up, truck.facing), { 0, truck.facing, 0 }
    fields.moving = true
    table.insert(truck.parts, { body = make(fields), offset = offset, rolls = rolls })
  end
  add(gore.mesh, { 0, 0, 0 }, { model = "truck.glb", solid = false })
  for _, offset in ipairs(wheels) do add(gore.mesh, offset, { model = "truck_wheel.glb", solid = false }, true) end
  for _, box in ipairs(colliders) do
    add(gore.box, box.offset, { size = box.size, visible = false, weapon = "truck", friction = 0.2 })
  end
  return truck
end

---@return gore.Vector
function Truck:forward() return gore.vector(0, 0, 1):rotated(up, self.facing) end

--- Whether something fixed stands within `travel` metres of its leading end.
---@private
---@param travel number negative in reverse
---@return boolean
function Truck:is_blocked(travel)
  local forward = self:forward() * (travel < 0 and -1 or 1)
  for side = -1, 1 do
    local from = self.position + forward * half_length + forward:cross(up) * side + up * 0.7
    -- The colliders are where the last step left them, so the ray starts just clear of them.
    if gore.cast({ from = from, to = from + forward * (math.abs(travel) + 0.1), actors = false }) then return true end
  end
  return false
end

---@private
function Truck:advance()
  local wanted = self.throttle * (self.throttle > 0 and top_speed or reverse_speed)
  local rate = self.throttle == 0 and coasting or self.throttle * self.speed < 0 and braking or acceleration
  self.speed = self.speed + math.max(-rate * step_seconds, math.min(wanted - self.speed, rate * step_seconds))
  if self:is_blocked(self.speed * step_seconds) then self.speed = 0 end

  local lock = math.min(steering_lock, math.deg(math.atan2(most_grip * wheelbase, self.speed ^ 2)))
  self.wheel_angle = self.wheel_angle + (-self.steering * lock - self.wheel_angle) * steering_rate * step_seconds
  local travel = self.speed * step_seconds
  self.facing = (self.facing + math.deg(travel * math.tan(math.rad(self.wheel_angle)) / wheelbase)) % 360
  self.position = self.position + self:forward() * travel
  self.wheel_roll = (self.wheel_roll + math.deg(travel / wheel_radius)) % 360
end

--- Call it on every tick. It moves once for each physics step, so slow motion changes nothing.
function Truck:update()
  local step = math.ceil(gore.time() / step_seconds - 1e-6)
  if step == self.step then return end
  for _ = self.step + 1, step do self:advance() end
  self.step = step
  for _, part in ipairs(self.parts) do
    local steered = part.rolls and part.offset.z > 0 and self.wheel_angle or 0
    part.body:move({
      position = self.position + part.offset:rotated(up, self.facing),
      rotation = { part.rolls and self.wheel_roll or 0, self.facing + steered, 0 },
    })
  end
end

--- Where it is at this moment of game time, which lies up to two steps behind `position`.
---@return gore.Vector
function Truck:shown_position()
  return self.position - self:forward() * (self.speed * ((self.step + 1) * step_seconds - gore.time()))
end

function Truck:remove()
  for _, part in ipairs(self.parts) do part.body:remove() end
end

return Truck
