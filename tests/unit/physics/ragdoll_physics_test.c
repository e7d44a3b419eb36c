// How ragdolls start, fall, take hits and come to rest.
#include "base/random.h"
#include "tests/support/physics/physics_scene.h"

static const Vec3 X = {{1, 0, 0}}, Y = {{0, 1, 0}}, Z = {{0, 0, 1}};

static Creature spawn(Physics *physics, CreatureKind kind, Rigid pose) {
    Creature creature = creature_make(kind, 1, pose);
    creature_spawn(physics, &creature);
    return creature;
}

/// A human lying on its face, with its middle at `position`.
static Rigid lying(Vec3 position, float heading) {
    Rigid middle = {quat_multiply(quat_about(heading, Y), quat_about(PI / 2, X)), position};
    return rigid_multiply(middle, scene_at(0, -1, 0));
}

static uint64_t hash_poses(const Physics *physics, const Creature *creature, uint64_t hash) {
    for (int i = 0; i < creature->link_count; i++) {
        Rigid pose = scene_state(physics, creature->handle, i).pose;
        hash = hash_bytes(&pose, sizeof pose, hash);
    }
    return hash;
}

static void expect_settles(Physics *physics, const Creature *creature, float most, int trial) {
    EXPECT(creature_settle(physics, creature, most) <= most, "trial %d is awake after %g s", trial,
           most);
}

TEST(a_new_ragdoll_has_its_pose_velocity_and_total_mass) {
    Physics *physics = scene_create();
    Creature human =
        creature_make(CREATURE_HUMAN, 1, (Rigid){quat_about(1, v3(1, 2, 3)), v3(4, 5, 6)});
    creature_set_velocity(&human, v3(6, 0, 0));
    creature_spawn(physics, &human);
    for (int i = 0; i < human.link_count; i++) {
        RigidBodyState link = scene_state(physics, human.handle, i);
        EXPECT_NEAR_V3(rigid_point(link.pose, Y), rigid_point(human.links[i].pose, Y), 1e-5f);
        EXPECT_NEAR_V3(v3_sub(link.pose.position, link.previous_pose.position), v3(0.1f, 0, 0),
                       1e-5f);
    }
    EXPECT_NEAR(creature_report(physics, &human).mass, 75, 1e-3);
    EXPECT_NEAR(scene_state(physics, human.handle, HUMAN_CHEST).mass /
                    scene_state(physics, human.handle, HUMAN_HAND).mass,
                sqrt(22 / 0.5), 1e-3);
    assert_int_equal(physics_counts(physics).links, 15);
    physics_destroy(physics);
}

TEST(a_ragdoll_falls_freely_and_never_sleeps_in_the_air) {
    Physics *physics = scene_create();
    Creature human = creature_make(CREATURE_HUMAN, 1, rigid_identity());
    creature_set_velocity(&human, v3(0, TEST_GRAVITY, 0));
    creature_spawn(physics, &human);
    float start = creature_report(physics, &human).center.y;
    scene_run(physics, 2 * STEPS_PER_SECOND);
    CreatureReport report = creature_report(physics, &human);
    EXPECT_NEAR(report.momentum.y / 75, -TEST_GRAVITY, 0.01);
    EXPECT_NEAR(report.center.y, start, 1.01 * TEST_GRAVITY * PHYSICS_STEP_SECONDS);
    physics_destroy(physics);
}

TEST(every_creature_collapses_within_its_limits_and_sleeps) {
    const float scales[] = {0.17f, 1, 5.5f};
    for (int trial = 0; trial < CREATURE_KIND_COUNT * 6; trial++) {
        CreatureKind kind = (CreatureKind)(trial / 6);
        float scale = scales[trial % 3];
        Physics *physics = scene_with_ground();
        Creature creature = creature_make(kind, scale, rigid_identity());
        creature_spawn(physics, &creature);
        CreatureReport report = creature_report(physics, &creature);
        Vec3 kick = v3_scale(v3(cosf((float)trial), 0, sinf((float)trial)), report.mass * 1.5f);
        if (trial % 2) creature_push(physics, &creature, 0, v3_scale(kick, fminf(sqrtf(scale), 1)));
        // A giant takes longer to fall, by the root of its size.
        for (int step = 0; !physics_ragdoll_is_asleep(physics, creature.handle); step++) {
            EXPECT(step < (scale > 1 ? 5 : WIDE_OR_BULLET(3, 3.5)) * STEPS_PER_SECOND,
                   "trial %d never slept", trial);
            report = creature_report(physics, &creature);
            EXPECT(report.excess < 0.15f, "trial %d is %g past a limit", trial, report.excess);
            physics_step(physics);
        }
        EXPECT(report.speed < 0.1f * fmaxf(scale, 1), "trial %d slept at %g m/s", trial,
               report.speed);
        EXPECT(fabsf(report.bounds.low.y) < 0.005f * fmaxf(scale, 1), "trial %d is off the ground",
               trial);
        if (kind == CREATURE_HUMAN)
            EXPECT(report.center.y < 0.3f * scale, "trial %d stands", trial);
        uint64_t before = hash_poses(physics, &creature, 0);
        scene_run(physics, 30);
        assert_int_equal(hash_poses(physics, &creature, 0), before);
        physics_destroy(physics);
    }
}

