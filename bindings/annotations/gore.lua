---@meta
-- The scene, time, events and chance. Units are metres, seconds, kilograms and degrees; +Y is up,
-- and characters face +Z.

---@class gore
gore = {}

--- A table of your own that outlives reloads.
---@type table<any, any>
gore.state = {}

--- Declares the scene: a coroutine that runs once the file has loaded.
---@param body fun(restored?: true) `restored` says that it runs in a saved world, and not an empty one
function gore.scene(body) end

--- Waits in game time, which slow motion stretches. With no argument, waits one tick.
---@param seconds? number from 0 up
function gore.wait(seconds) end

--- Waits in real time, whatever the time scale.
---@param seconds? number from 0 up
function gore.wait_unslowed(seconds) end

--- Runs `body` beside the caller, as a coroutine of its own. It starts when the caller next waits.
---@param body function
---@param ... any its arguments
function gore.start(body, ...) end

---@return number seconds of game time
function gore.time() end

--- Sets how fast game time runs; with no argument, only reads it.
---@param scale? number from 0 to 4
---@return number
function gore.time_scale(scale) end

--- The events that Gore itself raises.
---@alias gore.EventType "spawn"|"remove"|"shot"|"impact"|"swing"|"explosion"|"hit"|"death"|"sever"|"cut"|"gib"
---| "fall"|"crush"|"knock_down"|"get_up"|"stumble"|"footfall"|"marker"|"fracture"|"armor_break"|"weak_point_break"
---| "sliver"|"melt"|"stagger"|"recover"|"attack"|"land"|"arrive"|"glory_kill"|"glory_kill_end"
---| "bulletcam_start"|"bulletcam_end"|"origin_shift"|"reload"|"preload"|"actor_restore"|"world_restore"

--- Something that happened. Which fields mean anything depends on its type; one of your own has only
--- `type`, `time` and `fields`.
---@class gore.Event
---@field type string "hit", "death" and so on, or the name given to gore.emit
---@field time number
---@field actor? gore.Actor
---@field piece? gore.Actor the heaviest piece that came off
---@field hit? gore.Hit
---@field part? gore.PartName
---@field weapon? string
---@field cause? string
---@field name? string of a glory kill, a camera shot, a marker, armour or a weak point
---@field point gore.Vector
---@field direction gore.Vector
---@field normal gore.Vector
---@field size number a radius
---@field distance number
---@field speed number
---@field user_data? integer the actor's, if it has any
---@field body? gore.Body what it hit in a `land`; what squeezes it in a `crush`; what fell in an `armor_break`
---@field impulse gore.Vector of a `land`, in N·s
---@field force number of a `crush`, in N
---@field fields? table the table given to gore.emit

--- Declares a listener for every event of one type, on any enemy. Each call adds one.
---@param type gore.EventType|string
---@param listener fun(event: gore.Event)
function gore.on(type, listener) end

--- Raises a custom event, for the host and for gore.on. Fields may nest; in JSON, vectors become
--- arrays and actors their ids.
---@param name string
---@param fields? table<string, any>
function gore.emit(name, fields) end

--- When there are too many corpses or pieces, the oldest and least visible are removed, and sink
--- away. Fields left out keep their values.
---@class gore.Budget
---@field corpses? integer default 128
---@field pieces? integer default 512
---@field awake_ragdolls? integer beyond these, the least visible are simulated roughly; default 32
---@field corpse_lifetime? number seconds; by default, for ever
---@field piece_lifetime? number

---@param budget gore.Budget
function gore.budget(budget) end

--- Sets how much gore is shown. It changes no hit, death or event. "reduced" has less blood and no
--- wounds, bones or organs; "none" has no blood, and cuts are plain grey.
---@param level "full"|"reduced"|"none"
function gore.show_gore(level) end

---@class gore.Counts
---@field living integer
---@field corpses integer
---@field pieces integer
---@field ragdolls integer those that flinching enemies have borrowed too
---@field awake_ragdolls integer
---@field ragdoll_bodies integer

---@return gore.Counts
function gore.counts() end

---@class gore.Attacker
---@field position gore.Vector the feet
---@field eye gore.Vector
---@field forward gore.Vector the way the eye looks

--- Places whoever deals the hits: the player. With no argument, only reads; nil if there is none.
---@param attacker? { position?: gore.VectorLike, eye?: gore.VectorLike, forward?: gore.VectorLike }
---@return gore.Attacker?
function gore.attacker(attacker) end

---@class gore.Camera
---@field position gore.Vector
---@field forward gore.Vector
---@field up gore.Vector
---@field field_of_view number vertical

--- Fixes the camera; `false` gives it back to the attacker. With no argument, only reads. In a glory
--- kill's script, it holds until that kill ends.
---@param camera? false|{ position: gore.VectorLike, target: gore.VectorLike, field_of_view?: number }
---@return gore.Camera
function gore.camera(camera) end

--- "#rrggbb" as a colour picker gives it, or linear { red, green, blue }.
---@alias gore.Color string|number[]

---@class gore.Environment
---@field sun_direction? gore.VectorLike towards the sun
---@field sun_color? gore.Color
---@field sky_color? gore.Color
---@field horizon_color? gore.Color
---@field ground_color? gore.Color the light that bounces up
---@field fog_density? number for each metre
---@field exposure? number

--- Changes the sun, sky and air. Fields left out keep their values.
---@param environment gore.Environment
function gore.environment(environment) end
