-- What a glory kill can do with a weapon. annotations/glory_weapons.lua describes each verb.
local check = require("prelude.check")
local native = require("vm.native")
local arms = require("rules.glory_weapon")
local kill_api = require("rules.glory_verbs")
local vector = require("prelude.vector")

local motion = native.glory_motions()
local gore, new_vector, up = native.gore, vector.new, vector.new(0, 1, 0)
local verb, options, await = kill_api.verb, kill_api.options, kill_api.await
local in_world, name_of, verbs = kill_api.in_world, kill_api.name_of, kill_api.verbs

local clearance = 0.08 -- metres that a tip keeps from the skin before a blow
local stab_radius = 0.04 -- metres: half the length of the slit
local arm_reach = 0.5 -- metres ahead of the eye
local longest_handgun = 0.35 -- metres

---@param kill prelude.RunningKill
---@param way any
---@param field string
---@return gore.Vector
local function direction_of(kill, way, field)
  local direction = in_world(kill, way):normalized()
  if direction:length() == 0 then native.fail(("%q must be a direction"):format(field), field) end
  return direction
end

---@param kill prelude.RunningKill
---@param position gore.Vector
---@param direction gore.Vector
---@param amount number
local function spurt(kill, position, direction, amount)
  local burst = { from = kill.victim, position = position, direction = direction, amount = amount, speed = 0.6 }
  for _, style in ipairs({ "blood_gouts", "blood_threads", "blood_drops" }) do kill.api.burst(style, burst) end
end

--- The victim dies of a weapon, but stays on its feet and flinches.
---@param kill prelude.RunningKill
local function doom(kill)
  native.glory_doom()
  kill.victim:play("hit", { additive = true, fade = 0.05 })
end

---@param kill prelude.RunningKill
---@return gore.Vector
local function muzzle_of(kill)
  local weapon = arms.weapon(kill)
  return weapon.muzzle or native.fail(("the %s has no \"muzzle\" to shoot from"):format(weapon.name))
end

--- Finds a call's mistakes while the script's line can still be named.
---@param kill prelude.RunningKill
---@param name string the verb's
---@param target any
---@param how table
local function check_staged_call(kill, name, target, how)
  if name == "take" then
    check.type(target, "name", "string")
    if kill.victim:wears(target) and not kill.victim:attachment(target) then -- it is one of the model's own meshes
      kill.victim:attach({ name = target, body = select(2, kill.victim:shed(target)) })
    end
    native.glory_take_weapon(kill.victim, target, how.weapon or target)
    return
  end
  arms.weapon(kill)
  if name == "shoot" then muzzle_of(kill) end
  if target ~= nil or name == "slash" or name == "saw" then motion.locate(name_of(target)) end
  for _, field in ipairs({ "side", "way", "along" }) do
    if how[field] then direction_of(kill, how[field], field) end
  end
  if how.depth and not (type(how.depth) == "number" and how.depth >= 0) then
    native.fail("\"depth\" must be a number, 0 or more", "depth")
  end
end

--- Defines a verb of several stages. With `wait = false`, they run beside the script.
---@param name string
---@param defaults table<string, any>
---@param body fun(kill: prelude.RunningKill, target: any, how: table): any
local function staged_verb(name, defaults, body)
  verb(name, function(kill, target, given)
    local how = options(given, defaults)
    check_staged_call(kill, name, target, how)
    if how.wait then return body(kill, target, how) end
    how.wait = true
    native.glory_start_task(function() verbs[name](kill, target, how) end)
  end)
end

-- Holding it

verb("brandish", function(kill, view, given)
  local how = options(given, { seconds = 0.18, forward = { -0.15, 1, 0.6 }, up = false, reverse = false })
  native.glory_use_weapon(arms.weapon(kill).name, how.reverse)
  local function in_view(way)
    local x, y, z = vector.components(way)
    return new_vector(x * kill.handed, y, -z)
  end
  local top = how.up or (arms.weapon(kill).fingers.z > 0.9 and { 0, 1, -0.5 } or { 0.3, -0.2, -1 })
  arms.place(kill, { in_view = true, position = in_view(view), forward = in_view(how.forward), up = in_view(top) }, how)
  await(how)
end)

