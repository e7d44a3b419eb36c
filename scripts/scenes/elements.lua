-- Fire, shock, frost and the pinning bolt: `gore play scripts/scenes/elements.lua`. They are on the first four keys.
-- Shock the group on the left, pin those by the wall, and shoot what you have frozen.
local chase = require("behaviors.chase")

-- The weapons that a script adds come first on the number keys.
gore.weapon("fire", { extends = "flamethrower" })
gore.weapon("shock", { extends = "arc_gun" })
gore.weapon("frost", { extends = "frost_gun" })
gore.weapon("bolt", { extends = "bolt_gun" })
require("effects.sounds").shots.bolt = { sound = "bolt_shot" }

local posts = {
  { "zombie", -5, -2 }, { "soldier", -3.6, -3 }, { "zombie", -5.2, -4 },
  { "soldier", 2, -4 }, { "demon", 4.5, -4 },
  { "zombie", -1, -12, walks = true },
}

--- Keeps a post manned.
---@param index integer
local function man(index)
  local post, manned = posts[index], gore.state.elements
  while true do
    local enemy = manned[index] or gore.spawn(post[1], { position = { post[2], 0, post[3] } })
    manned[index] = enemy
    if post.walks then gore.start(chase, enemy) end
    while enemy:alive() do gore.wait(0.5) end
    gore.wait(8)
    manned[index] = false
  end
end

local function man_posts()
  for index in ipairs(gore.state.elements and posts or {}) do gore.start(man, index) end
end

gore.on("world_restore", man_posts)

gore.scene(function(restored)
  if restored then return end
  gore.environment({
    sun_color = { 1.3, 0.9, 0.6 }, sky_color = { 0.08, 0.12, 0.22 }, horizon_color = { 0.3, 0.28, 0.32 },
  })
  gore.ground({ surface = "concrete", color = "#6a625a" })
  gore.box({ position = { 4, 1.75, -7 }, size = { 8, 3.5, 0.4 }, surface = "brick", color = "#b8ab98" })
  gore.attacker({ position = { 0, 0, 2 }, forward = { 0, 0, -1 } })
  gore.state.elements = {}
  man_posts()
end)
