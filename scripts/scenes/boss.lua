-- Armour: `gore play scripts/scenes/boss.lua`. Shoot the demon's breastplate off, then the core behind it.
-- Go round the soldier who has a shield, or wear it down.
local chase = require("behaviors.chase")
local courtyard = require("levels.courtyard")

gore.enemy("boss", { extends = "demon", health = 600, height = 2.8 })

local bearer = gore.enemy("shield_bearer", {
  extends = "soldier",
  armor = {
    shield = { model = "weapons/shield.glb", bone = "pelvis", offset = { 0.03, 0.17, 0.38 }, health = 300 },
  },
})

---@param victim gore.Actor
local function hold_shield(victim)
  local shield = victim:attachment("shield")
  if shield then victim:reach("left_hand", { target = shield.position, follow = "pelvis" }) end
end

bearer:on("spawn", hold_shield)

bearer:on("armor_break", function(victim, event)
  if event.name == "shield" then victim:relax(0.3) end
end)

gore.on("death", function(event)
  if event.actor and event.actor:exists() and event.actor:wears("shield") then event.actor:shed("shield") end
end)

local posts = { { "boss", { 0, 0, -6 } }, { "shield_bearer", { -3, 0, -5 } }, { "soldier", { 3, 0, -7 } } }

--- Keeps a post manned.
---@param index integer
local function man(index)
  local manned = gore.state.boss ---@type table<integer, gore.Actor|false>
  while true do
    local enemy = manned[index] or gore.spawn(posts[index][1], { position = posts[index][2] })
    manned[index] = enemy
    gore.start(chase, enemy)
    while enemy:alive() do gore.wait(0.5) end
    gore.wait(5)
    manned[index] = false
  end
end

local function man_posts()
  for index in ipairs(gore.state.boss or {}) do gore.start(man, index) end
end

gore.on("world_restore", man_posts)

gore.scene(function(restored)
  if restored then return end
  courtyard()
  gore.attacker({ position = { 0, 0, 6 }, forward = { 0, 0, -1 } })
  gore.wield("pistol")
  gore.state.boss = { false, false, false }
  man_posts()
end)
