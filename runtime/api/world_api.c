// A world's life, its scripts and its scene.
#include "api/world_api.h"

#include "api/background_loading.h"
#include "api/system_list.h"
#include "body/crowds/budgets.h"
#include "body/crowds/remains.h"
#include "body/step/simulation_step.h"
#include "platform/installation.h"
#include "world/world_state.h"

#include <string.h>

static const Field world_fields[] = {
    FIELD(GoreWorldDef, gravity, FIELD_VECTOR, ANY_SPEED),
    FIELD(GoreWorldDef, max_actors, FIELD_WHOLE, FIELD_RANGE(1, 1e6f)),
    FIELD(GoreWorldDef, max_bodies, FIELD_WHOLE, FIELD_RANGE(1, 1e6f)),
    FIELD(GoreWorldDef, threads, FIELD_WHOLE, FIELD_RANGE(1, JOBS_MAX_THREADS)),
    FIELD(GoreWorldDef, physics, FIELD_CHOICE, .choices = physics_names),
    {0},
};
static const Field no_fields[] = {{0}};

/// A world that could not be made has nowhere else to leave its reason.
static _Thread_local Error creation_error;

const char *gore_version(void) {
    return GORE_VERSION;
}

static bool reset_scenery(GoreWorld *world) {
    ARRAY_FREE(&world->allocator, &world->scenery.lights);
    GoreEnvironmentDef afternoon = gore_environment_def();
    world->scenery = (Scenery){.environment = environment_from_def(&afternoon)};
    FOR_EACH_SYSTEM(world, reset, system->reset(world, state));
    world->clock.script_scale = 1;
    GoreBodyDef ground = world_ground_def();
    GoreBodyId floor;
    return !world->starts_with_ground || (gore_body_create(world, &ground, &floor) == GORE_OK &&
                                          world_replace_ground(world, floor));
}

static bool add_search_paths(Assets *assets, const GoreWorldDef *def) {
    static const char *const stock_paths[] = {"scripts", "content/models", "content/sounds",
                                              "content/textures"};
    for (uint32_t i = 0; i < def->search_path_count; i++) {
        if (!assets_add_search_path(assets, def->search_paths[i])) return false;
    }
    char found[PATH_CAPACITY], path[PATH_CAPACITY];
    const char *stock = def->stock_folder;
    if (!stock) stock = stock_folder_find(assets->allocator, found) ? found : "";
    assets->stock_folder = MEMORY_NEW(assets->allocator, char, strlen(stock) + 1);
    if (!assets->stock_folder) return false;
    memcpy(assets->stock_folder, stock, strlen(stock) + 1);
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
                               .hits = {.allocator = allocator},
                               .capsules = {.allocator = allocator},
                               .json = {.allocator = allocator},
                               .report = {.allocator = allocator},
                               .save = {.allocator = allocator},
                               .losses = {.allocator = allocator}};
    if (!simulation_create(&world->sim, allocator, def)) return FAIL_MEMORY(&world->error);
    world->sim.assets.files = def->files;
    world->sim.assets.log = def->log;
    for (const System *const *system = system_list; *system; system++) {
        void *state = memory_allocate(allocator, 1, (*system)->state_size);
        if (!state) return FAIL_MEMORY(&world->error);
        world->systems[world->system_count++] = (SystemSlot){*system, state};
    }
    background_loading_set_up(world, def);
    world->scripts = world->hooks->create(world, def->script_memory_limit);
    if (!world->scripts) return false;
    world->rules = world->hooks->damage;
    world->rules.context = world->scripts;
    // The search path comes after the first load, which therefore takes the stock scripts that are
    // compiled in: a mistake in a copy on disk is for gore_world_load to report.
    GoreScriptDef stock = gore_script_def();
    return reset_scenery(world) && world->hooks->load(world->scripts, &stock, &world->error) &&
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