TEST(a_piece_that_is_slow_to_topple_does_not_sleep_upright) {
    Physics *physics = scene_with_ground();
    Creature plank = creature_make(CREATURE_BOX_GIB, 1, rigid_identity());
    plank.links[0].shape = scene_box_shape(0.01f, 1, 0.2f);
    plank.links[0].pose = (Rigid){quat_about(0.013f, Z), v3(0, 1.0001f, 0)};
    creature_spawn(physics, &plank);
    expect_settles(physics, &plank, 6, 0);
    EXPECT_NEAR(creature_report(physics, &plank).center.y, 0.01, 0.002);
    physics_destroy(physics);
}

TEST(nothing_creeps_or_rolls_on_a_slope_or_on_stairs) {
    for (int trial = 0; trial < 2 * CREATURE_KIND_COUNT; trial++) {
        Physics *physics = scene_create();
        Rigid slope = {quat_about(glm_rad(20), Z), v3(0, 0, 0)};
        if (trial % 2) scene_add_grid(physics, 10, 20, MOTION_STATIC, slope);
        for (int i = -15; i < 15 && trial % 2 == 0; i++)
            scene_add(physics, scene_box_shape(0.15f, 1, 5), MOTION_STATIC,
                      scene_at(0.3f * i, 0.17f * i - 1.1f, 0));
        Creature creature =
            spawn(physics, (CreatureKind)(trial / 2), rigid_multiply(slope, scene_at(0, 0.1f, 0)));
        expect_settles(physics, &creature, 5, trial);
        // Woken whenever it falls asleep, it may slump now and then; creep would show in every
        // second.
        float least = INFINITY;
        for (int second = 0; second < 4; second++) {
            Vec3 start = creature_report(physics, &creature).center;
            for (int step = 0; step < STEPS_PER_SECOND; step++) {
                if (physics_ragdoll_is_asleep(physics, creature.handle))
                    physics_ragdoll_wake(physics, creature.handle);
                physics_step(physics);
            }
            least = fminf(least, v3_distance(creature_report(physics, &creature).center, start));
        }
        EXPECT(least < 0.005f, "trial %d creeps at %g m/s", trial, least);
        EXPECT(creature_report(physics, &creature).center.x > -3, "trial %d rolled away", trial);
        physics_destroy(physics);
    }
}

/// Drops ten humans on one spot; `padding` shifts where the world's memory lies.
static uint64_t settle_heap(size_t padding) {
    Physics *physics = scene_with_ground(), *other = scene_with_ground();
    Creature *heap = MEMORY_NEW(&test_allocator, Creature, 10 + padding);
    Random random = random_stream(4, 0);
    for (int i = 0; i < 10; i++) {
        heap[i] = spawn(physics, CREATURE_HUMAN,
                        lying(v3(0, 0.5f + 0.5f * i, 0), random_between(&random, 0, 6)));
        if (padding) (void)spawn(other, CREATURE_HEAD, scene_at(0, i, 0));
    }
    for (int step = 0; physics_counts(physics).awake_ragdolls > 0; step++) {
        EXPECT(step < 7 * STEPS_PER_SECOND, "the heap never slept");
        physics_step(physics);
        physics_step(other);
    }
    uint64_t hash = 0;
    for (int i = 0; i < 10; i++) {
        hash = hash_poses(physics, &heap[i], hash);
        for (int j = 0; j < i; j++) {
            Vec3 chest = scene_state(physics, heap[i].handle, HUMAN_CHEST).pose.position;
            Vec3 pelvis = scene_state(physics, heap[j].handle, HUMAN_PELVIS).pose.position;
            EXPECT(v3_distance(chest, pelvis) > 0.26f, "%d lies inside %d", i, j);
        }
    }
    memory_free(&test_allocator, heap);
    physics_destroy(physics);
    physics_destroy(other);
    return hash;
}

