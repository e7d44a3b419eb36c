-- Lists of named rules, and the chance that they give a predicted shot.
local check = require("prelude.check")
local native = require("vm.native")

local rules = {}

---@class prelude.Named an entry of a list in which a name appears once
---@field name string
---@field value any false leaves the name out
---@field file string
---@field line integer

--- Adds an entry, or replaces the one of that name where it stands.
---@param list prelude.Named[]
---@param entry prelude.Named
local function put(list, entry)
  local place = 1
  while list[place] and list[place].name ~= entry.name do place = place + 1 end
  list[place] = entry
end

---@param list prelude.Named[]
---@param name any
---@param value any
function rules.declare(list, name, value)
  check.type(name, "name", "string")
  local file, line = native.caller()
  put(list, { name = name, value = value, file = file, line = line })
end

---@param list prelude.Named[]
---@param name any
---@param rule any
function rules.add(list, name, rule)
  if rule ~= false then check.type(rule, "rule", "function") end
  rules.declare(list, name, rule)
end

--- The global rules, with those that an enemy has or inherits laid over them.
---@param global prelude.Named[]
---@param own table<prelude.Definition, prelude.Named[]>
---@param definition? prelude.Definition
---@return prelude.Named[]
function rules.of_enemy(global, own, definition)
  local list, layers = { unpack(global) }, definition and definition.layers or {}
  for depth = #layers, 1, -1 do
    for _, entry in ipairs(own[layers[depth]] or {}) do put(list, entry) end
  end
  return list
end

--- The product of the rules, at most 1; each one's answer; and the lowest answer, if it is under 1.
---@param list prelude.Named[]
---@param shot gore.PredictedShot
---@return number chance
---@return gore.RuleAnswer[] answers
---@return gore.RuleAnswer? limiting
function rules.ask(list, shot)
  local chance, answers, limiting, lowest = 1, {}, nil, 1
  for _, entry in ipairs(list) do
    if entry.value then
      local value, reason = entry.value(shot)
      if value == nil or value == true then value = 1 end
      if value ~= false and not (type(value) == "number" and value >= 0 and value < math.huge) then
        local problem = "rule %q must return a number from 0 up, a boolean or nil, not %s"
        check.blaming(entry, native.fail, problem:format(entry.name, tostring(value)))
      end
      local answer, factor = { name = entry.name, value = value, reason = reason and tostring(reason) }, value or 0
      answers[#answers + 1] = answer
      chance = factor > 0 and chance * factor or 0
      if factor < lowest then limiting, lowest = answer, factor end
    end
  end
  return math.min(chance, 1), answers, chance < 1 and limiting or nil
end

return rules
