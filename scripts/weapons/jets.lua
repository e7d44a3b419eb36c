-- Guns that pour something out for as long as the trigger is held: a flamethrower and a frost gun.
local fire = require("elements.fire")
local frost = require("elements.frost")

local interval = 0.1 -- seconds between doses

---@class jets.Jet
---@field nozzle number[] in the model's space
---@field reach number metres
---@field particles string[]
---@field sound string a loop
---@field light? gore.Color
---@field mark fun(position: gore.Vector, normal: gore.Vector, radius: number) what it leaves on the level

---@param from gore.Vector
---@param to gore.Vector
---@return gore.CastHit?
local function wall_between(from, to)
  return gore.cast({ from = from, to = to, actors = false, layers = { "shots" } })
end

--- Harms every actor in the stream, up to the level.
---@param weapon string
---@param jet jets.Jet
---@param attacker gore.Attacker
local function dose(weapon, jet, attacker)
  local eye, ahead = attacker.eye, attacker.forward
  local wall = wall_between(eye, eye + ahead * jet.reach)
  if wall and math.random() < 0.35 then jet.mark(wall.point, wall.normal, 0.25 + 0.08 * wall.distance) end
  local far = wall and wall.point or eye + ahead * jet.reach
  for _, met in ipairs(gore.cast_all({ from = eye, to = far, radius = 0.3 })) do
    local victim = met.actor
    if victim and victim:exists() and not wall_between(eye, met.point) then
      victim:damage({ weapon = weapon, point = met.point, direction = ahead, tears = false }) -- round any armour
    end
  end
end

--- Keeps the stream at the nozzle until the trigger has been let go.
---@param jet jets.Jet
---@param held { weapon?: string, last: number }
local function pour(jet, held)
  local start, flows = gore.hand_point(jet.nozzle), {}
  for index, style in ipairs(jet.particles) do
    flows[index] = gore.emitter(style, { position = start, direction = gore.attacker().forward })
  end
  local roar = gore.play_sound(jet.sound, { loop = true })
  local light = jet.light
    and gore.light({ position = start, color = jet.light, range = 7, flicker = 0.4, seconds = 3600 })
  while gore.time() - held.last < 1.6 * interval and gore.wield() == held.weapon and gore.attacker() do
    local attacker, nozzle = assert(gore.attacker()), gore.hand_point(jet.nozzle)
    local way = attacker.eye + attacker.forward * jet.reach - nozzle
    for _, flow in ipairs(flows) do flow:move(nozzle, way) end
    if light then light:move(nozzle + way * 0.25) end
    gore.wait()
  end
  held.weapon = nil
  for _, flow in ipairs(flows) do flow:remove() end
  roar:stop(0.15)
  if light then light:remove(0.25) end
end

---@param weapon gore.Weapon
---@param jet jets.Jet
local function give_jet(weapon, jet)
  local held = { last = 0 }
  weapon:on("trigger", function(name)
    local attacker = gore.attacker()
    if not attacker then return end
    dose(name, jet, attacker)
    local was_held = held.weapon and gore.time() - held.last < 2 * interval and gore.time() >= held.last
    held.weapon, held.last = name, gore.time()
    if not was_held then pour(jet, held) end
  end)
end

gore.sound("flame_jet", { files = { "flame_jet.wav" } })
gore.particles("flame_jet", {
  extends = "flames",
  tilt = 180,
  spin = 200,
  rate = 110,
  lifetime = { 0.5, 0.7 },
  speed = { 11, 14 },
  radius = { 0.45, 0.7 },
  spread = 3.5,
  scatter = 0,
  drag = 1.4,
  turbulence = 6,
  collision = "bounce",
  growth = { 0.06, 0.5, 0.8, 1, 1.1 },
  opacity = { 1, 0.9, 0.8, 0.6, 0 },
})

local flamethrower = gore.weapon("flamethrower", {
  damage = 4, damage_type = "fire", impulse = 0, penetration = 0, wound_radius = 0, tears = false,
  interval = interval,
})
flamethrower:hold({ model = "weapons/flamethrower.glb", muzzle = { 0, 0.082, 0.48 } })
give_jet(flamethrower, {
  nozzle = { 0, 0.082, 0.48 },
  reach = 5.5,
  particles = { "flame_jet" },
  sound = "flame_jet",
  light = { 5, 1.9, 0.4 },
  mark = fire.scorch,
})

gore.sound("frost_jet", { files = { "frost_jet.wav" } })
gore.particles("frost_jet", {
  look = "cloud",
  rate = 70,
  lifetime = { 0.5, 0.8 },
  speed = { 10, 13 },
  radius = { 0.35, 0.55 },
  spread = 3.5,
  gravity = 0.1,
  drag = 1.8,
  turbulence = 4,
  stretch = 0.02,
  collision = "bounce",
  growth = { 0.08, 0.55, 0.9, 1.2 },
  opacity = { 0.7, 0.45, 0.25, 0 },
  color = { 0.6, 0.82, 1 },
  glow = { 0.05, 0.12, 0.2 },
})
gore.particles("frost_glints", {
  look = "spark",
  rate = 90,
  lifetime = 0.45,
  speed = { 8, 14 },
  radius = { 0.002, 0.004 },
  spread = 6,
  gravity = 0.2,
  stretch = 0.008,
  collision = "vanish",
  glow = { 2, 3.5, 5 },
})

local frost_gun = gore.weapon("frost_gun", {
  damage = 9, damage_type = "frost", impulse = 0, penetration = 0, wound_radius = 0, tears = false,
  interval = interval,
})
frost_gun:hold({ model = "weapons/frost_gun.glb", muzzle = { 0, 0.082, 0.4 } })
give_jet(frost_gun, {
  nozzle = { 0, 0.082, 0.4 },
  reach = 5,
  particles = { "frost_jet", "frost_glints" },
  sound = "frost_jet",
  mark = frost.rime,
})
