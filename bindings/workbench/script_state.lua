-- The scripts' state as text, for the world in which a kill is repeated. Only plain data is saved:
-- functions, actors and the like are left out.
local decisions = require("rules.decisions")
local native = require("vm.native")
local vector = require("prelude.vector")

local script_state = {}

local deepest, most_entries = 8, 5000

---@param value any
---@param depth integer
---@param budget { left: integer }
---@return string? source
local function serialize(value, depth, budget)
  local kind = type(value)
  if kind == "string" then return ("%q"):format(value) end
  if kind == "boolean" then return tostring(value) end
  if kind == "number" then return ("%.17g"):format(value) end
  if kind ~= "table" or depth > deepest then return nil end
  if getmetatable(value) == "vector" then return ("vector(%.17g,%.17g,%.17g)"):format(vector.components(value)) end
  local entries = {}
  for key, entry in next, value do
    budget.left = budget.left - 1
    if budget.left < 0 then break end
    local left = type(key) ~= "table" and serialize(key, depth, budget)
    local right = left and serialize(entry, depth + 1, budget)
    if right then entries[#entries + 1] = ("[%s]=%s"):format(left, right) end
  end
  return "{" .. table.concat(entries, ",") .. "}"
end

---@param text string
---@return table
local function deserialize(text)
  local chunk = loadstring("return " .. text)
  return chunk and setfenv(chunk, { vector = vector.new, inf = math.huge, nan = 0 / 0 })() or {}
end

---@param target table
---@param source? table
local function fill(target, source)
  for key, value in next, source or {} do target[key] = value end
end

---@param load prelude.Load
---@param actors gore.Actor[]
---@return string
function script_state.save(load, actors)
  local data = {}
  for _, actor in ipairs(actors) do data[actor.id] = actor.data end
  local function part(value) return serialize(value, 1, { left = most_entries }) end
  return ("{choices=%s,glory=%s,data=%s,state=%s}"):format(
    part(decisions.history), part(load.glory_history), part(data), part(load.environment.gore.state)
  )
end

---@param load prelude.Load
---@param text string
function script_state.restore_globals(load, text)
  local state = load.environment.gore.state
  for key in next, state do state[key] = nil end
  fill(state, deserialize(text).state)
end

---@param load prelude.Load
---@param text string
function script_state.restore(load, text)
  local kept = deserialize(text)
  fill(decisions.history, kept.choices)
  load.glory_history = kept.glory or {}
  for _, actor in ipairs(native.gore.actors()) do fill(actor.data, kept.data and kept.data[actor.id]) end
end

return script_state
