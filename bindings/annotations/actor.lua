---@meta
-- Actors: enemies, their corpses, and the pieces that come off them.

---@class gore.Actor
---@field id integer as in events; never used twice
---@field enemy gore.EnemyName the name of its definition
---@field data table<any, any> yours to fill
local Actor = {}

--- A severable segment. It follows its flesh: once severed, it is found on the piece.
---@class gore.Part
---@field name gore.PartName the same on every rig of its kind, such as "left_forearm"
---@field zone gore.Zone
---@field side gore.Side
---@field actor gore.Actor
local Part = {}

--- A part; or a part's name, or a zone's for its largest part.
---@alias gore.PartLike gore.Part|gore.PartName

---@class gore.Place
---@field position? gore.VectorLike the feet
---@field facing? number degrees about +Y; at 0 it faces +Z

--- Makes a living enemy. It idles where it is until a script moves it.
---@param enemy gore.EnemyName|gore.Enemy
---@param place? gore.Place
---@return gore.Actor
function gore.spawn(enemy, place) end

--- Every enemy, corpse and piece.
---@return gore.Actor[]
function gore.actors() end

--- False once it has been removed. After that, only this and `alive` can be called.
---@return boolean
function Actor:exists() end

---@return boolean
function Actor:alive() end

--- Whether physics moves it, and not animation.
---@return boolean
function Actor:limp() end

--- Whether it is limp and has come to rest.
---@return boolean
function Actor:resting() end

---@return boolean
function Actor:staggered() end

---@return boolean
function Actor:is_piece() end

--- The enemy that a piece came from, if that still exists; for an enemy, itself.
---@return gore.Actor?
function Actor:origin() end

---@return number
function Actor:health() end

--- Sets a living enemy's health, even above its maximum. 0 kills it, unless it has `host_health`.
---@param health number
function Actor:set_health(health) end

---@return number
function Actor:max_health() end

--- Of what it still holds.
---@return number
function Actor:mass() end

--- Of the whole enemy, standing.
---@return number
function Actor:height() end

--- The feet; once it is limp, the centre of mass.
---@return gore.Vector
function Actor:position() end

---@return gore.Vector
function Actor:velocity() end

---@return number degrees
function Actor:facing() end

--- The way that it faces, or faced when it fell.
---@return gore.Vector
function Actor:forward() end

--- The parts that it still holds, parents first.
---@return gore.Part[]
function Actor:parts() end

--- A part that it holds, or else one on a piece of it; nil once even that piece has been removed.
--- A name that its body never had is an error.
---@param name gore.PartLike
---@return gore.Part
function Actor:part(name) end

--- Whether it still has a part, zone, slice or organ. A stump with under half of its part does not count.
---@param name gore.PartLike
---@return boolean
function Actor:has(name) end

---@class gore.Playing
---@field fade? number seconds to blend in; default 0.2
---@field speed? number
---@field start? number seconds into the clip
---@field loop? boolean by default, only idle, walk, run and stagger do
---@field additive? boolean adds its motion on top of whatever else plays
---@field weight? number of an additive layer; 0 stops it
---@field root_motion? boolean the clip's travel over the ground, and its turn, move the actor; walls stop it

--- Plays a role or a clip. It does nothing to a limp actor with no power, or for a role that has no clip.
---@param clip gore.Role|gore.ClipName
---@param how? gore.Playing
---@return number seconds how long it will take; 0 if nothing plays
function Actor:play(clip, how) end

--- Puts it somewhere at once. Fields left out keep their values.
---@param place gore.Place
function Actor:place(place) end

--- Like `place`, but it moves a corpse or a piece too: by its centre of mass, in the same pose.
---@param place gore.Place
function Actor:teleport(place) end

---@return boolean
function Actor:visible() end

--- A hidden actor is not drawn, and is otherwise the same. Pieces that come off it are visible.
---@param visible boolean
function Actor:set_visible(visible) end

--- The host's tag for it, such as an entity's id; 0 for none.
---@return integer
function Actor:user_data() end

--- Its events carry the tag from now on, and so do pieces that come off it later.
---@param user_data integer from 0 up
function Actor:set_user_data(user_data) end

--- Keeps it moving until the next call. Nothing blocks it; steer with gore.cast.
---@param motion { velocity?: gore.VectorLike, turn?: number } turn is in degrees a second
function Actor:move(motion) end

--- Leaves it reeling, and open to a glory kill.
---@param seconds? number from 0 up; default 4, and 0 ends it
function Actor:stagger(seconds) end

--- With neither `point` nor `part`, a push is shared over the body by mass.
---@class gore.Push
---@field impulse? gore.VectorLike N·s, at once
---@field velocity? gore.VectorLike added at once, whatever the mass
---@field force? gore.VectorLike N, for `seconds`
---@field seconds? number default 1
---@field point? gore.VectorLike
---@field part? gore.PartLike
---@field height? number raises the place where it acts: high topples, low sweeps the legs

--- Pushes a limp actor. One that still stands flinches and recovers.
---@param push gore.Push
function Actor:push(push) end

--- Goes limp now, in the same pose and with the same motion. A living enemy dies of it, without its
--- death handler.
---@param push? gore.Push
function Actor:ragdoll(push) end

--- A living enemy falls as a ragdoll, lies for a while once it has landed, and gets up. That raises `knock_down`
--- and `get_up`. One that lies already starts its wait afresh, so `math.huge` keeps it down until another call.
---@param push? gore.Push
---@param seconds? number how long it lies; 0.8 by default
function Actor:knock_down(push, seconds) end

--- Whether it is alive, and has been knocked down and not yet stood up.
---@return boolean
function Actor:down() end

--- Kills it through its death handler, as a harmless hit on the chest from the front would. With
--- `host_health`, one of its last 32 hits, or that hit's `id`, becomes the killing blow.
---@param hit? gore.Hit|integer
function Actor:kill(hit) end

function Actor:remove() end

--- A point inside it.
---@return gore.Vector
function Part:position() end

--- Where it joins its parent.
---@return gore.Vector
function Part:pivot() end

---@return gore.Vector
function Part:velocity() end

---@return number
function Part:mass() end

--- Whether its actor still holds it.
---@return boolean
function Part:attached() end

--- The enemy or piece that holds it now.
---@return gore.Actor
function Part:holder() end
