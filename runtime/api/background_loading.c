#include "api/background_loading.h"

#include "assets/level_mesh.h"
#include "assets/staging.h"
#include "base/host_state.h"
#include "platform/thread.h"
#include "world/world_state.h"

#include <gore/internal/loaded_files.h>

#include <string.h>

enum { MAX_REQUESTS = 1024 };

typedef struct Request {
    Staging staging;
    const char *name, *label; ///< Null if it is for a reload.
    bool is_loaded;
} Request;

typedef struct Loading {
    GoreBackgroundLoading host;
    ARRAY(Request *) requests; ///< Oldest first.
    bool app_announces;        ///< See gore_workbench_hold_preloads.
    bool reload_has_started;

    Request *running;
    Thread *thread;   ///< Null if the host runs the task.
    Monitor *monitor; ///< Guards `task_is_done`. Null in a world that loads in its frames.
    bool task_is_done;
} Loading;

const Field preload_fields[] = {
    FIELD(GorePreloadDef, scale, FIELD_NUMBER, FIELD_RANGE(1e-4f, 1e4f)),
    {0},
};

DEFINE_DEFAULTS(GorePreloadDef, gore_preload_def, .scale = 1);

// Running the requests

static void load_running(void *state) {
    Loading *loading = state;
    staging_load(&loading->running->staging);
    monitor_lock(loading->monitor);
    loading->task_is_done = true;
    monitor_wake_all(loading->monitor);
    monitor_unlock(loading->monitor);
}

static void run_for_host(void *state, uint32_t index) {
    (void)index;
    HostState host;
    host_state_save(&host);
    load_running(state);
    host_state_restore(&host);
}

/// False if the request has to load on this thread.
static bool start_task(GoreWorld *world, Loading *loading, Request *request) {
    if (!loading->monitor) return false;
    loading->running = request;
    loading->task_is_done = false;
    if (loading->host.start) {
        HOST_CALL(loading->host.start(loading->host.context, run_for_host, loading));
        return true;
    }
    loading->thread = thread_start(&world->allocator, load_running, loading);
    if (!loading->thread) loading->running = NULL;
    return loading->thread != NULL;
}

/// Takes in the running request if it is done, or once it is if `waits`.
static void collect(GoreWorld *world, Loading *loading, bool waits) {
    if (!loading->running) return;
    monitor_lock(loading->monitor);
    while (waits && !loading->task_is_done) monitor_wait(loading->monitor);
    bool is_done = loading->task_is_done;
    monitor_unlock(loading->monitor);
    if (!is_done) return;
    if (loading->thread) thread_join(&world->allocator, loading->thread);
    staging_end(&loading->running->staging, &world->sim.assets);
    loading->running->is_loaded = true;
    loading->running = NULL;
    loading->thread = NULL;
}

static void start(GoreWorld *world, Loading *loading, Request *request) {
    if (staging_begin(&request->staging, &world->sim.assets)) {
        if (start_task(world, loading, request)) return;
        staging_load(&request->staging);
        staging_end(&request->staging, &world->sim.assets);
    }
    request->is_loaded = true;
}

/// Keeps the background busy.
static void advance(GoreWorld *world, Loading *loading) {
    collect(world, loading, false);
    for (int i = 0; loading->monitor && !loading->running && i < loading->requests.count; i++) {
        if (!loading->requests.items[i]->is_loaded)
            start(world, loading, loading->requests.items[i]);
    }
}

static Request *add_request(GoreWorld *world, Loading *loading) {
    if (loading->requests.count == MAX_REQUESTS) {
        error_format(&world->error, GORE_LIMIT_REACHED, "%d things are waiting to load already",
                     MAX_REQUESTS);
        return NULL;
    }
    Request *request = MEMORY_NEW(&world->allocator, Request, 1);
    if (request && ARRAY_PUSH(&world->allocator, &loading->requests, request)) {
        request->staging.arena.allocator = &world->allocator;
        return request;
    }
    memory_free(&world->allocator, request);
    (void)FAIL_MEMORY(&world->error);
    return NULL;
}

/// It must not be running.
static void remove_request(GoreWorld *world, Loading *loading, Request *request) {
    int kept = 0;
    for (int i = 0; i < loading->requests.count; i++) {
        if (loading->requests.items[i] != request)
            loading->requests.items[kept++] = loading->requests.items[i];
    }
    loading->requests.count = kept;
    staging_free(&request->staging, &world->sim.assets);
    memory_free(&world->allocator, request);
}

