-- Where the camera may stand for a kill in third person. Each angle is tried from both sides:
-- `at.aside` points to the side being tried. Those that touch the level or lose the action are
-- dropped, one of the rest is picked by its weight, and the camera cuts if that one fails later.

---@param name string
---@param weight number|fun(kill: gore.GloryKill): number
---@param degrees number round the action, from straight behind the hero: 90 is beside them
---@param distance number metres, for fighters of a man's size
---@param height number
---@param field_of_view number
local function orbit(name, weight, degrees, distance, height, field_of_view)
  gore.glory.angle(name, {
    weight = weight,
    view = function(at)
      local turn = math.rad(degrees + 8 * at.seconds)
      local middle = at.subject:lerp(at.hero, 0.45)
      -- It opens on the fighters from head to foot, and closes in on their hands.
      local wide = math.exp(-2.5 * at.seconds)
      -- The picture runs from over the hero's head to under the action, so it backs off from a stomp.
      local top = math.max(at.hero.y + 0.6 * at.size, at.subject.y + 0.35 * at.size)
      local bottom = math.min(at.hero.y - (0.85 + 0.4 * wide) * at.size, at.subject.y - 0.6 * at.size)
      local way = at.aside * math.sin(turn) - at.ahead * math.cos(turn)
      return {
        position = middle + way * distance * (top - bottom) / 1.85 + { 0, height * at.size, 0 },
        target = { middle.x, (top + bottom) / 2, middle.z },
        field_of_view = field_of_view,
      }
    end,
  })
end

orbit("profile", 1.2, 85, 2.7, 0.1, 45)
orbit("shoulder", 1, 55, 2.5, 0.3, 45)
orbit("low", 0.8, 70, 2.2, -0.45, 52)
orbit("reverse", 0.7, 112, 2.6, 0.2, 45)

-- A body that is pulled apart sideways would be seen end on from beside the fighters.
orbit("facing", function(kill) return kill.name == "tear_in_half" and 30 or 0 end, 150, 3, 0.6, 45)
-- So would a wall that it is thrown at.
orbit("behind", function(kill) return kill.wall and 30 or 0 end, 42, 2.7, 0.3, 45)

-- For corridors and corners.
orbit("close", 0.1, 60, 1.25, 0.3, 65)
orbit("overhead", 0.03, 25, 1.1, 1.2, 62)
orbit("beyond", 0.03, 155, 1.5, 0.9, 58)
