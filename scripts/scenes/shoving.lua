-- Enemies that fight to stay up: `gore play scripts/scenes/shoving.lua`. They have ten times the usual health.
-- Use the shotgun on those by the wall, by the rail and on the stair. Use the pistol on the legs, arms or belly
-- of the one that walks at you.
local chase = require("behaviors.chase")

gore.enemy("veteran", { extends = "soldier", health = 1000, injured_at = 0.02, sever_at = false, burst_at = false })

local rise, tread, steps = 0.17, 0.3, 12
local posts = { { -4, 0, -2 }, { -1, 0, -2 }, { 3, 9 * rise, -1 - 9 * tread }, { 6, 0, -8 } }

local function build()
  gore.ground({ surface = "concrete", color = "#6a625a" })
  gore.box({ position = { -4, 1.25, -3.3 }, size = { 2.6, 2.5, 0.3 }, surface = "brick", color = "#b8ab98" })
  gore.box({ position = { -1, 1, -3.1 }, size = { 2.6, 0.06, 0.06 }, surface = "metal", color = "#c9a227" })
  for side = -1, 1, 2 do
    gore.box({ position = { -1 + side * 1.27, 0.5, -3.1 }, size = { 0.06, 1, 0.06 }, surface = "metal" })
  end
  for step = 1, 2 * steps - 1 do
    local height = (steps - math.abs(step - steps)) * rise
    gore.box({ position = { 3, height / 2, -1 - step * tread }, size = { 2.4, height, tread }, surface = "concrete" })
  end
end

--- Keeps a post manned. The last post's enemy walks.
---@param index integer
local function man(index)
  local manned = gore.state.shoving ---@type table<integer, gore.Actor|false>
  while true do
    local enemy = manned[index] or gore.spawn("veteran", { position = posts[index] })
    manned[index] = enemy
    if index == #posts then gore.start(chase, enemy) end
    while enemy:alive() do gore.wait(0.5) end
    gore.wait(3)
    manned[index] = false
  end
end

local function man_posts()
  for index in ipairs(gore.state.shoving or {}) do gore.start(man, index) end
end

gore.on("world_restore", man_posts)

gore.scene(function(restored)
  if restored then return end
  build()
  gore.attacker({ position = { 0, 0, 2.5 }, forward = { 0, 0, -1 } })
  gore.wield("shotgun")
  gore.state.shoving = { false, false, false, false }
  man_posts()
end)
