-- gore.substance: its fields, and what the enemy's `substance` makes of a body.
local Registry = require("prelude.registry")
local check = require("prelude.check")
local damage = require("prelude.damage")
local native = require("vm.native")
local order = require("vm.order")

---@class (partial) prelude.Load
---@field substances prelude.Registry
---@field substance_fields table<string, table<string, gore.Substance>> merged, by enemy and then by substance

---@class prelude.Substances: prelude.Feature
local substances = {}

--- The fields that C reads.
local runtime_fields = { "layers", "bones", "viscera", "blood", "xray", "skin", "tatters" }
--- Those that can change a substance. The first wins.
local coats = { "frost", "char" }
--- Fields whose entries are inherited one by one.
local merged_by_entry = { blood = true, xray = true, sounds = true, coated = true }

---@param value any
---@param field string
local function check_table_or_false(value, field)
  if value ~= false then check.type(value, field, "table") end
end

---@param value any
---@param field string
local function check_look(value, field)
  if value == false and field == "bones" then return end
  check.type(value, field, "table")
  if value.texture then native.fail(("only a layer can have a \"texture\", and not %q"):format(field), "texture") end
end

---@param amounts any
---@param field string
local function check_amounts(amounts, field)
  check.map(amounts, field, function(amount, style)
    if type(amount) ~= "number" or not (amount >= 0 and amount <= 100) then
      native.fail(("the amount of %q must be a number from 0 to 100"):format(style), style)
    end
  end)
end

---@param names any
---@param field string
local function check_replacements(names, field)
  check.map(names, field, function(name, key)
    if name ~= false then check.type(name, key, "string") end
  end)
end

---@param fields table<string, any>
---@return table<string, any>
local function for_runtime(fields)
  local result = {}
  for _, field in ipairs(runtime_fields) do result[field] = fields[field] end
  return result
end

local function checked_in_c() end

---@type prelude.Kind
local kind = {
  noun = "substance",
  base = "flesh",
  events = {},
  methods = {},
  fields = {
    layers = function(layers, field)
      check.type(layers, field, "table")
      for key, layer in order.pairs(layers) do
        if type(key) ~= "number" then native.fail('"layers" must be a list of tables, one for each layer', field) end
        check.type(layer, "each of layers", "table")
        if layer.texture ~= nil then check.type(layer.texture, "texture", "string") end
      end
    end,
    bones = check_look,
    viscera = check_look,
    blood = check_table_or_false,
    xray = function(xray, field) check.type(xray, field, "table") end,
    skin = checked_in_c,
    tatters = checked_in_c,
    guts = function(guts, field) check.type(guts, field, "boolean") end,
    organs = function(organs, field)
      if organs == false then return end
      check.map(organs, field, function(organ, name)
        check_table_or_false(organ, name)
        if organ then native.check_organ(organ) end
      end)
    end,
    debris = check_amounts,
    gibs = check_amounts,
    stumps = check_amounts,
    sounds = check_replacements,
    coated = check_replacements,
  },
  check = function(name, fields) native.check_substance(name, for_runtime(fields)) end,
}

--- Checks an enemy's `substance` field.
---@param value any
---@param field string
function substances.check_choice(value, field)
  local fits = type(value) == "string" or type(value) == "table"
  for key, name in pairs(type(value) == "table" and value or {}) do
    fits = fits and (key == 1 or type(key) == "string") and type(name) == "string"
  end
  if not fits then native.fail('"substance" must be a name, or such as { "flesh", left_arm = "machine" }', field) end
end

--- A copy of a table of tables, with the file that each names in `field` looked for beside `script`.
---@param entries table
---@param field string
---@param script string
---@return table
function substances.locate(entries, field, script)
  local located = {}
  for key, entry in pairs(entries) do
    located[key] = entry and {}
    for name, value in pairs(entry or {}) do
      located[key][name] = name == field and type(value) == "string" and native.find_file(value, script) or value
    end
  end
  return located
end

local file_fields = { layers = "texture", organs = "model" }

