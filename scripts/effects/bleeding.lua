-- Stumps that spurt until the body has drained, and the trails behind flying pieces.
local bleeding = {}

local neck_radius = 0.06 -- m: a stump this wide gives a jet of the usual size
local draining_seconds = 4.5 -- through one such stump
local heartbeat = 1.9 -- beats a second
local most_jets = 3 -- on one body
local wound_width = 0.14 -- m
local lift = gore.vector(0, 0.8, 0) -- tips a jet upwards, so that it arcs
local check_seconds = 0.2

-- Weak keys let these forget an actor once it is gone.
local bodies = setmetatable({}, { __mode = "k" }) ---@type table<gore.Actor, table>
local trailed = setmetatable({}, { __mode = "k" }) ---@type table<gore.Actor, boolean>

---@param stump gore.Stump
---@return number size 1 for a neck
local function size_of(stump) return math.max(0.7, math.min(stump.radius / neck_radius, 1.5)) end

--- Weakens a body's jets as its blood runs out. Each open stump drains it faster.
local function drain(body)
  while body.blood > 0 do
    local pressure = math.sqrt(body.blood)
    for _, jet in ipairs(body.jets) do
      for _, emitter in ipairs(jet) do emitter:flow(pressure, 0.15 + 0.85 * body.blood) end
      body.blood = body.blood - jet.size * check_seconds / draining_seconds
    end
    gore.wait(check_seconds)
  end
  for _, jet in ipairs(body.jets) do
    for _, emitter in ipairs(jet) do emitter:remove() end
  end
end

--- One wound can be several stumps side by side, and then only the first has a jet.
---@param stump gore.Stump
---@param stumps gore.Stump[] all of the actor's
local function has_jet(body, stump, stumps)
  for _, other in ipairs(stumps) do
    if body.spurting[other.id] and other.position:distance(stump.position) < wound_width then return true end
  end
  return false
end

--- Starts a jet from each stump of `actor` that has none yet. A piece has no heart, and gets none.
---@param actor gore.Actor
function bleeding.open_stumps(actor)
  if actor:is_piece() then return end
  local body = bodies[actor] or { blood = 1, jets = {}, spurting = {} }
  if body.blood <= 0 or #body.jets >= most_jets then return end
  local stumps = actor:stumps()
  table.sort(stumps, function(a, b) return a.radius > b.radius end)
  for _, stump in ipairs(stumps) do
    if body.blood > 0 and #body.jets < most_jets and not has_jet(body, stump, stumps) then
      local size = size_of(stump)
      local scale = size ^ 0.75
      body.spurting[stump.id] = true
      local aim = { from = stump, direction = stump.direction + lift, scale = scale, pulse = heartbeat, wander = 5 }
      table.insert(body.jets, {
        size = size,
        gore.emitter("blood_jet", aim),
        gore.emitter("blood_jet_spray", aim),
        gore.emitter("blood_gush", { from = stump, scale = scale }),
      })
    end
  end
  if bodies[actor] or #body.jets == 0 then return end
  bodies[actor] = body
  gore.start(drain, body)
end

--- Gives a trail to each of an enemy's pieces that has not had one. It soon runs dry.
---@param enemy? gore.Actor or any piece of it
function bleeding.trail_pieces(enemy)
  for _, actor in ipairs(enemy and enemy:pieces() or {}) do
    if not trailed[actor] then
      trailed[actor] = true
      local heavy = actor:mass() > 1
      gore.emitter("blood_trail", {
        from = actor:stumps()[1] or actor,
        seconds = heavy and 1.6 or 0.8,
        strength = { 1, 0.6, 0.2, 0.05 },
        scale = heavy and 1.2 or 0.8,
      })
    end
  end
end

return bleeding
