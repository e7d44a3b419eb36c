---@meta
-- Vectors.

---@class gore.Vector
---@field x number
---@field y number
---@field z number
---@operator add(gore.VectorLike): gore.Vector
---@operator sub(gore.VectorLike): gore.Vector
---@operator mul(number|gore.VectorLike): gore.Vector
---@operator div(number|gore.VectorLike): gore.Vector
---@operator unm: gore.Vector
local Vector = {}

--- { 1, 2, 3 } and { x = 1, y = 2, z = 3 } serve wherever a vector does.
---@alias gore.VectorLike gore.Vector|number[]|{ x: number, y: number, z: number }

---@param x? number|gore.VectorLike
---@param y? number
---@param z? number
---@return gore.Vector
function gore.vector(x, y, z) end

---@return number
function Vector:length() end

---@param other gore.VectorLike
---@return number
function Vector:distance(other) end

---@param other gore.VectorLike
---@return number
function Vector:dot(other) end

---@param other gore.VectorLike
---@return gore.Vector
function Vector:cross(other) end

--- The same direction at length 1. A zero vector stays zero.
---@return gore.Vector
function Vector:normalized() end

--- The same with y set to 0.
---@return gore.Vector
function Vector:flat() end

---@param other gore.VectorLike
---@param share number 0 gives this vector, and 1 the other
---@return gore.Vector
function Vector:lerp(other, share) end

---@param axis gore.VectorLike
---@param degrees number counter-clockwise, looking down the axis
---@return gore.Vector
function Vector:rotated(axis, degrees) end
