-- Glory kills for when the attacker looks at an arm or a leg.
local anyone = gore.enemy("default")

--- The side of the limb looked at, or the other if that one is not whole.
---@param kill gore.GloryKill
---@param far_end string the part that must still be there, without its side
---@return "left"|"right"
local function side_with(kill, far_end)
  local side = kill.part.side == "left" and "left" or "right"
  if kill.victim:has(side .. "_" .. far_end) then return side end
  return side == "left" and "right" or "left"
end

anyone:glory_kill("arm_rip", {
  aim = "arm", needs = { "upper_arm", "forearm", "torso" },
  run = function(kill)
    local side = side_with(kill, "forearm")
    if side == "right" then kill:mirror() end -- written for the arm on the attacker's right
    kill:align(side .. "_upper_arm", { facing = -25, distance = 0.8, rise = 0.2 })
    kill:grab("right", side .. "_forearm", { side = { 1, 0.2, -0.5 } })
    kill:pull("right", { view = { 0.26, -0.08, 0.45 }, turn = { 25, -35, -15 }, wait = false }) -- stretch it out
    kill:reach("boot", { 0, -0.3, 0.5 }, { seconds = 0.25 })
    kill:camera({ look = kill:position(side .. "_upper_arm"), roll = 7 })
    kill:stomp("torso", { side = { 0, -0.1, -1 }, through = 0.2 })

    kill:slow(0.25, 0.45)
    kill:sever(side .. "_upper_arm")
    kill:drop({ -1, 1.2, 3 }, 0.4)
    kill:pull("right", { view = { 0.3, -0.16, 0.55 }, back = { 1, 0, -0.3 }, fingers = { 0, -0.1, 1 }, ease = "out" })
    kill:release("boot")
    kill:wait(0.2)
    kill:throw("right", { 3, 1, 0 })
    kill:wait(0.1)
  end,
})

anyone:glory_kill("arm_beating", {
  aim = "arm", needs = { "upper_arm", "forearm", "head" },
  run = function(kill)
    local side = side_with(kill, "forearm")
    if side == "right" then kill:mirror() end
    local size = math.max(kill.victim:height() / 1.8, 1) -- a long arm needs room to swing
    kill:align("torso", { facing = 0, distance = 0.62 * size ^ 2, rise = 0.4, field_of_view = 70 })
    kill:grab("right", side .. "_forearm", { side = { 1, 0, -0.3 }, fingers = { 0, 0, 1 }, seconds = 0.12 })
    kill:pull("right", { by = { 0.15, 0.15, -0.15 }, firmness = 0, seconds = 0.1 })
    kill:sever(side .. "_upper_arm")
    kill:camera({ look = "head", roll = 8 })
    kill:pull("right", { view = { 0.36 * size, -0.14, 0.55 * size }, back = { 1, 0, 0 }, fingers = { 0, 0.1, 1 } })
    kill:wait(0.08) -- the wind-up

    kill:camera({ roll = -8, seconds = 0.1 })
    kill:slam("right", "head", { by = { 0.1, -0.1, -0.25 * size }, turn = { 25, 0, -50 }, seconds = 0.09 })
    kill:pull("right", { view = { -0.3 * size, -0.14, 0.55 * size }, back = { 1, 0.3, 0 }, fingers = { 0, 0.1, 1 } })
    kill:camera({ look = kill:position("head"), roll = 8, seconds = 0.1 })
    kill:slam("right", "head", { by = { -0.05, -0.1, -0.25 * size }, turn = { 25, 0, 50 }, seconds = 0.09 }) -- backhand

    kill:slow(0.2, 0.35)
    kill:burst("head", { 3, 1, 1 })
    kill:drop({ 1.5, 0, 0.5 })
    kill:pull("right", { view = { 0.35 * size, -0.15, 0.5 * size }, ease = "out" })
  end,
})

--- Swings a victim's arms back for a moment. They may hang ahead of it, out of reach from behind.
---@param victim gore.Actor
---@param ahead gore.Vector the way that it is turning to face
local function swing_arms_back(victim, ahead)
  if victim:kind() ~= "humanoid" then return end
  local hands, height = { "left_hand", "right_hand" }, victim:height()
  for index, hand in ipairs(hands) do
    local aside = ahead:cross({ 0, 1, 0 }) * (index == 1 and -0.2 or 0.2)
    local target = victim:position() + (aside - ahead * 0.3 + { 0, 0.5, 0 }) * height
    if victim:has(hand) then victim:reach(hand, { target = target, fade = 0.2 }) end
  end
  gore.wait(0.8)
  for _, hand in ipairs(hands) do
    if victim:alive() and victim:has(hand) then victim:reach(hand, { weight = 0 }) end
  end
