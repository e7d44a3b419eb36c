-- A soldier. His vest takes half of a bullet, and his helmet saves him from one before it flies off.

---@param hit gore.Hit
---@param victim gore.Actor
---@return boolean
local function on_helmet(hit, victim)
  if not victim:wears("helmet") then return false end
  local helmet = victim:bone("helmet")
  local offset = hit.point - helmet.position
  return offset:dot(helmet.up) > (offset:dot(helmet.forward) > 0 and -0.03 or -0.09) -- its rim is higher in front
end

gore.enemy("soldier", {
  model = "soldier.glb",
  health = 100,
  walk_speed = 1.3,
  attack_time = 0.4,
  hit_weights = {
    head = function(hit, victim) return on_helmet(hit, victim) and 0.5 or 3 end,
    chest = 0.5,
    arm = 0.7,
    leg = 0.8,
  },
  sever_at = { head = { other = 1.3, blast = 1.2 } },
})

-- A listener, not a handler, so that the stock flinches and deaths still play. It serves any model
-- with a rigid mesh called "helmet".
gore.on("hit", function(event)
  local victim, hit = event.actor, event.hit
  if not victim or not hit or not victim:exists() then return end
  if hit.zone ~= "head" and hit.damage_type ~= "blast" then return end
  if not victim:wears("helmet") then return end
  victim:shed("helmet", { velocity = hit.direction * 2.5 + { 0, 2.8, 0 }, scatter = 1 })
end)
