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

function checks.names()
  for name in pairs(getmetatable(gore.world()).__index) do print(name) end
end

checks[arg[1]]()
