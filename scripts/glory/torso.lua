-- Glory kills for when the attacker looks at the body.
local anyone = gore.enemy("default")
local not_behind = { "front", "left", "right" }

anyone:glory_kill("heart_rip", {
  aim = "torso", from = not_behind, needs = { "heart", "head" },
  run = function(kill)
    kill:align("heart", { facing = 0, distance = 0.58, rise = 0.2 })
    kill:grab("left", "head", { side = { -0.8, -1, -0.2 }, wait = false })
    kill:reach("right", { 0.26, -0.03, 0.36 }, { hand = "claw", seconds = 0.14 }) -- draw back
    kill:pull("left", { by = { 0, 0.02, 0.16 }, turn = { 20, 0, 0 }, seconds = 0.1 }) -- bare the chest
    kill:grab("right", "heart", { side = { 0.4, -1, -0.2 }, fingers = { -0.3, 0, 1 }, ease = "in", seconds = 0.07 })
    kill:sound("flesh_hit", "heart")
    kill:shake(3)
    kill:pull("right", { by = { 0, 0.03, 0.08 }, ease = "out", seconds = 0.16 })
    kill:camera({ look = kill:position("heart"), by = { 0, 0, -0.12 } })

    kill:slow(0.3, 0.4)
    local heart = kill:rip_out("heart")
    kill:release("left")
    local back, fingers = { 0.5, -1, 0.2 }, { -0.6, 0.3, 1 } -- palm up
    kill:pull("right", { view = { 0.13, -0.03, 0.3 }, back = back, fingers = fingers, ease = "out" })
    kill:wait(0.25)

    kill:particles("blood_gouts", "heart") -- crush it
    kill:particles("blood_drops", "heart")
    kill:sound("splat", "heart")
    kill:reach("right", { 0.13, -0.05, 0.33 }, { back = back, fingers = fingers, seconds = 0.05 })
    if heart then heart:remove() end
    kill:drop({ 0, 0, 0.8 })
    kill:wait(0.2)
  end,
})

anyone:glory_kill("tear_in_half", {
  aim = "torso", needs = { "pelvis", "chest" }, room = 0.8,
  run = function(kill)
    local upright = kill.victim:kind() == "humanoid"
    local on_its_side = { 0, 0, upright and -80 or 0 }
    kill:align("chest", { facing = not upright and -90, distance = 0.55, rise = 0.05, field_of_view = 76 })
    kill:grab("left", "chest", { side = { -0.3, 0.3, -1 }, fingers = { -1, 0.6, 0 }, wait = false })
    kill:grab("right", "pelvis", { side = { 0.2, 0, -1 }, fingers = { 1, 0.2, 0 } })
    local length = kill:position("chest"):distance(kill:position("pelvis"))
    local middle = kill:position("chest") + { 0, 0.15, 0 }
    kill:camera({ look = middle })
    kill:drop()
    kill:pull("left", { to = middle, by = { -length / 2, 0, 0 }, turn = on_its_side, seconds = 0.3, wait = false })
    kill:pull("right", { to = middle, by = { length / 2, 0, 0 }, turn = on_its_side, seconds = 0.3 }) -- hoist it
    kill:wait(0.12)

    kill:slow(0.25, 0.5)
    kill:tear()
    kill:pull("both", { by = { 0.25, 0.03, 0 }, turn = { 0, -30, 0 }, ease = "out" })
    kill:throw("both", { 3, 0.5, 1 })
    kill:wait(0.2)
  end,
})

anyone:glory_kill("disembowel", {
  aim = { "torso", "leg" }, from = not_behind, needs = { "guts", "head" },
  run = function(kill)
    kill:align("guts", { facing = 0, distance = 0.55, rise = 0.3, wait = false })
    kill:reach("left", { -0.25, -0.05, 0.38 }, { hand = "claw", seconds = 0.28 })
    kill:grab("left", "guts", { side = { -0.3, 1, -0.4 }, fingers = { 0.3, 0, 1 }, ease = "in", seconds = 0.07 })
    kill:sound("flesh_hit", "guts")
    kill:shake(3)
    kill:twist("left", { 0, 0, 15 }, { by = { 0, 0.04, 0.12 }, seconds = 0.2 })
    kill:camera({ look = kill:position("guts"), by = { 0, 0.1, -0.25 }, roll = -7 })

    kill:slow(0.25, 0.45)
    kill:rip_out("guts")
    kill:pull("left", { view = { -0.2, 0.12, 0.35 }, turn = { 0, 40, 0 }, ease = "out" })
    kill:wait(0.2)
    kill:throw("left", { -3, 1, -0.5 })
    kill:drop({ 0, 0, 0.8 }, -0.6) -- it doubles over
    kill:wait(0.2)
  end,
})

anyone:glory_kill("choke_slam", {
  aim = { "torso", "neck", "arm", "wing", "tail" }, needs = { "head" }, room = 0.9,
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.42, rise = -0.1 })
    local throat = kill.victim:kind() == "humanoid" and kill.victim:has("neck") and "neck" or "head"
    kill:grab("right", throat, { side = { 0.6, -0.4, -0.8 }, fingers = { -0.7, 0.3, 0.6 }, hand = "grip" })
    kill:drop()
    kill:camera({ roll = -6, look = kill:position("head") + { 0, 0.12, 0 } })
    kill:pull("right", { by = { 0, 0.3, 0 }, turn = { 10, 0, 0 }, seconds = 0.32 }) -- off its feet
    kill:wait(0.08)

    local floor = kill:floor(kill:position("head") + kill:direction({ -0.5, 0, 0.5 }))
    kill:drop({ 1.5, -1, 0 }, -1) -- swing its legs out of the way
    kill:align("head", { distance = 0.45, rise = 0.65, seconds = 0.36, wait = false })
    kill:camera({ look = "head", roll = 8, seconds = 0.05 })
    kill:slam("right", floor, { turn = { 60, 0, -45 }, arc = { -0.1, 0.1, 0.1 }, seconds = 0.28 })
    kill:slow(0.2, 0.4)
    kill:camera({ look = kill:position("head") })
    kill:burst("head", { 0, 1, 0 })
    kill:release("right")
    kill:wait(0.15)
  end,
})