/// The staging's arena must still be empty, since the description brings its own.
static bool want_enemy(GoreWorld *world, Staging *staging, const char *name) {
    return world->hooks->describe_enemy(world->scripts, name, &staging->arena, &staging->character,
                                        &world->error) &&
           (staging_set_fallbacks(staging, &world->catalog.fallbacks) ||
            FAIL_MEMORY(&world->error));
}

static bool want_model(GoreWorld *world, Staging *staging, const char *path, float scale) {
    staging->path = arena_print(&staging->arena, "%s", path);
    staging->scale = scale;
    return staging->path || FAIL_MEMORY(&world->error);
}

// Preloads

static bool is_waiting(const Loading *loading, const char *name, const char *label, float scale) {
    for (int i = 0; i < loading->requests.count; i++) {
        const Request *request = loading->requests.items[i];
        if (request->name && strcmp(request->name, name) == 0 &&
            strcmp(request->label, label) == 0 &&
            (!request->staging.path || request->staging.scale == scale))
            return true;
    }
    return false;
}

static bool add_preload(GoreWorld *world, const char *name, const char *label,
                        const GorePreloadDef *def) {
    Loading *loading = SYSTEM_STATE(world, loading);
    GorePreloadDef accepted = gore_preload_def();
    if (!schema_accept(preload_fields, def, &accepted, &world->error)) return false;
    if (is_waiting(loading, name, label, accepted.scale)) return true;
    Request *request = add_request(world, loading);
    if (!request) return false;
    char path[PATH_CAPACITY];
    bool is_file = world_names_a_file(world, name, path);
    request->is_loaded = !is_file && catalog_enemy(&world->catalog, name);
    bool added = is_file ? want_model(world, &request->staging, path, accepted.scale)
                         : request->is_loaded || want_enemy(world, &request->staging, name);
    request->name = arena_print(&request->staging.arena, "%s", name);
    request->label = arena_print(&request->staging.arena, "%s", label);
    added = added && ((request->name && request->label) || FAIL_MEMORY(&world->error));
    if (!added) remove_request(world, loading, request);
    advance(world, loading);
    return added;
}

GoreResult background_preload(GoreWorld *world, const char *name, const char *label,
                              const GorePreloadDef *def) {
    return world_result(world,
                        world_require(world, name, "name") && add_preload(world, name, label, def));
}

GoreResult gore_world_preload_in_background(GoreWorld *world, const char *name,
                                            const GorePreloadDef *def) {
    return world ? background_preload(world, name, name, def) : GORE_INVALID_ARGUMENT;
}

static Request *oldest_preload(const Loading *loading) {
    for (int i = 0; i < loading->requests.count; i++) {
        if (loading->requests.items[i]->name) return loading->requests.items[i];
    }
    return NULL;
}

/// Makes it usable, with the ordinary preload that now finds everything cached, and says so.
static void announce(GoreWorld *world, Loading *loading, Request *request) {
    while (!request->is_loaded) {
        if (!loading->running) start(world, loading, request);
        collect(world, loading, true);
    }
    bool is_ready = gore_world_preload(world, request->name) == GORE_OK;
    if (!is_ready) {
        events_push(&world->sim.events, (GoreEvent){.type = GORE_EVENT_SCRIPT_ERROR,
                                                    .message = world->error.message,
                                                    .traceback = "",
                                                    .file = "",
                                                    .source = ""});
    }
    events_push(&world->sim.events, (GoreEvent){.type = GORE_EVENT_PRELOAD,
                                                .label = request->label,
                                                .cause = is_ready ? "ready" : "failed"});
    remove_request(world, loading, request);
}

static void tick(GoreWorld *world, void *state) {
    Loading *loading = state;
    advance(world, loading);
    for (Request *request; !loading->app_announces && (request = oldest_preload(loading)) &&
                           (request->is_loaded || !loading->monitor);)
        announce(world, loading, request);
}

void gore_workbench_hold_preloads(GoreWorld *world) {
    ((Loading *)SYSTEM_STATE(world, loading))->app_announces = true;
}

bool gore_workbench_preload_is_ready(GoreWorld *world) {
    Loading *loading = SYSTEM_STATE(world, loading);
    advance(world, loading);
    const Request *request = oldest_preload(loading);
    return request && (request->is_loaded || !loading->monitor);
}

