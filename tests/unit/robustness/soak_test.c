// Random kills of every kind, with reloads between them. GORE_SOAK_KILLS=10000 makes it long.
#include "base/random.h"
#include "platform/file.h"
#include "tests/support/worlds/reload_world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_KILLS = 250,
    KILLS_BETWEEN_RELOADS = 50,
    TICKS_BETWEEN_PICTURES = 7,
    /// By then the level is as stained as it gets, and every pool has grown to its size.
    WARMING_KILLS = 2000,
    HEADER_BYTES = 16,
};
static const double most_growth = 1.15;

typedef struct Tally {
    long kills, glory_kills, cams, severs, reloads;
    size_t bytes, warm_peak, later_peak;
} Tally;

/// Keeps each block's size in front of it.
static void *measure_memory(void *context, void *memory, size_t size) {
    Tally *tally = context;
    size_t *header = memory ? (size_t *)((char *)memory - HEADER_BYTES) : NULL;
    tally->bytes += size - (header ? *header : 0);
    if (size == 0) {
        free(header);
        return NULL;
    }
    header = realloc(header, size + HEADER_BYTES);
    EXPECT(header, "out of memory");
    *header = size;
    return (char *)header + HEADER_BYTES;
}

static void count_events(GoreWorld *world, Tally *tally) {
    for (const GoreEvent *event; (event = gore_world_next_event(world));) {
        EXPECT(event->type != GORE_EVENT_SCRIPT_ERROR, "%s\n%s", event->message, event->traceback);
        const char *json = gore_event_json(world, event);
        EXPECT(json && !strstr(json, "null"), "a number is not finite in %s", json);
        tally->kills += event->type == GORE_EVENT_DEATH;
        tally->glory_kills += event->type == GORE_EVENT_GLORY_KILL;
        tally->cams += event->type == GORE_EVENT_BULLETCAM_START;
        tally->severs += event->type == GORE_EVENT_SEVER;
        tally->reloads += event->type == GORE_EVENT_RELOAD;
    }
}

static void expect_finite_picture(GoreWorld *world) {
    const GoreDrawList *list = gore_world_draw_list(world);
    EXPECT(list, "out of memory");
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        const float *numbers = (const float *)item->bones;
        for (size_t k = 0; k < item->bone_count * sizeof(GoreMat4) / sizeof(float); k++)
            EXPECT(isfinite(numbers[k]), "a bone is not finite at %g s", gore_world_time(world));
    }
}

static void save_version(const char *massacre, long version) {
    Arena arena = {.allocator = &test_allocator};
    const char *text = arena_print(&arena, "%s\ngore.enemy('zombie', { health = %ld })\n", massacre,
                                   60 + version % 90);
    EXPECT(text, "out of memory");
    reload_world_write("game.lua", text);
    arena_free(&arena);
}

static long setting(const char *name, long usual) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : usual;
}

static GoreWorld *open_massacre(Tally *tally, const char *massacre) {
    GoreWorldDef def = gore_world_def();
    def.allocator = (GoreAllocator){measure_memory, tally};
    def.stock_folder = ".";
    def.threads = (uint32_t)setting("GORE_SOAK_THREADS", 1);
    def.physics = (int)setting("GORE_SOAK_PHYSICS", GORE_PHYSICS_WIDE);
    def.seed = (uint64_t)setting("GORE_SOAK_SEED", 1);
    GoreWorld *world = NULL;
    assert_int_equal(gore_world_create(&def, &world), GORE_OK);
    GoreScriptDef script = gore_script_def();
    script.path = scratch_write("game.lua", massacre, strlen(massacre));
    EXPECT(gore_world_load(world, &script) == GORE_OK && gore_world_start_scene(world) == GORE_OK,
           "%s", gore_world_error(world));
    return world;
}

