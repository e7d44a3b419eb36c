-- A place to try glory kills: `gore play scripts/scenes/glory.lua`. Every enemy here stays
-- staggered. Walk up to one, look at its head, body, arm or leg, and press F.
local courtyard = require("levels.courtyard")
local sword = require("glory.sword")

local respawn_seconds = 2
local deck_height = 2.2

local posts = {
  { position = { 0, 0, 2 } },
  { position = { -3, 0, 1 }, armed = true }, -- its sword can be taken
  { position = { 1.8, 0, -1 }, facing = 180 }, -- from behind
  { position = { -2, 0, -2.2 } }, -- against the wall
  { position = { 6.5, deck_height, 3.7 } }, -- at the edge of the deck
  { position = { 4.7, 0, 5 }, facing = -90 }, -- under it, for a leap from above
}

local function build()
  courtyard()
  gore.box({ position = { -2, 1.5, -3.3 }, size = { 3, 3, 0.4 }, surface = "brick", color = "#8c6a58" })
  gore.box({ position = { 6.5, deck_height / 2, 4.7 }, size = { 2.2, deck_height, 3.4 }, surface = "concrete" })
  local steps = 12
  for step = 1, steps do
    local height = deck_height * step / steps
    local z = 6.55 + (steps - step) * 0.3
    gore.box({ position = { 6.5, height / 2, z }, size = { 2.2, height, 0.3 }, surface = "concrete" })
  end
end

--- Keeps one post manned, with each kind of enemy in turn.
---@param post { position: number[], facing?: number, armed?: boolean }
---@param duty { turn: integer, enemy?: gore.Actor }
local function man(post, duty)
  while true do
    local own = gore.enemies()
    local names = #own > 0 and own or { "zombie", "soldier", "demon" }
    if not duty.enemy then
      duty.enemy = gore.spawn(names[(duty.turn - 1) % #names + 1], { position = post.position, facing = post.facing })
      if post.armed and duty.enemy:kind() == "humanoid" then duty.enemy:attach(sword) end
      duty.enemy:stagger(math.huge)
    end
    while duty.enemy:alive() do gore.wait(0.25) end
    gore.wait(respawn_seconds)
    duty.turn, duty.enemy = duty.turn + 1, nil
  end
end

local function man_posts()
  for index, duty in ipairs(gore.state.duties or {}) do gore.start(man, posts[index], duty) end
end

gore.on("world_restore", man_posts)

gore.on("glory_kill", function(event) print(event.name) end)

gore.scene(function(restored)
  if restored then return end
  if #gore.enemies() == 0 then gore.preload("zombie", "soldier", "demon") end
  build()
  gore.budget({ corpses = 12, pieces = 120 })
  gore.attacker({ position = { 0, 0, 5 }, forward = { 0, -0.05, -1 } })
  gore.state.duties = {}
  for index = 1, #posts do gore.state.duties[index] = { turn = index } end
  man_posts()
end)
