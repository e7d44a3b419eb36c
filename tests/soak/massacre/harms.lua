-- Every way to hurt a body. Each is given a victim, which may be a corpse or a piece, and one of its parts.
local chance = require("massacre.chance")

local pick, direction, near = chance.pick, chance.direction, chance.near

local function use_weapon(_, part)
  chance.approach(part, 1.5)
  gore.wield(pick({ "pistol", "rifle", "shotgun", "sniper_rifle", "cutter", "acid", "grenade", "sword", "club",
    "flamethrower", "arc_gun", "frost_gun", "bolt_gun", "knife", "chainsaw", "darts" }))
  gore.pull_trigger()
end

local function shoot_at(point, damage)
  gore.shoot({ from = point + direction():flat() + { 0, 0.3, 0 }, to = point, damage = damage })
end

--- Only a humanoid is sure to know these names.
local function if_humanoid(harm)
  return function(victim, part)
    if victim:kind() == "humanoid" then harm(victim, part) end
  end
end

---@type fun(victim: gore.Actor, part: gore.Part)[]
return {
  use_weapon,
  use_weapon,
  use_weapon,
  function(_, part)
    local weapon = pick({ "pistol", "rifle", "shotgun", "sniper_rifle", "cutter", "acid" })
    gore.shoot({ from = near(part, 3), to = part:position(), weapon = weapon, damage = math.random(50, 400) })
  end,
  function(_, part)
    local eye = chance.in_courtyard({ 0, 1.6, 8 })
    gore.shoot({ from = eye, to = part:position(), weapon = "sniper_rifle", damage = 900 })
  end,
  function(_, part)
    local at, along, across = part:position(), direction() * 0.6, direction() * 0.7
    gore.slash({
      from = { at - along - across, at + along - across },
      to = { at - along + across, at + along + across },
      weapon = pick({ "sword", "sword", "club", "knife" }),
    })
  end,
  function(_, part)
    local saw, at, along = gore.saw("chainsaw"), chance.from_middle(part:position()), direction() * 0.4
    local across = along:cross(direction()):normalized()
    for step = -4, 4 do
      local middle = chance.in_courtyard(at + across * step / 12)
      saw(middle - along, middle + along)
      gore.wait()
    end
  end,
  function(_, part) gore.explode({ position = near(part, 0.7), radius = 2 }) end,
  function(victim, part) victim:cut({ point = part:position(), normal = direction() }) end,
  function(victim, part)
    local piece = victim:sever(part, { velocity = direction() * 4, clean = math.random() < 0.3 })
    if piece then piece:dangle(2 * math.random()) end
  end,
  function(victim, part) victim:burst(part) end,
  function(victim) victim[pick({ "tear", "tear", "gib" })](victim) end,
  function(victim, part) victim:fracture(part) end,
  if_humanoid(function(victim) victim:fracture(pick({ "forearm", "upper_arm", "thigh", "shin", "jaw" })) end),
  -- Some substances have no such organ.
  function(victim) pcall(victim.rip_out, victim, pick({ "heart", "eye", "jaw", "guts" })) end,
  function(victim, part)
    for _ = 1, 6 do victim:wound({ point = part:position(), kind = pick({ "cavity", "gash", "bruise", "burn" }) }) end
    victim:damage({ part = part.name, damage = 300 * victim:flesh(part) })
  end,
  function(victim, part)
    local damage_type = pick({ "fire", "shock", "frost", "blunt" })
    victim:damage({ part = part, damage = math.random(10, 150), damage_type = damage_type })
  end,
  function(victim)
    for _, name in ipairs(victim:attachments()) do
      local worn = victim:exists() and victim:attachment(name)
      if worn then shoot_at(worn.position, math.random(10, 90)) end
    end
  end,
  function(victim) victim[pick({ "kill", "kill", "melt", "ragdoll", "power" })](victim) end,
  function(victim) victim:remove() end,
}
