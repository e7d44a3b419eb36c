-- How injury shows on a living humanoid: a leg limps, an arm hangs and is held, and a gut shot leaves it writhing.
-- `injured_at = math.huge` hides it all. Everything is kept in `data`, so it outlasts a reload or a save.
local touches = require("reactions.touches")

local injuries = {}

local up = gore.vector(0, 1, 0)
local opposite = { left = "right", right = "left" }

local flinch_seconds = 0.2 -- the injury shows once the flinch is over
local hold_seconds = 3 -- how long a hand stays on a fresh wound
local guts_toughness = 2 -- guts take this many times what a limb does
local hurried_pace, slow_pace = 1, 0.55 -- of its walk, while it stands on the hurt leg and on the sound one

---@class reactions.Injuries
---@field damage table<string, number> by "left_leg", "right_arm", "guts" and so on
---@field leg? gore.Side the one that it limps on
---@field on_hurt_leg? boolean
---@field arms table<string, boolean> those that hang, by side
---@field held? { part: string, side: gore.Side, ends: number } the wound that a hand is on

--- Its hands, less those of arms that hang.
---@param victim gore.Actor
---@return gore.Part[]
function injuries.sound_hands(victim)
  local hurt, hands = victim.data.shown_injuries, {}
  for _, hand in ipairs(touches.limb_ends(victim, "hand")) do
    if not (hurt and hurt.arms[hand.side]) then table.insert(hands, hand) end
  end
  return hands
end

--- What to multiply its speed and its walk clip's by at this moment; nil unless it limps.
---@param victim gore.Actor
---@return number?
function injuries.pace(victim)
  local hurt = victim.data.shown_injuries
  if not hurt or not hurt.leg or victim.data.prone then return nil end
  return hurt.on_hurt_leg and hurried_pace or slow_pace
end

--- Gives both arms back to its clips, as for an attack, until `injuries.show`.
---@param victim gore.Actor
function injuries.free_arms(victim)
  if victim.data.prone then return end
  if victim.data.shown_injuries then victim.data.shown_injuries.held = nil end
  for _, hand in ipairs(touches.limb_ends(victim, "hand")) do victim:reach(hand, { weight = 0, fade = 0.15 }) end
end

--- An antalgic gait: it dips and lurches over the hurt leg, and hitches that hip to swing it through.
---@param victim gore.Actor
---@param hurt reactions.Injuries
local function show_leg(victim, hurt)
  local towards = hurt.leg == "left" and -1 or 1 -- the roll that tips it over that leg
  if hurt.on_hurt_leg then
    touches.buckle(victim, 0.13, 0.16, { 9, 0, towards * 5 })
    touches.bend(victim, "chest", { 15, 0, towards * 10 }, 0.2)
  else
    touches.buckle(victim, 0.02, 0.35, { 3, towards * -7, towards * -5 })
    touches.bend(victim, "chest", { 6, towards * 5, towards * 3 }, 0.35)
  end
end

---@param victim gore.Actor
---@param hurt reactions.Injuries
local function show_arms(victim, hurt)
  local held = hurt.held and victim:has(hurt.held.part) and hurt.held
  for _, hand in ipairs(touches.limb_ends(victim, "hand")) do
    local out = up:cross(victim:forward()) * (hand.side == "left" and 1 or -1)
    if hurt.arms[hand.side] then
      local shoulder = victim:bone(hand.side .. "_upper_arm").position
      local hanging = shoulder + (out * 0.12 + victim:forward() * 0.1 - up) * victim:height()
      victim:reach(hand, { target = hanging, follow = "torso", fade = 0.35 })
    elseif held and held.side == hand.side then
      local wrist = victim:part(held.part):position() + (victim:forward() + out) * victim:height() * 0.045
      victim:reach(hand, { target = wrist, follow = held.part, fade = 0.3 })
    else
      victim:reach(hand, { weight = 0, fade = 0.4 })
    end
  end
end

---@param victim gore.Actor
---@return boolean
local function is_upright(victim)
  return victim:alive() and not victim:down() and not victim.data.prone and not victim.data.in_glory_kill
end

--- Poses it as its injuries have it. Call it after anything that has relaxed it.
---@param victim gore.Actor
function injuries.show(victim)
  local hurt = victim.data.shown_injuries
  if not hurt or not is_upright(victim) or victim:stumbling() then return end
  if hurt.leg then victim:report_footfalls(true) end
  if hurt.leg and not victim:staggered() then show_leg(victim, hurt) end
  if hurt.leg or next(hurt.arms) then show_arms(victim, hurt) end
end

--- Ends its limp and its other injuries. Its health and its wounds stay as they are.
---@param victim gore.Actor
function injuries.heal(victim)
  local hurt = victim.data.shown_injuries
  if not hurt then return end
  if victim.data.writhing then victim.data.writhing.seconds = 0 end
  injuries.free_arms(victim)
  victim.data.shown_injuries = nil
  if not hurt.leg or not is_upright(victim) then return end
  victim:set_clip_speed(1)
  touches.straighten(victim, 0.4)
end

