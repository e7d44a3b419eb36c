-- A zombie that survives losing its legs, and drags itself on by its arms.
-- Leaving "leg" out of `vital` is all that it takes to survive; the rest makes that look right.
local chase = require("behaviors.chase")
local touches = require("reactions.touches")

local pull_seconds, pull_speed = 0.55, 0.5

---@param enemy gore.Actor
---@return boolean
local function maimed(enemy) return not (enemy:has("left_foot") and enemy:has("right_foot")) end

--- Lies prone and claws at the floor with each hand in turn.
---@param enemy gore.Actor
local function crawl(enemy)
  local size, pulls = enemy:height() / 1.8, 0
  enemy:relax(0.2)
  enemy:play("idle")
  enemy:pose("pelvis", { rotation = { 76, 0, 0 }, offset = { 0, -0.8 * size, 0 }, fade = 0.45 })
  touches.bend(enemy, "chest", { -22, 0, 0 }, 0.45)
  touches.bend(enemy, "head", { -40, 0, 0 }, 0.45)
  while enemy:alive() do
    local hands, forward = touches.limb_ends(enemy, "hand"), enemy:forward()
    for index, hand in ipairs(hands) do
      local aside = forward:cross({ 0, hand.side == "left" and -0.27 or 0.27, 0 })
      local target = enemy:position() + (forward * 1 + aside + { 0, 0.06, 0 }) * size
      local its_turn = pulls == 0 or (index + pulls) % #hands == 0
      if its_turn and not enemy:staggered() then enemy:reach(hand, { target = target, fade = pull_seconds * 0.7 }) end
    end
    touches.bend(enemy, "chest", { -22, pulls % 2 * 16 - 8, 0 }, pull_seconds)
    pulls = pulls + 1
    gore.wait(pull_seconds)
  end
end

local crawler = gore.enemy("crawler", {
  extends = "zombie",
  health = 160,
  vital = { "head", "torso", "brain" },
  hit_weights = { leg = 0.2 },
  sever_at = { leg = 0.2 },
  stagger_below = 0,
  behavior = function(enemy)
    chase(enemy, function() return maimed(enemy) and pull_speed or nil end)
  end,
})

---@param enemy gore.Actor
local function go_down(enemy)
  if not enemy:alive() or not maimed(enemy) or enemy.data.prone then return end
  enemy.data.prone = true
  crawl(enemy)
end

crawler:on("sever", go_down)
crawler:on("cut", go_down)

-- The stock flinches and deaths are for a body on its feet.
crawler:on("hit", function(victim, hit)
  if victim:alive() then touches.jolt(victim, hit, 1.2) end
end)

crawler:on("death", function(victim, hit)
  if victim:limp() then return end
  if not victim.data.prone then return gore.deaths.play(victim, hit) end
  victim:power({ strength = 0, fade = 0.5 })
  victim:push({ impulse = hit.impulse, point = hit.point })
  gore.wait(0.8)
  touches.twitch(victim, 3)
end)
