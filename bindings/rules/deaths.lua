-- Death tables, and what else an enemy may declare about how it moves, staggers and dies.
local check = require("prelude.check")
local decisions = require("rules.decisions")
local enemies = require("prelude.enemies")
local native = require("vm.native")
local order = require("vm.order")

---@class prelude.Death
---@field name string
---@field fields gore.DeathFields|false false for one that is only declared to be dropped
---@field file string
---@field line integer

---@class (partial) prelude.Definition
---@field deaths? prelude.Death[] its own, in order

local directions = { "front", "behind", "left", "right" }

--- The load in use. A scene outlives a reload, and must see the new declarations.
local current ---@type prelude.Load

---@param low number
---@param high number
---@return fun(value: any, field: string)
local function number_within(low, high)
  return function(value, field)
    check.type(value, field, "number")
    local fits = value >= low and value <= high
    if not fits then native.fail(("%q must be from %g to %g"):format(field, low, high), field) end
  end
end

---@param value any
---@param field string
local function check_function(value, field) check.type(value, field, "function") end

---@param names string|string[]|nil
---@return string[]
local function listed(names) return type(names) == "table" and names or { names } end

---@param value any
---@param field string
local function check_names(value, field) check.strings(listed(value), field) end

local enemy_fields = enemies.kind.fields
enemy_fields.attack_time = number_within(0, 60)
enemy_fields.knock_down_speed = number_within(0, math.huge)
enemy_fields.safe_landing = number_within(0, math.huge)
enemy_fields.deadly_landing = number_within(0, math.huge)
enemy_fields.stumble_speed = number_within(0, math.huge)
enemy_fields.injured_at = number_within(0, math.huge)
enemy_fields.fracture_at = number_within(0, math.huge)
enemy_fields.dangle_chance = number_within(0, 1)
enemy_fields.writhe_seconds = number_within(0, 3600)
enemy_fields.stagger_below = number_within(0, 1)
enemy_fields.stagger_seconds = number_within(0, 3600)
function enemy_fields.behavior(behavior, field)
  if behavior ~= false then check_function(behavior, field) end
end

local death_fields = {
  run = check_function,
  when = check_function,
  weight = number_within(0, 1e9),
  min_impulse = number_within(0, math.huge),
  max_impulse = number_within(0, math.huge),
  zone = check_names,
  weapon = check_names,
  damage_type = check_names,
  kind = check_names,
  from = check_names,
}

---@param definition prelude.Definition
---@param name any
---@param fields any
function enemies.kind.methods.death(definition, name, fields)
  check.type(name, "name", "string")
  if fields ~= false then
    local copy = {}
    check.map(fields, "fields", function(value, field)
      check.known(field, order.keys(death_fields), "field")
      death_fields[field](value, field)
      copy[field] = value
    end)
    check_function(copy.run, "run")
    for _, from in ipairs(listed(copy.from)) do check.known(from, directions, "direction", " in from") end
    for _, zone in ipairs(listed(copy.zone)) do check.known(zone, native.names("zones"), "zone") end
    for _, kind in ipairs(listed(copy.kind)) do check.known(kind, { "humanoid", "quadruped", "creature" }, "kind") end
    fields = copy
  end
  definition.deaths = definition.deaths or {}
  local file, line = native.caller()
  for _, earlier in ipairs(definition.deaths) do
    if earlier.name == name then
      native.fail(("the death %q is already declared at %s:%d"):format(name, earlier.file, earlier.line))
    end
  end
  table.insert(definition.deaths, { name = name, fields = fields, file = file, line = line })
end

--- The side of the victim that the hit came from.
---@param victim gore.Actor
---@param hit gore.Hit
---@return string
local function came_from(victim, hit)
  local forward = victim:forward()
  local ahead, left = -forward:dot(hit.direction), forward:cross({ 0, 1, 0 }):dot(hit.direction)
  if math.abs(ahead) >= math.abs(left) then return ahead >= 0 and "front" or "behind" end
  return left > 0 and "left" or "right"
end

local fact_names = { "damage_type", "kind", "zone", "from", "weapon" }

---@param victim gore.Actor
---@param hit gore.Hit
---@return table<string, any>
local function facts_of(victim, hit)
  return {
    damage_type = hit.damage_type or "none", kind = victim:kind(), zone = hit.zone, from = came_from(victim, hit),
    weapon = hit.weapon or "none", impulse = hit.impulse:length(),
  }
end

---@param wanted string|string[]
---@param fact string
---@return boolean
local function is_wanted(wanted, fact)
  if type(wanted) ~= "table" then return wanted == fact end
  for index = 1, #wanted do
    if wanted[index] == fact then return true end
  end
  return false
end

