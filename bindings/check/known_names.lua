-- The names that a load has declared: what each of the annotations' kinds of name may be.
local damage = require("prelude.damage")
local enemies = require("prelude.enemies")
local native = require("vm.native")
local order = require("vm.order")

local names = {}

--- What C says of a body that has been built.
---@class prelude.Body
---@field parts string[] with their zones
---@field innards string[] slices, bones and organs
---@field joints string[] the model's own bones
---@field clips string[]

--- A kind of name: either `of_load` lists them, or each body does in the fields `of_body`.
---@class prelude.NameKind
---@field noun string
---@field of_load? fun(load: prelude.Load): string[]
---@field of_body? string[]

---@type table<string, prelude.NameKind>
names.kinds = {
  ["gore.EnemyName"] = { noun = "enemy", of_load = function(load) return load.enemies.names end },
  ["gore.WeaponName"] = { noun = "weapon", of_load = function(load) return load.weapons.names end },
  ["gore.SoundName"] = { noun = "sound", of_load = function(load) return order.keys(load.sounds) end },
  ["gore.ParticlesName"] = { noun = "particles", of_load = function(load) return order.keys(load.particles) end },
  ["gore.TextureFile"] = { noun = "texture" }, -- literals.lua looks for the file
  ["gore.SubstanceName"] = { noun = "substance", of_load = function(load) return load.substances.names end },
  ["gore.PartName"] = { noun = "zone, part or organ", of_body = { "parts", "innards" } },
  ["gore.BoneName"] = { noun = "part or bone", of_body = { "joints" } },
  ["gore.ClipName"] = { noun = "clip", of_body = { "clips" } },
}

---@param load prelude.Load
---@param name string
---@return prelude.Body?
local function body_of(load, name)
  if not load.enemies:field(name, "model") or not pcall(enemies.build, load, name) then return nil end
  local body = native.describe_body(name)
  for _, list in ipairs({ body.parts, body.innards }) do
    for index = 1, #list do list[#list + 1] = damage.sideless(list[index]) end
  end
  return body
end

--- The bodies of an enemy and of those that extend it, or with no enemy all. Each is built only when
--- its turn comes.
---@param load prelude.Load
---@param enemy? string
---@return fun(): prelude.Body?
function names.bodies(load, enemy)
  local index = #load.enemies.names + 1
  return function()
    while index > 1 do
      index = index - 1
      local name, related = load.enemies.names[index], enemy == nil
      for _, layer in ipairs(load.enemies.by_name[name].layers) do related = related or layer.name == enemy end
      local body = related and body_of(load, name)
      if body then return body end
    end
  end
end

--- Whether `name` is of that kind; if it is not, the names that are go into `others`. A name of the
--- body stands if there is no body to ask.
---@param load prelude.Load
---@param kind prelude.NameKind
---@param enemy? string
---@param name string
---@param others string[]
---@return boolean
function names.include(load, kind, enemy, name, others)
  local function among(list)
    for _, known in ipairs(list) do
      if known == name then return true end
      others[#others + 1] = known
    end
    return false
  end
  if kind.of_load then return among(kind.of_load(load)) end
  if not enemy and kind.of_body[1] == "parts" and among(native.names("zones")) then return true end
  local asked = false
  for body in names.bodies(load, enemy) do
    asked = true
    for _, field in ipairs(kind.of_body) do
      if among(body[field]) then return true end
    end
  end
  return not asked
end

return names
