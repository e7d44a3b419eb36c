-- Where the camera may stand. Each angle belongs to one beat, and is tried from both sides of the
-- line of fire: `at.aside` points to the side being tried. Those that touch the level or lose their
-- subject are dropped, and one of the rest is picked by its weight and by how much it shows.
local angle = gore.bulletcam.angle

--- A weight that falls if the last cam used this angle too.
---@param beat gore.Beat
---@param name string
---@param weight number
---@return fun(shot: gore.PredictedShot): number
local function fresh(beat, name, weight)
  return function(shot)
    local last = shot.history[1]
    return last and last.angles[beat] == name and weight / 3 or weight
  end
end

--- A level direction, `degrees` round from straight behind the bullet: 90 is beside it.
---@param at gore.BulletcamMoment
---@param degrees number
---@return gore.Vector
local function around(at, degrees)
  return at.aside * math.sin(math.rad(degrees)) - at.forward * math.cos(math.rad(degrees))
end

-- The bullet leaves the gun.

angle("muzzle", {
  beat = "muzzle",
  view = function(at)
    local position = at.muzzle + at.forward * (0.2 + at.flown * 0.9) + at.aside * 0.2 + at.up * 0.035
    return { position = position, target = at.bullet - at.forward * 0.04, field_of_view = 38 }
  end,
})

-- It flies down range.

angle("chase", {
  beat = "flight",
  weight = fresh("flight", "chase", 1),
  view = function(at)
    local position = at.bullet + around(at, 38 - 22 * at.progress) * 0.13 + at.up * 0.022
    return { position = position, target = at.bullet + at.forward * 0.06, field_of_view = 40, roll = 8 * at.progress }
  end,
})

angle("orbit", {
  beat = "flight",
  weight = fresh("flight", "orbit", 1.3),
  view = function(at)
    local swing = at.progress * at.progress * (3 - 2 * at.progress)
    local position = at.bullet + around(at, 140 - 120 * swing) * 0.16 + at.up * 0.02
    return { position = position, target = at.bullet + at.forward * (0.06 * swing - 0.03), field_of_view = 38 }
  end,
})

angle("side", {
  beat = "flight",
  weight = fresh("flight", "side", 0.7),
  view = function(at)
    local position = at.bullet + around(at, 95 - 30 * at.progress) * 0.22 - at.up * 0.015
    return { position = position, target = at.bullet - at.forward * 0.04, field_of_view = 34 }
  end,
})

-- It goes through.

---@param name string
---@param weight number
---@param from number degrees round the victim
---@param to number
---@param distance number metres, for a victim of a man's size
local function impact(name, weight, from, to, distance)
  angle(name, {
    beat = "impact",
    weight = fresh("impact", name, weight),
    view = function(at)
      local reach = distance * math.max(at.size, 0.6) + at.entry:distance(at.exit) * 0.7
      local push_in = 1 + 1.2 * (at.progress - 0.5) ^ 2 + 9 * math.max(at.progress - 0.68, 0) ^ 2
      local offset = (around(at, from + (to - from) * at.progress) + at.up * 0.06) * reach * push_in
      local target = at.subject + (at.forward * (0.24 * at.progress - 0.11) - at.up * 0.035) * reach
      return { position = at.subject + offset, target = target, field_of_view = 34 }
    end,
  })
end

impact("impact", 1.5, 52, 92, 0.42)
impact("profile", 1, 78, 108, 0.44)
impact("close_quarters", 0.1, 15, 35, 0.4)

-- The victim falls.

---@param name string
---@param weight number
---@param degrees number round the victim
---@param distance number
local function fall(name, weight, degrees, distance)
  angle(name, {
    beat = "fall",
    weight = weight,
    view = function(at)
      local offset = around(at, degrees + 12 * at.progress):flat() * distance * (1 + 0.2 * at.progress)
      return {
        position = at.subject + (offset + { 0, 0.5, 0 }) * at.size,
        target = at.victim + { 0, 0.4 * at.size * (1 - at.progress), 0 },
        field_of_view = 44,
      }
    end,
  })
end

fall("fall", 1, 70, 2.6)
fall("fall_ahead", 0.4, 8, 2.2)
