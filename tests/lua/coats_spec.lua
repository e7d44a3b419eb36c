-- Coats: how they spread, layer, follow pieces, and stop bleeding.
local spec = require("spec")

gore.enemy("giant", { extends = "zombie", height = 3.6 })

spec.case("a coat with no point fades in evenly, and comes off one part", function()
  local victim = gore.spawn("zombie")
  victim:coat("wet", { amount = 0.8, seconds = 0.2 })
  gore.wait(0.1)
  spec.near(victim:coated("wet", "head"), 0.4, 0.07)
  spec.near(victim:coated("wet", "left_foot"), 0.4, 0.07)
  gore.wait(0.15)
  victim:coat("wet", { amount = 0, part = "arm" })
  spec.near(victim:coated("wet", "chest"), 0.8, 1e-6)
  spec.equal(victim:coated("wet", "left_hand") + victim:coated("wet", "right_forearm") + victim:coated("char"), 0)
end)

spec.case("a front reaches near flesh first, and goes on spreading over a piece", function()
  local victim = gore.spawn("zombie")
  victim:coat("char", { point = victim:part("head"):position(), seconds = 0.6 })
  gore.wait(0.2)
  spec.equal(victim:coated("char", "head"), 1)
  spec.equal(victim:coated("char", "left_shin"), 0)
  local leg = victim:sever("left_shin")
  gore.wait(0.45)
  spec.equal(leg:coated("char"), 1)
end)

spec.case("a radius is in metres at any size, and the spot moves with the body", function()
  for _, enemy in ipairs({ "zombie", "giant" }) do
    local victim = gore.spawn(enemy)
    victim:coat("glow", { point = victim:part("chest"):position(), radius = 0.1 })
    victim:place({ position = { 5, 0, 0 }, facing = 90 })
    local chest = victim:part("chest"):position()
    spec.equal(victim:coated("glow", chest + { 0, 0.04, 0 }), 1)
    spec.equal(victim:coated("glow", chest + { 0, 0.12, 0 }), 0)
  end
end)

spec.case("a part's coat follows it onto a piece, and a body's does not", function()
  local victim = gore.spawn("zombie")
  local arm = victim:sever("left_upper_arm")
  victim:coat("frost")
  victim:coat("tint", { part = "left_hand", color = "#00ff00" })
  spec.equal(arm:coated("frost"), 0)
  spec.equal(arm:coated("tint", "left_hand"), 1)
end)

spec.case("a flood of strokes loses neither other kinds, nor parts, nor its own progress", function()
  local victim = gore.spawn("zombie")
  for _, part in ipairs(victim:parts()) do victim:coat("tint", { part = part }) end
  for _ = 1, 30 do
    victim:coat("char", { point = victim:part("head"):position(), seconds = 0.4 })
    victim:coat("wet", { seconds = 1 })
    gore.wait()
  end
  spec.near(victim:coated("tint"), 1, 1e-6)
  spec.near(victim:coated("char"), 1, 1e-6)
  spec.holds(victim:coated("wet") > 0.5, "one fade alone would be half done")
end)

spec.case("organs are frozen in", function()
  local warm, frozen = gore.spawn("zombie"), gore.spawn("zombie", { position = { 3, 0, 0 } })
  frozen:coat("frost")
  local organs = 9 -- a brain, a heart, a liver, and two each of eyes, lungs and kidneys
  spec.holds(#warm:gib() - #frozen:gib() >= organs)
end)

spec.case("mistakes are named", function()
  local victim = gore.spawn("zombie")
  spec.fails('did you mean "frost"', victim.coat, victim, "frots")
  spec.fails('did you mean "head"', victim.coat, victim, "glow", { part = "haed" })
  spec.fails('needs a "point"', victim.coat, victim, "glow", { radius = 1 })
end)
