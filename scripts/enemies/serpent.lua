-- A flying serpent. It hides, sneaks up behind you with a hiss, strikes, and retreats.
-- Its spine is a chain that follows its head; clips take the chain over to strike and to coil up.
local flight = require("behaviors.flight")

local up = gore.vector(0, 1, 0)
local neck = 1.95 -- metres from the middle of the model, where it coils up, to its head
local bite_reach, bite_seconds = 2.3, 0.67 -- from the "attack" clip
local shortest_half = 0.18 -- the share of its mass that a half needs to fly on
local mass = 120

local tendril = {} -- the bones of the second chain, which spirals round the spine
for link = 1, 20 do tendril[link] = ("coil_%02d"):format(link) end

--- Gives it its chain, and sets the tendril spiralling round it.
---@param serpent gore.Actor
local function take_wing(serpent)
  if serpent.data.flies then return end
  serpent.data.flies = true
  serpent:chain({ head = "head", tail = "spine_20" })
  for _, bone in ipairs(tendril) do serpent:orbit(bone, 260) end
end

--- Hands the body back to the path.
---@param serpent gore.Actor
local function swim(serpent)
  serpent:play("idle", { fade = 0.3, speed = 1.4 })
  serpent:blend_chain(1, 0.2)
end

---@return gore.Attacker
local function prey()
  return gore.attacker() or { position = gore.vector(), eye = up * 1.65, forward = gore.vector(0, 0, -1) }
end

--- `distance` metres from the player's eyes, `degrees` round from where they look, unless a wall is nearer.
---@param degrees number
---@param distance number
---@param height number
---@return gore.Vector
local function beside_prey(degrees, distance, height)
  local player = prey()
  local goal = player.position + player.forward:flat():normalized():rotated(up, degrees) * distance + up * height
  local wall = gore.cast({ from = player.eye, to = goal, radius = 0.5, actors = false })
  return wall and player.eye:lerp(goal, wall.fraction * 0.8) or goal
end

--- A clear patch of floor that the player cannot see; failing that, one far behind them.
---@return gore.Vector
local function find_lair()
  for _ = 1, 40 do
    local above = beside_prey(math.random() * 360, 7 + math.random() * 8, 4.5)
    local floor = gore.cast({ from = above, to = above - up * 6, radius = 0.9, actors = false })
    if floor and floor.point.y < prey().position.y + 0.2 then
      local lair = above:flat() + up * floor.point.y
      if gore.cast({ from = prey().eye, to = lair + up * 0.6, actors = false }) then return lair end
    end
  end
  return beside_prey(180, 10, 0.6) - up * 0.6
end

-- Each phase returns whether to carry on.

---@param serpent gore.Actor
---@return boolean
local function emerge(serpent)
  serpent:blend_chain(0, 0)
  serpent:move({ velocity = up * 0.4 })
  if not flight.pause(serpent, serpent:play("spawn", { fade = 0 })) then return false end
  swim(serpent)
  return true
end

---@param serpent gore.Actor
---@return boolean
local function sneak(serpent)
  -- It comes round by the nearer flank, low, and aims again if the player has moved.
  local side = (serpent:position() - prey().position):dot(up:cross(prey().forward)) > 0 and 1 or -1
  local goals = { beside_prey(100 * side, 5.5, 1), beside_prey(165 * side, 5, 0.9) }
  if not flight.fly(serpent, goals, { speed = 3.6, weave = 0.4 }) then return false end
  for _ = 1, 4 do
    if serpent:position():distance(prey().eye) < 7 then break end
    if not flight.fly(serpent, { beside_prey(180, 4.5, 1) }, { speed = 5, weave = 0.35 }) then return false end
  end
  gore.play_sound("hiss", { position = serpent:position(), volume = 1.5 }) -- the player's warning
  local poised = prey().eye + (serpent:position() - prey().eye):flat():normalized() * bite_reach
  return flight.fly(serpent, { poised }, { speed = 2.4, weave = 0.15 })
end

---@param serpent gore.Actor
---@return boolean
local function strike(serpent)
  local target, rear_seconds = prey().eye - up * 0.15, 0.5
  local way = (target - serpent:position()):flat():normalized()
  if serpent:position():distance(target) > 2.5 * bite_reach then return true end -- they have got away
  serpent:blend_chain(0, rear_seconds)
  local seconds = serpent:play("attack", { fade = 0.15 })
  if not flight.settle(serpent, target - way * bite_reach, way, rear_seconds) then return false end
  gore.play_sound("swing", { position = serpent:position(), pitch = 0.7 })
  if not flight.pause(serpent, bite_seconds - rear_seconds) then return false end
  serpent:attack(0.9)
  if not flight.pause(serpent, seconds - bite_seconds - 0.15) then return false end
  swim(serpent)
  return true
end

--- Over the player's shoulder and away in a wide loop, in full view: the time to shoot it.
---@param serpent gore.Actor
---@return boolean
local function retreat(serpent)
  local side = math.random() < 0.5 and 1 or -1
  local loop = { beside_prey(70 * side, 2.5, 3.2), beside_prey(35 * side, 8, 2), beside_prey(-25 * side, 8, 4.2) }
  return flight.fly(serpent, loop, { speed = 6, weave = 0.4 })
end

