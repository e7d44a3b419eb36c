-- A grenade: a loose prop that bounces until its fuse runs out.
local grenade = gore.weapon("grenade", { interval = 1 })

grenade:hold({ model = "weapons/grenade_held.glb", position = { 0.2, -0.17, -0.42 }, forward = { -0.3, 0.4, -1 } })
gore.preload("weapons/grenade.glb")

local throw_speed, lift_speed = 9, 2.2 -- m/s
local fuse_seconds = 1.6

gore.particles("fuse_sparks", { extends = "sparks", rate = 70, speed = { 0.8, 2.5 }, inherit = 0.3 })

gore.particles("fuse_smoke", {
  extends = "dust",
  rate = 45,
  lifetime = { 0.4, 0.7 },
  speed = { 0.05, 0.3 },
  radius = { 0.04, 0.07 },
  inherit = 0,
  color = { 0.8, 0.8, 0.8 },
})

--- Props pass through enemies that stand, so it looks ahead for one and drops at its feet.
---@param body gore.Body
local function bounce_off_enemies(body)
  local position, velocity = body:position(), body:velocity()
  if velocity:length() < 2 then return end
  local ahead = gore.cast({ from = position, to = position + velocity / 30, radius = 0.05 })
  if not ahead or not ahead.actor then return end
  body:push({ velocity = velocity * -1.1 })
  gore.play_sound("punch", { position = position, volume = 0.5 })
end

--- It is listed in gore.state while it burns, so that it goes off in a restored game too.
---@param live { weapon: string, body: gore.Body, casing: gore.Body, lit: number }
local function burn(live)
  local weapon, body, casing, lit = live.weapon, live.body, live.casing, live.lit
  local position, turn = body:position(), 0
  local fuse = { -- it shows where the grenade has gone
    gore.emitter("fuse_smoke", { position = position, seconds = fuse_seconds }),
    gore.emitter("fuse_sparks", { position = position, seconds = fuse_seconds }),
  }
  while gore.time() - lit < fuse_seconds do
    bounce_off_enemies(body)
    gore.wait()
    turn = turn + position:distance(body:position()) * 150
    position = body:position()
    casing:move({ position = position, rotation = { turn, 30, 0 } })
    for _, emitter in ipairs(fuse) do emitter:move(position) end
  end
  for index, other in ipairs(gore.state.grenades or {}) do
    if other == live then table.remove(gore.state.grenades, index) end
  end
  body:remove()
  casing:remove()
  gore.explode({
    weapon = weapon,
    position = position + { 0, 0.1, 0 },
    radius = 4.5,
    damage = 320,
    impulse = 650,
    upward = 0.7,
    height = 0.15,
  })
end

gore.on("world_restore", function()
  for _, live in ipairs(gore.state.grenades or {}) do
    -- A new scene may have cleared it away.
    if pcall(live.body.position, live.body) then gore.start(burn, live) end
  end
end)

---@param weapon string
---@param position gore.Vector
---@param velocity gore.Vector
local function fly(weapon, position, velocity)
  local body = gore.box({
    position = position,
    velocity = velocity,
    size = { 0.07, 0.07, 0.07 }, -- a ball would roll on and on
    mass = 0.4,
    restitution = 0.35,
    friction = 0.9,
    visible = false,
  })
  local casing = gore.mesh({ model = "weapons/grenade.glb", position = position, solid = false })
  local live = { weapon = weapon, body = body, casing = casing, lit = gore.time() }
  gore.state.grenades = gore.state.grenades or {}
  table.insert(gore.state.grenades, live)
  burn(live)
end

grenade:on("trigger", function(weapon)
  gore.move_hand({ position = { 0.3, -0.02, -0.25 }, forward = { -0.2, 1, -0.2 }, up = { 0, 0, 1 }, seconds = 0.14 })
  gore.wait(0.14)
  if gore.wield() ~= weapon then return end
  gore.move_hand({ position = { 0.1, -0.08, -0.55 }, forward = { -0.2, 0.2, -1 }, seconds = 0.07 })
  gore.wait(0.07)
  local attacker = gore.attacker()
  if gore.wield() ~= weapon or not attacker then return end

  -- The hand may be through a wall; the grenade must not be.
  local hand = gore.hand_point({ 0, 0, 0 })
  local start = gore.cast({ from = attacker.eye, to = hand, radius = 0.06 }) and attacker.eye or hand
  gore.start(fly, weapon, start, attacker.forward * throw_speed + { 0, lift_speed, 0 })
  gore.play_sound("swing", { volume = 0.5, pitch = 1.3 })

  gore.move_hand({ position = { 0.15, -0.6, -0.3 }, forward = { 0, -1, -1 }, seconds = 0.06 })
  gore.wait(0.45)
  if gore.wield() == weapon then gore.move_hand() end
end)