---@param definition prelude.Definition
---@return table<string, any>
local function merge(definition)
  local merged = { name = definition.name } ---@type table<string, any>
  for index = #definition.layers, 1, -1 do
    local layer = definition.layers[index]
    for field, value in pairs(layer.fields) do
      if merged_by_entry[field] and value then
        merged[field] = merged[field] or {}
        for key, entry in pairs(value) do merged[field][key] = entry end
      elseif file_fields[field] and value then
        merged[field] = substances.locate(value, file_fields[field], layer.file)
      else
        merged[field] = value
      end
    end
  end
  merged.extends = nil
  return merged
end

--- The name of an enemy's main substance, and the definition that chose it.
---@param enemy prelude.Definition
---@return string
---@return table<string, string> by_place
---@return prelude.Definition
local function choice_of(enemy)
  local places, chooser
  for _, layer in ipairs(enemy.layers) do
    local choice = layer.fields.substance
    if type(choice) == "string" then choice = { choice } end
    if choice and not places then places, chooser = choice, layer end
    if choice and choice[1] then return choice[1], places, chooser end
  end
  return kind.base, places or {}, chooser or enemy
end

--- The enemy's own blood fills in what its substance leaves out. What it says beside or after its
--- choice of a main substance also beats that one's.
---@param enemy prelude.Definition
---@param fields table<string, any>
---@param is_main boolean
local function mix_blood(enemy, fields, is_main)
  if fields.blood == false then return end
  fields.blood = fields.blood or {}
  for key, field in pairs({ color = "blood_color", viscosity = "blood_viscosity" }) do
    local wins = is_main
    for _, layer in ipairs(enemy.layers) do
      local value = layer.fields[field]
      if value and (fields.blood[key] == nil or wins and not layer.stock) then fields.blood[key] = value end
      if value then break end
      local choice = layer.fields.substance
      wins = wins and not (type(choice) == "string" or choice and choice[1])
    end
  end
end

--- A substance as one enemy has it. One that is not declared is plain flesh.
---@param load prelude.Load
---@param enemy prelude.Definition
---@param name string
---@return gore.Substance
local function fields_of(load, enemy, name)
  local known = load.substance_fields[enemy.name] or {}
  if not known[name] then
    local definition = load.substances:find(name)
    local fields = definition and merge(definition) or { name = name, bones = {} }
    mix_blood(enemy, fields, name == choice_of(enemy))
    for _, field in ipairs({ "debris", "gibs", "stumps", "sounds", "coated" }) do
      fields[field] = fields[field] or {}
    end
    load.substance_fields[enemy.name], known[name] = known, fields
  end
  return known[name]
end

--- The places of a choice, from the broadest to the narrowest.
---@param by_place table<string, string>
---@return string[]
local function sorted_places(by_place)
  local is_zone, places = {}, {}
  for _, zone in ipairs(native.names("zones")) do is_zone[zone] = true end
  for rank = 0, 3 do
    for place in order.pairs(by_place) do
      local sideless = type(place) == "string" and place:gsub("^left_", ""):gsub("^right_", "")
      if sideless and (is_zone[sideless] and 0 or 2) + (sideless ~= place and 1 or 0) == rank then
        table.insert(places, place)
      end
    end
  end
  return places
end

--- What C needs of an enemy's substances: for each region of its body, with the whole of it first,
--- the place's name and { the substance's name, its fields }; and their organs, as
--- { name, fields or false, region }.
---@param load prelude.Load
---@param enemy prelude.Definition
---@return string[] places
---@return table[] substances
---@return table[] organs
function substances.regions(load, enemy)
  local main, by_place, chooser = choice_of(enemy)
  local places, made_of, organs = { "", unpack(sorted_places(by_place)) }, {}, {}
  for region, place in ipairs(places) do
    local name = by_place[place] or main
    if name ~= kind.base then check.blaming(chooser, check.known, name, load.substances.names, "substance") end
    local fields = fields_of(load, enemy, name)
    made_of[region] = { name, for_runtime(fields) }
    if fields.bones == false then table.insert(organs, { "bones", false, region }) end
    local changes = fields.organs == false and { other = false } or fields.organs or {}
    for organ, change in order.pairs(changes) do
      if organ ~= "other" then table.insert(organs, { organ, change, region }) end
    end
    if changes.other ~= nil then table.insert(organs, { "other", changes.other, region }) end
  end
  return places, made_of, organs
