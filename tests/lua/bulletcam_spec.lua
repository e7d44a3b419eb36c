local spec = require("spec")

local stock_chance, mischief, subject
gore.enemy("target", { extends = "zombie", burst_at = false, sever_at = false })
gore.enemy("shy", { extends = "target" }):bulletcam_rule("switch", function() return false, "it is shy" end)
gore.weapon("slow", { damage = 500, muzzle_speed = 100 })
gore.weapon("draggy", { extends = "slow", drag = 1 })
gore.weapon("wild", { damage = 1, spread = 0.3 })

-- The stock rules stay, and "switch" can outweigh any of them but a veto.
gore.bulletcam.rule("cooldown", false)
gore.bulletcam.rule("switch", function()
  math.random()
  return stock_chance and 1 or 1e6
end)

gore.bulletcam.sequence(function(cam)
  for _, beat in ipairs({ "muzzle", "flight", "impact", "fall" }) do
    cam:play(beat, {
      seconds = 0.3,
      each = function(at)
        subject = at.subject
        cam:look({ xray = at.progress })
      end,
    })
    if mischief then mischief(cam) end
  end
end)

local function shot_at(actor, part, range, more)
  local point = actor:part(part):position()
  local shot = { from = { point.x, math.max(point.y, 1), point.z + range }, to = point, damage = 500 }
  for key, value in pairs(more or {}) do shot[key] = value end
  return shot
end

local function watch(each)
  repeat
    gore.wait()
    if each and gore.bulletcam.playing() then each() end
  until not gore.bulletcam.playing()
  gore.wait()
end

local function case(name, body)
  spec.case(name, function()
    stock_chance, mischief = false, nil
    gore.wind({ 0, 0, 0 })
    body()
  end)
end

case("a bullet drops by half of g t squared, and takes its time", function()
  local wall = gore.box({ position = { 0, 20, -50.5 }, size = { 10, 40, 1 } })
  local start = gore.time()
  gore.shoot({ from = { 0, 20, 0 }, to = { 0, 20, -1 }, weapon = "slow" })
  gore.wait(0.6)
  local impact = spec.events("impact")[1]
  spec.near(impact.point, { 0, 20 - 9.81 * 0.5 ^ 2 / 2, -50 }, 0.005)
  spec.near(impact.time - start, 0.5, 1.1 / 60)
  wall:remove()
end)

case("wind carries a bullet by its speed times the time that drag has cost", function()
  local wall = gore.box({ position = { 0, 20, -50.5 }, size = { 10, 40, 1 } })
  gore.wind({ 4, 0, 0 })
  local shot = gore.bulletcam.explain({ from = { 0, 20, 0 }, to = { 0, 20, -1 }, weapon = "draggy" }).shot
  spec.near(shot.impact.x, 4 * (math.log(2) - 0.5), 0.005)
  wall:remove()
end)

case("a prediction leads a moving target, and the bullet then does as predicted", function()
  local victim = gore.spawn("target", { position = { -1.5, 0, -50 } })
  victim:move({ velocity = { 3, 0, 0 } })
  local chest = victim:part("chest"):position()
  local aim = { from = { 0, 1.5, 0 }, to = chest + { 1.5, 1.23, 0 }, weapon = "slow", bulletcam = false }
  local predicted = gore.bulletcam.explain(aim).shot
  spec.holds(predicted.lethal)
  gore.shoot(aim)
  gore.wait(0.6)
  local hit = spec.events("hit")[1].hit
  spec.equal(table.concat(hit.through, " "), table.concat(predicted.through, " "))
  spec.equal(hit.damage, predicted.hit.damage)
end)

case("explaining changes nothing, and foresees the spread", function()
  local victim = gore.spawn("target")
  math.randomseed(5)
  local untouched = math.random()
  math.randomseed(5)
  gore.bulletcam.explain(shot_at(victim, "head", 30))
  spec.equal(math.random(), untouched)
  spec.equal(victim:health(), 100)
  local shot = { from = { 9, 9, 0 }, to = { 30, 0, 0 }, weapon = "wild" }
  local predicted = gore.bulletcam.explain(shot).shot.impact
  gore.shoot(shot)
  gore.wait()
  spec.near(spec.events("impact")[1].point, predicted, 1e-4)
end)

case("a refused kill lands at once and leaves the random stream alone", function()
  local victim = gore.spawn("target")
  math.randomseed(5)
  local untouched = math.random()
  math.randomseed(5)
  spec.holds(gore.shoot(shot_at(victim, "chest", 10))[1].lethal)
  spec.equal(math.random(), untouched)
end)

case("the stock rules favour distance, the head and two kills, and refuse a foot", function()
  stock_chance = true
  local victim = gore.spawn("target")
  local function explain(...) return gore.bulletcam.explain(shot_at(victim, ...)) end
  spec.equal(explain("head", 10).reason, "too close")
  spec.equal(explain("head", 30, { damage = 1 }).rule, "lethal")
  spec.equal(explain("left_foot", 60).chance, 0)
  spec.holds(explain("head", 40).chance > explain("head", 20).chance)
  local single = explain("chest", 20, { penetration = 3 })
  spec.holds(explain("head", 20).chance > single.chance)
  gore.spawn("target", { position = { 0, 0, -2 } })
  local double = explain("chest", 20, { penetration = 3 })
  spec.equal(double.shot.kills, 2)
  spec.holds(double.chance > single.chance)
end)

