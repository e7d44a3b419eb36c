---@meta gore
-- What require("gore") gives a Lua host. Scripts inside a world have the global `gore` in its place.

---@class gore.Module
---@field version string
---@field vector fun(x: number, y: number, z: number): gore.Vector
local module = {}

---@class gore.WorldOptions
---@field seed? integer
---@field search_paths? string[] folders for modules and models that are not beside the script
---@field stock_folder? string by default it is found from where the module is; "" for none
---@field gravity? gore.VectorLike
---@field ground? boolean a flat floor at y = 0; default true
---@field threads? integer
---@field physics? "wide"|"bullet" the back end; default "wide"
---@field background_loading? boolean load preloads and saved models on a thread, while frames go on
---@field max_actors? integer
---@field max_bodies? integer
---@field script_memory_limit? integer bytes

--- Makes a world with the stock definitions, and a Lua state of its own for its scripts.
---@param options? gore.WorldOptions
---@return gore.World
function module.world(options) end

--- The fields below are the scripts' functions of the same names, called with a colon. So are
--- `gore.glory.cancel` and `explain`, and `gore.bulletcam.skip` and `explain`, under longer names.
---@class gore.World
---@field spawn fun(self: gore.World, enemy: string, place?: table): gore.Actor
---@field actors fun(self: gore.World, ...): gore.Actor[]
---@field enemies fun(self: gore.World): string[], string[]
---@field attacker fun(self: gore.World, attacker?: table): gore.Attacker?
---@field camera fun(self: gore.World, camera?: false|table): gore.Camera
---@field shoot fun(self: gore.World, shot: table): gore.Hit[]
---@field slash fun(self: gore.World, slash: table): gore.Hit[]
---@field explode fun(self: gore.World, explosion: gore.Explosion): gore.Hit[]
---@field wield fun(self: gore.World, ...): ...
---@field pull_trigger fun(self: gore.World): boolean
---@field scope fun(self: gore.World, ...): ...
---@field wind fun(self: gore.World, ...): ...
---@field glory_kill fun(self: gore.World, request?: table): ...
---@field cancel_glory_kill fun(self: gore.World)
---@field explain_glory_kill fun(self: gore.World, request?: table): table
---@field skip_bulletcam fun(self: gore.World)
---@field explain_bulletcam fun(self: gore.World, shot: table): table
---@field box fun(self: gore.World, box: table): gore.Body
---@field sphere fun(self: gore.World, sphere: table): gore.Body
---@field mesh fun(self: gore.World, mesh: table): gore.Body
---@field ground fun(self: gore.World, ...): ...
---@field cast fun(self: gore.World, cast: table): gore.CastHit?
---@field cast_all fun(self: gore.World, cast: gore.Cast): gore.CastHit[]
---@field overlap fun(self: gore.World, overlap: gore.Overlap): gore.CastHit[]
---@field constraint fun(self: gore.World, constraint: table): gore.Constraint
---@field environment fun(self: gore.World, environment: gore.Environment)
---@field light fun(self: gore.World, light: table): gore.PointLight
---@field beam fun(self: gore.World, beam: table): gore.Beam
---@field decal fun(self: gore.World, decal: table): gore.Decal
---@field set_lights fun(self: gore.World, lights: gore.Light[])
---@field burst fun(self: gore.World, style: string, spray: table)
---@field emitter fun(self: gore.World, style: string, spray: table): gore.Emitter
---@field bleed fun(self: gore.World, blood: table)
---@field tire_track fun(self: gore.World, track: gore.TireTrack)
---@field play_sound fun(self: gore.World, sound: string, cue?: table): gore.Voice
---@field budget fun(self: gore.World, budget: gore.Budget)
---@field blood_budget fun(self: gore.World, budget: table)
---@field counts fun(self: gore.World): gore.Counts
---@field show_gore fun(self: gore.World, level: "full"|"reduced"|"none")
---@field preload fun(self: gore.World, ...: string)
---@field preload_in_background fun(self: gore.World, name: string, options?: table)
---@field restore_actor fun(self: gore.World, bytes: string, actor?: gore.Actor): gore.Actor?, string?
---@field time fun(self: gore.World): number
local World = {}

--- Runs a script's top level. If anything in it is wrong, the world keeps what it had.
---@param path? string on the disk; nil for the stock definitions alone
---@return true?
---@return string? problem
function World:load(path) end

--- Runs one more script in every load from now on. If the load fails, nothing changes.
---@param path string
---@return true?
---@return string? problem
function World:add_script(path) end

---@param path string
---@return true?
---@return string? problem
function World:remove_script(path) end

--- Declares an enemy for every load from now on. Functions cannot be among its fields.
---@param name string
---@param fields gore.EnemyFields
---@return true?
---@return string? problem
function World:define_enemy(name, fields) end

--- A flat list of numbers, in which indices count from 1; or a string of bytes as gore/model.h has
--- them, in which they count from 0.
---@alias gore.Array number[]|string

---@class gore.Section
---@field name? string
---@field first_index? integer from 1
---@field index_count? integer by default, as many as the model has
---@field color? number[] linear
---@field roughness? number
---@field metallic? number
---@field pixels? string sRGB and alpha bytes, top row first
---@field width? integer
---@field height? integer
---@field alpha_cutoff? number
---@field double_sided? boolean
---@field rigid? boolean it is worn or held on one bone, and can be shed