TEST(a_heap_sleeps_in_the_same_place_whatever_runs_beside_it) {
    assert_int_equal(settle_heap(0), settle_heap(3));
}

TEST(a_truck_throws_a_ragdoll_without_opening_its_joints) {
    for (int trial = 0; trial < CREATURE_KIND_COUNT - 2; trial++) {
        Physics *physics = scene_with_ground();
        Handle truck = scene_add(physics, scene_box_shape(3, 0.6f, 2), MOTION_KINEMATIC,
                                 scene_at(0, 0.7f, -5.2f));
        Creature creature = spawn(physics, (CreatureKind)trial, rigid_identity());
        float fastest = 0;
        for (int step = 1; step <= 90; step++) {
            physics_body_move(physics, truck, scene_at(0, 0.7f, -5.2f + 0.5f * fminf(step, 30)));
            physics_step(physics);
            CreatureReport report = creature_report(physics, &creature);
            EXPECT(report.joint_gap < 0.001f, "trial %d opened by %g", trial, report.joint_gap);
            EXPECT(report.excess < 0.6f, "trial %d is %g past a limit", trial, report.excess);
            EXPECT(report.bounds.low.y > -0.1f, "trial %d sank to %g", trial, report.bounds.low.y);
            fastest = fmaxf(fastest, v3_length(report.momentum) / report.mass);
        }
        EXPECT(fastest < 45, "trial %d flew at %g", trial, fastest);
        if (trial == CREATURE_HUMAN) EXPECT(fastest > 20, "it flew at only %g", fastest);
        physics_destroy(physics);
    }
}

TEST(nothing_passes_through_a_thin_floor_at_fifty_metres_a_second) {
    Random random = random_stream(5, 0);
    for (int trial = 0; trial < 8 * CREATURE_KIND_COUNT; trial++) {
        Physics *physics = scene_create();
        if (trial % 2)
            scene_add_grid(physics, 100, 60, MOTION_STATIC, rigid_identity());
        else
            scene_add(physics, scene_box_shape(100, 0.01f, 100), MOTION_STATIC,
                      scene_at(0, -0.01f, 0));
        Rigid pose = {quat_about(random_between(&random, 0, 6), v3(1, 2, 3)),
                      v3(0, random_between(&random, 3, 4), 0)};
        Creature creature = creature_make((CreatureKind)(trial / 8), 1, pose);
        creature_set_velocity(&creature, trial % 4 < 2 ? v3(0, -50, 0) : v3(30, -40, 0));
        creature_spawn(physics, &creature);
        for (int step = 0; step < 30; step++) {
            physics_step(physics);
            for (int i = 0; i < creature.link_count; i++)
                EXPECT(scene_state(physics, creature.handle, i).pose.position.y > 0, "trial %d",
                       trial);
            CreatureReport report = creature_report(physics, &creature);
            EXPECT(report.momentum.y / report.mass < 15, "trial %d bounced at %g", trial,
                   report.momentum.y / report.mass);
        }
        physics_destroy(physics);
    }
}

TEST(a_pose_outside_the_limits_eases_in) {
    Physics *physics = scene_create();
    Creature human = creature_make(CREATURE_HUMAN, 1, rigid_identity());
    human.links[HUMAN_SHIN].limits.low = 1.2f;
    creature_spawn(physics, &human);
    physics_step(physics);
    EXPECT(creature_report(physics, &human).excess > 1, "it snapped");
    scene_run(physics, 30);
    CreatureReport report = creature_report(physics, &human);
    EXPECT_NEAR(report.excess, 0, 0.02);
    EXPECT_NEAR(report.speed, TEST_GRAVITY * 31 * PHYSICS_STEP_SECONDS, 0.3);
    physics_destroy(physics);
}

