-- What fire, shock and frost share: a state that lasts on an actor for a while, and outlives a saved game.
local status = {}

--- Returns a function that starts the state on an actor, or extends it. While it lasts, `actor.data[name].left` has the
--- seconds that remain. `run` shows it, and must return when `status.wait` gives false.
---@param name string
---@param run fun(victim: gore.Actor, state: table)
---@return fun(victim: gore.Actor, state: table) start `state` needs `left`, and may hold anything that can be saved
function status.declare(name, run)
  local function keep(victim)
    if not victim:exists() then return end
    run(victim, victim.data[name])
    victim.data[name] = nil
  end

  gore.on("actor_restore", function(event)
    if event.actor and event.actor.data[name] then keep(event.actor) end
  end)

  return function(victim, state)
    local running = victim.data[name]
    if running then
      running.left = math.max(running.left, state.left)
    else
      victim.data[name] = state
      gore.start(keep, victim)
    end
  end
end

--- Lets some of a state's time pass.
---@param victim gore.Actor
---@param state table
---@param seconds number
---@return boolean lasts false once its time is up, or the victim has been removed
function status.wait(victim, state, seconds)
  gore.wait(seconds)
  state.left = state.left - seconds
  return state.left > 0 and victim:exists()
end

--- Declares a listener for hits of one damage type that armour has not stopped.
---@param damage_type string
---@param listener fun(victim: gore.Actor, hit: gore.Hit)
function status.on_hit(damage_type, listener)
  gore.on("hit", function(event)
    local victim, hit = event.actor, event.hit
    if not hit or hit.damage_type ~= damage_type or hit.armor and not hit.lethal then return end
    if victim and victim:exists() then listener(victim, hit) end
  end)
end

--- The size of a body or a part beside a man's or his chest's, going by weight.
---@param mass number kilograms
---@param usual number those of the man's
---@return number
function status.bulk(mass, usual) return math.max(0.15, math.min((mass / usual) ^ (1 / 3), 6)) end

--- A flickering light that rides on a body, and suits its size. The caller removes it.
---@param victim gore.Actor
---@param color gore.Vector
---@param flicker number
---@return gore.PointLight
function status.light(victim, color, flicker)
  local size = status.bulk(victim:mass(), 75)
  -- With `seconds`, it is left out of a saved game, in which the state makes it again.
  return gore.light({ from = victim, color = color * size ^ 2, range = 5 * size, flicker = flicker, seconds = 3600 })
end

return status