verb("stow", function(kill)
  if kill.taken then return verbs.leave(kill) end
  local weapon = native.glory_weapon()
  kill.stowed = weapon and weapon.name or kill.stowed
  native.glory_use_weapon(nil)
end)

verb("blade", arms.blade)

verb("leave", function(kill)
  local weapon, hilt, tip = arms.weapon(kill), arms.blade(kill)
  local entry = arms.touch(kill, hilt - weapon.forward * clearance, tip)
  local wearer, point = entry and entry.actor, entry and entry.point
  local lodged = kill.held[arms.right_hand]
  if not wearer and lodged then point, wearer = tip, select(4, motion.locate(lodged)) end
  local in_flesh = wearer ~= nil
  wearer = wearer or kill.victim
  native.glory_leave_weapon(wearer, point or hilt)
  if not in_flesh and wearer:wears(weapon.name) then wearer:shed(weapon.name) end
  kill.taken, kill.held[arms.right_hand] = nil, nil
  motion.rest_limb(arms.right_hand, { seconds = 0.2 })
  if weapon.support and not kill.left_is_busy then motion.rest_limb(arms.left_hand, { seconds = 0.2 }) end
  return in_flesh
end)

staged_verb("take", { seconds = 0.25, weapon = false }, function(kill, name, how)
  local victim = kill.victim
  local function reach(timing, takes)
    local point, fingers, back = native.glory_take_weapon(victim, name, how.weapon or name, takes)
    motion.move_limb(arms.right_hand, kill_api.timed(kill, timing, {
      point = point, fingers = fingers, back = back, curl = takes and 1 or 0.3,
    }))
    return point
  end
  verbs.stow(kill)
  kill.held[arms.right_hand] = nil
  local beyond = (reach(how) - native.glory_eye()):dot(kill.ahead) - arm_reach
  if beyond > 0 then motion.move_camera({ shift = kill.ahead * beyond, seconds = how.seconds }) end
  gore.wait(how.seconds)
  reach({ seconds = 0.04, ease = "out" }, true)
  kill.taken, kill.stowed = true, nil
end)

--- Makes a verb of the bare hands put the weapon away if it needs the fingers that hold it. A fist
--- keeps anything but a long gun.
---@param name string
---@param usual_hand string
local function frees_hands(name, usual_hand)
  local bare = verbs[name]
  verb(name, function(kill, limbs, target, how)
    local left, right = "left", "right"
    if kill.handed < 0 then left, right = right, left end
    local weapon, hand = native.glory_weapon(), type(how) == "table" and how.hand or usual_hand
    local keeps = weapon and name ~= "grab" and hand == "fist" and not weapon.support
      and not (weapon.muzzle and weapon.muzzle.z > longest_handgun)
    if (limbs == right or limbs == "both") and not keeps then verbs.stow(kill) end
    if limbs == left or limbs == "both" then kill.left_is_busy = true end
    return bare(kill, limbs, target, how)
  end)
end

frees_hands("grab", "grip")
frees_hands("reach", "fist")
frees_hands("strike", "fist")

local release = verbs.release
verb("release", function(kill, limbs, how)
  if limbs == "both" or limbs == (kill.handed < 0 and "right" or "left") then kill.left_is_busy = false end
  return release(kill, limbs, how)
end)

-- Stabbing

--- Wounds the victim where the blade goes in and where it comes out, as far as it has by now.
---@param kill prelude.RunningKill
---@param thrust { hit?: gore.Hit, through?: boolean }
local function pierce(kill, thrust)
  local weapon, hilt, tip = arms.weapon(kill), arms.blade(kill)
  local entry = arms.touch(kill, hilt - weapon.forward * clearance, tip)
  local flesh = entry and entry.actor
  if not entry or not flesh then return end
  if not thrust.hit then
    doom(kill)
    motion.shake(2.5)
    thrust.hit = flesh:damage({
      weapon = weapon.name, damage_type = "blade", point = entry.point, direction = weapon.forward, wound_radius = 0,
      tears = false,
    })
    flesh:wound({ point = entry.point, kind = "gash", radius = stab_radius, along = weapon.up })
    spurt(kill, entry.point, up * 0.6 - weapon.forward + weapon.up, 0.3)
  end
  local exit = not thrust.through and arms.touch(kill, tip, hilt)
  if not exit or not exit.actor or exit.distance < 0.01 then return end
  thrust.through = true
  exit.actor:wound({ point = exit.point, kind = "gash", radius = stab_radius, along = weapon.up })
  spurt(kill, exit.point, weapon.forward + up * 0.3, 0.7)
