-- enemy:glory_kill and gore.glory_kill: declaring kills, and starting the one that fits.
local check = require("prelude.check")
local choice = require("rules.glory_choice")
local clips = require("rules.glory_clips")
local clip_verbs = require("rules.glory_clip_verbs")
local enemies = require("prelude.enemies")
local native = require("vm.native")
local order = require("vm.order")
local kill_api = require("rules.glory_verbs")
local nearby = require("rules.glory_surroundings")

require("rules.glory_limb_verbs")
require("rules.glory_stage_verbs")
require("rules.glory_weapon_verbs")

--- A kill as it was declared, with its lists and its range spelt out.
---@class prelude.GloryKill
---@field name string
---@field file string
---@field line integer
---@field stock? boolean
---@field run? fun(kill: gore.GloryKill) nil takes an inherited kill away
---@field clips? prelude.KillClips
---@field replaces? prelude.GloryKill an earlier one of the same enemy
---@field aim? string[]
---@field from? string[]
---@field weapon? string[]
---@field needs? string[]
---@field distance number[]
---@field wall? number
---@field ledge? number
---@field room? number
---@field weight number
---@field when? fun(situation: gore.GlorySituation): boolean?, string?

---@class (partial) prelude.Definition
---@field glory_kills? prelude.GloryKill[]

---@class (partial) prelude.Load
---@field glory_history string[] the kills played lately, newest first

local usual_reach = 2 -- metres
local longest_name = 63
local at_the_ready = { 0.3, -0.3, 0.36 } -- where a weapon waits, clear of the victim

---@param value any
---@param field string
---@return string[]
local function names(value, field)
  if type(value) == "string" then return { value } end
  check.strings(value, field)
  return { unpack(value) }
end

---@param value any
---@param field string
---@return number
local function amount(value, field)
  check.type(value, field, "number")
  if value < 0 or value ~= value or value > 1e6 then
    native.fail(("%q must be from 0 to a million"):format(field), field)
  end
  return value
end

---@param value any
---@param field string
---@return function
local function callable(value, field)
  check.type(value, field, "function")
  return value
end

--- How each field of a declaration is checked, and what is kept of it.
---@type table<string, fun(value: any, field: string): any>
local readers = {
  aim = names, weapon = names, needs = names,
  wall = amount, ledge = amount, room = amount, weight = amount,
  when = callable, run = callable,
  clips = function(value) return value end,
  from = function(value, field)
    local sides = names(value, field)
    for _, side in ipairs(sides) do check.known(side, nearby.sides, "side", " in from") end
    return sides
  end,
  distance = function(value, field)
    if type(value) ~= "table" then return { 0, amount(value, field) } end
    return { amount(value[1], field), amount(value[2], field) }
  end,
}

---@param definition prelude.Definition
---@param name any
---@param fields any
function enemies.kind.methods.glory_kill(definition, name, fields)
  check.type(name, "name", "string")
  if name == "" or #name > longest_name then
    native.fail(("a glory kill's name takes 1 to %d characters"):format(longest_name))
  end
  local file, line = native.caller()
  local kill = { name = name, file = file, line = line, distance = { 0, usual_reach }, weight = 1 }
  kill.stock = definition.stock
  if fields ~= false then
    check.map(fields, "fields", function(value, field)
      check.known(field, order.keys(readers), "field")
      kill[field] = readers[field](value, field)
    end)
    if fields.clips then
      kill.clips = clips.read(fields.clips, name, file)
      kill.run = kill.run or clip_verbs.plain_script(kill.weapon ~= nil)
    end
    if not kill.run then native.fail(("glory kill %q needs a \"run\" function, or \"clips\""):format(name)) end
  end
  definition.glory_kills = definition.glory_kills or {}
  local place = #definition.glory_kills + 1
  for index, earlier in ipairs(definition.glory_kills) do
    if earlier.name == name then place, kill.replaces = index, earlier end
  end
  definition.glory_kills[place] = kill
