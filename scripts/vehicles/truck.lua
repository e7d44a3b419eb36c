-- A truck with suspension, that feels what it hits and leaves bloody tracks.
--
--   local truck = require("vehicles.truck").new({ position = { 0, 0, 40 }, facing = 180 })
--   truck.throttle = 1
--   while true do gore.wait() truck:update() end
--
-- It is a raycast vehicle. Its chassis is an unseen loose prop, which meets only the level and other props, and
-- each wheel is a ray that pushes on it. What is seen follows the chassis as `moving` bodies. Those strike the
-- enemies in their way, and the impulses that they receive go back to the chassis.

local step_seconds = 1 / 60
local mass, gravity = 6000, 9.81 -- kg; m/s²
local top_speed, reverse_speed = 30, 8 -- m/s
local acceleration, braking, coasting = 9, 22, 2 -- m/s²
local most_grip = 16 -- m/s² sideways: it steers less at speed, and slides beyond this
local tire_stiffness = 0.6 -- the share of a sideways slip that a tyre takes out in one step
local steering_lock, steering_rate = 35, 8 -- degrees; 1/s
local wheelbase, wheel_radius, tire_width, half_length = 4, 0.52, 0.36, 3.35 -- m
local droop, most_lift = 0.14, 0.3 -- m that a wheel can go below and above its place at rest
local damping, fastest_damper = 5.5, 3 -- 1/s; m/s
local roll_height = 1 -- m above the road, where the tyres' forces act: lower, it leans more
local righting_seconds = 2 -- on its side or its roof, before it is put back on its wheels
local flesh_firmness = 0.65 -- the share of its thickness that a body keeps under a wheel
local hardest_blow = 80 -- m/s²: a `moving` body never yields, so what is wedged under it pushes without bound
local longest_move = 4 -- m in one update: any further is a jump
local track_stretch = 0.25 -- m of track that a wheel lays at a time
local across, up, ahead = gore.vector(1, 0, 0), gore.vector(0, 1, 0), gore.vector(0, 0, 1)
local road_layers, no_layers = { "props" }, {}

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

---@class Truck.Part
---@field body gore.Body
---@field offset gore.Vector
---@field lift? number for a wheel, metres above its place at rest
---@field track? gore.Vector where a wheel's track ends
---@field on_flesh? boolean
---@field blood? gore.SubstanceBlood that a wheel has yet to print

--- Setting `position`, `facing` or `speed` puts it there, upright.
---@class Truck
---@field throttle number from -1, which brakes and then reverses, to 1
---@field steering number from -1 for left to 1 for right
---@field speed number metres a second
---@field position gore.Vector where the coming step takes it
---@field facing number degrees
---@field chassis gore.Body
---@field parts Truck.Part[]
---@field private rotation gore.Vector
---@field private axes Truck.Axes
---@field private sensed { position: gore.Vector, facing: number, speed: number }
---@field private shown? { nose: gore.Vector, corner: gore.Vector, wheel_angle: number }
---@field private wheel_angle number
---@field private wheel_roll number
---@field private overturned number seconds
---@field private step integer
local Truck = {}
Truck.__index = Truck

local function clamp(value, low, high) return math.max(low, math.min(value, high)) end

---@alias Truck.Axes { x: gore.Vector, y: gore.Vector, z: gore.Vector }

--- Where a rotation takes X, Y and Z.
---@param angles gore.Vector degrees: about Z first, then X, then Y
---@return Truck.Axes
local function axes_of(angles)
  local z = ahead:rotated(across, angles.x):rotated(up, angles.y)
  local x = across:rotated(up, angles.y):rotated(z, angles.z)
  return { x = x, y = z:cross(x), z = z }
end

--- `origin + axes.x * x + axes.y * y + axes.z * z`. It runs for every part on every step, so it makes one vector,
--- where the operators would make six.
---@param origin gore.Vector
---@param axes Truck.Axes
---@return gore.Vector
local function displaced(origin, axes, x, y, z)
  local a, b, c = axes.x, axes.y, axes.z
  return gore.vector(
    origin.x + a.x * x + b.x * y + c.x * z,
    origin.y + a.y * x + b.y * y + c.y * z,
    origin.z + a.z * x + b.z * y + c.z * z
  )
