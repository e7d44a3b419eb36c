---@meta
-- Chains: bodies that follow their head's path through the world, and guts that trail from wounds.

---@class (partial) gore.Actor
local Actor = {}

---@class gore.ChainFields
---@field head gore.BoneName the bone that leads, as the model names it
---@field tail gore.BoneName the bone at the other end
---@field turn_radius? number metres; in a tighter turn it skids. A twelfth of its length by default

--- Makes the bones from head to tail follow the head's path, starting from the pose that they are in.
--- From now on the actor's position is its head: `move` leads the body, and `place` carries all of it.
---@param fields gore.ChainFields
function Actor:chain(fields) end

--- Fades between the path (1) and the clips (0). The path follows the clips while they have the body.
---@param weight number
---@param seconds? number 0.2 by default
function Actor:blend_chain(weight, seconds) end

---@class gore.Path
---@field points? gore.VectorLike[] in the world; for `bone`, from its parent's joint. With none, it stops following
---@field bone? gore.BoneName a child of one of the chain's joints, to send instead of the head
---@field speed? number 3 m/s by default
---@field ease? number seconds to reach that speed, and to halt; 0.5 by default
---@field loop? boolean whether it goes round the points for ever
---@field stop? boolean false to fly straight on past the last point

--- Sends the head, or a child joint, along a smooth curve from where it is through the points.
---@param path gore.Path
---@return number seconds until it reaches the end
function Actor:follow(path) end

--- Keeps a child of one of the chain's joints circling the chain, on top of its animation.
---@param bone gore.BoneName
---@param speed number degrees a second
function Actor:orbit(bone, speed) end

--- Makes a piece of a chained enemy a living enemy of its own, led by the first joint that it holds.
---@param health number
---@return boolean revived false if it holds too little of the chain
function Actor:revive(health) end

---@class gore.Guts
---@field point gore.VectorLike they hang from a stump or cavity near here, or else from here
---@field length? number 1.5 m by default
---@field radius? number 0.022 m by default
---@field color? gore.Color

--- Spills a rope of intestine that trails from the actor and lies on the level. It only shows.
---@param guts gore.Guts
function Actor:trail_guts(guts) end
