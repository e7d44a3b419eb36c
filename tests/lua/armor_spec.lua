-- Armour, shields and weak points.
local spec = require("spec")

local shield = { model = "weapons/shield.glb", bone = "pelvis", offset = { 0, 0.2, 0.8 }, health = 100 }
gore.enemy("plain", { extends = "zombie", health = 1000, hit_weights = function() return 1 end })
gore.enemy("bearer", { extends = "plain", armor = { shield = shield } })
gore.enemy("clad", {
  extends = "plain",
  sever_at = { leg = 0.03 },
  armor = { greaves = { covers = "leg", health = 100, resistance = { bullet = 0.5 }, protection = { acid = 0 } } },
  weak_points = { tank = { bone = "chest", offset = { 0, 0.1, -0.2 }, health = 30, weight = 3, glow = { 1, 1, 1 } } },
})
gore.enemy("bareheaded", { extends = "soldier", hide_meshes = { "helmet" }, armor = { vest = false } })
gore.enemy("golem", { model = "soldier.glb", armor = { shell = { mesh = "soldier", health = 20 } } })
gore.enemy("guard", { model = "soldier.glb", health = 1000 })

local function shoot(to, damage, side)
  return gore.shoot({ from = to + { 0, 0, side or 4 }, to = to, damage = damage, impulse = 0, penetration = 2 })
end

local function behind_shield(bearer) return bearer:attachment("shield").position + { 0, 0.05, -0.8 } end

