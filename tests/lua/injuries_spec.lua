local chase = require("behaviors.chase")
local spec = require("spec")

gore.enemy("patient", {
  extends = "soldier",
  health = 1000,
  injured_at = 0.02,
  writhe_seconds = 2,
  sever_at = false,
  gib_at = false,
})

local function shoot(actor, point, damage)
  gore.shoot({ from = point + actor:forward(), to = point, damage = damage, impulse = 20, bulletcam = false })
end

spec.case("a clip's phase can be read, and held", function()
  local actor = gore.spawn("patient")
  actor:play("walk", { fade = 0 })
  gore.wait(0.25)
  local clip = actor:clip()
  spec.equal(clip.name, "walk")
  spec.near(clip.phase * clip.duration, 0.25, 0.02)
  actor:set_clip_speed(0)
  local foot = actor:part("left_foot"):position()
  gore.wait(0.3)
  spec.equal(actor:clip().phase, clip.phase)
  spec.near(actor:part("left_foot"):position(), foot, 1e-5)
  spec.equal(actor:play("attack", { start = 0.2, speed = 0 }), math.huge)
  gore.wait(0.3)
  spec.near(actor:clip().phase * actor:clip().duration, 0.2, 1e-5)
  spec.fails("speed", actor.set_clip_speed, actor, -1)
end)

spec.case("a walk has two footfalls a cycle, left and right by turns, and an idle none", function()
  for _, enemy in ipairs({ "soldier", "zombie" }) do
    for role, each_cycle in pairs({ walk = 2, idle = 0 }) do
      local actor, silent = gore.spawn(enemy), gore.spawn(enemy)
      silent:play(role)
      actor:play(role, { fade = 0 })
      actor:report_footfalls(true)
      gore.wait(actor:clip().duration)
      local heard = #spec.events("footfall")
      gore.wait(actor:clip().duration * 2)
      local falls = spec.events("footfall")
      spec.equal(("%s %s %d"):format(enemy, role, #falls - heard), ("%s %s %d"):format(enemy, role, each_cycle * 2))
      for index = heard + 2, #falls do
        spec.holds(falls[index].actor == actor and falls[index].part ~= falls[index - 1].part)
      end
      actor:remove()
      silent:remove()
    end
  end
end)

spec.case("a hurt leg limps: it is slower, and spends less time on that leg", function()
  gore.attacker({ position = { 0, 0, 50 } })
  local actor = gore.spawn("patient")
  gore.start(chase, actor)
  shoot(actor, actor:part("left_thigh"):position(), 40)
  gore.wait(2)
  local start, heard = actor:position(), #spec.events("footfall")
  gore.wait(4)
  spec.holds(actor:position():distance(start) < 4 * gore.enemy_field(actor, "walk_speed") * 0.8)
  local falls, stance = spec.events("footfall"), {}
  for index = heard + 2, #falls do stance[falls[index - 1].part] = falls[index].time - falls[index - 1].time end
  spec.holds(stance.left_foot < stance.right_foot * 0.8)
  require("reactions.injuries").heal(actor)
  gore.wait(0.5)
  spec.near(actor:velocity():length(), gore.enemy_field(actor, "walk_speed"), 0.01)
  spec.equal(actor:clip().speed, 1)
end)

spec.case("a hurt arm is held and then hangs, and still does after a restore", function()
  local actor = gore.spawn("patient")
  actor:play("walk")
  gore.wait(0.3)
  actor:damage({ part = "left_upper_arm", damage = 60, impulse = 20 })
  gore.wait(1)
  local function grip() return actor:part("right_hand"):position():distance(actor:part("left_upper_arm"):position()) end
  spec.holds(grip() < 0.2)
  local bytes = actor:save()
  actor:remove()
  actor = gore.restore_actor(bytes)
  gore.wait(3.6)
  spec.holds(grip() > 0.25)
  local function swing(side)
    local least, most = math.huge, -math.huge
    for _ = 1, 70 do
      gore.wait()
      local arm = actor:part(side .. "_hand"):pivot() - actor:part(side .. "_upper_arm"):pivot()
      least, most = math.min(least, arm.z), math.max(most, arm.z)
    end
    return most - least
  end
  spec.holds(swing("left") < swing("right") / 2, "it swings its hurt arm")
end)

spec.case("a gut shot leaves it writhing, unable to attack, until it gets up", function()
  local actor = gore.spawn("patient")
  gore.attacker({ position = { 0, 0, 1 } })
  shoot(actor, actor:part("pelvis"):pivot() + { 0, 0.1, 0 }, 100)
  gore.wait(1)
  local bytes = actor:save()
  actor:remove()
  actor = gore.restore_actor(bytes)
  local path, knee = 0, actor:part("left_shin"):pivot()
  for _ = 1, 80 do
    gore.wait()
    spec.holds(actor:down() and not actor:attack(10))
    path, knee = path + knee:distance(actor:part("left_shin"):pivot()), actor:part("left_shin"):pivot()
  end
  spec.holds(path > 0.3, "it lay still")
  gore.wait(7)
  spec.holds(actor:alive() and not actor:down())
end)
