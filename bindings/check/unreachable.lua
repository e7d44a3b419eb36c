-- Glory kills and deaths that are declared rightly, but can never be chosen.
local names = require("check.known_names")
local native = require("vm.native")

--- The part that is looked at is all that `aim` is compared with.
---@type prelude.NameKind
local aimable = { noun = "part", of_body = { "parts" } }

---@param load prelude.Load
---@param kind prelude.NameKind
---@param enemy string
---@param list? string[]
---@return string? name the first that is not of that kind
---@return string? suggestion
local function first_unknown(load, kind, enemy, list)
  for _, name in ipairs(list or {}) do
    local known = {}
    if not names.include(load, kind, enemy, name, known) then return name, native.suggest(name, known) end
  end
end

---@param load prelude.Load
---@param enemy string
---@param kill prelude.GloryKill
---@return string? reason
local function why_kill_unreachable(load, enemy, kill)
  if kill.distance[1] > kill.distance[2] or kill.distance[2] == 0 then
    return ("no distance is from %g to %g m"):format(kill.distance[1], kill.distance[2])
  end
  if kill.wall and kill.room and kill.wall < kill.room then
    return ("it wants a wall within %g m, and %g m of room"):format(kill.wall, kill.room)
  end
  for _, field in ipairs({ "aim", "from", "weapon" }) do
    if kill[field] and #kill[field] == 0 then return ("its %q is empty"):format(field) end
  end
  local lacks = first_unknown(load, names.kinds["gore.PartName"], enemy, kill.needs)
  if lacks then return ("it needs a %q, and the body has none"):format(lacks) end
  for _, aim in ipairs(kill.aim or {}) do
    if not first_unknown(load, aimable, enemy, { aim }) then return nil end
  end
  return kill.aim and ("the body has no part or zone %q to aim at"):format(kill.aim[1])
end

---@param death prelude.Death
---@return string? reason
local function why_death_unreachable(death)
  local fields = death.fields or {}
  if (fields.min_impulse or 0) > (fields.max_impulse or math.huge) then
    return "its \"min_impulse\" is over its \"max_impulse\""
  end
end

--- Whether a definition inherits an entry of this name, and if it does not, the one that was meant.
---@param definition prelude.Definition
---@param field "glory_kills"|"deaths"
---@param name string
---@return string? suggestion nil if it does
local function nothing_to_drop(definition, field, name)
  local known = {}
  for depth = 2, #definition.layers do
    for _, entry in ipairs(definition.layers[depth][field] or {}) do
      if entry.name == name then return nil end
      known[#known + 1] = entry.name
    end
  end
  return native.suggest(name, known)
end

---@param load prelude.Load
---@param definition prelude.Definition
---@param usage prelude.Usage
---@param say fun(entry: { file: string, line: integer }, format: string, ...)
local function check_kills(load, definition, usage, say)
  for _, kill in ipairs(definition.glory_kills or {}) do
    local reason = kill.run and why_kill_unreachable(load, definition.name, kill)
    -- One that is named elsewhere is there to be forced.
    if kill.weight == 0 and (usage.mentions[kill.name] or 0) < 2 then reason = reason or "its weight is 0" end
    if reason then say(kill, "glory kill %q can never be chosen: %s", kill.name, reason) end
    local earlier = kill.replaces
    if earlier and earlier.run and kill.run then
      say(earlier, "glory kill %q can never be chosen: %s:%d replaces it", kill.name, kill.file, kill.line)
    end
    local weapon, suggestion = first_unknown(load, names.kinds["gore.WeaponName"], definition.name, kill.weapon)
    if weapon then say(kill, "unknown weapon %q in glory kill %q%s", weapon, kill.name, suggestion) end
    suggestion = not kill.run and not earlier and nothing_to_drop(definition, "glory_kills", kill.name) or nil
    if suggestion then say(kill, "there is no glory kill %q to take away%s", kill.name, suggestion) end
  end
end

---@param load prelude.Load
---@param usage prelude.Usage
---@param report fun(path: string, line: integer, message: string)
return function(load, usage, report)
  local function say(entry, format, ...) report(entry.file, entry.line, format:format(...)) end
  for _, name in ipairs(load.enemies.names) do
    local definition = load.enemies.by_name[name]
    if not definition.stock then check_kills(load, definition, usage, say) end
    for _, death in ipairs(not definition.stock and definition.deaths or {}) do
      local reason = why_death_unreachable(death)
      if reason then say(death, "the death %q can never be chosen: %s", death.name, reason) end
      local suggestion = not death.fields and nothing_to_drop(definition, "deaths", death.name)
      if suggestion then say(death, "there is no death %q to take away%s", death.name, suggestion) end
    end
  end
end
