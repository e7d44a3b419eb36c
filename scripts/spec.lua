-- Tests of your own rules. `gore test` runs each case in an empty scene of its own, and
-- `gore play` on the same file shows them one after another.
local spec = {}

local cases = {} ---@type { name: string, body: fun() }[]
local started = 0
local heard = {} ---@type gore.Event[]
local listening = {} ---@type table<string, boolean>

--- Records your own events of these names too, for spec.events. Call it at the top level.
---@param ... string
function spec.listen(...)
  for _, name in ipairs({ ... }) do
    if not listening[name] then gore.on(name, function(event) table.insert(heard, event) end) end
    listening[name] = true
  end
end

spec.listen(
  "spawn", "remove", "shot", "impact", "swing", "explosion", "hit", "death", "sever", "cut", "gib", "melt", "sliver",
  "fall", "crush", "knock_down", "get_up", "stumble", "footfall", "marker", "armor_break", "weak_point_break",
  "stagger", "recover", "attack", "land", "arrive", "glory_kill", "glory_kill_end", "bulletcam_start", "bulletcam_end"
)

--- This case's events of one type. They arrive when the case next waits, so wait first.
---@param name string
---@return gore.Event[]
function spec.events(name)
  if not listening[name] then error(("to hear %q, call spec.listen with it at the top level"):format(name), 2) end
  local found = {}
  for _, event in ipairs(heard) do
    if event.type == name then table.insert(found, event) end
  end
  return found
end

--- Runs the cases that are left. `gore test` starts the scene anew after each.
local function run_cases()
  while cases[started + 1] do
    started, heard = started + 1, {}
    local case = cases[started]
    gore.emit("case_start", { name = case.name })
    local passed, problem = pcall(case.body)
    gore.wait() -- so that the handlers which it set off have their turn
    gore.emit("case", { name = case.name, passed = passed, problem = not passed and tostring(problem) or nil })
    for _, actor in ipairs(gore.actors()) do actor:remove() end
    gore.time_scale(1)
    gore.wait()
  end
end

--- Declares a case. It can do all that a scene can, and fails if it or a handler raises an error.
---@param name string
---@param body fun()
function spec.case(name, body)
  if type(name) ~= "string" or type(body) ~= "function" then error("a case needs a name and a function", 2) end
  table.insert(cases, { name = name, body = body })
  gore.scene(run_cases)
end

---@param condition any
---@param message? string
function spec.holds(condition, message)
  if not condition then error(message or "this does not hold", 2) end
end

---@param actual any
---@param expected any
function spec.equal(actual, expected)
  if actual ~= expected then error(("expected %s, got %s"):format(tostring(expected), tostring(actual)), 2) end
end

---@param actual number|gore.Vector
---@param expected number|gore.VectorLike
---@param tolerance number
function spec.near(actual, expected, tolerance)
  local wanted = type(expected) == "table" and gore.vector(expected) or expected
  local gap = type(actual) == "number" and math.abs(actual - wanted) or gore.vector(actual - wanted):length()
  if gap > tolerance or gap ~= gap then
    error(("%s is not within %g of %s"):format(tostring(actual), tolerance, tostring(wanted)), 2)
  end
end

--- Expects `body(...)` to raise an error that holds `text`.
---@param text string
---@param body function
---@param ... any
function spec.fails(text, body, ...)
  local succeeded, problem = pcall(body, ...)
  if succeeded then error(("expected an error with %q"):format(text), 2) end
  if not tostring(problem):find(text, 1, true) then error(("expected %q in: %s"):format(text, problem), 2) end
end

return spec
