---@meta
-- Coats: states that spread over a body.

--- What each does with its `color`: a tint multiplies the skin, and so does wetness, which also shines. A glow gives it
--- off, as do the embers of char, the edge of what dissolves, and the bones in an X-ray. Frost is ice of that colour
--- throughout. Charred or frozen flesh does not bleed, and a dissolved actor stays until it is removed.
---@alias gore.CoatKind "tint"|"glow"|"char"|"frost"|"wet"|"dissolve"|"xray"

---@class gore.Coat
---@field amount? number From 0, which takes it off, to the default of 1.
---@field color? gore.Color By default what suits the kind, and embers die down. What glows may be brighter than 1.
---@field part? gore.PartName|gore.Part Only there, whichever piece holds it. "arm" is both arms.
---@field point? gore.VectorLike It spreads from here. Without a point, it fades in evenly.
---@field radius? number How far it spreads; by default, everywhere.
---@field seconds? number That it takes; 0 by default.
---@field organs? boolean An X-ray shows these too.

---@class (partial) gore.Actor
local Actor = {}

--- Paints over its earlier coats of that kind. Pieces take their coats with them.
---@param kind gore.CoatKind
---@param coat? gore.Coat
function Actor:coat(kind, coat) end

--- How much of a coat is on a part, or nearest to a point, or on the whole actor on average.
---@param kind gore.CoatKind
---@param where? gore.PartName|gore.Part|gore.VectorLike
---@return number amount From 0 to 1.
function Actor:coated(kind, where) end
