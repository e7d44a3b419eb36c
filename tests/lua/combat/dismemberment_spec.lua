local spec = require("spec")

gore.enemy("tough", { extends = "zombie", health = 1e9 })
gore.enemy("headless", { extends = "zombie", vital = { "torso" } })
gore.enemy("brittle", {
  extends = "zombie",
  health = 1000,
  hit_weights = function() return 0.01 end,
  sever_at = { arm = { other = 0.1, blunt = false }, leg = 0.05 },
  burst_at = { head = 0.2 },
  gib_at = 3,
})
gore.enemy("scripted", { extends = "zombie" }):on("death", function(victim, hit)
  victim.data.gibs = hit.gibs
  victim:sever("head")
  gore.wait(0.5)
end)
gore.weapon("club", { damage_type = "blunt", penetration = 0 })

local function total_mass()
  local mass = 0
  for _, actor in ipairs(gore.actors()) do mass = mass + actor:mass() end
  return mass
end

local function shoot(victim, part, damage, weapon)
  local to = victim:part(part):position()
  local side = victim:part(part).side == "right" and -1 or 1
  local from = to + { side, 0, 0 }
  return gore.shoot({ from = from, to = to, damage = damage, impulse = 0, penetration = 0, weapon = weapon })[1]
end

spec.case("a severed arm takes its hand, its mass and its motion with it", function()
  local victim = gore.spawn("tough")
  victim:move({ velocity = { 0, 0, 3 } })
  gore.wait(0.2)
  local mass, hand = victim:mass(), victim:part("left_hand")
  local place, velocity = hand:position(), hand:velocity()
  local arm = victim:sever("left_upper_arm")
  spec.equal(#arm:parts(), 3)
  spec.holds(hand:holder() == arm and not hand:attached() and not victim:has("left_hand") and victim:alive())
  spec.near(hand:position(), place, 0.001)
  spec.near(hand:velocity(), velocity, 0.01)
  spec.near(arm:mass() + victim:mass(), mass, 0.01)
  spec.near(arm:mass() / mass, 0.05, 0.025) -- an arm is about 5% of a body
end)

spec.case("a headless body has a neck but no head, and the name goes with the head", function()
  local victim = gore.spawn("headless")
  local head = victim:sever("head", { velocity = { 5, 2, 0 } })
  gore.wait(0.5)
  spec.holds(victim:alive() and victim:has("neck") and not victim:has("head") and head:has("head"))
  spec.holds(victim:part("head"):holder() == head and not victim:part("head"):attached())
  spec.near(victim:part("head"):position(), head:position(), 0.1)
  gore.attacker({ position = { 0, 0, 1.2 }, forward = { 0, 0, -1 } })
  spec.holds(not gore.glory_kill({ victim = victim, force = "head_rip" }))
end)

spec.case("a part is where most of it is, and its stump can still come off", function()
  local victim = gore.spawn("tough")
  local elbow, wrist = victim:part("left_forearm"):pivot(), victim:part("left_hand"):pivot()
  local piece = victim:cut({ point = elbow:lerp(wrist, 0.2), normal = wrist - elbow, reach = 0.08 })[1]
  spec.holds(not victim:has("left_forearm") and victim:has("left_upper_arm") and piece:has("left_forearm"))
  spec.holds(victim:part("left_forearm"):holder() == piece)
  local stump = victim:sever("left_forearm")
  spec.holds(stump and stump ~= piece and stump:mass() < piece:mass())
end)

spec.case("a severed arm still bends at its elbow", function()
  local arm = gore.spawn("tough", { position = { 0, 100, 0 } }):sever("left_upper_arm")
  local function span() return arm:part("left_upper_arm"):pivot():distance(arm:part("left_hand"):pivot()) end
  local before = span()
  arm:push({ impulse = (arm:part("left_upper_arm"):pivot() - arm:part("left_hand"):pivot()) * 12, part = "left_hand" })
  gore.wait(0.1)
  spec.holds(span() < before - 0.02)
end)

spec.case("what is already off comes off no further, and its parts can still be severed", function()
  local victim = gore.spawn("tough")
  victim:sever("left_upper_arm")
  spec.equal(victim:sever("left_upper_arm"), nil)
  spec.equal(victim:sever("pelvis"), nil)
  spec.equal(#victim:sever("left_hand"):parts(), 1)
  spec.equal(victim:part("arm").side, "right")
end)

spec.case("losing a head, a leg or the heart is fatal, and losing the jaw is not", function()
  for name, fatal in pairs({ head = true, left_shin = true, heart = true, jaw = false, left_kidney = false }) do
    local victim = gore.spawn("tough")
    local by_hand = name == "head" or name == "left_shin"
    spec.holds((by_hand and victim.sever or victim.rip_out)(victim, name))
    spec.equal(victim:alive(), not fatal)
    spec.holds(not victim:has(name))
    victim:remove()
  end
end)

spec.case("damage adds up on a part until it comes off, by damage type", function()
  local victim = gore.spawn("brittle")
  for _ = 1, 9 do spec.equal(shoot(victim, "left_forearm", 10).severs, false) end
  spec.equal(shoot(victim, "left_forearm", 500, "club").severs, false)
  spec.holds(shoot(victim, "left_forearm", 10).severs and not victim:has("left_hand") and victim:alive())
  spec.holds(shoot(victim, "right_shin", 50).lethal, "a lost leg did not kill")
end)

spec.case("one hard hit bursts a head, and overkill the whole body", function()
  local victim = gore.spawn("brittle")
  spec.holds(shoot(victim, "head", 200).bursts and not victim:has("brain") and not victim:alive())
  spec.holds(gore.counts().pieces >= 5)
  victim = gore.spawn("brittle", { position = { 5, 0, 0 } })
  spec.holds(shoot(victim, "pelvis", 4000).gibs and #victim:parts() == 1)
end)

spec.case("an enemy's own death handler beats inherited thresholds, and it falls when that ends", function()
  local victim = gore.spawn("scripted")
  shoot(victim, "pelvis", 1e6)
  gore.wait(0.3)
  spec.holds(victim.data.gibs and gore.counts().pieces == 1 and not victim:limp())
  gore.wait(0.3)
  spec.holds(victim:limp())
end)

spec.case("tearing parts it at the waist", function()
  local victim = gore.spawn("tough")
  local upper = victim:tear()
  spec.holds(upper:has("head") and upper:has("arm") and not upper:has("leg") and victim:has("leg"))
end)

spec.case("a gib keeps the mass, and its pieces land, rest and obey their budget", function()
  local victim = gore.spawn("tough")
  local mass = victim:mass()
  spec.holds(#victim:gib() >= 21)
  spec.near(total_mass(), mass, 0.02 * mass)
  gore.wait(6)
  for _, piece in ipairs(gore.actors()) do spec.holds(piece:resting() and piece:position().y > 0) end
  gore.budget({ pieces = 5 })
  spec.equal(gore.counts().pieces, 5)
  gore.budget({ pieces = 512 })
end)

spec.case("pieces do not pass through a thin floor at 50 m/s", function()
  local floor = gore.box({ position = { 0, 10, 0 }, size = { 200, 0.02, 200 } })
  gore.spawn("tough", { position = { 0, 12, 0 } }):gib({ velocity = { 0, -50, 0 } })
  gore.wait(1)
  for _, piece in ipairs(gore.actors()) do spec.holds(piece:position().y > 10) end
  floor:remove()
end)

spec.case("a cut leaves each piece on its own side, and pieces can be cut again", function()
  local victim = gore.spawn("tough")
  local mass, point, normal = victim:mass(), victim:part("chest"):position(), gore.vector(1, 2, 0):normalized()
  local upper = victim:cut({ point = point, normal = normal })[1]
  spec.holds((upper:position() - point):dot(normal) > 0 and (victim:position() - point):dot(normal) < 0)
  gore.wait(0.3)
  spec.holds(upper:cut({ point = upper:part("head"):position(), normal = { 1, 0, 0 } }))
  spec.near(total_mass(), mass, 0.01 * mass)
  spec.equal(spec.events("death")[1].cause, "cut")
end)

spec.case("a bounded cut takes only the limb within reach", function()
  local victim = gore.spawn("tough")
  local pieces = victim:cut({ point = victim:part("left_shin"):position(), normal = { 0, 1, 0 }, reach = 0.03 })
  spec.holds(#pieces == 1 and pieces[1]:has("left_foot") and victim:has("right_foot"))
end)

spec.case("a cut that misses says so and changes nothing", function()
  local victim = gore.spawn("tough")
  local pieces, reason = victim:cut({ point = { 0, 2.2, 0 }, normal = { 0, 1, 0 } })
  gore.wait()
  spec.holds(pieces == nil and reason == "the cut missed" and victim:alive() and #spec.events("cut") == 0)
end)

spec.case("a melting body collapses, and is gone when its time is up", function()
  local victim = gore.spawn("tough")
  victim:melt(2)
  gore.wait(1.9)
  spec.holds(victim:limp() and victim:position().y < 0.4)
  gore.wait(0.2)
  spec.holds(not victim:exists() and spec.events("remove")[1].cause == "melt")
end)
