---@meta
-- Saving single actors.

---@class (partial) gore.Actor
local Actor = {}

--- The actor as bytes, with its pieces, its wounds, its stains and its `data`. A piece is saved alone.
---@return string
function Actor:save() end

--- Adds a saved actor to this world; or with `actor`, corrects that one, which stays the same value.
---@param bytes string from `actor:save()`, in any world that declares the same enemy
---@param actor? gore.Actor
---@return gore.Actor? actor nil if the bytes cannot be used, and then nothing has changed
---@return string? problem why not; or with an actor, a line for each thing that no longer fits
function gore.restore_actor(bytes, actor) end