TEST(pieces_made_inside_each_other_are_not_pushed_until_they_have_parted) {
    Physics *physics = scene_with_ground();
    Random random = random_stream(6, 0);
    Handle pieces[40];
    for (int i = 0; i < 40; i++)
        pieces[i] = spawn(physics, CREATURE_HEAD,
                          scene_at(random_between(&random, -0.05f, 0.05f), 1,
                                   random_between(&random, -0.05f, 0.05f)))
                        .handle;
    Creature fat = creature_make(CREATURE_HUMAN, 1, scene_at(0, 0.5f, 0));
    for (int i = 0; i < fat.link_count; i++) fat.links[i].shape.radius *= 3;
    creature_spawn(physics, &fat);
    Vec3 hand = fat.links[HUMAN_HAND].pose.position;
    scene_run(physics, 12);
    Vec3 falling = v3(0, -TEST_GRAVITY * 0.2f, 0);
    for (int i = 0; i < 40; i++)
        EXPECT_NEAR_V3(scene_state(physics, pieces[i], 0).velocity, falling, 0.05f);
    EXPECT_NEAR(scene_state(physics, fat.handle, HUMAN_HAND).pose.position.x, hand.x, 0.01);
    physics_ragdoll_destroy(physics, fat.handle);
    // One is tossed clear of the rest, and comes down on top of them.
    scene_run(physics, 90);
    assert_int_equal(physics_counts(physics).awake_ragdolls, 0);
    Creature tossed = {.handle = pieces[0]};
    creature_push(physics, &tossed, 0, v3(0, 15, 0));
    expect_settles(physics, &tossed, 4, 0);
    Vec3 landed = scene_state(physics, pieces[0], 0).pose.position;
    EXPECT(landed.y > 0.2f || hypotf(landed.x, landed.z) > 0.15f, "it fell back inside them");
    physics_destroy(physics);
}

/// A wall whose face is the plane x = 0, or ground that stands 0.6 m high.
static void add_obstacle(Physics *physics, int kind) {
    if (kind == 0) scene_add(physics, scene_box_shape(2, 5, 5), MOTION_STATIC, scene_at(-2, 0, 0));
    if (kind == 1)
        scene_add(physics, scene_box_shape(0.01f, 5, 5), MOTION_STATIC, scene_at(-0.01f, 0, 0));
    if (kind == 2)
        scene_add_grid(physics, 5, 10, MOTION_STATIC, (Rigid){quat_about(-PI / 2, Z), v3(0, 0, 0)});
    if (kind == 3)
        scene_add(physics, scene_box_shape(9, 0.1f, 9), MOTION_STATIC, scene_at(0, 0.5f, 0));
    if (kind == 4) scene_add_grid(physics, 9, 10, MOTION_STATIC, scene_at(0, 0.6f, 0));
}

TEST(a_ragdoll_made_half_inside_the_level_eases_out_on_one_side) {
    for (int trial = 0; trial < 5 * 4 * 3; trial++) {
        int obstacle = trial % 5;
        Physics *physics = scene_with_ground();
        add_obstacle(physics, obstacle);
        Rigid pose = {quat_about(0.8f * (float)(trial / 5 % 4), Y),
                      v3(0.002f, obstacle < 3 || trial < 20 ? 0 : 0.3f, 0)};
        Creature creature = spawn(physics, (CreatureKind)(trial / 20), pose);
        CreatureReport last = creature_report(physics, &creature);
        for (int step = 0; !physics_ragdoll_is_asleep(physics, creature.handle); step++) {
            EXPECT(step < 5 * STEPS_PER_SECOND, "trial %d never slept", trial);
            physics_step(physics);
            CreatureReport report = creature_report(physics, &creature);
            Vec3 moved = v3_scale(v3_sub(report.center, last.center), STEPS_PER_SECOND);
            EXPECT(hypotf(moved.x, moved.z) < WIDE_OR_BULLET(2.2f, 2.8f) && moved.y < 2,
                   "trial %d was thrown at step %d", trial, step);
            last = report;
        }
        bool clear = obstacle >= 3 ? last.bounds.low.y > 0.59f
                                   : last.bounds.low.x > -0.01f || last.bounds.high.x < 0.01f;
        EXPECT(clear, "trial %d is still in it", trial);
        physics_destroy(physics);
    }
}

TEST(an_impulse_on_a_hand_gives_the_whole_ragdoll_its_momentum) {
    const float sizes[] = {5, 300, 3000};
    for (int trial = 0; trial < COUNT_OF(sizes); trial++) {
        Physics *physics = scene_create();
        Creature human = spawn(physics, CREATURE_HUMAN, rigid_identity());
        creature_push(physics, &human, HUMAN_HAND, v3(0, 0, sizes[trial]));
        scene_run(physics, 20);
        CreatureReport report = creature_report(physics, &human);
        EXPECT_NEAR(report.momentum.z, sizes[trial], 1e-3 * sizes[trial]);
        EXPECT(report.joint_gap < 0.001f && report.excess < 0.1f, "it came apart");
        EXPECT(report.speed < sizes[trial] / 75 + 12, "a link flies at %g", report.speed);
        physics_destroy(physics);
    }
}