end

--- Checks the names and files in a designer's substance, whether or not any enemy is made of it.
---@param load prelude.Load
---@param definition prelude.Definition
local function check_references(load, definition)
  local fields = definition.fields
  for _, field in ipairs({ "debris", "gibs", "stumps" }) do
    for style in order.pairs(fields[field] or {}) do
      check.known(style, order.keys(load.particles), "particles", " in " .. field)
    end
  end
  for sound, replacement in order.pairs(fields.sounds or {}) do
    check.known(sound, order.keys(load.sounds), "sound", " in sounds")
    check.known(replacement or sound, order.keys(load.sounds), "sound", " in sounds")
  end
  for coat, name in order.pairs(fields.coated or {}) do
    check.known(coat, coats, "coat", " in coated")
    if name then check.known(name, load.substances.names, "substance", " in coated") end
  end
  for field, key in order.pairs(file_fields) do
    for _, entry in order.pairs(substances.locate(fields[field] or {}, key, definition.file)) do
      if entry and entry[key] then native.preload(entry[key]) end
    end
  end
end

--- This comes before any enemy is built.
---@param load prelude.Load
function substances.link(load)
  load.substances:link()
  for _, name in ipairs(load.substances.names) do
    local definition = load.substances.by_name[name]
    if not definition.stock then check.blaming(definition, check_references, load, definition) end
  end
end

--- Checks the bones, organs and parts that designers' substances name. One body may lack any of
--- them, so a name is wrong only if no body has it.
---@param load prelude.Load
---@param names_in_bodies fun(load: prelude.Load): string[] this may load a model
function substances.check_innards(load, names_in_bodies)
  local organs = { "bones", "organs", "other" }
  for _, name in ipairs(native.names("organs")) do
    table.insert(organs, name)
    table.insert(organs, damage.sideless(name))
  end
  for _, registry in ipairs({ load.enemies, load.substances }) do
    for _, definition in order.pairs(registry.by_name) do
      for name, organ in order.pairs(definition.fields.organs or {}) do
        if organ and organ.part then table.insert(organs, name) end
      end
    end
  end
  local function expect(name, usual, what, where)
    for _, known in ipairs(usual) do
      if known == name then return end
    end
    local known = names_in_bodies(load)
    for _, each in ipairs(usual) do table.insert(known, each) end
    check.known(name, known, what, where)
  end
  local function check_fields(fields)
    for name, organ in order.pairs(fields.organs or {}) do
      expect(name, organs, "organ", " in organs")
      if organ and organ.part then expect(organ.part, native.names("zones"), "part", " in organs") end
    end
    for _, name in ipairs(fields.xray and fields.xray.shows or {}) do
      expect(name, organs, "bone or organ", " in shows")
    end
  end
  for _, definition in order.pairs(load.substances.by_name) do
    if not definition.stock then check.blaming(definition, check_fields, definition.fields) end
  end
end

function substances.install(load, gore)
  load.substances, load.substance_fields = Registry.new(kind, load), {}
  function gore.substance(name, fields)
    check.type(fields, "fields", "table")
    load.substances:declare(name, fields)
  end
end

local sealing_amount = 0.5 -- as in coats.c

--- See Actor:substance. `name` is nil if the actor has been removed.
---@param load prelude.Load
---@param actor gore.Actor
---@param where any
---@param is_coated boolean
---@param name? string
---@return gore.Substance
local function substance_of(load, actor, where, is_coated, name)
  local enemy = load.enemies:find(actor.enemy) or { name = "", layers = {} }
  local fields = fields_of(load, enemy, name or (choice_of(enemy)))
  if not is_coated then return fields end
  for _, coat in ipairs(coats) do
    local becomes = fields.coated[coat]
    if becomes and actor:coated(coat, where) >= sealing_amount then return fields_of(load, enemy, becomes) end
  end
  return fields
end

substances.entry_points = { substance_of = substance_of }

return substances
