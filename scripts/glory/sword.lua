-- Glory kills with the sword, or with any weapon that extends it.
local anyone = gore.enemy("default")
local favoured = 8 -- over the bare-handed kills, which weigh 1
--- What actor:attach needs to arm an enemy.
local victims_sword = {
  name = "sword", model = "weapons/sword.glb", mesh = "sword", hand = "right", rotation = { -90, 0, 0 },
}

anyone:glory_kill("sword_beheading", {
  weapon = "sword", weight = favoured, aim = { "head", "neck", "torso" }, needs = { "head", "neck" },
  run = function(kill)
    kill:align("head", { facing = 0, distance = 1, rise = -0.05, wait = false })
    kill:brandish({ 0.34, -0.1, 0.42 }, { forward = { 0.7, 0.8, 0.1 }, seconds = 0.3 })
    kill:camera({ look = kill:position("head"), roll = 7 })
    kill:together(function() kill:slash("neck", { way = { -1, -0.12, 0 } }) end, function()
      kill:wait(0.23)
      kill:slow(0.2, 0.5)
      kill:camera({ roll = -6, seconds = 0.1 })
    end)
    kill:wait(0.3) -- it stands for a beat
    kill:drop({ 0.3, 0, 0.8 }, 0.3)
    kill:wait(0.2)
  end,
})

anyone:glory_kill("sword_impaling", {
  weapon = "sword", weight = favoured, aim = { "torso", "arm" }, needs = { "torso" },
  run = function(kill)
    kill:align("torso", { facing = 0, distance = 1.1, rise = 0.3 })
    kill:stab("torso", { side = { 0.5, -0.25, -1 }, depth = 0.62, windup = 0.22, seconds = 0.12 })
    kill:slow(0.3, 0.3)
    kill:pull("right", { by = { 0, 0.12, 0 }, turn = { -10, 0, 0 }, seconds = 0.3 }) -- onto its toes
    kill:reach("boot", { 0.05, -0.6, 0.35 }, { seconds = 0.12 })
    kill:together(function() kill:withdraw({ seconds = 0.2 }) end, function()
      kill:stomp("pelvis", { side = { 0, 0, -1 }, speed = 3 })
      kill:drop({ 0, 0.5, 2.5 }, 0.2)
    end)
    kill:release("boot")
    kill:wait(0.25)
  end,
})

anyone:glory_kill("sword_cross", {
  weapon = "sword", weight = favoured, needs = { "chest", "thigh" },
  run = function(kill)
    kill:align("chest", { facing = 0, distance = 1, rise = 0.25 })
    kill:slash("chest", { way = { -0.8, -0.7, 0 }, windup = 0.24 }) -- from shoulder to hip
    kill:slow(0.35, 0.6)
    kill:camera({ look = kill:position("pelvis"), by = { 0, -0.3, 0 }, roll = -6 })
    kill:slash("thigh", { way = { 1, 0.05, 0 }, windup = 0.12 }) -- and back, before the top has fallen
    kill:drop({ 0, 0, 0.5 })
    kill:brandish({ 0.36, -0.28, 0.4 }, { forward = { 0.6, 0.2, 1 } })
    kill:wait(0.3)
  end,
})

-- For any attacker, against one that has an attachment called "sword".
anyone:glory_kill("sword_disarming", {
  weight = 50, needs = { "torso" }, from = { "front", "left", "right" },
  when = function(seen) return seen.victim:wears("sword"), "it has no sword" end,
  run = function(kill)
    kill:align("torso", { facing = 0, distance = 0.7, rise = 0.3 })
    if not kill.victim:wears("sword") then kill.victim:attach(victims_sword) end -- the kill was forced
    kill:camera({ look = kill.victim:attachment("sword").position:lerp(kill:position("torso"), 0.3) })
    kill:take("sword", { seconds = 0.3 })
    kill:align("torso", { distance = 1, rise = 0.3, seconds = 0.3, wait = false })
    kill:brandish({ 0.3, -0.22, 0.45 }, { seconds = 0.3 })
    kill:stab("torso", { side = { 0.45, -0.15, -1 }, depth = 0.6, windup = 0.2, seconds = 0.1 })
    kill:slow(0.3, 0.4)
    kill:wait(0.15)
    kill:leave()
    kill:camera({ by = { 0, 0, -0.25 } })
    kill:wait(0.25) -- it stands with the blade through it
    kill:drop({ 0.9, 0, 0.5 }, 0.3)
    kill:wait(0.15)
  end,
})

return victims_sword
