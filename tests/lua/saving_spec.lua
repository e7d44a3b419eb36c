-- Saving single actors, and seeded hits, from Lua.
local spec = require("spec")

spec.case("an actor comes back with its pieces and its data", function()
  local first, friend = gore.spawn("zombie"), gore.spawn("zombie", { position = { 4, 0, 0 } })
  first.data.arm, first.data.friend, first.data.count = first:sever("left_forearm"), friend, 3
  local copy, losses = gore.restore_actor(first:save())
  spec.equal(losses, nil)
  assert(copy and copy ~= first and copy:alive() and not copy:has("left_forearm"))
  spec.equal(copy.data.count, 3)
  spec.equal(copy.data.arm, copy:pieces()[1])
  spec.equal(copy.data.friend, nil) -- it was not in the save
end)

spec.case("a correction keeps the actor, and ends the death that was playing", function()
  local victim = gore.spawn("soldier")
  victim:ragdoll()
  gore.wait(4)
  local rested, place = victim:save(), victim:position()
  victim:remove()
  victim = gore.spawn("soldier", { position = { 3, 0, 0 } })
  victim.data.stale = true
  gore.shoot({ from = { 3, 1.3, 3 }, to = victim:part("chest"):position(), damage = 250 })
  gore.wait()
  spec.equal(gore.restore_actor(rested, victim), victim)
  gore.wait(2)
  assert(victim:resting() and victim:position():distance(place) < 1e-3 and not victim.data.stale)
end)

spec.case("a piece and a whole enemy do not correct each other", function()
  local enemy = gore.spawn("zombie")
  local arm = assert(enemy:sever("left_forearm"))
  local actors = #gore.actors()
  spec.equal(select(2, gore.restore_actor(arm:save(), enemy)), "a saved piece cannot correct an enemy")
  spec.equal(select(2, gore.restore_actor(enemy:save(), arm)), "a saved enemy cannot correct a piece")
  spec.holds(enemy:alive() and enemy:pieces()[1] == arm and #gore.actors() == actors)
  spec.equal(gore.restore_actor(arm:save(), arm), arm)
end)

spec.case("bytes that are no save give a reason", function()
  local actor, reason = gore.restore_actor("GORESAVE")
  assert(actor == nil and reason and reason:find("cut short"))
end)

spec.case("a seed picks the same death twice running, and leaves the world's numbers alone", function()
  local names = {}
  for index = 1, 2 do
    local victim = gore.spawn("soldier", { position = { 5 * index, 0, 0 } })
    local chest = victim:part("chest"):position()
    local hits = gore.shoot({ from = chest + { 0, 0, 3 }, to = chest, damage = 250, seed = 2 ^ 40 })
    spec.equal(hits[1].seed, 2 ^ 40)
    math.randomseed(7)
    local expected = math.random()
    math.randomseed(7)
    gore.wait(0.3)
    spec.equal(math.random(), expected)
    names[index] = victim.data.death.name
  end
  spec.equal(names[1], names[2])
end)
