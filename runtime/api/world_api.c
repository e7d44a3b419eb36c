// A world's life, its scripts and its scene.
#include "body/crowds/remains.h"
#include "platform/stock_folder.h"
#include "world/world_state.h"

static const Field world_fields[] = {
    FIELD(GoreWorldDef, gravity, FIELD_VECTOR, ANY_SPEED),
    FIELD(GoreWorldDef, max_actors, FIELD_WHOLE, FIELD_RANGE(1, 1e6f)),
    FIELD(GoreWorldDef, max_bodies, FIELD_WHOLE, FIELD_RANGE(1, 1e6f)),
    FIELD(GoreWorldDef, threads, FIELD_WHOLE, FIELD_RANGE(1, JOBS_MAX_THREADS)),
    {0},
};
static const Field no_fields[] = {{0}};

#define SYSTEM_ADDRESS(name) &name##_system,
const System *const systems[SYSTEM_COUNT] = {SYSTEMS(SYSTEM_ADDRESS)};
#undef SYSTEM_ADDRESS

/// A world that could not be made has nowhere else to leave its reason.
static _Thread_local Error creation_error;

static const GoreEnvironment afternoon = {
    .sun_direction = {0.66f, 0.5f, 0.56f},
    .sun_color = {2.4f, 1.9f, 1.35f},
    .sky_color = {0.17f, 0.27f, 0.47f},
    .horizon_color = {0.55f, 0.55f, 0.57f},
    .ground_color = {0.2f, 0.165f, 0.13f},
    .fog_density = 0.005f,
    .exposure = 0.85f,
};

const char *gore_version(void) {
    return GORE_VERSION;
}

bool world_begin(GoreWorld *world, const Field *fields, const void *given, void *def) {
    arena_reset(&world->sim.scratch);
    return schema_accept(fields, given, def, &world->error);
}

bool world_can_run(GoreWorld *world) {
    if (!world) return false;
    return !world->scripts || !scripts_are_calling(world->scripts) ||
           FAIL(&world->error, GORE_INVALID_ARGUMENT,
                "a function that a script has called cannot update, load, restart or destroy its "
                "world");
}

bool world_require(GoreWorld *world, const void *pointer, const char *name) {
    return pointer || FAIL(&world->error, GORE_INVALID_ARGUMENT, "\"%s\" must not be null", name);
}

Actor *world_actor(GoreWorld *world, GoreActorId id) {
    Actor *actor = pool_get(&world->sim.actors, HANDLE_OF(id));
    if (!actor) error_format(&world->error, GORE_STALE_ID, "that actor has been removed");
    return actor;
}

EnemyType *world_enemy(GoreWorld *world, const char *name) {
    if (!world_require(world, name, "enemy")) return NULL;
    EnemyType *type = catalog_enemy(&world->catalog, name);
    if (type || !scripts_build_enemy(world->scripts, name, &world->error)) return type;
    return catalog_enemy(&world->catalog, name);
}

GoreBodyDef world_ground_def(void) {
    const float width = 4000, depth = 10;
    GoreBodyDef def = gore_body_def();
    def.extents = (GoreVec3){width, depth, width};
    def.position.y = -depth / 2;
    return def;
}

static bool reset_scenery(GoreWorld *world) {
    ARRAY_FREE(&world->allocator, &world->scenery.lights);
    world->scenery = (Scenery){.environment = afternoon};
    FOR_EACH_SYSTEM(world, reset, system->reset(world, state));
    world->clock.script_scale = 1;
    GoreBodyDef ground = world_ground_def();
    return !world->starts_with_ground ||
           gore_body_create(world, &ground, &world->scenery.ground) == GORE_OK;
}

static bool add_search_paths(Assets *assets, const GoreWorldDef *def) {
    static const char *const stock_paths[] = {"scripts", "content/models", "content/sounds"};
    for (uint32_t i = 0; i < def->search_path_count; i++) {
        if (!assets_add_search_path(assets, def->search_paths[i])) return false;
    }
    char found[PATH_CAPACITY], path[PATH_CAPACITY];
    const char *stock = def->stock_folder;
    if (!stock) stock = stock_folder_find(assets->allocator, found) ? found : "";
    for (int i = 0; stock[0] && i < COUNT_OF(stock_paths); i++) {
        if (path_join(path, stock, stock_paths[i]) && !assets_add_search_path(assets, path))
            return false;
    }
    return true;
}

static bool set_up(GoreWorld *world, const GoreWorldDef *def) {
    const GoreAllocator *allocator = &world->allocator;
    world->seed = def->seed;
    world->starts_with_ground = def->ground;
    world->catalog.arena.allocator = allocator;
    world->clock = (Clock){.shown_share = 1, .host_scale = 1};
    world->replies = (Replies){.bones = {.allocator = allocator},
                               .json = {.allocator = allocator},
                               .report = {.allocator = allocator},
                               .frame = {.arena = {.allocator = allocator}}};
    if (!simulation_create(&world->sim, allocator, def)) return FAIL_MEMORY(&world->error);
    world->sim.assets.files = def->files;
    world->sim.assets.log = def->log;
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        world->system_states[i] = memory_allocate(allocator, 1, systems[i]->state_size);
        if (!world->system_states[i]) return FAIL_MEMORY(&world->error);
    }
    world->scripts = scripts_create(world, def->script_memory_limit);
    if (!world->scripts) return false;
    // The search path comes after the first load, which therefore takes the stock scripts that are
    // compiled in: a mistake in a copy on disk is for gore_world_load to report.
    GoreScriptDef stock = gore_script_def();
    return reset_scenery(world) && scripts_load(world->scripts, &stock, &world->error) &&
           (add_search_paths(&world->sim.assets, def) || FAIL_MEMORY(&world->error));
}

