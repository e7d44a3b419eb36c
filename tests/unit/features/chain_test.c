// Chains, their paths and trailing guts, on the stock serpent and zombie.
#include "tests/support/testing.h"

#include "body/chains/chains.h"
#include "body/posing/actor_pose.h"
#include "world/world_state.h"

#include <stdio.h>
#include <string.h>

enum { JOINTS = 21 };

#define CHECK(call) EXPECT((call) == GORE_OK, "%s", gore_world_error(world))

static GoreWorld *world; // One for every test, since loading the serpent is most of their time.

typedef struct Spine {
    Vec3 joints[JOINTS];
} Spine;

static Vec3 bone_position(GoreActorId id, const char *name, float steps_ago) {
    static Mat4 skin[MODEL_MAX_BONES];
    const Actor *actor = world_actor(world, id);
    const Skeleton *skeleton = &actor_anatomy(actor)->skeleton;
    actor_past_skin(&world->sim, actor, steps_ago, skin);
    int bone = 0;
    while (strcmp(skeleton->bones[bone].name, name) != 0) bone++;
    return m4_point(&skin[bone], m4_column(&skeleton->bones[bone].bind, 3));
}

static Spine spine_at(GoreActorId id, float steps_ago) {
    Spine spine;
    for (int i = 0; i < JOINTS; i++) {
        char name[32] = "head";
        if (i > 0) snprintf(name, sizeof name, "spine_%02d", i);
        spine.joints[i] = bone_position(id, name, steps_ago);
    }
    return spine;
}

/// The farthest that any joint from `first` on is from its twin.
static float gap(const Spine *a, const Spine *b, int first) {
    float most = 0;
    for (int i = first; i < JOINTS; i++) {
        EXPECT(v3_is_finite(a->joints[i]), "joint %d is nowhere", i);
        most = fmaxf(most, v3_distance(a->joints[i], b->joints[i]));
    }
    return most;
}

/// Ticks, and returns the farthest that any joint moved in one step.
static float run(GoreActorId id, int steps) {
    float most = 0;
    Spine before = spine_at(id, 0);
    for (int step = 0; step < steps; step++) {
        CHECK(gore_world_tick(world));
        Spine now = spine_at(id, 0);
        most = fmaxf(most, gap(&now, &before, 0));
        before = now;
    }
    return most;
}

static GoreActorId spawn(const char *enemy, float height) {
    GorePlaceDef place = gore_place_def();
    place.position.y = height;
    GoreActorId id;
    CHECK(gore_actor_spawn(world, enemy, &place, &id));
    return id;
}

static void play(GoreActorId id, const char *clip, float fade) {
    GorePlayDef def = gore_play_def();
    def.fade = fade;
    CHECK(gore_actor_play(world, id, clip, &def, NULL));
}

static GoreActorId chained(const char *head, const char *tail) {
    GoreActorId id = spawn("serpent", 3);
    GoreChainDef def = gore_chain_def();
    def.head = head;
    def.tail = tail;
    play(id, "idle", 0);
    Spine before = spine_at(id, 0);
    CHECK(gore_actor_chain(world, id, &def));
    Spine after = spine_at(id, 0);
    EXPECT_NEAR(gap(&before, &after, 0), 0, 1e-3);
    return id;
}

static void move(GoreActorId id, Vec3 velocity) {
    GoreMoveDef def = gore_move_def();
    def.velocity = v3_to_public(velocity);
    CHECK(gore_actor_move(world, id, &def));
}

static const float ring_radius = 2, ring_height = 4, ring_speed = 4;

/// Sends the head round a level ring, for long enough that all of the body is on it.
static void fly_ring(GoreActorId id) {
    GoreVec3 points[24];
    for (int i = 0; i < COUNT_OF(points); i++) {
        float angle = 2 * PI * (float)i / (float)COUNT_OF(points);
        points[i] = (GoreVec3){ring_radius * cosf(angle), ring_height, ring_radius * sinf(angle)};
    }
    GoreFollowDef def = gore_follow_def();
    def.points = points;
    def.point_count = COUNT_OF(points);
    def.speed = ring_speed;
    def.loop = true;
    CHECK(gore_actor_follow(world, id, &def, NULL));
    run(id, 300);
}

static void expect_on_ring(const Spine *spine) {
    for (int i = 0; i < JOINTS; i++) {
        EXPECT_NEAR(hypotf(spine->joints[i].x, spine->joints[i].z), ring_radius, 0.005);
        EXPECT_NEAR(spine->joints[i].y, ring_height, 0.005);
    }
}

