local spec = require("spec")

gore.enemy("marked", {
  extends = "zombie",
  markers = {
    walk = { { 0, "left" }, { 0.7, "right" } },
    death = { { 0.5, "sever head" }, { 0.9, "drop" } },
  },
}):on("death", function(victim) victim:play("death") end)

spec.case("root motion moves the actor under its hips, and the body goes where the clip has it", function()
  local still, moved = gore.spawn("zombie", { facing = 70 }), gore.spawn("zombie", { facing = 70 })
  local seconds = still:play("death", { fade = 0 })
  moved:play("death", { fade = 0, root_motion = true })
  local hips = moved:part("pelvis"):pivot()
  for _ = 1, seconds * 10 + 2 do
    gore.wait(0.1)
    for _, part in ipairs({ "head", "left_foot" }) do
      spec.near(moved:part(part):position(), still:part(part):position(), 0.002)
    end
  end
  local travel = (still:part("pelvis"):pivot() - hips):flat()
  spec.holds(travel:length() > 0.3, "this clip does not travel")
  spec.near(moved:position(), travel, 0.03)
end)

spec.case("a clip that loops travels on, lap after lap, until a wall stops it", function()
  local actor = gore.spawn("zombie")
  local seconds = actor:play("death", { fade = 0, root_motion = true, loop = true, speed = 4 })
  gore.wait(seconds)
  local lap = actor:position():length()
  gore.wait(seconds)
  spec.near(actor:position():length(), 2 * lap, 0.1)
  local wall = gore.box({ position = { 0, 1, 3 * lap + 0.1 }, size = { 20, 2, 0.2 } })
  gore.wait(3 * seconds)
  spec.near(actor:position().z, 3 * lap - 0.2, 0.05)
  wall:remove()
end)

spec.case("each marker is raised once a lap, at its time", function()
  local start = gore.time()
  gore.spawn("marked"):play("walk", { speed = 2 })
  gore.wait(1.3)
  local markers = spec.events("marker")
  spec.equal(#markers, 4)
  for index, marker in ipairs(markers) do
    spec.equal(marker.name, index % 2 == 1 and "left" or "right")
    spec.equal(marker.cause, "walk")
    spec.near(marker.time - start, (index - 1) * 0.35, 1.1 / 60)
  end
end)

spec.case("markers sever an enemy, and hand it to physics", function()
  local actor = gore.spawn("marked")
  actor:kill()
  gore.wait(0.45)
  spec.holds(actor:has("head"))
  gore.wait(0.1)
  spec.holds(not actor:has("head") and not actor:limp())
  gore.wait(0.4)
  spec.holds(actor:limp())
end)
