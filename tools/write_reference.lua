-- Prints docs/reference.md, which it makes from the annotations. `make reference` runs it.
local annotations = dofile("bindings/check/annotations.lua")

local folder = "bindings/annotations/"
--- These come first, and the other files follow by name.
local first_files = {
  "gore.lua", "enemy.lua", "actor.lua", "combat.lua", "reactions.lua", "glory.lua", "glory_weapons.lua",
  "glory_clips.lua",
}

---@return string[]
local function list_files()
  local files, listed = { unpack(first_files) }, {}
  for _, file in ipairs(files) do listed[file] = true end
  local listing = assert(io.popen("LC_ALL=C ls " .. folder))
  for file in listing:lines() do
    if file:find("%.lua$") and not listed[file] then files[#files + 1] = file end
  end
  listing:close()
  return files
end

---@param file string
---@return string
local function text_of(file)
  local handle = assert(io.open(folder .. file))
  local text = handle:read("*a")
  handle:close()
  return text
end

local files = list_files()
local api = annotations.read(files, text_of)
local lines = {} ---@type string[]

---@param format string
local function put(format, ...) lines[#lines + 1] = format:format(...) end

---@param heading string
---@return string
local function anchor(heading) return "#" .. heading:lower():gsub("[^%w_ -]", ""):gsub(" ", "-") end

--- A type as it is written, with links to the types that it names.
---@param written string
---@return string
local function linked(written)
  return (written:gsub("[<%[|]", "\\%0"):gsub("gore%.([%w_]+)", function(name)
    assert(api.classes["gore." .. name] or api.aliases["gore." .. name], "nothing describes gore." .. name)
    return ("[%s](%s)"):format(name, anchor("gore." .. name))
  end))
end

---@param label string
---@param slot prelude.Slot
local function put_slot(label, slot)
  put("- %s %s%s", label, linked(slot.written), slot.text ~= "" and ": " .. slot.text or "")
end

---@param slot prelude.Slot
---@return string
local function marked_name(slot) return slot.name .. (slot.optional and "?" or "") end

---@param slot prelude.Slot
---@return string name such as "actor:sever" or "gore.wait"
local function full_name(slot) return slot.owner:gsub("^%u", string.lower) .. slot.name end

---@param slot prelude.Slot
local function put_function(slot)
  local parameters = {}
  for index, parameter in ipairs(slot.type.slots or {}) do parameters[index] = marked_name(parameter) end
  put("\n### `%s%s`\n", full_name(slot), slot.written and "" or "(" .. table.concat(parameters, ", ") .. ")")
  if slot.text ~= "" then put("%s\n", slot.text) end
  for _, parameter in ipairs(slot.type.slots or {}) do put_slot("`" .. parameter.name .. "`", parameter) end
  for _, result in ipairs(slot.type.returns or {}) do put_slot("Returns", result) end
  for _, overload in ipairs(slot.overloads) do put_slot("Also", overload) end
end

---@param class prelude.Class
local function put_class(class)
  put("\n### %s\n", class.name)
  if class.text ~= "" then put("%s\n", class.text) end
  if class.parent then put("It has the fields of %s too.\n", linked(class.parent)) end
  local methods = {}
  for _, slot in ipairs(class.slots) do
    if slot.owner then methods[#methods + 1] = "`" .. slot.name .. "`" end
    if not slot.owner then put_slot("`" .. marked_name(slot) .. "`", slot) end
  end
  if methods[1] then put("\nMethods: %s.", table.concat(methods, ", ")) end
end

--- A file's first comment is its title, and after a full stop or a colon its introduction.
---@param file string
---@return string title
---@return string introduction
local function title_of(file)
  local comment = text_of(file):match("^%-%-%-@meta\n%-%- (.-)\n\n")
  comment = comment or file:gsub("%.lua$", ""):gsub("^%l", string.upper)
  local title, rest = comment:gsub("\n%-%- ", "\n"):match("^([^.:]*)[.:]?%s*(.*)")
  return title, (rest:gsub("^%l", string.upper))
end

---@param file string
local function put_file(file)
  local title, introduction = title_of(file)
  put("\n## %s\n\n%s", title, introduction)
  for _, class in ipairs(api.order) do
    for _, slot in ipairs(class.slots or {}) do
      if slot.file == file and (slot.type.kind == "function" or slot.written) then put_function(slot) end
    end
  end
  for _, entry in ipairs(api.order) do
    if entry.file == file and entry.name:find("^gore%.%u") then
      if entry.slots then put_class(entry --[[@as prelude.Class]]) end
      if not entry.slots then put("\n### %s\n\n%s\n\n%s", entry.name, linked(entry.written), entry.text) end
    end
  end
end

put("# Lua reference\n")
put("`make reference` writes this page from [the annotations](../%s), which also give", folder:sub(1, -2))
put("your editor its completion. A `?` marks what may be left out, or may be nil.\n")
for _, file in ipairs(files) do put("- [%s](%s)", title_of(file), anchor((title_of(file)))) end
for _, file in ipairs(files) do put_file(file) end
io.write((table.concat(lines, "\n"):gsub("\n\n\n+", "\n\n"):gsub("\n*$", "", 1)), "\n")
