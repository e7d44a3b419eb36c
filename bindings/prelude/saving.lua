-- What the scripts put in a save, and how it goes back; see bindings/rules/script_saving.c.
--
-- A restore treats gore.state as a reload does: it is there first, and then the top level runs
-- again. So locals that hold its tables hold the restored ones, and a newer script can add keys.
local decisions = require("rules.decisions")
local snapshot_table = require("prelude.table_snapshot")

local entry_points = {}

--- What `finish_restoring` has yet to put back.
local waiting ---@type { saved: table, reapply: fun(keeps_additions: boolean) }?

--- A save can hold anything.
---@param value any
---@return table
local function as_table(value) return type(value) == "table" and value or {} end

---@param load prelude.Load
---@return table
function entry_points.save_state(load)
  local history = decisions.history
  return {
    state = load.environment.gore.state, deaths = history.deaths, cams = history.cams, glory = load.glory_history,
  }
end

--- Leaves what no save could bring back, such as the coroutine that steers the actor.
---@param actor gore.Actor
function entry_points.clear_data(_, actor)
  for key, value in next, actor.data do
    if type(value) ~= "function" and type(value) ~= "thread" then rawset(actor.data, key, nil) end
  end
end

---@param saved table
function entry_points.restore_data(_, saved)
  local list = as_table(saved.data)
  for index, actor in next, list do
    if getmetatable(actor) == "actor" and type(index) == "number" then
      for key, value in next, as_table(list[index + 1]) do rawset(actor.data, key, value) end
    end
  end
end

---@param load prelude.Load
---@param saved table
function entry_points.restore_state(load, saved)
  local state = load.environment.gore.state
  for key in next, state do rawset(state, key, nil) end
  for key, value in next, as_table(saved.state) do rawset(state, key, value) end
  waiting = { saved = saved, reapply = snapshot_table(state) }
end

--- After the top level has run again. What it overwrote, as in `gore.state.kills = 0`, comes back.
---@param load prelude.Load
function entry_points.finish_restoring(load)
  if not waiting then return end
  local saved, reapply = waiting.saved, waiting.reapply
  waiting = nil
  reapply(true)
  decisions.history.deaths, decisions.history.cams = as_table(saved.deaths), as_table(saved.cams)
  load.glory_history = as_table(saved.glory)
end

---@type prelude.Feature
return { entry_points = entry_points }
