---@meta
-- Sound.

---@class gore.SoundFields
---@field files? string[] WAV files, beside this script or on the search path. Each cue picks one.
---@field volume? number 1 is as recorded; 0 silences the sound.
---@field pitch? number 1 is as recorded.
---@field pitch_variation? number The share by which each cue's pitch may stray; 0.06 by default.
---@field reach? number Metres within which it has its full volume; 4 by default.
---@field interval? number The fewest unslowed seconds between two cues of it; 0.05 by default.
---@field slows? boolean Whether slow motion lowers its pitch; true by default.
---@field gory? boolean Whether it is left out when the gore level is "none".

--- Declares a sound. Declaring a name again, a stock one too, changes only the fields given.
---
--- The stock sounds are shot, shotgun, explosion, ricochet, swing, whoosh, saw, flesh_hit, punch,
--- bone_crack, slice, splat, body_fall, pain_grunt, death_rattle and hiss.
---@param name string
---@param fields gore.SoundFields
function gore.sound(name, fields) end

---@class gore.CueOptions
---@field position? gore.VectorLike Where it comes from. Without one, it is heard in both ears.
---@field volume? number From 0 to 16. Multiplies the sound's own.
---@field pitch? number From 0.1 to 10. Multiplies the sound's own.

--- Cues a sound for the host to play, unless its last cue was less than its `interval` ago.
---@param name gore.SoundName
---@param options? gore.CueOptions
function gore.play_sound(name, options) end
