-- The workbench's console: running a line, showing its results, and completing names.
local native = require("vm.native")
local order = require("vm.order")

local console = {}

local deepest, most_entries = 2, 12
local reach = 200 -- metres

--- What its lines have assigned. It outlives reloads.
local variables = {}

--- The enemy under the crosshair, or else the one nearest to the line of sight.
---@return gore.Actor?
local function target()
  local camera = native.gore.camera()
  local seen = native.gore.cast({ from = camera.position, to = camera.position + camera.forward * reach })
  if seen and seen.actor then return seen.actor end
  local nearest, best = nil, -math.huge
  for _, actor in ipairs(native.gore.actors()) do
    local alignment = (actor:position() - camera.position):normalized():dot(camera.forward)
    if not actor:is_piece() and alignment > best then nearest, best = actor, alignment end
  end
  return nearest
end

---@param load prelude.Load
---@return table
local function environment(load)
  return setmetatable(variables, {
    __index = function(_, name)
      if name == "target" then return target() end
      return load.environment[name]
    end,
  })
end

---@param value any
---@param depth integer
---@return string
local function show(value, depth)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) == "number" then return ("%.6g"):format(value) end
  if getmetatable(value) == "actor" then return ("%s #%d"):format(value.enemy, value.id) end
  if getmetatable(value) == "part" then return ("%s of %s"):format(value.name, show(value.actor, depth)) end
  if type(value) ~= "table" or getmetatable(value) == "vector" then return tostring(value) end
  if depth > deepest then return "{…}" end
  local entries = {}
  for key, entry in order.pairs(value) do
    local label = key == #entries + 1 and "" or tostring(key) .. " = "
    entries[#entries + 1] = #entries < most_entries and label .. show(entry, depth + 1) or "…"
    if #entries > most_entries then break end
  end
  return #entries == 0 and "{}" or "{ " .. table.concat(entries, ", ") .. " }"
end

---@param succeeded boolean
---@param ... any
local function report(succeeded, ...)
  if not succeeded then return native.log("error: " .. tostring((...)):gsub("^console:1: ", "")) end
  local words = {}
  for index = 1, select("#", ...) do words[index] = show((select(index, ...)), 1) end
  if #words > 0 then native.log(table.concat(words, ", ")) end
end

--- Runs an expression or statements as a handler, so they may wait and change the world.
---@param scripts prelude.Load
---@param line string
function console.run(scripts, line)
  local chunk, problem = load("return " .. line, "=console", "t", environment(scripts))
  if not chunk then chunk, problem = load(line, "=console", "t", environment(scripts)) end
  if not chunk then return report(false, problem) end
  native.queue(nil, function() report(pcall(chunk)) end)
end

--- The names that could end the line, whole.
---@param load prelude.Load
---@param line string
---@return prelude.Row[]
function console.completions(load, line)
  local path, start = line:match("([%w_.:]-)([%w_]*)$")
  local subject = environment(load) ---@type any
  for name in path:gmatch("[%w_]+") do subject = subject[name] end
  if type(subject) == "userdata" then subject = native.methods_of(getmetatable(subject)) end
  local found, rows = {}, {}
  for _, names in ipairs(path == "" and { variables, load.environment, { target = true } } or { subject }) do
    for name in next, names do found[name] = type(name) == "string" and name:sub(1, #start) == start or nil end
  end
  for index, name in ipairs(order.keys(found)) do rows[index] = { name = name } end
  return rows
end

return console