static bool check_world_def(const GoreWorldDef *def, Error *error) {
    for (uint32_t i = 0; i < def->search_path_count; i++) {
        if (!def->search_paths || !def->search_paths[i])
            return FAIL(error, GORE_INVALID_ARGUMENT, "\"search_paths[%u]\" must not be null", i);
    }
    return !def->files.find == !def->files.read ||
           FAIL(error, GORE_INVALID_ARGUMENT, "\"files\" needs both \"find\" and \"read\"");
}

static bool create(const GoreWorldDef *def, GoreWorld **world, Error *error) {
    GoreWorldDef accepted = gore_world_def();
    if (!world) return FAIL(error, GORE_INVALID_ARGUMENT, "\"world\" must not be null");
    *world = NULL;
    if (!schema_accept(world_fields, def, &accepted, error) || !check_world_def(&accepted, error))
        return false;
    GoreWorld *made = MEMORY_NEW(&accepted.allocator, GoreWorld, 1);
    if (!made) return FAIL_MEMORY(error);
    made->allocator = accepted.allocator;
    if (set_up(made, &accepted)) {
        *world = made;
        return true;
    }
    *error = made->error;
    gore_world_destroy(made);
    return false;
}

GoreResult gore_world_create(const GoreWorldDef *def, GoreWorld **world) {
    creation_error.code = GORE_OK;
    return create(def, world, &creation_error) ? GORE_OK : creation_error.code;
}

void gore_world_destroy(GoreWorld *world) {
    if (!world_can_run(world)) return;
    GoreAllocator allocator = world->allocator;
    if (world->scripts) scripts_destroy(world->scripts);
    FOR_EACH_SYSTEM(world, destroy, system->destroy(world, state));
    for (int i = 0; i < SYSTEM_COUNT; i++) memory_free(&allocator, world->system_states[i]);
    catalog_clear(&world->catalog, &world->sim.assets);
    simulation_destroy(&world->sim);
    ARRAY_FREE(&allocator, &world->scenery.lights);
    ARRAY_FREE(&allocator, &world->replies.pieces);
    arena_free(&world->replies.bones);
    text_free(&world->replies.json);
    text_free(&world->replies.report);
    frame_free(&world->replies.frame);
    memory_free(&allocator, world);
}

const char *gore_world_error(const GoreWorld *world) {
    if (world) return world->error.message;
    return creation_error.code == GORE_OK ? "there is no world" : creation_error.message;
}

GoreResult gore_world_load(GoreWorld *world, const GoreScriptDef *def) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    GoreScriptDef accepted = gore_script_def();
    return world_result(world, world_begin(world, no_fields, def, &accepted) &&
                                   scripts_load(world->scripts, &accepted, &world->error));
}

GoreResult gore_world_check(GoreWorld *world, const char *path) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    return world_result(world, world_require(world, path, "path") &&
                                   scripts_check(world->scripts, path, &world->error));
}

GoreResult gore_world_watch(GoreWorld *world) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    scripts_watch(world->scripts);
    return GORE_OK;
}

GoreResult gore_world_start_scene(GoreWorld *world) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    simulation_clear(&world->sim);
    world_notice_events(world);
    return world_result(world,
                        reset_scenery(world) && scripts_start_scene(world->scripts, &world->error));
}

bool gore_world_scene_is_running(const GoreWorld *world) {
    return world && scripts_scene_is_running(world->scripts);
}

GoreResult gore_world_set_budget(GoreWorld *world, const GoreBudgetDef *budget) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreBudgetDef accepted = gore_budget_def();
    if (!world_begin(world, budget_fields, budget, &accepted)) return world->error.code;
    world->sim.budget = accepted;
    budgets_evict(&world->sim);
    return GORE_OK;
}

const GoreCounts *gore_world_counts(GoreWorld *world) {
    if (!world) return NULL;
    world->replies.counts = remains_count(&world->sim);
    return &world->replies.counts;
}

bool gore_world_player_has_control(const GoreWorld *world) {
    bool taken = !world;
    if (world) FOR_EACH_SYSTEM(world, takes_control, taken |= system->takes_control(world, state));
    return !taken;
}

GoreResult gore_world_set_gore_level(GoreWorld *world, GoreLevel level) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (!number_check("level", level, GORE_LEVEL_FULL, GORE_LEVEL_NONE, &world->error))
        return world->error.code;
    world->gore_level = level;
    return GORE_OK;
}
