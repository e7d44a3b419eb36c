-- Glory kills with the stock guns, or with any weapon that extends one.
local anyone = gore.enemy("default")
local guns = { "pistol", "rifle", "shotgun", "sniper_rifle" }

--- A heavy gun may have done this already.
---@param kill gore.GloryKill
local function burst_head(kill)
  if kill.victim:has("head") then kill:burst("head", { 0, 1.5, 2 }) end
end

anyone:glory_kill("gun_under_chin", {
  weapon = guns, weight = 2, aim = { "head", "neck", "torso" }, needs = { "head", "torso" },
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.48, rise = -0.05, wait = false })
    kill:grab("left", "head", { side = { -1, 0.5, 0 }, seconds = 0.25 })
    kill:camera({ look = kill:position("head"), roll = 5 })
    kill:shoot("head", { side = { 0.45, -0.75, -0.7 }, gap = 0.01, seconds = 0.25, pause = 0.25 })

    kill:slow(0.2, 0.5)
    kill:release("left")
    burst_head(kill)
    kill:wait(0.2)
    kill:drop({ 0, 0.5, 1.5 }, 0.4)
    kill:wait(0.2)
  end,
})

anyone:glory_kill("gun_mozambique", {
  weapon = { "pistol", "rifle" }, weight = 2, aim = { "torso", "arm", "head" }, needs = { "head", "torso" },
  run = function(kill)
    kill:align("torso", { facing = 0, distance = 0.95, rise = 0.25, wait = false })
    kill:shoot("torso", { gap = 0.3, seconds = 0.28 })
    kill:wait(0.08)
    if kill.victim:has("torso") then kill:shoot("torso", { gap = 0.3, seconds = 0.08, pause = 0.02 }) end
    kill:camera({ look = "head", field_of_view = 52, seconds = 0.2 })
    kill:wait(0.08)
    kill:shoot("head", { gap = 0.25, seconds = 0.18, pause = 0.14 })

    kill:slow(0.25, 0.4)
    kill:camera({ look = "torso", field_of_view = 62 })
    kill:drop({ 0, 0.3, 1.6 }, 0.5)
    kill:wait(0.3)
  end,
})

anyone:glory_kill("gun_kneecap", {
  weapon = guns, weight = 2, aim = { "leg", "torso" }, needs = { "left_shin", "head" },
  run = function(kill)
    kill:align("pelvis", { facing = 0, distance = 0.9, rise = 0.5, wait = false })
    kill:camera({ look = "left_shin" })
    kill:shoot("left_shin", { gap = 0.3, seconds = 0.28 })
    if kill.victim:has("left_shin") then kill:sever("left_shin", { 0.5, 0.5, 3 }) end
    kill:align("head", { distance = 0.55, rise = 0.1, wait = false })
    kill:grab("left", "head", { side = { -0.7, 1, 0 }, seconds = 0.2 })
    kill:drop()
    local kneeling = kill:floor("pelvis"):lerp(kill:position("head"), 0.72)
    kill:pull("left", { to = kneeling, turn = { 15, 0, 0 }, seconds = 0.25, wait = false }) -- it hangs by the hair
    kill:align("head", { distance = 0.55, rise = 0.2, seconds = 0.28 })
    kill:shoot("head", { side = { 0.7, 0.35, -0.8 }, gap = 0.02, pause = 0.12 })

    kill:slow(0.2, 0.4)
    kill:camera({ look = kill:position("head") })
    kill:release("left")
    burst_head(kill)
    kill:wait(0.2)
  end,
})
