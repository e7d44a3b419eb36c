-- A scene with much of what a save holds; saved_fight.lua has the rest. In tests/fuzz/cases/save, world_v1.save and
-- actor_v1.save came from it.
-- luacheck: globals gore
local state = gore.state
state.ledger = state.ledger or {}
local ledger = state.ledger
state.kills = 0

gore.on("death", function() state.kills = state.kills + 1 end)

--- What a restored world must still know.
gore.on("ask", function()
  local corpse = state.corpse
  gore.emit("answer", {
    kills = state.kills, note = corpse.data.note, shared = corpse.data.ledger == ledger, loops = ledger.self == ledger,
    third = ledger.third == 1 / 3, bytes = ledger.bytes == "a\0b", aim = ledger.aim:length(),
    by_actor = ledger[state.walker], gone = not state.gone:exists() and state.gone.enemy, hand = state.hand.name,
    hand_is_off = state.hand:position():distance(corpse:position()) > 0.5, rope = state.rope:exists(),
    crate = math.floor(state.crate:position().y * 100 + 0.5), helmet = state.walker:wears("helmet"),
    weapon = gore.wield(), callback = state.callback == nil,
  })
end)

gore.scene(function(restored)
  if restored then return end
  gore.attacker({ position = { 0, 0, 5 } })
  gore.camera({ position = { 1.2, 2.6, 4.2 }, target = { 0, 0.3, -0.4 } })
  gore.wield("shotgun")
  gore.light({ position = { 0, 2, 1 }, color = { 2, 1.4, 1 } })
  gore.box({ position = { 0, 1.25, -2 }, size = { 7, 2.5, 0.3 }, surface = "brick", color = "#8c6a58" })
  gore.mesh({ model = "platform.obj", position = { 30, 0, 0 } })
  state.crate = gore.box({ position = { 2.4, 1, 1 }, size = { 0.5, 0.5, 0.5 }, mass = 8, surface = "wood" })

  local corpse = gore.spawn("zombie", { position = { 0, 0, -0.6 } })
  state.corpse, state.hand, corpse.data.note, corpse.data.ledger = corpse, corpse:part("left_hand"), "first", ledger
  corpse:sever("left_forearm", { velocity = { 2, 1, 1 } })
  gore.shoot({ from = { 0, 1.3, 2 }, to = corpse:part("chest"):position(), weapon = "pistol" })
  corpse:cut({ point = corpse:part("chest"):position(), normal = { 0.5, 1, 0.2 } })
  corpse:trail_guts({ point = corpse:position() + { 0, 1.1, 0 } })

  local hanged = gore.spawn("soldier", { position = { -2.2, 0.4, -1 } })
  hanged:ragdoll()
  state.rope = gore.constraint({ kind = "rope", a = hanged:part("right_foot"), other_point = { -2.2, 1.6, -1 } })

  local walker = gore.spawn("soldier", { position = { 1.8, 0, -1.2 } })
  walker:shed("helmet", { velocity = { -1, 1, 2 } })
  walker:sever("right_forearm")
  walker:look_at({ target = { 0, 0, 0 } })
  state.walker, ledger[walker] = walker, "walks"
  gore.spawn("zombie", { position = { -1, 0, 1.5 } }):burst("head")

  local serpent = gore.spawn("serpent", { position = { 0, 2.2, -6 } })
  serpent:chain({ head = "head", tail = "spine_20" })
  serpent:orbit("coil_03", 200)
  serpent:follow({ points = { { 3, 4, -5 }, { 0, 3.5, -8 }, { -3, 4, -5 } }, speed = 3, loop = true })

  state.gone = gore.spawn("soldier", { position = { 9, 0, 9 } })
  state.gone:remove()
  ledger.self, ledger.third, ledger.bytes, ledger.aim = ledger, 1 / 3, "a\0b", gore.vector(3, 4, 0)
  state.callback = print
  gore.wait(5)
  walker:walk({ to = { 1.8, 0, 20 } })
  gore.wait(0.3)
end)
