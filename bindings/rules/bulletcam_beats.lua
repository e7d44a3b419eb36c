-- The four beats of a bullet-cam: where the bullet is in each, and choosing an angle for each.
local decisions = require("rules.decisions")
local native = require("vm.native")
local vector = require("prelude.vector")

local beats = { names = { "muzzle", "flight", "impact", "fall" } }

local muzzle_length, approach_length, follow_length = 0.5, 0.35, 0.7 -- metres
--- The shares of the impact at which the bullet goes in, and comes out or stops.
local entry_progress, exit_progress = 0.22, 0.68
local samples = 12
local forced_weight = 1e9 -- an angle that the workbench forces wins wherever it is clear
local usual_height = 1.8

---@class prelude.Flight what the beats need to know of a shot
---@field shot gore.PredictedShot
---@field middle gore.Vector of the victim, as the bullet arrives
---@field size number
---@field playing boolean
---@field ahead? boolean the playing cam has yet to turn to this victim

--- A copy of the shot that speaks of another of its hits.
---@param shot gore.PredictedShot
---@param hit? gore.PredictedHit
---@return gore.PredictedShot
function beats.focused(shot, hit)
  local copy = {}
  for key, value in pairs(shot) do copy[key] = value end
  copy.hit = hit
  for _, field in ipairs({ "actor", "distance", "flight_time", "part", "zone", "organ", "through" }) do
    copy[field] = hit and hit[field]
  end
  return copy
end

---@param shot gore.PredictedShot
---@return gore.PredictedHit? hit the first kill beyond the shot's own
---@return integer? index
function beats.next_kill(shot)
  for index, hit in ipairs(shot.hits) do
    if hit.lethal and hit.distance > shot.distance then return hit, index end
  end
end

--- How far the bullet has flown.
---@param shot gore.PredictedShot
---@param beat string
---@param progress number
---@return number
function beats.flown(shot, beat, progress)
  local entry, exit = shot.distance, shot.distance + shot.hit.depth
  local start, arrival = math.min(muzzle_length, entry / 3), entry - math.min(approach_length, entry / 3)
  if beat == "muzzle" then return start * progress ^ 2 end
  if beat == "flight" then
    if entry <= start then return entry end -- fired from inside the victim
    -- What is left shrinks by the same factor in each moment, so it slows all the way in.
    return entry - (entry - start) * ((entry - arrival) / (entry - start)) ^ (progress ^ 1.6)
  end
  local beyond = shot.hit.exit and follow_length or 0
  local onward = beats.next_kill(shot)
  if onward then beyond = math.max(0, math.min(beyond, onward.distance - exit)) end
  if beat == "fall" then return exit + beyond + 40 * progress ^ 2 end
  if progress < entry_progress then
    local left = 1 - progress / entry_progress
    return entry - (entry - arrival) * (0.3 * left + 0.7 * left ^ 2)
  end
  if progress < exit_progress then
    return entry + shot.hit.depth * (progress - entry_progress) / (exit_progress - entry_progress)
  end
  local gone = (progress - exit_progress) / (1 - exit_progress)
  return exit + 1e-3 + beyond * (0.5 * gone + 0.5 * gone ^ 2)
end

---@param flight prelude.Flight
---@param beat string
---@param progress number
---@param side integer
---@return gore.BulletcamMoment
function beats.moment(flight, beat, progress, side)
  local shot, playing = flight.shot, flight.playing
  local flown = beats.flown(shot, beat, progress)
  local bullet, forward, _, middle = native.bulletcam_bullet(flown, playing)
  local entry = native.bulletcam_bullet(shot.distance, playing)
  local exit = native.bulletcam_bullet(shot.distance + shot.hit.depth, playing)
  local right = forward:cross({ 0, 1, 0 })
  right = right:length() > 1e-3 and right:normalized() or vector.new(1, 0, 0)
  local victim = playing and not flight.ahead and middle or flight.middle
  return {
    progress = progress, flown = flown, depth = (flown - shot.distance) / math.max(shot.hit.depth, 1e-3),
    bullet = bullet, forward = forward, aside = right * side, up = right:cross(forward),
    muzzle = shot.from, entry = entry, exit = exit, victim = victim, size = flight.size,
    subject = beat == "fall" and victim or beat == "impact" and entry:lerp(exit, 0.5) or bullet,
  }
