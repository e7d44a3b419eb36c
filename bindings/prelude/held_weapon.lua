-- Weapons in the hand: weapon:hold, the `trigger` event, and gore.cut_rule.
local check = require("prelude.check")
local native = require("vm.native")
local weapons = require("prelude.weapons")

---@class prelude.Hold
---@field fields table<string, any>
---@field file? string the script that named its model

---@type table<prelude.Definition, prelude.Hold>
local holds = setmetatable({}, { __mode = "k" })

table.insert(weapons.kind.events, "trigger")

function weapons.kind.methods.hold(definition, fields)
  check.type(fields, "fields", "table")
  native.check_hold(fields, not definition.stock) -- a host may leave out the stock models
  local hold = holds[definition] or { fields = {} }
  for field, value in pairs(fields) do hold.fields[field] = value end
  if fields.model then hold.file = native.caller() end
  holds[definition] = hold
end

--- These describe one model, so a weapon that names its own does not inherit them.
local of_the_model = { scale = true, grip = true, model_forward = true, model_up = true, tip = true, support = true }

--- What a weapon says of how it is held, and for the rest what it inherits.
---@param definition prelude.Definition
---@return prelude.Hold
local function merged_hold(definition)
  local merged = { fields = {} }
  for _, layer in ipairs(definition.layers) do
    local hold = holds[layer] or { fields = {} }
    for field, value in pairs(hold.fields) do
      if not (merged.file and of_the_model[field]) then merged.fields[field] = merged.fields[field] or value end
    end
    merged.file = merged.file or hold.file
  end
  local fields = merged.fields
  if fields.grip and not fields.hand then
    local is_pistol = fields.handle == "pistol" or fields.handle ~= "hilt" and fields.muzzle
    fields.hand = is_pistol and "weapons/pistol.glb" or "weapons/sword.glb"
  end
  return merged
end

---@class (partial) prelude.Load
---@field cut_rule? function

---@type prelude.Feature
return {
  install = function(load, gore)
    function gore.cut_rule(rule)
      load.expect_declaring("gore.cut_rule")
      check.type(rule, "rule", "function")
      local earlier = load.cut_rule
      load.cut_rule = rule
      return earlier
    end
  end,

  finish = function(load)
    for _, name in ipairs(load.weapons.names) do
      local definition = load.weapons.by_name[name]
      local hold, trigger = merged_hold(definition), load.weapons:handler(name, "trigger")
      check.blaming(definition, native.build_hold, name, hold.fields, hold.file or "", trigger ~= nil)
    end
  end,

  entry_points = {
    cut_depth = function(load, hit, victim, bite)
      local depth = load.cut_rule and load.cut_rule(hit, victim, bite) or 0
      if type(depth) ~= "number" or depth ~= depth then
        local rule = "the rule given to gore.cut_rule must return metres, not %s"
        native.fail(rule:format(tostring(depth)))
      end
      return depth
    end,

    pull_trigger = function(load, name)
      local handler = load.weapons:handler(name, "trigger")
      if handler then native.queue(nil, handler, name) end
    end,
  },
}
