-- A walled courtyard with cover, a stair and a railed balcony. Call it from a scene.
-- It is 26 m square, centred on the origin; the balcony runs along the far (-Z) wall.

local half, wall_height = 13, 6
local balcony_height, balcony_edge = 2.7, -9.5

---@alias Finish { surface: gore.Surface, color: gore.Color, glow?: gore.Color }

---@type table<string, Finish>
local finishes = {
  brick = { surface = "brick", color = "#8c6a58" },
  concrete = { surface = "concrete", color = "#9b978e" },
  dark = { surface = "concrete", color = "#66655f" },
  steel = { surface = "metal", color = "#4c565c" },
  yellow = { surface = "metal", color = "#c09a2c" },
  teal = { surface = "metal", color = "#3f6a6e" },
  wood = { surface = "wood", color = "#98764c" },
  window = { surface = "plain", color = "#161c22" },
  lamp = { surface = "plain", color = "#ffffff", glow = { 7, 5.2, 2.8 } },
}

--- A box that stands with the middle of its base at `base`.
---@param finish string
---@param base number[]
---@param size number[]
---@param more? { turn?: number, mass?: number }
local function block(finish, base, size, more)
  more = more or {}
  gore.box({
    position = { base[1], base[2] + size[2] / 2, base[3] },
    size = size,
    rotation = { 0, more.turn or 0, 0 },
    mass = more.mass,
    surface = finishes[finish].surface,
    color = finishes[finish].color,
    glow = finishes[finish].glow,
  })
end

--- One of the four walls, facing the middle from the side that `turn` picks.
---@param turn number degrees; 0 is the far wall
local function wall(turn)
  local function piece(finish, along, up, out, size)
    local at = gore.vector(along, up, out - half):rotated({ 0, 1, 0 }, turn)
    block(finish, { at.x, at.y, at.z }, size, { turn = turn })
  end
  piece("brick", 0, 0, -0.3, { 2 * half, wall_height, 0.6 })
  piece("dark", 0, 0, 0.04, { 2 * half, 0.7, 0.08 })
  piece("concrete", 0, wall_height, -0.2, { 2 * half + 0.6, 0.35, 1 })
  for bay = -2, 2 do
    local along = bay * 5.2
    piece("concrete", along + 2.6, 0, 0.1, { 0.6, wall_height, 0.3 })
    piece("window", along, 3.7, 0.01, { 1.9, 1.5, 0.04 })
    piece("concrete", along, 3.55, 0.08, { 2.2, 0.15, 0.2 })
    piece("steel", along, 3.7, 0.04, { 0.07, 1.5, 0.06 })
    piece("steel", along, 4.6, 0.04, { 1.9, 0.06, 0.05 })
  end
end

--- A waist-high railing between two points that differ in x, or in y and z.
---@param from gore.Vector
---@param to gore.Vector
local function railing(from, to)
  local run = to - from
  local rotation = { -math.deg(math.asin(run.y / run:length())), math.deg(math.atan2(run.x, run.z)), 0 }
  for _, height in ipairs({ 0.5, 0.95 }) do
    gore.box({
      position = from:lerp(to, 0.5) + { 0, height, 0 },
      size = { 0.06, 0.06, run:length() },
      rotation = rotation,
      surface = finishes.yellow.surface,
      color = finishes.yellow.color,
    })
  end
  local spans = math.ceil(run:length() / 1.8)
  for post = 0, spans do
    local at = from:lerp(to, post / spans)
    block("steel", { at.x, at.y, at.z }, { 0.07, 0.98, 0.07 })
  end
end

local function balcony()
  local depth, steps, tread, stair_x, stair_width = half + balcony_edge, 15, 0.3, 7.5, 2.4
  block("concrete", { 0, balcony_height - 0.3, balcony_edge - depth / 2 }, { 2 * half, 0.3, depth })
  for x = -10, 10, 5 do
    block("concrete", { x, 0, balcony_edge - 0.4 }, { 0.45, balcony_height - 0.3, 0.45 })
  end
  for _, x in ipairs({ -7.5, 2.5 }) do
    block("lamp", { x, balcony_height - 0.37, -11.3 }, { 0.9, 0.07, 0.18 })
    gore.light({ position = { x, balcony_height - 0.7, -11.3 }, color = { 4, 2.9, 1.6 }, range = 6 })
    block("teal", { x, 0, -12.9 }, { 1.5, 2.15, 0.12 })
  end
  for step = 1, steps do
    local z = balcony_edge + (steps - step + 0.5) * tread
    block("concrete", { stair_x, 0, z }, { stair_width, balcony_height * step / steps, tread })
  end
  local edge = balcony_edge - 0.08
  for side = -1, 1, 2 do
    local top = gore.vector(stair_x + side * (stair_width / 2 - 0.08), balcony_height, edge)
    railing(top, gore.vector(side * (half - 0.3), balcony_height, edge))
    railing(top, gore.vector(top.x, balcony_height / steps, balcony_edge + (steps - 0.5) * tread))
  end
end

local function cover()
  for _, barrier in ipairs({ { -4.5, -3, 12 }, { 3.5, 2.5, -20 }, { -6.5, 5, 75 } }) do
    block("concrete", { barrier[1], 0, barrier[2] }, { 2.6, 0.3, 0.7 }, { turn = barrier[3] })
    block("concrete", { barrier[1], 0.3, barrier[2] }, { 2.6, 0.7, 0.3 }, { turn = barrier[3] })
  end
  block("teal", { -10.4, 0, -3 }, { 2.4, 2.5, 6 }, { turn = 6 })
  for rib = -5, 5 do
    local at = gore.vector(0, 0, rib * 0.55):rotated({ 0, 1, 0 }, 6) + { -10.4, 0, -3 }
    block("teal", { at.x, 0, at.z }, { 2.5, 2.55, 0.16 }, { turn = 6 })
  end
  block("wood", { 10.5, 0, 3 }, { 1.4, 1.4, 1.4 }, { turn = 10 })
  block("wood", { 10.8, 0, 4.8 }, { 1.1, 1.1, 1.1 }, { turn = -15 })
  for _, crate in ipairs({ { 3.4, 0, -5.5 }, { 4.2, 0, -5.3 }, { 3.8, 0.7, -5.4 }, { -7.4, 0, -6.5 } }) do
    block("wood", crate, { 0.7, 0.7, 0.7 }, { turn = crate[1] * 30, mass = 14 })
  end
end

return function()
  gore.ground({ surface = "tiles", color = "#8f8b82" })
  for turn = 0, 270, 90 do wall(turn) end
  balcony()
  cover()
end
