---@meta
-- Coats: states that spread over a body.

---@alias gore.CoatKind
---| "tint" # `color` multiplies the skin.
---| "glow" # It gives off `color`.
---| "char" # Burnt black, with embers of `color`, which otherwise die down. It does not bleed.
---| "frost" # Rime outside, and ice of `color` inside. It spills no blood or organs.
---| "wet" # It shines, and `color` multiplies it.
---| "dissolve" # Eaten away, with an edge that glows in `color`. The actor stays until it is removed.
---| "xray" # The body darkens, and its bones glow in `color`.

---@class gore.Coat
---@field amount? number From 0, which takes it off, to the default of 1.
---@field color? gore.Color By default, what suits the kind. What glows may be brighter than 1.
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
