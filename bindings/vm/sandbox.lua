-- The globals that scripts see. Each load gets its own copies, so a failed one leaves no trace.
local native = require("vm.native")
local order = require("vm.order")

local sandbox = {}

local safe_functions = {
  "assert", "error", "getmetatable", "ipairs", "pcall", "rawequal", "rawget", "rawset", "select",
  "setmetatable", "tonumber", "tostring", "type", "unpack",
}
local safe_libraries = { "bit", "coroutine", "math", "string", "table" }

-- Every string shares these, so scripts must not reach them.
string.dump = nil
getmetatable("").__metatable = "string"

---@param source table
---@return table
function sandbox.copy(source)
  local copy = {}
  for key, value in pairs(source) do copy[key] = value end
  return copy
end

---@param low? number
---@param high? number
---@return number
local function random(low, high)
  if low == nil then return native.random() end
  if high == nil then low, high = 1, low end
  if type(low) ~= "number" or type(high) ~= "number" or low > high then
    native.fail("math.random needs a range with something in it")
  end
  return math.floor(native.random() * (high - low + 1)) + low
end

local function log(...)
  local words = {}
  for index = 1, select("#", ...) do words[index] = tostring((select(index, ...))) end
  native.log(table.concat(words, "\t"))
end

--- The real xpcall runs its handler with the instruction count off, where it could loop for ever.
---@param body function
---@param handler function
---@return boolean, any ...
local function guarded_xpcall(body, handler, ...)
  local function finish(succeeded, ...)
    if succeeded then return true, ... end
    return false, select(2, pcall(handler, ...))
  end
  return finish(pcall(body, ...))
end

--- The real coroutine.wrap lengthens an error's message at each level, until a runaway recursion has
--- filled the memory with them.
---@param body function
---@return function
local function plain_wrap(body)
  local thread = coroutine.create(body)
  local function finish(succeeded, ...)
    if not succeeded then error((...), 0) end
    return ...
  end
  return function(...) return finish(coroutine.resume(thread, ...)) end
end

---@return table
function sandbox.environment()
  ---@type table<string, any>
  local environment = {
    _VERSION = _VERSION, next = order.next, pairs = order.pairs, print = log, xpcall = guarded_xpcall,
  }
  for _, name in ipairs(safe_functions) do environment[name] = _G[name] end
  for _, name in ipairs(safe_libraries) do environment[name] = sandbox.copy(_G[name]) end
  environment.math.random, environment.math.randomseed = random, native.seed
  environment.coroutine.wrap = plain_wrap
  environment.table.unpack = unpack
  environment.table.foreach = nil
  environment._G = environment
  return environment
end

---@param load prelude.Load
---@param path string
---@return any
function sandbox.run_file(load, path)
  if load.modules[path] == false then native.fail(path .. " requires itself, perhaps through others") end
  if load.modules[path] == nil then
    local chunk = native.compile(path, load.environment)
    load.modules[path] = false
    local result = chunk()
    load.modules[path] = result or true
  end
  return load.modules[path]
end

--- Stock scripts never look beside the user's file, so a user's module cannot take their place.
---@param load prelude.Load
---@param name any
---@return any
function sandbox.require(load, name)
  if type(name) ~= "string" or not name:find("^[^./\\]") or name:find("%.%.") or name:find("[%z:]") then
    native.fail("require takes a module's name, such as \"enemies.ghoul\"")
  end
  local file, caller = name:gsub("%.", "/") .. ".lua", native.caller()
  local path = native.find_module(file, unpack(load.in_stock and {} or { caller, load.path }))
  if not path then
    native.fail(("module %q not found: there is no %s beside this file or on the search path"):format(name, file))
  end
  return (sandbox.run_file(load, path))
end

return sandbox
