-- What happens in a bullet-cam. Seconds here are real ones.
gore.bulletcam.sequence(function(cam)
  cam:models({ bullet = "weapons/bullet.glb", gun = "weapons/sniper_rifle.glb" })
  cam:look({ vignette = 0.55, saturation = 0.8, contrast = 1.1, blur = 1, wake = 1 })
  cam:play("muzzle", { seconds = 0.7, spin = 500 })
  cam:play("flight", { seconds = 1.2 + math.min(cam.shot.distance / 100, 1), spin = 900 })
  cam:play("impact", { seconds = cam.xray and 2.4 or 1, spin = 300, time_scale = 0.01 })
  cam:play("fall", { seconds = 1.4, time_scale = function(at) return 0.15 + 0.85 * at.progress ^ 2 end })
end)
