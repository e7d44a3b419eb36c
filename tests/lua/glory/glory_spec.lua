local spec = require("spec")

local script ---@type fun(kill: gore.GloryKill)
local function idle(kill) kill:wait(0.05) end

local picky = gore.enemy("picky", { extends = "zombie" })
for _, side in ipairs({ "front", "behind", "left", "right", "above" }) do
  picky:glory_kill("from_" .. side, { from = side, aim = "head", run = idle })
end
picky:glory_kill("long", { distance = { 3, 5 }, run = idle })
picky:glory_kill("armed", { weapon = "sword", needs = "left_hand", run = idle })
picky:glory_kill("walled", { wall = 1, run = idle })
picky:glory_kill("edged", { ledge = 1, run = idle })
picky:glory_kill("roomy", { room = 1, aim = "foot", run = idle })
picky:glory_kill("moody", { when = function(seen) return seen.victim.data.willing, "not in the mood" end, run = idle })
picky:glory_kill("jaw_rip", false)

local varied = gore.enemy("varied", { extends = "zombie" })
for name, weight in pairs({ a = 1, b = 1, c = 2 }) do varied:glory_kill(name, { weight = weight, run = idle }) end

gore.enemy("puppet", { extends = "zombie" }):glory_kill("scripted", { run = function(kill) script(kill) end })

local eye = gore.vector(0, 1.65, 1.2)

local function staggered(enemy, position)
  local victim = gore.spawn(enemy, { position = position })
  victim:stagger()
  return victim
end

local function verdicts(request)
  local by_name = {}
  for _, verdict in ipairs((gore.glory.explain(request))) do by_name[verdict.name] = verdict end
  return by_name
end

--- Waits for the kill to end, and returns why it did and how many unslowed seconds it took.
local function ending()
  local before, ticks = #spec.events("glory_kill_end"), 0
  while #spec.events("glory_kill_end") == before and ticks < 600 do
    gore.wait()
    ticks = ticks + 1
  end
  return spec.events("glory_kill_end")[before + 1].cause, ticks / 60
end

local function perform(body)
  script = body
  local victim = staggered("puppet")
  assert(gore.glory_kill({ victim = victim, from = eye }))
  return victim
end

spec.case("only a staggered enemy qualifies, unless a kill is forced", function()
  local victim = gore.spawn("varied")
  spec.equal(select(2, gore.glory_kill({ victim = victim, from = eye })), "it is not staggered")
  spec.equal(assert(gore.glory_kill({ victim = victim, from = eye, force = "b" })).name, "b")
  spec.equal(select(2, gore.glory_kill({ victim = victim, from = eye })), "a glory kill is already playing")
  spec.equal(ending(), "finished")
  spec.equal(spec.events("death")[1].cause, "glory_kill")
end)

spec.case("the side is the victim's own, and its own kill beats the stock ones", function()
  local victim = staggered("picky")
  local head = victim:part("head"):position()
  local offsets = {
    front = { 0, 0, 1 }, behind = { 0, 0, -1 }, left = { 1, 0, 0 }, right = { -1, 0, 0 }, above = { 0, 1.5, 0.3 },
  }
  for side, offset in pairs(offsets) do
    spec.equal(verdicts({ victim = victim, from = head + offset, aim = head })["from_" .. side].chance, 1)
  end
  spec.equal(verdicts({ victim = victim, from = eye, aim = head }).head_rip.reason, "the enemy's own kill fits")
  spec.equal(verdicts({ victim = victim, from = eye }).jaw_rip, nil)
end)