TEST(a_long_massacre_stays_finite_inside_the_level_and_within_its_memory) {
    Arena arena = {.allocator = &test_allocator};
    Bytes massacre;
    assert_true(
        file_read(NULL, &arena, "tests/soak/massacre.lua", 1 << 20, &massacre, &(Error){0}));
    Tally tally = {0};
    GoreWorld *world = open_massacre(&tally, (const char *)massacre.data);
    long wanted = setting("GORE_SOAK_KILLS", USUAL_KILLS), saves = 0;
    for (long tick = 0; tally.kills < wanted; tick++) {
        EXPECT(tick < 100 * wanted, "only %ld kills in %ld ticks", tally.kills, tick);
        assert_int_equal(gore_world_tick(world), GORE_OK);
        if (tally.kills / KILLS_BETWEEN_RELOADS > saves)
            save_version((const char *)massacre.data, ++saves);
        gore_world_watch(world);
        count_events(world, &tally);
        if (tick % TICKS_BETWEEN_PICTURES == 0) expect_finite_picture(world);
        size_t *peak = tally.kills < WARMING_KILLS ? &tally.warm_peak : &tally.later_peak;
        if (tally.bytes > *peak) *peak = tally.bytes;
    }
    printf("%ld kills, %ld glory kills, %ld cams, %ld severs, %ld reloads; %.1f MB, then %.1f MB\n",
           tally.kills, tally.glory_kills, tally.cams, tally.severs, tally.reloads,
           (double)tally.warm_peak / 1e6, (double)tally.later_peak / 1e6);
    assert_true(tally.glory_kills > 0 && tally.cams > 0 && tally.severs > 0 && tally.reloads > 0);
    assert_true((double)tally.later_peak < most_growth * (double)tally.warm_peak);
    gore_world_destroy(world);
    assert_int_equal(tally.bytes, 0);
    arena_free(&arena);
}

/// Any actor, each as likely as another; or the null id.
static GoreActorId pick_actor(const GoreWorld *world, Random *random) {
    GoreActorId picked = {0};
    uint64_t seen = 0;
    for (GoreActorId actor = {0}; gore_world_next_actor(world, &actor);) {
        if (random_next(random) % ++seen == 0) picked = actor;
    }
    return picked;
}

static void correct_with_itself(GoreWorld *world, GoreActorId actor) {
    const void *bytes = NULL;
    size_t size = 0;
    const char *losses = "";
    EXPECT(gore_actor_save(world, actor, &bytes, &size) == GORE_OK &&
               gore_actor_restore(world, bytes, size, &actor, &losses) == GORE_OK,
           "%s", gore_world_error(world));
    assert_string_equal(losses, "");
}

static void copy_world(GoreWorld *from, GoreWorld *to) {
    const void *bytes = NULL;
    size_t size = 0;
    const char *losses = "";
    EXPECT(gore_world_save(from, &bytes, &size) == GORE_OK, "%s", gore_world_error(from));
    EXPECT(gore_world_restore(to, bytes, size, NULL, &losses) == GORE_OK, "%s",
           gore_world_error(to));
    assert_string_equal(losses, "");
    for (int tick = 0; tick < 3; tick++) assert_int_equal(gore_world_tick(to), GORE_OK);
    expect_finite_picture(to);
}

/// Whatever is under way: deaths, glory kills and bullet-cams too.
TEST(a_host_may_correct_save_and_shift_at_any_moment) {
    enum { TICKS_BETWEEN_CORRECTIONS = 5, TICKS_BETWEEN_SAVES = 97, SHARE_OF_KILLS = 5 };
    Arena arena = {.allocator = &test_allocator};
    Bytes massacre;
    assert_true(
        file_read(NULL, &arena, "tests/soak/massacre.lua", 1 << 20, &massacre, &(Error){0}));
    Tally tally = {0}, other_tally = {0};
    GoreWorld *world = open_massacre(&tally, (const char *)massacre.data);
    GoreWorld *other = open_massacre(&other_tally, (const char *)massacre.data);
    Random random = random_stream((uint64_t)setting("GORE_SOAK_SEED", 1), 0);
    long wanted = setting("GORE_SOAK_KILLS", USUAL_KILLS) / SHARE_OF_KILLS;
    for (long tick = 1; tally.kills < wanted; tick++) {
        EXPECT(tick < 100 * wanted, "only %ld kills in %ld ticks", tally.kills, tick);
        assert_int_equal(gore_world_tick(world), GORE_OK);
        count_events(world, &tally);
        GoreActorId actor = pick_actor(world, &random);
        if (tick % TICKS_BETWEEN_CORRECTIONS == 0 && actor.generation) {
            correct_with_itself(world, actor);
            expect_finite_picture(world);
        }
        if (tick % TICKS_BETWEEN_SAVES != 0) continue;
        copy_world(world, other);
        EXPECT(gore_world_shift_origin(other, (GoreVec3){700, -40, 900}) == GORE_OK, "%s",
               gore_world_error(other));
        assert_int_equal(gore_world_tick(other), GORE_OK);
        expect_finite_picture(other);
        count_events(other, &other_tally);
    }
    gore_world_destroy(world);
    gore_world_destroy(other);
    assert_int_equal(tally.bytes + other_tally.bytes, 0);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_massacre_stays_finite_inside_the_level_and_within_its_memory),
        cmocka_unit_test(a_host_may_correct_save_and_shift_at_any_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
