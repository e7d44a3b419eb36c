---@meta
-- Sound.

---@class gore.SoundFields
---@field files? string[] WAV or Ogg Vorbis files, beside this script or on the search path. Each cue picks one.
---@field volume? number 1 is as recorded; 0 silences the sound.
---@field pitch? number 1 is as recorded.
---@field pitch_variation? number The share by which each cue's pitch may stray; 0.06 by default.
---@field reach? number Metres within which it has its full volume; 4 by default.
---@field interval? number The fewest unslowed seconds between two cues of it; 0.05 by default.
---@field slows? boolean Whether slow motion lowers its pitch; true by default.
---@field gory? boolean Whether it is left out when the gore level is "none".

--- Declares a sound. Declaring a name again, a stock one too, changes only the fields given.
---@param name string
---@param fields gore.SoundFields
function gore.sound(name, fields) end

---@class gore.CueOptions
---@field position? gore.VectorLike Where it comes from. With neither this nor `from`, it is in both ears.
---@field from? gore.Carrier What it follows.
---@field loop? boolean It repeats until it is stopped, or what it follows is gone. It ignores the `interval`.
---@field seconds? number Of game time, after which it stops.
---@field volume? number From 0 to 16. Multiplies the sound's own.
---@field pitch? number From 0.1 to 10. Multiplies the sound's own.

--- Cues a sound for the host to play, unless its last cue was less than its `interval` ago.
---@param name gore.SoundName
---@param options? gore.CueOptions
---@return gore.Voice
function gore.play_sound(name, options) end

--- One playing of a sound. Once it has stopped, its methods do nothing.
---@class gore.Voice
local Voice = {}

--- It goes on following what it followed.
---@param position gore.VectorLike
function Voice:move(position) end

--- Replaces the volume and the pitch that it was given.
---@param volume number From 0 to 16.
---@param pitch? number From 0.1 to 10; 1 by default.
function Voice:tune(volume, pitch) end

---@param seconds? number For which it fades out first.
function Voice:stop(seconds) end

--- False once it has stopped. Gore does not know when a file that does not loop has played to its end.
---@return boolean
function Voice:exists() end
