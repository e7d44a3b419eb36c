-- A soldier. His vest takes half of three bullets, and his helmet saves him from one before it flies off.

gore.enemy("soldier", {
  model = "soldier.glb",
  health = 100,
  walk_speed = 1.3,
  attack_time = 0.4,
  armor = {
    helmet = { mesh = "helmet", health = 30, protection = { other = 0.5, fire = 0, shock = 0, frost = 0 } },
    vest = { mesh = "vest", health = 100, protection = { bullet = 0.5, blade = 0.5, blunt = 0.5, other = 0 } },
  },
  hit_weights = {
    head = function(hit) return hit.armor and 1 or 3 end,
    arm = 0.7,
    leg = 0.8,
  },
  sever_at = { head = { other = 1.3, blast = 1.2 } },
})

local moves_nothing = { fire = true, shock = true, frost = true }

-- On any other model, a rigid mesh called "helmet" is knocked off though it is not declared as armour.
gore.on("hit", function(event)
  local victim, hit = event.actor, event.hit
  if not victim or not hit or not victim:exists() then return end
  if moves_nothing[hit.damage_type] then return end
  if hit.zone ~= "head" and hit.damage_type ~= "blast" then return end
  if not victim:wears("helmet") or victim:attachment("helmet") then return end
  victim:shed("helmet", { velocity = hit.direction * 2.5 + { 0, 2.8, 0 }, scatter = 1 })
end)
