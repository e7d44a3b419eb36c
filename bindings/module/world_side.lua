-- The world's half of the module for Lua hosts (bindings/module). The host's calls are the scripts'
-- own functions, so the two agree on every name, default and error.
local host_definitions = require("prelude.host_definitions")
local native = require("vm.native")
local vector = require("prelude.vector")

--- What the host holds, by number. An actor goes by its id, which stays the same when its Lua value
--- is made anew; everything else has a number below zero.
local objects, numbers = {}, {} ---@type table<integer, any>, table<any, integer>
local last_number = 0

--- See bindings/module/marshal.h.
local codec = { vector = vector.metatable }

---@param value any
---@return integer?, string?
function codec.name(value)
  if type(value) ~= "userdata" and type(value) ~= "table" then return end
  local kind = type(value) == "userdata" and tostring(value) or "record"
  local number = kind == "actor" and value.id or numbers[value]
  if not number then
    last_number = last_number - 1
    number, numbers[value] = last_number, last_number
  end
  objects[number] = value
  return number, kind
end

---@param number integer
---@param kind string
---@return any
function codec.find(number, kind)
  return objects[number] or native.fail("this " .. kind .. " has been collected")
end

local requests = { amend = host_definitions.entry_points.amend }

---@param load prelude.Load
---@param name string
---@param member? string of the table called `name`
---@return any ...
function requests.call(load, name, member, ...)
  local found = load.environment.gore[name]
  return (member and found[member] or found)(...)
end

--- A record's functions are for the script that it belongs to.
---@param object any
---@param key any
---@return boolean is_method
---@return any value
function requests.index(_, object, key)
  local value = object[key]
  return type(value) == "function" and type(object) == "userdata", value
end

---@param name string
---@param object userdata
---@return any ...
function requests.method(_, name, object, ...) return object[name](object, ...) end

--- Lets go of all that the host no longer holds.
---@param held table<integer, true>
function requests.keep(_, held)
  for number, object in pairs(objects) do
    if not held[number] then objects[number], numbers[object] = nil, nil end
  end
end

---@type prelude.Feature
return {
  -- A restore makes each actor's Lua value anew, and then loads.
  adopt = function()
    if next(objects) == nil then return end
    for _, actor in ipairs(native.gore.actors()) do
      if objects[actor.id] then objects[actor.id] = actor end
    end
  end,

  entry_points = {
    lua_host_codec = function() return codec end,
    lua_host_request = function(load, request, ...) return requests[request](load, ...) end,
  },
}
