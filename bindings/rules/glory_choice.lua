-- Which glory kill plays, and why each of the others does not.
local clips = require("rules.glory_clips")
local damage = require("prelude.damage")
local decisions = require("rules.decisions")
local native = require("vm.native")
local nearby = require("rules.glory_surroundings")

local choice = {}

--- A kill's chance comes back over this many others.
local history_length = 8
local stock_rank = 1000

---@param list string[]
---@param ... string?
---@return boolean
local function includes(list, ...)
  for _, entry in ipairs(list) do
    for index = 1, select("#", ...) do
      if entry == select(index, ...) then return true end
    end
  end
  return false
end

--- The kills that an enemy has or inherits. A lower rank beats a higher; all stock kills share one.
---@param load prelude.Load
---@param enemy string
---@return { kill: prelude.GloryKill, rank: integer }[]
function choice.declared(load, enemy)
  local found, seen = {}, {}
  local definition = load.enemies:find(enemy)
  for depth, layer in ipairs(definition and definition.layers or {}) do
    for _, kill in ipairs(layer.glory_kills or {}) do
      if kill.run and not seen[kill.name] then
        found[#found + 1] = { kill = kill, rank = layer.stock and stock_rank or depth }
      end
      seen[kill.name] = true
    end
  end
  return found
end

---@param kill prelude.GloryKill
---@param victim gore.Actor
---@return string? name the first thing that it needs and the victim lacks
local function missing(kill, victim)
  for _, name in ipairs(kill.needs or {}) do
    if not victim:has(name) then return name end
  end
end

--- What even a forced kill cannot do without.
---@param kill prelude.GloryKill
---@param situation gore.GlorySituation
---@return string? reason
local function unmet_requirement(kill, situation)
  local lacks = missing(kill, situation.victim)
  if lacks then return ("it has no %s"):format(lacks) end
  if kill.wall and not nearby.wall(situation, kill.wall) then return ("no wall within %g m"):format(kill.wall) end
  if kill.ledge and not nearby.ledge(situation, kill.ledge) then return ("no ledge within %g m"):format(kill.ledge) end
  return kill.clips and clips.problem(kill.clips, situation.victim)
end

--- Whether the weapon is one of the kill's, or extends one.
---@param load prelude.Load
---@param kill prelude.GloryKill
---@param weapon? string
---@return boolean
function choice.takes_weapon(load, kill, weapon)
  local definition = load.weapons.by_name[weapon]
  for _, layer in ipairs(definition and definition.layers or { { name = weapon } }) do
    if includes(kill.weapon or {}, layer.name) and not (kill.stock and layer.hides) then return true end
  end
  return false
end

---@param load prelude.Load
---@param kill prelude.GloryKill
---@param situation gore.GlorySituation
---@return string? reason
local function why_rejected(load, kill, situation)
  local part, nearest, furthest = situation.part, kill.distance[1], kill.distance[2]
  if situation.victim:down() then
    if not kill.from then return "it is down, which takes a kill from above" end
  elseif not situation.victim:staggered() then
    return "it is not staggered"
  end
  if situation.distance > furthest then return ("too far: %.1f m, over %g"):format(situation.distance, furthest) end
  if situation.distance < nearest then return ("too near: %.1f m, under %g"):format(situation.distance, nearest) end
  if nearby.is_hidden(situation) then return "the level is in the way" end
  if kill.aim and not includes(kill.aim, part.name, part.zone, damage.sideless(part.name)) then
    return ("aimed at the %s, not the %s"):format(part.name, table.concat(kill.aim, " or "))
  end
  if kill.from and not includes(kill.from, situation.side) then
    return ("the side is %s, not %s"):format(situation.side, table.concat(kill.from, " or "))
  end
  if kill.weapon and not choice.takes_weapon(load, kill, situation.weapon) then
    return ("the weapon is not %s"):format(table.concat(kill.weapon, " or "))
  end
  if kill.room and not nearby.has_room(situation, kill.room) then
    return ("less than %g m of room"):format(kill.room)
  end
  if kill.weight == 0 then return "its weight is 0" end
  local reason = unmet_requirement(kill, situation)
  if reason or not kill.when then return reason end
  reason = "its \"when\" failed"
  native.glory_ask(function()
    local fits, why = kill.when(situation)
    reason = not fits and (type(why) == "string" and why or "its \"when\" said no") or nil
  end)
  return reason
end

--- From nearly 0 for the kill that played last, up to 1 for one that has not played lately.
---@param load prelude.Load
---@param name string
---@return number
local function recency_weight(load, name)
  for age, played in ipairs(load.glory_history) do
    if played == name then return math.max((age - 1) / history_length, 1e-4) ^ 2 end
  end
  return 1
end

---@param load prelude.Load
---@param situation gore.GlorySituation
---@param force? string
---@return gore.GloryVerdict[]
---@return prelude.GloryKill[] kills in the same order
local function evaluate(load, situation, force)
  local candidates = choice.declared(load, situation.victim.enemy)
  local verdicts, kills, best_rank, total = {}, {}, math.huge, 0
  for index, candidate in ipairs(candidates) do
    local kill = candidate.kill
    local reason = "another is forced" ---@type string?
    if force == kill.name then reason = unmet_requirement(kill, situation) end
    if not force then reason = why_rejected(load, kill, situation) end
    verdicts[index], kills[index] = { name = kill.name, chance = 0, reason = reason }, kill
    if not reason then best_rank = math.min(best_rank, candidate.rank) end
  end
  for index, verdict in ipairs(verdicts) do
    if not verdict.reason and candidates[index].rank > best_rank then verdict.reason = "the enemy's own kill fits" end
    if not verdict.reason then
      verdict.chance = force and 1 or kills[index].weight * recency_weight(load, verdict.name)
    end
    total = total + verdict.chance
  end
  for _, verdict in ipairs(total > 0 and verdicts or {}) do verdict.chance = verdict.chance / total end
  return verdicts, kills
end

---@param load prelude.Load
---@param situation gore.GlorySituation
---@param force? string
---@return gore.GloryVerdict[]
function choice.explain(load, situation, force) return (evaluate(load, situation, force)) end

--- The reason for which most were refused.
---@param verdicts gore.GloryVerdict[]
---@param force? string
---@return string
local function summarise(verdicts, force)
  local names, counts, commonest, most = {}, {}, "it has no glory kills", 0
  for index, verdict in ipairs(verdicts) do
    local reason = verdict.reason or ""
    if verdict.name == force then return reason end
    names[index], counts[reason] = verdict.name, (counts[reason] or 0) + 1
    if counts[reason] > most then commonest, most = reason, counts[reason] end
  end
  if force then return ("it has no glory kill %q%s"):format(force, native.suggest(force, names)) end
  if most == #verdicts then return commonest end
  return ("%s (%d of its %d kills; see gore.glory.explain)"):format(commonest, most, #verdicts)
end

---@param load prelude.Load
---@param situation gore.GlorySituation
---@param force? string
---@return prelude.GloryKill?
---@return string? reason
function choice.choose(load, situation, force)
  force = force or decisions.forced.glory
  local verdicts, kills = evaluate(load, situation, force)
  local chosen, left
  for index, verdict in ipairs(verdicts) do
    if not verdict.reason and (not left or left >= 0) then
      chosen, left = kills[index], (left or native.random()) - verdict.chance
    end
  end
  decisions.latest.glory = { enemy = situation.victim.enemy, chosen = chosen and chosen.name, options = verdicts }
  if not chosen then return nil, summarise(verdicts, force) end
  table.insert(load.glory_history, 1, chosen.name)
  load.glory_history[history_length + 1] = nil
  return chosen
end

--- The names of the kills that the actor's body allows.
---@param load prelude.Load
---@param actor gore.Actor
---@return string[]
function choice.names(load, actor)
  local names = {}
  for _, candidate in ipairs(choice.declared(load, actor.enemy)) do
    local kill = candidate.kill
    local fits = not missing(kill, actor) and not (kill.clips and clips.problem(kill.clips, actor))
    if fits then names[#names + 1] = kill.name end
  end
  return names
end

return choice
