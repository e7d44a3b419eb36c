-- Run by annotations_test.c outside the sandbox, once api_tour.lua has played.
local registry, event_names, wanted = ...
local annotations = require("check.annotations")
local native = require("vm.native")
local order = require("vm.order")

local files = {}
for file in native.annotations(""):gmatch("%S+") do files[#files + 1] = file end
local api = annotations.read(files, native.annotations)
local gore = getfenv(registry.entry_points.scene()).gore
local problems, comparisons = {}, {}

local function complain(format, ...) problems[format:format(...)] = true end
local function named(name) return { kind = "name", name = name } end

local function set_of(list, field)
  local set = {}
  for _, entry in ipairs(list) do set[field and entry[field] or entry] = true end
  return set
end

local function expect_same(what, real, described)
  for name in pairs(real) do
    if not described[name] then complain("%s: %s has no annotation", what, name) end
  end
  for name in pairs(described) do
    if rawget(real, name) == nil then complain("%s: %s does not exist", what, name) end
  end
end

local function expect_methods(class, real)
  local methods = {}
  for _, slot in ipairs(annotations.members(api, named(class)) or {}) do methods[slot.name] = slot.owner end
  expect_same(class, real, methods)
end

local function userdata_class(name) return "gore." .. ("_" .. name):gsub("_(%l)", string.upper) end

function comparisons.functions()
  local function compare_table(class, real)
    expect_methods(class, real)
    for name, value in pairs(real) do
      if type(value) == "table" and name ~= "state" then compare_table(class .. "." .. name, value) end
    end
  end
  compare_table("gore", gore)
  for key, methods in pairs(registry) do
    local name = type(key) == "string" and key:match("^(.+) methods$")
    if name then expect_methods(userdata_class(name), methods) end
  end
  expect_methods("gore.GloryKill", require("rules.glory_verbs").verbs)
  expect_methods("gore.Vector", require("prelude.vector").metatable.__index)
end

function comparisons.declarations()
  local function words(alias) return set_of(annotations.options(api, named(alias)), "value") end
  for class, kind in pairs({ Enemy = require("prelude.enemies").kind, Weapon = require("prelude.weapons").kind }) do
    local real = set_of(native.names(kind.noun))
    for name in pairs(kind.fields) do real[name] = true end
    real.extends = true
    expect_same(class, real, set_of(annotations.members(api, named("gore." .. class .. "Fields")), "name"))
    local events = {}
    for _, slot in ipairs(api.classes["gore." .. class].slots) do
      local types = slot.name == "on" and { slot.type.slots[1].type } or {}
      for _, overload in ipairs(types[1] and slot.overloads or {}) do
        types[#types + 1] = overload.type.slots[2].type
      end
      for _, option in ipairs(annotations.options(api, { kind = "union", options = types })) do
        events[option.value] = true
      end
    end
    expect_same(class .. " events", set_of(kind.events), events)
  end
  expect_same("zones", set_of(native.names("zones")), words("gore.Zone"))
  expect_same("roles", set_of(native.names("roles")), words("gore.Role"))
  local events = {}
  for name in event_names:gmatch("%S+") do events[name] = true end
  events.custom, events.log, events.script_error = nil, nil, nil -- scripts never hear these
  expect_same("events", events, words("gore.EventType"))
end

--- Gives each call that starts with a table of options each of its fields, with a value that none takes.
function comparisons.options()
  local tried = 0
  local function probe(slot, body, ...)
    local first = slot.type.slots and slot.type.slots[1]
    local options = first and annotations.options(api, first.type) or {}
    for _, member in ipairs(#options == 1 and annotations.members(api, options[1]) or {}) do
      local arguments = { ... }
      arguments[#arguments + 1] = { [member.name] = coroutine.create(print) }
      local _, problem = pcall(body, unpack(arguments))
      if tostring(problem):find("unknown field") then complain("%s: %s", slot.name, problem) end
      tried = tried + 1
    end
  end
  for _, slot in ipairs(api.classes.gore.slots) do probe(slot, gore[slot.name]) end
  local actor = gore.state.actor
  for _, slot in ipairs(api.classes["gore.Actor"].slots) do probe(slot, actor[slot.name], actor) end
  if tried < 100 then complain("only %d fields were tried", tried) end
end

--- Why a value is not of a type, if it is not.
local function misfit(value, subject)
  local reason = ("it is %s"):format(tostring(value))
  for _, option in ipairs(annotations.options(api, subject)) do
    local members, problem = annotations.members(api, option), nil
    if option.kind == "literal" and option.value == value or option.name == "any" then return nil end
    if (option.name == "integer" and "number" or option.name or option.kind) == type(value) then return nil end
    if type(value) == "userdata" and option.name == userdata_class(getmetatable(value)) then return nil end
    if getmetatable(value) == "vector" and option.name == "gore.Vector" then return nil end
    if type(value) == "table" and (members or option.item) then
      local slots = {}
      for _, member in ipairs(members or {}) do
        slots[member.name] = member
        if value[member.name] == nil and not member.optional then problem = member.name .. " is missing" end
      end
      for key, entry in order.pairs(value) do
        local expected = option.item or slots[key] and slots[key].type
        local inner = not expected and "it has no annotation" or misfit(entry, expected)
        problem = inner and ("%s%s: %s"):format(problem and problem .. "; " or "", key, inner) or problem
      end
      if not problem then return nil end
      reason = problem
    end
  end
  return reason
end

function comparisons.values()
  for _, sample in ipairs(gore.state.samples) do
    local problem = misfit(sample.value, named(sample.class))
    if problem then complain("%s: %s", sample.class, problem) end
  end
  if #gore.state.samples < 20 then complain("the tour kept only %d things", #gore.state.samples) end
end

comparisons[wanted]()
if next(problems) then error(table.concat(order.keys(problems), "\n"), 0) end
