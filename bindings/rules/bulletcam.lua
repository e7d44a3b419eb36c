-- gore.bulletcam: its declarations, and deciding what becomes of a predicted shot.
local beats = require("rules.bulletcam_beats")
local check = require("prelude.check")
local decisions = require("rules.decisions")
local enemies = require("prelude.enemies")
local native = require("vm.native")
local rules = require("rules.bulletcam_rules")
local run_sequence = require("rules.bulletcam_sequence")

local history_length = 8

---@class (partial) prelude.Load
---@field bulletcam prelude.Bulletcam

---@class prelude.Bulletcam
---@field rules prelude.Named[]
---@field xray_rules prelude.Named[]
---@field enemy_rules table<prelude.Definition, prelude.Named[]>
---@field angles prelude.Named[]
---@field sequence? fun(cam: gore.Bulletcam)

---@class prelude.ShotNotes what C says of a shot, besides what rules see
---@field obstacle? string
---@field serial integer the number that its cam would have
---@field middle gore.Vector

local history = decisions.history
local declaring ---@type prelude.Bulletcam of the load whose scripts ran last

function enemies.kind.methods.bulletcam_rule(definition, name, rule)
  declaring.enemy_rules[definition] = declaring.enemy_rules[definition] or {}
  rules.add(declaring.enemy_rules[definition], name, rule)
end

---@param fields any
---@return table|false
local function accept_angle(fields)
  if fields == false then return false end
  check.map(fields, "fields", function(_, name) check.known(name, { "beat", "weight", "view" }, "field") end)
  check.known(fields.beat, beats.names, "beat")
  check.type(fields.view, "view", "function")
  if type(fields.weight) ~= "function" then check.type(fields.weight or 1, "weight", "number") end
  return { beat = fields.beat, weight = fields.weight, view = fields.view }
end

---@param load prelude.Load
---@param gore table
local function install(load, gore)
  local own = { rules = {}, xray_rules = {}, enemy_rules = {}, angles = {} }
  load.bulletcam, declaring = own, own
  gore.bulletcam = {
    explain = native.bulletcam_explain,
    check = native.bulletcam_check,
    playing = function() return native.bulletcam_playing() ~= nil end,
    skip = function() native.bulletcam_end("skipped") end,
  }
  local function declaration(name, body)
    gore.bulletcam[name] = function(...)
      load.expect_declaring("gore.bulletcam." .. name)
      body(...)
    end
  end
  declaration("rule", function(name, rule) rules.add(own.rules, name, rule) end)
  declaration("xray_rule", function(name, rule) rules.add(own.xray_rules, name, rule) end)
  declaration("clear", function() own.rules, own.xray_rules, own.enemy_rules = {}, {}, {} end)
  declaration("angle", function(name, fields) rules.declare(own.angles, name, accept_angle(fields)) end)
  declaration("sequence", function(body)
    check.type(body, "sequence", "function")
    own.sequence = body
  end)
end

--- Adds what follows from the shot's hits.
---@param shot gore.PredictedShot
---@return gore.PredictedShot
local function complete(shot)
  local kill
  shot.kills = 0
  for _, hit in ipairs(shot.hits) do
    if hit.lethal then kill, shot.kills = kill or hit, shot.kills + 1 end
  end
  shot.lethal = kill ~= nil
  if shot.since_last == math.huge then history.cams = {} end
  shot.history = { unpack(history.cams) }
  return beats.focused(shot, kill or shot.hits[1])
end

---@param load prelude.Load
---@param shot gore.PredictedShot
---@param notes prelude.ShotNotes
---@return gore.ShotExplanation
local function evaluate(load, shot, notes)
  shot = complete(shot)
  if notes.obstacle then
    local rule = shot.lethal and "possible" or "lethal"
    return {
      shot = shot, chance = 0, xray_chance = 0, rule = rule, reason = notes.obstacle, angles = {},
      rules = { { name = rule, value = false, reason = notes.obstacle } },
    }
  end
  local own = load.bulletcam
  local list = rules.of_enemy(own.rules, own.enemy_rules, load.enemies:find(shot.actor.enemy))
  local chance, answers, limiting = rules.ask(list, shot)
  if decisions.forced.cam then chance = decisions.forced.cam == decisions.no_cam and 0 or 1 end
  return {
    shot = shot, chance = chance, rules = answers, angles = {},
    rule = limiting and limiting.name, reason = limiting and limiting.reason,
    xray_chance = chance > 0 and rules.ask(own.xray_rules, shot) or 0,
  }
end

local entry_points = {}

---@param load prelude.Load
---@param shot gore.PredictedShot
---@param notes prelude.ShotNotes
---@return gore.ShotExplanation
function entry_points.explain_shot(load, shot, notes)
  local verdict = evaluate(load, shot, notes)
  if verdict.chance == 0 then return verdict end
  verdict.shot.xray = verdict.xray_chance >= 0.5
  local flight = { shot = verdict.shot, middle = notes.middle, size = 1, playing = false }
  local _, candidates, problem = beats.plan(flight, load.bulletcam.angles, function() return 0.5 end)
  verdict.angles, verdict.blocked = candidates, problem
  return verdict
end

--- Draws against the chance, and looks for angles. If all is well it queues the sequence.
---@param own prelude.Bulletcam
---@param verdict gore.ShotExplanation
---@param notes prelude.ShotNotes
---@return string? angle the flight's
local function try_start(own, verdict, notes)
  local shot = verdict.shot
  if verdict.chance == 0 or not own.sequence or native.bulletcam_roll() >= verdict.chance then return end
  shot.xray = native.bulletcam_roll() < verdict.xray_chance
  local flight = { shot = shot, middle = notes.middle, size = 1, playing = false }
  local chosen, candidates, problem = beats.plan(flight, own.angles, native.bulletcam_roll)
  verdict.angles, verdict.blocked = candidates, problem
  if not chosen then return end
  local past = { enemy = shot.actor.enemy, zone = shot.zone, organ = shot.organ, xray = shot.xray, angles = {} }
  for beat, choice in pairs(chosen) do past.angles[beat] = choice.name end
  table.insert(history.cams, 1, past)
  history.cams[history_length + 1] = nil
  native.queue(nil, run_sequence, own.sequence, flight, chosen, own.angles, notes.serial)
  return chosen.flight.name
end

---@param load prelude.Load
---@param shot gore.PredictedShot
---@param notes prelude.ShotNotes
---@param for_real boolean
---@return number chance, string? rule, string? reason, string? angle
function entry_points.judge_shot(load, shot, notes, for_real)
  local verdict = evaluate(load, shot, notes)
  local angle = for_real and try_start(load.bulletcam, verdict, notes) or nil
  if for_real then
    decisions.latest.cam = { chosen = angle, verdict = verdict }
    if #verdict.angles > 0 then decisions.latest.cameras = decisions.latest.cam end
  end
  return verdict.chance, verdict.rule, verdict.reason, angle
end

---@type prelude.Feature
return { install = install, entry_points = entry_points }
