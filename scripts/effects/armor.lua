-- What hits on armour and weak points look like. To change it from your own script:
--
--   gore.particles("armor_sparks", { glow = { 1, 4, 9 } })   -- change one style
--   require("effects.armor").on.weak_point_break = nil       -- drop or replace one reaction
local blood = require("effects.blood")
local soft_armor = require("effects.soft_armor")

local armor = {}

local up = gore.vector(0, 1, 0)
local pistol_damage = 34 -- a hit this hard throws the usual number of sparks

gore.particles("armor_sparks", { extends = "sparks", count = 16, spread = 65, speed = { 1.5, 7 }, stretch = 0.012 })

gore.particles("armor_flash", {
  look = "cloud",
  count = 1,
  lifetime = 0.07,
  speed = 0,
  radius = 0.05,
  gravity = 0,
  growth = { 0.6, 1.3 },
  opacity = { 0.9, 0 },
  color = { 0.2, 0.15, 0.1 },
  glow = { 9, 5, 1.8 },
})

--- What each event throws.
---@type table<string, fun(event: gore.Event)?>
armor.on = {}

function armor.on.hit(event)
  local hit = event.hit
  if not hit or not (hit.armor or hit.weak_point) or hit.base_damage == 0 then return end
  local size = math.max(0.4, math.min(math.sqrt(hit.base_damage / pistol_damage), 2))
  local glancing = hit.direction - hit.normal * (2 * hit.direction:dot(hit.normal))
  local position = hit.point + hit.normal * 0.02
  if soft_armor[hit.armor] then
    return gore.burst("dust", { position = position, direction = hit.normal, amount = 0.5, scale = 0.5 * size })
  end
  gore.burst("armor_sparks", { position = position, direction = glancing + hit.normal, amount = size })
  gore.burst("armor_flash", { position = position, scale = size })
end

function armor.on.armor_break(event)
  gore.burst("dust", { position = event.point, direction = -event.direction })
  if soft_armor[event.name] then return end
  gore.burst("armor_sparks", { position = event.point, direction = up - event.direction, amount = 2.5 })
end

function armor.on.weak_point_break(event)
  gore.burst("armor_sparks", { position = event.point, direction = -event.direction, amount = 5, scale = 1.6 })
  gore.burst("armor_flash", { position = event.point, scale = 5 })
  blood.spray(event.actor, event.point, up * 0.4 - event.direction, 1)
end

for _, name in ipairs({ "hit", "armor_break", "weak_point_break" }) do
  gore.on(name, function(event)
    if armor.on[name] then armor.on[name](event) end
  end)
end

return armor
