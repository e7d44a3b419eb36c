// What a host can take over: definitions, actors' bookkeeping, the lighting, the origin, profiling.
#include "tests/support/worlds/host_world.h"
#include "tests/support/worlds/reload_world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const GoreActorState *state_of(GoreWorld *world, GoreActorId actor) {
    const GoreActorState *state = NULL;
    EXPECT_OK(world, gore_actor_state(world, actor, &state));
    return state;
}

static int items_of(GoreWorld *world, GoreActorId actor) {
    const GoreDrawList *list = gore_world_draw_list(world);
    int count = 0;
    for (uint32_t i = 0; i < list->item_count; i++)
        count += memcmp(&list->items[i]->actor, &actor, sizeof actor) == 0;
    return count;
}

TEST(a_host_with_no_lua_file_keeps_the_health_of_its_own_enemy) {
    GoreWorld *world = host_world_open(NULL);
    const GoreValue head = {"head", GORE_VALUE_NUMBER, .number = 3};
    const GoreValue weights = {"hit_weights", GORE_VALUE_TABLE, .item_count = 1, .items = &head};
    GoreEnemyDef def = gore_enemy_def();
    def.model = "zombie.glb";
    def.has_health = def.host_health = true;
    def.health = 40;
    def.fields = &weights;
    def.field_count = 1;
    EXPECT_OK(world, gore_enemy_define(world, "grunt", &def));
    def.model = "nowhere.glb";
    EXPECT_REFUSED(world, gore_enemy_define(world, "grunt", &def), GORE_SCRIPT_ERROR,
                   "nowhere.glb");
    assert_int_not_equal(gore_world_error(world)[0], ':');
    EXPECT_OK(world, host_world_load(world, "gore.enemy('grunt'):on('death', function(_, hit)\n"
                                            "  gore.emit('fell', { on = hit.part })\n"
                                            "end)"));

    GoreActorId grunt = host_world_spawn(world, "grunt", (GoreVec3){0});
    GoreDamageDef damage = gore_damage_def();
    damage.part = "head";
    damage.has_damage = true;
    damage.damage = 20;
    const GoreHit *hit = NULL;
    EXPECT_OK(world, gore_actor_damage(world, grunt, &damage, &hit));
    EXPECT_NEAR(hit->damage, 60, 0);
    uint32_t first = hit->id;
    damage.part = "left_shin";
    for (int i = 1; i < GORE_MAX_KEPT_HITS; i++)
        EXPECT_OK(world, gore_actor_damage(world, grunt, &damage, NULL));
    host_world_run(world, 5);
    assert_true(state_of(world, grunt)->alive && state_of(world, grunt)->health == 40);
    EXPECT_OK(world, gore_actor_kill_by_hit(world, grunt, first));
    EXPECT_CONTAINS(host_world_run(world, 1), "\"on\":\"head\"");
    gore_world_destroy(world);
}

TEST(a_change_of_body_drops_the_kept_hits_and_health_stops_at_nothing) {
    GoreWorld *world = host_world_open(NULL);
    GoreEnemyDef def = gore_enemy_def();
    def.model = "zombie.glb";
    def.host_health = true;
    EXPECT_OK(world, gore_enemy_define(world, "grunt", &def));
    GoreActorId grunt = host_world_spawn(world, "grunt", (GoreVec3){0});
    GoreDamageDef damage = gore_damage_def();
    damage.has_damage = true;
    const GoreHit *hit = NULL;
    EXPECT_OK(world, gore_actor_damage(world, grunt, &damage, &hit));
    uint32_t id = hit->id;
    // The body that it gets back is like the first, but the names in the hit went with that one.
    static const char *const models[] = {"soldier.glb", "zombie.glb"};
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        def.model = models[i];
        EXPECT_OK(world, gore_enemy_define(world, "grunt", &def));
        host_world_run(world, 1);
    }
    EXPECT_REFUSED(world, gore_actor_kill_by_hit(world, grunt, id), GORE_NOT_FOUND, "latest");
    EXPECT_OK(world, gore_actor_set_health(world, grunt, -20));
    assert_true(state_of(world, grunt)->alive && state_of(world, grunt)->health == 0);
    gore_world_destroy(world);
}

static const char *write_script(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}

