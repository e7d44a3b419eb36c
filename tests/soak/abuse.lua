-- Makes arguments from the API's types, spoils some, and calls everything with them.
-- tests/player/every_call_test.py writes the module "api" and runs this.
local api = require("api")

local rounds, spoiled_share = 12, 0.12
local words = {
  "head", "left_forearm", "right_thigh", "torso", "arm", "heart", "jaw", "idle", "walk", "pistol", "sword", "zombie",
  "serpent", "abused", "mist", "hit", "death", "#804040",
}
local hostile_numbers = { 0, -1, 1e-30, 7e4, 2 ^ 31, 1e30, -1e300, 0 / 0, math.huge, -math.huge }

local function pick(list) return list[math.random(#list)] end

--- Live and stale objects, by class.
local objects = {}

local function keep(class, object)
  objects[class] = objects[class] or {}
  table.insert(objects[class], object)
  return object
end

local function junk()
  local number, loop = pick(hostile_numbers), {}
  loop[1], loop.position = loop, loop
  local class = objects[pick({ "gore.Actor", "gore.Part", "gore.Body", "gore.Emitter" })] or { false }
  return pick({
    number, number, number, { number, 1, 0 }, { number, number, number }, { 0, 0, 0 }, "", "%s%n", ("x"):rep(3000),
    "a\0b", true, false, print, {}, loop, pick(class),
  })
end

local make

local function make_fields(class, depth)
  local fields = class.parent and make_fields(api.classes[class.parent], depth) or {}
  local count = 0
  for _ in pairs(class.fields) do count = count + 1 end
  for name, field in pairs(class.fields) do
    if not field[1] or math.random() < math.min(0.6, 3 / count) then fields[name] = make(field[2], depth + 1) end
  end
  return fields
end

local function make_function(depth)
  return function() return make({ "number", "boolean", "gore.BulletcamView" }, depth + 1) end
end

function make(choices, depth)
  if depth > 4 or math.random() < spoiled_share / math.max(depth, 1) then return junk() end
  local kind = pick(choices)
  if kind == "gore.Vector" or kind == "gore.VectorLike" then
    return gore.vector(math.random() * 2 - 1, math.random() * 2, math.random() * 2 - 1)
  end
  if objects[kind] then return pick(objects[kind]) end
  if api.aliases[kind] then return make(api.aliases[kind], depth) end
  if api.classes[kind] then return make_fields(api.classes[kind], depth) end
  if kind:find("^fun") then return make_function(depth) end
  if kind:find("%[%]$") then
    local list = {}
    for index = 1, math.random(2, 3) do list[index] = make({ kind:sub(1, -3) }, depth + 1) end
    return list
  end
  if kind:find("^table<") then return { [pick(words)] = make({ kind:match(", ([%w.]+)") }, depth + 1) } end
  if kind == "number" then return pick({ math.random(), math.random(), math.random() * 100 }) end
  if kind == "integer" then return math.random(8) end
  if kind == "boolean" or kind == "false" then return kind == "boolean" and math.random() < 0.5 end
  return kind:match('^"(.*)"$') or pick(words)
end

local abuse, called, counts = {}, {}, { accepted = 0, refused = 0 }

--- They would stall the run, or end it.
local waiting = { ["gore.wait"] = true, ["gore.wait_unslowed"] = true, ["Kill:wait"] = true }

local function call(name, self)
  local arguments, callee = {}, _G
  for index, parameter in ipairs(api.functions[name]) do
    if not parameter[1] or math.random() < 0.8 then arguments[index] = make(parameter[2], 0) end
    local value = arguments[index]
    if waiting[name] and type(value) == "number" and value > 0.1 then arguments[index] = 0 end
  end
  called[name] = true
  local accepted = pcall(function()
    local method = name:match(":(.*)")
    if method then
      return self[method](math.random() < 0.05 and junk() or self, unpack(arguments, 1, #api.functions[name]))
    end
    for word in name:gmatch("[^.]+") do callee = callee[word] end
    return callee(unpack(arguments, 1, #api.functions[name]))
  end)
  local tally = accepted and "accepted" or "refused"
  counts[tally] = counts[tally] + 1
end

local function names_of(pattern)
  local names = {}
  for name in pairs(api.functions) do
    if name:find(pattern) then table.insert(names, math.random(#names + 1), name) end
  end
  return names
end

local function expect_finite(after)
  for _, actor in ipairs(gore.actors()) do
    local is_finite = actor:position():length() < 1e6
    if not is_finite then error("an actor is not finite after " .. after) end
  end
end

local function make_objects()
  for _, actor in ipairs(gore.actors()) do actor:remove() end
  for _, class in ipairs({ "Actor", "Part", "Body", "Constraint", "Emitter", "PointLight", "Beam", "Decal" }) do
    local old = objects["gore." .. class]
    objects["gore." .. class] = { old and old[#old] } -- by now it is stale
    if old and class ~= "Actor" and class ~= "Part" then pcall(old[#old].remove, old[#old]) end
  end
  for _, enemy in ipairs({ "serpent", "soldier", "zombie", "zombie" }) do
    keep("gore.Part", pick(keep("gore.Actor", gore.spawn(enemy)):parts()))
  end
  local body = keep("gore.Body", gore.box({ position = { 2, 2, 0 }, size = { 1, 1, 1 }, mass = 5 }))
  keep("gore.Constraint", gore.constraint({ kind = "ball", a = body, point = { 2, 3, 0 } }))
  keep("gore.Emitter", gore.emitter("abused", { position = { 0, 1, 0 } }))
  keep("gore.PointLight", gore.light({ from = body }))
  keep("gore.Beam", gore.beam({ from = body, to = { 0, 1, 0 } }))
  keep("gore.Decal", gore.decal({ texture = "scorch.png", position = { 0, 0, 0 } }))
  keep("gore.Voice", gore.play_sound("shot", { loop = true, from = body }))
  objects["gore.Vector"] = { gore.vector(1, 2, 3) }
end

--- Starts a glory kill and a bullet-cam, whose scripts call their own verbs.
local function perform()
  gore.time_scale(1)
  local victim = gore.spawn("dummy", { position = { 30, 0, 0 } })
  victim:stagger()
  gore.glory_kill({ victim = victim, from = { 30, 1.6, 1.2 }, aim = { 30, 1.2, 0 }, force = "abused" })
  gore.wait_unslowed(0.3)
  gore.glory.cancel()
  gore.wait_unslowed(0.5)
  local target = gore.spawn("zombie", { position = { -30, 0, 0 } })
  gore.shoot({ from = { -30, 1.6, 30 }, to = target:part("head"):position(), damage = 900 })
  gore.wait_unslowed(0.3)
  gore.bulletcam.skip()
end

local function declare_performers()
  gore.particles("abused", {})
  gore.bulletcam.clear()
  gore.bulletcam.rule("always", function() return 1 end)
  gore.enemy("dummy", { extends = "zombie" }):glory_kill("abused", {
    run = function(kill)
      for _, name in ipairs(names_of("^Kill:")) do
        gore.start(call, name, kill)
        if math.random() < 0.3 then gore.wait() end
      end
    end,
  })
  gore.bulletcam.sequence(function(cam)
    for _, name in ipairs(names_of("^Bulletcam:")) do gore.start(call, name, cam) end
    gore.wait_unslowed(0.2)
  end)
end

function abuse.play(seed)
  declare_performers()
  objects["gore.Enemy"], objects["gore.Weapon"] = { gore.enemy("dummy") }, { gore.weapon("pistol") }
  gore.scene(function()
    math.randomseed(seed)
    for _ = 1, rounds do
      make_objects()
      perform()
      for _, name in ipairs(names_of("")) do
        local class = objects["gore." .. (name:match("^(%w+):") or "")]
        if class or not name:find(":") then call(name, class and pick(class)) end
        if math.random() < 0.1 then gore.wait() end
        expect_finite(name)
      end
    end
    local names = {}
    for name in pairs(called) do names[#names + 1] = name end
    gore.emit("survived", { called = names, accepted = counts.accepted, refused = counts.refused })
  end)
end

--- Makes one declaration, and then uses whatever it declared.
function abuse.declare(seed)
  math.randomseed(seed)
  local enemy = gore.enemy("abused", { extends = "zombie" })
  local function fields(class) return make_fields(api.classes["gore." .. class], 0) end
  local declarations = {
    function() gore.enemy("abused", fields("EnemyFields")) end,
    function() gore.weapon("pistol", fields("WeaponFields")) end,
    function() gore.weapon("pistol"):hold(fields("Grip")) end,
    function() gore.particles("mist", fields("ParticleFields")) end,
    function() gore.sound("abused", fields("SoundFields")) end,
    function() enemy:death("abused", fields("DeathFields")) end,
    function() enemy:glory_kill("abused", fields("GloryKillFields")) end,
    function() gore.bulletcam.angle("abused", fields("AngleFields")) end,
    function() call(pick(names_of("^Enemy:")), enemy) end,
    function() call(pick(names_of("^gore%..*rule"))) end,
  }
  declarations[seed % #declarations + 1]()
  gore.scene(function()
    gore.emit("survived")
    local victim = gore.spawn("abused")
    gore.wield("pistol")
    for _ = 1, 4 do
      gore.shoot({ from = { 0, 1.3, 9 }, to = { 0, 1.3, 0 }, weapon = "pistol" })
      gore.wait_unslowed(0.1)
    end
    if victim:exists() then victim:gib() end
    gore.wait_unslowed(0.3)
    expect_finite("a declaration")
  end)
end

return abuse
