-- Seeded abuse. Under the sanitizers, this is where bad memory use shows.
local spec = require("spec")

gore.enemy("sturdy", { extends = "zombie", health = 400 })

local function pick(list) return list[math.random(#list)] end

local function direction()
  return gore.vector(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5):normalized()
end

local methods = {
  "burst", "cut", "dangle", "fracture", "gib", "has", "kill", "melt", "move", "part", "parts", "place", "play",
  "position", "push", "ragdoll", "remove", "rip_out", "sever", "stagger", "tear", "velocity", "wound",
}
local keys = {
  "a", "aim", "b", "damage", "force", "from", "height", "impulse", "kind", "length", "mass", "normal",
  "part", "point", "position", "radius", "reach", "rotation", "scatter", "seconds", "size", "speed", "to", "velocity",
  "victim", "volume", "weapon",
}

--- Anything at all, often shaped nearly like a real argument.
local function junk(actors, depth)
  local kind = math.random(depth > 1 and 5 or 8)
  local number = pick({ 0, 1, -1, 0.3, 1e-30, 7e4, 1e30, -1e300, 0 / 0, math.huge })
  if kind == 1 then return number end
  if kind == 2 then return pick({ "", "head", "heart", "jaw", "idle", "rope", "pistol", "%s%n", ("x"):rep(3000) }) end
  if kind == 3 then return pick({ true, false, print, pick(actors) }) end
  if kind == 4 then return { number, math.random(), pick({ 0, number }) } end
  if kind == 5 then return direction() end
  local fields = {}
  for _ = 1, math.random(0, 3) do fields[pick(keys)] = junk(actors, depth + 1) end
  return fields
end

local function expect_sane()
  for _, actor in ipairs(gore.actors()) do
    local position = actor:position()
    spec.holds(position:length() < 1e6, "an actor is at " .. tostring(position))
  end
end

spec.case("wrong arguments raise errors and harm nothing", function()
  -- These would stall the spec, or change the rules for what follows.
  local skipped = { wait = 1, wait_unslowed = 1, time_scale = 1, start = 1, ground = 1, budget = 1, emit = 1 }
  local functions, refused = {}, 0
  for name, value in pairs(gore) do
    if type(value) == "function" and not skipped[name] then table.insert(functions, value) end
  end
  local gone = gore.spawn("sturdy")
  gone:remove()
  for _ = 1, 40 do
    local victim = gore.spawn("sturdy", { position = { math.random(-50, 50), 0, 0 } })
    local actors = { victim, victim:part("head"), gone }
    for _ = 1, 100 do
      local first, second = junk(actors, 1), junk(actors, 1)
      if not pcall(pick(functions), first, second) then refused = refused + 1 end
      if not pcall(victim[pick(methods)], pick(actors), first, second) then refused = refused + 1 end
    end
    gore.wait()
    expect_sane()
  end
  spec.holds(refused > 4000, "only " .. refused .. " calls were refused")
end)

spec.case("any order of violence leaves bodies above the floor and within their budgets", function()
  gore.budget({ corpses = 4, pieces = 60 })
  local harms = {
    function(victim, part) victim:sever(part, { velocity = direction() * 8 }) end,
    function(victim, part) victim:burst(part) end,
    function(victim, part) victim:cut({ point = part:position(), normal = direction() }) end,
    function(victim, part) victim:cut({ point = part:position(), normal = direction(), reach = 0.05 }) end,
    function(victim, part) victim:push({ force = direction() * 300, part = part, seconds = 0.3 }) end,
    function(victim, part) victim:wound({ point = part:position(), kind = "cavity" }) end,
    function(victim) victim:fracture(pick({ "forearm", "upper_arm", "thigh", "shin", "jaw" })) end,
    function(victim) victim:dangle(math.random()) end,
    function(victim) victim:rip_out(pick({ "heart", "lung", "eye", "jaw", "guts" })) end,
    function(victim) victim:tear() end,
    function(victim) victim:gib() end,
    function(victim) victim:melt(0.5) end,
    function(_, part) gore.explode({ position = part:position() + direction(), radius = 2 }) end,
    function(_, part)
      local from = part:position() + direction():flat() * 3 + { 0, 1, 0 }
      gore.shoot({ from = from, to = part:position(), weapon = pick({ "shotgun", "sniper_rifle", "cutter" }) })
    end,
  }
  for round = 1, 150 do
    if round % 5 == 1 then gore.spawn("sturdy", { position = { math.random(-3, 3), 0, math.random(-3, 3) } }) end
    local victim = pick(gore.actors())
    local parts = victim:parts() -- a loose organ has none
    if #parts > 0 then pick(harms)(victim, pick(parts)) end
    gore.wait(0.03)
    expect_sane()
    for _, actor in ipairs(gore.actors()) do spec.holds(actor:position().y > -0.2, "something sank") end
    spec.holds(gore.counts().corpses <= 4 and gore.counts().pieces <= 60)
  end
end)
