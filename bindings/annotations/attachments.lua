---@meta
-- Attachments, armour and weak points.

--- It needs `model` or `body`, and one of `bone`, `hand` and `point`.
---@class gore.Attach
---@field name? string it replaces any other of this name; by default one is made up
---@field model? string a file
---@field mesh? string only this mesh of the file, about the mesh's own origin
---@field body? gore.Body a loose one made from a model, which is picked up; with no place, it sticks where it is
---@field bone? gore.BoneName|gore.PartLike at its joint, with the body's axes
---@field hand? "left"|"right" in the fist, with +Z where it points and +Y at the thumb
---@field point? gore.VectorLike in the world: it rides on the nearest skin
---@field direction? gore.VectorLike of its +Z at `point`; by default into the body
---@field offset? gore.VectorLike from that place, along its axes
---@field rotation? gore.VectorLike pitch, yaw and roll in degrees
---@field scale? number
---@field mass? number once it is dropped; by default what suits its size

---@class gore.Attachment
---@field name string
---@field holder gore.Actor the enemy or piece that has it now
---@field part string
---@field position gore.Vector of its model's origin
---@field forward gore.Vector
---@field up gore.Vector
---@field health? number what armour or a weak point has left
---@field max_health? number

--- From 0 to 1; or those by damage type, with `other` for the rest.
---@alias gore.Shares number|table<string, number>

--- Its hit volume is its `mesh` or `model`, and the parts that it `covers`.
---@class gore.WornFields
---@field mesh? string a mesh of the enemy's own model, or of `model`
---@field model? string a file; with no `bone` or `hand`, it has the enemy's own space and rides on the nearest flesh
---@field covers? string|string[] parts or zones, all of whose skin counts as this
---@field bone? string as in actor:attach, with the next four
---@field hand? "left"|"right"
---@field offset? gore.VectorLike
---@field rotation? gore.VectorLike
---@field scale? number
---@field health? number in damage before weighting; default 100
---@field resistance? gore.Shares of the damage, which it shrugs off; default 0

---@class gore.ArmorFields: gore.WornFields
---@field protection? gore.Shares of the damage, kept from its wearer; default 1, and 0 lets the hit by
---@field mass? number once it has come off

---@class gore.WeakPointFields: gore.WornFields
---@field radius? number with only a `bone` or a `hand`, it is a sphere; default 0.1
---@field weight? number multiplies the hit's; default 2
---@field glow? gore.Color

---@class (partial) gore.Actor
local Actor = {}

--- Puts a model on a bone, in a hand or in a wound. It goes with its flesh, and catches no hits.
---@param attach gore.Attach
---@return string name
function Actor:attach(attach) end

--- Whether it, or a piece of it, still has an attachment or a rigid mesh on.
---@param mesh string the attachment's name, or the mesh's in the model
---@return boolean
function Actor:wears(mesh) end

--- Knocks an attachment or a rigid mesh off. It becomes a loose body, which goes when its wearer does.
---@param mesh string the attachment's name, or the mesh's in the model
---@param throw? { velocity?: gore.VectorLike, impulse?: gore.VectorLike, scatter?: number }
---@return boolean was_on
---@return gore.Body? body
function Actor:shed(mesh, throw) end

--- Takes an attachment or a rigid mesh away, and leaves nothing.
---@param name string
---@return boolean was_on
function Actor:detach(name) end

--- Where an attachment, armour or a weak point is now; nil if it is not on.
---@param name string
---@return gore.Attachment?
function Actor:attachment(name) end

--- The names of those that are on it or its pieces.
---@return string[]
function Actor:attachments() end
