-- gore.fallbacks: the models that stand in for what a game has not supplied.
local check = require("prelude.check")
local native = require("vm.native")
local order = require("vm.order")

---@param source any
---@param role string
---@param in_stock boolean
local function set_clip(source, role, in_stock)
  check.known(role, native.names("roles"), "role", " in clips")
  if type(source) ~= "table" then source = { model = source } end
  for _, field in ipairs(order.keys(source)) do check.known(field, { "model", "clip" }, "field", " in " .. role) end
  if source.model ~= false then check.type(source.model, role, "string") end
  if source.clip ~= nil then check.type(source.clip, "clip", "string") end
  native.set_fallback(role, source.model, source.clip or role, in_stock)
end

---@class (partial) prelude.Load
---@field fallback_hero? string a path

---@type prelude.Feature
return {
  install = function(load, gore)
    function gore.fallbacks(fields)
      load.expect_declaring("gore.fallbacks")
      check.type(fields, "fields", "table")
      for _, field in ipairs(order.keys(fields)) do check.known(field, { "clips", "arms", "hero" }, "field") end
      if fields.clips ~= nil then
        check.map(fields.clips, "clips", function(source, role) set_clip(source, role, load.in_stock) end)
      end
      if fields.hero ~= nil then
        check.type(fields.hero, "hero", "string")
        load.fallback_hero = native.find_file(fields.hero, (native.caller()))
      end
      if fields.arms then check.type(fields.arms, "arms", "string") end
      if fields.arms ~= nil then native.set_fallback("arms", fields.arms, nil, load.in_stock) end
    end
  end,
}
