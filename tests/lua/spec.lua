-- A small harness for specs that run inside the real runtime: `gore run tests/lua/NAME_spec.lua`.
-- Each case runs in the scene, starting with no actors, and is reported as a `case` event.
local spec = {}

local cases = {}
local heard = {}

--- Starts recording events of these types, for spec.events. Call it at the top level.
function spec.listen(...)
  for _, name in ipairs({ ... }) do
    gore.on(name, function(event) table.insert(heard, event) end)
  end
end

--- This case's events of one type. Handlers run once the case yields, so wait first.
function spec.events(name)
  local found = {}
  for _, event in ipairs(heard) do
    if event.type == name then table.insert(found, event) end
  end
  return found
end

function spec.case(name, body) table.insert(cases, { name = name, body = body }) end

function spec.holds(condition, message)
  if not condition then error(message or "this does not hold", 2) end
end

function spec.equal(actual, expected)
  if actual ~= expected then error(("expected %s, got %s"):format(tostring(expected), tostring(actual)), 2) end
end

--- For numbers and for vectors.
function spec.near(actual, expected, tolerance)
  local gap = type(actual) == "number" and math.abs(actual - expected) or actual:distance(expected)
  if gap > tolerance or gap ~= gap then
    local wanted = type(expected) == "table" and gore.vector(expected) or expected
    error(("%s is not within %g of %s"):format(tostring(actual), tolerance, tostring(wanted)), 2)
  end
end

function spec.fails(text, body, ...)
  local succeeded, problem = pcall(body, ...)
  if succeeded then error(("expected an error with %q"):format(text), 2) end
  if not problem:find(text, 1, true) then error(("expected %q in: %s"):format(text, problem), 2) end
end

--- Where each of the actor's parts is.
function spec.pose(actor)
  local points = {}
  for index, part in ipairs(actor:parts()) do points[index] = part:position() end
  return points
end

--- The furthest that any part is from itself in two poses.
function spec.widest_gap(first, second)
  local widest = 0
  for index, point in ipairs(first) do widest = math.max(widest, point:distance(second[index])) end
  return widest
end

gore.scene(function()
  for _, case in ipairs(cases) do
    heard = {}
    local passed, problem = pcall(case.body)
    gore.emit("case", { name = case.name, passed = passed, problem = not passed and problem or nil })
    for _, actor in ipairs(gore.actors()) do actor:remove() end
    gore.time_scale(1)
    gore.wait()
  end
end)

return spec
