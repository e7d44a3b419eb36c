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

gore.preload("levels/range.glb", "levels/range_land.glb")

--- The street is solid. The land is only for show, over the unseen floor.
local function build()
  gore.ground({ visible = false })
  gore.environment({ fog_density = 0.0011, sun_direction = { 0.55, 0.62, 0.5 }, ground_color = { 0.2, 0.16, 0.11 } })
  gore.mesh({ model = "levels/range.glb" })
  gore.mesh({ model = "levels/range_land.glb", solid = false })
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
