local spec = require("spec")

local function dummy(name, fields)
  fields.extends, fields.health = fields.extends or "zombie", fields.health or 1e9
  return gore.enemy(name, fields)
end

dummy("weighted", { hit_weights = { head = 7, arm = 0.5, forearm = 0.25, left_forearm = 0.125, torso = 3, heart = 9 } })
dummy("heir", { extends = "weighted", hit_weights = { torso = 2 } })
dummy("by_rule", {
  hit_weights = function(hit, victim) return hit.zone == "head" and victim.data.weight or nil end,
})
dummy("even", { hit_weights = function() return 1 end })
dummy("mortal", { extends = "even", health = 100, sever_at = false, burst_at = false })
dummy("brittle", { health = 100, sever_at = { arm = 0.1, head = false, neck = false, leg = false, chest = false } })
dummy("by_leg_rule", { hit_weights = { leg = function(hit) return hit.distance + hit.base_damage end } })
dummy("heir_of_rule", { extends = "by_leg_rule", hit_weights = { head = 2 } })
gore.weapon("needle", { damage = 10, impulse = 0, hit_weights = { head = 0.5 } })
gore.weapon("buckshot", { extends = "needle", pellets = 5, spread = 0.1 })

--- Shoots a part from 1 m away along `way`, by default from the front.
local function shoot(victim, part, shot, way)
  shot = shot or { damage = 8, impulse = 0 }
  shot.to = victim:part(part):position()
  shot.from = shot.to + (way or { 0, 0, 1 })
  return gore.shoot(shot)
end

spec.case("the more exact name wins", function()
  local victim = gore.spawn("weighted")
  spec.equal(shoot(victim, "head")[1].damage, 8 * 7)
  spec.equal(shoot(victim, "left_forearm", { damage = 8, penetration = 0 }, { 1, 0, 0 })[1].damage, 1)
  spec.equal(shoot(victim, "right_forearm", { damage = 8, penetration = 0 }, { -1, 0, 0 })[1].damage, 2)
  spec.equal(shoot(victim, "right_upper_arm", { damage = 8, penetration = 0 }, { -1, 0, 0 })[1].damage, 4)
end)

--- Shoots the chest at rising heights until the bullet passes through the heart.
local function shoot_heart(victim)
  local chest = victim:part("chest"):position()
  for rise = -0.15, 0.2, 0.02 do
    local hit = gore.shoot({ from = chest + { 0.02, rise, -2 }, to = chest + { 0.02, rise, 0 }, damage = 1 })[1]
    if hit and table.concat(hit.through, " "):find("heart") then return hit end
  end
  error("no shot through the chest met the heart")
end

spec.case("an organ beats its zone, but not a zone that the enemy declares itself", function()
  spec.equal(shoot_heart(gore.spawn("weighted")).weight, 9)
  spec.equal(shoot_heart(gore.spawn("heir", { position = { 5, 0, 0 } })).weight, 2)
end)

spec.case("a rule answers, or passes the question to what it extends", function()
  local victim = gore.spawn("by_rule")
  victim.data.weight = 11
  spec.equal(shoot(victim, "head")[1].weight, 11)
  local zombie = gore.spawn("zombie", { position = { 5, 0, 0 } })
  spec.equal(shoot(victim, "left_shin")[1].weight, shoot(zombie, "left_shin")[1].weight)
end)

