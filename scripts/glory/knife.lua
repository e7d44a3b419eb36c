-- Glory kills with the knife, or with any weapon that extends it.
local anyone = gore.enemy("default")
local not_behind = { "front", "left", "right" }
local favoured = 8 -- over the bare-handed kills, which weigh 1

anyone:glory_kill("knife_temple", {
  weapon = "knife", weight = favoured, aim = { "head", "neck", "torso" }, needs = { "head" },
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.42, rise = 0, wait = false })
    kill:brandish({ 0.36, 0.02, 0.36 }, { forward = { -0.6, -0.3, 0.5 }, reverse = true, wait = false })
    kill:grab("left", "head", { side = { -1, 0.3, 0 }, seconds = 0.22 })
    kill:pull("left", { turn = { 8, 0, -14 }, seconds = 0.15, wait = false })
    kill:stab("head", { side = { 1, 0.35, -0.2 }, depth = 0.13 })

    kill:slow(0.3, 0.4)
    kill:camera({ look = kill:position("head"), roll = -7 })
    kill:sound("bone_crack", "head")
    kill:wait(0.25)
    kill:withdraw()
    kill:release("left")
    kill:drop({ -0.8, 0, 1 }, 0.4)
    kill:wait(0.25)
  end,
})

anyone:glory_kill("knife_gutting", {
  weapon = "knife", weight = favoured, aim = { "torso", "arm", "leg" }, from = not_behind,
  needs = { "chest", "pelvis" },
  run = function(kill)
    kill:align("chest", { facing = 0, distance = 0.5, rise = 0.2, wait = false })
    kill:grab("left", "chest", { side = { -0.6, 1, -0.3 }, seconds = 0.2 })
    kill:stab("chest", { side = { 0.35, -0.45, -1 }, windup = 0.1 })
    kill:wait(0.08)
    kill:withdraw({ seconds = 0.1 })
    kill:stab("chest", { side = { 0.6, -0.1, -1 }, windup = 0.06 })
    kill:wait(0.08)
    kill:withdraw({ seconds = 0.1 })
    kill:camera({ look = kill:position("pelvis"):lerp(kill:position("chest"), 0.6), by = { 0, -0.15, 0 }, roll = 6 })
    kill:slash("pelvis", { way = { -1, 0.15, 0 }, cut = false, windup = 0.12 })

    kill:slow(0.3, 0.3)
    if kill.victim:has("guts") then kill:rip_out("guts", { -0.6, 0, -1 }) end
    kill:release("left")
    kill:wait(0.15)
    kill:drop({ 0, 0, 1.2 }, 0.3)
    kill:wait(0.1)
  end,
})

anyone:glory_kill("knife_throat", {
  weapon = "knife", weight = favoured, aim = { "head", "neck", "torso" }, needs = { "head", "neck" },
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.48, rise = -0.05, wait = false })
    kill:grab("left", "head", { side = { -0.6, 1, 0 }, fingers = { 0.6, 0, 1 }, seconds = 0.22 })
    kill:pull("left", { by = { 0, 0.02, 0.05 }, turn = { 30, 0, 0 }, seconds = 0.18 }) -- bare the throat
    kill:slash("neck", { way = { -1, 0.1, 0 }, cut = false, windup = 0.1 })
    kill:wait(0.1)
    kill:slash("neck", { way = { 1, 0.1, 0 }, windup = 0.1 }) -- the backhand goes right through

    kill:slow(0.25, 0.4)
    kill:pull("left", { view = { -0.18, 0.08, 0.4 }, ease = "out" })
    kill:drop({ 0, 0, 1 })
    kill:wait(0.2)
    kill:throw("left", { -3, 1, 1 })
    kill:wait(0.1)
  end,
})
