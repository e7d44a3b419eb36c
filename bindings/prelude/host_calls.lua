-- The host's functions and events; see bindings/api/lua_host.c.
local native = require("vm.native")

---@type prelude.Feature
return {
  install = function(_, gore)
    -- Each load has a table of its own, in which a script may put stand-ins.
    gore.host = setmetatable({}, { __index = native.host_functions(), __metatable = "host" })
  end,
  entry_points = {
    send = function(_, name, fields) native.gore.emit(name, fields) end,
  },
}