TEST(a_ragdoll_that_is_pushed_every_step_stays_awake) {
    Physics *physics = scene_with_ground();
    Creature human = spawn(physics, CREATURE_HUMAN, lying(v3(0, 0.2f, 0), 0));
    for (int step = 0; step < 4 * STEPS_PER_SECOND; step++) {
        creature_push(physics, &human, HUMAN_CHEST, v3(0.1f, 0, 0));
        physics_step(physics);
        assert_false(physics_ragdoll_is_asleep(physics, human.handle));
    }
    expect_settles(physics, &human, 2, 0);
    physics_destroy(physics);
}

TEST(a_sleeping_ragdoll_bears_a_gentle_load_and_wakes_at_a_hard_hit) {
    Physics *physics = scene_with_ground();
    Creature human = spawn(physics, CREATURE_HUMAN, lying(v3(0, 0.2f, 0), 0));
    expect_settles(physics, &human, 3, 0);
    Vec3 chest = scene_state(physics, human.handle, HUMAN_CHEST).pose.position;
    Creature head = spawn(physics, CREATURE_HEAD, scene_at(chest.x, chest.y + 0.2f, chest.z));
    scene_run(physics, 12);
    assert_true(physics_ragdoll_is_asleep(physics, human.handle));
    EXPECT_NEAR(creature_report(physics, &head).bounds.low.y, chest.y + 0.14f, 0.02);
    Creature second = spawn(physics, CREATURE_HUMAN, lying(v3(0, 2, 0), 1));
    scene_run(physics, 40);
    assert_false(physics_ragdoll_is_asleep(physics, human.handle));
    expect_settles(physics, &second, 5, 0);
    physics_destroy(physics);
}

TEST(a_sleeping_stack_falls_when_its_support_goes) {
    for (int trial = 0; trial < 3; trial++) {
        Physics *physics = scene_with_ground();
        Handle shelf = scene_add(physics, scene_box_shape(2, 0.1f, 2),
                                 trial == 2 ? MOTION_KINEMATIC : MOTION_STATIC, scene_at(0, 3, 0));
        Creature lower = spawn(physics, CREATURE_HUMAN, lying(v3(0, 3.3f, 0), 0));
        Creature upper = spawn(physics, CREATURE_HUMAN, lying(v3(0, 3.7f, 0), 1.5f));
        expect_settles(physics, &upper, 5, trial);
        if (trial == 0)
            physics_body_destroy(physics, shelf);
        else
            physics_body_move(physics, shelf, scene_at(0, -3, 0));
        scene_run(physics, 90);
        EXPECT(creature_report(physics, &lower).center.y < 0.5f &&
                   creature_report(physics, &upper).center.y < 0.6f,
               "trial %d hangs in the air", trial);
        physics_destroy(physics);
    }
}

TEST(one_that_is_put_to_sleep_before_its_first_step_wakes_when_its_support_goes) {
    Physics *physics = scene_create();
    Handle floor = scene_add(physics, scene_box_shape(5, 1, 5), MOTION_STATIC, scene_at(0, -1, 0));
    Creature human = creature_make(CREATURE_HUMAN, 1, scene_at(0, -0.02f, 0));
    creature_spawn(physics, &human);
    physics_put_to_sleep(physics, (Target){human.handle, 0});
    assert_true(physics_ragdoll_is_asleep(physics, human.handle));
    physics_body_destroy(physics, floor);
    assert_false(physics_ragdoll_is_asleep(physics, human.handle));
    physics_destroy(physics);
}

TEST(a_corpse_settles_down_when_the_one_under_it_is_removed) {
    Physics *physics = scene_with_ground();
    Creature lower = spawn(physics, CREATURE_HUMAN, lying(v3(0, 0.2f, 0), 0));
    Creature upper = spawn(physics, CREATURE_HUMAN, lying(v3(0, 0.6f, 0), 1.5f));
    expect_settles(physics, &upper, 5, 0);
    physics_ragdoll_destroy(physics, lower.handle);
    float before = creature_report(physics, &upper).center.y;
    scene_run(physics, 60);
    EXPECT(creature_report(physics, &upper).center.y < before - 0.05f, "it lies on nothing");
    physics_destroy(physics);
}

