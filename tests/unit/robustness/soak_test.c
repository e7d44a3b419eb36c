// Random kills of every kind, from tests/soak/massacre. GORE_SOAK_KILLS=10000 makes it long.
#include "base/random.h"
#include "tests/support/worlds/reload_world.h"
#include "tests/support/worlds/saved_world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_KILLS = 120,
    MOST_KILLS_FOR_EACH_KIND = 1000,
    KILLS_BETWEEN_RELOADS = 50,
    TICKS_BETWEEN_PICTURES = 7,
    TICKS_BETWEEN_SKINS = 61,
    TICKS_BETWEEN_BATCHES = 199,
    /// By then the level is as stained as it gets, and every pool has grown to its size.
    WARMING_KILLS = 2000,
    HEADER_BYTES = 16,
    MOST_EVENT_TYPES = 64,
};
static const double most_growth = 1.15;

typedef struct Tally {
    long events[MOST_EVENT_TYPES];
    long version; ///< Of the script.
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

static long kills(const Tally *tally) {
    return tally->events[GORE_EVENT_DEATH];
}

static void count_events(GoreWorld *world, Tally *tally) {
    for (const GoreEvent *event; (event = gore_world_next_event(world));) {
        EXPECT(event->type != GORE_EVENT_SCRIPT_ERROR, "%s\n%s", event->message, event->traceback);
        const char *json = gore_event_json(world, event);
        EXPECT(json && !strstr(json, "null"), "a number is not finite in %s", json);
        assert_in_range(event->type, 0, MOST_EVENT_TYPES - 1);
        tally->events[event->type]++;
    }
    while (gore_world_next_cue(world)) continue;
}

static void print_tally(const Tally *tally) {
#define PRINT_COUNT(type, name)                                                                    \
    if (tally->events[type]) printf("%s %ld, ", name, tally->events[type]);
    GORE_EVENT_TYPES(PRINT_COUNT)
#undef PRINT_COUNT
    printf("%.1f MB, then %.1f MB\n", (double)tally->warm_peak / 1e6,
           (double)tally->later_peak / 1e6);
}

static void expect_finite(GoreWorld *world, const char *what, const void *floats, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        EXPECT(isfinite(((const float *)floats)[i]), "%s is not finite at %g s", what,
               gore_world_time(world));
}

static void expect_finite_picture(GoreWorld *world) {
    GoreCamera camera = gore_world_camera(world);
    expect_finite(world, "the camera", &camera.position, sizeof camera.position);
    const GoreDrawList *list = gore_world_draw_list(world);
    EXPECT(list, "out of memory");
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        expect_finite(world, "a bone", item->bones, item->bone_count * sizeof *item->bones);
    }
    for (uint32_t i = 0; i < list->light_count; i++)
        expect_finite(world, "a light", &list->lights[i]->position, sizeof(GoreVec3));
}

/// A host may skin the whole of an item's mesh, and not only the ranges that it draws.
static void expect_bones_for_every_vertex(GoreWorld *world) {
    const GoreDrawList *list = gore_world_draw_list(world);
    EXPECT(list, "out of memory");
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        for (uint32_t k = 0; item->bone_count > 1 && k < item->mesh->vertex_count; k++) {
            const uint16_t *bones = item->mesh->vertices[k].bones;
            for (int n = 0; n < GORE_MAX_INFLUENCES; n++)
                EXPECT(bones[n] < item->bone_count, "\"%s\" needs bone %d of %u",
                       item->ranges->material->name, bones[n], item->bone_count);
        }
    }
}

/// Making batches reads all that a draw list points to: meshes, wound volumes, coats and blood.
static void expect_whole_batches(GoreWorld *world) {
    const GoreBatchList *list = NULL;
    EXPECT_OK(world, gore_world_batches(world, NULL, &list));
    for (uint32_t i = 0; i < list->count; i++) {
        const GoreBatch *batch = list->batches[i];
        for (uint32_t k = 0; k < batch->index_count; k++) {
            EXPECT(batch->indices[k] < batch->vertex_count, "an index is beyond its batch");
            expect_finite(world, "a vertex", &batch->vertices[batch->indices[k]].position,
                          sizeof(GoreVec3));
        }
    }
}

static const char *write_script(long version) {
    char text[128];
    snprintf(text, sizeof text, "require('massacre.scene') require('massacre.cast')(%ld)", version);
    return scratch_write("game.lua", text, strlen(text));
}

static long setting(const char *name, long usual) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : usual;
}

static GoreWorld *open_massacre(Tally *tally) {
    GoreWorldDef def = gore_world_def();
    def.allocator = (GoreAllocator){measure_memory, tally};
    def.stock_folder = ".";
    def.search_paths = (const char *[]){"tests/soak"};
    def.search_path_count = 1;
    def.threads = (uint32_t)setting("GORE_SOAK_THREADS", 1);
    def.physics = (int)setting("GORE_SOAK_PHYSICS", GORE_PHYSICS_WIDE);
    def.seed = (uint64_t)setting("GORE_SOAK_SEED", 1);
    GoreWorld *world = NULL;
    assert_int_equal(gore_world_create(&def, &world), GORE_OK);
    GoreScriptDef script = gore_script_def();
    script.path = write_script(0);
    EXPECT_OK(world, gore_world_load(world, &script));
    EXPECT_OK(world, gore_world_start_scene(world));
    return world;
}

