-- A few seconds of killing, for `gore render` and `gore run` when a file declares no scene.
local courtyard = require("levels.courtyard")

local muzzle = gore.vector(3.5, 1.4, 4)

--- One of your enemies, or else the stock one, walking towards the camera.
---@param stock string
---@param x number
---@param z number
---@param facing number
---@return gore.Actor
local function walker(stock, x, z, facing)
  local own = gore.enemies()
  local enemy = gore.spawn(own[1] or stock, { position = { x, 0, z }, facing = facing })
  enemy:play("walk", { fade = 0, start = math.random() })
  enemy:move({ velocity = enemy:forward() * 0.8 })
  return enemy
end

---@param victim gore.Actor
---@param zone gore.Zone
local function snipe(victim, zone)
  local target = victim:part(victim:has(zone) and zone or "torso")
  gore.shoot({ from = muzzle, to = target:position(), weapon = "sniper_rifle" })
end

gore.scene(function()
  courtyard()
  gore.camera({ position = { 1.3, 1.3, 3.9 }, target = { 0, 1.02, 0 }, field_of_view = 36 })
  local fallen = walker("zombie", 1.5, -1.3, 0)
  local halved = walker("zombie", -2.2, -2.6, 20)
  local nearest = walker("zombie", -0.6, -1.7, 15)
  walker("demon", 0.1, -5.6, 12)
  walker("soldier", 2.3, -6.4, -4)

  gore.wait(0.1)
  snipe(fallen, "torso")
  gore.wait(2.4)
  local point = halved:part("torso"):position() - { 0, 0.12, 0 }
  local pieces = halved:cut({ point = point, normal = { -0.4, 1, 0 } })
  if pieces then pieces[1]:push({ velocity = { -1.2, 1.9, 0 }, height = 0.08 }) end
  gore.wait(0.1)
  snipe(nearest, "head")
  gore.wait(0.2)
end)