case("an enemy's rule takes the place of the global one", function()
  spec.equal(gore.bulletcam.explain(shot_at(gore.spawn("shy"), "head", 30)).reason, "it is shy")
end)

case("a cam makes its kills though the victim moves away", function()
  local victim, second = gore.spawn("target"), gore.spawn("target", { position = { 0, 0, -2 } })
  local shot = shot_at(victim, "chest", 30, { penetration = 3 })
  local predicted = gore.bulletcam.explain(shot).shot
  spec.equal(#gore.shoot(shot), 0)
  spec.holds(victim:alive())
  victim:place({ position = { 3, 0, 0 }, facing = 90 })
  watch()
  local death = spec.events("death")[1]
  spec.equal(death.hit.part, predicted.part)
  spec.holds(death.hit.point:distance(victim:position()) < 2 and not second:alive())
  spec.equal(spec.events("bulletcam_end")[1].cause, "finished")
end)

case("a cam can turn to the second kill, before the bullet gets there", function()
  local victim, second = gore.spawn("target"), gore.spawn("target", { position = { 0, 0, -0.8 } })
  local turned
  mischief = function(cam)
    if not victim:alive() and not turned then turned = second:alive() and cam:next_kill() and cam.shot.actor end
  end
  gore.shoot(shot_at(victim, "chest", 30, { penetration = 3 }))
  watch()
  spec.holds(turned == second and not second:alive())
end)

case("a skipped cam still kills, and gives back the camera and the clock", function()
  gore.attacker({ position = { 0, 0, 30 } })
  local victim, eye = gore.spawn("target"), gore.camera().position
  gore.shoot(shot_at(victim, "head", 30))
  gore.wait_unslowed(0.1)
  spec.holds(gore.camera().position ~= eye)
  gore.emit("input_skip")
  watch()
  local start = gore.time()
  gore.wait_unslowed(0.5)
  spec.near(gore.time() - start, 0.5, 1e-6)
  spec.holds(not victim:alive() and gore.camera().position == eye)
  spec.equal(spec.events("bulletcam_end")[1].cause, "skipped")
end)

case("a cam ends when its victim is removed", function()
  mischief = function(cam) cam.shot.actor:remove() end
  gore.shoot(shot_at(gore.spawn("target"), "head", 30))
  watch()
  spec.equal(spec.events("bulletcam_end")[1].cause, "removed")
end)

case("a shot through a slit has no cam, and says why", function()
  local victim = gore.spawn("target")
  local shot = shot_at(victim, "head", 30)
  local walls = {}
  for side = -1, 1, 2 do
    table.insert(walls, gore.box({ position = { shot.to.x + side * 2.02, 2, 15 }, size = { 4, 4, 6 } }))
  end
  spec.holds(gore.bulletcam.explain(shot).blocked:find("no angle is clear for the flight"))
  spec.holds(gore.shoot(shot)[1].lethal)
  for _, wall in ipairs(walls) do wall:remove() end
end)

case("a helmet that is shot off does not end the cam, though a loose crate hides a subject", function()
  local soldier = gore.spawn("soldier", { position = { 0, 0, -20 } })
  gore.shoot(shot_at(soldier, "head", 20))
  watch()
  spec.holds(not soldier:wears("helmet"))
  spec.equal(spec.events("bulletcam_end")[1].cause, "finished")
  local crate = gore.box({ position = { 0, 1, 0 }, size = { 2, 2, 2 }, mass = 20 })
  spec.holds(not gore.bulletcam.check({ position = { 0, 1, -3 }, target = { 0, 1, 3 } }).in_sight)
  crate:remove()
end)

case("checks see walls, edges of the frame and bodies", function()
  local wall = gore.box({ position = { 0, 1, 0 }, size = { 2, 2, 2 } })
  local function check(position, more)
    local view = more or {}
    view.position, view.target = position, { 0, 1, 5 }
    return gore.bulletcam.check(view)
  end
  spec.holds(not check({ 0, 1, 0 }).has_room and not check({ 0, 1, 1.07 }).has_room)
  spec.equal(check({ 0, 1, 1.09 }).problem, nil)
  spec.holds(not check({ 0, 1, -3 }).in_sight)
  spec.holds(not check({ 0, 1, 2 }, { from = { 0, 1, -3 } }).path_clear)
  spec.equal(check({ 0, 1, 2 }, { subject = { 0, 3.9, 5 }, field_of_view = 90 }).framed, 1)
  spec.equal(check({ 0, 1, 2 }, { subject = { 0, 4.1, 5 }, field_of_view = 90 }).framed, 0)
  local victim = gore.spawn("target", { position = { 0, 0, 5 } })
  spec.equal(check({ 0, 1, 2 }, { actor = victim }).visible, 1)
  spec.holds(not check(victim:part("chest"):position()).has_room)
  wall:remove()
end)

--- Worked out from the boxes' own figures, not by the checks under test.
local function gap_to(box, point)
  local offset, squared = (point - box.position):rotated({ 0, 1, 0 }, -box.rotation[2]), 0
  for index, axis in ipairs({ "x", "y", "z" }) do
    squared = squared + math.max(math.abs(offset[axis]) - box.size[index] / 2, 0) ^ 2
  end
  return math.sqrt(squared)
end

local function between(low, high) return low + (high - low) * math.random() end

case("in cluttered rooms no frame is inside anything or blind, and every shot kills", function()
  math.randomseed(7)
  local cams, refused = 0, 0
  for _ = 1, 30 do
    local victim, boxes, bodies = gore.spawn("target"), {}, {}
    local shot = shot_at(victim, math.random() < 0.5 and "head" or "chest", 17)
    while #boxes < 45 do
      local box = {
        position = gore.vector(between(-2, 2), between(0, 3), -2 + 20 * math.random() ^ 2),
        size = { between(0.03, 1.2), between(0.03, 2), between(0.03, 1.2) },
        rotation = { 0, between(0, 90), 0 },
      }
      local body = gore.box(box)
      if gap_to(box, victim:part("pelvis"):position()) < 0.4 or gore.cast({ from = shot.from, to = shot.to }).body then
        body:remove()
      else
        boxes[#boxes + 1], bodies[#bodies + 1] = box, body
      end
    end
    if #gore.shoot(shot) == 0 then cams = cams + 1 else refused = refused + 1 end
    watch(function()
      local camera = gore.camera()
      for _, box in ipairs(boxes) do spec.holds(gap_to(box, camera.position) > 0.075, "inside a box") end
      spec.holds(camera.position.y > 0.075, "under the floor")
      spec.holds(not gore.cast({ from = camera.position, to = subject, actors = false }), "blind")
      local off = math.deg(math.acos(math.min((subject - camera.position):normalized():dot(camera.forward), 1)))
      spec.holds(off < camera.field_of_view * 5 / 6, "looking away")
    end)
    spec.holds(not victim:alive(), "the shot did not kill")
    for _, body in ipairs(bodies) do body:remove() end
    for _, actor in ipairs(gore.actors()) do actor:remove() end
  end
  spec.holds(cams >= 8 and refused >= 2, ("%d cams, %d refused"):format(cams, refused))
end)

case("a shot from inside its victim has a finite camera", function()
  local victim = gore.spawn("target")
  local head = victim:part("head"):position()
  gore.shoot({ from = head, to = head - { 0, 0, 1 }, damage = 500 })
  watch(function() spec.holds(gore.camera().position:length() < 100) end)
  spec.holds(not victim:alive())
end)

--- Fires a bullet that takes 0.4 s through each point, aiming over it by its drop.
--- Returns which were predicted to hit, and which did.
local function predicted_and_real(start, points)
  local predicted, real = {}, {}
  local victim = start()
  gore.wait(0.1)
  for index, point in ipairs(points) do
    local over = point + { 0, 0.78, 0 }
    local shot = { from = over + { 0, 0, 40 }, to = over, weapon = "slow", damage = 0, impulse = 0 }
    local foreseen = gore.bulletcam.explain(shot).shot
    predicted[index] = foreseen and foreseen.hits[1] and "hit" or "miss"
    real[index] = "miss"
    gore.shoot(shot)
  end
  gore.wait(0.5)
  for _, event in ipairs(spec.events("hit")) do
    for index, point in ipairs(points) do
      if event.actor == victim and math.abs(event.hit.point.x - point.x) < 0.01 then real[index] = "hit" end
    end
  end
  return table.concat(predicted, " "), table.concat(real, " ")
end

case("a thrown ragdoll is predicted where it will be", function()
  local predicted, real = predicted_and_real(function()
    local victim = gore.spawn("target", { position = { 0, 3, 0 } })
    victim:ragdoll({ velocity = { 4, 0, 0 } })
    return victim
  end, { gore.vector(0.4, 4.1, 0), gore.vector(2, 2.9, 0), gore.vector(2.03, 4.3, 0) })
  spec.equal(real, "miss hit miss")
  spec.equal(predicted, real)
end)

gore.enemy("swimmer", { extends = "serpent" }):on("spawn", function(serpent)
  serpent:chain({ head = "head", tail = "spine_20" })
  serpent:follow({ points = { { 4, 2, 0 }, { 8, 2, 0 }, { 30, 2, 0 } }, speed = 10 })
end)

case("a serpent is predicted along its path", function()
  local predicted, real = predicted_and_real(function()
    local serpent = gore.spawn("swimmer", { position = { 0, 2, 0 }, facing = 90 })
    gore.wait(0.5)
    return serpent
  end, { gore.vector(4, 2, 0), gore.vector(8.5, 2, 0), gore.vector(13, 2, 0) })
  spec.equal(real, "miss hit miss")
  spec.equal(predicted, real)
end)