spec.case("each condition refuses with its reason, and allows once it is met", function()
  local victim = staggered("picky")
  local function reason(name, request)
    request = request or {}
    request.victim, request.from = victim, request.from or eye
    return verdicts(request)[name].reason or "fits"
  end
  spec.holds(reason("long"):find("too near"))
  spec.equal(reason("long", { from = { 0, 1.6, 4 } }), "fits")
  spec.holds(reason("from_front", { from = { 0, 1.6, 4 } }):find("too far"))
  spec.equal(reason("moody"), "not in the mood")
  victim.data.willing = true
  spec.equal(reason("moody"), "fits")
  spec.equal(reason("armed"), "the weapon is not sword")
  spec.equal(reason("armed", { weapon = "sword" }), "fits")
  victim:sever("left_forearm")
  spec.equal(reason("armed", { weapon = "sword" }), "it has no left_hand")

  local at_foot = { aim = victim:part("left_foot"):position() }
  spec.equal(reason("walled"), "no wall within 1 m")
  spec.equal(reason("roomy", at_foot), "fits")
  local wall = gore.box({ position = { 0, 2, -0.8 }, size = { 4, 4, 0.2 } })
  spec.equal(reason("walled"), "fits")
  spec.equal(reason("roomy", at_foot), "less than 1 m of room")
  spec.equal(reason("moody", { from = { 0, 1.6, -1.3 } }), "the level is in the way")
  wall:remove()

  spec.equal(reason("edged"), "no ledge within 1 m")
  local deck = gore.box({ position = { 0, 1.5, 1.5 }, size = { 4, 3, 4 } })
  victim:place({ position = { 0, 3, 0 } })
  spec.equal(reason("edged", { from = eye + { 0, 3, 0 } }), "fits")
  deck:remove()
end)

spec.case("chances follow weights, and no kill plays twice running", function()
  local odds = verdicts({ victim = staggered("varied"), from = eye })
  spec.near(odds.c.chance / odds.a.chance, 2, 1e-9)
  local last
  for _ = 1, 20 do
    local name = assert(gore.glory_kill({ victim = staggered("varied"), from = eye })).name
    spec.holds(name ~= last, name .. " played twice")
    last = name
    gore.glory.cancel()
  end
end)

spec.case("with no victim given, it takes the one that the attacker faces", function()
  local ahead = staggered("varied", { 0, 0, 0 })
  staggered("varied", { 0, 0, 2 })
  gore.attacker({ eye = eye, forward = { 0, 0, -1 } })
  spec.equal(assert(gore.glory_kill()).victim, ahead)
  spec.equal(gore.glory.playing(), true)
  gore.glory.cancel()
  spec.equal(gore.glory.playing(), false)
end)

spec.case("a kill finishes early if a blast takes what it was about to hold", function()
  local resumed = false
  local victim = perform(function(kill)
    kill.victim:burst("left_hand")
    for _, piece in ipairs(kill.victim:pieces()) do piece:remove() end
    kill:grab("left", "left_hand")
    resumed = true
  end)
  spec.equal(ending(), "finished")
  spec.holds(not resumed and not victim:alive())
end)

for cause, interrupt in pairs({ cancelled = gore.glory.cancel, removed = function(victim) victim:remove() end }) do
  spec.case("a kill that is " .. cause .. " stops, and gives back the camera and time", function()
    gore.attacker({ eye = eye, forward = { 0, 0, -1 } })
    local resumed = false
    local victim = perform(function(kill)
      gore.time_scale(0.5)
      kill:align("head")
      kill:slow(0.1, 10)
      gore.wait_unslowed(0.3)
      resumed = true
    end)
    gore.wait_unslowed(0.5)
    spec.holds(gore.camera().position:distance(eye) > 0.2)
    interrupt(victim)
    spec.equal(ending(), cause)
    local before = gore.time()
    gore.wait_unslowed(0.5)
    spec.near(gore.time() - before, 0.5, 1e-6)
    spec.near(gore.camera().position, eye, 1e-6)
    spec.holds(not resumed)
  end)
end

spec.case("strands run side by side", function()
  local took
  perform(function(kill)
    local start = gore.time()
    kill:together(function() kill:wait(0.3) end, function() kill:wait(0.2) end)
    took = gore.time() - start
  end)
  ending()
  spec.near(took, 0.3, 0.04)
end)

