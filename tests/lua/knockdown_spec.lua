local spec = require("spec")
spec.listen("knock_down", "get_up", "death", "attack", "glory_kill")

gore.preload("soldier", "serpent")
gore.enemy("tough", { extends = "zombie", height = 2, health = 1e5, sever_at = false, gib_at = false })

--- Waits for it to stand, and returns how low its head went and the most that any part moved in a tick.
local function watch(actor)
  local lowest, jump, before = math.huge, 0, {}
  for _ = 1, 600 do
    for _, part in ipairs(actor:parts()) do
      local at = part:position()
      if not actor:limp() and before[part.name] then jump = math.max(jump, at:distance(before[part.name])) end
      before[part.name] = at
    end
    lowest = math.min(lowest, before.head.y)
    if not actor:down() then break end
    gore.wait()
  end
  return lowest, jump
end

spec.case("it falls either way, and gets up where it lies with no pop", function()
  for _, way in ipairs({ -1, 1 }) do
    local actor = gore.spawn("tough", { position = { way * 3, 0, 0 } })
    local standing = actor:part("head"):position().y
    actor:knock_down({ velocity = { 0, 0, way * 2.5 }, height = 0.3 }, 0)
    local lowest, jump = watch(actor)
    spec.holds(actor:alive() and not actor:down() and not actor:limp())
    spec.holds(lowest < 0.5, "it never went down")
    spec.holds(jump < 0.1, ("a part jumped %.2f m"):format(jump))
    spec.near(actor:part("head"):position().y, standing, 0.1)
    spec.near(actor:position().y, 0, 0.001)
    spec.holds(actor:position().z * way > 0.4, "it stands where it stood before")
  end
  gore.wait()
  spec.equal(#spec.events("knock_down"), 2)
  spec.equal(#spec.events("get_up"), 2)
end)

spec.case("while it is down it does not attack, survives losing an arm, and stays for as long as it is told", function()
  local actor = gore.spawn("tough")
  gore.attacker({ position = { 0, 0, 0.5 } })
  actor:knock_down({}, math.huge)
  actor:sever("left_forearm")
  gore.wait(4)
  spec.holds(actor:alive() and actor:limp())
  spec.equal(actor:attack(10), false)
  actor:knock_down({}, 0)
  watch(actor)
  spec.holds(actor:attack(10) and not actor:has("left_forearm"))
end)

spec.case("one that is killed as it rises falls slack", function()
  local actor = gore.spawn("soldier")
  actor:knock_down({ velocity = { 0, 0, -2 }, height = 0.3 }, 0)
  while actor:limp() do gore.wait() end
  gore.wait(0.8)
  actor:kill()
  for _ = 1, 120 do
    gore.wait()
    spec.holds(actor:part("head"):position().y < 1.2, "it stood up to die")
  end
  spec.holds(actor:limp() and not actor:down())
  spec.equal(#spec.events("get_up"), 0)
end)

spec.case("one that is down is finished from above", function()
  local actor = gore.spawn("tough")
  actor:knock_down({ velocity = { 0, 0, -1.5 }, height = 0.3 })
  gore.wait(1)
  gore.attacker({ position = { 1, 0, -0.5 } })
  spec.holds(gore.glory_kill({ victim = actor }))
  gore.wait(2.5)
  spec.equal(spec.events("glory_kill")[1].name, "death_from_above")
  spec.equal(actor:alive(), false)
end)

spec.case("a blast knocks down those that it would throw", function()
  local near, far = gore.spawn("tough", { position = { 1.5, 0, 0 } }), gore.spawn("tough", { position = { -30, 0, 0 } })
  gore.explode({ position = { 0, 0.5, 0 } })
  gore.wait(0.1)
  spec.holds(near:down() and not far:down())
end)

spec.case("a serpent rights itself, with a chain or without", function()
  for index, chained in ipairs({ false, true }) do
    local actor = gore.spawn("serpent", { position = { index * 10, 0, 0 } })
    if chained then actor:chain({ head = "head", tail = "spine_20" }) end
    gore.wait(0.1)
    actor:knock_down({ velocity = { 1, 0, 0 } }, 0)
    local _, jump = watch(actor)
    spec.holds(actor:alive() and not actor:down())
    spec.holds(jump < 0.1, ("a part jumped %.2f m"):format(jump))
  end
end)

spec.case("one that is saved while it lies or rises comes back down, and gets up", function()
  for _, rising in ipairs({ false, true }) do
    local actor = gore.spawn("tough")
    actor:knock_down({ velocity = { 0, 0, -2 }, height = 0.3 }, 0)
    gore.wait(0.5)
    while rising and actor:limp() do gore.wait() end
    gore.wait(rising and 0.6 or 0.05)
    local bytes, head = actor:save(), actor:part("head"):position()
    actor:remove()
    local restored = gore.restore_actor(bytes)
    spec.holds(restored:down() and restored:part("head"):position():distance(head) < 0.02)
    watch(restored)
    spec.holds(not restored:down() and restored:part("head"):position().y > 1.4)
  end
end)

spec.case("one that is placed while it lies stands there, unless it is only turned", function()
  local actor = gore.spawn("tough")
  actor:knock_down({}, math.huge)
  gore.wait(1)
  actor:place({ facing = 90 })
  spec.holds(actor:limp())
  actor:place({ position = { 8, 0, 3 } })
  gore.wait(0.1)
  spec.holds(not actor:down() and actor:part("head"):position().y > 1.4)
  spec.near(actor:position(), { 8, 0, 3 }, 0.001)
  spec.near(spec.events("get_up")[1].point, { 8, 0, 3 }, 0.001)
end)

spec.case("a serpent that is given its chain while it lies has it once it is up", function()
  local actor = gore.spawn("serpent")
  actor:knock_down({ velocity = { 1, 0, 0 } }, 0)
  gore.wait(0.3)
  actor:chain({ head = "head", tail = "spine_20" })
  local _, jump = watch(actor)
  spec.holds(not actor:down() and jump < 0.1, ("a part jumped %.2f m"):format(jump))
  spec.holds(actor:follow({ points = { actor:position() + { 0, 2, 5 } }, speed = 2 }) > 1)
end)

spec.case("on a moving deck it gets up as soon as on the ground, and rides on", function()
  local at = gore.vector(0, 3, 0)
  local deck = gore.box({ position = at, size = { 10, 0.2, 10 }, moving = true })
  local actor = gore.spawn("tough", { position = at + { 0, 0.1, 0 } })
  for tick = 1, 240 do
    at = at + { 3 / 60, 0, 0 }
    deck:move({ position = at })
    if tick == 10 then actor:knock_down({ velocity = { 0, 0, -2 }, height = 0.3 }, 0) end
    gore.wait()
  end
  spec.holds(actor:alive() and not actor:limp(), "it still lies")
  spec.near(actor:position().y, 3.1, 0.01)
  spec.near(actor:position().x, at.x, 0.7)
  deck:remove()
end)

spec.case("an unhurt chaser's attack leaves its hands where a script has put them", function()
  gore.attacker({ position = { 0, 0, 1 } })
  local actor, target = gore.spawn("tough"), gore.vector(0.3, 1.7, 0.3)
  actor:reach("left_hand", { target = target, fade = 0 })
  gore.start(require("behaviors.chase"), actor)
  gore.wait(0.5)
  spec.near(actor:part("left_hand"):pivot(), target, 0.05)
end)
