local spec = require("spec")

gore.enemy("frail", { extends = "serpent", vital = { "head", "neck", "torso", "tail" } })
gore.enemy("stalwart", { extends = "serpent", health = 1e9 })

local function flying(enemy)
  local serpent = gore.spawn(enemy or "serpent", { position = { 0, 3, 0 } })
  serpent:chain({ head = "head", tail = "spine_20" })
  serpent:move({ velocity = { 0, 0, 4 } })
  gore.wait(1.5)
  return serpent
end

local function cut_at(serpent, bone)
  local pieces = serpent:cut({ point = serpent:bone(bone).position + { 0, 0, 0.1 }, normal = { 0, 0, 1 } })
  gore.wait(1)
  return pieces[1]
end

spec.case("a serpent that is only spawned stays where it is", function()
  local serpent = gore.spawn("serpent", { position = { 1, 0, 2 } })
  gore.wait(0.5)
  spec.near(serpent:position(), { 1, 0, 2 }, 0)
end)

spec.case("the whole length can be hit", function()
  local serpent = flying("stalwart")
  for _, part in ipairs(serpent:parts()) do
    local hit = gore.cast({ from = part:position() + { 3, 0, 0 }, to = part:position() })
    spec.equal(hit and hit.actor, serpent)
  end
end)

spec.case("cut in two, both halves fly, until the one with no head bleeds out", function()
  for _, bone in ipairs({ "spine_05", "spine_11" }) do -- either side of the part that the enemy keeps
    local serpent = flying()
    local piece = cut_at(serpent, bone)
    spec.holds(serpent:alive() and piece:alive() and not piece:limp() and not piece:is_piece(), bone)
    local front, back = serpent, piece
    if piece:has("head") then front, back = piece, serpent end
    spec.holds(back:velocity():length() > 3 and back:position().y > 1, "the tail must fly")
    gore.wait(8)
    spec.holds(front:alive() and back:limp() and not back:alive(), bone)
    front:remove()
  end
end)

spec.case("a script can have two ragdolls instead", function()
  local serpent = flying("frail")
  local piece = cut_at(serpent, "spine_10")
  spec.holds(serpent:limp() and piece:limp() and not serpent:alive() and not piece:alive())
end)

spec.case("it outlives the tip of its tail, which falls", function()
  local serpent = flying()
  local piece = cut_at(serpent, "spine_17")
  spec.holds(serpent:alive() and piece:limp())
end)

spec.case("it strikes from behind, retreats, and hides out of sight", function()
  local wall = gore.box({ position = { 0, 1, -6 }, size = { 14, 2, 0.3 } })
  local player = gore.attacker({ position = { 0, 0, 0 }, forward = { 0, 0, -1 } })
  local serpent = gore.spawn("serpent", { position = { 4, 0, -3 } })
  gore.start(gore.enemy_field(serpent, "behavior"), serpent)
  local deadline = gore.time() + 30
  while #spec.events("attack") == 0 and gore.time() < deadline do gore.wait() end
  spec.holds(serpent:position().z > 1, "it must come from behind")
  gore.wait(1)
  while serpent:velocity():length() > 0 and gore.time() < deadline do gore.wait(0.1) end
  spec.equal(#spec.events("attack"), 1)
  local seen = gore.cast({ from = player.eye, to = serpent:part("torso"):position() })
  spec.holds(seen and seen.body, "the wall must hide it")
  wall:remove()
end)

spec.case("mistakes are named", function()
  local serpent = gore.spawn("serpent")
  spec.fails("has no chain", serpent.blend_chain, serpent, 0)
  spec.fails('did you mean "head"', serpent.chain, serpent, { head = "haed", tail = "spine_20" })
  spec.fails("a line of 2 to", serpent.chain, serpent, { head = "head", tail = "head" })
  serpent:chain({ head = "head", tail = "spine_20" })
  spec.fails("must be a child", serpent.orbit, serpent, "spine_03", 90)
  spec.fails('"points"', serpent.follow, serpent, { points = { { 0, 1 } } })
  spec.fails('"speed"', serpent.follow, serpent, { points = { { 0, 1, 0 } }, speed = 0 })
  spec.equal(serpent:revive(10), false)
end)
