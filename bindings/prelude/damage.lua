-- Hit weights and dismemberment thresholds: checking their tables, and looking answers up in them.
-- A definition's own entry always beats an inherited one; within one, the more exact name wins.
local check = require("prelude.check")
local native = require("vm.native")

local damage = {}

local largest_weight = 1e9

---@class (partial) prelude.Definition
---@field weighs_by_function? boolean
---@field thresholds? table<string, table<string, table>> those asked for so far, by damage type and part

--- "left_forearm" and "front_left_shin" also answer to "forearm" and "shin".
---@param name string
---@return string
function damage.sideless(name)
  if not name:find("t_", 1, true) then return name end
  return name:match("left_(.+)") or name:match("right_(.+)") or name
end

---@param value any
---@return boolean
local function is_weight(value)
  return type(value) == "number" and value >= 0 and value <= largest_weight
end

---@param weights any
---@param field string
function damage.check_weights(weights, field)
  if type(weights) == "function" then return end
  check.map(weights, field, function(weight, name)
    if not is_weight(weight) and type(weight) ~= "function" then
      native.fail(("the weight of %q must be a number from 0 up, or a function"):format(name), name)
    end
  end)
end

--- A threshold is a multiple of full health, false for never, or a table of those by damage type.
---@param threshold any
---@param field string
function damage.check_threshold(threshold, field)
  local function check_one(value, name)
    if value ~= false and not (type(value) == "number" and value > 0) then
      native.fail(("%q must be a multiple of the enemy's health above 0, or false"):format(name), name)
    end
  end
  if type(threshold) == "table" then return check.map(threshold, field, check_one) end
  check_one(threshold, field)
end

---@param thresholds any
---@param field string
function damage.check_part_thresholds(thresholds, field)
  if type(thresholds) ~= "table" then return damage.check_threshold(thresholds, field) end
  check.map(thresholds, field, damage.check_threshold)
end

---@param weight number|function|nil
---@param layer prelude.Definition
---@param hit gore.Hit
---@param actor gore.Actor
---@return number?
local function evaluate(weight, layer, hit, actor)
  if type(weight) == "function" then weight = weight(hit, actor) end
  if weight ~= nil and not is_weight(weight) then
    local problem = "a hit weight must be a number from 0 up, or nil, not " .. tostring(weight)
    check.blaming(layer, native.fail, problem, "hit_weights")
  end
  return weight --[[@as number?]]
end

---@param layer prelude.Definition
---@param hit gore.Hit
---@param actor gore.Actor
---@param innards string[] the bones and organs on the hit's path
---@return number?
local function weigh_layer(layer, hit, actor, innards)
  local weights = layer.fields.hit_weights
  if type(weights) ~= "table" then return evaluate(weights, layer, hit, actor) end
  local heaviest
  for _, name in ipairs(innards) do
    local weight = evaluate(weights[name] or weights[damage.sideless(name)], layer, hit, actor)
    if weight then heaviest = math.max(heaviest or 0, weight) end
  end
  if heaviest then return heaviest end
  for _, name in ipairs({ hit.slice or hit.part, hit.part, damage.sideless(hit.part), hit.zone }) do
    local weight = evaluate(weights[name], layer, hit, actor)
    if weight then return weight end
  end
end

--- Whether any of its weights is a function, which may read all of a hit.
---@param definition? prelude.Definition
---@return boolean
function damage.weighs_by_function(definition)
  if not definition then return false end
  if definition.weighs_by_function == nil then
    local found = false
    for _, layer in ipairs(definition.layers) do
      local weights = layer.fields.hit_weights
      for _, weight in next, type(weights) == "table" and weights or { weights } do
        found = found or type(weight) == "function"
      end
    end
    definition.weighs_by_function = found
  end
  return definition.weighs_by_function
end

---@param definition? prelude.Definition
---@param hit gore.Hit
---@param actor gore.Actor
---@param innards string[]
---@return number
function damage.weigh(definition, hit, actor, innards)
  for _, layer in ipairs(definition and definition.layers or {}) do
    local weight = weigh_layer(layer, hit, actor, innards)
    if weight then return weight end
  end
  return 1
end

---@param threshold any
---@param damage_type string
---@return number|false|nil
local function for_damage_type(threshold, damage_type)
  if type(threshold) ~= "table" then return threshold end
  if threshold[damage_type] ~= nil then return threshold[damage_type] end
  return threshold.other
end

--- The threshold, and how many layers down it was found.
---@param definition? prelude.Definition
---@param field string
---@param names? string[] a part's names, most exact first; nil for a threshold of the whole body
---@param damage_type string
---@return number threshold
---@return number depth
local function find_threshold(definition, field, names, damage_type)
  for depth, layer in ipairs(definition and definition.layers or {}) do
    local declared, found = layer.fields[field], nil
    if names and type(declared) == "table" then
      for _, name in ipairs(names) do
        if found == nil then found = for_damage_type(declared[name], damage_type) end
      end
    else
      found = for_damage_type(declared, damage_type)
    end
    if found ~= nil then return found or math.huge, depth end
  end
  return math.huge, math.huge
end

--- The sever, burst and gib thresholds, each followed by whether it applies to a killing blow: it
--- does unless the enemy's death handler overrides the definition that set it.
---@param enemies prelude.Registry
---@param enemy string
---@param part string
---@param zone string
---@param damage_type string
---@return number, boolean, number, boolean, number, boolean
function damage.thresholds(enemies, enemy, part, zone, damage_type)
  local definition = enemies:find(enemy)
  local known = definition and definition.thresholds or {}
  if definition then definition.thresholds = known end
  local by_part = known[damage_type] or {}
  known[damage_type] = by_part
  if not by_part[part] or by_part[part].zone ~= zone then
    local names, _, handler_depth = { part, damage.sideless(part), zone }, enemies:handler(enemy, "death")
    local sever, sever_depth = find_threshold(definition, "sever_at", names, damage_type)
    local burst, burst_depth = find_threshold(definition, "burst_at", names, damage_type)
    local gib, gib_depth = find_threshold(definition, "gib_at", nil, damage_type)
    by_part[part] = {
      sever, sever_depth <= handler_depth, burst, burst_depth <= handler_depth, gib, gib_depth <= handler_depth,
      zone = zone,
    }
  end
  local found = by_part[part]
  return found[1], found[2], found[3], found[4], found[5], found[6]
end

return damage
