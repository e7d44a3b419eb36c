-- A blast wounds dozens at once. Their effects start over the next few ticks, so that no one frame pays for all.
local turns = {}

local most_turns = 10 -- ticks; more events than fill these share them

--- Returns a function for a handler to call first, which waits if too many have called it in this tick.
---@param in_a_turn integer so many go on in the tick in which they happen
---@return fun()
function turns.queue(in_a_turn)
  local latest_time, callers = 0, 0
  return function()
    local now = gore.time()
    if now ~= latest_time then latest_time, callers = now, 0 end
    local turn = math.floor(callers / in_a_turn)
    callers = callers + 1
    if turn > 0 then gore.wait_unslowed((1 + (turn - 1) % most_turns) / 60) end
  end
end

return turns
