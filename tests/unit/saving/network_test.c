// A server and a client, as two worlds with different seeds and different pasts.
#include "tests/support/worlds/saved_world.h"

#include <stdlib.h>
#include <string.h>

static GoreWorld *server, *client;

static int open_worlds(void **state) {
    (void)state;
    GoreWorldDef def = gore_world_def();
    server = host_world_open(&def);
    def.seed = 1234;
    client = host_world_open(&def);
    // A listener that only the client has, and that rolls dice.
    EXPECT_OK(client, host_world_load(client, "gore.on('death', function() math.random() end)"));
    return 0;
}

static int close_worlds(void **state) {
    (void)state;
    gore_world_destroy(server);
    gore_world_destroy(client);
    return 0;
}

static void start_round(void) {
    EXPECT_OK(server, gore_world_start_scene(server));
    EXPECT_OK(client, gore_world_start_scene(client));
    host_world_run(client, 7); // Their clocks differ too.
}

/// Sends the server's actor. With a null `twin`, the client gets a new one.
static GoreActorId send_actor(GoreActorId actor, GoreActorId twin) {
    Save save = save_actor(server, actor);
    const char *losses = NULL;
    EXPECT_OK(client, gore_actor_restore(client, save.bytes, save.size, &twin, &losses));
    assert_string_equal(losses, "");
    free(save.bytes);
    return twin;
}

/// How far apart the two worlds have any part of an enemy, on its body or on its pieces.
static float gap_between(GoreActorId actor, GoreActorId twin) {
    static const char *const parts[] = {"head",       "chest",     "pelvis",    "left_hand",
                                        "right_hand", "left_foot", "right_foot"};
    float most = 0;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        const GorePartState *own = NULL, *other = NULL;
        GoreResult found = gore_actor_part(server, actor, parts[i], &own);
        if (found != gore_actor_part(client, twin, parts[i], &other)) return INFINITY;
        if (found != GORE_OK) continue;
        most = fmaxf(most,
                     v3_distance(v3_from_public(own->position), v3_from_public(other->position)));
    }
    return most;
}

typedef enum Attack { ATTACK_PISTOL, ATTACK_SHOTGUN, ATTACK_BLAST, ATTACK_SLASH, ATTACKS } Attack;

/// On whoever stands at `x`.
static void attack(GoreWorld *world, Attack kind, float x, uint64_t seed) {
    GoreShotDef shot = gore_shot_def();
    shot.from = (GoreVec3){x, 1.3f, 2.5f};
    shot.to = (GoreVec3){x, 1.3f, 0};
    shot.weapon = kind == ATTACK_SHOTGUN ? "shotgun" : "pistol";
    shot.has_damage = true;
    shot.damage = kind == ATTACK_SHOTGUN ? 60 : 300;
    GoreExplosionDef blast = gore_explosion_def();
    blast.position = (GoreVec3){x + 0.4f, 0.3f, 0.5f};
    blast.damage = 400;
    GoreSlashDef slash = gore_slash_def();
    slash.from = (GoreBlade){{x - 0.7f, 1.1f, 0.6f}, {x - 0.7f, 1.1f, -0.6f}};
    slash.to = (GoreBlade){{x + 0.7f, 1.2f, 0.6f}, {x + 0.7f, 1.2f, -0.6f}};
    slash.weapon = "sword";
    slash.has_damage = true;
    slash.damage = 300;
    shot.bulletcam = false;
    shot.seed = blast.seed = slash.seed = seed;
    EXPECT_OK(world, kind == ATTACK_BLAST   ? gore_world_explode(world, &blast)
                     : kind == ATTACK_SLASH ? gore_world_slash(world, &slash)
                                            : gore_world_shoot(world, &shot));
}

static void play(int ticks) {
    host_world_run(server, ticks);
    host_world_run(client, ticks);
}

/// Kills the same soldier in both worlds. The client also kills others, 200 m away, before it and
/// while it falls. Returns how far apart the two corpses are then.
static float replicate_kill(Attack kind, uint64_t seed) {
    start_round();
    GoreActorId before = host_world_spawn(client, "soldier", (GoreVec3){200, 0, 0});
    host_world_spawn(client, "soldier", (GoreVec3){-200, 0, 0});
    GoreActorId actor = host_world_spawn(server, "soldier", (GoreVec3){0});
    GoreActorId twin = send_actor(actor, (GoreActorId){0});
    host_world_shoot(client, before, "chest", 300);
    play(3);
    attack(server, kind, 0, seed);
    attack(client, kind, 0, seed);
    play(5);
    attack(client, kind, -200, 0);
    play(150);
    assert_true(gore_world_counts(server)->living == 0 && gore_world_counts(client)->living == 0);
    return gap_between(actor, twin);
}

