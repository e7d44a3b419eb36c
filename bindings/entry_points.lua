-- The Lua functions that C calls: loading, and everything that depends on which load is current.
local Registry = require("prelude.registry")
local check = require("prelude.check")
local damage = require("prelude.damage")
local decisions = require("rules.decisions")
local enemies = require("prelude.enemies")
local snapshot_table = require("prelude.table_snapshot")
local host_definitions = require("prelude.host_definitions")
local native = require("vm.native")
local order = require("vm.order")
local sandbox = require("vm.sandbox")
local substances = require("prelude.substances")
local vector = require("prelude.vector")
local weapons = require("prelude.weapons")

--- Everything that one run of the scripts declared. A reload makes a new one from nothing.
---@class prelude.Load
---@field path? string
---@field environment table
---@field modules table<string, any>
---@field in_stock boolean
---@field declaring boolean
---@field expect_declaring fun(what: string)
---@field in_force fun(what: string): prelude.Load the newest good load, which code that outlives a reload must ask
---@field enemies prelude.Registry
---@field weapons prelude.Registry
---@field bodies table<string, string[]> the enemies built so far, with the names in their bodies
---@field listeners table<string, function[]>
---@field scene? function

--- A module that adds to the API. `install` runs before a load's scripts, and `finish` after them;
--- an error in either fails the load. `entry_points` holds functions for C to call.
---@class prelude.Feature
---@field install? fun(load: prelude.Load, gore: table)
---@field finish? fun(load: prelude.Load)
---@field adopt? fun(load: prelude.Load) the load has succeeded, and is in force from now on
---@field notice? fun(load: prelude.Load, event: gore.Event) sees each event; it may queue tasks
---@field entry_points? table<string, fun(load: prelude.Load, ...): ...>

