local spec = require("spec")

local tough = { extends = "soldier", health = 1e5, sever_at = false, gib_at = false }
gore.enemy("tough", tough)
gore.enemy("giant", { extends = "tough", height = 3.5 })

local function standing(enemy, place)
  local actor = gore.spawn(enemy, place)
  gore.wait(0.1)
  return actor
end

--- Follows a stumble to its end. Returns the most that a foot slid from where it landed before it next lifted,
--- and the most that any part moved in a tick.
local function watch(actor)
  local planted, heard, slide, jump, before = {}, #spec.events("footfall"), 0, 0, {}
  for _ = 1, 300 do
    gore.wait()
    if not actor:stumbling() then break end
    for _, part in ipairs(actor:parts()) do
      jump = math.max(jump, part:position():distance(before[part.name] or part:position()))
      before[part.name] = part:position()
    end
    for name, at in pairs(planted) do
      local moved = actor:part(name):pivot() - at
      if moved.y > 0.003 then planted[name] = nil else slide = math.max(slide, moved:flat():length()) end
    end
    local falls = spec.events("footfall")
    for index = heard + 1, #falls do planted[falls[index].part] = actor:part(falls[index].part):pivot() end
    heard = #falls
  end
  spec.holds(not actor:stumbling(), "it never stopped")
  return slide, jump
end

