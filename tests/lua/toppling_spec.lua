-- Corpses that would come to rest propped up on their own limbs.
local spec = require("spec")

gore.enemy("whole", { extends = "zombie", sever_at = false, burst_at = false, gib_at = false })

local function highest(corpse)
  local knee = math.max(corpse:part("left_shin"):pivot().y, corpse:part("right_shin"):pivot().y)
  return knee, math.max(corpse:part("pelvis"):position().y, corpse:part("chest"):position().y)
end

spec.case("a corpse that falls from a crouch neither kneels, sits nor holds a knee up", function()
  local corpses = {}
  for index = 1, 16 do -- crouching, with their feet ever further apart and ahead
    local actor = gore.spawn("whole", { position = { index * 5, 0, 0 } })
    for side, sign in pairs({ left = 1, right = -1 }) do
      local foot = actor:position() + { sign * (0.15 + index % 4 * 0.1), 0.65, math.floor(index / 4) * 0.15 - 0.1 }
      actor:reach(side .. "_foot", { target = foot, fade = 0 })
    end
    gore.wait()
    actor:ragdoll()
    corpses[index] = actor
  end
  gore.wait(10)
  for index, corpse in ipairs(corpses) do
    local knee, trunk = highest(corpse)
    spec.holds(corpse:resting(), index .. " still moves")
    spec.holds(knee < 0.36 and trunk < 0.29, ("%d: knee at %.2f m, trunk at %.2f m"):format(index, knee, trunk))
  end
end)

spec.case("one that lies over a rail stays there", function()
  gore.box({ position = { 0, 0.3, 0 }, size = { 4, 0.6, 0.4 } })
  local corpse = gore.spawn("whole", { position = { 0, 0, -0.45 } })
  corpse:ragdoll({ velocity = { 0, 0, 1 }, height = 0.4 })
  while not corpse:resting() do gore.wait() end
  local _, trunk = highest(corpse)
  spec.holds(trunk > 0.4, "it is not over the rail")
  gore.wait(2)
  spec.equal(select(2, highest(corpse)), trunk)
end)

gore.enemy("swept", { extends = "soldier", health = 10, sever_at = false, burst_at = false, gib_at = false })
  :on("death", function(victim, hit) gore.deaths.play(victim, hit, "swept") end)

spec.case("a broken thigh lies flat", function()
  local victims = {}
  for index = 1, 8 do
    victims[index] = gore.spawn("swept", { position = { 5 * index, 0, 0 } })
    gore.wait(0.2)
    spec.holds(victims[index]:fracture("left_thigh"))
    local thigh = victims[index]:part("left_thigh"):position()
    gore.shoot({ from = thigh + { 0, 0, 1 }, to = thigh, weapon = "pistol", damage = 200, bulletcam = false })
  end
  gore.wait(6)
  for _, victim in ipairs(victims) do spec.holds(highest(victim) < 0.33, "its knee is in the air") end
end)
