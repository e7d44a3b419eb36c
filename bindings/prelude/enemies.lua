-- gore.enemy: its fields, and building each enemy from its layers.
local check = require("prelude.check")
local damage = require("prelude.damage")
local native = require("vm.native")
local order = require("vm.order")
local substances = require("prelude.substances")

local enemies = {}

--- Those whose models the host has freed. A load leaves them for their next spawn.
---@type table<string, true?>
enemies.unloaded = {}

--- Fields that shape the body. With `clips` and `clip_files` they describe one model, so an enemy
--- that names its own model does not inherit them.
local anatomy_fields = {
  "height", "scale", "mass", "forward", "up", "kind", "parts", "organs", "ignore_bones", "hide_meshes",
  "keep_meshes", "bones", "springs",
}
local of_the_model = { clips = true, clip_files = true, markers = true, armor = true, weak_points = true }
for _, field in ipairs(anatomy_fields) do of_the_model[field] = true end

--- Fields whose entries are inherited one by one.
local merged_by_entry = {
  clips = true, markers = true, parts = true, organs = true, bones = true, armor = true, weak_points = true,
}

--- Fields that name what it wears.
local worn_fields = { "armor", "weak_points" }

--- Fields whose keys, or for a list whose values, name places on the body.
local naming_fields = { "hit_weights", "sever_at", "burst_at", "vital" }

---@param overrides any
---@param field string
local function check_overrides(overrides, field)
  check.map(overrides, field, function(override, name)
    if override ~= false then check.type(override, name, "table") end
  end)
end

---@type prelude.Kind
enemies.kind = {
  noun = "enemy",
  base = "default",
  events = {
    "spawn", "hit", "corpse_hit", "death", "sever", "cut", "gib", "melt", "remove", "stagger", "recover",
    "attack", "land", "fall", "crush", "arrive", "knock_down", "get_up", "stumble", "footfall", "actor_restore",
    "fracture", "marker", "armor_break", "weak_point_break",
  },
  methods = {},
  fields = {
    hit_weights = damage.check_weights,
    sever_at = damage.check_part_thresholds,
    burst_at = damage.check_part_thresholds,
    gib_at = damage.check_threshold,
    vital = check.strings,
    substance = substances.check_choice,
    ignore_bones = check.strings,
    hide_meshes = check.strings,
    keep_meshes = check.strings,
    bones = function(bones, field)
      check.map(bones, field, function(bone, name)
        if bone ~= false then check.type(bone, name, "string") end
      end)
    end,
    parts = check_overrides,
    organs = check_overrides,
    armor = check_overrides,
    weak_points = check_overrides,
    springs = function(springs, field)
      if springs ~= false then check_overrides(springs, field) end
    end,
    clip_files = check.strings,
    markers = function(markers, field) check.map(markers, field, check.markers) end,
    clips = function(clips, field)
      check.map(clips, field, function(clip, role)
        check.known(role, native.names("roles"), "role", " in clips")
        if clip ~= false then check.type(clip, role, "string") end
      end)
    end,
  },
  check = function(name, fields) native.check_enemy(name, enemies.for_runtime(fields)) end,
}

--- The fields that C reads, with overrides as lists of { name, fields } in a fixed order.
---@param fields table<string, any>
---@return table<string, any>
function enemies.for_runtime(fields)
  local result = {}
  for _, name in ipairs(native.names("enemy")) do result[name] = fields[name] end
  for _, field in ipairs({ "parts", "organs", "bones", "springs" }) do
    result[field] = {}
    for name, override in order.pairs(fields[field] or {}) do table.insert(result[field], { name, override }) end
  end
  local hidden = {}
  for _, mesh in ipairs(fields.hide_meshes or {}) do hidden[mesh] = true end
  for _, field in ipairs(worn_fields) do
    result[field] = {}
    for name, worn in order.pairs(fields[field] or {}) do
      if worn and (worn.model or not hidden[worn.mesh]) then table.insert(result[field], { name, worn }) end
    end
  end
  result.markers = {}
  for clip, markers in order.pairs(fields.markers or {}) do
    for _, marker in ipairs(markers) do table.insert(result.markers, { clip, marker[1], marker[2] }) end
  end
  if fields.springs == false then result.springs = { { false, false } } end -- no bone means them all
  return result
end

---@param entries table<string, table|false> armour or weak points
---@param script string
---@return table<string, table|false>
local function locate_worn(entries, script)
  local located = {}
  for name, worn in pairs(entries) do
    located[name] = worn and {}
    for key, value in pairs(worn or {}) do located[name][key] = enemies.located(key, value, script) end
  end
  return located
end

--- A field's value, with any file that it names looked for beside the script that named it.
---@param field string
---@param value any
---@param script string
---@return any
function enemies.located(field, value, script)
  if field == "model" then return native.find_file(value, script) end
  if field == "armor" or field == "weak_points" then return locate_worn(value, script) end
  if field == "organs" then return substances.locate(value, "model", script) end
  if field ~= "clip_files" then return value end
  local paths = {}
  for index, file in ipairs(value) do paths[index] = native.find_file(file, script) end
  return paths
