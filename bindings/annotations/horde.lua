---@meta
-- Hordes: walking without a script, and the host's controls.

---@class gore.Walk
---@field to? gore.VectorLike without it, the enemy follows the attacker
---@field speed? number metres a second; by default its `walk_speed`
---@field turn? number the most degrees that it turns in a second; 120 by default
---@field distance? number it stops this far from its goal; 1 by default
---@field animate? boolean false leaves its clips alone

---@class gore.Actor
local Actor = {}

--- Walks at a goal, at no cost in Lua, and raises `arrive` whenever it gets there. It waits while it
--- is staggered or plays a clip that ends; at other times, `move` ends the walk.
---@param walk? gore.Walk
function Actor:walk(walk) end

--- The pieces that have come off this enemy; or for a piece, off the enemy that it came from.
---@return gore.Actor[]
function Actor:pieces() end

--- A control that the host sets, or 0. `gore play` sets "ahead" and "right", from -1 to 1.
---@param name string
---@return number
function gore.input(name) end
