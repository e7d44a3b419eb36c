-- Glory kills for when the attacker looks at the head.
local anyone = gore.enemy("default")
local not_behind = { "front", "left", "right" }

anyone:glory_kill("jaw_rip", {
  aim = "head", from = not_behind, needs = { "jaw" },
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.42, rise = 0 })
    kill:grab("left", "head", { side = { -0.7, 0.8, -0.2 }, fingers = { 0.6, 0.4, 1 }, wait = false })
    kill:grab("right", "jaw", { side = { 0.3, -0.8, -0.6 }, fingers = { -1, 0.3, 0.5 }, hand = "grip" })
    kill:pull("left", { by = { 0, 0, -0.06 }, turn = { 22, 0, -8 }, seconds = 0.25 }) -- force the head back
    kill:camera({ look = kill:position("jaw"), roll = -5 })

    kill:slow(0.25, 0.4)
    kill:sever("jaw")
    kill:pull("left", { by = { -0.05, 0.04, 0.08 }, turn = { 15, 0, 0 }, wait = false })
    kill:pull("right", { view = { 0.17, -0.07, 0.3 }, back = { 0.4, -1, 0.1 }, ease = "out", seconds = 0.16 })
    kill:wait(0.25)

    kill:throw("right", { 4, 0.5, 0 })
    kill:release("left")
    kill:drop({ -0.5, 0, 1.5 }, 0.4)
    kill:wait(0.15)
  end,
})

anyone:glory_kill("head_rip", {
  aim = { "head", "neck" }, needs = { "head", "torso" },
  run = function(kill)
    local upright = kill.victim:kind() == "humanoid"
    local shoulder = not upright and kill.victim:has("neck") and "neck" or "torso"
    kill:align("head", { facing = not upright and 60, distance = 0.5, rise = 0.1 })
    kill:grab("left", shoulder, { side = { -0.4, 1, -0.5 }, wait = false })
    kill:grab("right", "head", { side = { 1, 0.6, 0 } })
    kill:pull("left", { by = { 0, -0.08, 0 }, wait = false })
    kill:pull("right", { by = { 0.08, 0.04, 0 }, turn = { 0, 0, 30 }, seconds = 0.22 }) -- the neck strains
    kill:camera({ look = kill:position("head"), by = { 0, 0, -0.2 }, roll = 6 })

    kill:slow(0.25, 0.4)
    kill:sever("head")
    kill:pull("right", { view = { 0.16, 0.07, 0.4 }, turn = { 0, 15, -35 }, ease = "out" }) -- a trophy
    kill:release("left")
    kill:wait(0.25)

    kill:drop({ 0, 0, 1 })
    kill:throw("right", { 3.5, 1.5, 1 })
    kill:wait(0.15)
  end,
})

anyone:glory_kill("skull_crush", {
  aim = "head", needs = { "head" },
  run = function(kill)
    kill:align("head", { distance = 0.48, rise = 0.03, wait = false })
    kill:reach("both", { 0.36, -0.03, 0.5 }, { hand = "open", back = { 1, 0, 0 }, seconds = 0.35 }) -- arms wide
    kill:camera({ look = kill:position("head"), field_of_view = 54 })
    kill:strike("both", "head", { side = { 1, 0, 0 }, hand = "open", speed = 0, through = 0.07, sink = 0 })

    kill:slow(0.15, 0.5)
    kill:burst("head", { 0, 1.5, 1.8 })
    kill:wait(0.2)
    kill:release("both")
    kill:camera({ look = "torso", by = { 0, 0, -0.4 }, field_of_view = 62 })
    kill:wait(0.2)
  end,
})

anyone:glory_kill("uppercut", {
  aim = { "head", "neck", "torso" }, from = not_behind, needs = { "head", "torso" },
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.55, rise = -0.1, wait = false })
    kill:reach("left", { -0.25, -0.15, 0.4 }, { seconds = 0.18 })
    kill:strike("left", "torso", { speed = 3 }) -- a body blow folds it forward
    kill:camera({ by = { 0.1, -0.2, 0.15 }, roll = 9 })
    kill:release("left")
    kill:reach("right", { 0.22, -0.14, 0.38 }, { fingers = { -0.2, 1, 0.6 }, back = { 0.3, -0.5, 1 }, seconds = 0.25 })
    kill:camera({ by = { 0, 0.2, 0.05 }, roll = -8, seconds = 0.1 })
    kill:strike("right", "head", { side = { 0.25, -1, -0.45 }, speed = 1, through = 0.2 })

    kill:slow(0.2, 0.45)
    kill:camera({ look = kill:position("head") + { 0, 0.15, 0 }, field_of_view = 70 })
    kill:drop({ 0, 1, 1.2 }, 0.4)
    kill:sever("head", { -0.6, 1, -1 })
    kill:wait(0.2)
    kill:release("right")
    kill:wait(0.15)
  end,
})

anyone:glory_kill("neck_twist", {
  aim = { "head", "neck", "torso" }, from = "behind", needs = { "head", "torso", "upper_arm" },
  run = function(kill)
    kill:align("head", { facing = 180, distance = 0.45, rise = 0.1 })
    kill:grab("left", "torso", { side = { -0.5, 1, -0.3 }, wait = false })
    kill:grab("right", "head", { side = { 0.3, 1, 0 }, fingers = { -1, 0, 0.2 } })
    kill:twist("right", { 0, -30, 0 }, { by = { 0, 0, -0.08 }, seconds = 0.3 }) -- wind it the wrong way
    kill:camera({ roll = 10, seconds = 0.1 })

    kill:slow(0.3, 0.35)
    kill:sound("bone_crack")
    kill:shake(3)
    kill:twist("right", { 0, 110, 15 }, { ease = "out", seconds = 0.08 })
    kill:sever("head")
    kill:twist("right", { 0, 100, -15 }, { by = { 0, 0.12, 0 }, ease = "out", seconds = 0.15 }) -- face to face
    kill:drop({ 0, 0, 0.6 })
    kill:camera({ roll = 0, look = kill:position("head") })
    kill:grab("both", "head", { side = { 1, 0, 0 }, seconds = 0.07 })
    kill:wait(0.25)
    kill:throw("both", { 0, -1, 2.5 })
    kill:wait(0.1)
  end,
})

anyone:glory_kill("skull_split", {
  aim = "head", needs = { "left_skull", "right_skull" },
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.45, rise = 0.2 })
    kill:grab("left", "right_skull", { side = { -0.6, 1, -0.1 }, fingers = { 1, 0, 0.6 }, wait = false })
    kill:grab("right", "left_skull", { side = { 0.6, 1, -0.1 }, fingers = { -1, 0, 0.6 } })
    kill:pull("right", { by = { 0, -0.08, -0.08 }, turn = { -12, 0, 0 }, seconds = 0.28 }) -- dig in
    kill:camera({ look = kill:position("head") })

    kill:slow(0.2, 0.5)
    kill:sever("left_skull")
    kill:sever("right_skull")
    kill:pull("both", { by = { 0.22, 0.03, 0 }, turn = { 0, 0, 70 }, ease = "out" })
    kill:wait(0.15)
    kill:throw("both", { 3, 0, 0.5 })
    kill:wait(0.15)
  end,
})