TEST(a_seeded_kill_plays_alike_whatever_else_happens) {
    for (Attack kind = 0; kind < ATTACKS; kind++) {
        float gap = replicate_kill(kind, 41 + (uint64_t)kind);
        EXPECT(gap == 0, "attack %d left the corpses %g m apart", kind, gap);
    }
    assert_true(replicate_kill(ATTACK_SHOTGUN, 0) > 0.05f);
}

TEST(another_seed_is_another_kill) {
    start_round();
    GoreActorId actor = host_world_spawn(server, "soldier", (GoreVec3){0});
    GoreActorId twin = send_actor(actor, (GoreActorId){0});
    attack(server, ATTACK_BLAST, 0, 1);
    attack(client, ATTACK_BLAST, 0, 2);
    play(60);
    assert_true(gap_between(actor, twin) > 0.05f);
}

TEST(the_server_corrects_a_corpse_that_has_gone_its_own_way) {
    start_round();
    GoreActorId actor = host_world_spawn(server, "zombie", (GoreVec3){0});
    GoreActorId twin = send_actor(actor, (GoreActorId){0});
    GorePieces made;
    const GoreActorState *seen = NULL;
    EXPECT_OK(server, gore_actor_sever(server, actor, "left_forearm", NULL, NULL));
    EXPECT_OK(client, gore_actor_sever(client, twin, "left_forearm", NULL, &made));
    GoreActorId agreed = made.ids[0];
    EXPECT_OK(client, gore_actor_sever(client, twin, "right_forearm", NULL, &made));
    GoreActorId mistaken = made.ids[0];
    attack(server, ATTACK_SLASH, 0, 0);
    attack(client, ATTACK_PISTOL, 0, 0);
    play(20);
    EXPECT_OK(server, gore_actor_set_user_data(server, actor, 1));
    EXPECT_OK(client, gore_actor_set_user_data(client, twin, 2));

    // In the middle of its fall, and again at rest.
    for (int ticks = 400; ticks > 0; ticks -= 340) {
        GoreActorId same = send_actor(actor, twin);
        assert_memory_equal(&same, &twin, sizeof twin);
        EXPECT_NEAR(gap_between(actor, twin), 0, 2e-4);
        assert_memory_equal(gore_world_counts(server), gore_world_counts(client),
                            sizeof(GoreCounts));
        play(ticks);
    }
    EXPECT_NEAR(gap_between(actor, twin), 0, 2e-4);
    assert_int_equal(gore_world_counts(client)->awake_ragdolls, 0);
    EXPECT_OK(client, gore_actor_state(client, agreed, &seen));
    assert_memory_equal(&seen->origin, &twin, sizeof twin);
    assert_int_equal(gore_actor_state(client, mistaken, &seen), GORE_STALE_ID);
    EXPECT_OK(client, gore_actor_state(client, twin, &seen));
    assert_int_equal(seen->user_data, 2);
    EXPECT_OK(client, gore_actor_state(client, send_actor(actor, (GoreActorId){0}), &seen));
    assert_int_equal(seen->user_data, 0);
}

TEST(a_correction_that_does_not_fit_changes_nothing) {
    start_round();
    EXPECT_OK(server, host_world_load(server, "gore.enemy('boss', { extends = 'zombie' })"));
    GoreActorId twin = host_world_spawn(client, "soldier", (GoreVec3){0}), none = {0};
    Save boss = save_actor(server, host_world_spawn(server, "boss", (GoreVec3){0}));
    Save zombie = save_actor(server, host_world_spawn(server, "zombie", (GoreVec3){0}));
    Save before = save_world(client);
    EXPECT_REFUSED(client, gore_actor_restore(client, boss.bytes, boss.size, &none, NULL),
                   GORE_NOT_FOUND, "\"boss\"");
    EXPECT_REFUSED(client, gore_actor_restore(client, zombie.bytes, zombie.size, &twin, NULL),
                   GORE_INVALID_ARGUMENT, "cannot correct a \"soldier\"");
    EXPECT_REFUSED(client, gore_actor_restore(client, zombie.bytes, zombie.size - 3, &none, NULL),
                   GORE_BAD_FILE, "cut short");
    Save after = save_world(client);
    assert_true(after.size == before.size && memcmp(after.bytes, before.bytes, after.size) == 0);
    Save all[] = {boss, zombie, before, after};
    for (int i = 0; i < COUNT_OF(all); i++) free(all[i].bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seeded_kill_plays_alike_whatever_else_happens),
        cmocka_unit_test(another_seed_is_another_kill),
        cmocka_unit_test(the_server_corrects_a_corpse_that_has_gone_its_own_way),
        cmocka_unit_test(a_correction_that_does_not_fit_changes_nothing),
    };
    return cmocka_run_group_tests(tests, open_worlds, close_worlds);
}