end

---@param definition prelude.Definition
---@return table<string, any>
local function merge(definition)
  local merged, model_found = {}, false
  for _, layer in ipairs(definition.layers) do
    for field, value in pairs(layer.fields) do
      if merged_by_entry[field] and not model_found then
        merged[field] = merged[field] or {}
        for key, entry in pairs(enemies.located(field, value, layer.file)) do
          if merged[field][key] == nil then merged[field][key] = entry end
        end
      elseif merged[field] == nil and not (model_found and of_the_model[field]) then
        merged[field] = enemies.located(field, value, layer.file)
      end
    end
    model_found = model_found or layer.fields.model ~= nil
  end
  return merged
end

--- A text that is the same for two values exactly when they hold the same.
---@param value any
---@return string
local function signature(value)
  if type(value) ~= "table" then return ("%q"):format(tostring(value)) end
  local entries = {}
  for key, entry in order.pairs(value) do entries[#entries + 1] = signature(key) .. signature(entry) end
  return "{" .. table.concat(entries) .. "}"
end

---@param fields table<string, any>
---@return table<string, any> fields
---@return string signature it differs whenever the body would
function enemies.describe_body(fields)
  local anatomy = {}
  for _, field in ipairs(anatomy_fields) do anatomy[field] = fields[field] end
  anatomy.height = nil -- the runtime shares one body among heights
  return enemies.for_runtime(fields), signature(anatomy)
end

--- What the runtime builds a declared enemy from.
---@param load prelude.Load
---@param name string
---@return string name
---@return table<string, any> fields
---@return string signature it differs whenever the body would
function enemies.describe(load, name)
  local fields = merge(load.enemies.by_name[name])
  if not fields.model then native.fail(("enemy %q has no \"model\", and extends none that has"):format(name)) end
  local body, text = enemies.describe_body(fields)
  local regions, made_of, organs = substances.regions(load, load.enemies.by_name[name])
  body.regions, body.substances = regions, made_of
  for _, organ in ipairs(organs) do table.insert(body.organs, organ) end
  -- Enemies whose substances change no bone or organ still share a body.
  return name, body, #organs > 0 and text .. signature({ regions, organs }) or text
end

---@class (partial) prelude.Load
---@field on_enemy_built? fun(name: string) for one that is built after the load

--- Loads the enemy's model and adds it to the catalog, once.
---@param load prelude.Load
---@param name string
---@return string[] names the parts, slices, bones and organs of its body
function enemies.build(load, name)
  if load.bodies[name] then return load.bodies[name] end
  check.known(name, load.enemies.names, "enemy")
  local definition = load.enemies.by_name[name]
  check.blaming(definition, function()
    local names = native.build_enemy(enemies.describe(load, name))
    for index = 1, #names do names[#names + 1] = damage.sideless(names[index]) end
    load.bodies[name], enemies.unloaded[name] = names, nil
  end)
  if load.on_enemy_built then load.on_enemy_built(name) end
  return load.bodies[name]
end

---@param load prelude.Load
---@param name string
function enemies.unload(load, name) load.bodies[name], enemies.unloaded[name] = nil, true end

--- Every name in every body of this load. The stock zombie's stand for any humanoid's.
---@param load prelude.Load
---@return string[]
function enemies.all_names(load)
  pcall(enemies.build, load, "zombie")
  local names = {}
  for _, body in order.pairs(load.bodies) do
    for _, name in ipairs(body) do names[#names + 1] = name end
  end
  return names
end

--- Checks that a definition's own tables name real places: on its body, or with none on any body.
---@param load prelude.Load
---@param definition prelude.Definition
---@param body? string[]
function enemies.check_places(load, definition, body)
  local known, is_zone = native.names("zones"), {}
  for _, zone in ipairs(known) do is_zone[zone] = true end
  local zone_count = #known
  for _, field in ipairs(naming_fields) do
    local value = definition.fields[field]
    for key, entry in order.pairs(type(value) == "table" and value or {}) do
      local name = type(key) == "string" and key or entry
      if not is_zone[name] and #known == zone_count then
        for _, place in ipairs(body or enemies.all_names(load)) do known[#known + 1] = place end
      end
      check.blaming(definition, check.known, name, known, "zone, part or organ", " in " .. field)
    end
  end
end

--- Builds and checks the user's enemies, and the stock ones that the world is already using.
---@param load prelude.Load
---@param in_use string[]
function enemies.finish(load, in_use)
  load.enemies:link()
  local wanted = {}
  for _, name in ipairs(in_use) do wanted[name] = true end
  for _, name in ipairs(load.enemies.names) do
    if not load.enemies.by_name[name].stock and not enemies.unloaded[name] then wanted[name] = true end
    if wanted[name] and load.enemies:field(name, "model") then enemies.build(load, name) end
  end
  for _, name in ipairs(load.enemies.names) do
    if wanted[name] then enemies.check_places(load, load.enemies.by_name[name], load.bodies[name]) end
  end
end

return enemies
