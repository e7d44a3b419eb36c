-- The capture at the top of the README: a bullet-cam, a glory kill and a blast in a crowd.
--   gore render scripts/scenes/trailer.lua --out trailer.gif --size 448x252 --from 0.1 --every 0.08
local courtyard = require("levels.courtyard")

gore.bulletcam.clear()
gore.bulletcam.xray_rule("always", function() return 1 end)

-- The stock sequence, cut short.
gore.bulletcam.sequence(function(cam)
  cam:models({ bullet = "weapons/bullet.glb" })
  cam:look({ vignette = 0.55, blur = 1, wake = 1 })
  cam:play("flight", { seconds = 0.6, spin = 900 })
  cam:play("impact", {
    seconds = 2,
    spin = 300,
    time_scale = function(at) return 0.01 + 0.3 * math.max(at.progress - 0.68, 0) end,
    each = function(at)
      cam:look({ xray = math.min(1, at.progress * 8, math.max(0, 6.5 - at.progress * 7)), wake = 0 })
    end,
  })
  cam:play("fall", { seconds = 0.6, time_scale = 0.5 })
end)

local function clear()
  for _, actor in ipairs(gore.actors()) do actor:remove() end
end

local function snipe()
  local victim = gore.spawn("zombie", { position = { 0, 0, -5 } })
  gore.shoot({ from = { 0.5, 1.6, 11 }, to = victim:part("head"):position(), weapon = "sniper_rifle" })
  repeat gore.wait() until not gore.bulletcam.playing()
end

local function tear()
  local victim = gore.spawn("soldier", { position = { -1, 0, 2 } })
  local eye = gore.vector(-0.8, 1.65, 3.3)
  gore.attacker({ position = eye:flat(), eye = eye, forward = victim:part("torso"):position() - eye })
  gore.glory_kill({ victim = victim, force = "tear_in_half" })
  gore.wait_unslowed(1.7)
  gore.glory.cancel()
end

local function blast()
  gore.camera({ position = { 1.5, 2.6, 9.5 }, target = { -0.8, 1.3, 1 }, field_of_view = 46 })
  for index = 0, 47 do
    local place = { index % 8 - 4.8 + math.random() * 0.6, 0, math.floor(index / 8) - 1.5 + math.random() * 0.6 }
    gore.spawn("zombie", { position = place }):walk({ to = { place[1], 0, 12 } })
  end
  gore.wait(0.6)
  gore.explode({ position = { -0.8, 0.2, 2 }, radius = 6, damage = 190, impulse = 380, upward = 1, height = 0.15 })
  gore.wait(2)
end

gore.scene(function()
  gore.preload("zombie", "soldier")
  courtyard()
  for _, shot in ipairs({ snipe, tear, blast }) do
    clear()
    shot()
  end
end)
