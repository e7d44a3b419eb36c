---@meta
-- Posing, powered ragdolls and death tables.

---@alias gore.BodyKind "humanoid"|"quadruped"|"creature"

--- The side of the victim that a hit came from.
---@alias gore.HitSide "front"|"behind"|"left"|"right"

---@class (partial) gore.EnemyFields
---@field behavior? false|fun(enemy: gore.Actor) what the arena runs it with; false to stand still
---@field walk_speed? number metres a second at which its walk clip keeps its feet planted
---@field attack_time? number seconds into its attack clip at which the blow lands
---@field knock_down_speed? number a blast or blunt hit that would throw it this fast (m/s) knocks it down
---@field safe_landing? number it can hit the level at up to this speed (m/s) unhurt
---@field deadly_landing? number the speed at which that takes all its health
---@field stumble_speed? number hits that would together push it this fast (m/s) make it stumble
---@field injured_at? number the share of its health that a limb or its guts take before the injury shows
---@field fracture_at? number the share of its health, in one hit, that breaks an arm, a jaw or a fallen enemy's leg
---@field dangle_chance? number from 0 to 1: that an arm or a head which a hit tears off hangs before it drops
---@field writhe_seconds? number how long injured guts keep it on the floor; 0 for never
---@field stagger_below? number a hit that leaves it under this share of its health staggers it
---@field stagger_seconds? number

--- The value of a field that an enemy declares or inherits.
---@param enemy gore.Actor|gore.EnemyName
---@param field string
---@return any
function gore.enemy_field(enemy, field) end

---@class (partial) gore.Actor
local Actor = {}

---@return gore.BodyKind
function Actor:kind() end

--- Raises an `attack` event, if it is alive, is not staggered and has the attacker within reach.
---@param reach? number metres from any of its parts; default 1
---@return boolean landed
function Actor:attack(reach) end

--- Its axes are the body's, as the parent carries them: +X to its left, +Y up and +Z ahead.
---@class gore.Pose
---@field rotation? gore.VectorLike pitch, yaw and roll in degrees
---@field offset? gore.VectorLike
---@field fade? number seconds; default 0.2

--- Turns and moves a part or a bone on top of the clips. With neither field, it lets go. An actor holds 24 poses,
--- reaches and looks, and beyond that the oldest gives way.
---@param bone gore.BoneName|gore.PartLike a part, or a bone's name in the model
---@param pose? gore.Pose
function Actor:pose(bone, pose) end

---@class gore.Aim
---@field target? gore.VectorLike in the world; without one, the part stays as the clips have it
---@field follow? gore.PartLike a part of its own that carries the target from now on
---@field weight? number from 0, which lets go, to 1
---@field fade? number seconds; default 0.2

--- Two-bone IK: brings the joint of a hand or a foot to the target, or as near as it reaches.
---@param part gore.PartLike
---@param aim? gore.Aim
function Actor:reach(part, aim) end

--- Turns its head towards the target, by up to 70 degrees.
---@param aim? gore.Aim
function Actor:look_at(aim) end

--- Lets go of every pose, reach and look.
---@param fade? number seconds; default 0.2
function Actor:relax(fade) end

--- Where a joint is, and where the body's up and forward have turned to with it.
---@param bone gore.BoneName|gore.PartLike a part, or a bone's name in the model
---@return { position: gore.Vector, up: gore.Vector, forward: gore.Vector }
function Actor:bone(bone) end

---@class gore.ClipState
---@field name string its role if it has one, or else its name
---@field phase number from 0 to 1
---@field duration number seconds at speed 1
---@field speed number

--- The clip that it was last told to play, other than additive ones; nil with none.
---@return gore.ClipState?
function Actor:clip() end

--- Changes that clip's speed from where it is now. 0 holds it there.
---@param speed number
function Actor:set_clip_speed(speed) end

--- Whether it raises `footfall` as each foot lands. It is off at first, since it costs a pose in every step.
---@param report boolean
function Actor:report_footfalls(report) end

---@class gore.Stumble
---@field velocity? gore.VectorLike added to its own; only the level part counts
---@field steps? integer it falls if it needs more than these to stop; default 6

--- Throws a living enemy off balance, so that it steps to catch itself or is knocked down. That raises `stumble`.
--- It does nothing to one that cannot step.
---@param stumble? gore.Stumble
function Actor:stumble(stumble) end

--- Its velocity over the floor while it stumbles, and otherwise nil.
---@return gore.Vector?
function Actor:stumbling() end

---@class gore.Power
---@field strength? number from 0 to 1: how hard its joints follow the clips and poses
---@field part? gore.PartLike only this part, or every part of this zone, takes `strength`
---@field balance? number from 0 to 1: how firmly it is held where the clips have it; lost on contact
---@field fade? number seconds; default 0

--- Makes it a ragdoll that still plays clips and poses. One that stood starts at full strength and
--- balance. A living enemy dies of it, without its death handler.
---@param power? gore.Power
function Actor:power(power) end

--- Whether it is a ragdoll with any strength left.
---@return boolean
function Actor:powered() end

--- A death fits when all that it names does.
---@class gore.DeathFields
---@field run fun(victim: gore.Actor, hit: gore.Hit)
---@field weight? number against the others that fit; default 1
---@field zone? gore.Zone|gore.Zone[]
---@field from? gore.HitSide|gore.HitSide[]
---@field weapon? string|string[]
---@field damage_type? string|string[] when it fits, it beats those of the same enemy that name none
---@field kind? gore.BodyKind|gore.BodyKind[]
---@field min_impulse? number N·s
---@field max_impulse? number
---@field when? fun(victim: gore.Actor, hit: gore.Hit): boolean?, string? only reads; may say why not

---@class (partial) gore.Enemy
local Enemy = {}

--- Adds to its death table. If any of an enemy's own deaths fits, no inherited one is chosen.
---@param name string this replaces an inherited death of the same name
---@param fields gore.DeathFields|false false drops the inherited one
---@return gore.Enemy self
function Enemy:death(name, fields) end

---@class gore.DeathChance
---@field name string
---@field chance number from 0 to 1
---@field reason string

gore.deaths = {}

--- Picks a death from the victim's table, and returns once it has run. `victim.data.death` keeps its
--- `name`, and the `chances` that there were.
---@param victim gore.Actor
---@param hit gore.Hit
---@param name? string plays this one, whether or not it fits
---@return string? name nil if none fits
function gore.deaths.play(victim, hit, name) end

--- Every death in the victim's table, with its chance and the reason for that. It changes nothing.
---@param victim gore.Actor
---@param hit gore.Hit
---@return gore.DeathChance[]
function gore.deaths.explain(victim, hit) end
