-- The capture at the top of the README: a bullet-cam, a boss's armour, a glory kill, the elements and the truck.
--   gore render scripts/scenes/trailer.lua --out trailer.gif --size 480x270 --from 0.1 --every 0.08
local Truck = require("vehicles.truck")

-- It stays upright, so that its wounds are seen.
local boss_type = gore.enemy("champion", { extends = "demon", health = 2000, vital = {}, stumble_speed = 100 })
boss_type:on("weak_point_break", function(victim, event)
  victim:wound({ point = event.point, kind = "cavity", radius = 0.1 })
end)
gore.enemy("torch", { extends = "zombie", stagger_below = 0 })
gore.preload("zombie", "soldier", "champion", "torch", "levels/road.glb")

gore.bulletcam.clear()
gore.bulletcam.rule("sniper", function(shot) return shot.weapon == "sniper_rifle" and 1 end)
gore.bulletcam.xray_rule("always", function() return 1 end)

-- The stock sequence, cut short.
gore.bulletcam.sequence(function(cam)
  cam:models({ bullet = "weapons/bullet.glb" })
  cam:look({ vignette = 0.55, blur = 1, wake = 1 })
  cam:play("flight", { seconds = 0.4, spin = 900 })
  cam:play("impact", {
    seconds = 1.8,
    spin = 300,
    time_scale = function(at) return 0.011 + 0.3 * math.max(at.progress - 0.68, 0) end,
    each = function(at)
      cam:look({ xray = math.min(1, at.progress * 8, math.max(0, 6.5 - at.progress * 7)), wake = 0 })
    end,
  })
  cam:play("fall", { seconds = 0.4, time_scale = 0.4 })
end)

-- A camera that holds still makes a smaller GIF.
gore.glory.angle("still", {
  weight = 1000,
  view = function()
    local spot = gore.state.spot
    return { position = spot + { -2.1, 1.45, 2.6 }, target = spot + { -0.15, 1, 0.1 }, field_of_view = 34 }
  end,
})

---@param point gore.Vector
---@param weapon string
local function shoot(point, weapon)
  gore.shoot({ from = point + { -0.4, 0, 2.5 }, to = point, weapon = weapon, impulse = 4 })
end

--- Each is staged round `spot`, away from the blood of the others.
---@type fun(spot: gore.Vector)[]
local shots = {
  function(spot)
    local victim = gore.spawn("soldier", { position = spot })
    victim:detach("helmet")
    gore.shoot({ from = spot + { -0.5, 1.6, 16 }, to = victim:part("head"):position(), weapon = "sniper_rifle" })
    repeat gore.wait() until not gore.bulletcam.playing()
  end,

  function(spot)
    local boss = gore.spawn("champion", { position = spot })
    local chest = boss:part("chest"):position()
    gore.camera({ position = chest + { 0.7, 0, 2.1 }, target = chest + { 0, 0.05, 0 }, field_of_view = 34 })
    for index, weapon in ipairs({ "rifle", "shotgun", "shotgun", "shotgun", "shotgun" }) do
      gore.wait(0.28)
      shoot(boss:part("chest"):position() + { index % 2 * 0.12 - 0.06, -0.08, 0 }, weapon)
    end
    gore.wait(0.9)
  end,

  function(spot)
    local victim = gore.spawn("zombie", { position = spot })
    gore.camera(false)
    gore.attacker({ position = spot + { 0, 0, 1.2 }, forward = { 0, -0.2, -1 } })
    gore.hero({ view = "third" })
    gore.wield("chainsaw")
    gore.glory_kill({ victim = victim, force = "chainsaw_split" })
    repeat gore.wait() until not gore.glory.playing()
  end,

  function(spot)
    gore.camera({ position = spot + { 0, 1.2, 4 }, target = spot + { 0, 1, 0 }, field_of_view = 32 })
    local burnt = gore.spawn("torch", { position = spot - { 0.8, 0, 0 } })
    local frozen = gore.spawn("soldier", { position = spot + { 0.8, 0, 0 } })
    burnt:damage({ part = "chest", damage = 1, damage_type = "fire", tears = false })
    frozen:damage({ part = "chest", damage = 150, damage_type = "frost", tears = false })
    gore.wait(1.2)
    shoot(frozen:part("chest"):position(), "pistol")
    gore.wait(0.9)
  end,

  function(spot)
    gore.camera({ position = spot + { -6.5, 1.9, 7.5 }, target = spot + { 0, 1.5, 2 }, field_of_view = 34 })
    for index = 0, 29 do
      local across = index % 5 * 0.7 - 1.7 + math.random() * 0.6
      local place = spot + { across, 0, math.floor(index / 5) - 2 + math.random() * 0.6 }
      gore.spawn("zombie", { position = place, facing = 180 }):walk({ to = place - { 0, 0, 20 } })
    end
    local truck, ends = Truck.new({ position = spot - { 0, 0, 7 }, speed = 20 }), gore.time() + 0.6
    truck.throttle = 1
    gore.time_scale(0.33)
    while gore.time() < ends do
      truck:update()
      gore.wait()
    end
  end,
}

gore.scene(function()
  gore.ground({ visible = false })
  gore.environment({ fog_density = 0.0013, sun_direction = { -0.35, 0.6, 0.7 } })
  gore.mesh({ model = "levels/road.glb", solid = false })
  for index, shot in ipairs(shots) do
    for _, actor in ipairs(gore.actors()) do actor:remove() end
    gore.state.spot = gore.vector(0, 0, 60 - 20 * index)
    shot(gore.state.spot)
  end
end)
