-- A chainsaw. Its trigger draws the bar slowly across the view, and it works through whatever is there.
local blood = require("effects.blood")

local chainsaw = gore.weapon("chainsaw", {
  damage = 9, -- five times a second
  damage_type = "blade",
  impulse = 2,
  wound_radius = 0,
  interval = 1.7,
})

local hilt, tip = { 0, 0.01, 0.34 }, { 0, 0.01, 0.83 }

chainsaw:hold({
  model = "weapons/chainsaw.glb",
  position = { 0.26, -0.36, -0.36 },
  forward = { -0.12, 0.25, -1 },
  handle = "pistol",
  hilt = hilt,
  tip = tip,
  support = { 0.085, 0.02, 0.25 },
  recoil = 0.3,
})

-- The stroke, in view space: from high on the right to low on the left.
local first, last = gore.vector(0.6, 0.03, -0.55), gore.vector(-0.22, -0.67, -0.55)
local ahead = gore.vector(-0.26, 0.2, -1) -- slanted, or the engine would hide the bar
local wind_up_seconds, stroke_seconds = 0.22, 1.1
local air_speed = 2.5 -- times its speed in flesh

---@param share number
---@param seconds? number
local function pose(share, seconds)
  local judder = gore.vector(0, 0, 0.006 * math.sin(gore.time() * 170))
  gore.move_hand({ position = first:lerp(last, share) + judder, forward = ahead, up = first - last, seconds = seconds })
end

chainsaw:on("trigger", function(weapon)
  gore.play_sound("saw")
  pose(0, wind_up_seconds)
  gore.wait(wind_up_seconds)
  local saw, share = gore.saw(weapon), 0
  while share < 1 and gore.wield() == weapon and gore.attacker() and not gore.glory.playing() do
    local before, victim = gore.time(), saw(gore.hand_point(hilt), gore.hand_point(tip))
    gore.play_sound("saw", { pitch = victim and 0.85 or 1 })
    if victim and victim:alive() then victim:stagger(1) end -- it is held on the bar
    gore.wait()
    share = share + (gore.time() - before) / stroke_seconds * (victim and 1 or air_speed)
    pose(math.min(share, 1))
  end
  gore.move_hand()
end)

chainsaw:on("hit", function(victim, hit)
  if hit.armor then return end
  if blood.on.hit then blood.spray(victim, hit.point, hit.direction * 0.5 + hit.normal + { 0, -0.4, 0 }, 0.4) end
end)
