-- A glory kill's `clips`: reading the declaration, and making them ready for the bodies that will play them.
local check = require("prelude.check")
local native = require("vm.native")

--- A kill's clips, as they were declared.
---@class prelude.KillClips
---@field def table what the runtime reads
---@field own_markers gore.Marker[]
---@field markers? gore.Marker[] those and the files', in order of time
---@field seconds? number

local clips = {}

local fields = { "model", "clip", "hero", "victim", "camera", "distance", "facing", "markers" }
local choice_fields = { hero = { "model", "clip", "rig" }, victim = { "model", "clip", "rig" },
  camera = { "model", "clip", "node", "view" } }

---@param def table
---@param role "hero"|"victim"|"camera"
---@param given table the kill's `clips`
---@param file string the script that declares them
local function read_choice(def, role, given, file)
  local choice = given[role] or {}
  if type(choice) == "string" then choice = { model = choice } end
  check.map(choice, role, function(value, field)
    check.known(field, choice_fields[role], "field", " in clips." .. role)
    check.type(value, field, "string")
  end)
  local model = choice.model or given.model
  if role == "camera" then
    check.known(choice.view or "third", { "first", "third" }, "view")
    def.camera_required, def.camera_is_eye = given.camera ~= nil, choice.view == "first"
  elseif not model then
    native.fail(("\"clips\" needs a \"model\", or one for the %s"):format(role), "clips")
  end
  def[role .. "_model"] = model and native.find_file(model, file) or def.hero_model
  def[role .. "_clip"] = choice.clip or role ~= "camera" and given.clip or nil
  def[role .. "_node"] = choice.rig or choice.node
end

---@param given any
---@param name string the kill's
---@param file string the script that declares it
---@return prelude.KillClips
function clips.read(given, name, file)
  if type(given) == "string" then given = { model = given } end
  check.map(given, "clips", function(value, field)
    check.known(field, fields, "field", " in clips")
    if field == "model" or field == "clip" then check.type(value, field, "string") end
    if field == "distance" or field == "facing" then check.type(value, field, "number") end
    if field == "markers" then check.markers(value, field) end
  end)
  if given.facing and not given.distance then native.fail("\"facing\" needs a \"distance\" too", "facing") end
  local def = { name = name, distance = given.distance, facing = given.facing }
  read_choice(def, "hero", given, file)
  read_choice(def, "victim", given, file)
  if given.camera ~= false then read_choice(def, "camera", given, file) end
  local markers = {}
  for index, marker in ipairs(given.markers or {}) do markers[index] = { marker[1], marker[2] } end
  return { def = def, own_markers = markers }
end

--- Imports the files, once, and lists all the markers.
---@param declared prelude.KillClips
function clips.load(declared)
  if declared.markers then return end
  local seconds, markers = native.glory_describe_clips(declared.def)
  for _, marker in ipairs(declared.own_markers) do
    if marker[1] > seconds + 1e-3 then
      native.fail(("marker %q is at %g s, but the clips end at %.3g s"):format(marker[2], marker[1], seconds))
    end
    markers[#markers + 1] = marker
  end
  for index, marker in ipairs(markers) do marker[3] = index end
  table.sort(markers, function(a, b) return a[1] < b[1] or a[1] == b[1] and a[3] < b[3] end)
  declared.seconds, declared.markers = seconds, markers
end

--- Why a victim cannot play them, if it cannot.
---@param declared prelude.KillClips
---@param victim gore.Actor
---@return string? reason
function clips.problem(declared, victim)
  if victim:down() or victim:limp() then return "it is not on its feet, as its clip is" end
  return native.glory_prepare_clips(declared.def, victim)
end

return clips
