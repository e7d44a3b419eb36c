local spec = require("spec")
local turns = require("effects.turns")

local heard = {}
turns.on("gib", function(event) table.insert(heard, { actor = event.actor, late = gore.time() - event.time }) end)

local function gib_many(count)
  local all = {}
  heard = {}
  for index = 1, count do all[index] = gore.spawn("zombie", { position = { 3 * index, 0, 0 } }) end
  gore.wait()
  for _, actor in ipairs(all) do actor:gib() end
  return all
end

spec.case("a lone event is passed on in its own tick", function()
  gib_many(1)
  gore.wait(0.3)
  spec.equal(#heard, 1)
  spec.equal(heard[1].late, 0)
end)

spec.case("of many, each is passed on once, in order and soon", function()
  local all = gib_many(12)
  gore.wait(0.5)
  spec.equal(#heard, #all)
  for index, actor in ipairs(all) do spec.equal(heard[index].actor, actor) end
  spec.holds(heard[#heard].late > heard[2].late and heard[2].late > 0 and heard[#heard].late < 0.25)
end)

spec.case("none is lost while game time stands still", function()
  local all = {}
  heard = {}
  for index = 1, 6 do all[index] = gore.spawn("zombie", { position = { 3 * index, 0, 0 } }) end
  gore.time_scale(0)
  for first = 1, 4, 3 do
    for index = first, first + 2 do all[index]:gib() end
    gore.wait_unslowed(0.3)
  end
  gore.time_scale(1)
  spec.equal(#heard, #all)
end)