GoreResult gore_workbench_announce_preload(GoreWorld *world) {
    Loading *loading = SYSTEM_STATE(world, loading);
    Request *request = oldest_preload(loading);
    if (request) announce(world, loading, request);
    return world_result(world, request || FAIL(&world->error, GORE_NOT_FOUND,
                                               "nothing is being loaded in the background"));
}

// Hot reload. A request that cannot be made is left to the reload itself.

static void reload_enemy(GoreWorld *world, Loading *loading, const char *name) {
    Request *request = add_request(world, loading);
    if (request && !want_enemy(world, &request->staging, name))
        remove_request(world, loading, request);
}

static void reload_model(GoreWorld *world, Loading *loading, const char *path, float scale) {
    Request *request = add_request(world, loading);
    if (request && !want_model(world, &request->staging, path, scale))
        remove_request(world, loading, request);
}

static void request_saved_models(GoreWorld *world, Loading *loading) {
    const Assets *assets = &world->sim.assets;
    for (int i = 0; i < assets->models.count; i++) {
        const ModelAsset *model = assets->models.items[i];
        bool is_used = model->ref_count > 0 || model->preloaded;
        if (!is_used || model->from_host || !assets_model_has_changed(assets, model)) continue;
        reload_model(world, loading, model->model->path, 0);
        for (const LevelMesh *level = model->level_meshes; level; level = level->next)
            reload_model(world, loading, model->model->path, level->scale);
    }
    for (int i = 0; i < world->catalog.enemies.count; i++) {
        const EnemyType *type = world->catalog.enemies.items[i];
        if (enemy_type_has_changed(assets, type)) reload_enemy(world, loading, type->name);
    }
}

static void drop_reload_requests(GoreWorld *world, Loading *loading) {
    collect(world, loading, loading->running && !loading->running->name);
    for (int i = loading->requests.count - 1; i >= 0; i--) {
        if (!loading->requests.items[i]->name)
            remove_request(world, loading, loading->requests.items[i]);
    }
    loading->reload_has_started = false;
}

bool background_reload_is_loading(GoreWorld *world) {
    Loading *loading = SYSTEM_STATE(world, loading);
    if (!loading->monitor) return false;
    if (!loading->reload_has_started) request_saved_models(world, loading);
    loading->reload_has_started = true;
    advance(world, loading);
    for (int i = 0; i < loading->requests.count; i++) {
        const Request *request = loading->requests.items[i];
        if (!request->name && !request->is_loaded) return true;
    }
    bool was_saved_again = false;
    for (int i = 0; i < loading->requests.count; i++) {
        const Request *request = loading->requests.items[i];
        was_saved_again |=
            !request->name && staging_is_outdated(&request->staging, &world->sim.assets);
    }
    if (!was_saved_again) return false;
    drop_reload_requests(world, loading);
    request_saved_models(world, loading);
    return loading->reload_has_started = true;
}

bool background_reload_has_started(const GoreWorld *world) {
    return ((const Loading *)SYSTEM_STATE(world, loading))->reload_has_started;
}

bool gore_workbench_refresh_models(GoreWorld *world, bool after_a_save) {
    if (after_a_save) drop_reload_requests(world, SYSTEM_STATE(world, loading));
    return background_reload_is_loading(world);
}

// The system

void background_loading_set_up(GoreWorld *world, const GoreWorldDef *def) {
    Loading *loading = SYSTEM_STATE(world, loading);
    loading->host = def->background_loading;
    if (loading->host.enabled) loading->monitor = monitor_create(&world->allocator);
}

void background_loading_stop(GoreWorld *world) {
    Loading *loading = SYSTEM_STATE(world, loading);
    if (loading) collect(world, loading, true);
}

/// What the load needed of the requests, it holds itself by now.
static void end_load(GoreWorld *world, void *state, bool succeeded) {
    (void)succeeded;
    drop_reload_requests(world, state);
}

static void destroy(GoreWorld *world, void *state) {
    Loading *loading = state;
    while (loading->requests.count > 0) remove_request(world, loading, loading->requests.items[0]);
    ARRAY_FREE(&world->allocator, &loading->requests);
    monitor_destroy(&world->allocator, loading->monitor);
}

const System loading_system = {.name = "loading",
                               .state_size = sizeof(Loading),
                               .destroy = destroy,
                               .end_load = end_load,
                               .tick = tick};