TEST(joints_lie_on_the_heads_path_at_the_lengths_that_the_clip_gives) {
    GoreActorId serpent = chained("head", "spine_20"), twin = spawn("serpent", 9);
    play(twin, "idle", 0);
    fly_ring(serpent);
    float shortest = INFINITY, longest = 0;
    for (int step = 0; step < 120; step++) {
        run(serpent, 1);
        float ago = (float)(step % 4) / 4;
        Spine laid = spine_at(serpent, ago), animated = spine_at(twin, ago);
        expect_on_ring(&laid);
        for (int i = 1; i < JOINTS; i++) {
            EXPECT_NEAR(v3_distance(laid.joints[i], laid.joints[i - 1]),
                        v3_distance(animated.joints[i], animated.joints[i - 1]), 5e-4);
        }
        shortest = fminf(shortest, v3_distance(laid.joints[9], laid.joints[10]));
        longest = fmaxf(longest, v3_distance(laid.joints[9], laid.joints[10]));
    }
    EXPECT(longest > 1.05f * shortest,
           "the clip must squash and stretch for this to test anything");
}

TEST(a_chain_may_be_led_by_a_bone_that_is_not_its_root) {
    GoreActorId serpent = chained("spine_20", "head");
    fly_ring(serpent);
    Spine spine = spine_at(serpent, 0);
    expect_on_ring(&spine);
    EXPECT_NEAR_V3(spine.joints[JOINTS - 1], world_actor(world, serpent)->position, 1e-3f);
}

TEST(a_step_ago_is_where_it_was_and_a_ragdoll_takes_that_motion) {
    GoreActorId serpent = chained("head", "spine_20");
    fly_ring(serpent);
    Spine before = spine_at(serpent, 0);
    run(serpent, 1);
    Spine remembered = spine_at(serpent, 1);
    EXPECT_NEAR(gap(&before, &remembered, 0), 0, 1e-3);

    CHECK(gore_actor_ragdoll(world, serpent, NULL));
    const GorePartState *tail = NULL;
    CHECK(gore_actor_part(world, serpent, "tail_3", &tail));
    Vec3 round = glms_vec3_normalize(v3(-tail->position.z, 0, tail->position.x));
    EXPECT_NEAR_V3(v3_from_public(tail->velocity), v3_scale(round, ring_speed), 0.8f);
}

TEST(blended_out_it_is_the_clip_and_blending_back_in_has_no_pop) {
    GoreActorId serpent = chained("head", "spine_20"), twin = spawn("serpent", 3);
    fly_ring(serpent);
    GoreFollowDef halt = gore_follow_def();
    CHECK(gore_actor_follow(world, serpent, &halt, NULL));
    move(serpent, v3(0, 0, 0));
    CHECK(gore_actor_blend_chain(world, serpent, 0, 0.25f));
    play(serpent, "attack", 0);
    play(twin, "attack", 0);
    run(serpent, 27); // Fully reared, and nothing like the ring.
    Spine reared = spine_at(serpent, 0), authored = spine_at(twin, 0);
    for (int i = 1; i < JOINTS; i++) {
        EXPECT_NEAR(v3_distance(reared.joints[i], reared.joints[0]),
                    v3_distance(authored.joints[i], authored.joints[0]), 1e-3);
    }

    CHECK(gore_actor_blend_chain(world, serpent, 1, 0)); // The worst case: no fade at all.
    Spine taken_over = spine_at(serpent, 0);
    EXPECT_NEAR(gap(&reared, &taken_over, 0), 0, 1e-3);
    // Only the clip's stretch moves it now, which is under 1% of its 4.3 m in a step.
    EXPECT_NEAR(run(serpent, 1), 0, 0.043);
    GorePlayDef hold = gore_play_def();
    hold.start = 28.0f / 60;
    hold.speed = 0.001f;
    hold.fade = 0;
    CHECK(gore_actor_play(world, serpent, "attack", &hold, NULL));
    move(serpent,
         quat_rotate(quat_about(world_actor(world, serpent)->facing, v3(0, 1, 0)), v3(0, 0, 3)));
    // The head also makes its way back to the actor's position, and links straighten as it goes.
    EXPECT_NEAR(run(serpent, 120), 3.0 / 60, 0.6 * 3 / 60);
}

