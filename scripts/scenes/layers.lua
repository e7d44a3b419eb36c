-- One enemy after 1, 5 and 20 hits from a shotgun, a sword and a club. The manual's picture is:
--
--   gore render scripts/scenes/layers.lua --out layers.png --sheet 3x3 --size 360x360 --from 2.9 --every 3
local seconds_each = 3
local counts = { 1, 5, 20 }

-- Nothing kills it or takes it apart, so only its flesh changes.
gore.enemy("target", {
  extends = "zombie",
  health = 1e9,
  vital = {},
  sever_at = { head = false, neck = false, arm = false, leg = false },
})

--- Swings a weapon so that it meets the body at `point`, lying along `along`.
---@param weapon string
---@param point gore.Vector
---@param along gore.Vector
local function swing(weapon, point, along)
  local hilt, tip, ahead = point - along * 0.04, point + along * 0.04, gore.vector(0, 0, 0.3)
  gore.slash({ weapon = weapon, impulse = 0, from = { hilt + ahead, tip + ahead }, to = { hilt, tip } })
end

---@type { name: string, scatter: number, hit: fun(point: gore.Vector, along: gore.Vector) }[]
local weapons = {
  {
    name = "shotgun",
    scatter = 0.06,
    hit = function(point) gore.shoot({ weapon = "shotgun", from = point + { 0, 0, 1.9 }, to = point, impulse = 0 }) end,
  },
  { name = "sword", scatter = 0.12, hit = function(point, along) swing("sword", point, along) end },
  { name = "club", scatter = 0.08, hit = function(point, along) swing("club", point, along) end },
}

gore.scene(function()
  for row, weapon in ipairs(weapons) do
    local victim = gore.spawn("target", { position = { 8 * row, 0, 0 } })
    local hits = 0
    for _, count in ipairs(counts) do
      local ends = gore.time() + seconds_each
      local chest = victim:part("chest"):position()
      gore.camera({ position = chest + { 0.25, 0.1, 1.15 }, target = chest, field_of_view = 34 })
      while hits < count do
        -- A sunflower's spiral spreads the hits evenly.
        local way = gore.vector(1, 0, 0):rotated({ 0, 0, 1 }, 137.5 * hits)
        local along = gore.vector(1, 0, 0):rotated({ 0, 0, 1 }, hits % 3 == 2 and -40 or 35 + 3 * (hits % 5))
        weapon.hit(victim:part("chest"):position() + way * (weapon.scatter * math.sqrt(hits % 10 / 9)), along)
        hits = hits + 1
        gore.wait(0.08)
      end
      gore.emit("flesh", { weapon = weapon.name, hits = hits, left = victim:flesh("chest") })
      gore.wait(ends - gore.time())
    end
  end
end)