--- A character in its bind pose; or, with no bones, a piece of the level.
---@class gore.Model
---@field positions gore.Array three for each vertex
---@field indices gore.Array three for each triangle, counter-clockwise from outside
---@field normals? gore.Array
---@field uvs? gore.Array
---@field bone_parents? gore.Array an earlier bone, or 0 in a list for none
---@field bone_names? string[]
---@field human_bones? table<integer, string> which of a humanoid's bones each is, as in { [1] = "hips" }
---@field inverse_binds? gore.Array 16 for each bone, column by column
---@field influences? integer bones for each vertex; default 4
---@field vertex_bones? gore.Array
---@field vertex_weights? gore.Array
---@field sections? gore.Section[]

--- Makes a model that `name` stands for wherever a model's file could be named.
---@param name string
---@param model gore.Model
function World:define_model(name, model) end

--- Frees a model, by its own name or an enemy's, once no actor or body uses it.
---@param name string
function World:free_model(name) end

--- An actor's skeleton as it is drawn now, with 16 numbers for each bone, from its space to the world.
---@param actor gore.Actor
---@return { names: string[], parents: integer[], matrices: number[], host_animated: boolean }
function World:bones(actor) end

--- Animates a living enemy for one frame; call it after `update`. nil hands it back to its clips.
---@param actor gore.Actor
---@param matrices? gore.Array as `bones` gives them
function World:set_bones(actor, matrices) end

--- Makes a point the origin, by subtracting it from every position. It fails during a glory kill or
--- a bullet-cam.
---@param origin gore.VectorLike
---@return true?
---@return string? problem
function World:shift_origin(origin) end

--- Calls a function as each zone of Gore's work begins and ends; nil stops that. It must not use the world.
---@param profiler? fun(zone: string, begins: boolean)
function World:set_profiler(profiler) end

--- Loads the script again if it has been saved, and reports a "reload" or "script_error" event.
function World:watch() end

--- Clears the world, and starts the script's scene.
function World:start_scene() end

--- The whole world as bytes.
---@return string
function World:save() end

--- Makes the world as it was saved. Load its script first.
---@param bytes string
---@param options? { start_scene?: boolean } whether to run the scene in the restored world
---@return true? restored nil if the bytes cannot be used, and then nothing has changed
---@return string? problem why not; or after `true`, a line for each thing that no longer fits
function World:restore(bytes, options) end

---@return boolean
function World:scene_is_running() end

--- Advances by real time.
---@param seconds number
function World:update(seconds) end

--- Advances by exactly 1/60 s.
function World:tick() end

--- How fast game time runs now, with the scripts' slow motion.
---@return number
function World:time_scale() end

--- Multiplies the scale that scripts set.
---@param scale number from 0 to 4
function World:set_time_scale(scale) end

--- False while a glory kill or a bullet-cam plays.
---@return boolean
function World:player_has_control() end

--- Sets a control that scripts read with gore.input.
---@param name string
---@param value number
function World:set_input(name, value) end

--- Raises an event for the scripts' gore.on.
---@param name string
---@param fields? table<string, any>
function World:send(name, fields) end

--- Adds or replaces the function that scripts call as `gore.host.NAME`. It may use the world as far
--- as the script that called it may, but not update, load or destroy it.
---@param name string
---@param body function
function World:define(name, body) end

--- A custom event's `fields` are as in JSON: vectors are lists, and actors are their ids.
---@class gore.HostEvent: gore.Event
---@field message? string of a "log" or a "script_error"
---@field traceback? string
---@field file? string
---@field line? integer

--- Iterates over the unread events.
---@return fun(): gore.HostEvent?
function World:events() end

---@class gore.HostCue
---@field sound string
---@field path string a WAV or Ogg Vorbis file
---@field position? gore.Vector
---@field reach number it has its full volume this near
---@field volume number
---@field pitch number
---@field slows boolean whether `sound_speed` applies to it
---@field loop boolean
---@field voice integer a cue for one that still plays replaces it

--- Iterates over the sounds to start now.
---@return fun(): gore.HostCue?
function World:cues() end

--- What has become of a cue. After nil, a loop must stop, and any other sound plays to its end.
---@param voice integer
---@return { stopped: boolean, position?: gore.Vector, volume: number, pitch: number }?
function World:voice(voice) end

--- How fast sounds should play now.
---@return number
function World:sound_speed() end

---@class gore.BatchTexture
---@field slot integer from 1
---@field changes integer
---@field pixels string sRGB and alpha bytes, top row first
---@field width integer
---@field height integer
---@field wrap_u "repeat"|"clamp"|"mirror"
---@field wrap_v "repeat"|"clamp"|"mirror"
---@field nearest boolean its pixels stay sharp squares, as in pixel art

--- One draw call. Keep a mesh for each `slot`, and fill it again when `changes` differs.
---@class gore.Batch
---@field slot integer from 1
---@field changes integer
---@field kind "solid"|"decal"|"translucent"|"glow"
---@field vertices string 36 bytes each: floats for position (3), normal (3) and uv (2), and RGBA bytes
---@field indices string 32 bits each, from 0
---@field vertex_count integer
---@field index_count integer
---@field texture gore.BatchTexture
---@field alpha_cutoff number
---@field double_sided boolean
---@field material? string

--- The frame as plain triangles, in the order in which to draw them.
---@param camera? { position: gore.VectorLike, up?: gore.VectorLike } what particles face
---@return gore.Batch[]
function World:batches(camera) end

--- Frees the world now, and not when it is collected.
function World:destroy() end

return module
