-- The demon's own glory kills: its horns and its tail are handles.
local demon = gore.enemy("demon")

demon:glory_kill("horn_wrench", {
  aim = "head", needs = { "head", "torso" }, weight = 2,
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.42, rise = 0.1, field_of_view = 68 })
    kill:grab("both", "head", { side = { 1, 0.35, -0.05 }, hand = "grip" })
    kill:camera({ look = kill:position("head"), roll = -10 })
    kill:twist("right", { 0, 0, -35 }, { seconds = 0.2 }) -- one way, like a wheel
    kill:sound("bone_crack", "head")
    kill:camera({ roll = 12, seconds = 0.12 })
    kill:twist("right", { 0, 0, 75 }, { ease = "in", seconds = 0.14 }) -- and the other

    kill:slow(0.25, 0.45)
    kill:sever("head")
    kill:camera({ by = { 0, 0, -0.35 }, roll = 0 })
    kill:pull("right", { view = { 0, 0.1, 0.42 }, turn = { 0, 0, -40 }, ease = "out" })
    kill:drop({ 0, 0, 1.5 }, 0.5)
    kill:wait(0.15)
    kill:throw("both", { 0, -3, 2 })
    kill:wait(0.1)
  end,
})

demon:glory_kill("tail_rip", {
  aim = { "tail", "leg", "torso" }, from = { "behind", "left", "right" }, needs = { "tail_2", "pelvis" }, weight = 2,
  run = function(kill)
    kill:align("pelvis", { facing = 205, distance = 0.85, rise = 0.25, field_of_view = 72 })
    kill:grab("right", "tail_2", { side = { 0.2, 1, -0.5 }, fingers = { -1, 0, 0.5 }, hand = "grip" })
    kill:camera({ look = kill:position("pelvis"), roll = 6 })
    kill:pull("right", { view = { 0.26, -0.08, 0.42 }, firmness = 0.1, seconds = 0.28, wait = false }) -- taut
    kill:reach("boot", { -0.08, -0.25, 0.5 }, { seconds = 0.28 })
    kill:stomp("pelvis", { side = { -0.4, 0.4, -1 }, through = 0.2 })

    kill:slow(0.25, 0.45)
    kill:sever("tail")
    kill:drop({ -0.5, 1, 2.5 }, 0.4)
    kill:camera({ by = { 0, 0.3, -0.2 }, look = "torso", roll = -4 })
    kill:pull("right", { view = { 0.3, 0, 0.6 }, turn = { -25, -20, 0 }, ease = "out" })
    kill:release("boot")
    kill:wait(0.25)
    kill:throw("right", { 3, 1, 0.5 })
  end,
})
