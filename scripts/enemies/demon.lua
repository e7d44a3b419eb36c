-- A horned demon, and the example of a boss. Break its breastplate to bare the core, and burst that to
-- leave it reeling. It dies on its knees, howling.
local touches = require("reactions.touches")

local plates = "demon_armor.glb" -- modelled round the demon, so each mesh is already in its place

---@param mesh string
---@param health number
---@return gore.ArmorFields
local function plate(mesh, health)
  local protection = { blast = 0.5, fire = 0, shock = 0, frost = 0 }
  return { model = plates, mesh = mesh, health = health, protection = protection, resistance = { blade = 0.5 } }
end

local demon = gore.enemy("demon", {
  model = "demon.glb",
  health = 260,
  walk_speed = 1.2,
  attack_time = 0.57,
  stagger_below = 0.3,
  blood_color = { 0.12, 0.002, 0.008 },
  hit_weights = { brain = 3, heart = 2.5, head = 1.8, torso = 0.8, arm = 0.6, leg = 0.6, tail = 0.3 },
  sever_at = { head = 0.6, arm = 0.4, leg = 0.6, tail = 0.2 },
  armor = {
    breastplate = plate("breastplate", 130),
    left_tasset = plate("left_tasset", 60),
    right_tasset = plate("right_tasset", 60),
    left_bracer = plate("left_bracer", 50),
    right_bracer = plate("right_bracer", 50),
  },
  weak_points = {
    core = { model = plates, mesh = "core", health = 65, weight = 1.5, glow = { 9, 4, 1.2 } },
  },
})

demon:on("weak_point_break", function(victim, event)
  victim:wound({ point = event.point, kind = "cavity", radius = 0.1 })
  if victim:alive() then victim:stagger(gore.enemy_field(victim, "stagger_seconds")) end
end)

local elemental = { fire = true, shock = true, frost = true, bolt = true }

-- An enemy's own death beats the stock ones whenever it fits, so this one leaves them a turn.
demon:death("howl", {
  zone = "torso",
  max_impulse = 60,
  from = { "front", "behind" },
  when = function(victim, hit)
    if elemental[hit.damage_type] then return false, "that damage has a death of its own" end
    return victim.id % 3 == 0, "only every third demon howls"
  end,
  run = function(victim, hit)
    victim:relax(0.2)
    victim:power({ strength = 1 })
    if victim:has("tail") then victim:power({ part = "tail", strength = 0.3 }) end
    touches.jolt(victim, hit, 1.3)
    victim:play("idle", { fade = 0.2 })
    touches.bend(victim, "chest", { -32, 0, 0 }, 0.25)
    touches.bend(victim, "head", { -35, 0, 0 }, 0.3)
    touches.bend(victim, "left_upper_arm", { 0, 0, 60 }, 0.3)
    touches.bend(victim, "right_upper_arm", { 0, 0, -60 }, 0.3)
    gore.wait(0.55)
    victim:relax(0.6)
    victim:play("death", { fade = 0.25, start = 0.2 })
    gore.wait(0.7)
    victim:power({ strength = 0, fade = 0.4 })
  end,
})