spec.case("it steps to catch itself in any direction and at any size, and a planted foot stays put", function()
  for index = 0, 7 do
    local actor = standing(index % 3 == 0 and "giant" or "tough", { facing = 20 })
    local way, steps = gore.vector(0, 0, 1):rotated({ 0, 1, 0 }, index * 45), #spec.events("footfall")
    actor:push({ impulse = way * 60, part = "chest" })
    actor:stumble({ velocity = way * 1.7 })
    local slide, jump = watch(actor)
    spec.holds(not actor:down(), "it fell")
    spec.holds(#spec.events("footfall") - steps >= 2, "it took no steps")
    spec.holds(slide < 0.005, ("a planted foot slid %.3f m"):format(slide))
    spec.holds(jump < actor:height() * 0.12, ("a part jumped %.2f m"):format(jump))
    -- No pendulum stops short of its capture point, less what its ankles can take.
    spec.holds(actor:position():dot(way) > 0.35, "it did not give way")
    spec.near(actor:position().y, 0, 0.002)
    local foot = actor:part("left_foot"):pivot()
    gore.wait(0.4)
    spec.near(actor:part("left_foot"):pivot(), foot, actor:height() * 0.01)
    actor:remove()
  end
end)

spec.case("a shotgun makes it stumble and a pistol does not; it cannot attack until it recovers", function()
  local actor = standing("tough")
  gore.attacker({ position = { 0, 0, 2 } })
  local shot = { from = { 0, 1.4, 2 }, to = actor:part("chest"):position(), weapon = "pistol", bulletcam = false }
  gore.shoot(shot)
  gore.wait(0.3)
  spec.equal(#spec.events("stumble"), 0)
  shot.weapon = "shotgun"
  gore.shoot(shot)
  gore.wait(0.1)
  spec.equal(#spec.events("stumble"), 1)
  spec.holds(actor:stumbling().z < -1 and not actor:attack(10))
  watch(actor)
  spec.holds(actor:attack(10))
end)

spec.case("it goes on as it was told to once it recovers", function()
  local actor = standing("tough")
  actor:play("walk")
  actor:stumble({ velocity = { 1.2, 0, 0 } })
  actor:move({ velocity = { 0, 0, 1 } })
  watch(actor)
  gore.wait(0.1)
  spec.near(actor:velocity(), { 0, 0, 1 }, 1e-4)
  spec.equal(actor:clip().name, "walk")
end)

spec.case("each foot lands on a tread, up a stair or down it", function()
  local rise, tread, boxes = 0.17, 0.3, {}
  for step = 1, 16 do
    boxes[step] = gore.box({ position = { 0, step * rise / 2, step * tread }, size = { 6, step * rise, tread } })
  end
  for _, way in ipairs({ -1, 1 }) do
    local actor, heard = standing("tough", { position = { 0, 8 * rise, 8 * tread } }), #spec.events("footfall")
    actor:stumble({ velocity = { 0, 0, way * 1.6 } })
    local slide = watch(actor)
    spec.holds(not actor:down() and slide < 0.005, ("a planted foot slid %.3f m"):format(slide))
    spec.holds((actor:position().y - 8 * rise) * way > rise * 0.9, "it stayed on its tread")
    for index = heard + 1, #spec.events("footfall") do
      local point = spec.events("footfall")[index].point
      spec.near(point.y, math.floor(point.z / tread + 0.5) * rise, 0.03)
    end
    actor:remove()
  end
  for _, box in ipairs(boxes) do box:remove() end
end)

spec.case("it stumbles over a moving deck as it does over the ground", function()
  local still = standing("tough", { position = { -20, 0, 0 } })
  local deck = gore.box({ position = { 0, 0.9, 0 }, size = { 8, 0.2, 8 }, moving = true })
  local rider = gore.spawn("tough", { position = { 0, 1, 0 } })
  for tick = 1, 130 do
    deck:move({ position = { tick * 0.05, 0.9, 0 } })
    gore.wait()
    for _, actor in ipairs(tick == 10 and { still, rider } or {}) do actor:stumble({ velocity = { 0, 0, -1.6 } }) end
  end
  spec.holds(still:position().z < -0.35 and not rider:stumbling())
  spec.near(rider:position() - deck:position(), still:position() + { 20, 0.1, 0 }, 0.06)
  deck:remove()
end)

spec.case("it puts a hand on a wall or a rail, and does not pass through", function()
  for _, is_rail in ipairs({ false, true }) do
    local actor, nearest = standing("tough"), math.huge
    local size = is_rail and gore.vector(6, 0.06, 0.06) or gore.vector(6, 2, 0.06)
    local barrier = gore.box({ position = { 0, 1, 1.1 }, size = size })
    actor:stumble({ velocity = { 0, 0, 2 } })
    while actor:stumbling() do
      local offset = actor:part("left_hand"):pivot() - gore.vector(0, 1, 1.1)
      local gap = gore.vector(0, math.max(math.abs(offset.y) - size.y / 2, 0), math.abs(offset.z) - size.z / 2)
      nearest = math.min(nearest, gap:length())
      gore.wait()
    end
    spec.holds(nearest < 0.09, ("its wrist came no nearer than %.2f m"):format(nearest))
    spec.holds(not actor:down() and actor:position().z < 0.95)
    actor:remove()
    barrier:remove()
  end
end)

spec.case("it falls when it runs out of steps or of floor, and guards its head", function()
  local deck = gore.box({ position = { 10, 1.5, 0 }, size = { 1, 3, 1 } })
  local pushed, perched = standing("tough"), standing("tough", { position = { 10, 3, 0 } })
  pushed:stumble({ velocity = { 0, 0, -2.5 }, steps = 2 })
  perched:stumble({ velocity = { 0, 0, -1.8 } })
  watch(pushed)
  gore.wait(0.45)
  spec.holds(pushed:down() and perched:down())
  spec.holds(pushed:part("left_hand"):position():distance(pushed:part("head"):position()) < 0.4)
  deck:remove()
end)

spec.case("one that is saved in mid-step ends where it would have", function()
  local actor = standing("tough")
  actor:stumble({ velocity = { 1, 0, -1.5 } })
  gore.wait(0.3)
  local bytes, foot = actor:save(), actor:part("left_foot"):pivot()
  watch(actor)
  local ended = actor:position()
  actor:remove()
  local restored = gore.restore_actor(bytes)
  spec.near(restored:part("left_foot"):pivot(), foot, 0.001)
  watch(restored)
  spec.near(restored:position(), ended, 0.001)
  gore.wait(0.1)
  spec.equal(restored.data.balancing, nil)
end)

spec.case("one that is killed in mid-step falls, and one with no legs does not stumble", function()
  local actor, serpent = standing("soldier"), standing("serpent", { position = { 20, 0, 0 } })
  serpent:stumble({ velocity = { 2, 0, 0 } })
  spec.equal(serpent:stumbling(), nil)
  actor:stumble({ velocity = { 0, 0, -2 } })
  gore.wait(0.2)
  actor:kill()
  gore.wait(3)
  spec.holds(not actor:stumbling() and actor:part("head"):position().y < 0.5)
  spec.fails("steps", actor.stumble, actor, { steps = -1 })
end)
