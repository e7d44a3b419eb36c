-- Glory kills that use the level. They are rarely possible, so they are likely when they are.
local anyone = gore.enemy("default")

anyone:glory_kill("wall_slam", {
  wall = 1.5, needs = { "head" }, weight = 6,
  run = function(kill)
    local wall = kill.wall ---@cast wall -?
    kill:align("head", { toward = -wall.normal, facing = 0, orbit = 35, distance = 0.5 })
    kill:grab("right", "head", { side = { 0.6, 0.1, -1 }, fingers = { -0.2, 1, 0 } })
    kill:pull("right", { by = { 0.08, 0, -0.1 }, turn = { -12, 0, 0 }, seconds = 0.2 }) -- draw it in

    local point = wall.point - { 0, math.max(wall.point.y - kill:position("head").y - 0.1, 0), 0 } -- it may be kneeling
    local rush = point - kill:position("head")
    kill:drop()
    kill:camera({ by = kill:bearing(rush * 0.75), look = point, roll = -8, ease = "in", seconds = 0.16 })
    kill:slam("right", point, { turn = { 15, 0, 0 }, seconds = 0.18 })
    kill:slow(0.2, 0.5)
    kill:burst("head", kill:bearing(-wall.normal * 2))
    kill:wait(0.2)
    kill:release("right")
    kill:camera({ by = { 0, 0, -0.4 }, look = "torso", roll = 0, seconds = 0.3, wait = true })
  end,
})

anyone:glory_kill("ledge_kick", {
  ledge = 1.5, needs = { "torso" }, weight = 6,
  run = function(kill)
    local ledge = kill.ledge ---@cast ledge -?
    kill:align("torso", { toward = ledge.direction, facing = 0, distance = 0.72, rise = 0.3, seconds = 0.25 })
    kill:camera({ by = { 0, 0, -0.12 }, roll = 5 })
    kill:reach("boot", { 0.2, -0.2, 0.5 }, { seconds = 0.28 })
    kill:camera({ by = { 0, 0, 0.15 }, roll = -3, seconds = 0.1 })
    kill:stomp("torso", { side = { 0, -0.1, -1 }, through = 0.3 })

    kill:slow(0.2, 0.45)
    kill:drop({ 0, 2.8, 4.5 }, 0.1)
    kill:wait(0.2)
    kill:release("boot")
    kill:camera({ by = { 0, 0.1, 0.5 }, field_of_view = 48, roll = 0, seconds = 0.4, wait = true }) -- watch it go
  end,
})

anyone:glory_kill("death_from_above", {
  from = "above", distance = 3.5, needs = { "head" }, weight = 6,
  run = function(kill)
    kill:align("head", { distance = 0.4, rise = 1.1, seconds = 0.3, wait = false })
    kill:reach("boot", { 0.14, -0.1, 0.55 }, { fingers = { 0, 1, 0.2 }, back = { 0, 0.2, -1 }, seconds = 0.35 })
    kill:camera({ by = { 0, -0.4, 0 }, look = kill:position("head"), ease = "in", seconds = 0.1 })
    kill:stomp("head", { side = { 0, 1, -0.2 }, through = 0.35, seconds = 0.1 })

    kill:slow(0.15, 0.55)
    kill:drop()
    kill.victim:gib({ velocity = { 0, -2, 0 } })
    kill:camera({ by = { 0, -0.5, -0.2 }, look = kill:floor(kill.victim:position()), field_of_view = 75 })
    kill:release("boot")
    kill:wait(0.35)
  end,
})
