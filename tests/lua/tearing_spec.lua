local spec = require("spec")

spec.listen("fracture")
gore.enemy("sturdy", { extends = "soldier", health = 1e6, vital = {} })
gore.enemy("brittle", { extends = "sturdy", fracture_at = 1e-4, sever_at = { arm = 1e-3 }, dangle_chance = 1 })

local function standing(enemy)
  gore.ground({})
  local victim = gore.spawn(enemy or "sturdy")
  gore.wait(0.1)
  return victim
end

spec.case("a part breaks once, and says so", function()
  local victim = standing()
  spec.equal(victim:fractured("left_forearm"), false)
  spec.equal(victim:fracture("left_forearm"), true)
  spec.equal(victim:fracture("left_forearm"), false)
  spec.equal(victim:fracture("jaw"), true)
  for _, part in ipairs({ "head", "chest", "left_hand", "left_foot" }) do spec.equal(victim:fracture(part), false) end
  spec.fails("left_forearm", victim.fracture, victim, "left_forarm")
  gore.wait()
  spec.equal(#spec.events("fracture"), 2)
  spec.equal(spec.events("fracture")[1].part, "left_forearm")
  spec.holds(victim:alive() and victim:has("jaw") and victim:fractured("jaw") and not victim:fractured("right_forearm"))
  spec.equal(#victim:stumps(), 0)
end)

spec.case("a broken thigh bends in its middle, standing or limp, and stays on its hip", function()
  local victim = standing()
  local function pivot_on_pelvis()
    local pelvis = victim:bone("pelvis")
    local offset = victim:part("left_thigh"):pivot() - pelvis.position
    return gore.vector(offset:dot(pelvis.up:cross(pelvis.forward)), offset:dot(pelvis.up), offset:dot(pelvis.forward))
  end
  local socket = pivot_on_pelvis()
  victim:fracture("left_thigh")
  for _, limp in ipairs({ false, true }) do
    if limp then victim:ragdoll() end
    gore.wait(limp and 3 or 1)
    -- Its bone now carries the far half, whose other end has swung away from the hip.
    local far_end, knee = victim:part("left_thigh"):pivot(), victim:part("left_shin"):pivot()
    local length, hip = far_end:distance(knee), victim:bone("pelvis").position
    spec.holds(pivot_on_pelvis():distance(socket) > 0.05, "it is straight")
    spec.holds((far_end + knee):distance(hip * 2) / 2 < length / 2 + 0.2, "the break has left the hip")
  end
end)

spec.case("a fracture goes with its limb", function()
  local victim = standing()
  victim:fracture("left_forearm")
  local arm = victim:sever("left_upper_arm")
  spec.holds(arm:fractured("left_forearm") and victim:fractured("left_forearm"))
  spec.equal(arm:fracture("left_upper_arm"), false) -- it has nothing to bend against
end)

spec.case("a piece dangles from a walking body for its time, and then drops", function()
  local victim = standing()
  local forearm = victim:sever("left_forearm", { velocity = { 3, 0, 0 } })
  spec.equal(forearm:dangle(2), true)
  victim:move({ velocity = { 0, 0, 1 } })
  gore.wait(1.9)
  spec.holds(forearm:position().y > 0.6, "it has dropped")
  spec.near(forearm:stumps()[1].position, victim:stumps()[1].position, 0.2)
  gore.wait(1.5)
  spec.holds(forearm:position().y < 0.2, "it still hangs")
  spec.equal(forearm:dangle(2), false)
  spec.equal(victim:dangle(2), false)
  spec.fails("seconds", forearm.dangle, forearm, 61)
end)

spec.case("a dangling piece drops when told to, or when its holder goes", function()
  local victim = standing()
  local left, right = victim:sever("left_forearm"), victim:sever("right_forearm")
  left:dangle(9)
  right:dangle(9)
  left:dangle(0)
  gore.wait(1)
  spec.holds(left:position().y < 0.2 and right:position().y > 0.6)
  victim:teleport({ position = { 9, 0, 0 } })
  gore.wait(1)
  spec.holds(right:position().y < 0.4 and right:position().x < 1) -- it may land on its end
end)

spec.case("a hard hit breaks an arm, a harder one leaves it dangling, and a blade does neither", function()
  local victim = standing("brittle")
  victim:damage({ part = "left_forearm", damage = 50, impulse = 0 })
  victim:damage({ part = "right_forearm", damage = 200, impulse = 0, damage_type = "blade" })
  gore.wait(0.1)
  spec.holds(not victim:fractured("left_forearm") and not victim:fractured("right_forearm"))
  victim:damage({ part = "left_forearm", damage = 200, impulse = 0 })
  gore.wait(0.1)
  spec.holds(victim:fractured("left_forearm"))
  victim:damage({ part = "left_upper_arm", damage = 2000, impulse = 1 })
  victim:damage({ part = "right_upper_arm", damage = 2000, impulse = 1, damage_type = "blade" })
  gore.wait(1)
  spec.holds(not victim:has("left_upper_arm") and victim:part("left_upper_arm"):position().y > 0.9)
  spec.holds(victim:part("right_upper_arm"):position().y < 0.4)
end)
