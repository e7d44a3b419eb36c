local spec = require("spec")

gore.hero({ view = "third" })

local script ---@type fun(kill: gore.GloryKill)
local function scripted(kill) script(kill) end

local puppet = gore.enemy("puppet", { extends = "soldier" })
puppet:glory_kill("knee", {
  clips = { model = "kills.glb", clip = "knee_breaker", markers = { { 0.9, "taunt twice" } } }, run = scripted,
})
puppet:glory_kill("apart", {
  clips = {
    hero = { model = "soldier.glb", clip = "attack" }, victim = { model = "zombie.glb", clip = "idle" },
    distance = 1.5, facing = 90,
  },
  run = scripted,
})
gore.enemy("short", { extends = "puppet", height = 1.2 })
gore.enemy("tall", { extends = "puppet", height = 2.6 })

--- Plays a kill from +Z on a victim at the origin. Returns the victim and how the kill ended.
local function perform(enemy, name, body)
  local victim, ended = gore.spawn(enemy, { facing = 40 }), #spec.events("glory_kill_end")
  gore.attacker({ position = { 0, 0, 1.8 }, forward = { 0, 0, -1 } })
  script = body
  assert(gore.glory_kill({ victim = victim, force = name }))
  repeat gore.wait() until spec.events("glory_kill_end")[ended + 1]
  return victim, spec.events("glory_kill_end")[ended + 1].cause
end

local function hands()
  local hero = assert(gore.hero())
  return hero:part("left_hand"):position(), hero:part("right_hand"):position()
end

spec.case("markers of the file and of Lua act at their times, and a hand carries what it has torn off", function()
  local start, taunted, lifted
  local _, cause = perform("puppet", "knee", function(kill)
    start = gore.time()
    kill:perform({ speed = 2, wait = false, markers = { taunt = function(how) taunted = how end } })
    kill:wait(1.95 / 2)
    local left, right = hands()
    lifted = { kill:position("head"), left:lerp(right, 0.5), kill:position("chest") }
  end)
  spec.equal(cause .. " " .. taunted, "finished twice")
  spec.equal(spec.events("marker")[1].name, "grab both head")
  spec.near(spec.events("sever")[1].time - start, 46 / 30 / 2, 1 / 60) -- at frame 46 of the clip
  spec.near(lifted[1], lifted[2], 0.12)
  spec.holds(lifted[1].y > lifted[3].y + 0.4)
end)

spec.case("the hands meet a victim of any size before they are told to hold it", function()
  for _, enemy in ipairs({ "short", "puppet", "tall" }) do
    local head, both, skins = nil, {}, {}
    local victim = perform(enemy, "knee", function(kill)
      kill:perform({ from = 0.9, to = 1.4, markers = { grab = function() end } })
      head, both = kill:position("head"), { hands() }
      for index, hand in ipairs(both) do
        skins[index] = assert(gore.cast({ from = head + (hand - head):normalized() * 0.25, to = head })).point
      end
    end)
    spec.near(both[1]:lerp(both[2], 0.5), head, 0.06)
    for index, hand in ipairs(both) do spec.near(hand, skins[index], 0.05) end
    victim:remove()
  end
end)

spec.case("clips from two files are warped into place, and verbs go on from there", function()
  local facing, apart, held
  perform("puppet", "apart", function(kill)
    kill:perform({ to = 0.1, speed = 0.25 })
    facing, apart = kill.victim:facing(), gore.hero():position() - kill.victim:position()
    kill:align("head")
    kill:grab("right", "head", { seconds = 0.3 })
    held = select(2, hands()):distance(kill:position("head"))
  end)
  spec.near(facing, 90, 5)
  spec.near(apart, { 0, 0, 1.5 }, 0.15)
  spec.holds(held < 0.25)
end)

spec.case("the camera's track is shown, unless a wall is in its way", function()
  local function camera_at_knee()
    local camera
    perform("puppet", "knee", function(kill)
      kill:perform({ from = 0.6, to = 0.68 })
      camera = gore.camera().position
    end):remove()
    return camera
  end
  local free = camera_at_knee()
  spec.near({ free.x, free.y, 0 }, { 2.2, 1.1, 0 }, 0.15) -- to the hero's right, as knee_breaker.py has it
  gore.box({ position = { 1.4, 2, 0 }, size = { 0.2, 4, 12 } })
  spec.holds(camera_at_knee().x < 1.3)
end)

spec.case("a wall stops the hero, and a victim that is let go stands up", function()
  gore.box({ position = { 0, 2, 1.1 }, size = { 6, 4, 0.2 } })
  local victim = gore.spawn("puppet")
  local standing = victim:part("head"):position().y
  gore.attacker({ position = { 0, 0, 0.7 }, forward = { 0, 0, -1 } })
  gore.wait()
  script = function(kill) kill:perform({ to = 1.4 }) end
  assert(gore.glory_kill({ victim = victim, force = "knee" }))
  for _ = 1, 80 do
    gore.wait()
    spec.holds(gore.hero():position().z < 1)
  end
  spec.holds(victim:part("head"):position().y < standing - 0.3)
  gore.glory.cancel()
  gore.wait(0.4)
  spec.holds(victim:alive())
  spec.near(victim:part("head"):position().y, standing, 0.1)
end)

spec.case("a humanoid's clips are not offered to a creature, or to a body that is down", function()
  local serpent, fallen = gore.spawn("serpent", { position = { 9, 0, 0 } }), gore.spawn("puppet")
  local eye = { 0, 1.6, 1 }
  spec.equal(select(2, gore.glory_kill({ victim = serpent, from = eye, force = "knee_breaker" })) ~= nil, true)
  fallen:knock_down()
  spec.equal(select(2, gore.glory_kill({ victim = fallen, from = eye, force = "knee" })),
    "it is not on its feet, as its clip is")
end)

spec.case("a kill just ends if its victim is felled before the clips start", function()
  for _, fell in ipairs({ "knock_down", "ragdoll" }) do
    local went_on = false
    local victim, cause = perform("puppet", "knee", function(kill)
      kill.victim[fell](kill.victim)
      kill:perform()
      went_on = true
    end)
    spec.holds(cause == "finished" and not went_on and not victim:alive())
    victim:remove()
  end
end)