end

local stab_defaults = { seconds = 0.08, ease = "in", windup = 0.14, side = false, depth = false }

staged_verb("stab", stab_defaults, function(kill, target, how)
  local thrust = {}
  if target == nil then
    pierce(kill, thrust)
    return thrust.hit
  end
  local weapon, name = arms.weapon(kill), name_of(target)
  local center = motion.locate(name)
  local side = how.side and direction_of(kill, how.side, "side") or (arms.shoulder(kill) - center):normalized()
  local skin, blade = arms.depth(kill, name, side), weapon.tip.z - weapon.hilt.z
  local depth = math.min(how.depth or math.min(0.9 * blade, 2 * skin + 0.4), blade)
  local lodged = center + side * (skin + weapon.tip.z - depth)
  -- The knuckles face away from the shoulder, which keeps the wrist as straight as it can be.
  local pose = { forward = -side, up = arms.shoulder(kill) + up * 0.15 - lodged }
  pose.position = center + side * (skin + weapon.tip.z + clearance)
  arms.step_to(kill, pose.position:lerp(lodged, 0.3), how.windup)
  arms.place(kill, pose, { seconds = how.windup, ease = "out" })
  gore.wait(how.windup)

  verbs.sound(kill, "swing")
  arms.step_to(kill, lodged, how.seconds)
  pose.position = motion.locate(name) + (lodged - center)
  arms.place(kill, pose, how)
  arms.during(how.seconds, function() pierce(kill, thrust) end)
  if not thrust.hit then
    kill.held[arms.right_hand] = false
    return nil
  end
  native.glory_lodge(arms.right_hand, name)
  kill.held[arms.right_hand] = name
  if weapon.support and not kill.left_is_busy then native.glory_lodge(arms.left_hand, name) end
  return thrust.hit
end)

verb("withdraw", function(kill, given)
  local how = options(given, { seconds = 0.14, ease = "out" })
  local weapon, hilt, tip = arms.weapon(kill), arms.blade(kill)
  local entry = arms.touch(kill, hilt - weapon.forward * clearance, tip)
  local position = weapon.position - weapon.forward * ((entry and entry.point:distance(tip) or 0) + 2 * clearance)
  arms.step_to(kill, position, how.seconds)
  arms.place(kill, { position = position, forward = weapon.forward, up = weapon.up }, how)
  if entry then
    verbs.sound(kill, "slice", entry.point)
    spurt(kill, entry.point, up * 0.5 - weapon.forward + weapon.up * 0.5, 0.8)
  end
  await(how)
end)

-- Slashing and sawing

--- How a blade lies as it goes through a target along `way`, edge first, with its tip `beyond` the middle.
---@param kill prelude.RunningKill
---@param center gore.Vector
---@param way gore.Vector
---@param along gore.Vector roughly where it should point
---@param beyond number
---@return prelude.WeaponPose
local function crossing(kill, center, way, along, beyond)
  local forward = (along - way * along:dot(way)):normalized()
  if forward:length() == 0 then native.fail("\"way\" must lead across the target, not at it", "way") end
  local pose = { forward = forward, up = -way }
  pose.position = center + forward * beyond - arms.turned(pose, arms.weapon(kill).tip)
  return pose
end

--- Cuts a target if the blade has just passed its middle, along the plane that the blade has swept.
---@param name string
---@param from gore.Vector[] the blade's hilt and tip a tick ago
---@param to gore.Vector[]
---@return gore.Actor[]? pieces
function arms.cut_along(name, from, to)
  local center, radius, part, holder = motion.locate(name)
  local along = (to[2] - to[1]):normalized()
  local normal = along:cross(to[2] - from[2]):normalized()
  local off = (center - to[1]):dot(normal)
  if normal:length() == 0 or math.abs(off) > 2 * radius then return nil end
  motion.shake(2.5)
  local point = center - normal * off
  local reach = math.max(math.min((to[2] - point):dot(along), (point - to[1]):dot(along)), radius)
  local pieces = holder:cut({ point = point, normal = normal, reach = reach, scatter = 1.2 })
  if pieces or not holder:has(part) or holder:part(part).zone == "torso" then
    return pieces or holder:cut({ point = point, normal = normal, scatter = 1.2 })
  end
  -- A head that overhangs its neck, or is wider than the blade is long, comes off at its joint.
  local piece = holder:sever(part, { clean = true })
  return piece and { piece }
