-- Parses Lua source, which is known to compile, into as much of a tree as `gore check` needs: names,
-- scopes, calls and literals. Control flow and arithmetic are only kept as lists of what is in them.
local tokenize = require("check.lexer")

--- A "group" holds `values`, and then a scope with `names` and a `body`: every kind of block is one,
--- and so is an operation.
---@class prelude.Node
---@field kind "literal"|"name"|"index"|"call"|"function"|"table"|"compare"|"group"|"local"|"assign"
---@field line integer
---@field value any of a literal or a name
---@field object prelude.Node what is indexed or called
---@field key prelude.Node
---@field method boolean whether a call has a colon
---@field values prelude.Node[]
---@field keys table<integer, prelude.Node> of a table's values; or what is assigned to
---@field names string[]
---@field body prelude.Node[]
---@field iterates boolean whether a group is a `for ... in`

---@class prelude.Parser
---@field tokens prelude.Token[]
---@field at integer
local Parser = {}
Parser.__index = Parser

---@param words string
---@return table<string, boolean>
local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

--- Operators, from those that bind least.
local levels = { set_of("and or"), set_of("== ~= < > <= >="), set_of(".. + - * / % ^") }
local unary, block_ends = set_of("not - #"), set_of("end else elseif until eof")

---@param ahead? integer
---@return prelude.Token
function Parser:peek(ahead) return self.tokens[self.at + (ahead or 0)] end

---@param kind string
---@return prelude.Token?
function Parser:take(kind)
  if self:peek().kind ~= kind then return nil end
  self.at = self.at + 1
  return self:peek(-1)
end

---@param kind string
---@return prelude.Token
function Parser:expect(kind) return (assert(self:take(kind), kind)) end

---@param kind string
---@param fields table
---@return prelude.Node
function Parser:node(kind, fields)
  fields.kind, fields.line = kind, fields.line or self:peek(-1).line
  return fields
end

--- A name that stands for a string: a field's or a method's.
---@return prelude.Node
function Parser:word() return self:node("literal", { value = self:expect("name").value }) end

