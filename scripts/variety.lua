-- Crowds that are not clones. Variants of one enemy differ in height, tint and gait. They share one
-- prepared model, so each costs next to nothing:
--
--   local walkers = require("variety").of("zombie")
--   gore.scene(function()
--     for index = 1, 100 do gore.spawn(walkers[index % #walkers + 1], { position = { index, 0, 0 } }) end
--   end)
local variety = {}

---@class variety.Fields
---@field count? integer how many variants; 12 unless you say
---@field height? number[] the shortest and the tallest, in metres; { 1.62, 1.98 } unless you say
---@field tint? number how far a variant's tint may stray from white, from 0 to 1; 0.25 unless you say
---@field walk_speed? number that of a variant of middle height; without it, all inherit the same
---@field walks? string[] clips of the model, which the variants take in turn as their walk

--- The `index`th of a sequence from -1 to 1 that is evenly spread, and the same on every run.
---@param index integer
---@param step number an irrational number, so that two sequences do not fall into step
---@return number
local function spread(index, step) return 2 * (index * step % 1) - 1 end

--- Declares variants of an enemy, called NAME_1, NAME_2 and so on. Call it as your script loads.
---@param name string
---@param fields? variety.Fields
---@return string[] names
function variety.of(name, fields)
  fields = fields or {}
  local count, heights, stray = fields.count or 12, fields.height or { 1.62, 1.98 }, fields.tint or 0.25
  local middle, names = (heights[1] + heights[2]) / 2, {}
  for index = 1, count do
    local height = middle + spread(index, 0.618034) * (heights[2] - middle)
    local shade, warmth = 1 + stray * spread(index, 0.754878), stray * spread(index, 0.569840)
    names[index] = name .. "_" .. index
    gore.enemy(names[index], {
      extends = name,
      height = height,
      tint = { shade * (1 + warmth), shade, shade * (1 - warmth) },
      -- Longer legs take longer strides, so at one speed the short ones step faster.
      walk_speed = fields.walk_speed and fields.walk_speed * height / middle,
      clips = fields.walks and { walk = fields.walks[(index - 1) % #fields.walks + 1] },
    })
  end
  return names
end

return variety
