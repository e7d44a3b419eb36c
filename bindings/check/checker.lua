-- `gore check`: gathers every mistake that shows without playing. Declarations are checked by
-- loading them, and what would run later by reading it.
local Repairs = require("check.error_recovery")
local check_choices = require("check.unreachable")
local check_code = require("check.type_inference")
local native = require("vm.native")
local order = require("vm.order")

---@class prelude.Mistake
---@field file? string
---@field line integer
---@field text string
---@field message string as it was raised

---@class prelude.Checker
---@field repairs prelude.Repairs
---@field mistakes prelude.Mistake[]
---@field load? prelude.Load the latest
---@field stock_files table<string, boolean>
---@field reading_code? boolean what is found now may have been found by loading, in other words
---@field incomplete? boolean names may be missing only because of an earlier mistake
local Checker = {}
Checker.__index = Checker

--- What a declaration that was left out may have provided.
local declared_nouns = { enemy = true, weapon = true, sound = true, particles = true, clip = true, zone = true }

---@return prelude.Checker
function Checker.new() return setmetatable({ repairs = Repairs.new(), mistakes = {}, stock_files = {} }, Checker) end

---@param text string
---@return string?
local function quoted_word(text) return text:match('"([^"]*)"') or text:match("'([^']*)'") end

--- Adds a mistake, unless it is known already or may only follow from another.
---@param message string
---@param better_line? integer
function Checker:add(message, better_line)
  local file, line, text = message:match("^(.-):(%d+): (.*)")
  local mistake = { file = file, line = better_line or tonumber(line) or 0, text = text or message, message = message }
  local unsure = self.incomplete and declared_nouns[mistake.text:match("^unknown (%a+)")]
  if unsure and not mistake.text:find("did you mean") then return end
  for index, other in ipairs(self.mistakes) do
    local word = other.file == mistake.file and other.line == mistake.line and quoted_word(other.text)
    local same_word = word and word == quoted_word(mistake.text)
    -- A message comes again if the wrong thing was repaired; and Lua's own about a name says less than ours.
    if other.message == message or same_word and other.text:find("^attempt to ") then
      self.mistakes[index] = mistake
      return
    end
    if same_word and self.reading_code then return end
  end
  table.insert(self.mistakes, mistake)
end

--- Runs a load's scripts, with the mistakes found so far repaired.
---@param load prelude.Load
---@param run_stock fun(load: prelude.Load)
---@param run_scripts fun(load: prelude.Load)
function Checker:run(load, run_stock, run_scripts)
  self.load = load
  self.repairs:run(load, function()
    run_stock(load)
    for path in pairs(load.modules) do self.stock_files[path] = path ~= load.path end
    run_scripts(load)
  end)
end

--- Takes note of how the latest load failed.
---@param message string
---@return boolean again whether another would get further
function Checker:failed(message)
  native.blame()
  local again, follows, line = self.repairs:repair(message)
  if not follows then self:add(message, line) end
  self.incomplete = self.repairs.incomplete or not again
  return again
end

--- Adds the mistakes that no load shows.
function Checker:read_code()
  local load, paths = self.load, {}
  if not load then return end
  for path in order.pairs(load.modules) do
    if not self.stock_files[path] then paths[#paths + 1] = path end
  end
  local function report(path, line, message) self:add(("%s:%d: %s"):format(path, line, message)) end
  self.reading_code = true
  local usage = check_code(load, paths, not self.repairs.cut_short, report)
  self.reading_code = false
  check_choices(load, usage, report)
  for _, sound in order.pairs(load.sounds) do
    for _, path in ipairs(sound.paths or {}) do
      local fault = native.sound_file_fault(path)
      if fault then report(sound.file, sound.line, fault) end
    end
  end
end

---@return string[] messages by file and line
function Checker:messages()
  table.sort(self.mistakes, function(a, b)
    if a.file ~= b.file then return (a.file or "") < (b.file or "") end
    if a.line ~= b.line then return a.line < b.line end
    return a.text < b.text
  end)
  local messages = {}
  for index, mistake in ipairs(self.mistakes) do
    messages[index] = (mistake.file and ("%s:%d: "):format(mistake.file, mistake.line) or "") .. mistake.text
  end
  return messages
end

return Checker
