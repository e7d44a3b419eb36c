local spec = require("spec")

local whole = { head = false, neck = false, arm = false, leg = false }
gore.enemy("dummy", { extends = "zombie", health = 1e9, vital = {}, sever_at = whole })
gore.enemy("mortal", { extends = "zombie", health = 1e9, vital = { "leg" } })

local ahead = gore.vector(0, 0, 1)

--- Shoots a point from in front, and returns the hit, if any.
local function shoot(point, shot)
  shot = shot or {}
  shot.from, shot.to, shot.impulse = point + ahead, point, 0
  return gore.shoot(shot)[1]
end

spec.case("each shot at one place starts deeper, and a later wound heals none", function()
  local dummy = gore.spawn("dummy")
  spec.equal(dummy:flesh(), 1)
  local point, depths = dummy:part("chest"):position() + { 0.07, 0, 0 }, {}
  for index = 1, 4 do depths[index] = shoot(point, { penetration = 0.01 }).point.z end
  for index = 2, 4 do spec.near(depths[index - 1] - depths[index], 0.021, 0.015) end
  local left = dummy:flesh("chest")
  for index = 1, 20 do dummy:wound({ point = dummy:part("left_shin"):position() + { 0, index / 100 - 0.1, 0.1 } }) end
  spec.holds(left < 1 and dummy:flesh("chest") == left and dummy:flesh("right_shin") == 1)
  spec.near(dummy:flesh("shin"), (1 + dummy:flesh("left_shin")) / 2, 0.01)
  spec.fails('did you mean "chest"', dummy.flesh, dummy, "chset")
end)

spec.case("a bullet passes through what is gone, and a weak one reaches a bared organ", function()
  local dummy = gore.spawn("dummy")
  local heart = dummy:damage({ part = "heart", damage = 0, direction = -ahead }).point
  spec.equal(shoot(heart, { penetration = 0.01 }).organ, nil)
  dummy:wound({ point = heart + ahead * 0.1, kind = "cavity", radius = 0.12 })
  spec.holds(shoot(heart, { penetration = 0.07 }).organ, "it reached no organ")

  local side = dummy:part("left_shin"):position() + { 0.03, 0, 0 }
  spec.holds(gore.cast({ from = side + ahead, to = side - ahead }).actor == dummy)
  dummy:wound({ point = side + { 0.05, 0, 0 }, kind = "cavity", radius = 0.1 })
  spec.equal(shoot(side), nil)
end)

spec.case("a limb that is eaten through comes off there, unless it cannot be severed", function()
  for _, name in ipairs({ "dummy", "mortal" }) do
    local victim = gore.spawn(name)
    local middle = victim:part("left_thigh"):position()
    for degrees = 0, 270, 90 do
      victim:wound({ point = middle + ahead:rotated({ 0, 1, 0 }, degrees) * 0.06, kind = "cavity", radius = 0.09 })
    end
    local hit = victim:damage({ part = "left_thigh", damage = 1 })
    gore.wait()
    spec.equal(victim:has("left_shin"), name == "dummy")
    spec.equal(hit.lethal, name == "mortal")
    if name == "mortal" then spec.near(spec.events("cut")[1].point, middle, 0.08) end
    victim:remove()
  end
end)

spec.case("a piece keeps its wounds, and then has its own", function()
  local dummy = gore.spawn("dummy")
  dummy:wound({ point = dummy:part("left_shin"):position() + ahead * 0.1, kind = "cavity", radius = 0.04 })
  local left = dummy:flesh("left_shin")
  local leg = dummy:sever("left_thigh")
  spec.near(leg:flesh("left_shin"), left, 1e-3)
  spec.equal(dummy:flesh("left_shin"), 0)
  leg:wound({ point = leg:part("left_thigh"):position(), kind = "cavity" })
  spec.holds(leg:flesh("left_thigh") < 0.97 and dummy:flesh("pelvis") > 0.99)
end)

spec.case("a club never cuts, and takes flesh only once it has bruised it", function()
  local dummy = gore.spawn("dummy")
  local point, taken = dummy:part("chest"):position(), {}
  for index = 1, 4 do
    local before, hilt, tip = dummy:flesh("chest"), point - { 0.04, 0, 0 }, point + { 0.04, 0, 0 }
    local from, to = { hilt + ahead, tip + ahead }, { hilt, tip }
    local hit = gore.slash({ weapon = "club", damage = 1e8, impulse = 0, from = from, to = to })[1]
    spec.equal(hit.damage_type, "blunt")
    taken[index] = before - dummy:flesh("chest")
  end
  gore.wait()
  spec.holds(taken[4] > 4 * taken[1] and #spec.events("cut") == 0)
  spec.equal(spec.events("sliver")[1].cause, "wound")
end)

spec.case("a blade's hit with no ray leaves a gash, and not a bullet's hole", function()
  local hit, gashed = gore.spawn("dummy"), gore.spawn("dummy", { position = { 3, 0, 0 } })
  local point = hit:damage({ weapon = "sword", part = "chest", impulse = 0 }).point
  gashed:wound({ point = point + { 3, 0, 0 }, kind = "gash", along = { 1, 0, 0 } })
  spec.near((1 - hit:flesh("chest")) / (1 - gashed:flesh("chest")), 1, 0.3)
end)

spec.case("melting eats flesh", function()
  local dummy = gore.spawn("dummy")
  dummy:melt(1)
  gore.wait(0.5)
  spec.holds(dummy:flesh() < 0.48 and dummy:flesh() > 0.2)
end)
