-- The lists and the traces that the workbench shows, as rows.
local console = require("workbench.console")
local decisions = require("rules.decisions")
local native = require("vm.native")

--- See GoreRow.
---@class prelude.Row
---@field name string
---@field style? "plain"|"title"|"chosen"|"rejected"
---@field value? string
---@field note? string
---@field share? number
---@field from? gore.VectorLike
---@field to? gore.VectorLike
---@field target? gore.VectorLike

---@type table<string, fun(load: prelude.Load, argument: string): prelude.Row[]>
local tables = { completions = console.completions }

local group_size = 6 -- refusals for one reason that share a row

---@param path string
---@return string
local function file_name(path) return path:match("[^/]*$") end

---@param chance number
---@return string
local function percent(chance) return ("%.0f%%"):format(chance * 100) end

--- The user's own come first.
---@param registry prelude.Registry
---@return prelude.Definition[]
local function own_first(registry)
  local list = {}
  for _, stock in ipairs({ false, true }) do
    for _, name in ipairs(registry.names) do
      if registry.by_name[name].stock == stock then list[#list + 1] = registry.by_name[name] end
    end
  end
  return list
end

function tables.enemy(load)
  local rows = {}
  for _, definition in ipairs(own_first(load.enemies)) do
    local name = definition.name
    local note = ("%g health"):format(load.enemies:field(name, "health") or 0)
    if load.enemies:field(name, "model") then rows[#rows + 1] = { name = name, note = note } end
  end
  return rows
end

function tables.weapon(load)
  local rows = {}
  for index, definition in ipairs(own_first(load.weapons)) do
    local damage = load.weapons:field(definition.name, "damage")
    rows[index] = {
      name = definition.name, note = damage and ("%g damage"):format(damage),
      style = definition.name == native.gore.wield() and "chosen" or "plain",
    }
  end
  return rows
end

--- Each name once, with the enemy that first declares it.
---@param load prelude.Load
---@param kind "death"|"glory"
---@param declared fun(definition: prelude.Definition): { name: string, run?: function, fields?: table|false }[]?
---@return prelude.Row[]
local function declarations(load, kind, declared)
  local rows, seen = {}, {}
  for _, definition in ipairs(own_first(load.enemies)) do
    for _, layer in ipairs(definition.layers) do
      for _, entry in ipairs(declared(layer) or {}) do
        if (entry.run or entry.fields) and not seen[entry.name] then
          seen[entry.name] = true
          rows[#rows + 1] = {
            name = entry.name, note = layer.name ~= "default" and layer.name or nil,
            style = decisions.forced[kind] == entry.name and "chosen" or "plain",
          }
        end
      end
    end
  end
  return rows
end

function tables.death(load)
  return declarations(load, "death", function(definition) return definition.deaths end)
end

function tables.glory(load)
  return declarations(load, "glory", function(definition) return definition.glory_kills end)
end

function tables.cam(load)
  local rows = { { name = decisions.any_cam, note = "any angle" }, { name = decisions.no_cam } }
  for _, angle in ipairs(load.bulletcam.angles) do
    if angle.value then rows[#rows + 1] = { name = angle.name, note = angle.value.beat } end
  end
  for _, row in ipairs(rows) do row.style = decisions.forced.cam == row.name and "chosen" or "plain" end
  return rows
end

---@param rows prelude.Row[]
---@param decision prelude.Decision
local function trace_hit(rows, decision)
  local hit = decision.hit --[[@as gore.Hit]]
  local place = hit.organ and ("%s, %s"):format(hit.part, hit.organ) or hit.part
  local results = {}
  for _, result in ipairs({ "lethal", "severs", "bursts", "gibs" }) do
    results[#results + 1] = hit[result] and result or nil
  end
  rows[#rows + 1] = { style = "title", name = "Hit", value = decision.enemy, note = place }
  rows[#rows + 1] = {
    name = ("%s %.0f ×%.3g"):format(hit.weapon or "damage", hit.base_damage, hit.weight),
    value = ("%.0f"):format(hit.damage), note = table.concat(results, ", "),
  }
end

--- The chosen one first, then those that had a chance, then the rest; many that were refused for one
--- reason share a row.
---@param rows prelude.Row[]
---@param decision prelude.Decision
local function trace_options(rows, decision)
  local refused, grouped = {}, {}
  for _, option in ipairs(decision.options or {}) do
    local reason = option.chance == 0 and option.name ~= decision.chosen and option.reason
    if reason then refused[reason] = (refused[reason] or 0) + 1 end
    if reason and refused[reason] == group_size then grouped[#grouped + 1] = reason end
  end
  for _, style in ipairs({ "chosen", "plain", "rejected" }) do
    for _, option in ipairs(decision.options or {}) do
      local fits = option.chance > 0
      local own = option.name == decision.chosen and "chosen" or fits and "plain" or "rejected"
      if own == style and (own ~= "rejected" or (refused[option.reason] or 0) < group_size) then
        rows[#rows + 1] = {
          style = style, name = option.name, note = not fits and option.reason or nil,
          value = fits and percent(option.chance) or nil, share = fits and option.chance or nil,
        }
      end
    end
  end
  for _, reason in ipairs(grouped) do
    rows[#rows + 1] = { style = "rejected", name = refused[reason] .. " others", note = reason }
  end
end

---@param rows prelude.Row[]
---@param decision prelude.Decision
local function trace_death(rows, decision)
  local handler = decision.handler
  local forced = decision.chosen and decision.chosen == decisions.forced.death
  rows[#rows + 1] = {
    style = "title", name = "Death", value = decision.chosen or handler and "its handler" or "it falls",
    note = forced and "forced" or handler and file_name(handler.file),
  }
  trace_options(rows, decision)
end

---@param rows prelude.Row[]
---@param decision prelude.Decision
local function trace_glory(rows, decision)
  rows[#rows + 1] = { style = "title", name = "Glory kill", value = decision.chosen or "none", note = decision.enemy }
  trace_options(rows, decision)
end

---@param rows prelude.Row[]
---@param decision prelude.Decision
local function trace_cam(rows, decision)
  local verdict = decision.verdict --[[@as gore.ShotExplanation]]
  local chance = decisions.forced.cam and "forced" or percent(verdict.chance) .. " chance"
  local missed = not decision.chosen and verdict.chance > 0 and chance .. ", and the dice said no"
  rows[#rows + 1] = {
    style = "title", name = "Bullet-cam", value = decision.chosen or "none", note = verdict.blocked or missed or chance,
  }
  for _, rule in ipairs(verdict.rules) do
    rows[#rows + 1] = {
      name = rule.name, note = rule.reason, value = rule.value and ("×%.2g"):format(rule.value) or "veto",
      style = (rule.value or 0) > 0 and "plain" or "rejected",
    }
  end
end

function tables.decisions()
  local rows, latest = {}, decisions.latest
  if latest.hit then trace_hit(rows, latest.hit) end
  if latest.glory then trace_glory(rows, latest.glory) end
  if latest.cam then trace_cam(rows, latest.cam) end
  if latest.death then trace_death(rows, latest.death) end
  return rows
end

--- The candidates of the latest bullet-cam, beat by beat.
function tables.cameras()
  local rows, beat, planned = {}, nil, decisions.latest.cameras
  for _, candidate in ipairs(planned and planned.verdict.angles or {}) do
    if candidate.beat ~= beat then rows[#rows + 1] = { style = "title", name = candidate.beat } end
    beat = candidate.beat
    local path = decisions.paths[candidate] or {}
    local forced = candidate.name == decisions.forced.cam
    local first, last = path[1] or {}, path[#path] or {}
    rows[#rows + 1] = {
      name = ("%s %s"):format(candidate.name, candidate.side < 0 and "←" or "→"), note = candidate.problem,
      style = decisions.picked[candidate] and "chosen" or candidate.problem and "rejected" or "plain",
      value = not candidate.problem and (forced and "forced" or ("%.2f"):format(candidate.score)) or nil,
      from = first.position, to = last.position, target = last.target,
    }
  end
  return rows
end

return tables
