-- Error recovery, to find more than a load's first mistake. The load is run again and again, and
-- each time the call that failed gets its arguments with one more fault repaired: a misspelt word is
-- corrected, a bad field is left out, and where neither helps, so is the call.
local native = require("vm.native")
local order = require("vm.order")
local tokenize = require("check.lexer")

--- One call that a script's top level made. The same number means the same call in every run.
---@class prelude.Call
---@field file string
---@field line integer
---@field arguments table repaired already
---@field repairs { word: string, better?: string }[]
---@field runs_file boolean
---@field skipped? boolean

---@class prelude.Repairs
---@field calls prelude.Call[]
---@field made integer how many calls this run has made
---@field active? prelude.Call
---@field cut_short? boolean a file did not run to its end
---@field incomplete? boolean a declaration or a model has been left out, so names may be missing
local Repairs = {}
Repairs.__index = Repairs

local deepest, most_repairs = 8, 50
local brackets = { ["("] = 1, ["{"] = 1, [")"] = -1, ["}"] = -1 }

---@return prelude.Repairs
function Repairs.new() return setmetatable({ calls = {}, made = 0 }, Repairs) end

--- A copy of `subject` in which the first key or value that is `word` has become `better`, or with no
--- `better` has gone; nil if there is none. An argument itself can be put right, but not left out.
---@param subject table
---@param word string
---@param better? string
---@param depth integer
---@return table?
---@return any[]? path the keys that lead to it, and then the word
local function repaired(subject, word, better, depth)
  if depth > deepest or getmetatable(subject) then return nil end
  local copy = {}
  for key, value in next, subject do copy[key] = value end
  for key, value in order.pairs(subject) do
    if key == word and depth > 0 then
      copy[key] = nil
      if better and copy[better] == nil then copy[better] = value end
      return copy, { word }
    elseif value == word and (better or depth > 0) then
      if better or type(key) ~= "number" then copy[key] = better else table.remove(copy, key) end
      return copy, { key, word }
    end
    local inner, path
    if type(value) == "table" then inner, path = repaired(value, word, better, depth + 1) end
    if inner and path then
      -- A list that has lost its last entry would be a new mistake, and so would a marker with only its time.
      local is_empty = next(inner) == nil or path[1] == 2 and #inner == 1 and type(inner[1]) == "number"
      copy[key] = (not is_empty or depth == 0) and inner or nil
      return copy, { key, unpack(path) }
    end
  end
end

