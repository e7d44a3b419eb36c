-- A playing bullet-cam, as its sequence sees it.
local beats = require("rules.bulletcam_beats")
local check = require("prelude.check")
local native = require("vm.native")

local ticks_in_a_second = 60
local play_fields = { "seconds", "time_scale", "spin", "each" }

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
---@param declared prelude.Named[]
---@param serial integer
---@return gore.Bulletcam
local function make_cam(flight, chosen, declared, serial)
  local angles = {}
  for _, angle in ipairs(declared) do angles[angle.name] = angle end
  local cam, spin = { shot = flight.shot, xray = flight.shot.xray }, 0
  local function expect_playing()
    if native.bulletcam_playing() ~= serial then native.bulletcam_leave() end
  end

  function cam.look(_, fields)
    expect_playing()
    native.bulletcam_look(fields)
  end

  function cam.models(_, fields)
    expect_playing()
    native.bulletcam_models(fields)
  end

  function cam.next_kill()
    expect_playing()
    local hit, index = beats.next_kill(flight.shot)
    if not hit or not hit.actor:exists() then return false end
    local shot = beats.focused(flight.shot, hit)
    local onward = { shot = shot, middle = hit.actor:parts()[1]:position(), size = 1, playing = true, ahead = true }
    local planned = beats.plan(onward, declared, native.bulletcam_roll, chosen.impact.side)
    if not planned or not native.bulletcam_follow(index) then return false end
    flight, chosen, cam.shot, onward.ahead = onward, planned, shot, false
    return true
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
      native.bulletcam_set_view(view, moment.subject, moment.flown, spin, scale, tick == 1)
      if options.each then options.each(moment) end
      native.gore.wait()
    end
  end

  return cam
end

--- Ends the cam if its sequence has died. Unlike a pcall, this outlives an endless loop.
---@param thread thread
---@param serial integer
local function watch(thread, serial)
  while native.bulletcam_playing() == serial do
    if coroutine.status(thread) == "dead" then return native.bulletcam_end("error") end
    native.gore.wait()
  end
end

--- Runs `sequence`, and ends its cam however it ends.
---@param sequence fun(cam: gore.Bulletcam)
---@param flight prelude.Flight
---@param chosen table<string, gore.AngleAnswer>
---@param declared prelude.Named[]
---@param serial integer
return function(sequence, flight, chosen, declared, serial)
  flight.playing = true
  native.queue(nil, watch, coroutine.running(), serial)
  sequence(make_cam(flight, chosen, declared, serial))
  if native.bulletcam_playing() == serial then native.bulletcam_end("finished") end
end