/// One frame of a host whose designer keeps changing the script.
static void play_tick(GoreWorld *world, Tally *tally, long tick, long kills_between_reloads) {
    EXPECT(tick < 100 * (kills(tally) + 10), "only %ld kills in %ld ticks", kills(tally), tick);
    EXPECT_OK(world, gore_world_tick(world));
    if (kills(tally) / kills_between_reloads > tally->version) write_script(++tally->version);
    gore_world_watch(world);
    count_events(world, tally);
    if (tick % TICKS_BETWEEN_PICTURES == 0) expect_finite_picture(world);
    if (tick % TICKS_BETWEEN_SKINS == 0) expect_bones_for_every_vertex(world);
}

static bool has_seen_each_kind(const Tally *tally) {
    static const GoreEventType kinds[] = {
        GORE_EVENT_GLORY_KILL, GORE_EVENT_BULLETCAM_START, GORE_EVENT_SEVER,
        GORE_EVENT_CUT,        GORE_EVENT_FRACTURE,        GORE_EVENT_ARMOR_BREAK,
        GORE_EVENT_KNOCK_DOWN, GORE_EVENT_STUMBLE,         GORE_EVENT_RELOAD};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (tally->events[kinds[i]] > 0) continue;
        EXPECT(kills(tally) < MOST_KILLS_FOR_EACH_KIND, "no event of type %d", kinds[i]);
        return false;
    }
    return true;
}

TEST(a_long_massacre_stays_finite_inside_the_level_and_within_its_memory) {
    Tally tally = {0};
    GoreWorld *world = open_massacre(&tally);
    long wanted = setting("GORE_SOAK_KILLS", USUAL_KILLS);
    for (long tick = 1; !has_seen_each_kind(&tally) || kills(&tally) < wanted; tick++) {
        play_tick(world, &tally, tick, KILLS_BETWEEN_RELOADS);
        size_t *peak = kills(&tally) < WARMING_KILLS ? &tally.warm_peak : &tally.later_peak;
        if (tally.bytes > *peak) *peak = tally.bytes;
    }
    print_tally(&tally);
    assert_true((double)tally.later_peak < most_growth * (double)tally.warm_peak);
    gore_world_destroy(world);
    assert_int_equal(tally.bytes, 0);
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

/// The changeling's corpses keep bodies and armour that the script no longer declares.
static void expect_only_changeling_lost(const char *losses) {
    for (const char *line = losses; *line;) {
        const char *end = line + strcspn(line, "\n"), *named = strstr(line, "changeling");
        EXPECT(named && named < end, "%s", losses);
        line = *end ? end + 1 : end;
    }
}

static void correct_with_itself(GoreWorld *world, GoreActorId actor) {
    Save save = save_actor(world, actor);
    const char *losses = "";
    GoreResult result = gore_actor_restore(world, save.bytes, save.size, &actor, &losses);
    expect_only_changeling_lost(result == GORE_OK ? losses : gore_world_error(world));
    free(save.bytes);
}

static void restore_from_itself(GoreWorld *world) {
    Save save = save_world(world);
    const char *losses = "";
    EXPECT_OK(world, gore_world_restore(world, save.bytes, save.size, NULL, &losses));
    expect_only_changeling_lost(losses);
    free(save.bytes);
}

/// Whatever is under way: deaths, glory kills and bullet-cams too. The massacre goes on after each.
TEST(a_host_may_correct_save_and_shift_at_any_moment) {
    enum {
        TICKS_BETWEEN_CORRECTIONS = 5,
        TICKS_BETWEEN_SHIFTS = 23,
        TICKS_BETWEEN_SAVES = 97,
        SHARE_OF_KILLS = 4
    };
    Tally tally = {0};
    GoreWorld *world = open_massacre(&tally);
    Random random = random_stream((uint64_t)setting("GORE_SOAK_SEED", 1), 0);
    long wanted = setting("GORE_SOAK_KILLS", USUAL_KILLS) / SHARE_OF_KILLS;
    Vec3 shift = v3(700, -40, 900);
    for (long tick = 1; kills(&tally) < wanted || !tally.events[GORE_EVENT_ORIGIN_SHIFT]; tick++) {
        play_tick(world, &tally, tick, KILLS_BETWEEN_RELOADS / 2);
        GoreActorId actor = pick_actor(world, &random);
        if (tick % TICKS_BETWEEN_CORRECTIONS == 0 && actor.generation) {
            correct_with_itself(world, actor);
            expect_finite_picture(world);
        }
        bool restores = tick % TICKS_BETWEEN_SAVES == 0;
        if (restores) restore_from_itself(world);
        if ((restores || tick % TICKS_BETWEEN_SHIFTS == 0) &&
            gore_world_player_has_control(world)) {
            EXPECT_OK(world, gore_world_shift_origin(world, v3_to_public(shift)));
            shift = v3_scale(shift, -1);
            expect_finite_picture(world);
        }
        if (tick % TICKS_BETWEEN_BATCHES == 0) expect_whole_batches(world);
    }
    expect_whole_batches(world);
    print_tally(&tally);
    gore_world_destroy(world);
    assert_int_equal(tally.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_massacre_stays_finite_inside_the_level_and_within_its_memory),
        cmocka_unit_test(a_host_may_correct_save_and_shift_at_any_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