static bool create(const GoreWorldDef *def, const ScriptHooks *hooks, GoreWorld **world,
                   Error *error) {
    GoreWorldDef accepted = gore_world_def();
    if (!world) return FAIL(error, GORE_INVALID_ARGUMENT, "\"world\" must not be null");
    *world = NULL;
    if (!schema_accept(world_fields, def, &accepted, error) || !check_world_def(&accepted, error))
        return false;
    GoreWorld *made = MEMORY_NEW(&accepted.allocator, GoreWorld, 1);
    if (!made) return FAIL_MEMORY(error);
    made->allocator = accepted.allocator;
    made->hooks = hooks;
    if (set_up(made, &accepted)) {
        *world = made;
        return true;
    }
    *error = made->error;
    gore_world_destroy(made);
    return false;
}

GoreResult world_create(const GoreWorldDef *def, const ScriptHooks *hooks, GoreWorld **world) {
    creation_error.code = GORE_OK;
    return create(def, hooks, world, &creation_error) ? GORE_OK : creation_error.code;
}

void gore_world_destroy(GoreWorld *world) {
    if (!world_can_run(world)) return;
    GoreAllocator allocator = world->allocator;
    background_loading_stop(world);
    if (world->scripts) world->hooks->destroy(world->scripts);
    FOR_EACH_SYSTEM(world, destroy, system->destroy(world, state));
    for (int i = 0; i < world->system_count; i++) memory_free(&allocator, world->systems[i].state);
    catalog_clear(&world->catalog, &world->sim.assets);
    simulation_destroy(&world->sim);
    ARRAY_FREE(&allocator, &world->scenery.lights);
    ARRAY_FREE(&allocator, &world->replies.pieces);
    arena_free(&world->replies.bones);
    arena_free(&world->replies.hits);
    arena_free(&world->replies.capsules);
    text_free(&world->replies.json);
    text_free(&world->replies.report);
    text_free(&world->replies.save);
    text_free(&world->replies.losses);
    memory_free(&allocator, world);
}

const char *gore_world_error(const GoreWorld *world) {
    if (world) return world->error.message;
    return creation_error.code == GORE_OK ? "there is no world" : creation_error.message;
}

GoreResult gore_world_load(GoreWorld *world, const GoreScriptDef *def) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    GoreScriptDef accepted = gore_script_def();
    bool loaded = world_begin(world, no_fields, def, &accepted);
    if (loaded)
        PROFILED(world, "load",
                 loaded = world->hooks->load(world->scripts, &accepted, &world->error));
    return world_result(world, loaded);
}

GoreResult gore_world_preload(GoreWorld *world, const char *name) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (!world_require(world, name, "name")) return world->error.code;
    Assets *assets = &world->sim.assets;
    char path[PATH_CAPACITY];
    bool was_in_play = assets->in_play;
    assets->in_play = false;
    bool loaded = world_names_a_file(world, name, path)
                      ? assets_preload(assets, path, &world->error)
                      : world_enemy(world, name) != NULL;
    assets->in_play = was_in_play;
    return world_result(world, loaded);
}

GoreResult gore_world_check(GoreWorld *world, const char *path) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    return world_result(world, world_require(world, path, "path") &&
                                   world->hooks->check(world->scripts, path, &world->error));
}

GoreResult gore_world_watch(GoreWorld *world) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    world->hooks->watch(world->scripts);
    return GORE_OK;
}

GoreResult gore_world_start_scene(GoreWorld *world) {
    if (!world_can_run(world)) return GORE_INVALID_ARGUMENT;
    world->sim.assets.in_play = false;
    simulation_clear(&world->sim);
    world_notice_events(world);
    return world_result(world, reset_scenery(world) &&
                                   world->hooks->start_scene(world->scripts, false, &world->error));
}

bool gore_world_scene_is_running(const GoreWorld *world) {
    return world && world->hooks->scene_is_running(world->scripts);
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

GoreResult gore_world_set_gore_level(GoreWorld *world, GoreLevel level) {
    if (!world) return GORE_INVALID_ARGUMENT;
    if (!number_check("level", level, GORE_LEVEL_FULL, GORE_LEVEL_NONE, &world->error))
        return world->error.code;
    world->gore_level = level;
    return GORE_OK;
}
