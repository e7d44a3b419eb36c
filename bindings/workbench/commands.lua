-- What the workbench of `gore play` does to a world. Scripts see none of it.
local check = require("prelude.check")
local console = require("workbench.console")
local decisions = require("rules.decisions")
local native = require("vm.native")
local tables = require("workbench.tables")

local gore = native.gore
local spawn_distance, nearest_spawn, wall_clearance = 4, 1.2, 0.8 -- metres
local arm_length = 0.75 -- metres from a body, for a glory kill

--- Models that were dropped on the window. Each is an enemy, named after its file, in every load.
local models = {} ---@type table<string, string>
local model_names = {} ---@type string[]

---@type table<string, fun(load: prelude.Load, argument: string)>
local commands = { console = console.run }

--- "death NAME", "glory NAME" or "cam NAME"; with no name, the choice is free again.
function commands.force(_, argument)
  local kind, name = argument:match("^(%S*) ?(.*)$")
  check.known(kind, { "death", "glory", "cam" }, "thing to force")
  decisions.forced[kind] = name ~= "" and name or nil
end

function commands.forget_decisions() decisions.latest = {} end

--- Declares the model at this path from the next load on.
function commands.add_model(_, path)
  local name = path:match("[^/]*$")
  if not models[name] then table.insert(model_names, name) end
  models[name] = path
end

--- On the floor ahead of the attacker, short of whatever is in the way, and facing back.
---@param enemy string
local function spawn_ahead(enemy)
  local camera = gore.camera()
  local eye, ahead = camera.position, camera.forward:flat():normalized()
  local blocked = gore.cast({ from = eye, to = eye + ahead * (spawn_distance + wall_clearance), radius = 0.3 })
  local distance = blocked and blocked.point:distance(eye) - wall_clearance or spawn_distance
  local above = eye + ahead * math.max(distance, nearest_spawn)
  local floor = gore.cast({ from = above, to = above - { 0, 50, 0 }, actors = false })
  gore.spawn(enemy, {
    position = floor and floor.point or above:flat(), facing = math.deg(math.atan2(-ahead.x, -ahead.z)),
  })
end

function commands.spawn(_, enemy) native.queue(nil, spawn_ahead, enemy) end

---@param number string
---@return gore.Actor?
local function numbered(number)
  for _, actor in ipairs(gore.actors()) do
    if actor.id == tonumber(number) then return actor end
  end
end

--- "NUMBER PART": turns the attacker onto that part of that actor, or else onto its torso.
function commands.aim(_, argument)
  local number, name = argument:match("^(%d+) ?(.*)$")
  native.queue(nil, function()
    local victim, attacker = numbered(number), gore.attacker()
    if not victim or not attacker then return end
    local known, part = pcall(victim.part, victim, name)
    local aim = (known and part or victim:part("torso") or victim:parts()[1]):position()
    gore.attacker({ position = attacker.position, eye = attacker.eye, forward = aim - attacker.eye })
  end)
end

--- Takes the attacker up to the actor with this number, and starts the forced glory kill on it.
function commands.glory_kill(load, number)
  native.queue(nil, function()
    local victim, attacker = numbered(number), gore.attacker()
    if not victim or not attacker then return end
    local way = (attacker.position - victim:position()):flat():normalized()
    local feet = victim:position() + way * (arm_length + victim:height() / 4)
    local eye = feet + (attacker.eye - attacker.position)
    gore.attacker({ position = feet, eye = eye, forward = victim:parts()[1]:position():lerp(eye, 0.3) - eye })
    local kill, reason = load.environment.gore.glory_kill({ victim = victim })
    if not kill then native.log("No glory kill: " .. reason) end
  end)
end

local cam_of_last_shot ---@type prelude.Decision?

---@type prelude.Feature
return {
  install = function(load)
    for _, name in ipairs(model_names) do load.enemies:declare(name, { model = models[name] }) end
  end,

  -- The trace keeps only the decisions that belong together.
  notice = function(_, event)
    local hit, actor, latest = event.hit, event.actor, decisions.latest
    if event.type == "hit" and hit and hit.on_living and actor then
      latest.hit, latest.glory, latest.death = { hit = hit, enemy = actor.enemy }, nil, nil
      if latest.cam and latest.cam.verdict.shot.weapon ~= hit.weapon then latest.cam = nil end
    elseif event.type == "shot" then
      -- A shot is judged before it is reported, and only if it would kill.
      if latest.cam == cam_of_last_shot then latest.cam = nil end
      cam_of_last_shot = latest.cam
    elseif event.type == "glory_kill" then
      latest.hit, latest.cam, latest.death = nil, nil, nil
    end
  end,

  entry_points = {
    workbench_command = function(load, name, argument) commands[name](load, argument) end,
    workbench_table = function(load, name, argument) return tables[name](load, argument) end,
  },
}
