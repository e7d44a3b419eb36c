local spec = require("spec")

local script ---@type fun(kill: gore.GloryKill)
gore.enemy("puppet", { extends = "zombie", sever_at = false, burst_at = false })
  :glory_kill("scripted", { run = function(kill) script(kill) end })

-- The sword's model, taken to lie along -Z, at half its size and held by the middle of its blade.
gore.weapon("reversed", { extends = "knife" }):hold({
  model = "weapons/sword.glb", scale = 0.5, grip = { 0, 0, 0.6 }, model_forward = { 0, 0, -1 }, hilt = { 0, 0, 0.5 },
})

--- Plays `body` as a kill with a weapon, on a victim that faces +Z. Returns the victim and how the kill ended.
local function perform(weapon, body)
  local victim, ended = gore.spawn("puppet"), #spec.events("glory_kill_end")
  gore.attacker({ position = { 0, 0, 1.3 }, forward = { 0, 0, -1 } })
  gore.wield(weapon)
  script = function(kill)
    kill:align("chest", { facing = 0, distance = 0.8 })
    body(kill)
  end
  assert(gore.glory_kill({ victim = victim, force = "scripted" }))
  repeat gore.wait() until spec.events("glory_kill_end")[ended + 1]
  return victim, spec.events("glory_kill_end")[ended + 1].cause
end

local function distance_from_line(point, from, to)
  return (point - from):cross((to - from):normalized()):length()
end

spec.case("a stab wounds on the blade's line, and the blade stays in the flesh", function()
  local hit, hilt, tip, moved, way
  perform("knife", function(kill)
    hit = kill:stab("chest", { side = { 0.5, 0, -1 }, depth = 0.15 })
    way = kill:direction({ -0.5, 0, 1 }):normalized()
    hilt, tip = kill:blade()
    local before = kill:position("chest")
    kill:pull("right", { by = { 0.15, 0, 0 } })
    moved = { kill:position("chest") - before, select(2, kill:blade()) - tip }
  end)
  spec.equal(hit.weapon .. " " .. hit.part, "knife chest")
  spec.near(hit.direction, way, 0.02)
  spec.near(distance_from_line(hit.point, hilt, tip), 0, 0.03)
  spec.near(hit.point:distance(tip), 0.15, 0.05)
  spec.holds(moved[1]:length() > 0.08)
  spec.near(moved[2], moved[1], 0.04)
  spec.equal(gore.wield(), "knife")
end)