TEST(a_ragdoll_hangs_by_its_hand_if_the_constraint_bears_its_weight) {
    for (int trial = 0; trial < 5; trial++) {
        Physics *physics = scene_create();
        Creature human = spawn(physics, CREATURE_HUMAN, rigid_identity());
        Vec3 hand = human.links[HUMAN_HAND].pose.position;
        ConstraintDef def = {.kind = (ConstraintKind)(trial % 4),
                             .a = {human.handle, HUMAN_HAND},
                             .point = hand,
                             .other_point = v3_add(hand, Y),
                             .axis = Z,
                             .length = 1,
                             .strength = trial < 4 ? INFINITY : 500};
        Handle hold;
        Error error;
        assert_true(physics_constraint_create(physics, &def, &hold, &error));
        for (int step = 0; trial < 4 && !physics_ragdoll_is_asleep(physics, human.handle); step++) {
            EXPECT(step < 20 * STEPS_PER_SECOND, "trial %d never slept", trial);
            physics_step(physics);
            Vec3 now = scene_state(physics, human.handle, HUMAN_HAND).pose.position;
            float stretch = def.kind == CONSTRAINT_ROPE ? v3_distance(now, def.other_point) - 1
                                                        : v3_distance(now, hand);
            EXPECT(stretch < 0.02f, "trial %d stretched by %g at step %d", trial, stretch, step);
        }
        scene_run(physics, 90);
        assert_int_equal(physics_constraint_exists(physics, hold), trial < 4);
        physics_constraint_destroy(physics, hold);
        scene_run(physics, 60);
        EXPECT(creature_report(physics, &human).center.y < -4, "trial %d did not fall", trial);
        physics_destroy(physics);
    }
}

TEST(a_warm_world_reuses_its_ragdolls_and_allocates_nothing) {
    CountingAllocator counter;
    counting_allocator_start(&counter, -1);
    Physics *physics = physics_create(&(PhysicsDef){&counter.allocator, v3(0, -TEST_GRAVITY, 0), 1,
                                                    1, 0, NULL, 0, scene_back_end});
    scene_add(physics, scene_box_shape(9, 1, 9), MOTION_STATIC, scene_at(0, -1, 0));
    long requests[3];
    for (int round = 0; round < 3; round++) {
        Creature human = spawn(physics, CREATURE_HUMAN, rigid_identity());
        scene_run(physics, 120);
        physics_ragdoll_destroy(physics, human.handle);
        requests[round] = counter.requests;
    }
    assert_int_equal(requests[2], requests[1]);
    physics_destroy(physics);
    assert_int_equal(counter.live_blocks, 0);
}

TEST(what_falls_out_of_the_level_stops_costing_anything) {
    Physics *physics = scene_with_ground();
    Creature human = spawn(physics, CREATURE_HUMAN, scene_at(0, -10, 0));
    creature_push(physics, &human, HUMAN_HAND, v3(3e38f, -3e38f, 0));
    creature_push(physics, &human, HUMAN_HAND, v3(NAN, 0, 0));
    expect_settles(physics, &human, 15, 0);
    assert_true(v3_is_finite(creature_report(physics, &human).center));
    physics_destroy(physics);
}

/// A creature of any size, with faults that a bad model or script might give it.
static Creature random_creature(Random *random) {
    Creature creature =
        creature_make((CreatureKind)(random_next(random) % CREATURE_KIND_COUNT),
                      expf(random_between(random, -5, 3)),
                      (Rigid){quat_about(random_between(random, 0, 6), v3(1, 2, 3)), v3(0, 1, 0)});
    for (LinkDef *link = creature.links; link < creature.links + creature.link_count; link++) {
        float size = link->shape.radius * expf(random_between(random, -4, 2));
        uint64_t fault = random_next(random) % 12;
        if (fault == 0) link->shape = scene_box_shape(size, 0, 2 * size);
        if (fault == 1) link->shape.radius = size;
        if (fault == 2) link->mass *= expf(random_between(random, -20, 20));
        if (fault == 3) link->limits = (JointLimits){.kind = (JointKind)(random_next(random) % 2)};
        if (fault == 4) link->limits = (JointLimits){JOINT_CONE, 0, 0, 9, 9, 9};
        if (fault == 5)
            link->frame_in_child = quat_multiply(link->frame_in_child, quat_about(PI, Y));
        if (fault == 6) link->spin = link->velocity = v3(1e30f, -50, 0);
        if (fault == 7) link->pose.position = link->pivot = creature.links[0].pose.position;
    }
    return creature;
}

