-- Flinches, staggers, posing, powered ragdolls and death tables.
local chase = require("behaviors.chase")
local poses = require("poses")
local spec = require("spec")


local function die(name)
  return function(victim, hit) gore.deaths.play(victim, hit, name) end
end

local whole = { extends = "zombie", sever_at = false, burst_at = false, gib_at = false }
gore.enemy("whole", whole)
gore.enemy("never_limps", { extends = "whole", injured_at = math.huge })
gore.enemy("tough", { extends = "whole", health = 1e6 })
gore.enemy("stumbler", whole):on("death", die("stumble"))
gore.enemy("scripted", whole):on("death", function(victim, hit) victim.data.hit = hit end)

gore.enemy("told", whole):on("death", function(victim, hit) gore.deaths.play(victim, hit, victim.data.told) end)

local function fall(victim) victim:ragdoll() end
gore.enemy("tabled", whole)
  :death("common", { weight = 3, zone = "torso", run = fall })
  :death("rare", { zone = "torso", run = fall })
  :death("in_the_back", { from = "behind", run = fall })
  :death("from_its_left", { from = "left", run = fall })
  :death("sniped", { weapon = "sniper_rifle", run = fall })
  :death("hurled", { min_impulse = 100, run = fall })
  :death("never", { when = function() return false, "not today" end, run = fall })

---@param way? number[] the way that the bullet travels; by default, into its front
local function shoot(victim, part, damage, way, weapon)
  local target = type(part) == "string" and victim:part(part):position() or part
  gore.shoot({ from = target - gore.vector(way or { 0, 0, -1 }), to = target, damage = damage,
    weapon = weapon or "pistol" })
end

local points, widest_gap = poses.of, poses.widest_gap

spec.case("a hit moves the body along the shot, and it recovers", function()
  for _, way in ipairs({ { 0, 0, -1 }, { 0, 0, 1 }, { 1, 0, 0 }, { -1, 0, 0 } }) do
    local victim = gore.spawn("tough")
    victim:play("idle", { fade = 0, speed = 0.001 })
    local before = points(victim)
    local head = victim:part("head"):position()
    shoot(victim, "head", 1, way)
    gore.wait(0.12)
    spec.holds((victim:part("head"):position() - head):dot(way) > 0.04, "it did not flinch along the shot")
    gore.wait(1.5)
    spec.near(widest_gap(before, points(victim)), 0, 0.01)
    victim:remove()
  end
end)

