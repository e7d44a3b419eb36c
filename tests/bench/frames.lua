-- The actions that frames_bench.c times, on an enemy called "subject". Each sets its stage, and
-- then does its deed between the events "begin" and "end".
local actions = {}

local function timed(seconds, deed)
  gore.wait_unslowed()
  gore.emit("begin", {})
  deed()
  gore.wait_unslowed(seconds)
  gore.emit("end", {})
  gore.wait_unslowed()
end

local function stand_at(distance)
  gore.attacker({ position = { 0, 0, distance }, forward = { 0, 0, -1 } })
  return gore.vector(0, 1.6, distance)
end

--- Rows of enemies about the origin, which have had time to start their clips.
local function rank(columns, rows, gap)
  local all = {}
  for row = 1, rows do
    for column = 1, columns do
      local position = { (column - (columns + 1) / 2) * gap, 0, (row - (rows + 1) / 2) * gap }
      all[#all + 1] = gore.spawn("subject", { position = position })
    end
  end
  gore.wait(0.5)
  return all
end

local function shoot_each(all, damage)
  for _, actor in ipairs(all) do
    local chest = actor:part("chest"):position()
    gore.shoot({ from = chest + { 0, 0, 0.9 }, to = chest, damage = damage, penetration = 0.1, bulletcam = false })
  end
end

local function grenade(columns, rows)
  stand_at(10)
  rank(columns, rows, 0.9)
  timed(4, function()
    gore.explode({ weapon = "grenade", position = { 0.1, 0.15, 0.1 }, radius = 4.5, damage = 320, impulse = 650 })
  end)
  assert(gore.counts().pieces >= 3 * columns * rows, "the crowd was not taken apart")
end

function actions.spawn()
  timed(0.3, function() gore.spawn("subject") end)
end

function actions.hit()
  stand_at(3)
  local all = rank(1, 1, 0)
  timed(1, function() shoot_each(all, 5) end)
end

function actions.glory()
  stand_at(1.3)
  local victim = rank(1, 1, 0)[1]
  timed(4, function() assert(gore.glory_kill({ victim = victim, force = "skull_split" })) end)
end

function actions.clips()
  stand_at(1.3)
  local victim = rank(1, 1, 0)[1]
  timed(4, function() assert(gore.glory_kill({ victim = victim, force = "knee_breaker" })) end)
end

function actions.shotgun(bystanders)
  local eye = stand_at(2)
  local victim = rank(1, 1, 0)[1]
  for index = 1, bystanders or 0 do gore.spawn("subject", { position = { index - 10, 0, -4 } }) end
  gore.wait(0.5)
  gore.wield("shotgun")
  local chest = victim:part("chest"):position()
  timed(2, function() gore.shoot({ from = eye, to = chest, weapon = "shotgun", damage = 60 }) end)
  assert(not victim:exists() or not victim:alive(), "it lived")
end

function actions.wounding()
  local eye = stand_at(2)
  local victim = rank(1, 1, 0)[1]
  victim:set_health(1e9)
  timed(0.5, function()
    for index = 1, 20 do
      local chest = victim:part("chest"):position()
      local hilt, tip, ahead = chest - { 0.1, 0, 0 }, chest + { 0.1, 0, 0 }, gore.vector(0, 0, 0.4)
      gore.shoot({ from = eye, to = chest, weapon = "shotgun", damage = 1, impulse = 0 })
      gore.wait(0.2)
      local weapon = index % 2 == 0 and "sword" or "club"
      gore.slash({ weapon = weapon, damage = 1, impulse = 0, from = { hilt + ahead, tip + ahead }, to = { hilt, tip } })
      gore.wait(0.2)
    end
  end)
  assert(victim:flesh("chest") < 0.9, "it lost little flesh")
end

function actions.sword()
  stand_at(2)
  local height = rank(1, 1, 0)[1]:part("chest"):position().y
  local hilt = { 0, height, 0.6 }
  timed(2, function()
    gore.slash({
      weapon = "sword",
      damage = 300,
      from = { hilt, { 0.9, height + 0.4, -0.5 } },
      to = { hilt, { -0.9, height - 0.4, -0.5 } },
    })
  end)
  assert(gore.counts().pieces > 0, "nothing was cut off")
end

function actions.xray()
  local eye = stand_at(30)
  local head = rank(1, 1, 0)[1]:part("head"):position()
  timed(8, function()
    gore.shoot({ from = eye, to = head, weapon = "sniper_rifle", damage = 900 })
    assert(gore.bulletcam.playing(), "there was no cam")
  end)
end

function actions.gib()
  gore.ground(false)
  gore.mesh({ model = "hills" })
  stand_at(8)
  local victim = rank(1, 1, 0)[1]
  timed(2, function() victim:gib() end)
end

function actions.grenade() grenade(6, 5) end

function actions.heap()
  stand_at(8)
  gore.budget({ corpses = 200 })
  for index = 1, 150 do
    local position = { 2 * math.random() - 1, 3, 2 * math.random() - 1 }
    gore.spawn("subject", { position = position, facing = index * 137 }):ragdoll()
    gore.wait(0.1)
  end
  gore.wait(10)
  timed(2, function() assert(#gore.shoot({ from = { 0, 1.6, 8 }, to = { 0, 0.3, 0 }, weapon = "pistol" }) > 0) end)
end

--- Every one of a crowd is killed at once.
local function element(damage_type, columns, rows, seconds)
  stand_at(10)
  local all = rank(columns, rows, 1.5)
  timed(seconds, function()
    for _, actor in ipairs(all) do
      actor:damage({ part = "chest", damage = 110, damage_type = damage_type, tears = false })
    end
  end)
end

function actions.fire() element("fire", 5, 4, 8) end

function actions.shock() element("shock", 5, 2, 4) end

function actions.frost() element("frost", 1, 1, 5) end

function actions.massacre()
  stand_at(50)
  local all = rank(25, 20, 2)
  timed(2, function() shoot_each(all, 110) end)
end

function actions.shotgun_in_20() actions.shotgun(19) end

function actions.grenade_in_20() grenade(5, 4) end

return function(name)
  gore.bulletcam.clear()
  gore.scene(actions[name])
end