spec.case("a shield stops bullets until it breaks, and what is left of the last goes on", function()
  local bearer = gore.spawn("bearer")
  local to = behind_shield(bearer)
  spec.holds(gore.cast({ from = to + { 0, 0, 4 }, to = to }).point.z > to.z + 0.8, "a cast finds it")
  local hits = shoot(to, 70)
  spec.holds(#hits == 1 and hits[1].armor == "shield" and hits[1].damage == 0 and not hits[1].exit)
  spec.near(bearer:attachment("shield").health, 30, 1e-3)
  spec.equal(shoot(to, 5, -4)[1].armor, nil)
  hits = shoot(to, 70)
  spec.holds(#hits == 2 and hits[1].armor == "shield" and not hits[2].armor)
  spec.near(hits[1].base_damage + hits[2].damage, 70, 1e-3)
  spec.holds(hits[2].damage >= 40 and hits[2].damage <= 45, "the shot from behind also ended in the shield")
  spec.equal(shoot(to, 70)[1].damage, 70)
  gore.wait()
  local broken = spec.events("armor_break")
  spec.holds(#broken == 1 and broken[1].name == "shield" and broken[1].actor == bearer)
  spec.near(broken[1].body:position(), to + { 0, -0.05, 0.8 }, 0.1)
end)

spec.case("a shield blocks a blade that would not reach its bearer, and a blast", function()
  local bearer = gore.spawn("bearer")
  local at = bearer:attachment("shield").position
  local hits = gore.slash({ from = { at + { 1, 0, 0.6 }, at + { 1, 0, -0.2 } },
    to = { at + { -1, 0, 0.6 }, at + { -1, 0, -0.2 } }, damage = 10 })
  spec.holds(#hits == 1 and hits[1].armor == "shield" and bearer:health() == 1000)
  local bare = gore.spawn("plain", { position = { 20, 0, 0 } })
  for x = 0, 20, 20 do gore.explode({ position = at + { x, 0, 0.2 }, damage = 50, radius = 3, impulse = 0 }) end
  spec.holds(bare:health() < 980 and bearer:health() > bare:health() + 10)
  spec.holds(bearer:attachment("shield").health < 70)
end)

spec.case("resistance and protection go by damage type, and armour keeps a limb on", function()
  local clad = gore.spawn("clad")
  for _ = 1, 3 do spec.equal(clad:damage({ part = "left_shin", damage = 60 }).armor, "greaves") end
  spec.near(clad:attachment("greaves").health, 100 - 3 * 30, 1e-3)
  spec.holds(clad:has("left_shin") and clad:health() == 1000)
  spec.equal(clad:damage({ part = "left_shin", damage = 7, damage_type = "acid" }).damage, 7)
  spec.equal(clad:damage({ part = "left_shin", damage = 7, tears = false }).damage, 7)
  spec.equal(clad:shed("greaves"), true)
  spec.holds(clad:damage({ part = "left_shin", damage = 60 }).severs)
end)

spec.case("no stock weapon's own handler harms through armour", function()
  for _, weapon in ipairs({ "cutter", "acid" }) do
    local bearer = gore.spawn("bearer")
    bearer:damage({ part = "shield", weapon = weapon, damage = 1 })
    gore.wait(0.2)
    spec.holds(bearer:health() == 1000 and #gore.actors() == 1, weapon)
    bearer:remove()
  end
end)

spec.case("a cast names the armour that it meets, even where that lies on the skin", function()
  local function met(name, part)
    local actor = gore.spawn(name)
    local to = actor:part(part):position()
    local armor = gore.cast({ from = to + { 0, 0, 3 }, to = to }).armor
    actor:remove()
    return armor
  end
  spec.equal(met("soldier", "chest"), "vest")
  spec.equal(met("soldier", "left_shin"), nil)
  spec.equal(met("clad", "left_shin"), "greaves")
end)

spec.case("a knife does not wound through a vest", function()
  for name, is_wounded in pairs({ soldier = false, bareheaded = true }) do
    local victim = gore.spawn(name)
    local chest = victim:part("chest"):position()
    gore.attacker({ position = { chest.x, 0, 1 }, eye = chest + { 0, 0, 1 }, forward = { 0, 0, -1 } })
    gore.wield("knife")
    gore.wait(1)
    spec.holds(gore.pull_trigger())
    gore.wait(0.3)
    spec.holds(victim:health() < victim:max_health() and (victim:flesh() < 1) == is_wounded, name)
    victim:remove()
  end
end)

spec.case("a saw must wear armour down before it cuts", function()
  local clad = gore.spawn("clad")
  local function stroke()
    local saw, middle, parted = gore.saw("chainsaw"), clad:part("left_shin"):position(), false
    for x = 0.2, -0.12, -0.02 do
      parted = select(2, saw(middle + { x, 0, 0.3 }, middle + { x, 0, -0.3 })) or parted
      gore.wait()
    end
    return select(2, saw(middle + { 0, 0, 2 }, middle + { 0, 0, 3 })) or parted
  end
  spec.holds(not stroke() and clad:flesh() == 1 and clad:attachment("greaves").health < 100)
  clad:shed("greaves")
  spec.holds(stroke())
end)

spec.case("a weak point counts for more from its own side, until it is destroyed", function()
  local clad = gore.spawn("clad")
  local tank = clad:attachment("tank").position
  spec.equal(shoot(tank, 10)[1].weak_point, nil)
  local hit = shoot(tank, 20, -4)[1]
  spec.holds(hit.weak_point == "tank" and hit.damage == 60)
  spec.equal(clad:damage({ part = "tank", damage = 10 }).damage, 30)
  spec.equal(clad:damage({ part = "tank", damage = 10 }).damage, 10)
  gore.wait()
  spec.holds(#spec.events("weak_point_break") == 1 and not clad:wears("tank"))
end)

spec.case("the demon's breastplate hides its core, whose loss staggers it", function()
  local demon = gore.spawn("demon")
  local core = demon:attachment("core").position
  spec.equal(shoot(core, demon:attachment("breastplate").health)[1].armor, "breastplate")
  spec.equal(shoot(core, demon:attachment("core").health)[1].weak_point, "core")
  gore.wait(0.05)
  spec.holds(demon:staggered() and demon:health() > demon:max_health() / 2)
end)

spec.case("what has come off catches nothing, declared or not", function()
  for index, name in ipairs({ "soldier", "guard" }) do
    local soldier = gore.spawn(name, { position = { 3 * index, 0, 0 } })
    local above = soldier:part("head"):position() + { 0, 1, 0 }
    local function top() return gore.cast({ from = above, to = above - { 0, 1, 0 } }).point.y end
    local with = top()
    soldier:detach("helmet")
    spec.holds(top() < with - 0.01, name)
  end
end)

spec.case("a mesh with nothing beneath it stays in the body, and is flesh once it has broken", function()
  local golem = gore.spawn("golem")
  spec.equal(#golem:parts(), #gore.spawn("guard", { position = { 5, 0, 0 } }):parts())
  local thigh = golem:part("left_thigh"):position()
  spec.equal(shoot(thigh, 20)[1].armor, "shell")
  spec.equal(shoot(thigh, 20)[1].damage, 20)
end)

spec.case("a helmet leaves with its head, and a vest falls off what is gibbed", function()
  local soldier = gore.spawn("soldier")
  local head = soldier:sever("head")
  spec.holds(soldier:attachment("helmet").holder == head and soldier:attachment("vest").holder == soldier)
  soldier:gib()
  spec.equal(soldier:wears("vest"), false)
end)

spec.case("damage is saved, and what broke stays off", function()
  local soldier = gore.spawn("soldier")
  soldier:damage({ part = "vest", damage = 25 })
  soldier:damage({ part = "helmet", damage = 30 })
  local copy, losses = gore.restore_actor(soldier:save())
  spec.equal(losses, nil)
  spec.near(copy:attachment("vest").health, 75, 1e-3)
  spec.equal(copy:wears("helmet"), false)
end)

spec.case("inherited armour can be left off, and darts never push armour out", function()
  spec.equal(#gore.spawn("bareheaded"):attachments(), 0)
  local soldier = gore.spawn("soldier")
  for _ = 1, 70 do soldier:attach({ model = "weapons/dart.glb", bone = "chest" }) end
  spec.holds(soldier:wears("helmet") and soldier:wears("vest"))
end)
