-- What the host has added to every load: its own enemies, and more scripts. See gore/definitions.h.
local enemies = require("prelude.enemies")
local native = require("vm.native")
local sandbox = require("vm.sandbox")

---@class prelude.Addition
---@field kind "enemy"|"hero"|"substance"|"script"
---@field name string an enemy's, or a script's path
---@field fields? table an enemy's

local additions = {} ---@type prelude.Addition[] in order
local before_amendment = additions

--- Adds or replaces one; with no `fields`, takes it away. C then loads, and reverts if that fails.
---@param kind "enemy"|"hero"|"substance"|"script"
---@param name string
---@param fields? table
local function amend(_, kind, name, fields)
  local amended, found = {}, false
  local new = fields and { kind = kind, name = name, fields = fields }
  for _, addition in ipairs(additions) do
    local same = addition.kind == kind and addition.name == name
    found = found or same
    if new or not same then table.insert(amended, same and new or addition) end
  end
  if not found and not new then native.fail(("the %s %q has not been added"):format(kind, name)) end
  if not found then table.insert(amended, new) end
  if kind == "enemy" then enemies.unloaded[name] = nil end
  additions, before_amendment = amended, additions
end

---@class prelude.HostDefinitions: prelude.Feature
local host_definitions = {
  entry_points = {
    amend = amend,
    revert_amendment = function() additions = before_amendment end,
    unload_enemy = enemies.unload,
  },
}

---@param load prelude.Load
function host_definitions.declare_enemies(load)
  for _, addition in ipairs(additions) do
    if addition.kind == "enemy" then load.enemies:declare(addition.name, addition.fields) end
    if addition.kind == "substance" then load.substances:declare(addition.name, addition.fields) end
    if addition.kind == "hero" then load.environment.gore.hero(addition.fields) end
  end
end

---@param load prelude.Load
function host_definitions.run_scripts(load)
  for _, addition in ipairs(additions) do
    if addition.kind == "script" then sandbox.run_file(load, addition.name) end
  end
end

return host_definitions
