local spec = require("spec")

gore.fallbacks({ clips = { run = { model = "zombie.glb", clip = "death" }, death_forward = false } })
gore.enemy("refuser", { extends = "soldier", clips = { run = false } })

spec.case("a script names the clip that humanoids borrow for a role", function()
  local lent = gore.spawn("zombie"):play("death")
  spec.holds(lent > 0.5, "the zombie has no death to lend")
  spec.equal(gore.spawn("soldier"):play("run", { loop = false }), lent)
end)

spec.case("a fallback can be taken away, or turned down by one enemy", function()
  spec.equal(gore.spawn("soldier"):play("death_forward"), 0)
  spec.equal(gore.spawn("refuser"):play("run"), 0)
end)
