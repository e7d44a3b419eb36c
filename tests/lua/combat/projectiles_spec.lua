local spec = require("spec")

local weighed
gore.enemy("counted", {
  extends = "zombie",
  hit_weights = function(hit)
    weighed[#weighed + 1] = hit.point
    return 2
  end,
})
gore.weapon("drifting", { damage = 1, muzzle_speed = 1 })

for _, damage in ipairs({ 1, 500 }) do
  spec.case("an ordinary hit of " .. damage .. " is weighed once, where it meets the skin", function()
    local actor = gore.spawn("counted")
    local chest = actor:part("chest"):position()
    weighed = {}
    gore.shoot({ from = chest + { 0, 0, 3 }, to = chest, damage = damage })
    gore.wait()
    local hit = spec.events("hit")[1].hit
    spec.equal(#weighed, 1)
    spec.near(weighed[1], hit.point, 1e-6)
    spec.near(hit.damage, 2 * damage, 1e-3)
  end)
end

spec.case("a shot that is refused for want of room raises no event", function()
  local shot = { from = { 0, 500, 0 }, to = { 0, 501, 0 }, weapon = "drifting", bulletcam = false }
  for _ = 1, 4096 do gore.shoot(shot) end
  local fired, problem = pcall(gore.shoot, shot)
  gore.wait()
  spec.equal(fired, false)
  assert(problem:find("4096 bullets are in flight", 1, true), problem)
  spec.equal(#spec.events("shot"), 4096)
end)

spec.case("a shot meets bodies nearest first, whatever their slots, and is clear up to the first", function()
  local far = gore.spawn("zombie", { position = { 0, 0, -6 } })
  local near = gore.spawn("zombie")
  local between = gore.spawn("zombie", { position = { 0, 0, -0.6 } })
  local chest = near:part("chest"):position()
  local hits = gore.shoot({ from = chest + { 0, 0, 3 }, to = chest, damage = 1, penetration = 5 })
  gore.wait()
  spec.equal(#hits, 3)
  for index, actor in ipairs({ near, between, far }) do spec.equal(hits[index].actor, actor) end
  spec.near(spec.events("shot")[1].distance, hits[1].distance, 0.05)
end)

spec.case("a shot that meets no body is clear up to the level", function()
  gore.shoot({ from = { 0, 3, 0 }, to = { 4, 0, 0 } })
  gore.wait()
  spec.near(spec.events("shot")[1].distance, 5, 0.01)
end)
