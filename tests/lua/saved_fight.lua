-- What saved_scene.lua lacks, all caught in mid-action. In tests/fuzz/cases/save, cam_v1.save is this scene after
-- 0.2 s, and fight_v1.save is its end.
-- luacheck: globals gore
local state = gore.state

gore.hero({})
gore.bulletcam.clear()
gore.weapon("slow", { extends = "pistol", muzzle_speed = 20, drag = 0.1 })

--- What a restored world must still know.
gore.on("ask", function()
  local armed, maimed = state.armed, state.maimed
  gore.emit("answer", {
    view = select(2, gore.hero()), wind = gore.wind().x, finished = not state.finished:alive(),
    sword = armed:wears("sword"), vest = armed:attachment("vest").health, helmet = armed:wears("helmet"),
    frost = armed:coated("frost", "head") > 0.9, light = state.light:exists(), decal = state.decal:exists(),
    broken = maimed:fractured("left_forearm") and maimed:fractured("jaw"), carved = maimed:flesh("chest") < 0.99,
    hangs = state.arm:position().y > 0.5, down = state.felled:down(), stumbles = state.shoved:stumbling() ~= nil,
    rides = state.rider:position().y > 0.45, owed = state.mirror:take_impulse().z,
  })
end)

local function spawn(enemy, x) return gore.spawn(enemy, { position = { x, 0, 0 } }) end

--- Its X-ray breaks bones.
local function kill_with_cam()
  local sniped = spawn("zombie", -4)
  gore.shoot({ from = { -4, 1.6, 30 }, to = sniped:part("head"):position(), weapon = "sniper_rifle", damage = 60 })
  repeat gore.wait() until not gore.bulletcam.playing()
end

local function arm_soldier()
  local armed = spawn("soldier", 3)
  armed:attach({ name = "sword", model = "weapons/sword.glb", mesh = "sword", hand = "right" })
  gore.shoot({ from = { 3, 1.3, 3 }, to = armed:part("chest"):position(), damage = 20, bulletcam = false })
  armed:coat("frost", { part = "head" })
  armed:coat("char", { amount = 0.3 })
  armed:shed("helmet", { velocity = { 0, 2, 0 } })
  armed:report_footfalls(true)
  state.armed = armed
  state.light = gore.light({ from = armed:part("head"), flicker = 0.5 })
  state.decal = gore.decal({ texture = "scorch.png", position = { 3, 0, 0 } })
end

local function maim_zombie()
  local maimed = spawn("zombie", 6)
  maimed:fracture("left_forearm")
  maimed:fracture("jaw")
  maimed:wound({ point = maimed:part("chest"):position(), kind = "cavity", radius = 0.1 })
  maimed:rip_out("left_eye")
  state.maimed, state.arm = maimed, assert(maimed:sever("right_forearm"))
  state.arm:dangle(30)
end

local function unbalance()
  state.felled, state.shoved = spawn("zombie", 9), spawn("zombie", 12)
  state.felled:knock_down({ force = { 0, 0, 100 }, seconds = 5 }, 30)
  state.shoved:stumble({ velocity = { 0, 0, -1.5 } })
end

local function move_level()
  local lift = gore.box({ position = { 16, 0.25, 0 }, size = { 2, 0.5, 2 }, moving = true })
  state.rider = gore.spawn("zombie", { position = { 16, 0.5, 0 } })
  state.mirror = gore.box({ position = { 20, 1, 0 }, size = { 1, 1, 1 }, mass = 50 })
  gore.wait(0.1)
  lift:move({ position = { 16, 0.26, 0 } })
  state.mirror:mirror({ position = { 20, 1, 0 } })
  state.mirror:push({ impulse = { 0, 0, 30 } })
end

gore.scene(function(restored)
  if restored then return end
  gore.blood_budget({ area = 4 }) -- which keeps the files small
  gore.attacker({ position = { 0, 0, 1.2 }, forward = { 0, 0, -1 } })
  kill_with_cam()
  gore.hero({ view = "third" })
  state.finished = spawn("zombie", 0)
  assert(gore.glory_kill({ victim = state.finished, force = "knee_breaker" }))
  gore.wait(0.3)
  arm_soldier()
  maim_zombie()
  unbalance()
  move_level()
  gore.wind({ 3, 0, 0 })
  gore.shoot({ from = { 25, 1.3, 5 }, to = { 25, 1.3, 0 }, weapon = "slow", bulletcam = false })
  spawn("zombie", 25)
end)
