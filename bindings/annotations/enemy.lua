---@meta
-- Declaring enemies and weapons.

---@alias gore.Zone "head"|"neck"|"torso"|"arm"|"leg"|"tail"|"wing"
---@alias gore.Side "center"|"left"|"right"
---@alias gore.Role "idle"|"walk"|"run"|"attack"|"hit"|"stagger"|"death"|"death_back"|"death_forward"
---| "get_up_back"|"get_up_front"

--- Answers at once, and only reads. Returning nil passes the question on.
---@alias gore.WeightRule fun(hit: gore.Hit, victim: gore.Actor): number?

--- Keys are organs or bones, slices, parts ("left_forearm" or "forearm") and zones, and they win in
--- that order.
---@alias gore.HitWeights gore.WeightRule|table<string, number|gore.WeightRule>

--- A multiple of full health, or false for never; or those by damage type, with `other` for the rest.
---@alias gore.Threshold number|false|table<string, number|false>

---@class gore.PartFields
---@field bone? string the bone at which it starts; with a new name, this adds a part
---@field zone? gore.Zone
---@field side? gore.Side
---@field mass? number
---@field radius? number of its capsule
---@field length? number of its capsule
---@field joint? "cone"|"hinge"
---@field bend? gore.VectorLike the way that a hinge swings the part's far end
---@field low? number a hinge's range, from straight
---@field high? number
---@field swing? number a cone's half-angle
---@field twist? number

---@class gore.OrganFields
---@field part? string
---@field offset? gore.VectorLike from the part's centre
---@field size? gore.VectorLike
---@field color? gore.Color
---@field shape? string a stock organ whose shape it takes
---@field model? string a file to take its shape and materials from
---@field mesh? string one mesh of that file

---@class gore.SpringFields
---@field stiffness? number how hard it returns to the animation, as in VRM; about 0.5 for hair
---@field drag? number the share of its speed that it loses in each step, from 0 to 1
---@field gravity? number a pull downwards even when the body stands, in the units of `stiffness`
---@field radius? number metres that it keeps from the body and the floor

--- A moment of a clip, which raises a `marker` event as it passes: `{ seconds, name }`.
---@alias gore.Marker table<integer, number|string>

---@class gore.EnemyFields
---@field extends? string an enemy to inherit from; "default" unless you say
---@field model? string a glTF, GLB, VRM or FBX file: beside this script, on the search path, or absolute
---@field health? number
---@field host_health? boolean hits only report: it lives until actor:kill, or the host, says which one kills
---@field hit_weights? gore.HitWeights
---@field sever_at? number|false|table<string, gore.Threshold> by part or zone; summed over all hits there
---@field burst_at? number|false|table<string, gore.Threshold> by part or zone; in one hit
---@field gib_at? gore.Threshold in one hit, beyond the health that was left
---@field vital? string[] the zones, parts and organs that it dies without
---@field armor? table<string, gore.ArmorFields|false> by name; false takes off what it inherits
---@field weak_points? table<string, gore.WeakPointFields|false>
---@field tint? gore.Color multiplies the model's colours
---@field blood_color? gore.Color
---@field clips? table<gore.Role, string|false> which clip plays each role
---@field clip_files? string[] more files to take clips from
---@field markers? table<string, gore.Marker[]> by role or clip, beside those that its file has
---@field height? number scales it to this standing height
---@field scale? number metres for each unit of the model
---@field mass? number
---@field forward? gore.VectorLike the way that it faces in the file
---@field up? gore.VectorLike
---@field kind? "humanoid"|"quadruped"|"creature" "humanoid" also searches harder for its arms and legs
---@field bones? table<string, string|false> the rig's bone for "hips", "head", "left_upper_arm" and so on, or false
---@field parts? table<string, gore.PartFields|false> false merges a part into its parent
---@field organs? table<string, gore.OrganFields|false> false removes one
---@field springs? false|table<string, gore.SpringFields|false> by bone: the hair and cloth at and below it
---@field ignore_bones? string[] with all below them, they are carried but not hittable
---@field hide_meshes? string[]
---@field keep_meshes? string[] they belong to the body, though they look like scenery

