-- A sniper range: `gore play scripts/scenes/range.lua`. Hold the right button for the scope.
-- Here the rifle's bullets take time, drop and drift, so aim high and ahead at the far targets.
gore.weapon("sniper_rifle", { muzzle_speed = 650, drag = 0.6 })

-- A range is for watching, so cams come far more often than they would in a fight.
gore.bulletcam.rule("cooldown", false)
gore.bulletcam.rule("range_day", function() return 4, "this is the range" end)

local respawn_seconds = 4
local wind = { 1.5, 0, 0 }

--- Where targets stand. One with a `beat` walks that many metres to and fro.
local posts = {
  { enemy = "soldier", position = { -5, 0, -20 } },
  { enemy = "zombie", position = { 5.5, 0, -28 } },
  { enemy = "soldier", position = { -9.5, 0, -45 }, beat = 3 },
  { enemy = "zombie", position = { 0, 0, -50 } }, -- in line with the next: two with one bullet
  { enemy = "zombie", position = { 0, 0, -51.5 } },
  { enemy = "demon", position = { 9, 0, -70 } },
  { enemy = "zombie", position = { 4.5, 0, -85 }, beat = 3 },
  { enemy = "soldier", position = { -9, 5, -110 } },
  { enemy = "soldier", position = { 4, 0, -150 } },
}

--- A box that stands with the middle of its base at `base`.
---@param surface gore.Surface
---@param color gore.Color
---@param base number[]
---@param size number[]
local function block(surface, color, base, size)
  gore.box({ position = { base[1], base[2] + size[2] / 2, base[3] }, size = size, surface = surface, color = color })
end

--- Rows of windows on the two faces of a building that the firing line sees.
---@param side number -1 for the left of the range, and 1 for the right
---@param z number of its middle
---@param height number
local function windows(side, z, height)
  for sill = 1.1, height - 2, 2.7 do
    for along = -4, 4, 4 do block("plain", "#161c22", { side * 16, sill, z + along }, { 0.1, 1.4, 1.7 }) end
    block("concrete", "#9b978e", { side * 19, sill - 0.2, z }, { 6.2, 0.2, 12.2 })
    block("plain", "#161c22", { side * 18.5, sill, z + 6 }, { 1.7, 1.4, 0.1 })
  end
end

local function build()
  gore.ground({ surface = "concrete", color = "#8d8468" })
  gore.environment({ fog_density = 0.0025 })
  block("concrete", "#9b978e", { 0, 0, -1.6 }, { 9, 0.95, 0.4 }) -- the firing line
  block("concrete", "#77736a", { 0, 0, -165 }, { 44, 9, 2 }) -- the backstop
  block("brick", "#8c6a58", { 0, 0, 12 }, { 44, 6, 2 })
  block("metal", "#3f6a6e", { -9, 0, -110.5 }, { 3, 5, 3 }) -- the tower
  for bay = -1, 10 do
    for side = -1, 1, 2 do
      local z, height = -bay * 15 - 5, 4 + (bay * 7 + side * 3) % 5
      block("brick", bay % 2 == 0 and "#8c6a58" or "#7d7062", { side * 19, 0, z }, { 6, height, 12 })
      block("concrete", "#9b978e", { side * 19, height, z }, { 6.6, 0.35, 12.6 })
      windows(side, z, height)
      block("metal", "#c09a2c", { side * 12, 0, z - 5 }, { 0.15, 3, 0.15 })
    end
  end
  for index, place in ipairs({ { -7, -22 }, { 7.5, -31 }, { -7, -56 }, { 11, -74 }, { -3, -92 }, { 7, -153 } }) do
    block("wood", "#98764c", { place[1], 0, place[2] }, { 1.3, 1.3, 1.3 })
    block("metal", index % 2 == 0 and "#3f6a6e" or "#7a3b2e", { place[1] * 1.3, 0, place[2] - 5 }, { 2.4, 2.5, 5 })
  end
end

---@param enemy gore.Actor
---@param metres number
local function patrol(enemy, metres)
  local speed = gore.enemy_field(enemy, "walk_speed")
  enemy:place({ facing = 90 })
  enemy:play("walk")
  while enemy:alive() do
    enemy:move({ velocity = enemy:forward() * speed })
    gore.wait(metres / speed)
    if enemy:alive() then enemy:move({ turn = 180 }) end
    gore.wait(1)
  end
end

---@param post { enemy: string, position: number[], beat?: number }
---@param duty { enemy?: gore.Actor } who mans it, where a saved game finds that
local function man(post, duty)
  while true do
    local enemy = duty.enemy or gore.spawn(post.enemy, { position = post.position })
    duty.enemy = enemy
    if post.beat and enemy:alive() then
      enemy:place({ position = post.position })
      gore.start(patrol, enemy, post.beat)
    end
    while enemy:alive() do gore.wait(0.25) end
    gore.wait(respawn_seconds)
    duty.enemy = nil
  end
end

local function man_posts()
  for index, duty in ipairs(gore.state.range or {}) do gore.start(man, posts[index], duty) end
end

gore.on("world_restore", man_posts)

gore.scene(function(restored)
  if restored then return end
  build()
  gore.wind(wind)
  gore.budget({ corpses = 16, pieces = 100 })
  gore.attacker({ position = { 0, 0, 0 }, forward = { 0, 0, -1 } })
  gore.wield("sniper_rifle")
  gore.state.range = {}
  for index = 1, #posts do gore.state.range[index] = {} end
  man_posts()
end)
