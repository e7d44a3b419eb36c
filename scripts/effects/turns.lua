-- A blast wounds dozens at once. Their effects start over the next few ticks, so that no one frame pays for all.
local turns = {}

local at_once = { hit = 4, sliver = 2 } -- events of a type that need not wait, in each tick; otherwise one
local least_in_a_turn = 8 -- events
local most_turns = 12 -- ticks

local listeners = {} ---@type table<string, fun(event: gore.Event)[]>
local origin = gore.vector(0, 0, 0)

--- The events of one tick.
---@class turns.Round
---@field time? number
---@field origin gore.Vector of the world, at that time
---@field has_blast? boolean then all of them wait, behind its fireball
---@field counts table<string, integer> by type
---@field waiting gore.Event[]
local round = { origin = origin, counts = {}, waiting = {} }

---@param event gore.Event
local function start_listeners(event)
  for _, listener in ipairs(listeners[event.type]) do gore.start(listener, event) end
end

--- A copy, since other listeners may hold it. Its hit has followed the origin by itself.
---@param event gore.Event
---@param shift gore.Vector
---@return gore.Event
local function moved(event, shift)
  local copy = {}
  for key, value in pairs(event) do copy[key] = value end
  copy.point = event.point + shift
  return copy
end

--- The first event that has to wait starts all the others, which spares them a coroutine each meanwhile.
---@param own turns.Round
local function take_turns(own)
  gore.wait_unslowed()
  own.time = nil -- Game time may stand still.
  local share = math.max(least_in_a_turn, math.ceil(#own.waiting / most_turns))
  for index, event in ipairs(own.waiting) do
    start_listeners(rawequal(own.origin, origin) and event or moved(event, own.origin - origin))
    if index % share == 0 then gore.wait_unslowed() end
  end
end

---@param event gore.Event
local function on_event(event)
  if round.time ~= event.time then round = { time = event.time, origin = origin, counts = {}, waiting = {} } end
  round.has_blast = round.has_blast or event.type == "explosion"
  if not event.actor then return start_listeners(event) end
  local count, waiting = (round.counts[event.type] or 0) + 1, round.waiting
  round.counts[event.type] = count
  if count <= (at_once[event.type] or 1) and not round.has_blast then return start_listeners(event) end
  waiting[#waiting + 1] = event
  if #waiting == 1 then take_turns(round) end
end

-- A restart or a restore ends every coroutine, and the same moment may then come again.
for _, name in ipairs({ "spawn", "world_restore" }) do
  gore.on(name, function() round.time = nil end)
end

gore.on("origin_shift", function(event) origin, round.time = origin + event.point, nil end)

--- As gore.on, for a listener that only shows things. Among many events it is called up to a fifth of a second late.
---@param name string
---@param listener fun(event: gore.Event)
function turns.on(name, listener)
  if not listeners[name] then
    listeners[name] = {}
    gore.on(name, on_event)
  end
  table.insert(listeners[name], listener)
end

return turns