---@type prelude.Feature[]
local features = {}
local noticers = {} ---@type function[]
for index, name in ipairs(require("features")) do
  features[index] = require(name)
  noticers[#noticers + 1] = features[index].notice
end

local entry_points = {}
local current ---@type prelude.Load
local state = {} -- gore.state: it outlives reloads because no load owns it
local restore_state ---@type function? while a load runs
local checker ---@type prelude.Checker? while a check runs

---@param load prelude.Load
---@return table
local function make_api(load)
  local gore = sandbox.copy(native.gore)
  gore.vector, gore.state = vector.new, state

  function gore.enemy(name, fields) return load.enemies:declare(name, fields) end
  function gore.weapon(name, fields) return load.weapons:declare(name, fields) end

  function gore.enemies()
    local own, stock, registry = {}, {}, load.in_force("gore.enemies").enemies
    for _, name in ipairs(registry.names) do
      if registry:field(name, "model") then table.insert(registry.by_name[name].stock and stock or own, name) end
    end
    return own, stock
  end

  function gore.on(event, listener)
    load.expect_declaring("gore.on")
    check.type(event, "event", "string")
    check.type(listener, "listener", "function")
    load.listeners[event] = load.listeners[event] or {}
    table.insert(load.listeners[event], listener)
  end

  function gore.scene(body)
    load.expect_declaring("gore.scene")
    check.type(body, "scene", "function")
    load.scene = body
  end

  for _, feature in ipairs(features) do
    if feature.install then feature.install(load, gore) end
  end
  return setmetatable(gore, {
    __index = function(_, name) check.known(name, order.keys(gore), "name", " in gore") end,
  })
end

---@param path? string
---@return prelude.Load
local function begin_load(path)
  local load = {
    path = path, environment = sandbox.environment(), modules = {}, bodies = {}, listeners = {},
    in_stock = true, declaring = true,
  }
  function load.expect_declaring(what)
    if not load.declaring then native.fail(what .. " declares something, so it belongs at a file's top level") end
  end
  function load.in_force(what)
    if load.declaring then native.fail(what .. " reads what is declared, so it belongs in a handler") end
    return current
  end
  load.enemies, load.weapons = Registry.new(enemies.kind, load), Registry.new(weapons.kind, load)
  load.environment.gore = make_api(load)
  function load.environment.require(name) return (sandbox.require(load.declaring and load or current, name)) end
  restore_state = snapshot_table(state)
  native.blame()
  return load
end

---@param load prelude.Load
local function run_stock(load)
  sandbox.require(load, "enemies.fallbacks") -- a game with its own stock.lua has these too
  sandbox.require(load, "stock")
  load.in_stock = false
end

---@param load prelude.Load
---@param fallback_scene? string
local function run_scripts(load, fallback_scene)
  host_definitions.declare_enemies(load)
  if load.path then sandbox.run_file(load, load.path) end
  host_definitions.run_scripts(load)
  load.in_stock = true
  if fallback_scene and not load.scene then sandbox.require(load, fallback_scene) end
  load.in_stock, load.declaring = false, false
end

---@param load prelude.Load
---@param in_use string[]
local function finish_load(load, in_use)
  substances.link(load)
  enemies.finish(load, in_use)
  substances.check_innards(load, enemies.all_names)
  weapons.finish(load)
  for _, feature in ipairs(features) do
    if feature.finish then feature.finish(load) end
  end
end

---@param path? string
---@param fallback_scene? string
---@param in_use string[] the enemies that the world has built
function entry_points.load(path, fallback_scene, in_use)
  local load = begin_load(path)
  run_stock(load)
  run_scripts(load, fallback_scene)
  finish_load(load, in_use)
  current, restore_state = load, nil
  entry_points.merged_substances = load.substance_fields -- a table, which C reads
  for _, feature in ipairs(features) do
    if feature.adopt then feature.adopt(load) end
  end
end

--- After a load that failed: takes back what its top level did to gore.state.
function entry_points.undo_load()
  if restore_state then restore_state() end
  restore_state = nil
  native.blame()
end

---@param path string
function entry_points.check_trial(path)
  checker = checker or require("check.checker").new()
  local load = begin_load(path)
  checker:run(load, run_stock, run_scripts)
  finish_load(load, {})
end

---@param message string
---@return boolean again
function entry_points.check_failed(message) return assert(checker):failed(message) end

function entry_points.check_code() assert(checker):read_code() end

---@return string[] mistakes
function entry_points.check_end()
  local done = assert(checker)
  checker = nil
  return done:messages()
end

---@param name string
function entry_points.build_enemy(name) enemies.build(current, name) end

---@return function?
function entry_points.scene() return current.scene end

---@param actor gore.Actor
---@param hit gore.Hit
---@param innards string[]
---@return number
function entry_points.weigh(actor, hit, innards)
  return damage.weigh(current.enemies:find(actor.enemy), hit, actor, innards)
    * damage.weigh(current.weapons:find(hit.weapon), hit, actor, innards)
end

---@param enemy string
---@param weapon? string
---@return boolean
function entry_points.weighs_by_function(enemy, weapon)
  return damage.weighs_by_function(current.enemies:find(enemy))
    or damage.weighs_by_function(current.weapons:find(weapon))
end

function entry_points.thresholds(...) return damage.thresholds(current.enemies, ...) end

---@param event gore.Event
local function queue_own_handlers(event)
  local name, actor, hit = event.type, event.actor, event.hit
  if name == "hit" and hit and not hit.on_living then name = "corpse_hit" end
  -- A death that no hit caused is one that a script is already directing.
  local handler = actor and (hit or name ~= "death") and current.enemies:handler(actor.enemy, name)
  if actor and hit and name == "death" then handler = decisions.death_handler(current, actor, hit) end
  if handler then native.queue(name ~= "remove" and actor or nil, handler, actor, hit or event) end

  handler = name ~= "death" and current.weapons:handler(hit and hit.weapon or event.weapon, event.type)
  if handler and hit then native.queue(actor, handler, actor, hit) end
  if handler and not hit then native.queue(nil, handler, event) end
end

--- The hits that handlers may still hold, as a death that takes seconds does.
local held_hits = setmetatable({}, { __mode = "k" }) ---@type table<gore.Hit, true>

---@param origin gore.Vector
local function shift_hits(origin)
  for hit in next, held_hits do
    for _, field in ipairs({ "point", "exit" }) do
      if getmetatable(rawget(hit, field)) == "vector" then hit[field] = hit[field] - origin end
    end
  end
end

--- Queues the handlers for one event: the enemy's, the weapon's, and then those from gore.on.
---@param event gore.Event
---@param custom boolean
function entry_points.dispatch(event, custom)
  if event.hit then held_hits[event.hit] = true end
  if event.type == "origin_shift" and not custom then shift_hits(event.point) end
  if not custom then queue_own_handlers(event) end
  for index = 1, #noticers do noticers[index](current, event) end
  local listeners = current.listeners[event.type]
  if listeners then native.queue_each(listeners, event) end
end

entry_points.ordered_keys = order.keys

--- A table as JSON takes it: its values in order, and their names unless it is an array.
---@param subject table
---@return any[] values
---@return string[]? names
function entry_points.flatten(subject)
  if getmetatable(subject) == "vector" then return { vector.components(subject) } end
  local keys, values, is_array = order.keys(subject), {}, true
  for index, key in ipairs(keys) do
    if type(key) ~= "string" and type(key) ~= "number" then native.fail("an event's keys must be strings") end
    is_array = is_array and key == index
    keys[index], values[index] = tostring(key), rawget(subject, key)
  end
  return values, not is_array and keys or nil
end

for _, feature in ipairs(features) do
  for name, body in pairs(feature.entry_points or {}) do
    entry_points[name] = function(...) return body(current, ...) end
  end
end

return entry_points
