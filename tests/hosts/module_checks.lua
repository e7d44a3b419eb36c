-- The module for Lua hosts, in plain luajit. The arguments are a check's name and a scratch folder.
local gore = require("gore")
local checks = {}

local function refuses(cause, call, ...)
  local succeeded, message = pcall(call, ...)
  assert(not succeeded and message:find(cause, 1, true), message)
end

local function save(source)
  local path = arg[2] .. "/rules.lua"
  local file = assert(io.open(path, "w"))
  file:write(source)
  file:close()
  return path
end

local function run(world, ticks)
  local last = {}
  for _ = 1, ticks do
    world:tick()
    for event in world:events() do last[event.type] = event end
  end
  return last
end

function checks.kill()
  local world = gore.world({ seed = 3 })
  local zombie = world:spawn("zombie")
  local hits = world:shoot({ from = { 0, 1.6, 4 }, to = zombie:part("head"):position(), damage = 200 })
  assert(hits[1].zone == "head" and hits[1].actor == zombie)
  assert(run(world, 200).death.actor == zombie)
  assert(not zombie:alive() and zombie:position().y < 0.5)
  assert(rawget(_G, "gore") == nil and package.loaded.native == nil and jit.status())
  assert(world:cues()().path:find("%.wav$"))
end

function checks.talk()
  local world = gore.world()
  world:define("limp", function(actor, push)
    refuses("cannot call update", world.update, world, 1)
    actor:ragdoll({ impulse = push })
    return actor:limp(), push * 2
  end)
  world:define("fail", function() error("no such level", 0) end)
  assert(world:load(save([[
    gore.on("order", function(event)
      local limp, push = gore.host.limp(event.fields.who, gore.vector(1, 2, 3))
      gore.emit("done", { limp = limp, push = push })
      gore.host.fail()
    end)]])))
  world:send("order", { who = world:spawn("zombie") })
  local events = coroutine.wrap(run)(world, 1)
  assert(events.done.fields.limp == true and events.done.fields.push[3] == 6)
  assert(events.script_error.message:find("rules.lua:4: gore.host.fail: no such level", 1, true))
end

function checks.reload()
  local world = gore.world()
  assert(world:load(save('gore.enemy("ghoul", { extends = "zombie", health = 10 })')))
  local ghoul = world:spawn("ghoul")
  save('gore.enemy("ghoul", { extends = "zombie", health = 2500 })')
  for _ = 1, 3 do world:watch() end
  assert(run(world, 1).reload and ghoul:health() == 2500)
  local loaded, problem = world:load(save("\nnot Lua"))
  assert(not loaded and problem:find("rules.lua:2:", 1, true))
end

function checks.saving()
  local world, later = gore.world(), gore.world()
  local zombie = world:spawn("zombie")
  zombie:sever("head")
  run(world, 30)
  local bytes, place = world:save(), zombie:position()
  local restored, problem = later:restore(bytes:sub(1, -2))
  assert(not restored and problem:find("cut short", 1, true))
  assert(later:restore(bytes) and later:counts().pieces == 1 and run(later, 1).world_restore)

  -- An actor that the host holds is still that actor, and one from after the save is gone.
  local newcomer = world:spawn("soldier")
  run(world, 30)
  assert(world:restore(bytes, { start_scene = true }))
  assert(zombie:position():distance(place) < 1e-3)
  refuses("removed", newcomer.ragdoll, newcomer)

  local twin = later:restore_actor(zombie:save())
  assert(later:restore_actor(zombie:save(), twin) == twin and later:counts().pieces == 2)
  assert(not later:restore_actor(bytes))
  refuses('unknown field "scene"', world.restore, world, bytes, { scene = true })
end

function checks.mistakes()
  local world, other = gore.world(), gore.world()
  local zombie = world:spawn("zombie")
  refuses("module_checks.lua", function() world:spawn("zombi") end)
  refuses('unknown field "sed"', gore.world, { sed = 1 })
  refuses('must be "wide" or "bullet", not "jolt"', gore.world, { physics = "jolt" })
  assert(gore.world({ physics = "bullet" }):save() ~= gore.world({ physics = "wide" }):save())
  refuses("NaN", world.update, world, 0 / 0)
  refuses("with a colon", world.update, 1)
  refuses("another world", other.send, other, "look", { at = zombie })
  zombie:remove()
  refuses("removed", zombie.ragdoll, zombie)
  world:destroy()
  refuses("destroyed", world.tick, world)
  local dropped = setmetatable({ other }, { __mode = "v" })
  other = nil -- luacheck: ignore 311
  collectgarbage()
  assert(not dropped[1])
end

