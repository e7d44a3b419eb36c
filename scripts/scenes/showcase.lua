-- A few seconds of killing, for `gore render` and `gore run` when a file declares no scene.
local courtyard = require("levels.courtyard")

local muzzle = gore.vector(1.2, 1.5, 5)

gore.scene(function()
  courtyard()
  local own = gore.enemies()
  local function spawn(x, z, facing)
    local enemy = gore.spawn(own[1] or "zombie", { position = { x, 0, z }, facing = facing })
    enemy:play("walk", { fade = 0, start = math.random() })
    enemy:move({ velocity = enemy:forward() * 0.8 })
    return enemy
  end
  local function shoot(victim, part, weapon)
    local target = victim:has(part) and victim:part(part) or victim:part("torso")
    gore.shoot({ from = muzzle, to = target:position(), weapon = weapon })
  end
  gore.camera({ position = { 1.5, 1.35, 3.6 }, target = { -0.1, 1.05, 0 }, field_of_view = 38 })

  local fallen, halved, nearest = spawn(1.2, -1.6, 0), spawn(-1.5, -2, 20), spawn(-0.3, -1.2, 15)
  spawn(-0.6, -6, 10)
  spawn(-4.2, -7, 30)
  gore.wait(0.3)
  shoot(fallen, "torso", "sniper_rifle")
  gore.wait(1.4)
  halved:cut({ point = halved:part("torso"):position(), normal = { 0.6, 1, 0 }, scatter = 1.5 })
  gore.wait(0.3)
  shoot(nearest, "head", "sniper_rifle")
  gore.wait(0.14)
end)
