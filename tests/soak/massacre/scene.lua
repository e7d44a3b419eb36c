-- Kills at random, in every way there is, until tests/unit/robustness/soak_test.c has counted enough.
local chance = require("massacre.chance")
local courtyard = require("levels.courtyard")
local harms = require("massacre.harms")
local meddling = require("massacre.meddling")

local pick = chance.pick
local half_width, most_living = 13, 10
local kinds = {
  "zombie", "zombie", "soldier", "soldier", "demon", "demon", "crawler", "knight", "knight", "changeling", "changeling",
  "serpent", "robot", "skeleton", "gargoyle", "ooze", "cyborg",
}

gore.bulletcam.clear()
gore.bulletcam.rule("sometimes", function() return 0.6 end)

--- Others harm the victim of a glory kill only now and then.
---@type gore.Actor?
local performer

local function glory_kill(victim, part)
  victim:stagger()
  performer = victim
  gore.hero({ view = pick({ "first", "third" }) })
  local weapon = pick({ "fist", "knife", "sword", "pistol", "shotgun", "chainsaw" })
  local request = { victim = victim, from = chance.near(part, 1.3), aim = part:position(), weapon = weapon }
  -- Few places suit a pair of clips, which would hardly ever be chosen.
  if math.random() < 0.25 then request.force = pick({ "knee_breaker", "wishbone" }) end
  if not gore.glory_kill(request) then return victim:kill() end
  if math.random() < 0.2 then
    gore.wait(math.random())
    gore.glory.cancel()
  end
end

local function harm(victim, part)
  pick(harms)(victim, part)
  gore.wait_unslowed(0.1)
  if victim:alive() and math.random() < 0.7 then victim:kill() end
end

--- What is thrown over the walls lands on the ground outside, which is part of the level too.
local function check_places()
  for _, actor in ipairs(gore.actors()) do
    local at = chance.from_middle(actor:position())
    if not (at.y > -0.5 and at:length() < 40 * half_width) then
      error(("a %s is outside the level, at %s"):format(actor.enemy, tostring(at)))
    end
  end
end

local function choose_victim()
  local living = {}
  for _, actor in ipairs(gore.actors()) do
    if actor:alive() and actor ~= performer then living[#living + 1] = actor end
  end
  if #living < most_living then
    local position = chance.in_courtyard({ math.random() * 10 - 5, 0, math.random() * 8 - 2 })
    living[#living + 1] = gore.spawn(pick(kinds), { position = position, facing = math.random(360) })
  end
  return pick(math.random() < 0.8 and living or gore.actors())
end

---@param act fun(victim: gore.Actor, part: gore.Part)
---@param victim gore.Actor
local function start(act, victim)
  gore.start(function()
    if not victim:exists() then return end
    if #victim:parts() > 0 then return act(victim, pick(victim:parts())) end
    -- A loose organ has no parts.
    local weapon = pick({ "pistol", "acid", "sword", "flamethrower", "arc_gun", "frost_gun", "bolt_gun", "darts" })
    gore.shoot({ from = victim:position() + { 0.1, 0.5, 0 }, to = victim:position(), weapon = weapon })
  end)
end

local function massacre()
  while true do
    gore.wait()
    check_places()
    gore.state.ticks = gore.state.ticks + 1
    if math.random() < 0.5 then start(pick(meddling), choose_victim()) end
    local victim = choose_victim()
    -- No cam starts during a glory kill, so those come only in every other stretch.
    local is_glory = gore.state.ticks % 300 < 150 and victim:alive() and not gore.glory.playing()
    start(is_glory and glory_kill or harm, victim)
    if gore.bulletcam.playing() and math.random() < 0.03 then gore.bulletcam.skip() end
  end
end

gore.on("world_restore", massacre)

gore.scene(function(restored)
  if restored then return end
  courtyard()
  gore.budget({ corpses = 8, pieces = 50 })
  gore.attacker({ position = { 0, 0, 8 } })
  gore.state.ticks = 0
  gore.state.marker = gore.sphere({ position = { 0, 0, 0 }, radius = 0.1, solid = false, visible = false })
  massacre()
end)
