-- Vectors: tables with x, y and z, and operators. A plain { 1, 2, 3 } serves wherever one does.
local native = require("vm.native")

local setmetatable, sqrt, type = setmetatable, math.sqrt, type

local methods = {}
local metatable = { __index = methods, __metatable = "vector" }

---@param x number
---@param y number
---@param z number
---@return gore.Vector
local function make(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, metatable)
end

---@param value any
---@return number x, number y, number z
local function components(value)
  if type(value) == "table" then
    local x, y, z = value.x or value[1], value.y or value[2], value.z or value[3]
    if type(x) == "number" and type(y) == "number" and type(z) == "number" then return x, y, z end
  end
  return native.fail("expected a vector such as { 0, 1, 0 }, not this " .. type(value))
end

--- As `components`, but a number stands for itself three times.
---@param value any
---@return number x, number y, number z
local function factors(value)
  if type(value) == "number" then return value, value, value end
  return components(value)
end

-- Scripts are interpreted, so what follows is written out, to make few calls and no temporary tables.
function metatable.__add(a, b)
  local ax, ay, az = components(a)
  local bx, by, bz = components(b)
  return setmetatable({ x = ax + bx, y = ay + by, z = az + bz }, metatable)
end

function metatable.__sub(a, b)
  local ax, ay, az = components(a)
  local bx, by, bz = components(b)
  return setmetatable({ x = ax - bx, y = ay - by, z = az - bz }, metatable)
end

function metatable.__mul(a, b)
  local ax, ay, az = factors(a)
  local bx, by, bz = factors(b)
  return setmetatable({ x = ax * bx, y = ay * by, z = az * bz }, metatable)
end

function metatable.__div(a, b)
  local ax, ay, az = factors(a)
  local bx, by, bz = factors(b)
  return setmetatable({ x = ax / bx, y = ay / by, z = az / bz }, metatable)
end

metatable.__unm = function(v) return make(-v.x, -v.y, -v.z) end
metatable.__eq = function(a, b) return a.x == b.x and a.y == b.y and a.z == b.z end
metatable.__tostring = function(v) return ("(%.4g, %.4g, %.4g)"):format(v.x, v.y, v.z) end

function methods:dot(other)
  local x, y, z = components(other)
  return self.x * x + self.y * y + self.z * z
end

function methods:cross(other)
  local x, y, z = components(other)
  return make(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x)
end

function methods:length()
  local x, y, z = components(self)
  return sqrt(x * x + y * y + z * z)
end

function methods:distance(other)
  local x, y, z = components(other)
  x, y, z = self.x - x, self.y - y, self.z - z
  return sqrt(x * x + y * y + z * z)
end

function methods:normalized()
  local length = self:length()
  return length > 0 and make(self.x / length, self.y / length, self.z / length) or make(0, 0, 0)
end

function methods:flat() return make(self.x, 0, self.z) end

function methods:lerp(other, share) return self + (other - self) * share end

--- By Rodrigues' formula.
function methods:rotated(axis, degrees)
  local ux, uy, uz = components(axis)
  local length, angle = sqrt(ux * ux + uy * uy + uz * uz), math.rad(degrees)
  if length > 0 then ux, uy, uz = ux / length, uy / length, uz / length else ux, uy, uz = 0, 0, 0 end
  local x, y, z = components(self)
  local along, cos, sin = ux * x + uy * y + uz * z, math.cos(angle), math.sin(angle)
  local ax, ay, az = ux * along, uy * along, uz * along
  return make(
    ax + (x - ax) * cos + (uy * z - uz * y) * sin,
    ay + (y - ay) * cos + (uz * x - ux * z) * sin,
    az + (z - az) * cos + (ux * y - uy * x) * sin
  )
end

return {
  metatable = metatable,
  components = components,

  ---@param x? number|gore.VectorLike
  ---@param y? number
  ---@param z? number
  ---@return gore.Vector
  new = function(x, y, z)
    if type(x) == "number" and type(y) == "number" and type(z) == "number" then return make(x, y, z) end
    return make(components(type(x) == "table" and x or { x or 0, y or 0, z or 0 }))
  end,
}
