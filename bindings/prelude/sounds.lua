-- gore.sound: named sounds. Declaring a name again changes only the fields that are given.
local check = require("prelude.check")
local common_names = require("prelude.common_names")
local native = require("vm.native")
local order = require("vm.order")

---@class prelude.Sound
---@field file string the script that named its files
---@field line integer
---@field fields table<string, any>
---@field paths? string[] where its files were found, unless it is a stock sound
---@field paths_are_own? boolean a script that is not stock named its files

---@class (partial) prelude.Load
---@field sounds table<string, prelude.Sound>

---@param load prelude.Load
---@param name any
---@param fields any
local function declare(load, name, fields)
  load.expect_declaring("gore.sound")
  check.type(name, "name", "string")
  check.type(fields, "fields", "table")
  native.check_sound(fields)
  local earlier = load.sounds[name]
  local is_kept = earlier and (not fields.files or earlier.paths_are_own or common_names.sound[name])
  local sound = is_kept and earlier or { fields = {} }
  if fields.files ~= nil or not sound.file then
    check.strings(fields.files, "files")
    sound.file, sound.line = native.caller()
  end
  for field, value in pairs(fields) do sound.fields[field] = value end
  if fields.files then
    sound.fields.files, sound.paths, sound.paths_are_own = {}, {}, not load.in_stock
    for index, file in ipairs(fields.files) do
      -- A host may leave out the stock sounds.
      if not load.in_stock then sound.paths[index] = native.check_sound_file(file) end
      sound.fields.files[index] = file
    end
  end
  load.sounds[name] = sound
end

---@type prelude.Feature
return {
  install = function(load, gore)
    load.sounds = {}
    function gore.sound(name, fields) declare(load, name, fields) end
  end,

  finish = function(load)
    for name, sound in order.pairs(load.sounds) do
      check.blaming(sound, native.build_sound, name, sound.fields, sound.file)
    end
  end,
}