---@return string[]
function Parser:names()
  local names = {}
  repeat
    names[#names + 1] = (self:take("name") or {}).value
  until not self:take(",")
  return names
end

---@return prelude.Node[]
function Parser:list()
  local values = {}
  repeat
    values[#values + 1] = self:expression()
  until not self:take(",")
  return values
end

---@param is_method? boolean
---@return prelude.Node
function Parser:function_body(is_method)
  local line, names = self:expect("(").line, {}
  if is_method then names[1] = "self" end
  for _, name in ipairs(self:names()) do names[#names + 1] = name end
  self:take("...")
  self:expect(")")
  return self:node("function", { line = line, names = names, body = self:block("end") })
end

---@return prelude.Node
function Parser:table()
  local node = self:node("table", { line = self:expect("{").line, keys = {}, values = {} })
  while not self:take("}") do
    local index = #node.values + 1
    if self:take("[") then
      node.keys[index] = self:expression()
      self:expect("]")
    elseif self:peek(1).kind == "=" then
      node.keys[index] = self:word()
    end
    self:take("=")
    node.values[index] = self:expression()
    if not self:take(",") then self:take(";") end
  end
  return node
end

---@return prelude.Node[]?
function Parser:arguments()
  local token = self:peek()
  if token.kind == "{" then return { self:table() } end
  if token.kind == "literal" and type(token.value) == "string" then return { self:operand() } end
  if not self:take("(") then return nil end
  local values = self:peek().kind ~= ")" and self:list() or {}
  self:expect(")")
  return values
end

--- A name or a bracketed expression, with all the indexing and calling that follows it.
---@return prelude.Node
function Parser:chain()
  local bracketed = self:take("(")
  local node = bracketed and self:expression() or self:node("name", { value = self:expect("name").value })
  if bracketed then self:expect(")") end
  while true do
    local method = self:take(":") ~= nil
    if method or self:take(".") then node = self:node("index", { object = node, key = self:word() }) end
    local values = self:arguments()
    if values then
      node = self:node("call", { line = node.line, object = node, values = values, method = method })
    elseif self:take("[") then
      node = self:node("index", { object = node, key = self:expression() })
      self:expect("]")
    elseif self:peek().kind ~= "." and self:peek().kind ~= ":" then
      return node
    end
  end
end

---@return prelude.Node
function Parser:operand()
  local token = self:peek()
  if self:take("literal") then return self:node("literal", { value = token.value }) end
  if self:take("...") then return self:node("group", { values = {} }) end
  if self:take("function") then return self:function_body() end
  if token.kind == "{" then return self:table() end
  if not unary[token.kind] then return self:chain() end
  self:take(token.kind)
  local inner = self:operand()
  local negative = token.kind == "-" and inner.kind == "literal" and type(inner.value) == "number"
  return negative and self:node("literal", { value = -inner.value }) or self:node("group", { values = { inner } })
end

---@param level? integer
---@return prelude.Node
function Parser:expression(level)
  level = level or 1
  if not levels[level] then return self:operand() end
  local values = { self:expression(level + 1) }
  while levels[level][self:peek().kind] do
    self:take(self:peek().kind)
    values[#values + 1] = self:expression(level + 1)
  end
  return values[2] and self:node(level == 2 and "compare" or "group", { values = values }) or values[1]
end

--- Statements by their first word, which has been taken.
---@type table<string, fun(self: prelude.Parser): prelude.Node?>
local statements = { [";"] = function() end, ["break"] = function() end }

statements["do"] = function(self) return self:node("group", { values = {}, body = self:block("end") }) end

statements["::"] = function(self)
  self:expect("name")
  self:expect("::")
end

statements["return"] = function(self)
  local bare = block_ends[self:peek().kind] or self:peek().kind == ";"
  return self:node("group", { values = bare and {} or self:list() })
end

statements["while"] = function(self)
  local values = self:list()
  self:expect("do")
  return self:node("group", { values = values, body = self:block("end") })
end

statements["repeat"] = function(self)
  local body = self:block("until")
  body[#body + 1] = self:expression()
  return self:node("group", { values = {}, body = body })
end

statements["if"] = function(self)
  local branches = {}
  repeat
    local values = self:list()
    self:expect("then")
    branches[#branches + 1] = self:node("group", { values = values, body = self:block() })
  until not self:take("elseif")
  self:take("else")
  return self:node("group", { values = branches, body = self:block("end") })
end

statements["for"] = function(self)
  local names = self:names()
  local iterates = not self:take("=") and self:take("in") ~= nil
  local values = self:list()
  self:expect("do")
  return self:node("group", { names = names, values = values, iterates = iterates, body = self:block("end") })
end

statements["function"] = function(self)
  local target = self:node("name", { value = self:expect("name").value })
  local is_method
  while self:take(".") or self:take(":") do
    is_method = self:peek(-1).kind == ":"
    target = self:node("index", { object = target, key = self:word() })
  end
  return self:node("assign", { keys = { target }, values = { self:function_body(is_method) } })
end

statements["local"] = function(self)
  -- A local function is a local, and then an assignment that can see it.
  if self:peek().kind == "function" then return self:node("local", { names = { self:peek(1).value }, values = {} }) end
  local names = self:names()
  return self:node("local", { names = names, values = self:take("=") and self:list() or {} })
end

---@return prelude.Node?
function Parser:statement()
  local token = self:peek()
  if statements[token.kind] then return statements[self:expect(token.kind).kind](self) end
  if token.value == "goto" and self:peek(1).kind == "name" then
    self.at = self.at + 2
    return nil
  end
  local targets = self:list()
  return self:take("=") and self:node("assign", { keys = targets, values = self:list() }) or targets[1]
end

---@param closing? string
---@return prelude.Node[]
function Parser:block(closing)
  local body = {}
  while not block_ends[self:peek().kind] do body[#body + 1] = self:statement() end
  if closing then self:expect(closing) end
  return body
end

---@param source string
---@return prelude.Node[]
return function(source) return setmetatable({ tokens = tokenize(source), at = 1 }, Parser):block() end
