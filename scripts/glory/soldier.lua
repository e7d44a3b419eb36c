-- The soldier's own glory kills: close-quarters work, wherever the armour is not.
local soldier = gore.enemy("soldier")

soldier:glory_kill("eye_gouge", {
  aim = "head", from = { "front", "left", "right" }, needs = { "left_eye" },
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.36, rise = 0, field_of_view = 55 })
    kill:grab("left", "head", { side = { -1, 0.2, 0.2 }, wait = false })
    kill:reach("right", { 0.18, -0.02, 0.32 }, { hand = "claw", seconds = 0.22 })
    kill:grab("right", "left_eye", { side = { 1, -0.6, -0.5 }, hand = "claw", sink = -0.01, seconds = 0.07 })
    kill:sound("flesh_hit", "head")
    kill:shake(2.5)
    kill:pull("left", { turn = { 15, 0, -10 }, seconds = 0.15 })
    kill:camera({ look = kill:position("head"), roll = -6 })

    kill:slow(0.3, 0.4)
    kill:rip_out("left_eye")
    kill:pull("right", { view = { 0.12, 0, 0.26 }, back = { 0.4, -0.6, 1 }, fingers = { -0.3, 1, 0 }, ease = "out" })
    kill:wait(0.2)
    kill:release("left")
    kill:drop({ 0, 0, 1.5 }, 0.4)
    kill:throw("right", { 3, 1, 0 })
    kill:wait(0.15)
  end,
})

soldier:glory_kill("knife_hand", {
  aim = { "torso", "arm" }, needs = { "chest" },
  run = function(kill)
    local edge = { 0.8, -0.6, 0.2 } -- the back of a hand that leads with its edge
    kill:align("chest", { facing = 0, distance = 0.62, rise = 0.3, wait = false })
    kill:reach("right", { 0.3, 0.15, 0.45 }, { hand = "open", fingers = { 0.3, 1, 0.4 }, back = edge, seconds = 0.22 })
    kill:camera({ look = kill:position("chest") + { 0, 0.1, 0 }, roll = 10, seconds = 0.2, wait = true })

    kill:sound("swing")
    kill:camera({ roll = -8, by = { 0, -0.05, 0.1 }, seconds = 0.1 })
    kill:reach("right", { 0, 0, 0.68 }, { hand = "open", back = edge, ease = "in", seconds = 0.06 })
    kill:slow(0.2, 0.5)
    kill:cut("chest", { -0.7, 0.7, 0 }) -- from shoulder to hip
    kill:reach("right", { -0.32, -0.25, 0.45 }, { hand = "open", back = edge, ease = "out", seconds = 0.1 })
    kill:camera({ by = { 0, 0, -0.35 }, roll = 0 })
    kill:release("right")
    kill:wait(0.4) -- the top half slides off
  end,
})