TEST(added_scripts_stand_beside_the_first_and_are_watched) {
    GoreWorld *world = reload_world_open(
        &test_allocator, "gore.enemy('first', { model = 'zombie.glb', health = 7 })");
    char path[1024];
    snprintf(path, sizeof path, "%s",
             write_script("more.lua", "gore.enemy('second', { extends = 'first' })"));
    EXPECT_OK(world, gore_world_add_script(world, path));
    GoreActorId second = host_world_spawn(world, "second", (GoreVec3){0});
    EXPECT_NEAR(state_of(world, second)->max_health, 7, 0);
    EXPECT_REFUSED(world, gore_world_add_script(world, write_script("bad.lua", "gore.enemy(")),
                   GORE_SCRIPT_ERROR, "bad.lua:1");
    reload_world_write("more.lua", "gore.enemy('second', { extends = 'first', health = 900 })");
    assert_int_equal(reload_world_watch(world, 2)->type, GORE_EVENT_RELOAD);
    EXPECT_NEAR(state_of(world, second)->max_health, 900, 0);

    EXPECT_OK(world, gore_world_remove_script(world, path));
    EXPECT_REFUSED(world, gore_actor_spawn(world, "second", NULL, NULL), GORE_SCRIPT_ERROR,
                   "second");
    EXPECT_REFUSED(world, gore_world_remove_script(world, path), GORE_NOT_FOUND, "more.lua");
    assert_true(state_of(world, second)->alive);
    gore_world_destroy(world);
}

/// Keeps the total of bytes in `context`, with each block's size in front of it.
static void *counting_reallocate(void *context, void *memory, size_t size) {
    size_t *total = context, *block = memory ? (size_t *)memory - 2 : NULL;
    *total += size - (block ? block[0] : 0);
    if (size == 0) {
        free(block);
        return NULL;
    }
    block = realloc(block, size + 2 * sizeof(size_t));
    block[0] = size;
    return block + 2;
}

TEST(a_freed_model_gives_its_memory_back_with_its_last_actor) {
    size_t bytes = 0;
    GoreWorldDef def = gore_world_def();
    def.allocator = (GoreAllocator){counting_reallocate, &bytes};
    GoreWorld *world = host_world_open(&def);
    EXPECT_OK(world, gore_world_watch(world)); // From now on, unused models are kept for reloads.
    GoreEnemyDef enemy = gore_enemy_def();
    // The first enemy also brings in what all share: the fallback clips, the arms and the weapons.
    enemy.model = "zombie.glb";
    EXPECT_OK(world, gore_enemy_define(world, "grunt", &enemy));
    host_world_spawn(world, "grunt", (GoreVec3){5, 0, 0});
    gore_world_draw_list(world);
    enemy.model = "demon.glb";
    size_t before = bytes;
    EXPECT_OK(world, gore_enemy_define(world, "boss", &enemy));
    GoreActorId boss = host_world_spawn(world, "boss", (GoreVec3){0});
    size_t loaded = bytes;
    EXPECT_OK(world, gore_model_free(world, "demon.glb"));
    assert_true(items_of(world, boss) > 0);
    EXPECT_OK(world, gore_actor_remove(world, boss));
    EXPECT_OK(world, gore_world_load(world, NULL));
    EXPECT(bytes < before + (loaded - before) / 10, "%zu, %zu, then %zu bytes", before, loaded,
           bytes);
    EXPECT_REFUSED(world, gore_model_free(world, "boss"), GORE_NOT_FOUND, "boss");
    assert_true(items_of(world, host_world_spawn(world, "boss", (GoreVec3){0})) > 0);
    gore_world_destroy(world);
    assert_int_equal(bytes, 0);
}

TEST(actors_are_listed_tagged_and_hidden) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId actors[3];
    for (int i = 0; i < 3; i++) {
        actors[i] = host_world_spawn(world, "zombie", (GoreVec3){3.0f * (float)i, 0, 0});
        EXPECT_OK(world, gore_actor_set_user_data(world, actors[i], UINT64_MAX - (uint64_t)i));
    }
    EXPECT_OK(world, gore_actor_set_visible(world, actors[1], false));
    assert_true(items_of(world, actors[0]) > 0 && items_of(world, actors[1]) == 0);
    host_world_shoot(world, actors[1], "chest", 5);
    EXPECT_CONTAINS(host_world_run(world, 1), "\"hit\"");
    uint64_t listed = 0, removed = 0;
    for (GoreActorId actor = {0}; gore_world_next_actor(world, &actor); listed++) {
        assert_true(state_of(world, actor)->user_data == UINT64_MAX - listed);
        EXPECT_OK(world, gore_actor_remove(world, actor));
    }
    for (const GoreEvent *event; (event = gore_world_next_event(world));)
        removed += event->user_data == UINT64_MAX - removed;
    assert_true(listed == 3 && removed == 3);
    gore_world_destroy(world);
}