spec.case("a weapon's weight multiplies the enemy's, for each pellet", function()
  local hits = shoot(gore.spawn("weighted"), "head", { weapon = "buckshot" })
  spec.equal(#hits, 5)
  for _, hit in ipairs(hits) do spec.equal(hit.damage, 10 * 7 * 0.5) end
end)

spec.case("a head shot lists what it passed through, in order, and enters on the line of fire", function()
  local victim = gore.spawn("even")
  local middle = victim:part("head"):position()
  local hit = gore.shoot({ from = middle + { 3, 0.03, 0 }, to = middle + { 0, 0.03, 0 }, damage = 1 })[1]
  spec.equal(table.concat(hit.through, " ", 1, 3), "head skull brain")
  spec.near(hit.point, middle + { hit.point.x - middle.x, 0.03, 0 }, 0.001)
  spec.holds(hit.point.x > middle.x and hit.exit.x < middle.x and hit.normal.x > 0)
  spec.near(hit.point:distance(hit.exit), 0.15, 0.04) -- the width of a head
end)

spec.case("a bullet goes on into the next body, weaker, until it is spent", function()
  local victims = {}
  for index = 1, 8 do victims[index] = gore.spawn("even", { position = { 0, 0, -index } }) end
  local hits = gore.shoot({ from = { 0, 1.05, 5 }, to = { 0, 1.05, 0 }, damage = 100, penetration = 0.6 })
  spec.holds(#hits >= 2 and #hits < 8, "hit " .. #hits)
  spec.equal(hits[1].damage, 100)
  for index = 2, #hits do
    spec.holds(hits[index].actor == victims[index] and hits[index].damage < hits[index - 1].damage)
  end
  spec.equal(hits[#hits].exit, nil)
end)

spec.case("the level stops a bullet", function()
  local victim = gore.spawn("even")
  local wall = gore.box({ position = { 0, 1, 2 }, size = { 2, 2, 0.2 } })
  spec.equal(#shoot(victim, "chest", { damage = 1 }, { 0, 0, 5 }), 0)
  gore.wait()
  spec.near(spec.events("impact")[1].point.z, 2.1, 0.001)
  wall:remove()
  spec.equal(#shoot(victim, "chest", { damage = 1 }, { 0, 0, 5 }), 1)
end)

spec.case("hits follow the pose", function()
  local victim = gore.spawn("even")
  local standing = victim:part("head"):position()
  gore.wait(victim:play("death") + 0.1)
  spec.equal(#gore.shoot({ from = standing + { 3, 0, 0 }, to = standing }), 0)
  spec.equal(shoot(victim, "head", nil, { 0, 2, 0 })[1].part, "head")
end)

spec.case("health runs out once, and the corpse can still be hit", function()
  local victim = gore.spawn("mortal")
  spec.equal(shoot(victim, "pelvis", { damage = 60 })[1].lethal, false)
  spec.equal(victim:health(), 40)
  spec.equal(shoot(victim, "pelvis", { damage = 40 })[1].lethal, true)
  local after = shoot(victim, "pelvis", { damage = 40 })[1]
  spec.holds(not after.lethal and not after.on_living and not victim:alive())
  gore.wait()
  spec.equal(#spec.events("death"), 1)
end)

spec.case("a blast reports each limb that it takes, with its own piece, which a save keeps", function()
  local victim = gore.spawn("brittle")
  gore.explode({ position = { 0, 1, 1 }, radius = 10, damage = 100, impulse = 0 })
  gore.wait()
  local severs = spec.events("sever")
  spec.equal(#severs, 6)
  for _, event in ipairs(severs) do
    spec.equal(#event.piece:parts(), 1)
    spec.equal(event.piece:parts()[1].name, event.part)
  end
  spec.equal(gore.restore_actor(victim:save(), victim), victim)
  spec.equal(#victim:pieces(), 6)
  spec.holds(victim:has("head") and not victim:has("arm"))
end)

spec.case("a weight that is a function, even an inherited one, is given the whole hit", function()
  local hit = shoot(gore.spawn("heir_of_rule"), "left_thigh")[1]
  spec.near(hit.weight, hit.distance + hit.base_damage, 1e-4)
end)

spec.case("a blast falls off with distance, and a wall is cover", function()
  local near, far = gore.spawn("even", { position = { 2, 0, 0 } }), gore.spawn("even", { position = { 0, 0, 6 } })
  gore.spawn("even", { position = { 11, 0, 0 } })
  gore.spawn("even", { position = { -2, 0, 0 } })
  local wall = gore.box({ position = { -1, 2, 0 }, size = { 0.2, 4, 4 } })
  local damage = {}
  local hits = gore.explode({ position = { 0, 1, 0 }, radius = 10, damage = 100 })
  for _, hit in ipairs(hits) do damage[hit.actor] = hit.damage end
  spec.equal(#hits, 2)
  spec.near(damage[near], 80, 5)
  spec.near(damage[far], 40, 5)
  wall:remove()
end)
