---@meta
-- An animator's kills.

--- What is left out is guessed.
---@class gore.GloryClip
---@field model? string A file.
---@field clip? string
---@field rig? string The node that holds its skeleton, if the file has several.

---@class gore.GloryCameraClip
---@field model? string By default the hero's file.
---@field clip? string
---@field node? string The camera, if the file has several.
---@field view? "first"|"third" The view that it is for; "third" by default.

--- A pair of clips. A string in place of this table, or of `hero`, `victim` or `camera`, is its `model`.
---@class gore.GloryClips
---@field model? string The file that has both.
---@field clip? string By default the one with the kill's name, or else the only one.
---@field hero? string|gore.GloryClip
---@field victim? string|gore.GloryClip
---@field camera? string|gore.GloryCameraClip|false By default the hero's file's, if it has one.
---@field distance? number Metres ahead of the hero at which the victim starts, in place of where its file has it.
---@field facing? number With `distance`: degrees that the victim is turned from facing the hero.
---@field markers? gore.Marker[] Beside those in the files.

---@class gore.GloryPerform
---@field from? number|string Seconds into the clips, or a marker's name. Markers at that very time are skipped.
---@field to? number|string The same. The victim holds its pose there.
---@field speed? number
---@field fade? number Seconds in which the two come into place; 0.2 by default.
---@field camera? boolean With false, the camera's clip is left out.
---@field markers? table<string, fun(...: string)> By a marker's first word: what to do with the rest.
---@field wait? boolean With false, the script goes on while they play.

---@class (partial) gore.GloryKill
local Kill = {}

--- Plays the kill's `clips`, and acts on their markers. A limb that another verb moves leaves the clip until it is
--- released.
---@param how? gore.GloryPerform
function Kill:perform(how) end
