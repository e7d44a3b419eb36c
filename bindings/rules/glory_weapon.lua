-- Placing a glory kill's weapon, and finding what it touches: what the weapon verbs have in common.
local native = require("vm.native")
local kill_api = require("rules.glory_verbs")
local vector = require("prelude.vector")

local motion = native.glory_motions()
local gore, up = native.gore, vector.new(0, 1, 0)

--- The weapon in hand. Its own space has the grip at the origin, +Z along it and its top at +Y.
---@class prelude.KillWeapon
---@field name string
---@field reversed boolean
---@field hilt gore.Vector these eight are in its own space
---@field tip gore.Vector
---@field muzzle? gore.Vector
---@field support? gore.Vector
---@field fingers gore.Vector of the hand that holds it
---@field back gore.Vector
---@field left_fingers gore.Vector of the hand that supports it
---@field left_back gore.Vector
---@field position gore.Vector these say where it is in the world now
---@field forward gore.Vector
---@field up gore.Vector

--- A weapon's place: in the world, unless it is `in_view`.
---@class prelude.WeaponPose
---@field position gore.Vector
---@field forward gore.Vector
---@field up gore.Vector it need only be roughly square to `forward`
---@field in_view? boolean

---@class (partial) prelude.RunningKill
---@field left_is_busy? boolean
---@field taken? boolean the weapon in hand is the victim's
---@field stowed? string the weapon that was put away

local arms = { left_hand = 0, right_hand = 1 }
local gripping = 1
--- How far ahead of the eye the grip is comfortable, in metres.
local nearest_grip, furthest_grip = 0.34, 0.62

--- The weapon in hand, which is drawn again if it was put away.
---@param kill prelude.RunningKill
---@return prelude.KillWeapon
function arms.weapon(kill)
  if kill.stowed then native.glory_use_weapon(kill.stowed) end
  kill.stowed = nil
  return native.glory_weapon() or native.fail("the attacker holds no weapon; give this kill a \"weapon\"")
end

--- Turns a direction in the weapon's space by a pose.
---@param pose prelude.WeaponPose|prelude.KillWeapon
---@param way gore.Vector
---@return gore.Vector
function arms.turned(pose, way)
  local forward = pose.forward:normalized()
  local side = pose.up:cross(forward):normalized()
  if side:length() == 0 then side = vector.new(forward.y, forward.z, -forward.x):cross(forward):normalized() end
  return side * way.x + forward:cross(side) * way.y + forward * way.z
end

--- Where the blade really is.
---@param kill prelude.RunningKill
---@return gore.Vector hilt
---@return gore.Vector tip
function arms.blade(kill)
  local weapon = arms.weapon(kill)
  return weapon.position + arms.turned(weapon, weapon.hilt), weapon.position + arms.turned(weapon, weapon.tip)
end

---@param kill prelude.RunningKill
---@return gore.Vector
function arms.shoulder(kill)
  return native.glory_eye() + kill.ahead:cross(up) * 0.2 - up * 0.25
end

--- Moves the weapon, and a free left hand with it if the weapon takes two.
---@param kill prelude.RunningKill
---@param pose prelude.WeaponPose
---@param how table a timing
function arms.place(kill, pose, how)
  local weapon, space = arms.weapon(kill), pose.in_view and "view" or "point"
  local function move(limb, position, fingers, back)
    motion.move_limb(limb, kill_api.timed(kill, how, {
      [space] = position, fingers = arms.turned(pose, fingers), back = arms.turned(pose, back), curl = gripping,
    }))
  end
  kill.held[arms.right_hand] = nil
  move(arms.right_hand, pose.position, weapon.fingers, weapon.back)
  if not weapon.support or kill.left_is_busy then return end
  move(arms.left_hand, pose.position + arms.turned(pose, weapon.support), weapon.left_fingers, weapon.left_back)
end

--- Steps in or back until a grip at `position` is within comfortable reach.
---@param kill prelude.RunningKill
---@param position gore.Vector
---@param seconds number
function arms.step_to(kill, position, seconds)
  local ahead = (position - native.glory_eye()):dot(kill.ahead)
  local step = ahead - math.max(nearest_grip, math.min(ahead, furthest_grip))
  if step ~= 0 then motion.move_camera({ shift = kill.ahead * step, seconds = seconds }) end
end

--- Where a line first meets the victim or a piece of it.
---@param kill prelude.RunningKill
---@param from gore.Vector
---@param to gore.Vector
---@return gore.CastHit?
function arms.touch(kill, from, to)
  for _, hit in ipairs(gore.cast_all({ from = from, to = to })) do
    if hit.actor and hit.actor:origin() == kill.victim then return hit end
  end
end

--- How far a target's skin is from its middle along `side`. Another limb may be in the way, so the
--- line starts only just outside it.
---@param kill prelude.RunningKill
---@param target string
---@param side gore.Vector a unit vector
---@return number
function arms.depth(kill, target, side)
  local center, radius, part, holder = motion.locate(target)
  local outside = 2.2 * math.max(radius, holder:has(part) and select(2, motion.locate(part)) or 0)
  local hit = arms.touch(kill, center + side * outside, center)
  return hit and hit.distance > 0 and outside - hit.distance or radius
end

--- Calls `each` in every tick for some game seconds, with the share that will have passed by the next
--- tick and a timing that lasts until then.
---@param seconds number
---@param each fun(share: number, timing: table)
function arms.during(seconds, each)
  local start, step = gore.time(), 1 / 60
  repeat
    local now = gore.time()
    each(math.min((now + step - start) / math.max(seconds, 1e-6), 1), { seconds = step, ease = "linear" })
    gore.wait()
    step = gore.time() - now
  until now >= start + seconds - 1e-6
end

return arms