end

--- The angles that turn X, Y and Z to these directions.
local function angles_of(x, y, z)
  local yaw, pitch = math.atan2(z.x, z.z), math.atan2(-z.y, z:flat():length())
  return gore.vector(math.deg(pitch), math.deg(yaw), math.deg(math.atan2(x.y, y.y)))
end

---@param place { position: gore.VectorLike, facing?: number, speed?: number }
---@return Truck
function Truck.new(place)
  local position, rotation = gore.vector(place.position), gore.vector(0, place.facing or 0, 0)
  local truck = setmetatable({
    throttle = 0, steering = 0, wheel_angle = 0, wheel_roll = 0, overturned = 0, parts = {},
    step = math.ceil(gore.time() / step_seconds - 1e-6) - 1,
    chassis = gore.mesh({
      model = "truck.glb", position = position, rotation = rotation, mass = mass, friction = 0.3,
      velocity = axes_of(rotation).z * (place.speed or 0), visible = false, layers = { "props" },
    }),
  }, Truck)
  truck:sense()
  truck:build_parts()
  return truck
end

--- Makes what is seen and what strikes, where the chassis is, in place of any that it has.
---@package
function Truck:build_parts()
  for _, part in ipairs(self.parts) do part.body:remove() end
  self.parts = {}
  local function add(make, offset, fields, lift)
    fields.position = displaced(self.position, self.axes, offset[1], offset[2], offset[3])
    fields.rotation, fields.moving = self.rotation, true
    table.insert(self.parts, { body = make(fields), offset = gore.vector(offset), lift = lift })
  end
  add(gore.mesh, { 0, 0, 0 }, { model = "truck.glb", solid = false })
  for _, offset in ipairs(wheels) do add(gore.mesh, offset, { model = "truck_wheel.glb", solid = false }, 0) end
  for _, box in ipairs(colliders) do
    add(gore.box, box.offset, {
      size = box.size, visible = false, weapon = "truck", friction = 0.2,
      layers = { "casts", "shots", "corpses", "enemies" },
    })
  end
end

--- Its heading, which is level.
---@return gore.Vector
function Truck:forward() return ahead:rotated(up, self.facing) end

--- Whether the level stands within `travel` metres of its leading end.
---@param travel number negative in reverse
---@return boolean
function Truck:is_blocked(travel)
  local forward = self:forward() * (travel < 0 and -1 or 1)
  for side = -1, 1 do
    local from = self.position + forward * half_length + forward:cross(up) * side + up * 0.7
    if gore.cast({ from = from, to = from + forward * (math.abs(travel) + 0.1), actors = false }) then return true end
  end
  return false
end

--- Reads the chassis, after moving it if a script has set the truck's fields.
---@package
function Truck:sense()
  local chassis, last = self.chassis, self.sensed
  if last and (last.position:distance(self.position) > 0 or last.facing ~= self.facing) then
    chassis:move({ position = self.position, rotation = { 0, self.facing, 0 } })
  end
  if last and (last.speed ~= self.speed or last.facing ~= self.facing) then
    chassis:push({ velocity = self:forward() * self.speed - chassis:velocity() })
  end
  self.position, self.rotation = chassis:position(), chassis:rotation()
  self.axes = axes_of(self.rotation)
  self.facing, self.speed = self.rotation.y % 360, chassis:velocity():dot(self.axes.z)
  self.sensed = { position = gore.vector(self.position), facing = self.facing, speed = self.speed }
  -- A `moving` body would travel to a far place, and strike all that stands on the way.
  local nose = self.position + self:forward() * half_length
  if self.shown and self.shown.nose:distance(nose) > longest_move then self:build_parts() end
end