end

anyone:glory_kill("double_arm_rip", {
  aim = { "arm", "torso" }, from = "behind", needs = { "left_forearm", "right_forearm", "torso" },
  run = function(kill)
    gore.start(swing_arms_back, kill.victim, kill.ahead) -- it ends even if the kill is cancelled
    kill:align("torso", { facing = 180, distance = 0.7, rise = 0.4, field_of_view = 72 })
    kill:grab("left", "left_forearm", { side = { -1, 0.4, 0 }, wait = false })
    kill:grab("right", "right_forearm", { side = { 1, 0.4, 0 } })
    kill:pull("both", { view = { 0.33, -0.05, 0.5 }, firmness = 0.1, seconds = 0.3, wait = false }) -- like reins
    kill:reach("boot", { 0.03, -0.3, 0.45 }, { seconds = 0.3 })
    kill:camera({ look = kill:position("torso") })
    kill:stomp("torso", { side = { 0, 0, -1 }, through = 0.25 })

    kill:slow(0.25, 0.5)
    kill:sever("left_upper_arm")
    kill:sever("right_upper_arm")
    kill:drop({ 0, 1.2, 3.5 }, 0.35)
    kill:pull("both", { view = { 0.38, -0.05, 0.5 }, turn = { -30, 0, 15 }, ease = "out" })
    kill:release("boot")
    kill:wait(0.15)
    kill:throw("both", { 2.5, 0.5, 0 })
  end,
})

anyone:glory_kill("head_stomp", {
  aim = { "leg", "tail" }, needs = { "head" }, room = 0.7,
  run = function(kill)
    kill:align("head", { facing = 0, distance = 0.5, seconds = 0.15 })
    kill:grab("left", "head", { side = { -0.2, 0.6, -1 }, fingers = { 0.3, 1, 0 }, seconds = 0.1 })
    local floor = kill:floor(kill:position("head") + kill:direction({ 0.45, 0, 0.2 }))
    local fall = kill:position("head").y - floor.y
    kill:drop({ -2, 0, 0 }, -0.9) -- sweep its legs from under it
    kill:camera({ by = { 0.4, 0.75 - fall, 0.25 }, seconds = 0.28 })
    kill:slam("left", floor, { turn = { 70, 0, 50 }, seconds = 0.26 })

    kill:align("head", { distance = 0.35, rise = 0.85, seconds = 0.25, wait = false })
    kill:camera({ roll = -5 })
    kill:reach("boot", { 0.26, 0, 0.55 }, { fingers = { 0, 1, 0.2 }, back = { 0, 0.2, -1 }, seconds = 0.25 })
    kill:release("left", { seconds = 0.1 })
    kill:camera({ by = { 0, -0.12, 0 }, look = kill:position("head"), roll = 4, seconds = 0.08 })
    kill:stomp("head", { side = { 0, 1, -0.1 }, speed = 0, through = 0.15 })
    kill:slow(0.2, 0.4)
    kill:burst("head")
    kill:wait(0.2)
  end,
})

anyone:glory_kill("knee_break", {
  aim = "leg", needs = { "shin", "upper_arm", "head" },
  run = function(kill)
    local shin = side_with(kill, "shin") .. "_shin"
    kill:align(shin, { facing = 0, distance = 0.62, rise = 0.6, wait = false })
    kill:reach("boot", { 0.18, -0.15, 0.55 }, { seconds = 0.28 })
    kill:camera({ look = kill:position(shin), seconds = 0.05 })
    kill:stomp(shin, { side = { 0, 0.4, -1 }, through = 0.2 })
    kill:slow(0.25, 0.35)
    kill:sever(shin, { 0, 1, 4 })
    kill:wait(0.1)

    kill:release("boot")
    kill:drop({ 0, 0, -0.5 })
    kill:align("head", { distance = 0.5, rise = 0.05, seconds = 0.3, wait = false })
    kill:camera({ roll = 8 })
    kill:reach("right", { 0.3, -0.05, 0.4 }, { seconds = 0.3 }) -- it topples into a hook
    kill:camera({ roll = -10, seconds = 0.1 })
    kill:strike("right", "head", { side = { 1, 0, -0.4 }, speed = 12, through = 0.3 })
    kill:slow(0.25, 0.3)
    if kill.victim:has("jaw") then kill:sever("jaw", { -2, 1.5, 0 }) end
    kill:wait(0.2)
  end,
})
