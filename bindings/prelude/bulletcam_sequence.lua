-- A playing bullet-cam, as its sequence sees it.
local beats = require("bulletcam_beats")
local check = require("check")
local native = require("native")

local ticks_in_a_second = 60
local play_fields = { "seconds", "time_scale", "spin", "each" }

--- Raised to leave a sequence whose cam has ended.
local over = {}

---@param given any
---@return gore.BeatOptions
local function accept_options(given)
  check.map(given or {}, "options", function(value, name)
    check.known(name, play_fields, "field")
    if name == "each" then return check.type(value, name, "function") end
    if name ~= "time_scale" or type(value) ~= "function" then check.type(value, name, "number") end
  end)
  return given or {}
end

--- The time scale that keeps the world in step with the bullet over the next tick.
---@param shot gore.PredictedShot
---@param beat string
---@param progress number
---@param step number
---@return number
local function natural_time_scale(shot, beat, progress, step)
  if beat == "fall" then return 1 end
  local _, _, now = native.bulletcam_bullet(beats.flown(shot, beat, progress), true)
  local _, _, soon = native.bulletcam_bullet(beats.flown(shot, beat, math.min(progress + step, 1)), true)
  return math.max(0, math.min((soon - now) * ticks_in_a_second, 1))
end

---@param flight prelude.Flight
---@param chosen table<string, gore.AngleAnswer>
---@param angles table<string, prelude.Named>
---@param serial integer
---@return gore.Bulletcam
local function make_cam(flight, chosen, angles, serial)
  local cam, spin = { shot = flight.shot, xray = flight.shot.xray }, 0
  local function expect_playing()
    if native.bulletcam_playing() ~= serial then error(over) end
  end

  function cam.look(_, fields)
    expect_playing()
    native.bulletcam_look(fields)
  end

  function cam.models(_, fields)
    expect_playing()
    native.bulletcam_models(fields)
  end

  function cam.play(_, beat, given)
    check.known(beat, beats.names, "beat")
    local options, choice = accept_options(given), chosen[beat]
    local ticks = math.max(1, math.floor((options.seconds or 1) * ticks_in_a_second + 0.5))
    for tick = 1, choice and ticks or 0 do
      expect_playing()
      local moment = beats.moment(flight, beat, tick / ticks, choice.side)
      local scale = options.time_scale or natural_time_scale(flight.shot, beat, tick / ticks, 1 / ticks)
      if type(scale) == "function" then scale = scale(moment) end
      spin = spin + (options.spin or 0) / ticks_in_a_second
      local view = beats.view(angles[choice.name], moment)
      native.bulletcam_take(view, moment.subject, moment.flown, spin, scale, tick == 1)
      if options.each then options.each(moment) end
      native.gore.wait()
    end
  end

  return cam
end

--- Runs `sequence`, and ends its cam however it ends.
---@param sequence fun(cam: gore.Bulletcam)
---@param flight prelude.Flight
---@param chosen table<string, gore.AngleAnswer>
---@param declared prelude.Named[]
---@param serial integer
return function(sequence, flight, chosen, declared, serial)
  local angles = {}
  for _, angle in ipairs(declared) do angles[angle.name] = angle end
  flight.playing = true
  local finished, problem = pcall(sequence, make_cam(flight, chosen, angles, serial))
  if native.bulletcam_playing() == serial then native.bulletcam_end(finished and "finished" or "error") end
  if not finished and problem ~= over then error(problem, 0) end
end
