-- The `kill` that a glory kill's script is given, and what its verbs have in common.
-- Directions are { right, up, ahead } as the attacker stands, and mirror when the kill does.
local camera = require("rules.glory_camera")
local check = require("prelude.check")
local native = require("vm.native")
local order = require("vm.order")
local nearby = require("rules.glory_surroundings")
local vector = require("prelude.vector")

local motion = native.glory_motions()
local new_vector, up = vector.new, vector.new(0, 1, 0)
--- The victim stops reeling in this many seconds, so that a script knows how it stands.
local settling_seconds = 0.15

--- What the script holds, and what only the verbs need.
---@class (partial) prelude.RunningKill: gore.GloryKill
---@field number integer
---@field api table the load's `gore`
---@field handed 1|-1 -1 while the kill is mirrored
---@field held table<integer, string|false> what each limb has hold of; false after a stab that missed
---@field initial_places table<string|false|nil, true> the parts, zones and needed organs that the victim began with

local verbs = {}
local kill_api = { verbs = verbs }
--- From any nearer, a giant's head would fill the view.
kill_api.least_radii_away = 2.8
local optional_fields = { wall = true, ledge = true, weapon = true, stowed = true, left_is_busy = true,
  taken = true, clips = true, performances = true, last_blade = true }
local metatable = {
  __metatable = "glory kill",
  __tostring = function(kill) return "glory kill " .. kill.name end,
  __index = function(_, name)
    if optional_fields[name] then return nil end
    return verbs[name] or check.known(name, order.keys(verbs), "verb", " in a glory kill")
  end,
}

--- Passes on a verb's results or its error. But a kill just ends if a blast or a bullet has taken
--- what it was going to hold, which is no fault of its script.
---@param kill prelude.RunningKill
---@param succeeded boolean
---@return any ...
local function finish_verb(kill, succeeded, ...)
  if succeeded then return ... end
  local lost = type((...)) == "string" and (...):match('nothing is left of "(.*)"$')
  if not kill.initial_places[lost] then error((...), 0) end
  native.glory_finish()
  native.gore.wait()
end

--- Defines a verb, which only works while its own kill plays.
---@param name string
---@param body fun(kill: prelude.RunningKill, ...): ...
function kill_api.verb(name, body)
  verbs[name] = function(kill, ...)
    if getmetatable(kill) ~= "glory kill" then native.fail(("call it with a colon: kill:%s(...)"):format(name)) end
    if native.glory_playing() ~= kill.number then native.fail("this glory kill is over") end
    return finish_verb(kill, pcall(body, kill, ...))
  end
end

--- A verb's options laid over its defaults, in which `false` marks one that has none.
---@param given any
---@param defaults table<string, any>
---@return table<string, any>
function kill_api.options(given, defaults)
  local all = { ease = "smooth", arc = false, wait = true }
  for name, value in pairs(defaults) do all[name] = value end
  check.map(given or {}, "options", function(value, name)
    if all[name] == nil then check.known(name, order.keys(all), "option") end
    if type(all[name]) == "number" then check.type(value, name, "number") end
    all[name] = value
  end)
  return all
end

--- From { right, up, ahead } to the world.
---@param kill prelude.RunningKill
---@param way gore.VectorLike
---@param flip? number -1 mirrors it once more
---@return gore.Vector
function kill_api.in_world(kill, way, flip)
  local x, y, z = vector.components(way)
  return kill.ahead:cross(up) * (x * kill.handed * (flip or 1)) + up * y + kill.ahead * z
end

--- Adds a verb's timing to a motion.
---@param kill prelude.RunningKill
---@param how table
---@param fields table
---@param flip? number
---@return table
function kill_api.timed(kill, how, fields, flip)
  fields.seconds, fields.ease = how.seconds, how.ease
  fields.arc = how.arc and kill_api.in_world(kill, how.arc, flip) or nil
  return fields
end

---@param how table
function kill_api.await(how)
  if how.wait and how.seconds > 0 then native.gore.wait(how.seconds) end
end

---@param target any a name or a part
---@return string
function kill_api.name_of(target)
  if type(target) == "userdata" then return target.name end
  check.type(target, "target", "string")
  return target
end

--- The point that a name, a part or a point stands for.
---@param place any
---@return gore.Vector
function kill_api.point_of(place)
  return type(place) == "table" and new_vector(place) or (motion.locate(kill_api.name_of(place)))
end

--- Starts a kill. Its script runs from the next tick.
---@param declaration prelude.GloryKill
---@param situation gore.GlorySituation
---@param api table
---@return gore.GloryKill
function kill_api.begin(declaration, situation, api)
  local kill = setmetatable({
    name = declaration.name, victim = situation.victim, part = situation.part, side = situation.side,
    weapon = situation.weapon, ahead = nearby.ahead(situation),
    wall = declaration.wall and nearby.wall(situation, declaration.wall),
    ledge = declaration.ledge and nearby.ledge(situation, declaration.ledge),
    api = api, clips = declaration.clips, handed = 1, held = {}, initial_places = {},
  }, metatable)
  for _, name in ipairs(declaration.needs or {}) do kill.initial_places[name] = true end
  for _, part in ipairs(kill.victim:parts()) do
    kill.initial_places[part.name], kill.initial_places[part.zone] = true, true
  end
  kill.number = native.glory_begin(kill.victim, kill.name, situation.from, situation.aim, function()
    native.gore.wait() -- so that the handlers of a stagger in the same tick cannot undo what follows
    kill.victim:play("idle", { fade = settling_seconds })
    camera.direct(kill)
    local run = assert(declaration.run) -- a local, so that an error in its tail call can be traced to it
    run(kill)
    if kill.taken and native.glory_playing() == kill.number then kill:leave() end
    if native.glory_playing() == kill.number then native.glory_finish() end
  end)
  return kill
end

return kill_api
