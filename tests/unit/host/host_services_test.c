// What a host gives a world: files, a log, events and functions.
#include "tests/support/worlds/host_world.h"

#include "platform/file.h"

#include <stdio.h>
#include <string.h>

/// Paths under "pak/" are files in memory; there are no others.
typedef struct Archive {
    const char *script;
    uint64_t stamp;
    Bytes model;
} Archive;

static Bytes archive_file(const Archive *archive, const char *path) {
    static const char triangle[] = "v -9 1 -9\nv -9 1 9\nv 9 1 0\nf 1 2 3\n";
    if (strcmp(path, "pak/ghoul.glb") == 0) return archive->model;
    const char *text = strcmp(path, "pak/game.lua") == 0    ? archive->script
                       : strcmp(path, "pak/floor.obj") == 0 ? triangle
                                                            : NULL;
    return (Bytes){(unsigned char *)text, text ? strlen(text) : 0};
}

static bool find_in_archive(void *context, const char *path, uint64_t *size, uint64_t *stamp) {
    *size = archive_file(context, path).size;
    *stamp = strstr(path, ".lua") ? ((Archive *)context)->stamp : 0;
    return *size > 0;
}

static bool read_from_archive(void *context, const char *path, void *bytes, size_t size) {
    Bytes file = archive_file(context, path);
    if (file.data) memcpy(bytes, file.data, size);
    return file.data;
}

static void keep_log(void *context, GoreLogLevel level, const char *message) {
    char *lines = context;
    snprintf(lines + strlen(lines), 200, "%d %s\n", level, message);
}

TEST(scripts_and_models_load_and_reload_from_the_hosts_files) {
    Arena arena = {.allocator = &test_allocator};
    Archive archive = {.script = "gore.enemy('ghoul', { model = 'ghoul.glb', health = 7 })"};
    assert_true(
        file_read(NULL, &arena, "content/models/zombie.glb", 1 << 30, &archive.model, &(Error){0}));
    char log[2000] = "";
    GoreWorldDef def = gore_world_def();
    def.files = (GoreFiles){find_in_archive, read_from_archive, &archive};
    def.log = (GoreLog){keep_log, log};
    GoreWorld *world = host_world_open(&def);
    GoreScriptDef script = gore_script_def();
    script.path = "pak/game.lua";
    EXPECT_OK(world, gore_world_load(world, &script));
    GoreActorId ghoul = host_world_spawn(world, "ghoul", (GoreVec3){0});
    GoreBodyDef floor = gore_body_def();
    floor.shape = GORE_SHAPE_MODEL;
    floor.model = "pak/floor.obj";
    EXPECT_OK(world, gore_body_create(world, &floor, NULL));
    // It is on the disk, which this world cannot see.
    EXPECT(gore_actor_spawn(world, "soldier", NULL, NULL) != GORE_OK, "it read the disk");

    const char *const versions[] = {
        "print('hello') gore.enemy('ghoul', { model = 'ghoul.glb', health = 9 })", "\nnot Lua"};
    for (int i = 0; i < COUNT_OF(versions); i++) {
        archive.script = versions[i];
        archive.stamp++;
        for (int look = 0; look < 2; look++) gore_world_watch(world);
        host_world_run(world, 1);
    }
    const GoreActorState *actor = NULL;
    EXPECT_OK(world, gore_actor_state(world, ghoul, &actor));
    EXPECT_NEAR(actor->max_health, 9, 0);
    EXPECT_CONTAINS(log, "0 hello\n");
    EXPECT_CONTAINS(log, "2 pak/game.lua:2:");
    gore_world_destroy(world);
    arena_free(&arena);
}

TEST(a_world_that_cannot_be_made_says_why) {
    GoreWorld *world = NULL;
    GoreWorldDef def = gore_world_def();
    def.threads = 0;
    EXPECT_REFUSED(NULL, gore_world_create(&def, &world), GORE_INVALID_ARGUMENT, "threads");
    def = gore_world_def();
    def.files.find = find_in_archive;
    EXPECT_REFUSED(NULL, gore_world_create(&def, &world), GORE_INVALID_ARGUMENT, "\"read\"");
    def = gore_world_def();
    def.stock_folder = "";
    world = host_world_open(&def);
    assert_int_not_equal(gore_actor_spawn(world, "zombie", NULL, NULL), GORE_OK);
    EXPECT_CONTAINS(gore_world_error(world), "zombie.glb");
    gore_world_destroy(world);
}

