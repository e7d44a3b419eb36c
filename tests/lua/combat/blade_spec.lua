local spec = require("spec")

gore.enemy("dummy", { extends = "zombie", hit_weights = { head = 3, arm = 1 } }):on("hit", function() end)

local stock_rule, rule
stock_rule = gore.cut_rule(function(...) return (rule or stock_rule)(...) end)

local function still_dummy(position)
  local dummy = gore.spawn("dummy", { position = position })
  dummy:play("idle", { speed = 0.001, fade = 0 })
  gore.wait()
  return dummy
end

--- A level blade that points along -Z, from z = 0.8 to `tip_z`.
local function level(x, y, tip_z) return { { x, y, 0.8 }, { x, y, tip_z or -0.5 } } end

local function across(y, damage) return gore.slash({ from = level(2, y), to = level(-2, y), damage = damage }) end

spec.case("a 100 m/s swing hits a wrist alike at 15, 60 and 240 frames a second", function()
  local dummy = still_dummy()
  local wrist, first = dummy:part("left_hand"):pivot(), nil
  for _, rate in ipairs({ 15, 60, 240 }) do
    local hits, stride = {}, 100 / rate
    -- No frame finds the blade on the arm, which is under 0.1 m thick.
    for frame = 0, rate / 3 - 1 do
      local x = wrist.x + 9.8 - frame * stride
      local from, to = level(x, wrist.y), level(x - stride, wrist.y)
      local made = gore.slash({ from = from, to = to, seconds = 1 / rate, damage = 0 })
      for _, hit in ipairs(made) do table.insert(hits, hit) end
    end
    spec.equal(#hits, 1)
    spec.equal(hits[1].zone, "arm")
    spec.near(hits[1].point, wrist, 0.07)
    spec.near(hits[1].speed, 100, 0.01)
    spec.near(hits[1].direction, { -1, 0, 0 }, 1e-4)
    first = first or hits[1].point
    spec.near(hits[1].point, first, 0.01)
  end
end)

spec.case("a turning blade hits what lies in its arc, beyond the chord, at the speed of that radius", function()
  local dummy = still_dummy()
  local head = dummy:part("head"):position()
  local pivot = head + { 0, 0, 1.5 }
  local function at(degrees)
    local way = gore.vector(0, 0, -1):rotated({ 0, 1, 0 }, degrees)
    return { pivot + way * 1.2, pivot + way * 1.8 }
  end
  -- The chord of the tip passes 0.9 m from the pivot, well short of the head.
  local hit = gore.slash({ from = at(-60), to = at(60), seconds = 0.1, damage = 1 })[1]
  spec.equal(hit.zone, "head")
  spec.equal(hit.damage, 3)
  spec.equal(hit.damage_type, "blade")
  local radius = hit.point - pivot
  spec.near(hit.speed, math.rad(120) / 0.1 * radius:length(), 0.6)
  spec.near(hit.direction:dot(radius:normalized()), 0, 0.03)
end)

spec.case("a body that passes through a still blade within one step is hit", function()
  local dummy = still_dummy({ -0.8, 0, 0 })
  local function hold() return #gore.slash({ from = level(0, 1.2), to = level(0, 1.2), damage = 1 }) end
  spec.equal(hold(), 0)
  dummy:move({ velocity = { 96, 0, 0 } })
  gore.wait()
  spec.near(dummy:position().x, 0.8, 0.01)
  spec.equal(hold(), 1)
end)

spec.case("one swing hits each victim once and in order, and the swing back hits again", function()
  local far, near = still_dummy({ -1, 0, 0 }), still_dummy({ 1, 0, 0 })
  for step = 0, 39 do
    gore.slash({ from = level(2 - step / 10, 1.2), to = level(1.9 - step / 10, 1.2), damage = 1 })
    gore.wait()
  end
  spec.equal(#spec.events("swing"), 1)
  spec.equal(#spec.events("hit"), 2)
  local back = gore.slash({ from = level(-2, 1.2), to = level(2, 1.2), damage = 1 })
  spec.equal(back[1].actor, far)
  spec.equal(back[2].actor, near)
end)

spec.case("slashes with one number are one swing wherever they start", function()
  still_dummy()
  for index, swing in ipairs({ 7, 7, 8 }) do
    local hits = gore.slash({ from = level(2, 1.2), to = level(-2, 1.2), damage = 1, swing = swing })
    spec.equal(#hits, index == 2 and 0 or 1)
  end
end)

spec.case("a strong swing cuts along the plane that it swept, and spares the pieces", function()
  still_dummy()
  local hits = gore.slash({ from = level(1, 1.7), to = level(-1, 0.7), damage = 150 })
  gore.wait()
  spec.equal(#hits, 1)
  local cut = spec.events("cut")[1]
  spec.near(math.abs(cut.normal:dot(gore.vector(-1, 2, 0):normalized())), 1, 1e-4)
  spec.near(cut.point.y, 1.2 + cut.point.x / 2, 0.005)
  spec.holds(cut.piece:mass() > 10, "the upper body did not come off")
end)

spec.case("weak, slow and thrusting blows do not cut", function()
  still_dummy()
  spec.equal(#across(1.2, 5), 1)
  spec.equal(#gore.slash({ from = level(1, 1.2), to = level(-1, 1.2), seconds = 1, damage = 40 }), 1)
  local stab = gore.slash({ from = { { 0, 1.2, 2 }, { 0, 1.2, 1 } }, to = level(0, 1.2, -0.2), damage = 100 })[1]
  gore.wait()
  spec.near(stab.direction, { 0, 0, -1 }, 1e-4)
  spec.equal(#spec.events("cut"), 0)
end)

spec.case("a cut reaches no further than the rule says, and one through a leg kills", function()
  local dummy = still_dummy()
  rule = function() return 0.02 end
  across(0.3, 1)
  rule = nil
  gore.wait()
  spec.equal(dummy:has("left_foot"), false)
  spec.equal(dummy:has("right_foot"), true)
  spec.equal(spec.events("death")[1].cause, "cut")
  spec.equal(spec.events("hit")[1].hit.lethal, true)
end)

spec.case("bad slashes are refused by name", function()
  spec.fails('"to" must be a blade', gore.slash, { from = level(0, 1) })
  spec.fails('"from"', gore.slash, { from = { { 0, 0, 0 }, { 0, 0, 0 } }, to = level(0, 1) })
  spec.fails('did you mean "sword"', gore.slash, { from = level(0, 1), to = level(1, 1), weapon = "swrod" })
end)

spec.case("a gun in hand shoots ahead, no faster than its interval", function()
  gore.attacker({ position = { 0, 0, 3 }, forward = { 1, 0, 0 } })
  gore.wield(false)
  spec.equal(gore.pull_trigger(), false)
  spec.equal(gore.wield("rifle"), "rifle")
  for _ = 1, 60 do
    gore.pull_trigger()
    gore.wait()
  end
  spec.equal(#spec.events("shot"), 10)
  spec.near(spec.events("shot")[1].direction, { 1, 0, 0 }, 1e-4)
end)

spec.case("the sword cuts what is under the crosshair, from each side in turn", function()
  gore.attacker({ position = { 0, 0, 1.2 }, forward = { 0, -0.3, -1 } })
  gore.wield("sword")
  for _, way in ipairs({ -1, 1 }) do
    local dummy = still_dummy()
    spec.holds(gore.pull_trigger())
    gore.wait(0.6)
    local hits = spec.events("hit")
    spec.holds(hits[#hits].hit.direction.x * way > 0.5, "it swung the wrong way")
    spec.equal(dummy:alive(), false)
    for _, actor in ipairs(gore.actors()) do actor:remove() end
  end
  spec.equal(#spec.events("cut"), 2)
end)

spec.case("a grenade bounces back off a wall, and explodes", function()
  local wall = gore.box({ position = { 0, 2, -3 }, size = { 6, 4, 0.2 } })
  gore.attacker({ position = { 0, 0, 0 }, forward = { 0, 0, -1 } })
  gore.wield("grenade")
  spec.holds(gore.pull_trigger())
  gore.wait(2.2)
  wall:remove()
  local point = spec.events("explosion")[1].point
  spec.holds(point.z > -2.9 and point.y > 0 and point.y < 0.3, "it went off at " .. tostring(point))
end)
