-- What happens in a bullet-cam, beat by beat. Seconds here are real ones. In a beat that sets no
-- `time_scale`, the world keeps pace with the bullet.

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
  return 0.01 + 0.09 * ramp(0.68, 1, at.progress)
end

gore.bulletcam.sequence(function(cam)
  cam:models({ bullet = "weapons/bullet.glb", gun = "weapons/sniper_rifle.glb" })
  cam:look({ vignette = 0.55, saturation = 0.8, contrast = 1.1, blur = 1, wake = 1 })

  cam:play("muzzle", { seconds = 0.7, spin = 500 })
  cam:play("flight", { seconds = 1.2 + ramp(0, 100, cam.shot.distance), spin = 900 })

  cam:play("impact", {
    seconds = cam.xray and 2.8 or 1.1,
    spin = 300,
    time_scale = impact_pace,
    each = function(at)
      local xray = cam.xray and ramp(0.03, 0.2, at.progress) * ramp(0.86, 0.72, at.progress) or 0
      cam:look({
        xray = xray,
        wake = ramp(0.3, 0.15, at.progress),
        saturation = 0.8 - 0.1 * xray,
        vignette = 0.55 + 0.35 * xray,
      })
    end,
  })

  cam:play("fall", {
    seconds = 1.5,
    time_scale = function(at) return 0.15 + 0.85 * at.progress ^ 2 end,
    each = function(at)
      local left = 1 - at.progress
      cam:look({ vignette = 0.55 * left, saturation = 1 - 0.2 * left, contrast = 1 + 0.1 * left, blur = 0.5 * left })
    end,
  })
end)