TEST(an_event_carries_its_fields_to_scripts) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(
        world,
        host_world_load(world,
                        "gore.on('alarm', function(event)\n"
                        "  local f = event.fields\n"
                        "  gore.emit('seen', { all = { f.who.enemy, f.at * 2, f.list, f.loud } })\n"
                        "end)"));
    const GoreValue list[] = {{.kind = GORE_VALUE_NUMBER, .number = 1},
                              {.kind = GORE_VALUE_STRING, .string = "two"}};
    GoreValue fields[] = {
        {"who", GORE_VALUE_ACTOR, .actor = host_world_spawn(world, "zombie", (GoreVec3){0})},
        {"at", GORE_VALUE_VECTOR, .vector = {1, 2, 3}},
        {"list", GORE_VALUE_TABLE, .items = list, .item_count = 2},
        {"loud", GORE_VALUE_BOOLEAN, .boolean = true}};
    EXPECT_OK(world, gore_world_send(world, "alarm", fields, 4));
    const char *events = host_world_run(world, 1);
    EXPECT_CONTAINS(events, "\"at\":[1,2,3],\"list\":[1,\"two\"],\"loud\":true,\"who\":1");
    EXPECT_CONTAINS(events, "[\"zombie\",[2,4,6],[1,\"two\"],true]");

    EXPECT_REFUSED(world, gore_world_send(world, "alarm", list, 2), GORE_INVALID_ARGUMENT, "names");
    fields[2].items = fields + 2;
    EXPECT_REFUSED(world, gore_world_send(world, "alarm", fields, 4), GORE_INVALID_ARGUMENT,
                   "nests");
    gore_world_destroy(world);
}

static bool echo(void *context, GoreWorld *world, const GoreValue *arguments, uint32_t count,
                 GoreValue *result) {
    (void)context;
    (void)world;
    *result = (GoreValue){.kind = GORE_VALUE_TABLE, .items = arguments, .item_count = count};
    if (count == 0) result->string = "nothing to echo";
    return count > 0;
}

/// Kills its argument, and tries what a host function must not do.
static bool meddle(void *context, GoreWorld *world, const GoreValue *arguments, uint32_t count,
                   GoreValue *result) {
    (void)count;
    (void)result;
    int *refusals = context;
    const GoreResult results[] = {gore_world_update(world, 1), gore_world_tick(world),
                                  gore_world_load(world, NULL), gore_world_watch(world),
                                  gore_world_start_scene(world)};
    for (int i = 0; i < COUNT_OF(results); i++) *refusals += results[i] == GORE_INVALID_ARGUMENT;
    gore_world_destroy(world);
    return gore_actor_ragdoll(world, arguments[0].actor, NULL) == GORE_OK;
}

TEST(scripts_call_the_hosts_functions) {
    GoreWorld *world = host_world_open(NULL);
    int refusals = 0;
    GoreFunctionDef def = gore_function_def();
    def.call = meddle;
    def.context = &refusals;
    EXPECT_OK(world, gore_function_define(world, "meddle", &def));
    def.call = echo;
    def.only_reads = true;
    EXPECT_OK(world, gore_function_define(world, "echo", &def));

    EXPECT_REFUSED(world, host_world_load(world, "gore.host.meddle()"), GORE_SCRIPT_ERROR,
                   "top level");
    EXPECT_REFUSED(world, host_world_load(world, "\ngore.host.echo()"), GORE_SCRIPT_ERROR,
                   "game.lua:2: gore.host.echo: nothing to echo");
    EXPECT_REFUSED(world, host_world_load(world, "local t = {} t[1] = t gore.host.echo(t)"),
                   GORE_SCRIPT_ERROR, "contains itself");
    EXPECT_REFUSED(world, host_world_load(world, "gore.host.echo(print)"), GORE_SCRIPT_ERROR,
                   "a function cannot");
    EXPECT_OK(world,
              host_world_load(
                  world,
                  "gore.scene(function()\n"
                  "  local zombie = gore.spawn('zombie')\n"
                  "  local back = gore.host.echo(zombie, zombie:part('head'),\n"
                  "    { deep = { gore.vector(1, 2, 3), false } }, 0.5)\n"
                  "  gore.emit('back', { all = back, same = back[1] == zombie })\n"
                  "  gore.host.meddle(zombie)\n"
                  "  gore.emit('after', { alive = zombie:alive(), absent = gore.host.absent })\n"
                  "end)"));
    EXPECT_OK(world, gore_world_start_scene(world));
    const char *events = host_world_run(world, 1);
    EXPECT_CONTAINS(events, "\"all\":[1,\"head\",{\"deep\":[[1,2,3],false]},0.5],\"same\":true");
    EXPECT_CONTAINS(events, "\"after\",\"alive\":false}");
    assert_int_equal(refusals, 5);
    gore_world_destroy(world);
}

TEST(the_time_scale_is_the_hosts_times_the_scripts) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world, host_world_load(world, "gore.scene(function() gore.time_scale(0.5) end)"));
    EXPECT_OK(world, gore_world_start_scene(world));
    EXPECT_OK(world, gore_world_set_time_scale(world, 0.5f));
    EXPECT_NEAR(gore_world_time_scale(world), 0.25, 0);
    host_world_run(world, 60);
    EXPECT_NEAR(gore_world_time(world), 0.25, 1e-9);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripts_and_models_load_and_reload_from_the_hosts_files),
        cmocka_unit_test(a_world_that_cannot_be_made_says_why),
        cmocka_unit_test(an_event_carries_its_fields_to_scripts),
        cmocka_unit_test(scripts_call_the_hosts_functions),
        cmocka_unit_test(the_time_scale_is_the_hosts_times_the_scripts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
