-- Kills at random, in every way there is, until tests/unit/robustness/soak_test.c has counted enough.
local courtyard = require("levels.courtyard")

local half_width, most_living = 13, 10
local eye = gore.vector(0, 1.6, 8)

gore.bulletcam.clear()
gore.bulletcam.rule("sometimes", function() return 0.4 end)

local function pick(list) return list[math.random(#list)] end

local function direction()
  return gore.vector(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5):normalized()
end

--- A place that is clear of the level, from which the part can be seen.
local function near(part, metres)
  local from = part:position() + direction():flat():normalized() * metres + { 0, 0.4, 0 }
  local wall = gore.cast({ from = part:position(), to = from })
  if wall then from = part:position():lerp(wall.point, 0.8) end
  return from + { 0, 0.01, 0 }
end

local function use_weapon(_, part)
  local from = near(part, 1.5)
  gore.attacker({ position = from - { 0, 1.6, 0 }, eye = from, forward = part:position() - from })
  gore.wield(pick({ "pistol", "rifle", "shotgun", "sniper_rifle", "cutter", "acid", "grenade", "sword", "club",
    "flamethrower", "arc_gun", "frost_gun", "bolt_gun" }))
  gore.pull_trigger()
end

local harms = {
  use_weapon,
  use_weapon,
  function(_, part)
    local weapon = pick({ "pistol", "rifle", "shotgun", "sniper_rifle", "cutter", "acid" })
    gore.shoot({ from = near(part, 3), to = part:position(), weapon = weapon, damage = math.random(50, 400) })
  end,
  function(_, part) gore.shoot({ from = eye, to = part:position(), weapon = "sniper_rifle", damage = 900 }) end,
  function(_, part)
    local at, along, across = part:position(), direction() * 0.6, direction() * 0.7
    gore.slash({
      from = { at - along - across, at + along - across },
      to = { at - along + across, at + along + across },
      weapon = "sword",
    })
  end,
  function(_, part) gore.explode({ position = near(part, 0.7), radius = 2 }) end,
  function(victim, part) victim:cut({ point = part:position(), normal = direction() }) end,
  function(victim, part) victim:sever(part, { velocity = direction() * 4 }) end,
  function(victim, part) victim:burst(part) end,
  function(victim) pcall(victim.fracture, victim, pick({ "forearm", "upper_arm", "thigh", "shin", "jaw" })) end,
  function(victim) pcall(victim.dangle, victim, 2) end,
  function(victim) pcall(victim.rip_out, victim, pick({ "heart", "eye", "jaw", "guts" })) end,
  function(victim, part)
    for _ = 1, 6 do victim:wound({ point = part:position(), kind = pick({ "cavity", "gash", "bruise", "burn" }) }) end
    victim:damage({ part = part.name, damage = 300 * victim:flesh(part) })
  end,
  function(victim) victim:kill() end,
  function(victim) victim:remove() end,
}

local function glory_kill(victim, part)
  victim:stagger()
  victim.data.is_performing = true -- so that others harm it only now and then
  local weapon = pick({ "fist", "knife", "sword", "pistol", "shotgun", "chainsaw" })
  if not gore.glory_kill({ victim = victim, from = near(part, 1.3), aim = part:position(), weapon = weapon }) then
    return victim:kill()
  end
  if math.random() < 0.2 then
    gore.wait(math.random())
    gore.glory.cancel()
  end
end

--- What is thrown over the walls lands on the ground outside, which is part of the level too.
local function check_places()
  for _, actor in ipairs(gore.actors()) do
    local at = actor:position()
    if not (at.y > -0.5 and at:length() < 40 * half_width) then
      error(("a %s is outside the level, at %s"):format(actor:kind(), tostring(at)))
    end
  end
end

local function choose_victim()
  local living = {}
  for _, actor in ipairs(gore.actors()) do
    if actor:alive() and not actor.data.is_performing then living[#living + 1] = actor end
  end
  if #living < most_living then
    local kind = math.random() < 0.05 and "serpent" or pick({ "zombie", "zombie", "soldier", "demon", "crawler" })
    local place = { position = { math.random() * 10 - 5, 0, math.random() * 8 - 2 }, facing = math.random(360) }
    living[#living + 1] = gore.spawn(kind, place)
  end
  return pick(math.random() < 0.9 and living or gore.actors())
end

gore.scene(function()
  courtyard()
  gore.budget({ corpses = 8, pieces = 50 })
  gore.attacker({ position = eye:flat(), eye = eye })
  for tick = 1, math.huge do
    local victim = choose_victim()
    local parts = victim:parts() -- a loose organ has none
    if #parts > 0 then
      -- No cam starts during a glory kill, so those come only in every other stretch.
      local is_glory = tick % 300 < 150 and victim:alive() and not gore.glory.playing()
      gore.start(function()
        if victim:exists() and #victim:parts() > 0 then
          (is_glory and glory_kill or pick(harms))(victim, pick(victim:parts()))
          gore.wait_unslowed(0.1)
          if victim:exists() and victim:alive() and not is_glory and math.random() < 0.7 then victim:kill() end
        end
      end)
    end
    if gore.bulletcam.playing() and math.random() < 0.03 then gore.bulletcam.skip() end
    gore.wait()
    check_places()
  end
end)
