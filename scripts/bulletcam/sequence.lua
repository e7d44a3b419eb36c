-- What happens in a bullet-cam, beat by beat. Seconds here are real ones. In a beat that sets no
-- `time_scale`, the world keeps pace with the bullet.
local sounds = require("effects.sounds")

--- From 0 to 1 as `value` goes from `from` to `to`.
---@param from number
---@param to number
---@param value number
---@return number
local function ramp(from, to, value)
  return math.max(0, math.min((value - from) / (to - from), 1))
end

--- The world all but stops while the bullet is inside, and picks up as it bursts out.
---@param at gore.BulletcamMoment
---@return number
local function impact_pace(at)
  return 0.01 + 0.07 * ramp(0.68, 1, at.progress)
end

--- The gun that is shown as the bullet leaves, by weapon.
local guns = { pistol = "weapons/pistol.glb", rifle = "weapons/rifle.glb", sniper_rifle = "weapons/sniper_rifle.glb" }

-- These live for thousandths of a second, so they only show in slow motion.
gore.particles("muzzle_flame", {
  look = "cloud",
  count = 26,
  lifetime = { 0.012, 0.03 },
  speed = { 2, 26 },
  radius = { 0.008, 0.022 },
  spread = 28,
  gravity = 0,
  drag = 90,
  stretch = 0.002,
  growth = { 0.2, 1, 1.6, 2.1 },
  opacity = { 0.9, 0.7, 0.35, 0 },
  color = { 0.3, 0.28, 0.26 },
  glow = { 9, 2.6, 0.45 },
  heat = { 2.5, 1, 0.25, 0 },
})

---@param cam gore.Bulletcam
local function muzzle(cam)
  local shot = cam.shot
  gore.burst("muzzle_flame", { position = shot.from, direction = shot.hit.direction })
  cam:play("muzzle", { seconds = 0.8, spin = 500, time_scale = 0.025 })
end

---@param cam gore.Bulletcam
local function impact(cam)
  local entered = false
  cam:play("impact", {
    seconds = cam.xray and 2.8 or 1.1,
    spin = 300,
    time_scale = impact_pace,
    each = function(at)
      if at.depth >= 0 and not entered then
        entered = true
        sounds.play_from(cam.shot.actor, "bone_crack", { position = at.entry })
      end
      local xray = cam.xray and ramp(0.03, 0.2, at.progress) * ramp(0.92, 0.78, at.progress) or 0
      cam:look({ xray = xray, wake = ramp(0.3, 0.15, at.progress), blur = ramp(0.7, 0.3, at.progress) })
    end,
  })
end

gore.preload("weapons/bullet.glb")

gore.bulletcam.sequence(function(cam)
  cam:models({ bullet = "weapons/bullet.glb", gun = guns[cam.shot.weapon] })
  cam:look({ vignette = 0.55, saturation = 0.8, contrast = 1.1, blur = 1, wake = 1 })
  muzzle(cam)
  gore.play_sound("whoosh")
  cam:play("flight", { seconds = 1.2 + ramp(0, 100, cam.shot.distance), spin = 900 })
  repeat impact(cam) until not cam:next_kill()
  cam:play("fall", {
    seconds = 1.5,
    time_scale = function(at) return 0.15 + 0.85 * at.progress ^ 2 end,
    each = function(at)
      local left = 1 - at.progress
      cam:look({ vignette = 0.55 * left, saturation = 1 - 0.2 * left, contrast = 1 + 0.1 * left })
    end,
  })
end)
