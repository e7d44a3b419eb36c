-- Splits Lua source, which is known to compile, into words, signs and literals.

---@class prelude.Token
---@field kind string "name", "literal" or "eof"; or else the keyword or the sign itself
---@field value any the name, or the literal's value
---@field line integer

local keywords = {}
for word in ([[and break do else elseif end for function if in local not or repeat return then until
    while]]):gmatch("%a+") do
  keywords[word] = true
end
local constants = { ["true"] = { true }, ["false"] = { false }, ["nil"] = {} }
local long_signs = { [".."] = true, ["=="] = true, ["~="] = true, ["<="] = true, [">="] = true, ["::"] = true }

--- Where the long string or comment that opens at `at` ends; nil if none opens there.
---@param source string
---@param at integer
---@return integer?
local function end_of_brackets(source, at)
  local level = source:match("^%[(=*)%[", at)
  return level and select(2, source:find("]" .. level .. "]", at, true))
end

---@param source string
---@param at integer
---@return integer
local function end_of_quotes(source, at)
  local stops = "[\\" .. source:sub(at, at) .. "]"
  local stop = source:find(stops, at + 1) --[[@as integer]]
  while source:sub(stop, stop) == "\\" do stop = source:find(stops, stop + 2) --[[@as integer]] end
  return stop
end

--- The last character of what starts at `at`, its kind (nil for space and comments) and its value.
---@param source string
---@param at integer
---@return integer last, string? kind, any value
local function scan(source, at)
  local after = source:match("^%s+()", at) or at == 1 and source:match("^#[^\n]*()")
  if after then return after - 1 end
  if source:find("^%-%-", at) then return end_of_brackets(source, at + 2) or source:match("^[^\n]*()", at) - 1 end
  local word = source:match("^[%a_\128-\255][%w_\128-\255]*", at)
  if word and constants[word] then return at + #word - 1, "literal", constants[word][1] end
  if word then return at + #word - 1, keywords[word] and word or "name", word end
  word = source:match("^%.?%d[%d.]*[eE][+-]%d+", at) or source:match("^%.?%d[%w.]*", at)
  if word then return at + #word - 1, "literal", tonumber(word) end
  local last = source:find("^['\"]", at) and end_of_quotes(source, at) or end_of_brackets(source, at)
  -- Lua itself knows best what the escapes in a string stand for.
  if last then return last, "literal", assert(loadstring("return " .. source:sub(at, last)))() end
  word = source:match("^%.%.%.", at) or long_signs[source:sub(at, at + 1)] and source:sub(at, at + 1)
  word = word or source:sub(at, at)
  return at + #word - 1, word
end

---@param source string
---@return prelude.Token[]
return function(source)
  source = source:gsub("\r\n?", "\n")
  local tokens, at, line, line_end = {}, 1, 0, 0
  while at <= #source do
    while line_end < at do line, line_end = line + 1, source:find("\n", line_end + 1, true) or #source end
    local last, kind, value = scan(source, at)
    if kind then tokens[#tokens + 1] = { kind = kind, value = value, line = line } end
    at = last + 1
  end
  tokens[#tokens + 1] = { kind = "eof", line = line }
  return tokens
end
