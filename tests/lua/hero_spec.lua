local spec = require("spec")

local script ---@type fun(kill: gore.GloryKill)

gore.hero({ view = "third" })
for name, height in pairs({ short = 1.2, usual = 1.8, tall = 2.6 }) do
  local enemy = gore.enemy(name, { extends = "zombie", height = height })
  enemy:glory_kill("scripted", { run = function(kill) script(kill) end })
end

local function hero() return (assert(gore.hero())) end
local function at(part) return hero():part(part):position() end
local function forearm() return hero():part("right_forearm"):pivot():distance(hero():part("right_hand"):pivot()) end
local function lower_ankle()
  local left, right = hero():part("left_foot"):pivot(), hero():part("right_foot"):pivot()
  return left.y < right.y and left or right
end

--- Plays `body` as a kill, calling `each` in every tick, and returns the event of its end.
local function perform(enemy, body, each)
  script = body
  local victim = gore.spawn(enemy)
  gore.attacker({ position = { 0, 0, 1.6 }, forward = { 0, 0, -1 } })
  gore.wait()
  assert(gore.glory_kill({ victim = victim, force = "scripted" }))
  while gore.glory.playing() do
    gore.wait()
    if each and gore.glory.playing() then each() end
  end
  gore.wait()
  local ends = spec.events("glory_kill_end")
  return ends[#ends], victim
end

for _, enemy in ipairs({ "short", "tall" }) do
  spec.case(("it reaches a %s victim's head and shin from the floor, with no stretch"):format(enemy), function()
    local length
    perform(enemy, function(kill)
      length = forearm()
      kill:align("head", { facing = 0 })
      for _, part in ipairs({ "head", "left_shin" }) do
        kill:grab("right", part, { seconds = 0.3 })
        kill:wait(0.3)
        spec.near(at("right_hand"), kill:position(part), 0.11 * kill.victim:height())
        spec.near(lower_ankle().y, 0.1, 0.03)
      end
      spec.holds(at("pelvis").y < 0.8, "it does not crouch")
    end, function()
      if length then spec.near(forearm(), length, 1e-3) end
    end)
  end)
end

spec.case("a foot on the floor does not slide as the attacker walks and runs", function()
  local z, last, planted = 0, nil, 0
  for tick = 1, 120 do
    z = z - (tick < 60 and 1.3 or 3.6) / 60
    gore.attacker({ position = { 0, 0, z }, forward = { 0, 0, -1 } })
    gore.wait()
    local ankle = hero():part("left_foot"):pivot()
    local is_down = ankle.y < 0.101
    if is_down and last then spec.near(ankle, last, 0.01) end
    last, planted = is_down and ankle or nil, planted + (is_down and 1 or 0)
  end
  spec.holds(planted > 25, "the foot is hardly ever down")
  spec.near(hero():position(), { 0, 0, z }, 1e-3)
  spec.near(hero():velocity(), { 0, 0, -3.6 }, 0.5)
end)

spec.case("walking and running, its feet take turns evenly", function()
  local z = 0
  for _, speed in ipairs({ 1.4, 6 }) do
    local ahead, behind = 0, 0
    for tick = 1, 90 do
      z = z - speed / 60
      gore.attacker({ position = { 0, 0, z }, forward = { 0, 0, -1 } })
      gore.wait()
      local gap = tick > 30 and at("left_foot").z - at("right_foot").z or 0
      ahead, behind = math.max(ahead, -gap), math.max(behind, gap)
    end
    spec.holds(ahead > 0.4, "it hops")
    spec.near(ahead, behind, 0.1)
  end
end)

spec.case("its fingers close further round a wrist than round a head", function()
  local spans = {}
  perform("usual", function(kill)
    kill:align("head", { facing = 0 })
    for _, part in ipairs({ "head", "left_forearm" }) do
      kill:grab("right", part)
      kill:wait(0.1)
      spans[part] = hero():bone("middle_3.R").position:distance(hero():bone("hand.R").position)
    end
  end)
  spec.holds(spans.left_forearm < spans.head - 0.01, "the fingers are as open")
end)

spec.case("when a cut divides what two hands hold, each keeps the flesh under its palm", function()
  perform("usual", function(kill)
    kill:align("head", { facing = 0 })
    kill:grab("both", "head", { side = { 1, 0, 0 } })
    kill:cut("head", { 1, 0, 0 })
    kill:pull("both", { by = { 0.2, 0.1, 0 } })
    kill:wait(0.1)
    spec.holds(at("right_hand"):distance(at("left_hand")) > 0.45, "both hands are on one half")
  end)
end)

spec.case("the attacker ends where the hero does, and the event says where", function()
  local event = perform("usual", function(kill) kill:align("head", { orbit = 90, seconds = 0.4 }) kill:wait(0.2) end)
  spec.holds(event.point.x > 0.4 and math.abs(event.point.z) < 0.4, "it is not beside the victim")
  spec.near(assert(gore.attacker()).position, event.point, 1e-4)
  spec.near(hero():position(), event.point, 1e-4)
  spec.near(event.direction, { -1, 0, 0 }, 0.3)
end)

spec.case("it stays where the script leaves it while the camera goes back", function()
  local left
  local event = perform("usual", function(kill)
    kill:align("head")
    kill:wait(0.4)
    left = hero():position()
  end)
  spec.near(event.point, left, 0.1)
end)

spec.case("a tall victim sinks only as far as the flesh that is reached for needs", function()
  perform("tall", function(kill)
    local before = kill:position("head").y
    kill:align("left_shin")
    spec.near(kill:position("head").y, before, 0.1)
    kill:grab("right", "head")
    kill:wait(0.3)
    spec.holds(kill:position("head").y < 0.9 * hero():height(), "its head is still high")
  end)
end)

spec.case("it does not walk through a victim for flesh on the far side", function()
  perform("tall", function(kill)
    kill:align("torso", { facing = 180 })
    kill:grab("left", "left_hand", { wait = false })
    kill:grab("right", "right_hand", { wait = false })
    kill:wait(0.4)
    spec.holds((kill:position("torso") - at("head")):dot(kill.ahead) > 0.15, "its head is in or past the victim")
  end)
end)

spec.case("looking straight down in first person, the camera is out past its chest", function()
  gore.hero({ view = "first" })
  perform("usual", function(kill)
    kill:camera({ look = hero():position() + kill.ahead * 0.3 })
    kill:wait(0.6)
    local ahead = (gore.camera().position - at("chest")):dot(kill.ahead)
    spec.holds(ahead > 0.25, ("it is %.2f m ahead"):format(ahead))
  end)
  gore.hero({ view = "third" })
end)

spec.case("the camera prefers the sunlit side", function()
  for side = -1, 1, 2 do
    gore.environment({ sun_direction = { side, 0.1, 0 } })
    local _, victim = perform("usual", function(kill)
      kill:wait(0.05)
      spec.holds(gore.camera().position.x * side > 1, "it looks into the sun")
    end)
    victim:remove()
  end
end)

spec.case("between kills, it points the wielded rifle with both hands", function()
  gore.wield("rifle")
  gore.attacker({ position = { 0, 0, 0 }, forward = { 0.8, 0.6, 0 } })
  gore.wait(0.6)
  local span = at("left_hand") - at("right_hand")
  spec.holds(span:normalized():dot({ 0.8, 0.6, 0 }) > 0.85, "its hands lie along " .. tostring(span))
  gore.wield(false)
  gore.wait(0.3)
  spec.holds(at("right_hand").y < 1, "the empty hand is still up")
end)

spec.case("a wall stops it, and so does a drop", function()
  local function wander(kill)
    kill:camera({ by = { 3, 0, 0 }, wait = true })
    kill:wait(0.2)
  end
  local wall = gore.box({ position = { 1.1, 1.5, 0 }, size = { 0.2, 3, 8 } })
  spec.near(perform("usual", wander).point.x, 0.7, 0.05)
  wall:remove()
  gore.ground({ position = { 0, -0.5, 0 }, size = { 2, 1, 8 } })
  gore.box({ position = { 0, -3.5, 0 }, size = { 20, 1, 20 } })
  local point = perform("usual", wander).point
  spec.holds(point.x > 0.5 and point.x <= 1 and math.abs(point.y) < 1e-3, "it is at " .. tostring(point))
end)

spec.case("in a corridor, the camera stays between the walls and keeps the action in frame", function()
  local walls = {}
  for side = -1, 1, 2 do table.insert(walls, gore.box({ position = { side * 0.9, 1.5, 0 }, size = { 0.2, 3, 12 } })) end
  local head
  perform("usual", function(kill)
    kill:align("head", { facing = 0 })
    head = kill.victim:part("head")
    kill:wait(0.5)
    head = nil
  end, function()
    local camera = gore.camera()
    spec.holds(math.abs(camera.position.x) < 0.75, "the camera is in a wall")
    if head then
      local way = (head:position() - camera.position):normalized()
      spec.holds(way:dot(camera.forward) > math.cos(math.rad(camera.field_of_view / 2)), "the head is out of frame")
    end
  end)
  for _, wall in ipairs(walls) do wall:remove() end
end)

spec.case("the camera cuts away from an angle that something comes to hide", function()
  perform("usual", function(kill)
    kill:align("head", { facing = 0 })
    local head, before = kill:position("head"), gore.camera().position
    local pillar = gore.box({ position = before:lerp(head, 0.5), size = { 0.6, 3, 0.6 } })
    kill:wait(0.7)
    local camera = gore.camera().position
    spec.equal(gore.cast({ from = camera, to = head, actors = false }), nil)
    spec.holds(camera:distance(head) > 1, "it has only been drawn in")
    pillar:remove()
  end)
end)

spec.case("the camera cuts at once when the level would draw it in to the hero", function()
  perform("usual", function(kill)
    kill:align("head", { facing = 0 })
    local pillar = gore.box({ position = at("head"):lerp(gore.camera().position, 0.35), size = { 0.3, 6, 0.5 } })
    for _ = 1, 12 do
      gore.wait()
      spec.holds(gore.camera().position:distance(at("head")) > 1, "it has been drawn in")
    end
    pillar:remove()
  end)
end)

spec.case("a stomp on the floor is in the picture", function()
  perform("usual", function(kill)
    local spot = hero():position() + kill.ahead * 0.5
    kill:camera({ look = spot })
    kill:wait(1)
    local camera = gore.camera()
    local way = (spot - camera.position):normalized()
    spec.holds(way:dot(camera.forward) > math.cos(math.rad(camera.field_of_view / 2)), "it is out of frame")
  end)
end)

spec.case("gore.camera takes the picture in a kill's script, and only there", function()
  gore.hero({ view = "first" })
  local fixed, count = { position = { 4, 2, 0 }, target = { 0, 1, 0 } }, 0
  perform("usual", function(kill)
    kill:wait(0.1)
    spec.near(gore.camera().position, at("head"), 0.3)
    gore.camera(fixed)
    kill:wait(0.1)
    spec.near(gore.camera().position, fixed.position, 1e-4)
    gore.camera(false)
    spec.near(gore.camera().position, at("head"), 0.3)
  end, function()
    count = count + 1
    if count == 2 then gore.camera({ position = { 9, 9, 9 }, target = { 0, 0, 0 } }) end
  end)
  spec.near(gore.camera().position, assert(gore.attacker()).eye, 1e-4)
end)

spec.case("a tall victim that outlives its kill stands up again", function()
  local heights = {}
  local _, victim = perform("tall", function(kill)
    heights.before = kill:position("head").y
    kill:align("head")
    heights.during = kill:position("head").y
    gore.glory.cancel()
  end)
  gore.wait(0.5)
  spec.holds(heights.during < heights.before - 0.3, "it did not sink")
  spec.near(victim:part("head"):position().y, heights.before, 0.1)
end)

spec.case("nothing hits, counts or harms it", function()
  gore.attacker({ position = { 0, 0, 0 }, forward = { 0, 0, -1 } })
  gore.wait()
  spec.equal(#gore.shoot({ from = at("chest") + { 0, 0, 3 }, to = at("chest"), damage = 10 }), 0)
  spec.equal(#gore.actors(), 0)
  spec.fails("only for enemies", hero().sever, hero(), "head")
  spec.fails("only for enemies", hero().remove, hero())
  spec.fails("top level", gore.hero, { model = "zombie.glb" })
  spec.fails('unknown view "thrid"', gore.hero, { view = "thrid" })
end)