TEST(a_hidden_actors_guts_are_hidden_with_it) {
    GoreWorld *world = host_world_open(NULL);
    uint32_t without = gore_world_draw_list(world)->item_count;
    GoreActorId actor = host_world_spawn(world, "zombie", (GoreVec3){0});
    uint32_t with_actor = gore_world_draw_list(world)->item_count;
    GoreGutsDef guts = gore_guts_def();
    guts.point = (GoreVec3){0, 1, 0};
    EXPECT_OK(world, gore_actor_trail_guts(world, actor, &guts));
    assert_true(gore_world_draw_list(world)->item_count > with_actor);
    EXPECT_OK(world, gore_actor_set_visible(world, actor, false));
    assert_int_equal(gore_world_draw_list(world)->item_count, without);
    gore_world_destroy(world);
}

/// From the actor to the middle of the last thing that is drawn, which is its guts.
static float guts_offset(GoreWorld *world, GoreActorId actor) {
    const GoreDrawList *list = gore_world_draw_list(world);
    return list->items[list->item_count - 1]->center.x - state_of(world, actor)->position.x;
}

TEST(a_teleported_corpses_guts_lie_as_they_did) {
    GoreWorld *world = host_world_open(NULL);
    GoreActorId actor = host_world_spawn(world, "zombie", (GoreVec3){0});
    GoreGutsDef guts = gore_guts_def();
    guts.point = (GoreVec3){0, 1, 0.1f};
    EXPECT_OK(world, gore_actor_trail_guts(world, actor, &guts));
    EXPECT_OK(world, gore_actor_ragdoll(world, actor, NULL));
    host_world_run(world, 240);
    float offset = guts_offset(world, actor);
    GorePlaceDef place = gore_place_def();
    place.position = state_of(world, actor)->position;
    place.position.x += 50;
    EXPECT_OK(world, gore_actor_teleport(world, actor, &place));
    host_world_run(world, 3);
    EXPECT_NEAR(guts_offset(world, actor), offset, 0.05);
    gore_world_destroy(world);
}

TEST(the_sun_and_the_lights_reach_the_draw_list) {
    GoreWorld *world = host_world_open(NULL);
    GoreEnvironmentDef sky = gore_environment_def();
    sky.sun_direction = (GoreVec3){0, 3, 4};
    sky.sun_color.z = 9;
    GoreLightDef lights[] = {gore_light_def(), gore_light_def()};
    lights[1].position.x = 5;
    EXPECT_OK(world, gore_world_set_environment(world, &sky));
    EXPECT_OK(world, gore_world_set_lights(world, lights, 2));
    lights[0].position.x = 7;
    lights[1].range = -1;
    EXPECT_REFUSED(world, gore_world_set_lights(world, lights, 2), GORE_INVALID_ARGUMENT, "range");
    const GoreDrawList *list = gore_world_draw_list(world);
    EXPECT_NEAR(list->environment->sun_direction.z, 0.8, 1e-6);
    EXPECT_NEAR(list->environment->sun_color[2], 9, 0);
    assert_true(list->light_count == 2 && list->lights[0]->position.x == 0 &&
                list->lights[1]->position.x == 5);
    EXPECT_OK(world, gore_world_set_lights(world, NULL, 0));
    assert_int_equal(gore_world_draw_list(world)->light_count, 0);
    gore_world_destroy(world);
}

TEST(the_floor_holds_and_is_drawn_far_out_and_after_many_shifts) {
    GoreWorld *world = host_world_open(NULL);
    for (int round = 0; round < 2; round++) {
        GoreActorId far = host_world_spawn(world, "zombie", (GoreVec3){5200, 0, -2600});
        EXPECT_OK(world, gore_actor_ragdoll(world, far, NULL));
        GoreBleedDef blood = gore_bleed_def();
        blood.position = (GoreVec3){5203, 0.5f, -2600};
        blood.volume = 0.1f;
        EXPECT_OK(world, gore_world_bleed(world, &blood));
        host_world_run(world, 120);
        const GoreBloodList *stains = gore_world_draw_list(world)->blood;
        assert_true(stains && stains->patch_count > 0);
        EXPECT_NEAR(state_of(world, far)->position.y, 0.2, 0.2);
        const GoreDrawList *list = gore_world_draw_list(world);
        const GoreDrawItem *floor = list->items[0];
        for (uint32_t i = 0; i < list->item_count; i++)
            if (list->items[i]->radius > floor->radius) floor = list->items[i];
        assert_true(fabsf(floor->center.x - 5200) < 1000 && fabsf(floor->center.z + 2600) < 1000);
        EXPECT_REFUSED(world, gore_world_shift_origin(world, (GoreVec3){-99000, 0, 0}),
                       GORE_LIMIT_REACHED, "100 km");
        EXPECT_OK(world, gore_actor_remove(world, far));
        for (int i = 0; i < 5; i++)
            EXPECT_OK(world, gore_world_shift_origin(world, (GoreVec3){40000, 0, 0}));
    }
    gore_world_destroy(world);
}