spec.case("low health staggers, which stops walking and striking until it recovers", function()
  gore.attacker({ position = { 0, 0, 30 } })
  local victim = gore.spawn("never_limps")
  gore.start(chase, victim)
  shoot(victim, "leg", 100) -- weighs 0.6
  gore.wait(0.5)
  spec.equal(victim:staggered(), false)
  local standing = victim:part("head"):position().y
  shoot(victim, "leg", 20)
  gore.wait(1)
  spec.equal(victim:staggered(), true)
  spec.near(victim:velocity(), { 0, 0, 0 }, 0)
  spec.holds(victim:part("head"):position().y < standing - 0.15, "it does not look staggered")
  spec.equal(victim:attack(100), false)
  gore.wait(4)
  spec.equal(#spec.events("recover"), 1)
  spec.near(victim:velocity():length(), 0.8, 0.01)
  spec.near(victim:part("head"):position().y, standing, 0.1)
end)

spec.case("an enemy walks up and strikes, and a dead one does not", function()
  gore.attacker({ position = { 0, 0, 2.5 } })
  local enemy = gore.spawn("whole")
  gore.start(chase, enemy)
  gore.wait(2.6)
  spec.equal(#spec.events("attack"), 1)
  enemy:kill()
  gore.wait(2)
  spec.equal(#spec.events("attack"), 1)
end)

spec.case("a hand reaches its target, or points at one too far off, and its bones keep their length", function()
  local actor = gore.spawn("whole", { position = { 3, 0, 1 }, facing = 70 })
  local function joint(name) return actor:bone(name).position end
  local upper = joint("left_upper_arm"):distance(joint("left_forearm"))
  local lower = joint("left_forearm"):distance(joint("left_hand"))
  for _, offset in ipairs({ { 0.3, 0.1, 0.1 }, { 0, 0.35, 0 }, { 0.1, -0.3, -0.2 }, { 3, 0, 4 } }) do
    local shoulder, way = joint("left_upper_arm"), gore.vector(offset)
    actor:reach("left_hand", { target = shoulder + way, fade = 0 })
    spec.near(joint("left_hand"), shoulder + way:normalized() * math.min(way:length(), upper + lower), 0.002)
    spec.near(joint("left_forearm"):distance(joint("left_hand")), lower, 1e-4)
  end
  spec.fails("two jointed parts", actor.reach, actor, "head", { target = { 0, 0, 0 } })
end)

spec.case("a pose turns a bone about its joint, a look turns the head, and relaxing undoes both", function()
  local actor = gore.spawn("whole", { facing = 90 })
  local before, hips = points(actor), actor:bone("pelvis").position
  local head = actor:bone("head").position
  actor:pose("pelvis", { rotation = { 90, 0, 0 }, fade = 0 })
  spec.near(actor:bone("head").position, hips + (head - hips):rotated({ 0, 0, -1 }, 90), 0.001)
  actor:relax(0)
  local target = head + { 50, 20, 25 }
  actor:look_at({ target = target, fade = 0 })
  spec.near(actor:bone("jaw").forward:flat():normalized(), (target - head):flat():normalized(), 0.1)
  actor:relax(0)
  spec.near(widest_gap(before, points(actor)), 0, 1e-5)
  spec.fails('did you mean "upper_arm.L"', actor.pose, actor, "uper_arm.L", {})
end)

spec.case("a powered ragdoll starts in the same pose, and follows its clip", function()
  local powered, animated = gore.spawn("whole"), gore.spawn("whole")
  for _, actor in ipairs({ powered, animated }) do actor:play("idle", { fade = 0 }) end
  powered:power({ strength = 1 })
  spec.near(widest_gap(points(powered), points(animated)), 0, 1e-4)
  for _, actor in ipairs({ powered, animated }) do actor:play("attack") end
  gore.wait(1)
  spec.near(widest_gap(points(powered), points(animated)), 0, 0.2)
  powered:ragdoll()
  spec.equal(powered:powered(), false)
end)

spec.case("a part with no strength hangs while the rest holds", function()
  local actor = gore.spawn("whole")
  for _, hand in ipairs({ "left_hand", "right_hand" }) do actor:reach(hand, { target = { 0, 9, 9 }, fade = 0 }) end
  actor:power({ strength = 1 })
  for _, part in ipairs({ "left_upper_arm", "left_forearm", "left_hand" }) do
    actor:power({ part = part, strength = 0 })
  end
  gore.wait(1.5)
  spec.holds(actor:part("right_hand"):position().y > 1.5, "the strong arm fell")
  spec.holds(actor:part("left_hand"):position().y < 1.1, "the slack arm stayed up")
end)

spec.case("power that is left on drains, and the body rests", function()
  local actor = gore.spawn("whole")
  actor:power({ strength = 1 })
  gore.wait(8)
  spec.holds(actor:resting() and actor:position().y < 0.4, "it is not lying still")
end)

spec.case("a landing has the speed of the fall, and one body's come no faster than four a second", function()
  local actor = gore.spawn("whole", { position = { 0, 20, 0 } })
  actor:ragdoll()
  gore.wait(4)
  local landings = spec.events("land")
  for index = 2, #landings do spec.holds(landings[index].time - landings[index - 1].time > 0.249) end
  spec.near(spec.events("land")[1].speed, math.sqrt(2 * 9.81 * 20), 0.5)
  spec.near(spec.events("land")[1].point.y, 0, 0.01)
end)

spec.case("one that stumbles into a railing topples over it, and into a wall does not", function()
  local function stumble(x, gap, top)
    gore.box({ position = { x, 1.5, 0.95 - gap }, size = { 4, 3, 2 } })
    for _, height in ipairs({ 0.5, 0.95, top }) do
      gore.box({ position = { x, 3 + height, -gap }, size = { 4, height > 1 and 1.4 or 0.06, 0.06 } })
    end
    local victim = gore.spawn("stumbler", { position = { x, 3, 0 } })
    shoot(victim, "torso", 1000)
    return victim
  end
  local railed = { stumble(20, 0.4), stumble(25, 0.55), stumble(30, 0.7) }
  local walled = stumble(35, 0.55, 1.6)
  gore.wait(4)
  for _, victim in ipairs(railed) do spec.holds(victim:position().y < 0.5, "it stayed on the balcony") end
  spec.holds(walled:position().y > 3 and walled:position().y < 3.7, "it did not slump against the wall")
end)

spec.case("deaths are weighed by zone, direction, weapon and force, and say why", function()
  local witness = gore.spawn("scripted")
  shoot(witness, "torso", 1000)
  gore.wait()
  spec.equal(witness.data.death, nil) -- its own handler beat the table
  local victim, hit = gore.spawn("tabled"), witness.data.hit
  local function chances(changes)
    local found = {}
    for _, entry in ipairs(gore.deaths.explain(victim, setmetatable(changes, { __index = hit }))) do
      found[entry.name] = entry
    end
    return found
  end
  spec.equal(chances({}).common.chance, 0.75)
  spec.equal(chances({}).never.reason, "not today")
  spec.equal(chances({}).fall.chance, 0)
  spec.equal(chances({ zone = "leg" }).common.reason, "zone is leg, not torso")
  spec.holds(chances({ zone = "leg" }).swept.chance > 0, "the inherited table was not reached")
  spec.equal(chances({ direction = gore.vector(0, 0, 1) }).in_the_back.chance, 0.2)
  spec.equal(chances({ direction = gore.vector(-1, 0, 0) }).from_its_left.chance, 0.2)
  spec.equal(chances({ weapon = "sniper_rifle" }).sniped.chance, 0.2)
  spec.equal(chances({ impulse = gore.vector(0, 0, -101) }).hurled.chance, 0.2)
end)

spec.case("of 100 like shots, none repeats the last death, pops, or leaves a corpse like another", function()
  local victims = {}
  for index = 1, 100 do
    victims[index] = gore.spawn("whole", { position = { index * 8, 0, 40 } })
    victims[index]:play("idle", { fade = 0 })
    math.randomseed(index)
    local before = points(victims[index])
    shoot(victims[index], "torso", 1000)
    gore.wait()
    spec.holds(widest_gap(before, points(victims[index])) < 0.1, "the pose jumped")
  end
  for index, victim in ipairs(victims) do
    spec.holds(index == 1 or victim.data.death.name ~= victims[index - 1].data.death.name, "a death repeated")
  end
  gore.wait(10)
  spec.holds(#spec.events("land") >= 90, "too few were heard to land")
  local corpses = {}
  for index, victim in ipairs(victims) do
    spec.holds(victim:resting() and victim:position().y < 0.4, victim.data.death.name .. " did not come to rest")
    spec.holds(victim:position().z < 40, victim.data.death.name .. " fell towards the shot")
    corpses[index] = points(victim)
    for part, point in ipairs(corpses[index]) do corpses[index][part] = point - victim:position() end
    for other = 1, index - 1 do
      spec.holds(widest_gap(corpses[index], corpses[other]) > 0.05, "two corpses lie alike")
    end
    if index % 10 == 0 then gore.wait() end
  end
end)

spec.case("a humanoid borrows the fall that it lacks", function()
  for role, way in pairs({ death_back = -1, death_forward = 1 }) do
    for _, name in ipairs({ "soldier", "whole" }) do
      local actor = gore.spawn(name)
      actor:play(role, { fade = 0, start = 60 })
      local head = actor:part("head"):position()
      spec.holds(head.y < 0.35 and head.z * way > 0.7, name .. " is not lying as " .. role .. " says")
    end
  end
end)

spec.case("a helmet saves its wearer once, and flies off", function()
  local soldier = gore.spawn("soldier")
  shoot(soldier, soldier:bone("helmet").position + { 0, 0.02, 0 }, 34)
  gore.wait(1.5)
  spec.equal(soldier:health(), 100 - 34 * 0.5)
  spec.equal(soldier:wears("helmet"), false)
  spec.equal(soldier:shed("helmet"), false)
  shoot(soldier, "head", 34)
  spec.equal(soldier:alive(), false)
  spec.fails("no rigid mesh", soldier.shed, soldier, "soldier")
end)

spec.case("losing a leg is fatal, but a crawler crawls on", function()
  gore.attacker({ position = { 0, 0, 30 } })
  local zombie, crawler = gore.spawn("zombie", { position = { 5, 0, 0 } }), gore.spawn("crawler")
  gore.start(gore.enemy_field(crawler, "behavior"), crawler)
  zombie:sever("left_shin")
  crawler:sever("left_shin")
  gore.wait(2)
  spec.equal(zombie:alive(), false)
  spec.holds(crawler:alive() and crawler:position().z > 0.8, "it did not crawl")
  spec.holds(crawler:part("head"):position().y < 0.7, "it is not prone")
end)

spec.case("every stock death keeps a runner's speed", function()
  for index, name in ipairs({ "fall", "stumble", "double_over", "spin", "drop", "swept", "collapse" }) do
    local runner = gore.spawn("told", { position = { index * 5, 0, 0 } })
    runner:move({ velocity = { 0, 0, 6 } })
    gore.wait(0.1)
    runner.data.told = name
    runner:kill()
    gore.wait(0.2)
    spec.holds(runner:velocity().z > 3, name .. " stopped it")
  end
end)

spec.case("one that dies on a moving deck stays on it", function()
  for index, speed in ipairs({ 2, 10 }) do
    local at = gore.vector(index * 20, 3, 0)
    local deck = gore.box({ position = at - { 0, 0.1, 0 }, size = { 10, 0.2, 10 }, moving = true })
    local rider = gore.spawn("told", { position = at })
    rider.data.told = "double_over"
    for tick = 1, 150 do
      at = at + { 0, 0, speed / 60 }
      deck:move({ position = at - { 0, 0.1, 0 } })
      if tick == 2 then rider:move({ velocity = gore.vector(0, 0, speed) - rider:velocity() }) end
      if tick == 10 then rider:kill() end
      gore.wait()
    end
    spec.near(rider:position(), at, 2)
  end
end)

spec.case("corpses lie flat, with no knee or hips in the air", function()
  local corpses, propped = {}, 0
  for index = 1, 20 do
    corpses[index] = gore.spawn("whole", { position = { index * 5, 0, 0 } })
    local to = corpses[index]:part(index % 2 == 0 and "chest" or "left_thigh"):position()
    gore.shoot({ from = to + { 0, 0, 1 }, to = to, weapon = "pistol", damage = 900, bulletcam = false })
  end
  gore.wait(7)
  for _, corpse in ipairs(corpses) do
    spec.holds(corpse:resting())
    local knee = math.max(corpse:part("left_shin"):pivot().y, corpse:part("right_shin"):pivot().y)
    if knee > 0.33 or corpse:part("pelvis"):position().y > 0.26 then propped = propped + 1 end
  end
  spec.holds(propped <= 2, propped .. " of 20 are propped up")
end)

spec.case("when an actor has no room for a pose, its oldest gives way, unless all are new", function()
  local serpent, lifted = gore.spawn("serpent"), { offset = { 0, 1, 0 }, fade = 0 }
  serpent:set_clip_speed(0)
  local function height(link) return serpent:bone(("coil_%02d"):format(link)).position.y end
  local first, last = height(1), height(20)
  serpent:pose("coil_01", lifted)
  gore.wait(0.1)
  spec.near(height(1), first + 1, 0.1)
  for link = 2, 19 do serpent:pose(("coil_%02d"):format(link), lifted) end
  for link = 1, 5 do serpent:pose(("spine_%02d"):format(link), { offset = { 0, 0.001, 0 } }) end
  serpent:pose("coil_20", lifted)
  spec.near(height(1), first, 0.1)
  spec.near(height(20), last + 1, 0.1)
  spec.fails("at most 24 poses", serpent.pose, serpent, "coil_01", lifted)
end)