--- Shows its injuries, and takes the hand off the wound when that time comes.
---@param victim gore.Actor
local function nurse(victim)
  injuries.show(victim)
  local hurt = victim.data.shown_injuries
  local held = hurt and hurt.held
  if not held then return end
  gore.wait(math.max(math.min(held.ends - gore.time(), hold_seconds), 0))
  if hurt.held ~= held then return end
  hurt.held = nil
  injuries.show(victim)
end

--- Lies curled round its belly, and draws up each leg in turn, ever more weakly. Then it gets up.
---@param victim gore.Actor
local function writhe(victim)
  local writhing, side = victim.data.writhing, 1
  victim:relax(0.3)
  for _, hand in ipairs(touches.limb_ends(victim, "hand")) do
    local hips = victim:bone("pelvis")
    local out = hips.up:cross(hips.forward) * (hand.side == "left" and 0.05 or -0.05)
    local belly = hips.position + (hips.forward * 0.09 + hips.up * 0.07 + out) * victim:height()
    victim:reach(hand, { target = belly, follow = "pelvis", fade = 0.25 })
  end
  while victim:alive() and victim:limp() and writhing.seconds > 0 and not victim.data.in_glory_kill do
    local beat = touches.between(0.5, 0.8)
    victim:knock_down({}, beat + 0.3)
    victim:power({ strength = 0.5 + 0.15 * math.min(writhing.seconds / 3, 1), fade = 0.2 })
    touches.bend(victim, "chest", { 28 + side * 8, side * 22, 0 }, beat)
    touches.bend(victim, "head", { 15 + side * 20, side * -25, 0 }, beat)
    for name, sign in pairs({ left = side, right = -side }) do
      touches.bend(victim, name .. "_thigh", { -60 - sign * 28, 0, 0 }, beat)
      touches.bend(victim, name .. "_shin", { 80 + sign * 30, 0, 0 }, beat)
    end
    gore.wait(beat)
    writhing.seconds, side = writhing.seconds - beat, -side
  end
  victim.data.writhing = nil
  if not victim:exists() or victim.data.in_glory_kill then return end
  victim:relax(0.4)
  if victim:alive() and victim:limp() then victim:power({ strength = 0, fade = 0.4 }) end
end

---@param hit gore.Hit
---@return string? site
local function site_of(hit)
  if (hit.zone == "leg" or hit.zone == "arm") and opposite[hit.side] then return hit.side .. "_" .. hit.zone end
  for _, name in ipairs(hit.through) do
    if name == "guts" then return name end
  end
end

gore.on("hit", function(event)
  local victim, hit = event.actor, event.hit
  if not victim or not hit or not victim:alive() or victim:kind() ~= "humanoid" or victim.data.prone then return end
  local site, hurt = site_of(hit), victim.data.shown_injuries
  if site then
    hurt = hurt or { damage = {}, arms = {} }
    victim.data.shown_injuries, hurt.damage[site] = hurt, (hurt.damage[site] or 0) + hit.damage
    local enough = victim:max_health() * (gore.enemy_field(victim, "injured_at") or math.huge)
    if site == "guts" then
      local seconds = gore.enemy_field(victim, "writhe_seconds") or 0
      if hurt.damage.guts >= enough * guts_toughness and seconds > 0 and is_upright(victim) then
        hurt.damage.guts, victim.data.writhing = 0, { seconds = seconds }
        victim:knock_down({ velocity = hit.direction:flat() * 0.6 })
        return writhe(victim)
      end
    elseif hurt.damage[site] >= enough then
      local is_leg = hit.zone == "leg"
      if is_leg then hurt.leg = hit.side else hurt.arms[hit.side] = true end
      hurt.held = {
        part = hit.side .. (is_leg and "_thigh" or "_upper_arm"),
        side = is_leg and hit.side or opposite[hit.side],
        ends = event.time + hold_seconds,
      }
    end
  end
  if not hurt then return end
  gore.wait(flinch_seconds)
  nurse(victim)
end)

gore.on("footfall", function(event)
  local victim = event.actor
  local hurt = victim and victim.data.shown_injuries
  if not victim or not hurt or not hurt.leg or not is_upright(victim) then return end
  if victim:stumbling() or victim:staggered() then return end
  hurt.on_hurt_leg = event.part:find(hurt.leg, 1, true) == 1
  show_leg(victim, hurt)
end)

for _, name in ipairs({ "get_up", "recover" }) do
  gore.on(name, function(event)
    if event.actor then injuries.show(event.actor) end
  end)
end

gore.on("actor_restore", function(event)
  local victim = event.actor
  if not victim or not victim:alive() then return end
  if victim.data.writhing then writhe(victim) else nurse(victim) end
end)

-- One that has been given another body has lost its poses.
gore.on("reload", function()
  for _, actor in ipairs(gore.actors()) do injuries.show(actor) end
end)

-- A glory kill poses its victim itself.
gore.on("glory_kill", function(event)
  local victim = event.actor
  if not victim or not victim:exists() or not victim.data.shown_injuries then return end
  victim.data.in_glory_kill = true
  if not victim.data.shown_injuries.leg and not next(victim.data.shown_injuries.arms) then return end
  injuries.free_arms(victim)
  touches.straighten(victim, 0.2)
end)

gore.on("glory_kill_end", function(event)
  if not event.actor then return end
  event.actor.data.in_glory_kill = nil
  injuries.show(event.actor)
end)

return injuries