end

---@param angle prelude.Named
---@param moment gore.BulletcamMoment
---@return gore.BulletcamView
function beats.view(angle, moment)
  local view = angle.value.view(moment)
  if type(view) ~= "table" or not view.position then
    error(("%s:%d: angle %q must return a table with a position"):format(angle.file, angle.line, angle.name), 0)
  end
  view.target = view.target or moment.subject
  return view
end

--- How well an angle shows its subject all through the beat, from 0 to 1; or nil and why it cannot.
---@param flight prelude.Flight
---@param angle prelude.Named
---@param moments gore.BulletcamMoment[]
---@param path gore.BulletcamView[] takes each view that is tried
---@return number?, string?
local function score(flight, angle, moments, path)
  local radius = ({ impact = 0.15, fall = 0.5 })[angle.value.beat] or 0
  local sum, from = 0, nil
  for _, moment in ipairs(moments) do
    local view = beats.view(angle, moment)
    local found = native.bulletcam_check({
      position = view.position, target = view.target, field_of_view = view.field_of_view, from = from,
      subject = moment.subject, radius = radius * flight.size, actor = flight.shot.actor,
    })
    path[#path + 1] = view
    if found.problem then return nil, found.problem end
    sum, from = sum + found.visible * found.framed, view.position
  end
  return sum / #moments
end

---@param flight prelude.Flight
---@param angles prelude.Named[]
---@param beat string
---@param candidates gore.AngleAnswer[] added to
local function try_angles(flight, angles, beat, candidates)
  for side = -1, 1, 2 do
    local moments = {}
    for sample = 0, samples do moments[sample + 1] = beats.moment(flight, beat, sample / samples, side) end
    for _, angle in ipairs(angles) do
      if angle.value and angle.value.beat == beat then
        local weight = angle.value.weight or 1
        if type(weight) == "function" then weight = weight(flight.shot) or 0 end
        if angle.name == decisions.forced.cam then weight = forced_weight end
        local quality, problem = nil, "its weight is 0" ---@type number?, string?
        local path = {}
        if weight > 0 then quality, problem = score(flight, angle, moments, path) end
        table.insert(candidates, {
          name = angle.name, beat = beat, side = side, score = (quality or 0) * weight, problem = problem,
        })
        decisions.paths[candidates[#candidates]] = path
      end
    end
  end
end

--- Scores every angle from both sides, and picks one for each beat. Only the flight and the impact
--- must have one.
---@param flight prelude.Flight
---@param angles prelude.Named[]
---@param random fun(): number from 0 to 1
---@param side? integer for a later kill, which has only an impact and a fall: the side so far
---@return table<string, gore.AngleAnswer>? chosen
---@return gore.AngleAnswer[] candidates
---@return string? problem
function beats.plan(flight, angles, random, side)
  flight.size = flight.shot.actor:height() / usual_height
  local chosen, candidates = {}, {}
  -- The impact picks the side, and the other beats keep to it if they can, so that the bullet
  -- crosses the screen the same way in all of them.
  for _, beat in ipairs(side and { "impact", "fall" } or { "impact", "flight", "muzzle", "fall" }) do
    local first, best = #candidates + 1, 0
    try_angles(flight, angles, beat, candidates)
    for index = first, #candidates do
      local candidate = candidates[index]
      local rank = candidate.score * (0.4 + random()) * (candidate.side == side and 4 or 1)
      if rank > best then chosen[beat], best = candidate, rank end
    end
    if not chosen[beat] and (beat == "impact" or beat == "flight") then
      local why = candidates[first] and candidates[first].problem or "none is declared"
      return nil, candidates, ("no angle is clear for the %s: %s"):format(beat, why)
    end
    if chosen[beat] then decisions.picked[chosen[beat]] = true end
    side = side or chosen[beat].side
  end
  return chosen, candidates
end

return beats
