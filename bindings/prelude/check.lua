-- Checks of what scripts declare. Each raises an error at the line of the field at fault.
local native = require("vm.native")
local order = require("vm.order")

local check = {}

---@param value any
---@param field string
---@param wanted string a Lua type
function check.type(value, field, wanted)
  if type(value) ~= wanted then
    native.fail(("%q must be a %s, not a %s"):format(field, wanted, type(value)), field)
  end
end

--- Raises an error unless `name` is among `known`.
---@param name any
---@param known string[]
---@param what string such as "field"
---@param where? string such as " in hit_weights"
function check.known(name, known, what, where)
  for _, candidate in ipairs(known) do
    if candidate == name then return end
  end
  name = tostring(name)
  native.fail(("unknown %s %q%s%s"):format(what, name, where or "", native.suggest(name, known)), name)
end

--- Checks a table whose keys are names, and each of its values.
---@param value any
---@param field string
---@param each fun(value: any, key: string)
function check.map(value, field, each)
  check.type(value, field, "table")
  for key, entry in order.pairs(value) do
    if type(key) ~= "string" then native.fail(("%q takes named entries, not a list"):format(field), field) end
    each(entry, key)
  end
end

---@param value any
---@param field string
function check.strings(value, field)
  local fits = type(value) == "table"
  for key, entry in pairs(fits and value or {}) do
    fits = fits and type(key) == "number" and type(entry) == "string"
  end
  if not fits then native.fail(("%q must be a list of names, such as { \"a\", \"b\" }"):format(field), field) end
end

--- Checks a list of { seconds, name }.
---@param value any
---@param field string
function check.markers(value, field)
  local longest_name = 63
  local fits = type(value) == "table"
  for key, marker in pairs(fits and value or {}) do
    fits = fits and type(key) == "number" and type(marker) == "table" and type(marker[1]) == "number"
      and marker[1] >= 0 and type(marker[2]) == "string" and marker[2] ~= "" and #marker[2] <= longest_name
  end
  if not fits then
    native.fail(("%q must be a list of { seconds, name }, such as { { 0.4, \"sound punch\" } }"):format(field), field)
  end
end

--- Runs `body` so that its errors point at a declaration instead of at the current line.
---@param place { file: string, line: integer }
---@param body function
function check.blaming(place, body, ...)
  local outer_file, outer_line = native.blame(place.file, place.line)
  local succeeded, problem = pcall(body, ...)
  native.blame(outer_file, outer_line)
  if not succeeded then error(problem, 0) end
end

return check