/// Something of every kind that has a position, all of it on the move.
static const char busy_scene[] =
    "gore.weapon('slow', { muzzle_speed = 30, damage = 1 })\n"
    "gore.scene(function()\n"
    "  gore.camera({ position = { 0, 2, 6 }, target = { 0, 1, 0 } })\n"
    "  gore.attacker({ position = { 0, 0, 6 } })\n"
    "  gore.light({ position = { 1, 2, 3 } })\n"
    "  gore.box({ position = { 9, 4, 0 }, mass = 5 })\n"
    "  gore.spawn('zombie', { position = { -4, 0, 0 } }):walk({ to = { -4, 0, 9 } })\n"
    "  gore.spawn('zombie', { position = { 4, 0, 0 } }):look_at({ target = { 9, 1, 2 } })\n"
    "  gore.spawn('serpent', { position = { 0, 3, -6 } })\n"
    "  local victim = gore.spawn('zombie')\n"
    "  victim:trail_guts({ point = victim:part('torso'):position() })\n"
    "  victim:sever('head')\n"
    "  gore.bleed({ position = { 2, 0.3, 2 }, volume = 0.5 })\n"
    "  gore.shoot({ from = { 20, 9, 0 }, to = { 20, 20, 0 }, weapon = 'slow' })\n"
    "end)";

/// The middle of everything of each kind that a frame shows.
typedef struct Middles {
    Vec3 sums[6];
    int counts[6];
} Middles;

static void include(Middles *middles, int kind, GoreVec3 point) {
    middles->sums[kind] = v3_add(middles->sums[kind], v3_from_public(point));
    middles->counts[kind]++;
}

static Middles measure(GoreWorld *world) {
    Middles middles = {0};
    include(&middles, 0, gore_world_camera(world).position);
    const GoreDrawList *list = gore_world_draw_list(world);
    for (uint32_t i = 0; i < list->item_count; i++) include(&middles, 1, list->items[i]->center);
    for (uint32_t i = 0; i < list->light_count; i++)
        include(&middles, 2, list->lights[i]->position);
    for (uint32_t i = 0; i < list->streak_count; i++) include(&middles, 3, list->streaks[i]->head);
    const GoreBatchList *batches = NULL;
    EXPECT_OK(world, gore_world_batches(world, NULL, &batches));
    for (uint32_t i = 0; i < batches->count; i++) {
        const GoreBatch *batch = batches->batches[i];
        if (batch->kind != GORE_BATCH_DECAL && batch->kind != GORE_BATCH_TRANSLUCENT) continue;
        for (uint32_t j = 0; j < batch->vertex_count; j++)
            include(&middles, batch->kind == GORE_BATCH_DECAL ? 4 : 5, batch->vertices[j].position);
    }
    return middles;
}

static void expect_shifted(GoreWorld *still, GoreWorld *shifted, Vec3 origin, float tolerance) {
    Middles a = measure(still), b = measure(shifted);
    for (int kind = 0; kind < COUNT_OF(a.sums); kind++) {
        EXPECT(a.counts[kind] > 0 && b.counts[kind] > 0, "nothing of kind %d is shown", kind);
        Vec3 wanted = v3_sub(v3_scale(a.sums[kind], 1 / (float)a.counts[kind]), origin);
        float error = v3_distance(v3_scale(b.sums[kind], 1 / (float)b.counts[kind]), wanted);
        EXPECT(error < tolerance, "kind %d is %g m out", kind, error);
    }
}

