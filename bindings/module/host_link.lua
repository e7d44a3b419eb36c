-- The link between the host and one world: the guard around every call, and the proxies for the
-- world's objects. A link is also the host's codec for values that cross (see marshal.h).
local native = require("vm.native") ---@type table<string, any>
local vector = require("prelude.vector")

--- The world lets go of what the host has dropped once this many more proxies have been made.
local fewest_between_sweeps = 256

---@class module.Link
---@field handle userdata
---@field state "idle"|"busy"|"answering" it is answering while a host function runs
---@field proxies table<integer, userdata> by the world's number; weak
---@field until_sweep integer
---@field functions table<string, function> those that scripts may call
---@field mesh_slots table[]
---@field texture_slots table[]
---@field profiler? fun(zone: string, begins: boolean)
---@field answer fun(name: string, ...): ...
---@field vector table
---@field name fun(value: any): integer?, string?
---@field find fun(number: integer, kind: string): userdata
local Link = {}
Link.__index = Link

---@param link module.Link
---@param state "idle"|"busy"|"answering"
---@param succeeded boolean
---@return any ...
local function leave(link, state, succeeded, ...)
  link.state = state
  if not succeeded then native.fail((...)) end
  return ...
end

--- Calls a native function that leaves the world's loop alone, which a host function may do too.
---@param call function
---@return any ...
function Link:ask(call, ...)
  local state = self.state
  if state == "busy" then native.fail("this world is in the middle of another call") end
  self.state = "busy"
  return leave(self, state, pcall(call, self.handle, ...))
end

--- Calls a native function that runs the world's loop, replaces its scripts or ends it.
---@param name string
---@return any ...
function Link:drive(name, ...)
  if self.state == "answering" then native.fail("a host function cannot call " .. name) end
  return self:ask(native[name], ...)
end

function Link:sweep()
  local held, count = {}, 0
  for number in pairs(self.proxies) do held[number], count = true, count + 1 end
  self.until_sweep = math.max(fewest_between_sweeps, count)
  self:ask(native.request, "keep", held)
end

--- Calls a native function whose results may be the world's objects.
---@param call function
---@return any ...
function Link:exchange(call, ...)
  if self.until_sweep <= 0 and self.state == "idle" then self:sweep() end
  return self:ask(call, ...)
end

--- The empty userdata that all proxies of one kind, in one world, are made from.
---@param link module.Link
---@param kind string
---@param numbers table<userdata, integer>
---@return userdata
local function make_prototype(link, kind, numbers)
  local prototype, methods = newproxy(true), {}
  local metatable = getmetatable(prototype)
  function metatable.__index(object, key)
    if methods[key] then return methods[key] end
    local is_method, value = link:exchange(native.request, "index", object, key)
    if not is_method then return value end
    methods[key] = function(self, ...)
      if not numbers[self] then native.fail("methods are called with a colon: " .. kind .. ":" .. key .. "(...)") end
      return link:exchange(native.request, "method", key, self, ...)
    end
    return methods[key]
  end
  function metatable.__newindex()
    native.fail("this " .. kind .. "'s fields cannot be set; use it as a key in a table of your own")
  end
  function metatable.__tostring(object) return kind == "actor" and "actor " .. numbers[object] or kind end
  metatable.__metatable = kind
  return prototype
end

---@param options table checked, as native.create takes them
---@return module.Link
function Link.new(options)
  local numbers, prototypes = setmetatable({}, { __mode = "k" }), {}
  local link = setmetatable({
    state = "idle", proxies = setmetatable({}, { __mode = "v" }), until_sweep = fewest_between_sweeps,
    functions = {}, mesh_slots = {}, texture_slots = {}, vector = vector.metatable,
  }, Link)

  function link.name(value)
    if numbers[value] then return numbers[value], tostring(getmetatable(value)) end
    if type(value) == "table" then return end
    local kind = type(value) == "userdata" and getmetatable(value)
    error(type(kind) == "string" and "this " .. kind .. " belongs to another world"
      or "a " .. type(value) .. " cannot be passed to a world", 0)
  end

  function link.find(number, kind)
    local proxy = link.proxies[number]
    if proxy then return proxy end
    prototypes[kind] = prototypes[kind] or make_prototype(link, kind, numbers)
    proxy = newproxy(prototypes[kind])
    link.proxies[number], numbers[proxy], link.until_sweep = proxy, number, link.until_sweep - 1
    return proxy
  end

  local function finish_answer(succeeded, ...)
    link.state = "busy"
    if not succeeded then error((...), 0) end
    return ...
  end

  function link.answer(name, ...)
    link.state = "answering"
    return finish_answer(pcall(link.functions[name], ...))
  end

  link.handle = leave(link, "idle", pcall(native.create, link, options))
  return link
end

return Link
