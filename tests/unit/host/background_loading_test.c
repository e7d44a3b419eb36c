// Loading while frames go on. The tests stand in for the host's scheduler, so they decide when the
// background has done its work.
#include "tests/support/worlds/host_world.h"
#include "tests/support/worlds/reload_world.h"

#include "base/random.h"
#include "platform/file.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

typedef struct Host {
    CountingAllocator counter;
    GoreWorld *world;
    GoreTask *task; ///< Started, and not yet run.
    void *batch;
    bool in_task;
    int model_reads, model_reads_in_frames;
} Host;

static void start_task(void *context, GoreTask *task, void *batch) {
    Host *host = context;
    assert_null(host->task);
    host->task = task;
    host->batch = batch;
}

static bool run_task(Host *host) {
    GoreTask *task = host->task;
    host->task = NULL;
    host->in_task = true;
    if (task) task(host->batch, 0);
    host->in_task = false;
    return task != NULL;
}

static bool find_file(void *context, const char *path, uint64_t *size, uint64_t *stamp) {
    (void)context;
    FILE *file = (*stamp = file_stamp(NULL, path)) ? fopen(path, "rb") : NULL;
    if (!file) return false;
    fseek(file, 0, SEEK_END);
    *size = (uint64_t)ftell(file);
    fclose(file);
    return true;
}

static bool read_file(void *context, const char *path, void *bytes, size_t size) {
    Host *host = context;
    bool is_model = !path_has_extension(path, ".lua");
    host->model_reads += is_model;
    host->model_reads_in_frames += is_model && !host->in_task;
    FILE *file = fopen(path, "rb");
    bool read = file && fread(bytes, 1, size, file) == size;
    if (file) fclose(file);
    return read;
}

static void open_host(Host *host, const char *script) {
    *host = (Host){0};
    GoreWorldDef def = gore_world_def();
    counting_allocator_start(&host->counter, -1);
    def.allocator = host->counter.allocator;
    def.files = (GoreFiles){find_file, read_file, host};
    def.background_loading = (GoreBackgroundLoading){true, start_task, host};
    host->world = host_world_open(&def);
    EXPECT_OK(host->world, host_world_load(host->world, script));
    EXPECT_OK(host->world, gore_world_start_scene(host->world));
    host_world_run(host->world, 1);
    host->model_reads = host->model_reads_in_frames = 0;
}

static void copy_model(const char *stock_name, const char *name) {
    Arena arena = {.allocator = &test_allocator};
    Bytes bytes;
    assert_true(file_read(NULL, &arena, arena_print(&arena, "content/models/%s", stock_name),
                          1 << 30, &bytes, &(Error){0}));
    scratch_write(name, bytes.data, bytes.size);
    arena_free(&arena);
}

/// It is padded, since the watcher itself reads a small file that was saved.
static void write_shelf(float height) {
    enum { PADDING = 300000 };
    Arena arena = {.allocator = &test_allocator};
    reload_world_write("shelf.obj",
                       arena_print(&arena, "v -9 %g -9\nv -9 %g 9\nv 9 %g 0\nf 1 2 3\n#%*s\n",
                                   height, height, height, PADDING, ""));
    arena_free(&arena);
}

static float floor_height(GoreWorld *world) {
    GoreCastDef cast = gore_cast_def();
    cast.from = (GoreVec3){-3, 50, 0};
    cast.to = (GoreVec3){-3, -1, 0};
    const GoreCastHit *hit = NULL;
    EXPECT_OK(world, gore_world_cast(world, &cast, &hit));
    return hit ? hit->point.y : NAN;
}

/// Kills a soldier, and returns all that follows as a hash.
static uint64_t play_a_kill(GoreWorld *world) {
    host_world_shoot(world, host_world_spawn(world, "soldier", (GoreVec3){0}), "head", 500);
    const char *events = host_world_run(world, 90);
    EXPECT_CONTAINS(events, "\"land\"");
    return hash_bytes(events, strlen(events), 0);
}

TEST(an_enemy_loads_while_ticks_go_on_and_dies_as_one_that_loaded_at_once) {
    Host host, plain;
    open_host(&host, "");
    EXPECT_OK(host.world, gore_world_preload_in_background(host.world, "soldier", NULL));
    EXPECT_OK(host.world, gore_world_preload_in_background(host.world, "soldier", NULL));
    assert_string_equal(host_world_run(host.world, 5), "");
    assert_int_equal(host.model_reads, 0);
    assert_true(run_task(&host));
    const char *events = host_world_run(host.world, 5);
    EXPECT_CONTAINS(events, "\"event\":\"preload\",\"name\":\"soldier\",\"cause\":\"ready\"");
    assert_null(strchr(strchr(events, '}'), '{'));
    uint64_t story = play_a_kill(host.world);
    assert_true(host.model_reads > 0 && host.model_reads_in_frames == 0 && !host.task);
    gore_world_destroy(host.world);
    assert_int_equal(host.counter.live_blocks, 0);

    open_host(&plain, "");
    host_world_run(plain.world, 10);
    assert_true(play_a_kill(plain.world) == story);
    gore_world_destroy(plain.world);
}

