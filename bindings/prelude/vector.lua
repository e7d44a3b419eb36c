-- Vectors: tables with x, y and z, and operators. A plain { 1, 2, 3 } serves wherever one does.
local native = require("vm.native")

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

---@param read fun(value: any): number, number, number
---@param combine fun(a: number, b: number): number
---@return fun(a: any, b: any): gore.Vector
local function operator(read, combine)
  return function(a, b)
    local ax, ay, az = read(a)
    local bx, by, bz = read(b)
    return make(combine(ax, bx), combine(ay, by), combine(az, bz))
  end
end

metatable.__add = operator(components, function(a, b) return a + b end)
metatable.__sub = operator(components, function(a, b) return a - b end)
metatable.__mul = operator(factors, function(a, b) return a * b end)
metatable.__div = operator(factors, function(a, b) return a / b end)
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

function methods:length() return math.sqrt(self:dot(self)) end

function methods:distance(other) return (self - other):length() end

function methods:normalized()
  local length = self:length()
  return length > 0 and self / length or make(0, 0, 0)
end

function methods:flat() return make(self.x, 0, self.z) end

function methods:lerp(other, share) return self + (other - self) * share end

function methods:rotated(axis, degrees)
  local unit, angle = make(components(axis)):normalized(), math.rad(degrees)
  local along = unit * unit:dot(self)
  return along + (self - along) * math.cos(angle) + unit:cross(self) * math.sin(angle)
end

return {
  metatable = metatable,
  components = components,

  ---@param x? number|gore.VectorLike
  ---@param y? number
  ---@param z? number
  ---@return gore.Vector
  new = function(x, y, z)
    return make(components(type(x) == "table" and x or { x or 0, y or 0, z or 0 }))
  end,
}
