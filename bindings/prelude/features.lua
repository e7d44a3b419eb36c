-- The prelude modules that add to the API (see prelude.Feature), in the order they are installed.
---@type string[]
return { "deaths", "glory", "bulletcam", "wielding", "particles", "sounds", "host_calls", "lua_host", "workbench" }
