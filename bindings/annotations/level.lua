---@meta
-- The level and its props; casts; constraints.

---@alias gore.Surface "plain"|"concrete"|"tiles"|"brick"|"metal"|"wood"

--- What a body is solid to. "shots" includes cover from blasts, and "corpses" includes blood and
--- cameras. The numbers from 1 to 16 are layers of your own.
---@alias gore.Layer "casts"|"shots"|"corpses"|"props"|"enemies"|integer

---@class gore.BodyFields
---@field position? gore.VectorLike the centre, or a model's origin
---@field rotation? gore.VectorLike degrees: about Z first, then X, then Y
---@field size? gore.VectorLike a box's full extents
---@field radius? number a sphere's
---@field model? string a mesh's file
---@field mesh? string only this mesh of the file, about its own origin
---@field scale? number a mesh's
---@field mass? number makes it a loose prop
---@field velocity? gore.VectorLike a loose prop's
---@field moving? boolean it will be moved with body:move, and pushes what it meets
---@field damage? number what a `moving` body deals to a standing enemy for each m/s; 20 by default, and 0 only shoves
---@field weapon? string the name on those hits
---@field friction? number
---@field restitution? number
---@field solid? boolean
---@field layers? gore.Layer[] by default, all that have names
---@field visible? boolean
---@field surface? gore.Surface
---@field color? gore.Color
---@field glow? gore.Color

---@class gore.Body
local Body = {}

---@param fields gore.BodyFields
---@return gore.Body
function gore.box(fields) end

---@param fields gore.BodyFields
---@return gore.Body
function gore.sphere(fields) end

--- Makes the triangles of a model file solid, and draws them with its materials. With a `mass` or a
--- `mesh`, a few boxes that are fitted to the triangles are solid instead.
---@param fields gore.BodyFields
---@return gore.Body
function gore.mesh(fields) end

--- Replaces the floor at y = 0, which is endless unless it is given a `size`; `false` removes it.
---@param fields? gore.BodyFields|false
---@return gore.Body?
function gore.ground(fields) end

---@return gore.Vector
function Body:position() end

---@return gore.Vector angles degrees, as in `rotation`
function Body:rotation() end

---@param point? gore.VectorLike a point that moves with it; by default its centre of mass
---@return gore.Vector
function Body:velocity(point) end

--- A `moving` body travels there during the next step; any other jumps.
---@param to { position?: gore.VectorLike, rotation?: gore.VectorLike }
function Body:move(to) end

---@param push gore.Push
function Body:push(push) end

function Body:remove() end

--- How a body of the host's own physics stands and moves.
---@class gore.Mirror
---@field position gore.VectorLike
---@field rotation? gore.VectorLike degrees
---@field velocity? gore.VectorLike
---@field spin? gore.VectorLike degrees a second

--- Makes a loose prop the mirror of that body, and copies its state. Call it before each step.
---@param state gore.Mirror
function Body:mirror(state) end

--- What a mirror or a `moving` body has received since this was last called, but for what came from
--- gravity, the level and mirrors.
---@return gore.Vector linear N·s
---@return gore.Vector angular N·m·s, about its position
function Body:take_impulse() end

--- One rigid part of an actor.
---@class gore.Capsule
---@field part string
---@field position gore.Vector its centre
---@field rotation gore.Vector degrees; it lies along its own Y axis
---@field radius number
---@field length number between the centres of its ends
---@field velocity gore.Vector
---@field spin gore.Vector degrees a second
---@field mass number

---@class (partial) gore.Actor
local Actor = {}

--- Its ragdoll, or the one that it would have if it fell now.
---@return gore.Capsule[]
function Actor:capsules() end

--- A ray; with `radius`, a sphere; with `length` too, an upright capsule; with `size`, a box.
---@class gore.Cast
---@field from gore.VectorLike
---@field to gore.VectorLike
---@field radius? number
---@field length? number between the centres of the capsule's ends
---@field size? gore.VectorLike
---@field actors? boolean false lets it pass through them
---@field ignore? gore.Actor
---@field layers? gore.Layer[] of the bodies that it meets; default { "casts" }

---@class gore.CastHit
---@field point gore.Vector
---@field normal gore.Vector
---@field distance number
---@field fraction number
---@field body? gore.Body
---@field actor? gore.Actor
---@field part? string
---@field armor? string what a cast met on that part

--- The first thing in the way, or nil. A cast of no length finds what it touches.
---@param cast gore.Cast
---@return gore.CastHit?
function gore.cast(cast) end

--- Where it first meets each body and each actor, nearest first.
---@param cast gore.Cast
---@return gore.CastHit[]
function gore.cast_all(cast) end

--- A point; with `radius`, a sphere; with `length` too, a capsule; with `size`, a box.
---@class gore.Overlap
---@field position gore.VectorLike
---@field rotation? gore.VectorLike degrees
---@field radius? number
---@field length? number between the centres of the capsule's ends, along its Y axis
---@field size? gore.VectorLike
---@field actors? boolean false leaves them out
---@field ignore? gore.Actor
---@field layers? gore.Layer[] of the bodies that it finds; default { "casts" }

--- Each body and actor that the shape touches or is inside, with a point on it; the nearest first.
---@param overlap gore.Overlap
---@return gore.CastHit[]
function gore.overlap(overlap) end

---@class gore.ConstraintFields
---@field a gore.Body|gore.Actor|gore.Part an actor must be limp
---@field b? gore.Body|gore.Actor|gore.Part by default, the fixed world
---@field kind? "ball"|"hinge"|"fixed"|"rope"
---@field point? gore.VectorLike the pivot, or a rope's end on `a`; by default the middle of `a`
---@field other_point? gore.VectorLike a rope's end on `b`
---@field length? number a rope's
---@field axis? gore.VectorLike a hinge's
---@field strength? number the force that breaks it

---@class gore.Constraint
local Constraint = {}

--- Joins two things. A constraint on a part stays with that part when it is severed.
---@param fields gore.ConstraintFields
---@return gore.Constraint
function gore.constraint(fields) end

--- False once it has broken, been removed, or lost one of its ends.
---@return boolean
function Constraint:exists() end

function Constraint:remove() end