spec.case("a slash cuts in the plane that the blade sweeps, unless it is only to gash", function()
  local way = gore.vector(-1, -1, 0):normalized()
  perform("sword", function(kill)
    spec.equal(kill:slash("chest", { cut = false }), nil)
    spec.holds(#spec.events("hit") == 1 and #spec.events("cut") == 0)
    spec.holds(kill:slash("chest", { way = way }))
  end)
  spec.near(spec.events("cut")[1].normal:dot(way), 0, 0.1)
  spec.near(spec.events("cut")[1].normal.z, 0, 0.35)
end)

spec.case("a saw takes its time, and parts the body only once it is through", function()
  local start, parted
  local victim = perform("chainsaw", function(kill)
    start = gore.time()
    parted = kill:saw("chest", { way = { 0, -1, 0 }, windup = 0.2, seconds = 1 })
  end)
  local cut = spec.events("cut")[1]
  spec.holds(parted and #spec.events("hit") >= 4)
  spec.holds(cut.time - start > 1 and cut.time - start < 1.5, "a leg that lies beyond may add 0.3 s")
  spec.near(math.abs(cut.normal.x), 1, 0.02)
  spec.holds(victim:has("left_hand") ~= victim:has("right_hand"), "the two sides are still one")
end)

spec.case("a saw that stops short still parts the body, in the plane that it has swept", function()
  local parted
  perform("chainsaw", function(kill)
    gore.box({ position = { 0, 0.55, 0.45 }, size = { 3, 1.1, 0.1 } }) -- the hand can go no lower
    parted = kill:saw("chest", { way = { 0, -1, 0 }, seconds = 0.3 })
  end)
  spec.holds(parted)
  spec.near(math.abs(spec.events("cut")[1].normal.x), 1, 0.05)
end)

spec.case("a saw that backs out has cut nothing off", function()
  local victim, saw = gore.spawn("puppet"), gore.saw("chainsaw")
  local middle = victim:part("left_thigh"):position()
  for _, x in ipairs({ 0.3, 0.06, 0.02, -0.02, 0.02, 0.06, 0.3 }) do
    saw(middle + { x, 0, 0.3 }, middle + { x, 0, -0.3 })
  end
  gore.wait()
  spec.holds(#spec.events("hit") > 0 and #spec.events("cut") == 0)
end)

spec.case("a shot leaves the muzzle along the barrel", function()
  local hits, muzzle, way
  perform("pistol", function(kill)
    hits = kill:shoot("head", { side = { 1, 0, 0 }, gap = 0.1 })
    muzzle, way = select(2, kill:blade()), kill:direction({ -1, 0, 0 })
  end)
  spec.equal(hits[1].part, "head")
  spec.near(hits[1].direction, way, 0.02)
  spec.near(hits[1].point - muzzle, way * 0.1, 0.04)
end)

spec.case("a model is scaled, turned and gripped as its script says, and inherits its kills", function()
  local length
  perform("reversed", function(kill)
    local hilt, tip = kill:blade()
    length = hilt:distance(tip)
  end)
  spec.near(length, (0.5 + 0.163) / 2, 0.005) -- from the hilt back to the end of the pommel
  spec.near(gore.hand_point({ 0, 0, 1.6 }):distance(gore.hand_point({ 0, 0, 0.6 })), 0.5, 1e-4)
  local victim, reasons = gore.spawn("zombie"), {}
  victim:stagger()
  for _, verdict in ipairs((gore.glory.explain({ victim = victim }))) do
    reasons[verdict.name] = verdict.reason or ""
  end
  spec.holds(not reasons.knife_throat:find("weapon") and reasons.sword_cross:find("weapon"))
end)

spec.case("a weapon that is left stays where it was, in its flesh, and one in the air falls", function()
  local hilt, tip, left, stuck, fell
  local victim = perform("knife", function(kill)
    kill:stab("head", { side = { 1, 0, 0 }, depth = 0.1 })
    hilt, tip = kill:blade()
    stuck, left = kill:leave(), assert(kill.victim:attachment("knife"))
    spec.fails("holds no weapon", kill.stab, kill, "chest")
    kill:sever("head")
  end)
  spec.holds(stuck and left.part == "head")
  spec.near(distance_from_line(left.position, hilt, tip), 0, 0.01)
  spec.near(left.position:distance(hilt), 0.073, 0.005) -- the knife's own `hilt`
  spec.holds(victim:attachment("knife").holder ~= victim and gore.wield() == "knife")
  victim = perform("sword", function(kill) fell = not kill:leave() end)
  spec.holds(fell and not victim:wears("sword"))
end)

spec.case("the victim's weapon is taken at its own size, whether or not a script describes its model", function()
  for _, weapon in ipairs({ "sword", "knife" }) do
    local blade, hit, worn
    local victim = perform(false, function(kill)
      kill.victim:attach({ name = "own", model = "weapons/sword.glb", mesh = "sword", hand = "right", scale = 0.5 })
      spec.fails("has no \"other\" to take", kill.take, kill, "other", { weapon = weapon })
      local grip = kill.victim:attachment("own").position
      kill:take("own", { weapon = weapon })
      worn, blade = kill.victim:wears("own"), select(2, kill:blade()):distance(grip)
      hit = kill:stab("chest")
    end)
    spec.near(blade, 1.05 / 2, 0.08) -- the sword model has its tip at 1.05
    spec.holds(not worn and hit.weapon == weapon)
    spec.equal(victim:attachment(weapon).part, "chest")
    spec.equal(gore.wield(), nil)
    victim:remove()
  end
end)

spec.case("with wait = false, a stab goes on beside the script", function()
  perform("knife", function(kill)
    local start = gore.time()
    kill:stab("chest", { wait = false })
    spec.equal(gore.time(), start)
    kill:wait(0.3)
    spec.equal(#spec.events("hit"), 1)
  end)
end)

spec.case("with wait = false, a mistake is still found in the call itself", function()
  perform("knife", function(kill)
    spec.fails('"depth" must be', kill.stab, kill, "chest", { depth = -1, wait = false })
    spec.fails('"way" must be', kill.slash, kill, "chest", { way = { 0, 0, 0 }, wait = false })
    spec.fails('"chset"', kill.saw, kill, "chset", { wait = false })
    spec.fails('no "muzzle"', kill.shoot, kill, "chest", { wait = false })
    spec.fails('has no "axe" to take', kill.take, kill, "axe", { weapon = "sword", wait = false })
  end):remove()
  perform(false, function(kill) spec.fails("holds no weapon", kill.stab, kill, "chest", { wait = false }) end)
end)

spec.case("a kill just ends if it pulls on a stab that has missed", function()
  local missed, went_on = false, false
  local victim, cause = perform("knife", function(kill)
    kill:together(function() missed = not kill:stab("left_hand", { depth = 0.02 }) end, function()
      kill:wait(0.05)
      kill.victim:sever("left_forearm", { velocity = { 0, 40, 0 } })
    end)
    kill:pull("right", { by = { 0, 0.1, 0 } })
    went_on = true
  end)
  spec.holds(missed and not went_on and cause == "finished" and not victim:alive())
end)

spec.case("a saw can be aimed at an organ, and the quickest slash still cuts", function()
  local parted, pieces
  perform("chainsaw", function(kill) parted = kill:saw("heart", { way = { 1, 0, 0 } }) end):remove()
  gore.wait()
  perform("sword", function(kill) pieces = kill:slash("neck", { seconds = 0 }) end)
  spec.holds(parted and pieces)
end)

spec.case("a weapon verb with an empty hand says so", function()
  perform(false, function(kill) spec.fails("holds no weapon", kill.stab, kill, "chest") end)
end)

spec.case("a kill that never returns is timed out", function()
  local victim, cause = perform(false, function(kill)
    kill:slow(0, 60)
    kill:wait(1)
  end)
  spec.equal(cause, "timeout")
  spec.holds(victim:alive() and not gore.glory.playing())
end)

spec.case("a weapon that is wielded during a kill waits until it is over", function()
  local hits
  perform("pistol", function(kill)
    gore.wield("knife")
    hits = kill:shoot("chest")
  end)
  spec.equal(hits[1].weapon .. " " .. gore.wield(), "pistol knife")
end)
