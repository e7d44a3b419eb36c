-- kill:perform, and what the markers on its clips do. annotations/glory_clips.lua describes them.
local check = require("prelude.check")
local clips = require("rules.glory_clips")
local native = require("vm.native")
local order = require("vm.order")
local arms = require("rules.glory_weapon")
local kill_api = require("rules.glory_verbs")

local gore = native.gore

---@class (partial) prelude.RunningKill
---@field clips? prelude.KillClips
---@field performances? integer how many it has begun
---@field last_blade? gore.Vector[] the hilt and the tip a tick ago, while it performs

local markers = {}
local hands = { left = { left = 0 }, right = { right = 1 }, both = { left = 0, right = 1 } }
local toppling_height = 0.5 -- of the push that a "drop" gives
local grab_seconds, release_seconds = 0.06, 0.12

--- The direction that a marker may end with.
---@return number[]?
local function direction(x, y, z) return x and { tonumber(x), tonumber(y), tonumber(z) } end

--- Each action's arguments, as its usage shows them, and what it does. "?" marks those that may be left out.
---@type table<string, { [1]: string, [2]: fun(kill: prelude.RunningKill, ...: any) }>
local actions = {
  sever = { "PART X? Y? Z?", function(kill, part, ...) kill:sever(part, direction(...)) end },
  burst = { "PART X? Y? Z?", function(kill, part, ...) kill:burst(part, direction(...)) end },
  rip_out = { "PART X? Y? Z?", function(kill, organ, ...) kill:rip_out(organ, direction(...)) end },
  cut = { "PART X? Y? Z?", function(kill, part, ...) kill:cut(part, direction(...) or { 0, 1, 0 }) end },
  tear = { "", function(kill) kill:tear() end },
  drop = { "X? Y? Z?", function(kill, ...) kill:drop(direction(...), toppling_height) end },
  sound = { "NAME PART?", function(kill, name, part) kill:sound(name, part) end },
  particles = { "NAME PART X? Y? Z?", function(kill, name, part, ...) kill:particles(name, part, direction(...)) end },
  shake = { "DEGREES?", function(kill, degrees) kill:shake(tonumber(degrees)) end },
  slow = { "SCALE SECONDS", function(kill, scale, seconds) kill:slow(0 + scale, 0 + seconds) end },
  look = { "PART", function(kill, part) kill:camera({ look = part }) end },
  release = { "HAND", function(kill, hand) kill:release(hand, { seconds = release_seconds }) end },
  stab = { "", function(kill) kill:stab() end },
  shoot = { "", function(kill) kill:shoot() end },
  leave = { "", function(kill) kill:leave() end },
  stow = { "", function(kill) kill:stow() end },
}

--- The hand closes on the skin that is nearest to where the clip has it.
actions.grab = { "HAND PART", function(kill, hand, part)
  for side, limb in order.pairs(hands[hand]) do
    local palm, fingers = native.glory_clip_limb(limb)
    if not palm then return end
    kill:grab(side, part, {
      side = kill:bearing(palm - kill:position(part)), fingers = kill:bearing(fingers), seconds = grab_seconds,
      wait = false,
    })
  end
end }

--- The cut lies in the plane that the blade has just swept. If that misses, the part comes off at its joint.
actions.slash = { "PART", function(kill, part)
  local now = { arms.blade(kill) }
  local _, _, owner, holder = native.glory_motions().locate(part)
  native.glory_doom()
  if not arms.cut_along(part, kill.last_blade or now, now) then holder:sever(owner, { clean = true }) end
end }

local is_number = { X = true, Y = true, Z = true, DEGREES = true, SCALE = true, SECONDS = true }

