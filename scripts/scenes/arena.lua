-- What `gore play` opens, unless your file declares a scene: the courtyard, kept stocked with your
-- enemies, or with the stock ones if you have declared none.
require("behaviors.chase")
require("weapons.darts")
local courtyard = require("levels.courtyard")

local respawn_seconds = 3

--- Where enemies appear, and which stock ones take turns there. Those that do not chase stand as
--- targets, unless they bring a `behavior`.
local posts = {
  { position = { 0, 0, 1 }, stock = { "zombie" } },
  { position = { -2.5, 0, -6 }, stock = { "zombie" }, chases = true },
  { position = { 1.5, 0, -8 }, stock = { "zombie", "crawler" }, chases = true },
  { position = { 5.5, 0, -1.5 }, stock = { "serpent", "demon" } },
  { position = { -6, 0, -8 }, stock = { "zombie", "demon" }, chases = true },
  { position = { -2, 2.7, -10.1 }, stock = { "soldier" } },
  { position = { 7.5, 2.7, -9.8 }, stock = { "soldier", "zombie" } },
}

--- Keeps one post manned. Who mans it is kept in `duty`, which a saved game holds.
---@param post { position: number[], stock: string[], chases?: boolean }
---@param duty { turn: integer, enemy?: gore.Actor }
local function man(post, duty)
  while true do
    local own = gore.enemies()
    local names = #own > 0 and own or post.stock
    gore.preload(unpack(names))
    local enemy = duty.enemy or gore.spawn(names[(duty.turn - 1) % #names + 1], { position = post.position })
    duty.enemy = enemy
    local behavior = gore.enemy_field(enemy, "behavior")
    -- Required anew each time, so that the next enemy takes a saved chase.lua.
    if behavior == nil and post.chases then behavior = require("behaviors.chase") end
    if behavior and enemy:alive() then gore.start(behavior, enemy) end
    while enemy:alive() do gore.wait(0.25) end
    gore.wait(respawn_seconds)
    duty.enemy, duty.turn = nil, duty.turn + 1
  end
end

local function man_posts()
  for index, duty in ipairs(gore.state.arena or {}) do gore.start(man, posts[index], duty) end
end

-- A save holds no running script, so they are started again.
gore.on("world_restore", man_posts)

gore.scene(function(restored)
  if restored then return end
  courtyard()
  gore.budget({ corpses = 24, pieces = 160 })
  gore.attacker({ position = { 0, 0, 6 }, forward = { 0, -0.05, -1 } })
  gore.state.arena = {}
  for index = 1, #posts do gore.state.arena[index] = { turn = index } end
  man_posts()
end)
