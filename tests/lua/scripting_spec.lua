local spec = require("spec")

local trail = {}
local function note(word) table.insert(trail, word) end

gore.enemy("early", { extends = "late", health = 7 })
gore.enemy("late", { extends = "zombie", height = 1, hit_weights = { head = 3 } })
  :on("spawn", function(actor)
    note("spawn")
    while true do
      gore.wait(0.1)
      actor.data.beats = (actor.data.beats or 0) + 1
      note("beat")
    end
  end)
gore.enemy("actor_out", { extends = "zombie" }):on("death", function(victim) victim:play("death") end)
gore.enemy("recast", { extends = "zombie", clips = { idle = "death", walk = false } })
gore.enemy("lender", { model = "soldier.glb" })
gore.enemy("borrower", { extends = "zombie", clip_files = { "soldier.glb" } })
gore.enemy("reshaped", {
  extends = "zombie",
  mass = 200,
  forward = { 0, 0, -1 },
  parts = { left_hand = false, head = { zone = "tail" } },
  organs = { heart = false, core = { part = "pelvis" } },
})
gore.on("ping", function(event) note(event.fields.word) end)

spec.case("a definition inherits what it does not say, from one declared later too", function()
  local enemy = gore.spawn("early")
  spec.equal(enemy:max_health(), 7)
  spec.near(enemy:height(), 1, 1e-5)
  spec.equal(enemy.enemy, "early")
end)

spec.case("a handler starts when the caller yields, and ends with its actor", function()
  trail = {}
  local enemy = gore.spawn("late")
  gore.emit("ping", { word = "ping" })
  note("caller")
  gore.wait(0.25)
  spec.equal(table.concat(trail, " "), "caller spawn ping beat beat")
  spec.equal(enemy.data.beats, 2)
  enemy:remove()
  gore.wait(0.3)
  spec.equal(#trail, 5)
end)

spec.case("waits count game time, or real time", function()
  local start = gore.time()
  gore.wait()
  spec.near(gore.time() - start, 1 / 60, 1e-9)
  gore.time_scale(0.25)
  start = gore.time()
  gore.wait(0.5)
  spec.near(gore.time() - start, 0.5, 1e-9)
  gore.wait_unslowed(1)
  spec.near(gore.time() - start, 0.75, 1e-9)
end)

spec.case("a death clip that a handler starts plays out before the body goes limp", function()
  local victim = gore.spawn("actor_out")
  local seconds = gore.spawn("zombie", { position = { 9, 0, 0 } }):play("death")
  victim:kill()
  gore.wait(seconds - 0.1)
  spec.holds(not victim:alive() and not victim:limp())
  gore.wait(0.2)
  spec.holds(victim:limp())
end)

spec.case("a cross-fade moves no faster than its length allows", function()
  local enemy = gore.spawn("zombie")
  local last, start = enemy:part("head"):position(), enemy:part("head"):position()
  enemy:play("death", { start = 10, fade = 1 })
  for _ = 1, 60 do
    gore.wait()
    spec.near(enemy:part("head"):position(), last, 0.09)
    last = enemy:part("head"):position()
  end
  spec.holds(start.y - last.y > 1)
end)

spec.case("an additive layer moves the pose and then leaves it as it was", function()
  local plain, layered = gore.spawn("zombie"), gore.spawn("zombie")
  local function gap() return plain:part("head"):position():distance(layered:part("head"):position()) end
  plain:play("walk", { fade = 0 })
  layered:play("walk", { fade = 0 })
  local seconds = layered:play("hit", { additive = true, fade = 0.05 })
  gore.wait(seconds / 3)
  spec.holds(gap() > 0.02)
  gore.wait(seconds)
  spec.near(gap(), 0, 1e-5)
end)

spec.case("roles can be recast, and clips taken from other files", function()
  local enemy = gore.spawn("recast")
  spec.equal(enemy:play("walk"), 0)
  spec.equal(enemy:play("idle"), gore.spawn("zombie"):play("death"))
  spec.equal(gore.spawn("borrower"):play("death"), gore.spawn("lender"):play("death"))
end)

spec.case("overrides reach the anatomy", function()
  local enemy = gore.spawn("reshaped")
  spec.near(enemy:mass(), 200, 0.5)
  spec.holds(#enemy:parts() == 14 and enemy:part("head").zone == "tail")
  spec.holds(enemy:has("core") and not enemy:has("heart"))
  spec.holds(enemy:part("head"):position().z < 0, "it should be hunched the other way")
end)

spec.case("pairs and next go in order", function()
  local first, second = gore.spawn("zombie"), gore.spawn("zombie")
  local subject = { b = "e", [2] = "b", a = "d", [second] = "h", [true] = "f", [-1] = "a", [first] = "g", [2.5] = "c" }
  local by_pairs, by_next = "", ""
  for _, value in pairs(subject) do by_pairs = by_pairs .. value end
  for _, value in next, subject do by_next = by_next .. value end
  spec.equal(by_pairs .. by_next, "abcdefghabcdefgh")
end)

spec.case("math.random keeps to its range, and repeats from a seed", function()
  local seen = {}
  for _ = 1, 200 do seen[math.random(-1, 1)] = true end
  spec.holds(seen[-1] and seen[0] and seen[1] and not seen[2] and not seen[-2])
  math.randomseed(5)
  local first = math.random()
  math.randomseed(5)
  spec.equal(math.random(), first)
end)

spec.case("vectors do arithmetic with vectors, lists and numbers", function()
  local v = gore.vector(1, 2, 2)
  spec.equal(({ 1, 1, 1 }) + v * 2 - v / 1, gore.vector(2, 3, 3))
  spec.equal(v:length(), 3)
  spec.equal(gore.vector(1, 0, 0):cross({ 0, 1, 0 }), gore.vector(0, 0, 1))
  spec.near(gore.vector(0, 0, 1):rotated({ 0, 1, 0 }, 90), { 1, 0, 0 }, 1e-9)
end)