--- Passes on to the chassis what the colliders have run into.
---@private
---@param seconds number
function Truck:feel(seconds)
  local linear, angular = gore.vector(), gore.vector()
  for index = #self.parts - #colliders + 1, #self.parts do
    local part = self.parts[index]
    local impulse, twist = part.body:take_impulse()
    if impulse:length() + twist:length() > 0 then
      linear, angular = linear + impulse, angular + twist + (part.body:position() - self.position):cross(impulse)
    end
  end
  if linear:length() == 0 then return end
  -- One impulse does the same, on the line where it has that moment.
  local point = self.position + linear:cross(angular) / linear:dot(linear)
  if point:distance(self.position) > 2 * half_length then point = self.position + up end
  self.chassis:push({ impulse = linear * math.min(hardest_blow * mass * seconds / linear:length(), 1), point = point })
end

--- The road under a wheel, and where it meets a body that lies there.
---@private
---@param top gore.Vector of the wheel, at rest
---@param down gore.Vector
---@return gore.CastHit? road
---@return gore.CastHit? flesh
function Truck:find_road(top, down)
  local ray = { from = top, to = top + down * (2 * wheel_radius + droop), actors = false, layers = road_layers }
  local hits = gore.cast_all(ray)
  local road = hits[1] and hits[1].body == self.chassis and hits[2] or hits[1] ---@type gore.CastHit?
  if road and road.body == self.chassis then road = nil end
  local bottom = road and road.point or top + down * (2 * wheel_radius + droop + most_lift)
  local flesh = gore.cast({ from = bottom - down * wheel_radius, to = bottom, layers = no_layers })
  return road, flesh and flesh.actor and flesh.actor:limp() and flesh or nil
end

--- Lays a wheel's track up to `point`, or ends it.
---@param wheel Truck.Part
---@param point? gore.Vector
local function lay_track(wheel, point)
  local rolled = point and wheel.track and wheel.track:distance(point) or math.huge
  if rolled < track_stretch then return end
  if point and rolled < longest_move then
    local blood, color = wheel.blood and 1, wheel.blood and wheel.blood.color
    gore.tire_track({ from = wheel.track, to = point, width = tire_width, blood = blood, color = color })
    wheel.blood = nil
  end
  wheel.track = point
end

--- A wheel jerks the body that it climbs on to, and squeezes blood out of it.
---@param flesh gore.CastHit
---@param velocity gore.Vector the truck's
local function run_over(flesh, velocity)
  local jerk = velocity:normalized() * math.min(velocity:length() * 0.1, 1) - up * 0.5 -- m/s
  flesh.actor:push({ impulse = jerk * flesh.actor:mass(), point = flesh.point })
  flesh.actor:drain({ share = 0.1, seconds = 1 })
end