--- The words that a message may be blaming: those that it quotes, last first, and the files that it names.
---@param message string
---@param call prelude.Call
---@return string[]
local function blamed_words(message, call)
  local words = {}
  for word in message:gsub("; did you mean.*", ""):gmatch('"([^"]*)"') do table.insert(words, 1, word) end
  local function add_files(subject, depth)
    for _, value in order.pairs(subject) do
      if type(value) == "table" and depth < deepest then add_files(value, depth + 1) end
      local file = type(value) == "string" and value:match("[^/\\]+%.%w+$")
      if file and message:find(file, 1, true) then words[#words + 1] = value end
    end
  end
  add_files(call.arguments, 0)
  return words
end

--- Wraps a function that scripts declare with, so that its calls are numbered and repaired.
---@param load prelude.Load
---@param body function
---@param instead fun(...): ... what to do in place of a call that is skipped
---@param runs_file? boolean
---@return function
function Repairs:recorded(load, body, instead, runs_file)
  return function(...)
    if load.in_stock and self.active then return body(...) end
    self.made = self.made + 1
    local call = self.calls[self.made] or { repairs = {}, runs_file = runs_file }
    local outer, arguments = self.active, { ... }
    for _, repair in ipairs(call.repairs) do
      arguments = repaired(arguments, repair.word, repair.better, 0) or arguments
    end
    self.calls[self.made], self.active, call.arguments = call, call, arguments
    call.file, call.line = native.caller()
    local result = (call.skipped and instead or body)(unpack(arguments, 1, select("#", ...)))
    self.active = outer
    return result
  end
end

--- Runs a file as far as it goes.
---@param load prelude.Load
---@param body function
---@return function
local function tolerant(load, body)
  return function(...)
    local before = {}
    for path in pairs(load.modules) do before[path] = true end
    pcall(body, ...)
    for path, result in pairs(load.modules) do
      if result == false and not before[path] then load.modules[path] = {} end
    end
    return {}
  end
end

---@param load prelude.Load
---@param declare function gore.enemy or gore.weapon
---@return function
function Repairs:recorded_definitions(load, declare)
  local seen = {}
  local function watch(handle)
    for name, method in pairs(not seen[handle] and handle or {}) do
      if type(method) == "function" then handle[name] = self:recorded(load, method, function() return handle end) end
    end
    seen[handle] = true
    return handle
  end
  local function whole(...) return watch(declare(...)) end
  return self:recorded(load, whole, function(name) return whole(name) end)
end

--- Runs a load's scripts with the repairs found so far.
---@param load prelude.Load
---@param run_scripts fun(load: prelude.Load)
function Repairs:run(load, run_scripts)
  local environment = load.environment
  local function watch_all(api)
    for name, value in pairs(api) do
      if name == "enemy" or name == "weapon" then
        api[name] = self:recorded_definitions(load, value)
      elseif type(value) == "function" and name ~= "vector" then
        api[name] = self:recorded(load, value, function() end)
      elseif type(value) == "table" and name ~= "state" then
        watch_all(value)
      end
    end
  end
  watch_all(environment.gore)
  environment.require = self:recorded(load, environment.require, tolerant(load, environment.require), true)
  self.made, self.active = 0, nil
  self:recorded(load, run_scripts, tolerant(load, run_scripts), true)(load)
  load.in_stock, load.declaring = false, false
end

--- The calls that may be at fault, likeliest first. Once the scripts have run, a mistake is blamed
--- on a line at or after the start of its declaration.
---@param message string
---@return prelude.Call[]
function Repairs:candidate_calls(message)
  if self.active then return { self.active } end
  local file, line = message:match("^(.-):(%d+):")
  local calls, latest = {}, 0
  for index = 1, self.made do
    local call = self.calls[index]
    if call.file == file and call.line <= tonumber(line) and call.line >= latest and not call.runs_file then
      if call.line > latest then calls, latest = {}, call.line end
      calls[#calls + 1] = call
    end
  end
  return calls
end

--- The line on which a call spells out the end of `path`; nil if that is worked out elsewhere.
---@param call prelude.Call
---@param path any[]
---@return integer?
local function line_of(call, path)
  local next_key, depth, line = 1, 0, nil
  for _, token in ipairs(tokenize(native.source(call.file) or "")) do
    if token.line > call.line and depth <= 0 then break end
    if token.line >= call.line then
      depth = depth + (brackets[token.kind] or 0)
      while type(path[next_key]) == "number" do next_key = next_key + 1 end
      if token.value == path[#path] and next_key == #path then return token.line end
      if token.value == path[#path] then line = line or token.line end
      if token.value == path[next_key] then next_key = next_key + 1 end
    end
  end
  return line
end

--- Takes note of how a run failed.
---@param message string
---@return boolean again whether another run would get further
---@return boolean follows whether the failure only follows from an earlier repair
---@return integer? line where the fault is, if that is known better than the message says
function Repairs:repair(message)
  local calls, better = self:candidate_calls(message), message:match('; did you mean "(.*)"%?$')
  for _, call in ipairs(calls) do
    for _, word in ipairs((call.runs_file or call.skipped) and {} or blamed_words(message, call)) do
      local _, path = repaired(call.arguments, word, better, 0)
      if path and word ~= better and #call.repairs < most_repairs then
        table.insert(call.repairs, { word = word, better = better })
        self.incomplete = self.incomplete
          or not better and (word == "model" or word == "extends" or word:find("%.") ~= nil)
        return true, false, message:find(call.file, 1, true) == 1 and line_of(call, path) or nil
      end
    end
  end
  for _, call in ipairs(calls) do
    if not call.skipped then
      local follows = call.runs_file and self.cut_short and message:find(": attempt to ") ~= nil
      follows = follows or call.repairs[1] ~= nil and not call.repairs[#call.repairs].better
      call.skipped, self.incomplete, self.cut_short = true, true, self.cut_short or call.runs_file
      return true, follows
    end
  end
  return false, false
end

return Repairs