TEST(a_shifted_world_shows_the_same_and_goes_on_alike) {
    GoreWorld *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = host_world_open(NULL);
        EXPECT_OK(worlds[i], host_world_load(worlds[i], busy_scene));
        EXPECT_OK(worlds[i], gore_world_start_scene(worlds[i]));
        assert_null(strstr(host_world_run(worlds[i], 30), "script_error"));
    }
    const GoreVec3 origin = {60, -20, 35};
    EXPECT_OK(worlds[1], gore_world_shift_origin(worlds[1], origin));
    expect_shifted(worlds[0], worlds[1], v3_from_public(origin), 0.02f);
    host_world_run(worlds[0], 15);
    EXPECT_CONTAINS(host_world_run(worlds[1], 15), "\"origin_shift\",\"point\":[60,-20,35]");
    expect_shifted(worlds[0], worlds[1], v3_from_public(origin), 0.3f);
    for (int i = 0; i < 2; i++) gore_world_destroy(worlds[i]);
}

TEST(an_event_that_waits_for_its_turn_follows_a_shift) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world, host_world_load(world, "require('effects.turns').on('gib', function(event)\n"
                                            "  local apart = event.point - event.actor:position()\n"
                                            "  gore.emit('near', { is = apart:length() < 3 })\n"
                                            "end)"));
    GoreActorId zombies[8];
    for (int i = 0; i < COUNT_OF(zombies); i++)
        zombies[i] = host_world_spawn(world, "zombie", (GoreVec3){(float)i, 0, 0});
    for (int i = 0; i < COUNT_OF(zombies); i++)
        EXPECT_OK(world, gore_actor_gib(world, zombies[i], NULL, NULL));
    EXPECT_OK(world, gore_world_shift_origin(world, (GoreVec3){500, 0, 0}));
    const char *events = host_world_run(world, 10);
    EXPECT_CONTAINS(events, "\"is\":true");
    EXPECT(!strstr(strstr(events, "\"is\":true"), "\"is\":false"), "%s", events);
    gore_world_destroy(world);
}

TEST(a_running_death_keeps_its_hit_through_a_shift_and_a_glory_kill_forbids_one) {
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world,
              host_world_load(
                  world, "gore.enemy('zombie', {}):on('death', function(victim, hit)\n"
                         "  gore.wait(0.1)\n"
                         "  gore.emit('near', { is = hit.point:distance(victim:position()) < 2 })\n"
                         "end)"));
    EXPECT_OK(world, gore_actor_kill(world, host_world_spawn(world, "zombie", (GoreVec3){0})));
    EXPECT_OK(world, gore_world_shift_origin(world, (GoreVec3){500, 0, 0}));
    EXPECT_CONTAINS(host_world_run(world, 10), "\"is\":true");

    GoreGloryKillDef kill = gore_glory_kill_def();
    kill.victim = host_world_spawn(world, "zombie", (GoreVec3){0});
    kill.has_from = true;
    kill.from = (GoreVec3){0, 1.6f, 1.2f};
    EXPECT_OK(world, gore_actor_stagger(world, kill.victim, 5));
    EXPECT_OK(world, gore_world_glory_kill(world, &kill));
    EXPECT_REFUSED(world, gore_world_shift_origin(world, (GoreVec3){1, 0, 0}),
                   GORE_INVALID_ARGUMENT, "glory kill");
    gore_world_destroy(world);
}

TEST(a_stock_serpent_stays_by_its_prey_through_shifts) {
    enum { SHIFTS = 120, TICKS_BETWEEN = 15 };
    const float furthest = 40; // Metres.
    GoreWorld *world = host_world_open(NULL);
    EXPECT_OK(world,
              host_world_load(
                  world,
                  "gore.scene(function()\n"
                  "  gore.attacker({ position = { 0, 0, 6 } })\n"
                  "  gore.start(gore.enemy_field('serpent', 'behavior'), gore.spawn('serpent'))\n"
                  "end)"));
    EXPECT_OK(world, gore_world_start_scene(world));
    host_world_run(world, 1);
    GoreActorId serpent = {0};
    assert_true(gore_world_next_actor(world, &serpent));
    for (int i = 0; i < SHIFTS; i++) {
        EXPECT_OK(world, gore_world_shift_origin(world, (GoreVec3){i % 2 ? -300 : 300, 0, 0}));
        assert_null(strstr(host_world_run(world, TICKS_BETWEEN), "script_error"));
        EXPECT_NEAR(state_of(world, serpent)->position.x, gore_world_attacker(world)->position.x,
                    furthest);
    }
    gore_world_destroy(world);
}