--- Moves a wheel on its spring, and returns the push that it gives the chassis, if it is on anything.
---@private
---@param wheel Truck.Part
---@param seconds number
---@param drive number m/s that the engine or the brakes are to add
---@return gore.Push?
function Truck:roll(wheel, seconds, drive)
  local axes, offset = self.axes, wheel.offset
  local top = displaced(self.position, axes, offset.x, offset.y + wheel_radius, offset.z)
  local road, flesh = self:find_road(top, -axes.y)
  local before = wheel.lift
  lay_track(wheel, road and road.point)
  local bump = flesh and (wheel_radius - flesh.distance) * flesh_firmness or 0
  wheel.lift = road and math.min(2 * wheel_radius - road.distance + bump, most_lift) or -droop
  if flesh and not wheel.on_flesh and math.abs(self.speed) > 1 then run_over(flesh, self:forward() * self.speed) end
  if flesh and not wheel.on_flesh then wheel.blood = flesh.actor:substance(flesh.point).blood or nil end
  wheel.on_flesh = flesh ~= nil
  if not road then return nil end

  -- A spring that bears the truck's weight at no lift, and a damper. These are in m/s of the wheel's share of it.
  local rise = clamp((wheel.lift - before) / seconds, -fastest_damper, fastest_damper)
  local load = math.max(gravity * (1 + wheel.lift / droop) + damping * rise, 0) * seconds
  local point = displaced(self.position, axes, offset.x, roll_height, offset.z)
  local side = road.normal:cross(offset.z > 0 and axes.z:rotated(axes.y, self.wheel_angle) or axes.z):normalized()
  local slip = self.chassis:velocity(point):dot(side) - road.body:velocity(road.point):dot(side)
  local grip = load * most_grip / gravity
  -- Parked, it is borne straight up, so that it does not creep down a slope.
  local support = self.throttle == 0 and math.abs(self.speed) < 1 and road.normal.y > 0.8 and up or road.normal
  local change = support * load - side * clamp(slip * tire_stiffness, -grip, grip) + side:cross(road.normal) * drive
  return { impulse = change * (mass / #wheels), point = point }
end

--- Gives the chassis the forces of the time to come.
---@private
---@param seconds number
function Truck:advance(seconds)
  local cornering = self.speed < 0 and most_grip / 2 or most_grip -- Steered wheels that trail would spin it.
  local lock = math.min(steering_lock, math.deg(math.atan2(cornering * wheelbase, self.speed ^ 2)))
  self.wheel_angle = self.wheel_angle + (-self.steering * lock - self.wheel_angle) * steering_rate * seconds
  self.wheel_roll = (self.wheel_roll + math.deg(self.speed * seconds / wheel_radius)) % 360

  local wanted = self.throttle * (self.throttle > 0 and top_speed or reverse_speed)
  local rate = self.throttle == 0 and coasting or self.throttle * self.speed < 0 and braking or acceleration
  local drive, pushes = clamp(wanted - self.speed, -rate * seconds, rate * seconds), {}
  -- All the wheels are measured before any pushes, or the truck would pull to one side.
  for _, part in ipairs(self.parts) do pushes[#pushes + 1] = part.lift and self:roll(part, seconds, drive) end
  for _, push in ipairs(pushes) do self.chassis:push(push) end
  self:feel(seconds)

  self.overturned = self.axes.y.y < 0.5 and self.overturned + seconds or 0
  if self.overturned > righting_seconds then
    self.chassis:move({ position = self.position + up * wheel_radius, rotation = { 0, self.facing, 0 } })
  end
end

--- Sends what is seen to where the chassis is. A parked truck holds quite still, so that corpses by it can sleep.
---@private
function Truck:show()
  local axes, last = self.axes, self.shown
  local now = {
    nose = displaced(self.position, axes, 0, 0, half_length),
    corner = displaced(self.position, axes, 1, 1, 0),
    wheel_angle = self.wheel_angle,
  }
  local moved = last and last.nose:distance(now.nose) + last.corner:distance(now.corner) or math.huge
  if last and moved < 0.001 and math.abs(last.wheel_angle - now.wheel_angle) < 0.1 then return end
  self.shown = now
  local function wheel_rotation(steering)
    local axle = axes.x:rotated(axes.y, steering)
    local top = axes.y:rotated(axle, self.wheel_roll)
    return angles_of(axle, top, axle:cross(top))
  end
  local front, rear = wheel_rotation(self.wheel_angle), wheel_rotation(0)
  for _, part in ipairs(self.parts) do
    local offset = part.offset
    part.body:move({
      position = displaced(self.position, axes, offset.x, offset.y + (part.lift or 0), offset.z),
      rotation = not part.lift and self.rotation or offset.z > 0 and front or rear,
    })
  end
end

--- Call it on every tick. It acts once for each physics step, so slow motion changes nothing.
function Truck:update()
  local step = math.ceil(gore.time() / step_seconds - 1e-6)
  if step == self.step then return end
  self:sense()
  self:advance(math.min(step - self.step, 4) * step_seconds)
  self:show()
  self.step = step
end

--- Where it is at this moment of game time, which lies up to two steps behind `position`.
---@return gore.Vector
function Truck:shown_position()
  return self.position - self:forward() * (self.speed * ((self.step + 1) * step_seconds - gore.time()))
end

function Truck:remove()
  self.chassis:remove()
  for _, part in ipairs(self.parts) do part.body:remove() end
end

return Truck
