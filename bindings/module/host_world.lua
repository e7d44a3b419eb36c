-- A world as a Lua host sees it. bindings/annotations/module/gore.lua describes each method.
local Link = require("module.host_link")
local check_model = require("module.host_models")
local native = require("vm.native") ---@type table<string, any>
local vector = require("prelude.vector")

--- The scripts' functions that are methods of a world too, under the same names.
local script_functions = {
  "actors", "attacker", "bleed", "blood_budget", "box", "budget", "burst", "camera", "cast", "constraint",
  "counts", "emitter", "enemies", "environment", "explode", "glory_kill", "ground", "light", "mesh",
  "play_sound", "pull_trigger", "scope", "shoot", "show_gore", "slash", "spawn", "sphere", "time", "wield", "wind",
  "cast_all", "overlap", "tire_track", "set_lights", "beam", "decal",
  "preload", "preload_in_background",
}
--- The same for those that scripts find in a table of `gore`.
local nested_script_functions = {
  cancel_glory_kill = { "glory", "cancel" }, explain_glory_kill = { "glory", "explain" },
  skip_bulletcam = { "bulletcam", "skip" }, explain_bulletcam = { "bulletcam", "explain" },
}
local largest_options = {
  seed = 2 ^ 53, threads = 2 ^ 31, max_actors = 2 ^ 31, max_bodies = 2 ^ 31, script_memory_limit = 2 ^ 32 - 1,
}
local back_ends = { wide = 0, bullet = 1 } -- As in GorePhysics.

local World = {}
local metatable = { __index = World }
--- The key of a world's link, which the host cannot name.
local link_key = {}

---@param value any
---@param name string
---@param wanted type
---@return any value
local function expect(value, name, wanted)
  if type(value) ~= wanted then native.fail(('"%s" must be a %s, not %s'):format(name, wanted, type(value))) end
  return value
end

---@param name string
---@param body fun(link: module.Link, ...): ...
local function method(name, body)
  World[name] = function(world, ...)
    local link = type(world) == "table" and rawget(world, link_key)
    if not link then native.fail("methods are called with a colon: world:" .. name .. "(...)") end
    return body(link, ...)
  end
end

for _, name in ipairs(script_functions) do
  method(name, function(link, ...) return link:exchange(native.request, "call", name, nil, ...) end)
end
for name, path in pairs(nested_script_functions) do
  method(name, function(link, ...) return link:exchange(native.request, "call", path[1], path[2], ...) end)
end
for _, name in ipairs({ "destroy", "watch", "start_scene", "tick", "save" }) do
  method(name, function(link) return link:drive(name) end)
end
for _, name in ipairs({ "scene_is_running", "player_has_control", "sound_speed", "time_scale" }) do
  method(name, function(link) return link:ask(native[name]) end)
end

method("load", function(link, path) return link:drive("load", path and expect(path, "path", "string") or nil) end)
method("update", function(link, seconds) return link:drive("update", expect(seconds, "seconds", "number")) end)
method("set_time_scale", function(link, scale) link:ask(native.set_time_scale, expect(scale, "scale", "number")) end)
method("send", function(link, name, fields) link:exchange(native.request, "call", "emit", nil, name, fields) end)

method("restore", function(link, bytes, options)
  for name in pairs(expect(options or {}, "options", "table")) do
    if name ~= "start_scene" then native.fail(('unknown field "%s"'):format(tostring(name))) end
  end
  return link:drive("restore", expect(bytes, "bytes", "string"), options and options.start_scene)
end)

method("restore_actor", function(link, ...) return link:exchange(native.request, "call", "restore_actor", nil, ...) end)

for _, name in ipairs({ "add_script", "remove_script" }) do
  method(name, function(link, path) return link:drive(name, expect(path, "path", "string")) end)
end
method("free_model", function(link, name) link:drive("free_model", expect(name, "name", "string")) end)
method("shift_origin", function(link, origin) return link:drive("shift_origin", vector.components(origin)) end)

method("define_enemy", function(link, name, fields)
  if link.state == "answering" then native.fail("a host function cannot call define_enemy") end
  link:exchange(native.request, "amend", "enemy", expect(name, "name", "string"), expect(fields, "fields", "table"))
  return link:drive("load_amended")
end)

method("define_model", function(link, name, model)
  link:ask(native.define_model, expect(name, "name", "string"), check_model(model))
end)

---@param link module.Link
---@param actor any
---@return integer
local function number_of(link, actor)
  local number, kind = link.name(actor)
  return kind == "actor" and number or native.fail('"actor" must be an actor')
end

method("set_bones", function(link, actor, matrices) link:ask(native.set_bones, number_of(link, actor), matrices) end)

method("bones", function(link, actor)
  local names, parents, matrices, host_animated = link:ask(native.bones, number_of(link, actor))
  return { names = names, parents = parents, matrices = matrices, host_animated = host_animated }
end)

method("set_profiler", function(link, profiler)
  link:drive("set_profiler", profiler and expect(profiler, "profiler", "function"))
  link.profiler = profiler
end)

method("set_input", function(link, name, value)
  link:ask(native.set_input, expect(name, "name", "string"), expect(value, "value", "number"))
end)

method("define", function(link, name, body)
  link.functions[expect(name, "name", "string")] = expect(body, "body", "function")
  link:ask(native.define, name)
end)

method("batches", function(link, camera)
  if not camera then return link:ask(native.batches, link.mesh_slots, link.texture_slots) end
  local x, y, z = vector.components(expect(camera, "camera", "table").position)
  return link:ask(native.batches, link.mesh_slots, link.texture_slots, x, y, z,
    vector.components(camera.up or { 0, 1, 0 }))
end)

method("events", function(link)
  return function() return link:exchange(native.next_event) end
end)

---@param fields? table
---@param x? number with the other two, its position
---@return table? fields
local function placed(fields, x, y, z)
  if fields and x then fields.position = vector.new(x, y, z) end
  return fields
end

method("cues", function(link)
  return function() return placed(link:ask(native.next_cue)) end
end)

method("voice", function(link, voice) return placed(link:ask(native.voice, voice)) end)

---@param given table
---@return table options as native.create takes them
local function read_options(given)
  local options = { search_paths = {} }
  for name, value in pairs(given) do
    if largest_options[name] then
      if not (expect(value, name, "number") >= 0 and value <= largest_options[name] and value % 1 == 0) then
        native.fail(('"%s" must be a whole number in range, not %s'):format(name, value))
      end
      options[name] = value
    elseif name == "ground" or name == "background_loading" then
      options[name] = expect(value, name, "boolean")
    elseif name == "physics" then
      options.physics = back_ends[expect(value, name, "string")]
      if not options.physics then native.fail(('"physics" must be "wide" or "bullet", not "%s"'):format(value)) end
    elseif name == "stock_folder" then
      options.stock_folder = expect(value, name, "string")
    elseif name == "gravity" then
      options.gravity_x, options.gravity_y, options.gravity_z = vector.components(value)
    elseif name == "search_paths" then
      for index, path in ipairs(expect(value, name, "table")) do
        options.search_paths[index] = expect(path, "search_paths[" .. index .. "]", "string")
      end
    else
      native.fail(('unknown field "%s"'):format(tostring(name)))
    end
  end
  return options
end

---@param options? table
---@return table world
return function(options)
  local link = Link.new(read_options(expect(options or {}, "options", "table")))
  return setmetatable({ [link_key] = link }, metatable)
end
