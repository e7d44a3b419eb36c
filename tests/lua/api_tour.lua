-- A scene that keeps one of each thing that scripts are given, for annotations_test.c.
-- luacheck: globals gore
local state, samples = gore.state, {}
state.samples = samples

local function keep(class, value) table.insert(samples, { class = class, value = assert(value, class) }) end

local ghoul = gore.enemy("ghoul", { extends = "zombie" })
keep("gore.Enemy", ghoul)
keep("gore.Weapon", gore.weapon("gun", {}))

for _, name in ipairs({ "spawn", "shot", "hit", "death", "sever", "glory_kill", "bulletcam_start" }) do
  gore.on(name, function(event) keep("gore.Event", event) end)
end

ghoul:on("death", function(victim, hit) keep("gore.DeathChance", gore.deaths.explain(victim, hit)[1]) end)

ghoul:glory_kill("rip", {
  when = function(situation) keep("gore.GlorySituation", situation) return true end,
  run = function(kill) keep("gore.Stump", kill:sever("head") and kill.victim:stumps()[1]) end,
})

gore.bulletcam.clear()
gore.bulletcam.sequence(function(cam)
  keep("gore.Bulletcam", cam)
  cam:play("flight", { seconds = 0.02, each = function(at) keep("gore.BulletcamMoment", at) end })
end)

gore.scene(function()
  local victim = gore.spawn("ghoul")
  keep("gore.Attacker", gore.attacker({ position = { 0, 0, 1.2 } }))
  keep("gore.Camera", gore.camera())
  keep("gore.Counts", gore.counts())
  keep("gore.Capsule", victim:capsules()[1])
  keep("gore.CastHit", gore.cast({ from = { 0, 1.6, 5 }, to = victim:part("head"):position() }))
  keep("gore.ViewCheck", gore.bulletcam.check({ position = { 0, 1, 5 }, target = { 0, 1, 0 } }))
  keep("gore.Attachment", victim:attachment(victim:attach({ model = "weapons/dart.glb", bone = "head" })))
  victim:stagger()
  keep("gore.GloryVerdict", gore.glory.explain({ victim = victim })[1])
  assert(gore.glory_kill({ victim = victim }))
  while gore.glory.playing() do gore.wait() end

  victim = gore.spawn("ghoul", { position = { 9, 0, 0 } })
  local shot = { from = { 9, 1.6, 40 }, to = victim:part("head"):position(), weapon = "sniper_rifle" }
  keep("gore.ShotExplanation", gore.bulletcam.explain(shot))
  gore.shoot(shot)
  gore.wait(0.5)
  state.actor = gore.spawn("ghoul")
end)
