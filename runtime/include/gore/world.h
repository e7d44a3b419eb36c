/// A world: its scripts, its clocks and what it shows.
#ifndef GORE_WORLD_H
#define GORE_WORLD_H

#include <gore/draw_list.h>
#include <gore/ids.h>

/// Lets a world load characters and level meshes on another thread while frames go on: for
/// gore_world_preload_in_background, and for the saved models that gore_world_watch finds.
/// This layout is fixed.
typedef struct GoreBackgroundLoading {
    /// A promise that the world's `allocator` and `files`, if it has any, may be called from
    /// another thread at any moment, also while the world's own thread is calling them.
    bool enabled;
    /// Has `task(batch, 0)` called once, on any thread, and does not wait for it. A world has one
    /// such task at a time, which may take seconds, and waits for it when it is destroyed or loads
    /// a script. With null, Gore starts a thread of its own.
    void (*start)(void *context, GoreTask *task, void *batch);
    void *context;
} GoreBackgroundLoading;

typedef struct GoreWorldDef {
    uint32_t size;
    GoreAllocator allocator;
    uint64_t seed;
    /// Folders in which to look for modules and models that are not beside the script.
    const char *const *search_paths;
    uint32_t search_path_count;
    GoreVec3 gravity;
    bool ground;                  ///< An endless flat floor at y = 0.
    uint32_t max_actors;          ///< Enemies, corpses and pieces together.
    uint32_t max_bodies;          ///< Level colliders and props.
    uint32_t script_memory_limit; ///< Bytes.
    /// How many threads share a step, the caller's included: from 1 to 64. It changes no result.
    uint32_t threads;
    GoreScheduler scheduler;
    GoreFiles files; ///< Every file that is read or watched goes through it.
    GoreLog log;     ///< Without one, nothing is printed; scripts' messages are events too.
    /// The folder that holds the stock `scripts` and `content`, which are searched last. With null,
    /// it is found from where the library or the program is; with "", there is none.
    const char *stock_folder;
    GoreBackgroundLoading background_loading;
    int physics; ///< A GorePhysics; GORE_PHYSICS_WIDE by default.
} GoreWorldDef;

GORE_DEFAULTS(GoreWorldDef, gore_world_def);
/// The new world has the stock definitions, and no scene.
GORE_API GoreResult gore_world_create(const GoreWorldDef *def, GoreWorld **world);
GORE_API void gore_world_destroy(GoreWorld *world);
/// Why the last failed call failed. Valid until the next one fails. With a null world, why this
/// thread's last gore_world_create did.
GORE_API const char *gore_world_error(const GoreWorld *world);

// Scripts

typedef struct GoreScriptDef {
    uint32_t size;
    const char *path;           ///< A Lua file, or null for the stock definitions alone.
    const char *fallback_scene; ///< A module to require if the file declares no scene, or null.
} GoreScriptDef;

GORE_DEFAULTS(GoreScriptDef, gore_script_def);
/// Runs the file's top level and validates all that it declares, loading its models. Only if all
/// is well do its definitions replace the world's; living enemies then take the new ones.
GORE_API GoreResult gore_world_load(GoreWorld *world, const GoreScriptDef *def);
/// Makes an enemy, or a model's file, ready now, so that no frame has to wait for it. A script's
/// own enemies are ready once it has loaded; stock ones and props' models wait for this call or for
/// their first use. A frame that has to load one tells the log.
GORE_API GoreResult gore_world_preload(GoreWorld *world, const char *name);

typedef struct GorePreloadDef {
    uint32_t size;
    float scale; ///< For a model's file: that of the bodies that will be made from it.
} GorePreloadDef;

GORE_DEFAULTS(GorePreloadDef, gore_preload_def);
/// Starts the same, and returns at once. A model is also made ready to be drawn and collided with.
/// A `preload` event with `name` as its label follows in a later tick, in the order of the calls;
/// asking again before then adds nothing. Without `background_loading`, the next tick does the
/// work.
GORE_API GoreResult gore_world_preload_in_background(GoreWorld *world, const char *name,
                                                     const GorePreloadDef *def);

/// Finds every mistake in a file and its modules that shows without playing, and reports each as a
/// `script_error` event. It fails, with the first, if there is any. No definition changes.
GORE_API GoreResult gore_world_check(GoreWorld *world, const char *path);
/// Loads the last file again if it, or any file that it uses, has been saved, and reports
/// the outcome as a `reload` or `script_error` event. Call it every frame or so: a file is read
/// once two calls in a row have seen it the same, which lets an editor finish writing.
GORE_API GoreResult gore_world_watch(GoreWorld *world);

