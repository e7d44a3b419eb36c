-- What a game does to bodies without hurting them. Each is given a victim and one of its parts, as a harm is.
local chance = require("massacre.chance")

local pick, direction = chance.pick, chance.direction

--- It has no `seconds` half of the time, so that it is saved.
local function lifetime() return math.random() < 0.5 and 3 * math.random() or nil end

--- Removes the thing once `use` returns. A restore ends that handler, and then the listener below does it.
local function borrow(thing, use)
  local borrowed = gore.state.borrowed
  borrowed[#borrowed + 1] = thing
  use(thing)
  for index = #borrowed, 1, -1 do
    if borrowed[index] == thing then table.remove(borrowed, index) end
  end
  thing:remove()
end

gore.state.borrowed = gore.state.borrowed or {}

gore.on("world_restore", function()
  for _, thing in ipairs(gore.state.borrowed) do thing:remove() end
  gore.state.borrowed = {}
end)

local function keep_a_second() gore.wait(1) end

--- Lets an effect ride on flesh that comes apart, and then on something else.
local function pass_on(effect)
  gore.wait(math.random())
  effect:attach(pick(gore.actors()))
  effect:fade(math.random(), 0.3)
  gore.wait(math.random())
end

--- A host's cart rolls through the crowd.
local function roll_cart()
  local function at(tick) return chance.in_courtyard({ tick / 10 - 3, 0.45, 0 }) end
  local mass = math.random() < 0.5 and 200 or nil
  borrow(gore.box({ position = at(0), size = { 1, 0.8, 1 }, mass = mass, moving = not mass }), function(cart)
    for tick = 1, 60 do
      if mass then
        cart:mirror({ position = at(tick), velocity = { 6, 0, 0 } })
      else
        cart:move({ position = at(tick) })
      end
      gore.wait()
      cart:take_impulse()
    end
  end)
end

---@type fun(victim: gore.Actor, part: gore.Part)[]
return {
  function(victim, part)
    victim:coat(pick({ "tint", "glow", "char", "frost", "wet", "dissolve", "xray" }), {
      amount = pick({ 0, 0.5, 1, 1 }), point = part:position(), radius = pick({ 0.3, 3 }), seconds = math.random(),
    })
  end,
  function(victim, part) victim:coat(pick({ "char", "frost" }), { part = part }) end,
  function(victim, part) victim:attach({ model = "weapons/dart.glb", point = part:position() }) end,
  function(victim, part)
    victim:attach({ name = "sword", model = "weapons/sword.glb", mesh = "sword", bone = part })
  end,
  function(victim)
    local names = victim:attachments()
    if #names == 0 then return end
    if math.random() < 0.3 then return victim:detach(pick(names)) end
    local _, body = victim:shed(pick(names), { velocity = direction() })
    local thief = pick(gore.actors())
    local place = thief:parts()[1]
    if body and place and math.random() < 0.5 then thief:attach({ body = body, bone = place }) end
  end,
  function(_, part) borrow(gore.light({ from = part, flicker = 0.5, seconds = lifetime() }), pass_on) end,
  function(victim)
    local other = pick(gore.actors())
    borrow(gore.beam({ from = victim, to = other, jitter = 0.2, forks = 3, seconds = lifetime() }), pass_on)
  end,
  function(victim)
    local floor = chance.in_courtyard(chance.from_middle(victim:position()):flat())
    borrow(gore.decal({ texture = "scorch.png", position = floor, seconds = lifetime() }), keep_a_second)
  end,
  function(_, part)
    local voice = gore.play_sound("burning", { from = part, loop = true })
    gore.wait(math.random())
    voice:tune(2, 0.5)
    voice:stop(math.random())
  end,
  function(victim, part) victim:trail_guts({ point = part:position() }) end,
  function(victim) victim:stumble({ velocity = direction() * 3 }) end,
  function(victim) victim:knock_down({ velocity = direction() * 3 }, 0.1) end,
  function(victim, part) victim:push({ force = direction() * part:mass() * 20, part = part, seconds = 0.5 }) end,
  function(victim)
    if not victim:alive() then return victim:teleport({ position = chance.in_courtyard({ 0, 3, 0 }) }) end
    victim:report_footfalls(true)
    victim:walk({ to = chance.in_courtyard({ 0, 0, 2 }) })
  end,
  function(victim, part)
    if not victim:limp() then return end
    local rope = gore.constraint({ kind = "rope", a = part, other_point = part:position() + { 0, 1, 0 } })
    borrow(rope, keep_a_second)
  end,
  roll_cart,
  function() gore.show_gore(pick({ "full", "full", "full", "full", "reduced", "none" })) end,
}