spec.case("a standing body follows a pull, and what is torn off stays in the hand", function()
  local leaned, carried
  perform(function(kill)
    kill:align("head")
    kill:grab("right", "head")
    local start = kill:position("head")
    kill:pull("right", { by = { 0.2, -0.05, 0 } })
    kill:wait(0.1)
    leaned = kill:bearing(kill:position("head") - start)
    kill:sever("head")
    start = kill:position("head")
    kill:pull("right", { by = { 0, 0.5, 0 } })
    kill:wait(0.1)
    carried = kill:position("head") - start
  end)
  ending()
  spec.near(leaned, { 0.2, -0.05, 0 }, 0.06)
  spec.near(carried, { 0, 0.5, 0 }, 0.02)
end)

spec.case("neither the eye nor the victim is pushed through a wall", function()
  local wall, deepest = gore.box({ position = { 0, 2, -0.65 }, size = { 6, 4, 0.1 } }), 0
  perform(function(kill)
    kill:align("head")
    kill:grab("right", "head")
    kill:drop()
    kill:camera({ by = { 0, 0, 4 } })
    kill:pull("right", { by = { 0, 0, 4 }, seconds = 0.1, wait = false })
    for _ = 1, 40 do
      kill:wait()
      deepest = math.min(deepest, gore.camera().position.z)
      for _, part in ipairs(kill.victim:parts()) do deepest = math.min(deepest, part:position().z) end
    end
  end)
  ending()
  wall:remove()
  spec.holds(deepest > -0.6 and deepest < -0.4, "the deepest was " .. deepest)
end)

spec.case("a misspelt verb or option is named", function()
  local problems = {}
  perform(function(kill)
    problems.verb = select(2, pcall(function() return kill.grap end))
    problems.option = select(2, pcall(kill.align, kill, "head", { distanse = 1 }))
  end)
  ending()
  spec.holds(problems.verb:find('did you mean "grab"'), problems.verb)
  spec.holds(problems.option:find('did you mean "distance"'), problems.option)
end)

gore.enemy("newcomer", { model = "soldier.glb" })

local function kills_of(enemy)
  local actor = gore.spawn(enemy)
  local names = actor:glory_kills()
  actor:remove()
  return names
end

--- Plays each kill beside a wall and a drop.
local function play_through(enemy, names)
  local deck = gore.box({ position = { 0, 1.5, 1.5 }, size = { 8, 3, 4.6 } })
  local wall = gore.box({ position = { -1.4, 5, 0 }, size = { 0.2, 4, 8 } })
  for _, name in ipairs(names) do
    local victim = gore.spawn(enemy, { position = { 0, 3, 0 } })
    assert(gore.glory_kill({ victim = victim, from = eye + { 0, 3, 0 }, force = name }))
    local cause, seconds = ending()
    spec.holds(cause == "finished" and not victim:alive(), name .. " ended as " .. cause)
    spec.holds(seconds > 0.9 and seconds < 2.3, name .. " took " .. seconds)
    for _, actor in ipairs(gore.actors()) do actor:remove() end
  end
  deck:remove()
  wall:remove()
end

spec.case("any humanoid gets twelve or more kills, each of which kills it in a second or two", function()
  spec.holds(#kills_of("newcomer") >= 12)
  play_through("newcomer", kills_of("newcomer"))
end)

for _, enemy in ipairs({ "zombie", "soldier", "demon", "serpent" }) do
  spec.case("the " .. enemy .. " has twelve or more kills, and two or more are its own", function()
    local shared, own = {}, {}
    for _, name in ipairs(kills_of("newcomer")) do shared[name] = true end
    for _, name in ipairs(kills_of(enemy)) do own[#own + 1] = not shared[name] and name or nil end
    spec.holds(#kills_of(enemy) >= 12 and #own >= 2)
    play_through(enemy, own)
  end)
end
