-- gore.saw: a bar that works its way through a body, and parts it along the kerf that it has made.
local check = require("prelude.check")
local native = require("vm.native")
local vector = require("prelude.vector")

local gore = native.gore
local hit_interval = 0.2 -- seconds
local gash_spacing, shortest_kerf, bar_radius = 0.07, 0.04, 0.015 -- metres
--- A bar that leaves nearer than this share of its deepest bite to where it went in has backed out.
local least_through = 0.75

---@class prelude.Kerf
---@field actor gore.Actor
---@field first gore.Vector the middle of the bar's first stretch within the flesh
---@field last gore.Vector and of its latest
---@field gashed gore.Vector and of the one that last left gashes
---@field along gore.Vector the bar's latest direction
---@field depth number the furthest that it has gone, across the bar
---@field width number the longest stretch
---@field next_hit number a time
---@field judged? boolean the host keeps this one's health

--- Where the line from `from` to `to` first meets the actor, or without one, any actor.
---@param from gore.Vector
---@param to gore.Vector
---@param actor? gore.Actor
---@return gore.CastHit?
local function touch(from, to, actor)
  for _, hit in ipairs(gore.cast_all({ from = from, to = to, radius = bar_radius })) do
    if hit.actor and hit.actor == (actor or hit.actor) then return hit end
  end
end

--- The way from where the kerf began to where it is, across the bar.
---@param kerf prelude.Kerf
---@return gore.Vector
local function travel(kerf)
  local way = kerf.last - kerf.first
  return way - kerf.along * way:dot(kerf.along)
end

---@param kerf prelude.Kerf
---@param weapon string
---@param ends gore.Vector[] where the bar goes into the flesh, and where it comes out or ends
local function bite(kerf, weapon, ends)
  local middle = ends[1]:lerp(ends[2], 0.5)
  kerf.last, kerf.width = middle, math.max(kerf.width, ends[1]:distance(ends[2]))
  local way = travel(kerf)
  kerf.depth = math.max(kerf.depth, way:length())
  if middle:distance(kerf.gashed) > gash_spacing and way:length() > 0 then
    for _, point in ipairs(ends) do
      local behind = point - way:normalized() * gash_spacing / 2
      kerf.actor:wound({ point = behind, kind = "gash", radius = gash_spacing, along = way })
    end
    kerf.gashed = middle
  end
  if gore.time() < kerf.next_hit then return end
  kerf.next_hit = gore.time() + hit_interval
  local hit = kerf.actor:damage({ weapon = weapon, point = ends[1], direction = -kerf.along, tears = false })
  kerf.judged = hit.id ~= nil
end

--- The bar has left the flesh.
---@param kerf prelude.Kerf
---@return boolean cut
local function finish(kerf)
  local way = travel(kerf)
  if kerf.judged or way:length() < math.max(shortest_kerf, least_through * kerf.depth) then return false end
  local reach = math.max(kerf.first:distance(kerf.last), kerf.width) / 2 + shortest_kerf
  local point = kerf.first:lerp(kerf.last, 0.5)
  local cut = { point = point, normal = way:cross(kerf.along), reach = reach, scatter = 0.7, ragged = true }
  return kerf.actor:cut(cut) ~= nil
end

--- What one stroke has met of armour.
---@class prelude.Grinding
---@field next_hit number a time
---@field passed table<string, boolean> by name: armour that gives no protection from it
---@field armor? string what the bar is caught on, until that breaks or the bar leaves the body

--- Wears down the armour that the bar has met, and says whether that holds it off the flesh.
---@param grinding prelude.Grinding
---@param weapon string
---@param met gore.CastHit
---@param along gore.Vector
---@return boolean
local function grind(grinding, weapon, met, along)
  local armor = met.armor or grinding.armor
  if not armor or grinding.passed[armor] or not met.actor:wears(armor) then return false end
  if native.glory_playing() > 0 then return false end -- a glory kill goes as it was staged
  grinding.armor = armor
  if gore.time() < grinding.next_hit then return true end
  grinding.next_hit = gore.time() + hit_interval
  local blow = { weapon = weapon, part = armor, point = met.point, direction = along, tears = false }
  grinding.passed[armor] = not met.actor:damage(blow).armor
  return true
end

---@param weapon string
---@return gore.Saw
local function saw(weapon)
  check.type(weapon, "weapon", "string")
  local kerf ---@type prelude.Kerf?
  local grinding = { next_hit = 0, passed = {} }
  return function(hilt, tip)
    hilt, tip = vector.new(hilt), vector.new(tip)
    if kerf and not kerf.actor:exists() then kerf = nil end
    local near = touch(hilt, tip, kerf and kerf.actor)
    if not near then
      local ended = kerf
      kerf, grinding.armor = nil, nil
      return nil, ended ~= nil and finish(ended)
    end
    local along = (tip - hilt):normalized()
    if grind(grinding, weapon, near, along) then
      kerf = nil
      return near.actor, false
    end
    local far = touch(tip, hilt, near.actor) or near
    local ends = { hilt + along * near.distance, tip - along * far.distance }
    local middle = ends[1]:lerp(ends[2], 0.5)
    kerf = kerf or { actor = near.actor, first = middle, last = middle, gashed = middle, along = along, depth = 0,
      width = 0, next_hit = 0 }
    kerf.along = along
    bite(kerf, weapon, ends)
    return near.actor, false
  end
end

---@type prelude.Feature
return { install = function(_, api) api.saw = saw end }
