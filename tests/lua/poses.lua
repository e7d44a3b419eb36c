-- Comparing poses, for specs.
local poses = {}

--- Where each of the actor's parts is.
function poses.of(actor)
  local points = {}
  for index, part in ipairs(actor:parts()) do points[index] = part:position() end
  return points
end

--- The furthest that any part is from itself in two poses.
function poses.widest_gap(first, second)
  local widest = 0
  for index, point in ipairs(first) do widest = math.max(widest, point:distance(second[index])) end
  return widest
end

return poses
