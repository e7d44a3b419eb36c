-- A sword, which cuts, and flings and drips blood.
local blood = require("effects.blood")
local swinging = require("weapons.swinging")

local sword = gore.weapon("sword", { damage = 110, damage_type = "blade", impulse = 45, interval = 0.55 })

local hilt, tip = { 0, 0, 0.12 }, { 0, 0, 1.05 }

sword:hold({
  model = "weapons/sword.glb",
  position = { 0.27, -0.27, -0.52 },
  forward = { -0.12, 0.8, -0.6 },
  up = { 0.35, 0.6, 0.7 },
  hilt = hilt,
  recoil = 2,
})

swinging.on_trigger(sword, { hilt = hilt, tip = tip, wind_up_seconds = 0.13, seconds = 0.2 })

gore.particles("blade_drips", { extends = "blood_drops", count = 1, speed = 0, scatter = 0, radius = { 0.003, 0.005 } })

local drip_seconds, longest_drip_gap = 6, 0.5
local latest_hit ---@type gore.Hit?

--- Blood drips from the blade: at every tick at first, and then ever more slowly.
---@param victim gore.Actor
---@param hit gore.Hit
local function drip(victim, hit)
  local start, along = gore.time(), 0
  latest_hit = hit
  while latest_hit == hit and gore.wield() == hit.weapon and gore.time() < start + drip_seconds do
    along = (along + 0.618) % 1 -- spreads the drops evenly, and leaves the game's dice alone
    gore.burst("blade_drips", {
      from = victim:exists() and victim or nil,
      position = gore.hand_point(hilt):lerp(gore.hand_point(tip), along),
    })
    gore.wait(longest_drip_gap * ((gore.time() - start) / drip_seconds) ^ 1.5)
  end
end

local widest_body = 0.9 -- m

--- The blade flings blood on along its way, from where it comes out of the body.
---@param victim gore.Actor
---@param hit gore.Hit
local function fling(victim, hit)
  local far_side = gore.cast({ from = hit.point + hit.direction * widest_body, to = hit.point })
  local exit = far_side and far_side.actor and far_side.point or hit.point
  local throw = hit.lethal and blood.spray or blood.spurt
  throw(victim, exit + hit.direction * 0.08, hit.direction + { 0, 0.45, 0 }, 1)
end

sword:on("hit", function(victim, hit)
  if hit.armor then return end
  if blood.on.hit then fling(victim, hit) end
  if gore.attacker() then gore.start(drip, victim, hit) end
end)