function checks.batches()
  local world = gore.world()
  world:spawn("zombie")
  local before = world:batches()
  world:tick()
  local after, kept = world:batches(), 0
  for index, batch in ipairs(after) do
    assert(#batch.vertices == 36 * batch.vertex_count and #batch.indices == 4 * batch.index_count)
    assert(#batch.texture.pixels == 4 * batch.texture.width * batch.texture.height)
    if batch == before[index] then kept = kept + 1 end
  end
  assert(kept == 1 and #after > 1, "only the ground stands still")
end

function checks.own()
  local world, zones = gore.world(), {}
  assert(world:define_enemy("grunt", { model = "zombie.glb", host_health = true, hit_weights = { head = 3 } }))
  assert(select(2, world:define_enemy("grunt", { helth = 1 })):find('did you mean "health"'))
  assert(world:add_script(save('gore.enemy("boss", { extends = "grunt", health = 900 })')))
  local boss = world:spawn("boss")
  boss:set_user_data(12)
  local hit = boss:damage({ part = "head", damage = 1000 })
  assert(hit.damage == 3000 and boss:alive() and world:overlap({ position = hit.point, radius = 0.3 })[1].actor == boss)
  assert(world:shift_origin({ 100, 0, 0 }) and boss:position().x == -100)
  boss:kill(hit)
  world:set_profiler(function(zone, begins) zones[zone] = (zones[zone] or 0) + (begins and 1 or 100) end)
  assert(run(world, 2).death.user_data == 12 and zones.physics == 202)
  world:free_model("boss")
  refuses("no model or enemy", world.free_model, world, "nothing")
end

function checks.arrays()
  local world = gore.world({ ground = false })
  local floor = { positions = { -9, 1, -9, -9, 1, 9, 9, 1, 0 }, indices = { 1, 2, 3 } }
  floor.sections = { { name = "deck", color = { 1, 0, 0 }, pixels = "\1\2\3\255", width = 1, height = 1 } }
  world:define_model("floor", floor)
  world:mesh({ model = "floor" })
  assert(math.abs(world:cast({ from = { 0, 5, 0 }, to = { 0, -5, 0 } }).distance - 4) < 1e-4)
  assert(world:batches()[1].material == "deck")
  floor.normals = { 0, 1, 0 }
  refuses('"normals" needs 9 numbers, not 3', world.define_model, world, "floor", floor)

  -- A post of two bones, one above the other.
  local post = { positions = {}, indices = {}, vertex_bones = {}, vertex_weights = {}, influences = 1 }
  local function append(list, ...) for _, number in ipairs({ ... }) do list[#list + 1] = number end end
  for ring = 0, 4 do
    for side = 0, 5 do
      local at, onward = ring * 6 + side + 1, ring * 6 + (side + 1) % 6 + 1
      append(post.positions, 0.2 * math.sin(side * math.pi / 3), ring * 0.4, 0.2 * math.cos(side * math.pi / 3))
      append(post.vertex_bones, ring < 3 and 1 or 2)
      append(post.vertex_weights, 1)
      if ring < 4 then append(post.indices, at, onward, onward + 6, at, onward + 6, at + 6) end
    end
  end
  post.bone_names, post.bone_parents, post.inverse_binds = { "base", "top" }, { 0, 1 }, {}
  for _, y in ipairs({ 0, -0.9 }) do append(post.inverse_binds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1) end
  post.human_bones = { [3] = "hips" }
  refuses("takes bones' numbers to names", world.define_model, world, "post", post)
  post.human_bones = { [2] = "hipps" }
  refuses('did you mean "hips"', world.define_model, world, "post", post)
  post.human_bones = nil
  world:define_model("post", post)
  assert(world:define_enemy("post", { model = "post", height = 1.6 }))
  local enemy = world:spawn("post")
  local bones = world:bones(enemy)
  assert(bones.names[2] == "top" and bones.parents[2] == 1 and not bones.host_animated)
  for bone = 0, 1 do bones.matrices[16 * bone + 13] = bones.matrices[16 * bone + 13] + 5 end
  local ffi = require("ffi")
  for _, matrices in ipairs({ bones.matrices, ffi.string(ffi.new("float[32]", bones.matrices), 128) }) do
    enemy:place({ position = { 0, 0, 0 } })
    world:set_bones(enemy, matrices)
    assert(math.abs(enemy:position().x - 5) < 0.01 and world:bones(enemy).host_animated)
  end
  refuses("16 numbers for each bone", world.set_bones, world, enemy, { 1, 2, 3 })
  world:set_bones(enemy, nil)
  assert(not world:bones(enemy).host_animated)
end

function checks.names()
  for name in pairs(getmetatable(gore.world()).__index) do print(name) end
end

checks[arg[1]]()
