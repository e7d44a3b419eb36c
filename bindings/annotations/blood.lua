---@meta
-- Blood that stays.

--- Blood let go at one place, all at once.
---@class gore.Bleed
---@field position gore.VectorLike
---@field velocity? gore.VectorLike
---@field volume? number Litres. The default, 0.0002, is one drip.
---@field color? gore.Color That of a thick layer; human blood's by default.
---@field viscosity? number A multiple of human blood's, from 0.1 to 100.

--- Spills blood, which falls, stains what it meets, runs and pools. Call it every tick for a stream.
---@param bleed gore.Bleed
function gore.bleed(bleed) end

--- A stretch of the level that a tyre has rolled over.
---@class gore.TireTrack
---@field from gore.VectorLike On the surface, where its last stretch ended.
---@field to gore.VectorLike From 0.25 to 20 m further on.
---@field width? number 0.25 m by default.
---@field blood? number From 0 to 1: how much it has just picked up from a body that it crushed.
---@field color? gore.Color Of that blood; human blood's by default.

--- The tyre picks up the wet blood that it crosses, and prints it ever more faintly.
---@param track gore.TireTrack
function gore.tire_track(track) end

---@class gore.BloodBudget
---@field area? number Square metres of stains, up to the default of 460. Beyond it, the faintest give way.
---@field drying_time? number Seconds for a thin stain, 45 by default. A pool takes three times as long.
---@field fluid_particles? integer The 3D fluid's: 600 by default, 4096 at most, and 0 for no fluid.
---@field fluid_distance? number No fluid starts further than this from the camera; 8 m by default.

--- Changes the limits that it names, and leaves the others.
---@param budget gore.BloodBudget
function gore.blood_budget(budget) end

---@class gore.Drain
---@field share? number Of the blood that it still holds; 0.3 by default. A body starts with 0.07 litres to the kg.
---@field seconds? number Until nearly all of that is out; 10 by default.
---@field viscosity? number A multiple of human blood's; by default the enemy's `blood_viscosity`.

---@class (partial) gore.Actor
local Actor = {}

--- Lets it bleed, ever more slowly: from its stumps or wounds, or from all over if it is melting.
---@param drain? gore.Drain
function Actor:drain(drain) end
