---@meta
-- Particles.

--- A number, or `{ low, high }` from which each particle draws its own.
---@alias gore.Range number|number[]

--- A number, or up to eight that are spread evenly over a lifetime: `{ 0, 1, 0 }` swells and shrinks.
---@alias gore.Curve number|number[]

--- Drops that run together, a sheet, a puff, a line, a picture, or solid debris.
---@alias gore.ParticleLook "liquid"|"splash"|"cloud"|"spark"|"sprite"|"mesh"

--- How particles are born, move and look.
---@class gore.ParticleFields
---@field extends? string An earlier style, whose fields it starts from.
---@field look? gore.ParticleLook By default "sprite" with a texture, "mesh" with a model, and otherwise "liquid".
---@field blood? boolean It takes its actor's blood colour and viscosity, and the gore level thins or hides it.
---@field count? number Throws in a burst; 10 by default.
---@field rate? number Throws each second from an emitter; 30 by default.
---@field strand? integer Particles in a throw, up to 32. They leave as one thread, which stretches and snaps.
---@field joined? boolean An emitter's particles hold together as one thread, until that snaps.
---@field lifetime? gore.Range Seconds; 1 by default.
---@field speed? gore.Range Metres a second; from 1 to 2 by default.
---@field radius? gore.Range Metres, with small ones the more common; 0.01 by default. A splash's length.
---@field spread? number Degrees from the direction, up to 180; 30 by default. How far a splash opens.
---@field scatter? number Metres from the position at which they may start.
---@field inherit? number Their share of the source's velocity; 1 by default.
---@field gravity? number A multiple of the world's; 1 by default.
---@field drag? number Per second.
---@field turbulence? number Metres a second, each second.
---@field collision? "pass"|"vanish"|"bounce"|"stain" What meeting the level does. "stain" marks actors too.
---@field fill? number The share of a particle's sphere that it leaves as a stain; 1 by default.
---@field pours? boolean Near the camera, the simulated fluid takes its volume if it has room.
---@field stretch? number It is drawn as long as the way it moves in this many seconds.
---@field growth? gore.Curve Multiplies the radius.
---@field opacity? gore.Curve From 0 to 1. A splash tears as this falls.
---@field heat? gore.Curve Multiplies the glow.
---@field color? gore.Color It multiplies a sprite's or a mesh's own.
---@field glow? gore.Color The light that it gives off, unless it is liquid; it may be above 1.
---@field spin? number Degrees a second. A sprite or a mesh turns either way, at from half of this to all of it.
---@field texture? gore.TextureFile A sprite's picture; by default a soft dot.
---@field columns? integer Of the frames in a flipbook, which go row by row from the top left.
---@field rows? integer
---@field frame_rate? number Frames a second, looping from a random one. By default they play once, over its lifetime.
---@field tilt? number The most degrees that a sprite starts from upright; 180 by default.
---@field additive? boolean A sprite adds its light, and hides nothing.
---@field model? string A file, which is scaled to the radius; by default shards, which with `blood` are flesh.
---@field separate? boolean Each of the file's meshes is a piece, and not the whole of it.
---@field metallic? number From 0 to 1, for shards.
---@field roughness? number From 0 to 1, for shards; 0.7 by default.

--- Declares a style of particles. Declaring a name again changes only the fields that you give; the
--- rarer stock styles also need `extends` with their own name. Particles that are in the air take up a reloaded look.
---@param name string
---@param fields gore.ParticleFields
function gore.particles(name, fields) end

--- Where particles come from, and how they differ from their style. Give `from`, `position` or both.
---@class gore.Spray
---@field from? gore.Actor|gore.Part|gore.Stump Whose blood it is, and what an emitter rides on.
---@field position? gore.VectorLike In the world; by default the middle of `from`.
---@field direction? gore.VectorLike By default out of a stump, or else up.
---@field velocity? gore.VectorLike The source's. An emitter adds its own motion.
---@field color? gore.Color
---@field amount? number Multiplies the count or the rate.
---@field speed? number Multiplies the speed.
---@field scale? number Multiplies the radius and the scatter.

--- Throws particles at once.
---@param name gore.ParticlesName
---@param spray gore.Spray
function gore.burst(name, spray) end

---@class gore.EmitterFields: gore.Spray
---@field seconds? number By default it runs until it is removed, or what it rides on is.
---@field strength? gore.Curve Over its seconds. It multiplies the amount and the speed.
---@field pulse? number Beats each second; by default the flow is steady.
---@field wander? number Degrees by which the direction sways.

--- Starts a flow of particles. It rides on `from`, and follows that flesh onto a severed piece.
---@param name gore.ParticlesName
---@param fields gore.EmitterFields
---@return gore.Emitter
function gore.emitter(name, fields) end

--- A flow of particles. Once it has ended, its methods do nothing.
---@class gore.Emitter
local Emitter = {}

--- Replaces its `amount` and its `speed`.
---@param amount number
---@param speed? number 1 by default
function Emitter:flow(amount, speed) end

--- Moves and aims it. Particles are spread along the way from where it was.
---@param position gore.VectorLike
---@param direction? gore.VectorLike
function Emitter:move(position, direction) end

--- Ends it. What it has thrown flies on.
function Emitter:remove() end

--- False once it has ended.
---@return boolean
function Emitter:exists() end

--- An open cut, as it stood when it was asked for.
---@class gore.Stump
---@field id integer Tells it from the actor's others, and stays with it on a severed piece.
---@field actor gore.Actor
---@field part string
---@field position gore.Vector
---@field direction gore.Vector Out of the flesh.
---@field radius number

---@class (partial) gore.Actor
local Actor = {}

--- Its open cuts.
---@return gore.Stump[]
function Actor:stumps() end

---@class (partial) gore.EnemyFields
---@field blood_viscosity? number A multiple of human blood's, from 0.1 to 100. Thick blood flies in fat ropes.
