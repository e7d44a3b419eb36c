-- Mirrors of a host's bodies, the impulses that they receive, and actors' capsules.
local spec = require("spec")

local step, gravity = 1 / 60, 9.81
local zero = gore.vector()

--- The least that a host's engine can be: one body that floats, and does not turn.
local function host_body(fields)
  local host = { body = gore.box(fields), position = gore.vector(fields.position), received = zero, twist = zero }
  host.velocity = gore.vector(fields.velocity or zero)
  function host.run(steps)
    for _ = 1, steps do
      host.body:mirror({ position = host.position, velocity = host.velocity })
      gore.wait()
      local linear, angular = host.body:take_impulse()
      host.received, host.twist = host.received + linear, host.twist + angular
      if not host.held then host.velocity = host.velocity + linear / fields.mass end
      host.position = host.position + host.velocity * step
    end
  end
  return host
end

local function momentum_of(actor)
  local sum = zero
  for _, capsule in ipairs(actor:capsules()) do sum = sum + capsule.velocity * capsule.mass end
  return sum
end

spec.case("a mirror and a prop share their momentum, at any ratio of masses", function()
  for _, mass in ipairs({ 0.5, 10, 1000 }) do
    local host = host_body({ position = { 0, 20, 0 }, size = { 4, 4, 1 }, mass = mass, friction = 0, restitution = 0 })
    local ball = gore.sphere({
      position = { 0, 20, -1 }, radius = 0.2, mass = 10, velocity = { 0, 0, 9 }, restitution = 0,
    })
    host.run(5)
    spec.near(host.received.z + 10 * ball:velocity().z, 90, 0.5)
    spec.near(host.velocity.z, 90 / (10 + mass), 0.02 * 90 / (10 + mass))
    spec.near(host.position.y, 20, 0.01)
    host.body:remove()
    ball:remove()
  end
end)

spec.case("a push is reported once, with its moment about the body's position", function()
  local model = gore.mesh({ model = "truck.glb", position = { 0, 50, 0 }, mass = 900 })
  model:mirror({ position = { 0, 50, 0 }, rotation = { 10, 120, -30 }, velocity = { 1, 0, 0 }, spin = { 0, 90, 0 } })
  spec.near(model:rotation(), { 10, 120, -30 }, 0.01)
  spec.near(model:velocity({ 0, 50, 2 }), { 1 + math.pi, 0, 0 }, 0.001)
  model:push({ impulse = { 0, 0, 30 }, point = { 2, 50, 0 } })
  local linear, angular = model:take_impulse()
  spec.near(linear, { 0, 0, 30 }, 0.001)
  spec.near(angular, { 0, -60, 0 }, 0.01)
  spec.near(model:take_impulse(), zero, 0)
  model:remove()
end)

spec.case("a light mirror bears a corpse, reports only that weight, and lets it sleep", function()
  local host = host_body({ position = { 20, 0.25, 0 }, size = { 4, 0.5, 4 }, mass = 8 })
  host.held = true
  host.run(5)
  spec.near(host.received, zero, 0)
  local corpse = gore.spawn("zombie", { position = { 20, 0.5, 0 } })
  corpse:ragdoll()
  host.run(80)
  local weight = corpse:mass() * gravity
  spec.near(host.received.y, -weight * 80 * step - momentum_of(corpse).y, 0.05 * weight)
  host.run(240)
  spec.holds(corpse:resting(), "it is kept awake")
  spec.near(corpse:position().y, 0.65, 0.1)
  host.position = host.position + { 10, 0, 0 }
  host.run(45)
  spec.holds(corpse:position().y < 0.3, "it is left in the air")
  host.body:remove()
end)

spec.case("what hangs from a mirror or from a moving body weighs on it", function()
  for _, fields in ipairs({ { mass = 500 }, { moving = true } }) do
    fields.position, fields.size = { 0, 30, 0 }, { 4, 1, 1 }
    local beam = gore.box(fields)
    local weight = gore.sphere({ position = { 1, 28, 0 }, radius = 0.2, mass = 10 })
    gore.constraint({ kind = "rope", a = weight, b = beam, other_point = { 1, 29.5, 0 } })
    local linear, angular
    for _ = 1, 12 do
      if fields.mass then beam:mirror({ position = fields.position }) end
      gore.wait()
      linear, angular = beam:take_impulse()
    end
    spec.near(linear / step, { 0, -10 * gravity, 0 }, 2)
    spec.near(angular / step, { 0, 0, -10 * gravity }, 2)
    beam:remove()
    weight:remove()
  end
end)

spec.case("a heavy mirror kills whoever stands in its way, and a light one is stopped", function()
  local function ram(mass)
    local zombie = gore.spawn("zombie", { position = { 40, 0, 0 } })
    local host = host_body({ position = { 40, 1.1, -1.5 }, size = { 1, 0.6, 1 }, mass = mass, velocity = { 0, 0, 12 } })
    host.run(10)
    local alive, momentum = zombie:alive(), momentum_of(zombie).z
    for _, piece in ipairs(zombie:pieces()) do momentum = momentum + momentum_of(piece).z end
    host.body:remove()
    for _, actor in ipairs(gore.actors()) do actor:remove() end
    return host, alive, momentum
  end
  local host, alive, momentum = ram(1500)
  spec.holds(not alive and momentum > 500)
  spec.near(-host.received.z, momentum, 0.1 * momentum)
  host, alive = ram(4)
  spec.holds(alive and host.velocity.z < 1 and host.velocity.z > -4, "it goes on at " .. host.velocity.z)
end)

spec.case("capsules lie in the flesh and weigh what it does, standing, fallen or in pieces", function()
  local zombie = gore.spawn("zombie")
  local function check(actor)
    local mass = 0
    for _, capsule in ipairs(actor:capsules()) do
      mass = mass + capsule.mass
      spec.holds(capsule.radius > 0 and capsule.length >= 0)
      spec.holds(gore.overlap({ position = capsule.position, radius = capsule.radius, layers = {} })[1], capsule.part)
      if capsule.part == "left_thigh" and actor:alive() then
        spec.holds(math.abs(math.cos(math.rad(capsule.rotation.x)) * math.cos(math.rad(capsule.rotation.z))) > 0.9)
      end
    end
    spec.near(mass, actor:mass(), 0.01 * actor:mass())
  end
  check(zombie)
  zombie:ragdoll({ velocity = { 3, 5, 0 } })
  spec.near(momentum_of(zombie).x / zombie:mass(), 3, 0.1)
  check(zombie)
  for _, piece in ipairs(zombie:gib()) do check(piece) end
end)

spec.case("only a loose prop can be a mirror", function()
  local wall, crate = gore.box({ position = { 0, 70, 0 } }), gore.box({ position = { 0, 80, 0 }, mass = 1 })
  spec.fails("mass", wall.mirror, wall, { position = zero })
  spec.fails("position", crate.mirror, crate, {})
  spec.fails("only a mirror or a moving body", crate.take_impulse, crate)
end)
