-- The zombie's own glory kills: it is rotten enough to punch straight through.
local zombie = gore.enemy("zombie")

zombie:glory_kill("rotten_punch", {
  aim = "torso", needs = { "chest" },
  run = function(kill)
    kill:align("chest", { distance = 0.6, rise = 0.25, wait = false })
    kill:reach("left", { -0.14, -0.05, 0.55 }, { hand = "open", back = { -0.3, 0.3, -1 }, wait = false }) -- take aim
    kill:reach("right", { 0.24, -0.06, 0.34 }, { seconds = 0.2 })
    kill:camera({ by = { 0.05, 0, -0.15 }, roll = 7, seconds = 0.22, wait = true })
    kill:camera({ look = kill:position("chest"), by = { 0, 0, 0.15 }, roll = -6, seconds = 0.1 })
    kill:release("left", { seconds = 0.1 })
    kill:strike("right", "chest", { through = 0.22 })

    kill:slow(0.15, 0.6)
    kill:burst("chest", { 0, 0.5, 2.5 })
    kill:wait(0.2)
    kill:release("right")
    kill:camera({ look = "pelvis", by = { 0, 0, -0.4 }, roll = 0, wait = true }) -- the legs have yet to notice
  end,
})

zombie:glory_kill("head_punt", {
  aim = "head", needs = { "head" },
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.55, seconds = 0.15 })
    kill:grab("left", "head", { side = { -1, 0.4, 0 }, seconds = 0.1 })
    kill:twist("left", { 0, 30, -20 })
    kill:camera({ look = kill:position("head") - { 0, 0.2, 0 }, by = { 0, 0, -0.35 } })
    kill:sever("head")
    kill:drop({ 1.8, 0, 1 }, 0.4)
    kill:pull("left", { view = { -0.03, 0.1, 0.55 }, turn = { 0, -30, 20 }, ease = "out" }) -- tee it up

    kill:throw("left", { 0, 1.1, 0.5 })
    kill:release("left")
    kill:camera({ look = "head", seconds = 0.1 })
    kill:reach("boot", { 0.25, -0.25, 0.5 }, { seconds = 0.2 })
    kill:stomp("head", { side = { 0.3, -0.5, -1 }, speed = 9, through = 0.2, seconds = 0.06 })
    kill:slow(0.15, 0.45)
    kill:camera({ field_of_view = 50 })
    kill:wait(0.1)
    kill:release("boot", { wait = true })
  end,
})