TEST(tags_hiding_layers_and_the_endless_floor_are_saved) {
    GoreWorld *world = host_world_open(NULL), *other = host_world_open(NULL);
    GoreActorId actor = host_world_spawn(world, "zombie", (GoreVec3){0});
    GoreBodyDef fence = gore_body_def();
    fence.position = (GoreVec3){0, 1, 3};
    fence.layers = GORE_LAYER_HOST;
    EXPECT_OK(world, gore_body_create(world, &fence, NULL));
    EXPECT_OK(world, gore_actor_set_user_data(world, actor, UINT64_MAX));
    EXPECT_OK(world, gore_actor_set_visible(world, actor, false));
    const void *bytes = NULL;
    size_t size = 0;
    EXPECT_OK(world, gore_world_save(world, &bytes, &size));
    EXPECT_OK(other, gore_world_restore(other, bytes, size, NULL, NULL));

    assert_true(state_of(other, actor)->user_data == UINT64_MAX &&
                !state_of(other, actor)->visible);
    GoreOverlapDef probe = gore_overlap_def();
    GoreCastHits hits;
    probe.position = fence.position;
    EXPECT_OK(other, gore_world_overlap(other, &probe, &hits));
    assert_int_equal(hits.count, 0);
    probe.layers = GORE_LAYER_HOST | GORE_LAYER_CASTS;
    EXPECT_OK(other, gore_world_overlap(other, &probe, &hits));
    assert_int_equal(hits.count, 1);
    probe.position = (GoreVec3){9000, -1, 0};
    EXPECT_OK(other, gore_world_overlap(other, &probe, &hits));
    assert_int_equal(hits.count, 1);
    gore_world_destroy(world);
    gore_world_destroy(other);
}

typedef struct Zones {
    const char *open[8];
    int depth, physics_in_ticks, drawings;
} Zones;

static void begin_zone(void *context, const char *name) {
    Zones *zones = context;
    if (strcmp(name, "physics") == 0)
        zones->physics_in_ticks += zones->depth == 1 && strcmp(zones->open[0], "tick") == 0;
    zones->drawings += strcmp(name, "draw_list") == 0;
    zones->open[zones->depth++] = name;
}

static void end_zone(void *context, const char *name) {
    Zones *zones = context;
    assert_true(zones->depth > 0);
    assert_string_equal(zones->open[--zones->depth], name);
}

TEST(a_profilers_zones_nest) {
    GoreWorld *world = host_world_open(NULL);
    Zones zones = {0};
    GoreProfilerDef def = {sizeof def, begin_zone, NULL, &zones};
    EXPECT_REFUSED(world, gore_world_set_profiler(world, &def), GORE_INVALID_ARGUMENT, "end");
    def.end = end_zone;
    EXPECT_OK(world, gore_world_set_profiler(world, &def));
    host_world_run(world, 3);
    gore_world_draw_list(world);
    EXPECT_OK(world, gore_world_set_profiler(world, NULL));
    host_world_run(world, 3);
    assert_true(zones.depth == 0 && zones.physics_in_ticks == 3 && zones.drawings == 1);
    gore_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_with_no_lua_file_keeps_the_health_of_its_own_enemy),
        cmocka_unit_test(added_scripts_stand_beside_the_first_and_are_watched),
        cmocka_unit_test(a_freed_model_gives_its_memory_back_with_its_last_actor),
        cmocka_unit_test(actors_are_listed_tagged_and_hidden),
        cmocka_unit_test(the_sun_and_the_lights_reach_the_draw_list),
        cmocka_unit_test(the_floor_holds_and_is_drawn_far_out_and_after_many_shifts),
        cmocka_unit_test(a_shifted_world_shows_the_same_and_goes_on_alike),
        cmocka_unit_test(an_event_that_waits_for_its_turn_follows_a_shift),
        cmocka_unit_test(
            a_running_death_keeps_its_hit_through_a_shift_and_a_glory_kill_forbids_one),
        cmocka_unit_test(tags_hiding_layers_and_the_endless_floor_are_saved),
        cmocka_unit_test(a_stock_serpent_stays_by_its_prey_through_shifts),
        cmocka_unit_test(a_change_of_body_drops_the_kept_hits_and_health_stops_at_nothing),
        cmocka_unit_test(a_hidden_actors_guts_are_hidden_with_it),
        cmocka_unit_test(a_teleported_corpses_guts_lie_as_they_did),
        cmocka_unit_test(a_profilers_zones_nest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