---@param name string
---@return string[]
local function words_of(name)
  local words = {}
  for word in name:gmatch("%S+") do words[#words + 1] = word end
  return words
end

--- Fails unless a marker that starts with an action's word has that action's arguments. Any other word is the
--- game's own, unless it has arguments and is nearly an action's.
---@param name string
---@param places? string[] what the victim has
function markers.check(name, places)
  local words = words_of(name)
  local word = table.remove(words, 1) or ""
  if not actions[word] then
    local suggestion = #words > 0 and native.suggest(word, order.keys(actions)) or ""
    local meant = suggestion:match('"(.*)"')
    if meant then
      table.insert(words, 1, meant)
      native.fail(("unknown action in marker %q; did you mean %q?"):format(name, table.concat(words, " ")))
    end
    return
  end
  local wanted = words_of(actions[word][1])
  local fits = #words <= #wanted
  for index, argument in ipairs(wanted) do
    local kind, optional = argument:match("^(%u+)(%??)$")
    local given = words[index]
    if not given then
      fits = fits and optional ~= "" and not ((kind == "Y" or kind == "Z") and words[index - 1])
    elseif is_number[kind] then
      fits = fits and tonumber(given) ~= nil
    elseif kind == "HAND" then
      fits = fits and hands[given] ~= nil
    elseif kind == "PART" and places then
      check.known(given, places, "zone, part or organ", (" in marker %q"):format(name))
    end
  end
  if fits then return end
  local usage = actions[word][1]:gsub("X%? Y%? Z%?", "[X Y Z]"):gsub("(%u+)%?", "[%1]"):gsub("HAND", "left|right|both")
  native.fail(("marker %q must be \"%s\""):format(name, (word .. " " .. usage):gsub(" $", "")))
end

---@param declared prelude.KillClips
---@param moment any seconds, or a marker's name
---@param field string
---@return number
local function time_of(declared, moment, field)
  if type(moment) ~= "string" then
    check.type(moment, field, "number")
    return math.min(moment, declared.seconds)
  end
  local names = {}
  for index, marker in ipairs(declared.markers) do
    if marker[2] == moment then return marker[1] --[[@as number]] end
    names[index] = marker[2]
  end
  native.fail(("the clips have no marker %q%s"):format(moment, native.suggest(moment, names)), field)
  return 0
end

---@param kill prelude.RunningKill
---@param name string
---@param own table<string, function>
local function act(kill, name, own)
  native.glory_raise_marker(name)
  local words = words_of(name)
  local word, handed = table.remove(words, 1), kill.handed
  if own[word] then
    native.glory_start_task(function() own[word](unpack(words)) end)
  elseif actions[word] then
    kill.handed = 1 -- clips are never mirrored
    actions[word][2](kill, unpack(words))
    kill.handed = handed
  end
end

--- Acts on the markers as their times come. Those at `from` belong to a performance that ended there, unless that
--- is the start.
---@param kill prelude.RunningKill
---@param declared prelude.KillClips
---@param how table
local function play(kill, declared, how)
  local number, start, index, rounding = kill.performances, gore.time(), 1, 1e-4
  while how.from > 0 and declared.markers[index] and declared.markers[index][1] <= how.from + rounding do
    index = index + 1
  end
  while kill.performances == number do
    local time = math.min(how.from + (gore.time() - start) * how.speed, how.to)
    while declared.markers[index] and declared.markers[index][1] <= time + rounding do
      act(kill, declared.markers[index][2] --[[@as string]], how.markers)
      index = index + 1
    end
    if time >= how.to then return native.glory_stop_performing() end
    local armed = native.glory_weapon()
    kill.last_blade = armed and { arms.blade(kill) } or nil
    gore.wait()
  end
end

kill_api.verb("perform", function(kill, given)
  local how = kill_api.options(given, { from = false, to = false, speed = 1, fade = 0.2, camera = true, markers = {} })
  local declared = kill.clips or native.fail("this glory kill has no \"clips\" to perform")
  clips.load(declared)
  check.map(how.markers, "markers", function(value, word) check.type(value, word, "function") end)
  how.from, how.to = time_of(declared, how.from or 0, "from"), time_of(declared, how.to or math.huge, "to")
  if how.to < how.from then native.fail("\"to\" must not be before \"from\"", "to") end
  -- A blast may have felled it since the kill was chosen, which is no fault of the script.
  if kill.victim:down() or kill.victim:limp() then
    native.glory_finish()
    return gore.wait()
  end
  native.glory_perform(declared.def, {
    from = how.from, speed = how.speed, fade = how.fade, ahead = kill.ahead, uses_camera = how.camera and true or false,
  })
  kill.performances = (kill.performances or 0) + 1
  if how.wait then return play(kill, declared, how) end
  native.glory_start_task(function() play(kill, declared, how) end)
end)

--- The script of a kill that has only clips. It uses a weapon only if it asks for one.
---@param armed boolean
---@return fun(kill: gore.GloryKill)
function markers.plain_script(armed)
  return function(kill)
    if not armed then kill:stow() end
    kill:perform()
  end
end

return markers