end

local swing_degrees, wrist_share, arm_length = 55, 1.35, 0.42
local quickest_swing = 0.08 -- seconds: the blade's plane is measured over several ticks

staged_verb("slash", { seconds = 0.16, windup = 0.16, way = { -1, 0, 0 }, cut = true }, function(kill, target, how)
  local weapon, name, way = arms.weapon(kill), name_of(target), direction_of(kill, how.way, "way")
  local center, radius = motion.locate(name)
  local blade = weapon.tip.z - weapon.hilt.z
  local function middle_pose()
    center = motion.locate(name)
    local along = (center - arms.shoulder(kill)):normalized():lerp(kill.ahead, 0.3) ---@type gore.Vector
    local beyond = how.cut and math.min(math.max(1.5 * radius, 0.35 * blade), 0.5 * blade)
      or math.min(0.06 - arms.depth(kill, name, (-along):normalized()), 0.03)
    return crossing(kill, center, way, along, beyond)
  end
  local middle = middle_pose()
  arms.step_to(kill, middle.position, how.windup)
  -- The arm turns about the shoulder, and the wrist a little further, in the plane of the cut.
  local function pose_at(share)
    local axis, degrees = middle.forward:cross(way), (2 * share - 1) * swing_degrees
    return {
      position = middle.position + (middle.forward:rotated(axis, degrees) - middle.forward) * arm_length,
      forward = middle.forward:rotated(axis, degrees * wrist_share),
      up = middle.up:rotated(axis, degrees * wrist_share),
    }
  end
  arms.place(kill, pose_at(0), { seconds = how.windup, ease = "smooth" })
  gore.wait(how.windup)

  native.glory_doom()
  middle = middle_pose()
  -- So light a hit only gashes, whatever the rule of cutting; the cut is made at the target itself.
  local damage, from, since = math.min(0.15 * kill.victim:max_health(), 30), { arms.blade(kill) }, gore.time()
  local pieces, passed
  arms.during(math.max(how.seconds, quickest_swing), function(share, timing)
    local to, seconds = { arms.blade(kill) }, gore.time() - since
    if seconds > 1e-5 then
      local hit = gore.slash({ weapon = weapon.name, damage = damage, from = from, to = to, seconds = seconds })[1]
      if hit then spurt(kill, hit.point, way + hit.normal + up * 0.3, 0.7) end
      if how.cut and not passed and (to[2] - center):dot(way) >= 0 then
        passed, pieces = true, arms.cut_along(name, from, to)
      end
      from, since = to, gore.time()
    end
    arms.place(kill, pose_at(share), timing)
  end)
  return pieces
end)

local judder, flinch_interval = 0.006, 0.2 -- metres; seconds
local furthest_saw = 0.27 -- of a humanoid's height, past the target: from the chest to the crotch, and not down a leg