/// Clears the world of actors, bodies and running handlers, and starts the script's scene.
GORE_API GoreResult gore_world_start_scene(GoreWorld *world);
GORE_API bool gore_world_scene_is_running(const GoreWorld *world);

/// False while a glory kill or a bullet-cam plays: the host should hold the player still.
GORE_API bool gore_world_player_has_control(const GoreWorld *world);

// Time

/// Advances by `seconds` of real time, in whole ticks of 1/60 s; the rest carries over, and the
/// draw list interpolates through it. At most a quarter of a second is taken at once.
GORE_API GoreResult gore_world_update(GoreWorld *world, double seconds);
/// Advances by exactly one tick.
GORE_API GoreResult gore_world_tick(GoreWorld *world);
/// Game seconds since the world was made.
GORE_API double gore_world_time(const GoreWorld *world);
/// Slows or speeds game time, from 0 to 4. It multiplies the scale that scripts set.
GORE_API GoreResult gore_world_set_time_scale(GoreWorld *world, float scale);
/// How fast game time runs now, with the scripts' slow motion and hit-stops. Multiply the frame
/// time of the host's own animation and physics by it.
GORE_API float gore_world_time_scale(const GoreWorld *world);

// Limits

/// When there are too many corpses or pieces, the oldest and least visible are removed: they are
/// still drawn while they sink away. INFINITY lifts a lifetime.
typedef struct GoreBudgetDef {
    uint32_t size;
    uint32_t corpses, pieces;
    uint32_t awake_ragdolls;               ///< Beyond these, the least visible are cheaper.
    float corpse_lifetime, piece_lifetime; ///< Game seconds.
} GoreBudgetDef;

/// The defaults.
GORE_DEFAULTS(GoreBudgetDef, gore_budget_def);
GORE_API GoreResult gore_world_set_budget(GoreWorld *world, const GoreBudgetDef *budget);

typedef struct GoreCounts {
    uint32_t living, corpses, pieces;
    uint32_t ragdolls, awake_ragdolls;
    uint32_t ragdoll_bodies; ///< Rigid bodies that ragdolls hold.
} GoreCounts;

/// Valid until the next call of this function.
GORE_API const GoreCounts *gore_world_counts(GoreWorld *world);

// Seeing

/// How much gore is shown. It changes no hit, death or event.
typedef enum GoreLevel {
    GORE_LEVEL_FULL,
    GORE_LEVEL_REDUCED, ///< Less blood, and no wounds, bones or organs.
    GORE_LEVEL_NONE,    ///< No blood or wounds; cuts are plain grey.
} GoreLevel;

GORE_API GoreResult gore_world_set_gore_level(GoreWorld *world, GoreLevel level);

/// Whoever deals the hits: the player.
typedef struct GoreAttackerDef {
    uint32_t size;
    GoreVec3 position; ///< The feet.
    GoreVec3 eye;
    GoreVec3 forward; ///< The way the eye looks.
} GoreAttackerDef;

GORE_DEFAULTS(GoreAttackerDef, gore_attacker_def);
GORE_API GoreResult gore_world_set_attacker(GoreWorld *world, const GoreAttackerDef *attacker);
/// What the host or a script last set, or null if neither has since the scene started.
GORE_API const GoreAttackerDef *gore_world_attacker(const GoreWorld *world);

/// The camera that a script has set; or else the attacker's view; or else one that frames the
/// actors.
GORE_API GoreCamera gore_world_camera(GoreWorld *world);

/// The world as it looks now. Valid until the next call that takes this world, other than the
/// calls that only read. Null if memory ran out.
GORE_API const GoreDrawList *gore_world_draw_list(GoreWorld *world);

/// Poses the mesh of an item from a draw list, on the CPU. Both arrays take
/// `item->mesh->vertex_count` entries; `normals` may be null.
GORE_API void gore_draw_item_skin(const GoreDrawItem *item, GoreVec3 *positions, GoreVec3 *normals);

/// Writes the posed actors as a Wavefront OBJ in world space, one object for each.
GORE_API GoreResult gore_world_export(GoreWorld *world, const char *path);

/// Describes the anatomy of the enemy called `name`, or else of the model file at that path, and
/// every guess behind it. The report is valid until the next call of this function.
GORE_API GoreResult gore_world_inspect(GoreWorld *world, const char *name, bool json,
                                       const char **report);

#endif