--- Why a death does not fit, or nil if it does.
---@param fields gore.DeathFields
---@param facts table<string, any>
---@param victim gore.Actor
---@param hit gore.Hit
---@return string?
local function why_rejected(fields, facts, victim, hit)
  for index = 1, #fact_names do
    local field = fact_names[index]
    local wanted = fields[field]
    if wanted and not is_wanted(wanted, facts[field]) then
      local names = type(wanted) == "table" and table.concat(wanted, " or ") or wanted
      return ("%s is %s, not %s"):format(field, facts[field], names)
    end
  end
  local impulse = facts.impulse
  if impulse < (fields.min_impulse or 0) then return ("an impulse of %.0f is too light"):format(impulse) end
  if impulse > (fields.max_impulse or math.huge) then return ("an impulse of %.0f is too heavy"):format(impulse) end
  if fields.weight == 0 then return "its weight is 0" end
  if not fields.when then return nil end
  local allowed, reason = fields.when(victim, hit)
  return not allowed and tostring(reason or "its \"when\" says no") or nil
end

--- If any of the deaths that fit names a damage type, rules out those that name none.
---@param fitting gore.DeathChance[]
---@param by_name table<string, gore.DeathFields|false>
---@return gore.DeathChance[] fitting
local function prefer_typed(fitting, by_name)
  local typed, others = {}, {}
  for _, entry in ipairs(fitting) do table.insert(by_name[entry.name].damage_type and typed or others, entry) end
  if #typed == 0 then return fitting end
  for _, entry in ipairs(others) do entry.chance, entry.reason = 0, "a death for its damage type fits" end
  return typed
end

--- Every death that the victim has, with its chance; and the fields of each, by name.
---@param victim gore.Actor
---@param hit gore.Hit
---@return gore.DeathChance[]
---@return table<string, gore.DeathFields|false>
local function death_chances(victim, hit)
  if type(victim) ~= "userdata" or type(hit) ~= "table" or getmetatable(hit.impulse) ~= "vector" then
    native.fail("expected a victim, and the hit that a handler was given")
  end
  ---@cast victim gore.Actor
  local chances, by_name, fitting = {}, {}, {}
  local definition, facts = current.enemies:find(victim.enemy), facts_of(victim, hit)
  for _, layer in ipairs(definition and definition.layers or {}) do
    local outranked = #fitting > 0 and "a death of the enemy's own fits" or nil
    for _, death in ipairs(layer.deaths or {}) do
      local fields = death.fields
      if by_name[death.name] == nil and fields then
        local reason = why_rejected(fields, facts, victim, hit) or outranked
        table.insert(chances, { name = death.name, chance = reason and 0 or fields.weight or 1, reason = reason })
        if not reason then table.insert(fitting, chances[#chances]) end
      end
      if by_name[death.name] == nil then by_name[death.name] = fields end
    end
  end
  fitting = prefer_typed(fitting, by_name)
  -- What a seeded hit does must not depend on earlier kills.
  local total, latest = 0, not hit.seed and decisions.history.deaths[victim.enemy]
  for _, entry in ipairs(fitting) do
    entry.reason = "it fits"
    if #fitting > 1 and entry.name == latest then entry.chance, entry.reason = 0, "it was the last" end
    total = total + entry.chance
  end
  for _, entry in ipairs(fitting) do entry.chance = entry.chance / total end
  return chances, by_name
end

--- When hundreds die at once, their deaths start over the next few ticks, so that no frame is late.
local most_in_a_tick = 32
local starting = { time = -1, count = 0 }

---@return boolean waited
local function await_turn()
  local waited = false
  while true do
    local now = native.gore.time()
    if starting.time ~= now then starting.time, starting.count = now, 0 end
    if starting.count < most_in_a_tick then break end
    native.gore.wait()
    waited = true
  end
  starting.count = starting.count + 1
  return waited
end

---@param victim gore.Actor
---@param hit gore.Hit
---@param name? string
---@return string? name
local function play(victim, hit, name)
  if await_turn() and not victim:exists() then return nil end
  local chances, by_name = death_chances(victim, hit)
  if name == nil then
    local left = native.random()
    for _, entry in ipairs(chances) do
      if entry.chance > 0 and left >= 0 then name, left = entry.name, left - entry.chance end
    end
  elseif not by_name[name] then
    by_name[name] = nil
    check.known(name, order.keys(by_name), "death")
  end
  decisions.latest.death = { enemy = victim.enemy, chosen = name, options = chances }
  if not name then return nil end
  decisions.history.deaths[victim.enemy] = name
  victim.data.death = { name = name, chances = chances }
  local fields = by_name[name] --[[@as gore.DeathFields]]
  fields.run(victim, hit)
  return name
end

---@type prelude.Feature
return {
  install = function(load, gore)
    gore.deaths = { play = play, explain = function(victim, hit) return (death_chances(victim, hit)) end }

    function gore.enemy_field(enemy, field)
      local name = type(enemy) == "userdata" and enemy.enemy or enemy
      check.type(name, "enemy", "string")
      check.type(field, "field", "string")
      return load.in_force("gore.enemy_field").enemies:field(name, field)
    end
  end,

  finish = function(load)
    for _, name in ipairs(load.enemies.names) do
      for _, death in ipairs(load.enemies.by_name[name].deaths or {}) do
        for _, weapon in ipairs(listed(death.fields and death.fields.weapon or nil)) do
          check.blaming(death, check.known, weapon, load.weapons.names, "weapon")
        end
      end
    end
  end,

  adopt = function(load) current = load end,
}