staged_verb("saw", { seconds = 1, windup = 0.25, way = { 0, -1, 0 }, along = { 0, 0, 1 } }, function(kill, target, how)
  local weapon, name, way = arms.weapon(kill), name_of(target), direction_of(kill, how.way, "way")
  local center, _, part, holder = motion.locate(name)
  local in_torso = holder:has(part) and holder:part(part).zone == "torso"
  -- It runs from the first skin on the line through the target to the last, which may be another part's.
  local function extent(side)
    local hit = arms.touch(kill, center + side * kill.victim:height(), center)
    local whole = hit and hit.point:distance(center) or 0
    return (in_torso or hit and hit.part == part) and whole or arms.depth(kill, name, side)
  end
  local before, after = extent(-way) + clearance / 2, extent(way) + clearance
  if kill.victim:kind() == "humanoid" then after = math.min(after, furthest_saw * kill.victim:height()) end
  -- Either edge of a bar cuts, so it is never held upside down.
  local leading, along = way.y > 0.3 and -way or way, direction_of(kill, how.along, "along")
  local middle = crossing(kill, center, leading, along, 0.5 * (weapon.tip.z - weapon.hilt.z))
  local function pose_at(share)
    local shift = way * (share * (before + after) - before) + middle.forward * (judder * math.sin(gore.time() * 170))
    return { position = middle.position + shift, forward = middle.forward, up = middle.up }
  end
  arms.step_to(kill, middle.position, how.windup)
  arms.place(kill, pose_at(0), { seconds = how.windup, ease = "smooth" })
  arms.during(how.windup, function() verbs.sound(kill, "saw", middle.position) end)

  native.glory_doom()
  local saw, parted, next_flinch = kill.api.saw(weapon.name), false, 0
  local first_hilt, bitten = arms.blade(kill), false
  local function work(share, timing)
    local hilt, tip = arms.blade(kill)
    local flesh, cut = saw(hilt, tip)
    local entry = flesh and arms.touch(kill, hilt, tip)
    parted, bitten = parted or cut, bitten or entry ~= nil
    verbs.sound(kill, "saw", hilt)
    if entry then
      motion.shake(0.8)
      if gore.time() > next_flinch then
        next_flinch = gore.time() + flinch_interval
        kill.victim:play("hit", { additive = true, weight = 0.4, fade = 0.04, speed = 2 })
      end
      local fling = way * 0.7 - middle.forward * 0.4 + way:cross(middle.forward) * math.sin(gore.time() * 40) + up * 0.5
      spurt(kill, entry.point, fling, 7 * timing.seconds)
    end
    arms.place(kill, pose_at(share), timing)
    return flesh
  end
  arms.during(how.seconds, work)
  -- A body that has sagged, or a leg that lies beyond, takes a little longer.
  local share, stride = 1, 2 / 60 / math.max(how.seconds, 0.1)
  while not parted and share < 1.2 and work(share, { seconds = 1 / 60, ease = "linear" }) do
    share = share + stride
    gore.wait()
  end
  -- A bar that has run on down a leg, or as low as the attacker can stoop, is still in the flesh. The body splits
  -- the rest of the way.
  local hilt, tip = arms.blade(kill)
  if not parted and bitten then
    local normal = (tip - hilt):cross(hilt - first_hilt)
    parted = normal:length() > 0 and kill.victim:cut({ point = tip, normal = normal, ragged = true }) ~= nil
  end
  return parted
end)

-- Shooting

---@param kill prelude.RunningKill
---@return gore.Hit[]
local function fire(kill)
  local weapon = arms.weapon(kill)
  -- A muzzle that has sunk into the skin still makes its hole there.
  local muzzle = weapon.position + arms.turned(weapon, muzzle_of(kill))
  local sunk = arms.touch(kill, muzzle - weapon.forward * clearance, muzzle)
  local from = sunk and sunk.point - weapon.forward * 0.01 or muzzle
  local aimed_at = arms.touch(kill, from, from + weapon.forward * 100)
  if aimed_at then doom(kill) end
  motion.shake(3)
  local hits = gore.shoot({ weapon = weapon.name, from = from, to = from + weapon.forward * 100 })
  local exit = hits[1] and hits[1].exit
  if exit then spurt(kill, exit, weapon.forward + up * 0.2, 1.2) end
  return hits
end

staged_verb("shoot", { seconds = 0.16, side = false, gap = 0.06, pause = 0.08 }, function(kill, target, how)
  if target == nil then return fire(kill) end
  local muzzle, name = muzzle_of(kill), name_of(target)
  local center = motion.locate(name)
  local from_hand = arms.shoulder(kill) + up * 0.1 - kill.ahead * muzzle.z - center
  local side = how.side and direction_of(kill, how.side, "side") or from_hand:normalized()
  local pose, away = { forward = -side, up = up - kill.ahead * 0.2 * -side.y }, arms.depth(kill, name, side) + how.gap
  local function aim() pose.position = motion.locate(name) + side * away - arms.turned(pose, muzzle) end
  aim()
  arms.step_to(kill, pose.position, how.seconds)
  arms.place(kill, pose, how)
  gore.wait(how.seconds)
  arms.during(how.pause, function(_, timing)
    aim()
    arms.place(kill, pose, timing)
  end)
  local hits = fire(kill)
  local top = arms.turned(pose, up)
  local kicked = { position = pose.position + side * 0.09 + top * 0.04, forward = top * 0.3 - side, up = top }
  arms.place(kill, kicked, { seconds = 0.07, ease = "out" })
  return hits
end)

return verbs