TEST(it_survives_standing_still_reversing_and_turning_on_the_spot) {
    GoreActorId serpent = chained("head", "spine_20");
    move(serpent, v3(0, 0, 3));
    run(serpent, 120);
    move(serpent, v3(0, 0, 0));
    Spine stopped = spine_at(serpent, 0);
    run(serpent, 120); // One loop of the clip.
    Spine later = spine_at(serpent, 0);
    EXPECT_NEAR(gap(&stopped, &later, 0), 0, 1e-3);

    move(serpent, v3(0, 0, -6)); // Back beyond the end of all that it remembers.
    EXPECT_NEAR(run(serpent, 120), 6.0 / 60, 0.04);
    later = spine_at(serpent, 0);
    EXPECT_NEAR(later.joints[0].z, stopped.joints[0].z - 12, 0.01);
    EXPECT(later.joints[JOINTS - 1].z < later.joints[0].z - 4, "it must back up tail first");

    Random random = random_stream(5, 0);
    for (int jerk = 0; jerk < 150; jerk++) {
        move(serpent, v3_scale(random_direction(&random), 3));
        EXPECT(run(serpent, 1 + jerk % 9) < 4 * 3.0f / 60, "a joint jumped");
        Spine spine = spine_at(serpent, 0);
        for (int i = 2; i < JOINTS; i++)
            EXPECT(v3_distance(spine.joints[i], spine.joints[i - 2]) > 0.3f, "it has folded");
    }
}

TEST(placing_carries_the_whole_body) {
    GoreActorId serpent = chained("head", "spine_20");
    fly_ring(serpent);
    Spine expected = spine_at(serpent, 0);
    GorePlaceDef place = gore_place_def();
    place.position = (GoreVec3){500, 20, -300};
    place.facing = world_actor(world, serpent)->facing + PI;
    Vec3 head = expected.joints[0];
    for (int i = 0; i < JOINTS; i++) {
        Vec3 offset = v3_sub(expected.joints[i], head);
        expected.joints[i] = v3(500 - offset.x, 20 + offset.y, -300 - offset.z);
    }
    CHECK(gore_actor_place(world, serpent, &place));
    Spine placed = spine_at(serpent, 0);
    EXPECT_NEAR(gap(&placed, &expected, 0), 0, 5e-3);
    EXPECT_NEAR(run(serpent, 10), 0, 0.02);
}

TEST(a_path_passes_through_its_points_and_halts_on_time) {
    GoreActorId serpent = chained("head", "spine_20");
    const GoreVec3 points[] = {{0, 4, 5}, {3, 6, 7}, {3, 6, 7}, {6, 3, 2}};
    GoreFollowDef def = gore_follow_def();
    def.points = points;
    def.point_count = COUNT_OF(points);
    float seconds = 0, nearest = INFINITY;
    CHECK(gore_actor_follow(world, serpent, &def, &seconds));
    const Actor *actor = world_actor(world, serpent);
    for (int step = 1; (float)step < seconds * 60 + 2; step++) {
        run(serpent, 1);
        nearest = fminf(nearest, v3_distance(actor->position, v3(3, 6, 7)));
        float time = (float)step / 60;
        if (time > def.ease + 0.02f && time < seconds - def.ease)
            EXPECT_NEAR(v3_length(actor->velocity), def.speed, 0.04 * def.speed);
    }
    EXPECT_NEAR(nearest, 0, def.speed / 60 / 2);
    EXPECT_NEAR_V3(actor->position, v3(6, 3, 2), 1e-3f);
    EXPECT_NEAR(v3_length(actor->velocity), 0, 0);
}

TEST(child_joints_orbit_the_chain_and_follow_paths) {
    GoreActorId serpent = chained("head", "spine_20");
    move(serpent, v3(0, 0, 3));
    run(serpent, 360); // Straight and level by now.
    Vec3 start =
        v3_sub(bone_position(serpent, "coil_05", 0), bone_position(serpent, "spine_05", 0));
    CHECK(gore_actor_orbit(world, serpent, "coil_05", PI / 2));
    GoreFollowDef def = gore_follow_def();
    def.bone = "coil_09";
    def.points = &(GoreVec3){0.5f, 1, 0};
    def.point_count = 1;
    CHECK(gore_actor_follow(world, serpent, &def, NULL));
    run(serpent, 60);
    EXPECT_NEAR_V3(
        v3_sub(bone_position(serpent, "coil_05", 0), bone_position(serpent, "spine_05", 0)),
        v3(-start.y, start.x, start.z), 0.01f);
    run(serpent, 60);
    EXPECT_NEAR_V3(
        v3_sub(bone_position(serpent, "coil_09", 0), bone_position(serpent, "spine_09", 0)),
        v3(0.5f, 1, 0), 0.01f);
}

