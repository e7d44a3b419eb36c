-- The serpent's own glory kills. It also has the stock ones that need no arms, legs or organs.
local serpent = gore.enemy("serpent")

serpent:glory_kill("tear_in_half", false) -- "wring" does it better

serpent:glory_kill("jaw_split", {
  aim = { "head", "neck" }, needs = { "jaw", "crown" }, weight = 3,
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.62, rise = 0, field_of_view = 70 })
    kill:grab("left", "crown", { side = { -0.3, 1, -0.5 }, fingers = { 1, 0, 0.5 }, wait = false })
    kill:grab("right", "jaw", { side = { 0.3, -1, -0.5 }, fingers = { -1, 0, 0.5 } })
    kill:camera({ look = kill:position("head"), roll = -7 })
    kill:pull("left", { by = { 0, 0.05, -0.05 }, turn = { 15, 0, 0 }, seconds = 0.25 }) -- prise it open

    kill:slow(0.2, 0.5)
    kill:sever("jaw")
    kill:sever("crown")
    kill:pull("left", { by = { -0.2, 0.22, 0 }, turn = { 40, 0, -30 }, ease = "out", wait = false })
    kill:pull("right", { by = { 0.2, -0.15, 0 }, turn = { -40, 0, -30 }, ease = "out" })
    kill:wait(0.1)
    kill:throw("both", { 3, 0.5, 0.5 })
    kill:wait(0.1)
  end,
})

serpent:glory_kill("wring", {
  aim = { "neck", "torso" }, needs = { "neck", "chest" }, weight = 3,
  run = function(kill)
    kill:align("neck", { facing = -90, distance = 0.6, rise = 0.15, field_of_view = 72 })
    kill:grab("left", "neck", { side = { 0, 1, -0.6 }, wait = false })
    kill:grab("right", "chest", { side = { 0, 1, -0.6 } })
    kill:camera({ look = kill:position("neck"):lerp(kill:position("chest"), 0.5) })
    kill:drop()
    kill:twist("left", { 45, 0, 0 }, { seconds = 0.3, wait = false }) -- like a wet towel
    kill:twist("right", { -45, 0, 0 }, { seconds = 0.3 })

    kill:slow(0.2, 0.5)
    kill:sever("neck")
    kill:pull("both", { by = { 0.18, 0.05, 0 }, turn = { 0, 45, 0 }, ease = "out" })
    kill:wait(0.1)
    kill:throw("both", { 2, 0, 1 })
  end,
})

serpent:glory_kill("tail_snap", {
  aim = { "tail", "torso" }, needs = { "tail_2", "tail_3" }, weight = 3,
  run = function(kill)
    kill:align("tail_2", { facing = -110, distance = 0.7, rise = 0.45, field_of_view = 75 })
    kill:grab("right", "tail_3", { side = { 0, 1, -0.4 } })
    kill:drop()
    kill:pull("right", { by = { 0, 0.2, -0.1 }, firmness = 0.2, wait = false })
    kill:reach("boot", { 0, -0.2, 0.5 }, { seconds = 0.25 })
    kill:stomp("tail", { side = { 0.4, 0.6, -0.6 }, speed = 8, through = 0.25 })

    kill:slow(0.25, 0.45)
    kill:camera({ look = kill:position("tail_2"), roll = 7 })
    kill:sever("tail_2")
    kill:pull("right", { by = { 0.3, 0.3, 0 }, turn = { 0, -35, 25 }, ease = "out" })
    kill:release("boot")
    kill:wait(0.2)
    kill:throw("right", { 3, 1, 1.5 })
  end,
})

serpent:glory_kill("fillet", {
  aim = { "head", "neck", "torso" }, needs = { "head" }, weight = 2,
  run = function(kill)
    local edge_down = { 1, 0, 0 }
    kill:align("head", { facing = 0, distance = 0.6, rise = 0.3, field_of_view = 70, wait = false })
    kill:reach("right", { 0.2, 0.2, 0.42 }, { hand = "open", fingers = { 0, 1, 0 }, back = edge_down, seconds = 0.4 })
    kill:camera({ look = kill:position("head"), by = { 0, -0.1, 0.1 }, seconds = 0.1 })
    kill:sound("swing")
    kill:reach("right", { 0, 0, 0.66 }, { hand = "open", back = edge_down, ease = "in", seconds = 0.07 })

    kill:slow(0.2, 0.5)
    kill:cut("head", { 1, 0, 0 }) -- from the snout back, as far as it lies straight
    kill:drop()
    kill:reach("right", { 0, -0.4, 0.55 }, { hand = "open", back = edge_down, ease = "out", seconds = 0.1 })
    kill:camera({ by = { 0, 0.2, -0.3 }, look = "head" })
    kill:wait(0.35)
  end,
})