---@param serpent gore.Actor
---@return boolean
local function hide(serpent)
  local landmark = flight.landmark(find_lair())
  if not flight.fly(serpent, { landmark() + up * 1.3 }, { speed = 5, weave = 0.4 }) then return false end
  local lair = landmark()
  serpent:blend_chain(0, 0.9)
  local seconds, way = serpent:play("despawn"), serpent:forward()
  for _ = 1, 8 do -- it needs room ahead to uncoil into
    local _, wall = flight.towards(lair + up * 0.6, lair + up * 0.6 + way * (neck + 1.5))
    if wall then way = way:rotated(up, 45) end
  end
  if not flight.settle(serpent, lair + way * neck + up * 0.5, way, seconds) then return false end
  -- It lies low for a while, unless it is found and hurt.
  local health, wakes = serpent:health(), gore.time() + 2 + 3 * math.random()
  while serpent:health() == health and gore.time() < wakes do
    if not flight.pause(serpent, 0.1) then return false end
  end
  return true
end

---@param serpent gore.Actor
local function hunt(serpent)
  local phases = { emerge, sneak, strike, retreat, hide }
  local phase = serpent.data.flies and 4 or 1 -- one that has been cut or staggered flees first
  flight.take_charge(serpent)
  take_wing(serpent)
  swim(serpent)
  while phases[phase](serpent) do phase = phase % #phases + 1 end
end

--- A half with no head thrashes about blindly until it has bled out.
---@param half gore.Actor
local function thrash(half)
  local goals, here = {}, half:position()
  for turn = 1, 4 do
    goals[turn] = here + half:forward():rotated(up, turn * 130 + math.random(60)) * 3.5 + up * (0.5 + math.random())
  end
  flight.take_charge(half)
  swim(half)
  if flight.fly(half, goals, { speed = 5.5, weave = 0.45 }) then half:ragdoll() end
end

local serpent = gore.enemy("serpent", {
  model = "serpent.glb",
  ignore_bones = tendril, -- bullets and blades pass through it
  parts = { -- more and shorter than Gore would choose, for a corpse that drapes
    head = { bone = "head" },
    neck = { bone = "spine_02", zone = "neck" },
    tail_2 = { bone = "spine_09" },
    tail_3 = { bone = "spine_11" },
    tail_4 = { bone = "spine_13" },
    tail_5 = { bone = "spine_15" },
    tail_6 = { bone = "spine_18" },
  },
  mass = mass,
  health = 260,
  blood_color = { 0.13, 0.004, 0.02 },
  hit_weights = { head = 2.5, tail = 0.6 },
  sever_at = { head = 0.6, neck = 0.6, torso = 0.6, tail = 0.3 },
  vital = {}, -- `part_ways`, below, says what it survives
  behavior = hunt,
})

--- Cut in two, each half that is long enough flies on. For two ragdolls instead, set `vital` to
--- { "head", "neck", "torso", "tail" }.
---@param victim gore.Actor
---@param event gore.Event
local function part_ways(victim, event)
  local piece, least = event.piece, mass * shortest_half
  if not (victim:alive() and piece and piece:exists()) then return end
  take_wing(victim)
  local front = piece:has("head") and piece or victim
  local flies = piece:mass() > least and (piece ~= front or piece:has("torso")) and piece:revive(victim:health() / 2)
  if flies then
    piece.data.flies, piece.data.revived = true, true
    gore.start(piece == front and hunt or thrash, piece)
  end
  if piece:mass() > least / 2 and victim:mass() > least / 2 then
    for _, half in ipairs({ victim, piece }) do
      if half:substance(event.point).guts then half:trail_guts({ point = event.point, radius = 0.035, length = 2 }) end
    end
  end
  if victim:mass() < least then
    victim:ragdoll()
  elseif not victim:has("head") then
    gore.start(thrash, victim)
  end
end

-- A scene restarts the serpents that it spawned, but knows nothing of their halves.
gore.on("world_restore", function()
  for _, half in ipairs(gore.actors()) do
    if half.data.flies and half:alive() and (half.data.revived or not half:has("head")) then
      gore.start(half:has("head") and hunt or thrash, half)
    end
  end
end)

serpent:on("cut", part_ways)
serpent:on("sever", part_ways)

serpent:on("hit", function(victim, hit)
  if not hit.lethal then victim:push({ impulse = hit.impulse, point = hit.point }) end
end)

--- Hangs where it is until its stagger is over, and then flees.
---@param victim gore.Actor
local function reel(victim)
  flight.take_charge(victim)
  victim:follow({})
  victim:move({})
  while victim:staggered() do
    if not flight.pause(victim, 0.1) then return end
  end
  hunt(victim)
end

---@param actor? gore.Actor
---@return boolean
local function is_hunting(actor) return actor ~= nil and actor:alive() and actor.data.flies and actor:has("head") end

serpent:on("stagger", function(victim)
  if not is_hunting(victim) then return end
  flight.take_charge(victim)
  swim(victim)
  local within_reach = (victim:position() + victim:forward() * 1.5):flat() + up * (prey().position.y + 1)
  if not flight.settle(victim, within_reach, victim:forward(), 1.2) then return end
  victim:blend_chain(0.4, 1) -- the idle clip keeps it swaying
  reel(victim)
end)

gore.on("glory_kill", function(event)
  if is_hunting(event.actor) then reel(event.actor) end
end)

serpent:on("death", function(victim, hit)
  victim:ragdoll({ impulse = hit.impulse, point = hit.point }) -- it falls on with the speed that it had
end)
