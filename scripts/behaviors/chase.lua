-- Walks an enemy at the player until it dies. Use it with gore.start(chase, enemy, speed).
local injuries = require("reactions.injuries")

local think_seconds = 0.15
local attack_range = 1.3
local attack_arc = 50 -- degrees to either side
local turn_rate = 120 -- degrees a second

--- How far it would have to turn to face along `way`: from -180 to 180 degrees.
---@param enemy gore.Actor
---@param way gore.Vector
---@return number
local function bearing(enemy, way)
  return (math.deg(math.atan2(way.x, way.z)) - enemy:facing() + 180) % 360 - 180
end

--- The first thing within a stride along `way`.
---@param enemy gore.Actor
---@param way gore.Vector
---@return gore.CastHit?
local function obstacle(enemy, way)
  local knees = enemy:position() + { 0, 0.7, 0 }
  return gore.cast({ from = knees, to = knees + way * 0.7, radius = 0.25, ignore = enemy })
end

--- Towards the goal, or along whatever is in the way.
---@param enemy gore.Actor
---@param goal gore.Vector
---@return gore.Vector
local function steer(enemy, goal)
  local way = (goal - enemy:position()):flat():normalized()
  local blocked = obstacle(enemy, way)
  if not blocked then return way end
  local along = blocked.normal:cross({ 0, 1, 0 }):normalized()
  return along:dot(enemy:forward()) >= 0 and along or -along
end

--- The velocity that carries it ahead and keeps its feet on the floor; none at a wall or a drop.
---@param enemy gore.Actor
---@param speed number
---@return gore.Vector
local function stride(enemy, speed)
  local step = enemy:forward() * speed * think_seconds
  local ahead = enemy:position() + step
  local floor = gore.cast({ from = ahead + { 0, 0.4, 0 }, to = ahead - { 0, 0.5, 0 }, actors = false })
  local blocked = obstacle(enemy, enemy:forward() * 0.3)
  if not floor or (blocked and blocked.body) then return gore.vector() end
  return (floor.point - enemy:position()) / think_seconds
end

--- Swings at the player. The blow is lost if the enemy dies or staggers first, or the player steps back.
---@param enemy gore.Actor
local function attack(enemy)
  local lands = gore.enemy_field(enemy, "attack_time")
  if enemy.data.shown_injuries then injuries.free_arms(enemy) end
  local seconds = enemy.data.prone and 1 or enemy:play("attack")
  gore.wait(lands)
  if enemy:alive() and not enemy.data.shocked then enemy:attack(attack_range * 0.7) end
  gore.wait(math.max(seconds - lands, think_seconds))
  injuries.show(enemy)
end

--- An enemy whose `data.prone` is set is steered all the same, but its clips are left alone.
---@param enemy gore.Actor
---@param speed? number|fun(): number? metres a second; without it, the enemy's `walk_speed`
return function(enemy, speed)
  local walking = false
  while enemy:alive() do
    local player = gore.attacker()
    local way = player and (player.position - enemy:position())
    local helpless = enemy:staggered() or enemy:down() or enemy:stumbling() or enemy.data.shocked
    if not player or not way or helpless then
      walking = false
      enemy:move({})
    elseif way:length() < attack_range and math.abs(bearing(enemy, way)) < attack_arc then
      walking = false
      enemy:move({})
      attack(enemy)
    else
      if not walking and not enemy.data.prone then enemy:play("walk", { fade = 0.3, start = math.random() }) end
      walking = true
      local pace = type(speed) == "function" and speed() or tonumber(speed) or gore.enemy_field(enemy, "walk_speed")
      local limp = injuries.pace(enemy) -- its clip keeps step, or its feet would slide
      if limp then enemy:set_clip_speed(limp) end
      local turn = bearing(enemy, steer(enemy, player.position)) * 3
      enemy:move({
        velocity = stride(enemy, way:length() < attack_range and 0 or pace * (limp or 1)),
        turn = math.max(-turn_rate, math.min(turn, turn_rate)),
      })
      if enemy:has("head") and not enemy.data.prone then
        enemy:look_at({ target = player.eye, weight = 0.7, fade = think_seconds * 2 })
      end
    end
    if not walking and enemy:alive() and enemy:has("head") then enemy:look_at({ weight = 0 }) end
    gore.wait(walking and injuries.pace(enemy) and think_seconds / 3 or think_seconds)
  end
end
