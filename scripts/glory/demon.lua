-- The demon's own glory kills: its horns and its tail are handles.
local demon = gore.enemy("demon")

demon:glory_kill("horn_wrench", {
  aim = "head", needs = { "head", "torso" }, weight = 2,
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.42, rise = 0.1, field_of_view = 68 })
    kill:grab("both", "head", { side = { 1, 0.6, -0.1 }, hand = "grip" })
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

demon:glory_kill("tail_lash", {
  aim = { "tail", "leg", "torso" }, from = { "behind", "left", "right" }, needs = { "tail_3", "head" }, weight = 2,
  run = function(kill)
    kill:align("tail_2", { facing = 140, distance = 0.6, rise = 0.55, field_of_view = 70 })
    kill:grab("right", "tail_3", { side = { 0.4, 1, 0 }, fingers = { -1, 0, 0.5 } })
    kill:camera({ look = "pelvis", by = { 0, 0, -0.15 } })
    kill:pull("right", { by = { 0.1, 0.25, -0.2 }, firmness = 0.1, seconds = 0.18 }) -- taut
    kill:slow(0.35, 0.25)
    kill:sever("tail")

    kill:align("head", { distance = 0.75, orbit = 110, arc = { -0.8, 0, 0.2 }, seconds = 0.3, field_of_view = 70, wait = false })
    kill:pull("right", { view = { 0.35, 0, 0.45 }, back = { 1, 0, 0 }, seconds = 0.32 })
    kill:camera({ look = kill:position("head"), roll = -9, seconds = 0.1 })
    kill:slam("right", "head", { by = { 0.1, -0.1, -0.35 }, turn = { 30, -70, -40 }, seconds = 0.1 })
    kill:slow(0.2, 0.35)
    kill:sever("head", { -3, 1.5, 0.5 })
    kill:pull("right", { view = { -0.25, -0.1, 0.45 }, ease = "out" })
  end,
})