TEST(a_revived_tail_keeps_its_pose_and_leads_from_its_stump) {
    enum { FIRST_OF_THE_TAIL = 14 };
    GoreActorId serpent = chained("head", "spine_20");
    fly_ring(serpent);
    Spine whole = spine_at(serpent, 0);
    GoreCutDef cut = gore_cut_def();
    cut.point = v3_to_public(v3_lerp(whole.joints[12], whole.joints[13], 0.5f));
    cut.normal = v3_to_public(v3_sub(whole.joints[12], whole.joints[13]));
    cut.reach = 0.6f;
    GorePieces pieces;
    CHECK(gore_actor_cut(world, serpent, &cut, &pieces));
    GoreActorId tail = pieces.ids[0];
    bool revived = false;
    CHECK(gore_actor_revive(world, tail, 10, &revived));
    assert_true(revived);
    Spine half = spine_at(tail, 0);
    EXPECT_NEAR(gap(&whole, &half, FIRST_OF_THE_TAIL), 0, 1e-3);
    EXPECT_NEAR_V3(world_actor(world, tail)->position, whole.joints[12], 0.25f);
    assert_int_equal(gore_world_counts(world)->living, 2);
}

/// The lowest vertex of any rope, and how many ropes there are.
static float lowest_gut(int *ropes, Vec3 *end) {
    static GoreVec3 positions[4096];
    const GoreDrawList *list = gore_world_draw_list(world);
    float lowest = INFINITY;
    *ropes = 0;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const GoreDrawItem *item = list->items[i];
        if (strcmp(item->ranges[0].material->name, "gore_guts") != 0) continue;
        assert_true(item->mesh->vertex_count <= COUNT_OF(positions));
        gore_draw_item_skin(item, positions, NULL);
        for (uint32_t j = 0; j < item->mesh->vertex_count; j++)
            lowest = fminf(lowest, positions[j].y);
        *end = v3_from_public(positions[item->mesh->vertex_count - 1]);
        ++*ropes;
    }
    return lowest;
}

TEST(guts_trail_from_a_torn_body_and_come_to_rest_on_the_ground) {
    GoreActorId zombie = spawn("zombie", 0);
    GoreSeverDef thrown = gore_sever_def();
    thrown.velocity = (GoreVec3){3, 2, 0};
    CHECK(gore_actor_tear(world, zombie, &thrown, NULL));
    int ropes = 0;
    Vec3 end = v3(0, 0, 0), rest = end;
    for (int step = 0; step < 420; step++) {
        CHECK(gore_world_tick(world));
        // Its pouches bulge past its radius of 24 mm; its middle must not sink.
        if (step % 5 == 0) EXPECT(lowest_gut(&ropes, &rest) > -0.024f, "a rope is in the ground");
    }
    CHECK(gore_world_tick(world));
    EXPECT(lowest_gut(&ropes, &end) < 0.01f, "no rope reaches the ground");
    assert_int_equal(ropes, 2);
    EXPECT_NEAR_V3(end, rest, 1e-6f);

    CHECK(gore_world_set_gore_level(world, GORE_LEVEL_REDUCED));
    lowest_gut(&ropes, &end);
    assert_int_equal(ropes, 0);
    CHECK(gore_world_set_gore_level(world, GORE_LEVEL_FULL));
}

static int open_world(void **state) {
    (void)state;
    GoreWorldDef def = gore_world_def();
    def.search_paths = (const char *[]){"content/models"};
    def.search_path_count = 1;
    return gore_world_create(&def, &world) != GORE_OK;
}

static int close_world(void **state) {
    (void)state;
    gore_world_destroy(world);
    return 0;
}

static int remove_actors(void **state) {
    (void)state;
    FOR_EACH_ACTOR(&world->sim, actor) gore_actor_remove(world, ID_OF(GoreActorId, actor->id));
    return 0;
}

#define CASE(name) cmocka_unit_test_teardown(name, remove_actors)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(joints_lie_on_the_heads_path_at_the_lengths_that_the_clip_gives),
        CASE(a_chain_may_be_led_by_a_bone_that_is_not_its_root),
        CASE(a_step_ago_is_where_it_was_and_a_ragdoll_takes_that_motion),
        CASE(blended_out_it_is_the_clip_and_blending_back_in_has_no_pop),
        CASE(it_survives_standing_still_reversing_and_turning_on_the_spot),
        CASE(placing_carries_the_whole_body),
        CASE(a_path_passes_through_its_points_and_halts_on_time),
        CASE(child_joints_orbit_the_chain_and_follow_paths),
        CASE(a_revived_tail_keeps_its_pose_and_leads_from_its_stump),
        CASE(guts_trail_from_a_torn_body_and_come_to_rest_on_the_ground),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