TEST(absurd_ragdolls_and_careless_calls_stay_finite) {
    Physics *physics = scene_with_ground();
    scene_add_grid(physics, 2, 4, MOTION_STATIC, (Rigid){quat_about(1, Z), v3(0, 1, 0)});
    Handle paddle =
        scene_add(physics, scene_box_shape(1, 0.1f, 1), MOTION_KINEMATIC, rigid_identity());
    Random random = random_stream(8, 0);
    Target targets[4] = {0};
    for (int step = 0; step < 400; step++) {
        Target *target = &targets[random_next(&random) % 4];
        Target other = targets[random_next(&random) % 4];
        uint64_t action = random_next(&random) % 8;
        if (action == 0) {
            Creature creature = random_creature(&random);
            creature_spawn(physics, &creature);
            Target made = {creature.handle, creature.link_count - 1};
            physics_constraints_transfer(physics, *target, made);
            physics_ragdoll_destroy(physics, target->handle);
            *target = made;
        }
        ConstraintDef def = {(ConstraintKind)(step % 4), *target, other, Y, X, Z, 0, 1e4f};
        if (action == 1) physics_constraint_create(physics, &def, &(Handle){0}, &(Error){0});
        if (action == 2) physics_apply_impulse(physics, *target, v3(1e6f, 0, 0), v3(0, 1e6f, 0));
        if (action == 3)
            physics_body_move(physics, paddle,
                              (Rigid){quat_about((float)step, X), v3(0, step % 3, 0)});
        physics_step(physics);
        for (int i = 0; i < 4; i++) {
            RigidBodyState link = scene_state(physics, targets[i].handle, targets[i].link);
            EXPECT(v3_is_finite(rigid_point(link.pose, X)) && v3_length(link.velocity) < 121,
                   "step %d", step);
            EXPECT(v3_length(link.pose.position) < 1000, "step %d", step);
        }
    }
    physics_destroy(physics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_ragdoll_has_its_pose_velocity_and_total_mass),
        cmocka_unit_test(a_ragdoll_falls_freely_and_never_sleeps_in_the_air),
        cmocka_unit_test(every_creature_collapses_within_its_limits_and_sleeps),
        cmocka_unit_test(a_piece_that_is_slow_to_topple_does_not_sleep_upright),
        cmocka_unit_test(nothing_creeps_or_rolls_on_a_slope_or_on_stairs),
        cmocka_unit_test(a_heap_sleeps_in_the_same_place_whatever_runs_beside_it),
        cmocka_unit_test(a_truck_throws_a_ragdoll_without_opening_its_joints),
        cmocka_unit_test(nothing_passes_through_a_thin_floor_at_fifty_metres_a_second),
        cmocka_unit_test(a_pose_outside_the_limits_eases_in),
        cmocka_unit_test(pieces_made_inside_each_other_are_not_pushed_until_they_have_parted),
        cmocka_unit_test(a_ragdoll_made_half_inside_the_level_eases_out_on_one_side),
        cmocka_unit_test(an_impulse_on_a_hand_gives_the_whole_ragdoll_its_momentum),
        cmocka_unit_test(a_ragdoll_that_is_pushed_every_step_stays_awake),
        cmocka_unit_test(a_sleeping_ragdoll_bears_a_gentle_load_and_wakes_at_a_hard_hit),
        cmocka_unit_test(a_sleeping_stack_falls_when_its_support_goes),
        cmocka_unit_test(
            one_that_is_put_to_sleep_before_its_first_step_wakes_when_its_support_goes),
        cmocka_unit_test(a_corpse_settles_down_when_the_one_under_it_is_removed),
        cmocka_unit_test(a_ragdoll_hangs_by_its_hand_if_the_constraint_bears_its_weight),
        cmocka_unit_test(a_warm_world_reuses_its_ragdolls_and_allocates_nothing),
        cmocka_unit_test(what_falls_out_of_the_level_stops_costing_anything),
        cmocka_unit_test(absurd_ragdolls_and_careless_calls_stay_finite),
    };
    return scene_test_on_both(tests, COUNT_OF(tests));
}
