-- Models on bones, in hands and in wounds; and loose props from models.
local spec = require("spec")

local dart, sword = "weapons/dart.glb", { model = "weapons/sword.glb", mesh = "sword" }
gore.enemy("tough", { extends = "zombie", health = 1e5, vital = { "head" } })
gore.enemy("giant", { extends = "tough", height = 2.1 })
gore.enemy("guard", { model = "soldier.glb", health = 1e5 })

local function arm(actor, hand)
  return actor:attach({ name = "sword", model = sword.model, mesh = sword.mesh, hand = hand })
end

spec.case("an offset is in metres along the bone's axes, at any size", function()
  local giant = gore.spawn("giant", { facing = 90 })
  local name = giant:attach({ model = dart, bone = "head", offset = { 0, 0.3, 0.1 }, rotation = { 0, 180, 0 } })
  giant:play("attack")
  gore.wait(0.4)
  local head, at = giant:bone("head"), giant:attachment(name)
  spec.near(at.position, head.position + head.up * 0.3 + head.forward * 0.1, 1e-3)
  spec.near(at.forward, -head.forward, 1e-3)
end)

spec.case("a sword goes with the hand that is severed, and is dropped from there", function()
  local victim = gore.spawn("tough")
  arm(victim, "right")
  local before = victim:attachment("sword").position
  spec.near(before, victim:part("right_hand"):position(), 0.06)
  local piece = victim:sever("right_forearm")
  spec.equal(victim:attachment("sword").holder, piece)
  spec.near(victim:attachment("sword").position, before, 1e-3)
  gore.wait(1)
  local held = victim:attachment("sword").position
  spec.near(held, victim:part("right_hand"):position(), 0.06)
  local was_on, body = victim:shed("sword")
  spec.holds(was_on and not victim:wears("sword") and not victim:shed("sword"))
  spec.near(body:position(), held, 1e-3)
  piece:remove()
  spec.fails("removed", body.position, body)
end)

spec.case("a cut through one part leaves each dart on its own side", function()
  local victim = gore.spawn("tough")
  local middle = victim:part("left_thigh"):position()
  for name, height in pairs({ high = 0.1, low = -0.1 }) do
    local to = middle + { 0, height, 0 }
    local point = gore.cast({ from = to + { 0, 0, 2 }, to = to }).point
    victim:attach({ name = name, model = dart, point = point, direction = { 0, 0, -1 } })
    spec.near(victim:attachment(name).position, point, 1e-3)
    spec.near(victim:attachment(name).forward, { 0, 0, -1 }, 1e-3)
  end
  victim:cut({ point = middle, normal = { 0, 1, 0 }, reach = 0.05 })
  spec.equal(victim:attachment("high").holder, victim)
  spec.holds(victim:attachment("low").holder:is_piece())
end)

spec.case("what one enemy sheds, another can pick up", function()
  local guard, thief = gore.spawn("guard"), gore.spawn("tough", { position = { 3, 0, 0 } })
  local _, helmet = guard:shed("helmet")
  spec.near(helmet:position(), guard:part("head"):position(), 0.2)
  thief:attach({ name = "prize", body = helmet, hand = "left" })
  spec.fails("removed", helmet.position, helmet)
  guard:remove()
  spec.equal(thief:attachments()[1], "prize")
  spec.holds(thief:detach("prize") and #thief:attachments() == 0)
end)

spec.case("they come back from a save, on or dropped", function()
  local victim = gore.spawn("giant")
  arm(victim, "left")
  victim:attach({ name = "dart", model = dart, point = victim:part("chest"):position(), scale = 2 })
  victim:sever("left_hand")
  victim:shed("dart")
  local copy, losses = gore.restore_actor(victim:save())
  spec.equal(losses, nil)
  spec.near(copy:attachment("sword").position, victim:attachment("sword").position, 1e-3)
  spec.holds(copy:attachment("sword").holder:is_piece() and not copy:wears("dart"))
end)

spec.case("the oldest makes room, and a name replaces its like", function()
  local victim = gore.spawn("tough")
  arm(victim, "left")
  arm(victim, "right")
  spec.equal(#victim:attachments(), 1)
  local first = victim:attach({ model = dart, bone = "chest" })
  for _ = 1, 70 do victim:detach(victim:attach({ model = dart, bone = "chest" })) end
  spec.holds(victim:wears(first), "what had gone pushed a dart out")
  for _ = 1, 63 do victim:attach({ model = dart, bone = "chest" }) end
  spec.holds(#victim:attachments() == 64 and victim:wears("sword") and not victim:wears(first))
  for index = 1, 64 do victim:attach({ name = "dart " .. index, model = dart, bone = "chest" }) end
  spec.holds(#victim:attachments() == 64 and not victim:wears("sword"))
  spec.holds(victim:wears(victim:attach({ model = dart, bone = "chest" })), "the newest made room for itself")
end)

spec.case("mistakes are named", function()
  local victim = gore.spawn("tough")
  spec.fails('one of "bone"', victim.attach, victim, { model = dart })
  spec.fails('did you mean "chest"', victim.attach, victim, { model = dart, bone = "chets" })
  spec.fails('did you mean "sword"', victim.attach, victim, { model = sword.model, mesh = "swrod", hand = "left" })
  spec.fails("made from a model", victim.attach, victim, { body = gore.box({ mass = 1 }), hand = "left" })
end)

spec.case("a loose model falls flat, and is solid only where its mesh is", function()
  local blade = gore.mesh({ model = sword.model, mesh = sword.mesh, mass = 1.2, position = { 5, 1, 0 },
    rotation = { 30, 0, 60 } })
  local truck = gore.mesh({ model = "truck.glb", scale = 0.2, mass = 30, position = { 0, 0.3, 0 } })
  gore.wait(3)
  spec.near(blade:velocity(), { 0, 0, 0 }, 1e-3)
  spec.holds(blade:position().y > 0 and blade:position().y < 0.1)
  local function roof(z)
    return gore.cast({ from = truck:position() + { 0, 2, z }, to = truck:position() + { 0, -1, z } }).point.y
  end
  spec.holds(roof(0.12) > roof(0.55) + 0.08, "the cab stands above the bonnet")
end)
