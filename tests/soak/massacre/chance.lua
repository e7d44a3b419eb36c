-- Random choices, and places in a level whose origin the host moves.
local chance = {}

--- Where a point that is given from the middle of the courtyard is now.
---@param offset gore.VectorLike
---@return gore.Vector
function chance.in_courtyard(offset) return gore.state.marker:position() + offset end

--- The other way.
---@param point gore.Vector
---@return gore.Vector
function chance.from_middle(point) return point - gore.state.marker:position() end

---@generic T
---@param list T[]
---@return T
function chance.pick(list) return list[math.random(#list)] end

---@return gore.Vector
function chance.direction()
  return gore.vector(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5):normalized()
end

--- A place that is clear of the level, from which the part can be seen.
---@param part gore.Part
---@param metres number
---@return gore.Vector
function chance.near(part, metres)
  local from = part:position() + chance.direction():flat():normalized() * metres + { 0, 0.4, 0 }
  local wall = gore.cast({ from = part:position(), to = from })
  if wall then from = part:position():lerp(wall.point, 0.8) end
  return from + { 0, 0.01, 0 }
end

--- Stands the attacker near the part, looking at it.
---@param part gore.Part
---@param metres number
function chance.approach(part, metres)
  local eye = chance.near(part, metres)
  gore.attacker({ position = eye - { 0, 1.6, 0 }, eye = eye, forward = part:position() - eye })
end

return chance