TEST(an_enemy_that_is_needed_sooner_loads_at_once_and_is_still_announced) {
    Host host;
    open_host(&host, "");
    EXPECT_OK(host.world, gore_world_preload_in_background(host.world, "soldier", NULL));
    host_world_spawn(host.world, "soldier", (GoreVec3){0});
    EXPECT_OK(host.world,
              host_world_load(host.world, "-- Each load collects the last one's garbage."));
    assert_true(run_task(&host));
    EXPECT_CONTAINS(host_world_run(host.world, 1), "\"ready\"");
    gore_world_destroy(host.world);
}

TEST(a_script_builds_its_level_when_the_mesh_is_ready_and_hears_of_a_failure) {
    write_shelf(1);
    reload_world_write("broken.glb", "glTF, or so it says");
    Host host;
    open_host(&host,
              "gore.on('preload', function(event)\n"
              "  if event.cause == 'ready' then gore.mesh({ model = event.name, scale = 2 }) end\n"
              "end)\n"
              "gore.scene(function()\n"
              "  gore.preload_in_background('shelf.obj', { scale = 2 })\n"
              "  gore.preload_in_background('broken.glb')\n"
              "end)");
    EXPECT_NEAR(floor_height(host.world), 0, 1e-4f);
    assert_true(run_task(&host));
    EXPECT_CONTAINS(host_world_run(host.world, 1), "\"name\":\"shelf.obj\",\"cause\":\"ready\"");
    EXPECT_NEAR(floor_height(host.world), 2, 1e-4f);
    assert_int_equal(host.model_reads_in_frames, 0);

    assert_true(run_task(&host));
    const char *events = host_world_run(host.world, 1);
    EXPECT_CONTAINS(events, "broken.glb: ");
    EXPECT_CONTAINS(events, "\"name\":\"broken.glb\",\"cause\":\"failed\"");
    EXPECT_REFUSED(host.world, gore_world_preload_in_background(host.world, "zombei", NULL),
                   GORE_SCRIPT_ERROR, "did you mean \"zombie\"");
    gore_world_destroy(host.world);
}

TEST(saved_models_reload_with_no_frame_reading_them_even_if_saved_again_meanwhile) {
    write_shelf(1);
    copy_model("soldier.glb", "ghoul.glb");
    Host host;
    open_host(&host,
              "gore.enemy('ghoul', { model = 'ghoul.glb', parts = { head = { mass = 9 } } })\n"
              "gore.scene(function() gore.mesh({ model = 'shelf.obj', scale = 2 }) end)");
    GoreActorId ghoul = host_world_spawn(host.world, "ghoul", (GoreVec3){5, 0, 5});
    const GoreActorState *actor = NULL;
    EXPECT_OK(host.world, gore_actor_state(host.world, ghoul, &actor));
    float height = actor->height;

    copy_model("demon.glb", "ghoul.glb");
    write_shelf(2);
    assert_null(reload_world_watch(host.world, 10));
    EXPECT_NEAR(floor_height(host.world), 2, 1e-4f);
    const GoreEvent *event = NULL;
    for (int tasks = 1; !event && run_task(&host); tasks++) {
        if (tasks == 4) write_shelf(3);
        event = reload_world_watch(host.world, 2);
    }
    assert_true(event && event->type == GORE_EVENT_RELOAD);
    assert_int_equal(host.model_reads_in_frames, 0);
    EXPECT_NEAR(floor_height(host.world), 6, 1e-4f);
    EXPECT_OK(host.world, gore_actor_state(host.world, ghoul, &actor));
    assert_true(actor->height != height);
    assert_null(reload_world_watch(host.world, 10));
    assert_null(host.task);
    gore_world_destroy(host.world);
}

TEST(without_a_background_the_next_tick_loads_and_announces) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world, gore_world_preload_in_background(world, "truck_wheel.glb", NULL));
    EXPECT_CONTAINS(host_world_run(world, 1), "\"ready\"");
    gore_world_destroy(world);
}

TEST(our_own_thread_loads_and_is_waited_for) {
    GoreWorldDef def = gore_world_def();
    def.background_loading.enabled = true;
    GoreWorld *world = NULL;
    EXPECT_OK(NULL, gore_world_create(&def, &world));
    host_world_spawn(world, "zombie", (GoreVec3){0});
    EXPECT_OK(world, gore_world_preload_in_background(world, "soldier", NULL));
    EXPECT_OK(world, gore_world_preload_in_background(world, "crawler", NULL));
    for (int ticks = 0; !strstr(host_world_run(world, 1), "\"soldier\""); ticks++) {
        assert_true(ticks < 20000);
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    gore_world_destroy(world); // With the crawler still on its way.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_enemy_loads_while_ticks_go_on_and_dies_as_one_that_loaded_at_once),
        cmocka_unit_test(an_enemy_that_is_needed_sooner_loads_at_once_and_is_still_announced),
        cmocka_unit_test(a_script_builds_its_level_when_the_mesh_is_ready_and_hears_of_a_failure),
        cmocka_unit_test(
            saved_models_reload_with_no_frame_reading_them_even_if_saved_again_meanwhile),
        cmocka_unit_test(without_a_background_the_next_tick_loads_and_announces),
        cmocka_unit_test(our_own_thread_loads_and_is_waited_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