end

--- Checks that an enemy's own kills name real places on its body.
---@param load prelude.Load
---@param definition prelude.Definition
local function check_places(load, definition)
  local known = native.names("zones")
  for _, place in ipairs(load.bodies[definition.name]) do known[#known + 1] = place end
  for _, kill in ipairs(definition.glory_kills) do
    for _, field in ipairs({ "aim", "needs" }) do
      for _, place in ipairs(kill[field] or {}) do
        check.blaming(kill, check.known, place, known, "zone, part or organ", " in " .. field)
      end
    end
    local problem = kill.clips and native.glory_prepare_clips(kill.clips.def, definition.name)
    if problem then
      check.blaming(kill, native.fail, ("%q cannot play glory kill %q: %s"):format(definition.name, kill.name, problem))
    end
    for _, marker in ipairs(kill.clips and kill.clips.markers or {}) do
      check.blaming(kill, clip_verbs.check, marker[2], known)
    end
  end
end

--- Imports the files of the kills that a game declares, and checks their markers.
---@param definition prelude.Definition
local function check_clips(definition)
  for _, kill in ipairs(definition.glory_kills) do
    if kill.clips and kill.stock then
      pcall(clips.load, kill.clips) -- a host may leave out the stock files, and so those kills
    elseif kill.clips then
      check.blaming(kill, clips.load, kill.clips)
      for _, marker in ipairs(kill.clips.markers) do check.blaming(kill, clip_verbs.check, marker[2]) end
    end
  end
end

--- Retargets an enemy's clips, and the hero's, now rather than in the frame of a kill.
---@param load prelude.Load
---@param name string
local function prepare_clips(load, name)
  for _, candidate in ipairs(choice.declared(load, name)) do
    local def = candidate.kill.clips and candidate.kill.clips.def
    if def and not native.glory_prepare_clips(def, name) then native.glory_prepare_clips(def) end
  end
end

---@param load prelude.Load
---@param request? gore.GloryRequest
---@return gore.GloryKill?
---@return string? reason
local function start(load, request)
  native.glory_check_request(request)
  local playing, has_control = native.glory_playing()
  if not has_control then
    return nil, playing > 0 and "a glory kill is already playing" or "the player does not have control"
  end
  local situation, problem = nearby.situation(request or {})
  if not situation then return nil, problem end
  local chosen, reason = choice.choose(load, situation, request and request.force)
  if not chosen then return nil, reason end
  -- A forced kill gets a weapon that it can use.
  if chosen.weapon and not choice.takes_weapon(load, chosen, situation.weapon) then
    situation.weapon = chosen.weapon[1]
  end
  local kill = kill_api.begin(chosen, situation, load.environment.gore)
  native.glory_arm(situation.weapon)
  if native.glory_weapon() then kill:brandish(at_the_ready, { wait = false }) end
  return kill
end

---@type prelude.Feature
return {
  install = function(load, gore)
    load.glory_history = {}
    function gore.glory_kill(request) return start(load.in_force("gore.glory_kill"), request) end
    gore.glory = { cancel = native.glory_cancel }
    function gore.glory.playing() return native.glory_playing() > 0 end

    function gore.glory.explain(request)
      native.glory_check_request(request)
      local situation, problem = nearby.situation(request or {})
      if not situation then return {}, problem end
      return choice.explain(load.in_force("gore.glory.explain"), situation, request and request.force)
    end
  end,

  finish = function(load)
    for _, name in ipairs(load.enemies.names) do
      local definition = load.enemies.by_name[name]
      if definition.glory_kills then check_clips(definition) end
      if definition.glory_kills and load.bodies[name] and not definition.stock then check_places(load, definition) end
    end
    for _, name in ipairs(load.enemies.names) do
      if load.bodies[name] then prepare_clips(load, name) end
    end
    load.on_enemy_built = function(name) prepare_clips(load, name) end
  end,

  entry_points = { glory_kill = start, glory_kills = choice.names },
}