---@class gore.Enemy
---@field name string
local Enemy = {}

--- Declares the handler for an event, in place of any inherited one. A handler is a coroutine, and
--- ends if its actor is removed. `hit` is for the living, and `corpse_hit` for corpses and pieces.
---@param event "hit"|"corpse_hit"|"death"
---@param handler fun(victim: gore.Actor, hit: gore.Hit)
---@return gore.Enemy self
---@overload fun(self: gore.Enemy, event: gore.ActorEvent, handler: fun(actor: gore.Actor, event: gore.Event))
function Enemy:on(event, handler) end

---@alias gore.ActorEvent "spawn"|"remove"|"sever"|"cut"|"gib"|"melt"|"stagger"|"recover"|"attack"|"land"
---| "fall"
---| "crush"
---| "knock_down"
---| "get_up"
---| "fracture"
---| "stumble"
---| "footfall"
---| "marker"
---| "armor_break"
---| "weak_point_break"
---| "arrive"
---| "actor_restore"

--- Declares an enemy. One with a stock enemy's name extends that one and takes its place. With no
--- fields, this returns an enemy that is declared already.
---@param name string
---@param fields? gore.EnemyFields
---@return gore.Enemy
function gore.enemy(name, fields) end

--- The names of the enemies that can be spawned.
---@return string[] own those that your scripts declare
---@return string[] stock
function gore.enemies() end

--- Makes enemies and models' files ready now, so that no frame has to wait for them. Your own enemies
--- need none of this; stock ones, and the models of props, otherwise load when they are first used.
---@param ... string
function gore.preload(...) end

--- Starts to preload one enemy or model while frames go on. A `preload` event with this `name` follows,
--- whose `cause` is "ready" or "failed". Using it sooner is allowed, and makes that frame wait.
---@param name string
---@param options? { scale?: number } for a level's model: the scale that gore.mesh will be given
function gore.preload_in_background(name, options) end

---@class gore.FallbackClip
---@field model string
---@field clip? string a role in that model, or a clip's name; by default, the role being filled

---@class gore.FallbackFields
---@field clips? table<gore.Role, string|gore.FallbackClip|false> where humanoids borrow the roles that they lack
---@field arms? string|false the model of the attacker's limbs in glory kills
---@field hero? string the model of a gore.hero that names none

--- Names the models that stand in for what a game has not supplied. It changes only what is given.
---@param fields gore.FallbackFields
function gore.fallbacks(fields) end

---@class gore.WeaponFields
---@field extends? string
---@field damage? number of each pellet
---@field damage_type? string any word; thresholds can name it. Default "bullet"
---@field impulse? number N·s, of each pellet
---@field penetration? number metres of flesh that it gets through; bone counts threefold
---@field wound? gore.WoundKind the mark that it leaves; by default a hole, or in a slash a gash
---@field wound_radius? number from 0.04 up, a hole is a cavity
---@field tears? boolean false keeps its shots from severing, bursting or gibbing
---@field range? number
---@field pellets? integer
---@field spread? number degrees from the aim
---@field interval? number seconds between shots in `gore play`
---@field hit_weights? gore.HitWeights these multiply the enemy's own

---@class (partial) gore.Weapon
---@field name string
local Weapon = {}

--- Declares the handler for an event, in place of any inherited one. `hit` is for any actor.
---@param event "hit"
---@param handler fun(victim: gore.Actor, hit: gore.Hit)
---@return gore.Weapon self
---@overload fun(self: gore.Weapon, event: gore.WeaponEvent, handler: fun(event: gore.Event))
---@overload fun(self: gore.Weapon, event: "trigger", handler: fun(weapon: string))
function Weapon:on(event, handler) end

---@alias gore.WeaponEvent "shot"|"swing"|"impact"|"explosion"

--- Declares a weapon, as gore.enemy does an enemy. To change the stock knife, club, chainsaw or an elemental
--- weapon, give its own name as `extends`; otherwise yours starts afresh.
---@param name string
---@param fields? gore.WeaponFields
---@return gore.Weapon
function gore.weapon(name, fields) end
