-- What require("gore") returns. It is compiled into the module, and runs in the host's Lua state.
local native = ... ---@type table<string, any> see module.c

--- Raises an error at the line in the host's code that called the module.
---@param message any
local function fail(message)
  local level, getinfo = 2, debug and debug.getinfo
  while getinfo and getinfo(level, "S") and getinfo(level, "S").source:find("^=gore:") do level = level + 1 end
  error(message, level)
end

-- The module's files share these, and never enter the host's package.loaded.
local parts = { ["vm.native"] = setmetatable({ fail = fail }, { __index = native }) }
local environment = setmetatable({}, { __index = _G })

---@param name string
---@return any
function environment.require(name)
  parts[name] = parts[name] or setfenv(native.compile(name:gsub("%.", "/") .. ".lua"), environment)()
  return parts[name]
end

return {
  version = native.version,
  vector = environment.require("prelude.vector").new,
  world = environment.require("module.host_world"),
}
