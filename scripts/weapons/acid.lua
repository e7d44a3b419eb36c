-- An acid gun: whatever it hits melts away.
local acid = gore.weapon("acid", {
  damage = 0,
  damage_type = "acid",
  impulse = 5,
  penetration = 0,
  wound = "burn",
  wound_radius = 0.09,
  interval = 0.6,
})

local nozzle = { 0, 0.082, 0.25 }

acid:hold({ model = "weapons/acid_gun.glb", muzzle = nozzle, flash = { 0.3, 1, 0.05 }, recoil = 0.7 })

gore.particles("acid_spit", {
  count = 3,
  strand = 14,
  lifetime = 0.5,
  speed = { 9, 22 },
  radius = { 0.007, 0.014 },
  spread = 1.5,
  gravity = 0.3,
  stretch = 0.006,
  collision = "vanish",
  color = { 0.22, 0.6, 0.02 },
})

gore.particles("acid_splash", {
  extends = "acid_spit",
  count = 9,
  strand = 5,
  lifetime = { 0.4, 0.8 },
  speed = { 1, 3.5 },
  radius = { 0.005, 0.012 },
  spread = 70,
  gravity = 1,
})

acid:on("shot", function(event)
  if gore.wield() ~= event.weapon then return end
  local muzzle = gore.hand_point(nozzle)
  gore.burst("acid_spit", { position = muzzle, direction = event.point + event.direction * event.distance - muzzle })
end)

---@param victim gore.Actor
local function dissolve(victim)
  victim:play("death", { speed = 0.7 })
  victim:melt(3.5)
end

-- A hit with an id is the host's to judge: the acid works only if the host makes it the killing blow.
gore.on("death", function(event)
  local victim, hit = event.actor, event.hit
  if victim and victim:exists() and hit and hit.id and hit.damage_type == "acid" then dissolve(victim) end
end)

acid:on("hit", function(victim, hit)
  gore.burst("acid_splash", { position = hit.point, direction = hit.normal })
  gore.burst("fumes", { position = hit.point, amount = 0.5 })
  if not hit.id and not hit.armor then dissolve(victim) end
end)
