// Bodies, meshes, constraints and casts.
#include "base/random.h"
#include "tests/support/physics/physics_scene.h"

static const Vec3 X = {{1, 0, 0}}, Y = {{0, 1, 0}}, Z = {{0, 0, 1}};
static const Shape BALL = {.kind = SHAPE_SPHERE, .radius = 0.1f};
static const Shape CAPSULE = {.kind = SHAPE_CAPSULE, .radius = 0.1f, .half_length = 0.2f};
static const Shape CUBE = {.kind = SHAPE_BOX, .half_extents = {{0.1f, 0.1f, 0.1f}}};
static const Shape CHARACTER = {.kind = SHAPE_CAPSULE, .radius = 0.3f, .half_length = 0.6f};
static const Shape *const SHAPES[] = {&BALL, &CAPSULE, &CUBE};

static Handle add(Physics *physics, BodyDef def) {
    Handle body;
    Error error;
    EXPECT(physics_body_create(physics, &def, &body, &error), "%s", error.message);
    return body;
}

static Vec3 position_of(const Physics *physics, Handle body) {
    return scene_state(physics, body, NO_LINK).pose.position;
}

static Rigid on_its_side(float x, float y, float z) {
    return (Rigid){quat_about(PI / 2, Z), v3(x, y, z)};
}

/// A floor at y = 0: a fine mesh, or a row of boxes.
static Physics *create_seamed_floor(bool mesh) {
    Physics *physics = scene_create();
    if (mesh) scene_add_grid(physics, 10, 50, MOTION_STATIC, rigid_identity());
    for (int i = -20; i < 20 && !mesh; i++)
        scene_add(physics, scene_box_shape(0.25f, 0.5f, 10), MOTION_STATIC,
                  scene_at(0.5f * i, -0.5f, 0));
    return physics;
}

TEST(props_rest_on_small_and_huge_ground_alike) {
    for (int trial = 0; trial < 9; trial++) {
        Physics *physics = scene_create();
        float half = trial < 3 ? 5 : 1000, x = trial < 6 ? 0 : 900;
        scene_add(physics, scene_box_shape(half, 0.5f, half), MOTION_STATIC, scene_at(0, -0.5f, 0));
        Handle prop = scene_add(physics, *SHAPES[trial % 3], MOTION_DYNAMIC,
                                (Rigid){quat_about(1, v3(1, 0, 2)), v3(x, 1, 0)});
        scene_run(physics, 6 * STEPS_PER_SECOND);
        EXPECT_NEAR(position_of(physics, prop).y, 0.1, 0.003);
        EXPECT_NEAR(v3_length(scene_state(physics, prop, NO_LINK).velocity), 0, 0);
        physics_destroy(physics);
    }
}

TEST(a_stack_of_crates_stands) {
    Physics *physics = scene_with_ground();
    Handle top = {0};
    for (int i = 0; i < 6; i++)
        top = scene_add(physics, scene_box_shape(0.3f, 0.3f, 0.3f), MOTION_DYNAMIC,
                        (Rigid){quat_about(0.3f * i, Y), v3(0, 0.3f + 0.61f * i, 0)});
    scene_run(physics, 4 * STEPS_PER_SECOND);
    EXPECT_NEAR_V3(position_of(physics, top), v3(0, 3.3f, 0), 0.03f);
    physics_destroy(physics);
}

TEST(friction_and_restitution_follow_their_laws) {
    Physics *physics = scene_with_ground();
    Handle crate = add(physics, (BodyDef){scene_box_shape(0.3f, 0.1f, 0.3f), MOTION_DYNAMIC,
                                          scene_at(0, 0.1f, 0), v3(3, 0, 4), 1, 0.8f, 0, 0});
    Handle ball = add(physics, (BodyDef){BALL, MOTION_DYNAMIC, scene_at(-5, 5.1f, 0), v3(0, 0, 0),
                                         1, 0.8f, 0.5f, 0});
    scene_run(physics, 65);
    float apex = 0;
    for (int step = 0; step < 60; step++) {
        physics_step(physics);
        apex = fmaxf(apex, position_of(physics, ball).y - 0.1f);
    }
    EXPECT_NEAR(apex, 5 * 0.5 * 0.5, 0.08);
    float slid = 5 * 5 / (2 * 0.8f * TEST_GRAVITY);
    EXPECT_NEAR_V3(position_of(physics, crate), v3(0.6f * slid, 0.1f, 0.8f * slid), 0.06f);
    physics_destroy(physics);
}

TEST(nothing_trips_on_the_seams_of_a_floor) {
    for (int trial = 0; trial < 12; trial++) {
        Physics *physics = create_seamed_floor(trial % 2);
        Vec3 velocity = v3_scale(v3(1, 0, 0.3f), trial < 6 ? 2 : 14);
        Handle prop = add(physics, (BodyDef){*SHAPES[trial / 2 % 3], MOTION_DYNAMIC,
                                             on_its_side(-8, 0.1f, 0), velocity, 1, 0, 0, 0});
        for (int step = 0; step < STEPS_PER_SECOND; step++) {
            physics_step(physics);
            Vec3 now = scene_state(physics, prop, NO_LINK).velocity;
            EXPECT(v3_distance(now, velocity) < 0.1f, "trial %d tripped at step %d", trial, step);
        }
        physics_destroy(physics);
    }
}

TEST(fast_props_stop_at_a_thin_floor_and_pass_a_near_miss) {
    for (int trial = 0; trial < 6; trial++) {
        Physics *physics = scene_create();
        if (trial % 2)
            scene_add_grid(physics, 2, 4, MOTION_STATIC, rigid_identity());
        else
            scene_add(physics, scene_box_shape(2, 0.01f, 2), MOTION_STATIC, scene_at(0, -0.01f, 0));
        BodyDef def = {.shape = *SHAPES[trial / 2],
                       .motion = MOTION_DYNAMIC,
                       .pose = on_its_side(0, 2.3f, 0),
                       .velocity = v3(0, -50, 0),
                       .mass = 1,
                       .friction = 0.5f};
        Handle hitting = add(physics, def);
        def.pose.position.z = 2.15f;
        Handle missing = add(physics, def);
        scene_run(physics, 12);
        EXPECT_NEAR(position_of(physics, hitting).y, 0.1, 0.03);
        EXPECT_NEAR_V3(scene_state(physics, missing, NO_LINK).velocity,
                       v3(0, -50 - 0.2f * TEST_GRAVITY, 0), 0.01f);
        physics_destroy(physics);
    }
}

TEST(a_large_box_flies_over_a_step_that_it_clears) {
    for (int trial = 0; trial < 8; trial++) {
        Physics *physics = scene_create();
        scene_add(physics, scene_box_shape(5, 0.5f, 5), MOTION_STATIC, scene_at(0, -0.5f, 5));
        // Its front starts from 0.3 to 0.65 m short of the step, and its base 0.1 m above.
        Rigid start = scene_at(0, 1.1f, -3.3f - 0.05f * (float)trial);
        Handle box = add(physics, (BodyDef){scene_box_shape(1, 1, 3), MOTION_DYNAMIC, start,
                                            v3(0, 0, 24), 1000, 0.5f, 0, 0});
        scene_run(physics, 4);
        EXPECT_NEAR_V3(scene_state(physics, box, NO_LINK).velocity,
                       v3(0, -4 * PHYSICS_STEP_SECONDS * TEST_GRAVITY, 24), 0.01f);
        physics_destroy(physics);
    }
}

TEST(moving_boxes_and_meshes_wake_and_carry_their_load) {
    for (int trial = 0; trial < 2; trial++) {
        Physics *physics = scene_create();
        Handle lift = trial ? scene_add_grid(physics, 3, 4, MOTION_KINEMATIC, rigid_identity())
                            : scene_add(physics, scene_box_shape(3, 0.001f, 3), MOTION_KINEMATIC,
                                        rigid_identity());
        Creature corpse =
            creature_make(CREATURE_HUMAN, 1, (Rigid){quat_about(-PI / 2, X), v3(0, 0.2f, 0)});
        creature_spawn(physics, &corpse);
        EXPECT(creature_settle(physics, &corpse, 4) <= 4, "it never froze");
        Vec3 start = creature_report(physics, &corpse).center;
        Rigid pose = rigid_identity();
        for (int step = 1; step <= 2 * STEPS_PER_SECOND; step++) {
            float eased = 0.25f * powf(step * PHYSICS_STEP_SECONDS, 2);
            pose = (Rigid){quat_about(0.5f * eased, Y), v3(2 * eased, eased, 0)};
            physics_body_move(physics, lift, pose);
            physics_step(physics);
        }
        EXPECT_NEAR_V3(creature_report(physics, &corpse).center, rigid_point(pose, start), 0.05f);
        EXPECT(creature_settle(physics, &corpse, 4) <= 4, "it never froze again");
        physics_destroy(physics);
    }
}

TEST(a_moving_mesh_pushes_a_resting_prop) {
    Physics *physics = scene_with_ground();
    Handle wall = scene_add_grid(physics, 2, 2, MOTION_KINEMATIC, on_its_side(-1, 0, 0));
    Handle crate = scene_add(physics, CUBE, MOTION_DYNAMIC, scene_at(0, 0.1f, 0));
    scene_run(physics, 60);
    for (int step = 1; step <= 120; step++) {
        physics_body_move(physics, wall, on_its_side(-1 + step / 60.0f, 0, 0));
        physics_step(physics);
    }
    EXPECT_NEAR_V3(position_of(physics, crate), v3(1.1f, 0.1f, 0), 0.02f);
    physics_destroy(physics);
}

static Handle constrain(Physics *physics, ConstraintDef def) {
    Handle constraint;
    Error error;
    EXPECT(physics_constraint_create(physics, &def, &constraint, &error), "%s", error.message);
    return constraint;
}

TEST(each_constraint_leaves_its_own_freedom) {
    // Where a weight that starts one metre along X from the anchor is lowest.
    const float lowest[] = {[CONSTRAINT_BALL] = -1,
                            [CONSTRAINT_HINGE] = 0,
                            [CONSTRAINT_FIXED] = 0,
                            [CONSTRAINT_ROPE] = -2};
    for (int kind = 0; kind < COUNT_OF(lowest); kind++) {
        Physics *physics = scene_create();
        Target weight = {scene_add(physics, scene_box_shape(0.4f, 0.4f, 0.1f), MOTION_DYNAMIC,
                                   scene_at(1, 0, 0)),
                         NO_LINK};
        constrain(physics, (ConstraintDef){.kind = (ConstraintKind)kind,
                                           .b = weight,
                                           .other_point = X,
                                           .axis = Y,
                                           .length = 2,
                                           .strength = INFINITY});
        physics_apply_impulse(physics, weight, v3(0, 0, kind == CONSTRAINT_BALL ? 0 : 5), X);
        float low = 0;
        for (int step = 0; step < 120; step++) {
            physics_step(physics);
            low = fminf(low, position_of(physics, weight.handle).y);
        }
        EXPECT_NEAR(low, lowest[kind], 0.05);
        if (kind == CONSTRAINT_HINGE)
            EXPECT(position_of(physics, weight.handle).z > 0.3f, "it is stuck");
        if (kind == CONSTRAINT_FIXED) EXPECT_NEAR_V3(position_of(physics, weight.handle), X, 0.02f);
        physics_destroy(physics);
    }
}

TEST(a_constraint_breaks_at_its_strength) {
    for (int trial = 0; trial < 8; trial++) {
        Physics *physics = scene_create();
        Target weight = {scene_add(physics, CUBE, MOTION_DYNAMIC, rigid_identity()), NO_LINK};
        Handle hold =
            constrain(physics, (ConstraintDef){(ConstraintKind)(trial / 2),
                                               weight,
                                               {{0, 0}, 0},
                                               v3(0, 0.1f, 0),
                                               v3(0, 1.1f, 0),
                                               Z,
                                               1,
                                               10 * TEST_GRAVITY * (trial % 2 ? 1.05f : 0.95f)});
        scene_run(physics, 30);
        assert_int_equal(physics_constraint_exists(physics, hold), trial % 2);
        assert_int_equal(position_of(physics, weight.handle).y > -0.01f, trial % 2);
        physics_destroy(physics);
    }
}

TEST(a_constraint_moves_to_another_target_and_goes_with_it) {
    Physics *physics = scene_create();
    Handle crane = scene_add(physics, CUBE, MOTION_KINEMATIC, scene_at(0, 1, 0));
    Target first = {scene_add(physics, CUBE, MOTION_DYNAMIC, rigid_identity()), NO_LINK};
    Target second = {scene_add(physics, CUBE, MOTION_DYNAMIC, scene_at(0, 0.5f, 0)), NO_LINK};
    Handle hold = constrain(
        physics,
        (ConstraintDef){.a = first, .b = {crane, NO_LINK}, .point = Y, .strength = INFINITY});
    physics_constraints_transfer(physics, first, second);
    scene_run(physics, 120);
    for (int step = 1; step <= 60; step++) {
        physics_body_move(physics, crane, scene_at(0, 1 + step / 60.0f, 0));
        physics_step(physics);
    }
    EXPECT_NEAR_V3(position_of(physics, second.handle), v3(0, 1.5f, 0), 0.01f);
    EXPECT(position_of(physics, first.handle).y < -10, "the first is still held");
    physics_body_destroy(physics, second.handle);
    assert_false(physics_constraint_exists(physics, hold));
    physics_destroy(physics);
}

TEST(rays_find_the_nearest_surface_exactly) {
    Physics *physics = scene_with_ground();
    Handle box = scene_add(physics, scene_box_shape(1, 1, 1), MOTION_KINEMATIC, scene_at(0, 1, 50));
    Handle ball = scene_add(physics, BALL, MOTION_DYNAMIC, scene_at(9, 1, 0));
    Handle roof = scene_add_grid(physics, 2, 4, MOTION_STATIC, scene_at(0, 5, 0));
    physics_body_move(physics, box, (Rigid){quat_about(PI / 4, Y), v3(0, 1, 10)});
    CastHit hit;
    assert_true(physics_cast_ray(physics, v3(0.2f, 1, 0), v3(0.2f, 1, 20), &hit));
    assert_true(handle_equal(hit.body, box));
    EXPECT_NEAR(hit.fraction * 20, 10.2 - sqrt(2), 1e-5);
    EXPECT_NEAR_V3(hit.normal, v3(sqrtf(0.5f), 0, -sqrtf(0.5f)), 1e-5f);
    assert_true(physics_cast_ray(physics, v3(0, 1.06f, 0), v3(20, 1.06f, 0), &hit) &&
                handle_equal(hit.body, ball));
    EXPECT_NEAR_V3(hit.point, v3(8.92f, 1.06f, 0), 1e-4f);
    for (int side = -1; side <= 1; side += 2) { // Through a corner that six triangles share.
        assert_true(physics_cast_ray(physics, v3(0, 5 + side, 0), v3(0, 5 - 9 * side, 0), &hit) &&
                    handle_equal(hit.body, roof));
        EXPECT_NEAR(hit.fraction, 0.1, 1e-6);
        EXPECT_NEAR_V3(hit.normal, v3(0, side, 0), 1e-6f);
    }
    assert_false(physics_cast_ray(physics, v3(0, 3, 0), v3(0, 3, 100), &hit));
    physics_destroy(physics);
}

TEST(a_swept_shape_stops_where_it_first_touches) {
    Random random = random_stream(7, 0);
    Physics *physics = scene_create();
    Vec3 half = v3(1, 0.5f, 2);
    scene_add(physics, scene_box_shape(half.x, half.y, half.z), MOTION_STATIC, rigid_identity());
    for (int trial = 0; trial < 300; trial++) {
        Vec3 away = v3(random_between(&random, -1, 1), random_between(&random, -1, 1),
                       random_between(&random, -1, 1));
        Rigid pose = {quat_about((float)trial, v3(1, 2, 3)), v3_scale(v3_direction(away, X), 6)};
        CastHit hit;
        assert_true(physics_cast_shape(physics, &CHARACTER, pose, v3(0, 0, 0), &hit));
        pose.position = v3_scale(pose.position, 1 - hit.fraction);
        float least = INFINITY;
        for (int i = -200; i <= 200; i++) {
            Vec3 point = rigid_point(pose, v3(0, CHARACTER.half_length * i / 200, 0));
            least = fminf(least, v3_distance(point, v3_max(v3_negate(half), v3_min(point, half))));
        }
        EXPECT_NEAR(least, CHARACTER.radius, 2e-4);
    }
    CastHit hit;
    assert_true(physics_cast_shape(physics, &CUBE, (Rigid){quat_about(PI / 4, Z), v3(0, 2, 0)},
                                   v3(0, 0, 0), &hit));
    EXPECT_NEAR(2 - 2 * hit.fraction, 0.5 + 0.1 * sqrt(2), 1e-4);
    physics_destroy(physics);
}

TEST(a_sweep_at_one_body_passes_the_others) {
    Physics *physics = scene_create();
    scene_add(physics, CUBE, MOTION_STATIC, scene_at(1, 0, 0));
    Handle far = scene_add(physics, CUBE, MOTION_KINEMATIC, scene_at(2, 5, 0));
    physics_body_move(physics, far, scene_at(2, 0, 0));
    CastHit hit;
    assert_true(physics_cast_shape_at(physics, far, &BALL, rigid_identity(), v3(4, 0, 0), &hit));
    EXPECT_NEAR(hit.fraction * 4, 1.8, 1e-3);
    physics_body_destroy(physics, far);
    assert_false(physics_cast_shape_at(physics, far, &BALL, rigid_identity(), v3(4, 0, 0), &hit));
    physics_destroy(physics);
}

TEST(a_sweep_slides_along_a_floor_and_is_stopped_by_a_step) {
    for (int trial = 0; trial < 4; trial++) {
        Physics *physics = create_seamed_floor(trial % 2);
        scene_add(physics, scene_box_shape(1, 0.25f, 9), MOTION_STATIC, scene_at(6, 0.25f, 0));
        Shape shape = trial < 2 ? CHARACTER : scene_box_shape(0.3f, 0.9f, 0.3f);
        Rigid standing = scene_at(-5.03f, 0.9f, 0.1f);
        CastHit hit;
        assert_false(physics_cast_shape(physics, &shape, standing, v3(4, 0.9f, 2), &hit));
        assert_false(physics_cast_shape(physics, &shape, standing, v3(-5, 2, 0), &hit));
        assert_true(physics_cast_shape(physics, &shape, standing, v3(-5, 0.8f, 0), &hit));
        EXPECT_NEAR(hit.fraction, 0, 1e-3);
        EXPECT_NEAR_V3(hit.normal, Y, 0.02f);
        assert_true(physics_cast_shape(physics, &shape, standing, v3(4.97f, 0.9f, 0.1f), &hit));
        EXPECT_NEAR(hit.fraction * 10, 10.03 - 0.3, 1e-3);
        EXPECT_NEAR_V3(hit.normal, v3(-1, 0, 0), 1e-3f);
        physics_destroy(physics);
    }
}

TEST(bad_definitions_and_stale_handles_are_refused) {
    Physics *physics = physics_create(
        &(PhysicsDef){&test_allocator, v3(0, 0, 0), 1, 1, 1, NULL, 0, scene_back_end});
    Handle handle;
    Error error;
    BodyDef def = {.shape = {.kind = SHAPE_MESH,
                             .vertices = &X,
                             .indices = (uint32_t[]){0, 0, 1},
                             .vertex_count = 1,
                             .index_count = 3},
                   .pose = rigid_identity()};
    assert_false(physics_body_create(physics, &def, &handle, &error));
    EXPECT_CONTAINS(error.message, "index");
    Creature human = creature_make(CREATURE_HUMAN, 1, rigid_identity());
    human.links[3].parent = 7;
    assert_false(physics_ragdoll_create(physics, human.links, human.link_count, &handle, &error));
    EXPECT_CONTAINS(error.message, "link 3");
    def.shape = CUBE;
    Handle first = add(physics, def);
    assert_false(physics_body_create(physics, &def, &handle, &error));
    assert_int_equal(error.code, GORE_LIMIT_REACHED);
    physics_body_destroy(physics, first);
    add(physics, def);
    physics_body_destroy(physics, first);
    assert_int_equal(physics_counts(physics).bodies, 1);
    assert_false(physics_state(physics, (Target){first, NO_LINK}, &(RigidBodyState){0}));
    assert_false(physics_constraint_create(physics, &(ConstraintDef){.a = {first, NO_LINK}},
                                           &handle, &error));
    assert_int_equal(error.code, GORE_STALE_ID);
    physics_destroy(physics);
}

TEST(running_out_of_memory_at_any_point_leaks_nothing) {
    const Vec3 corners[] = {{{-9, 0, -9}}, {{0, 0, 9}}, {{9, 0, -9}}};
    BodyDef floor = {.shape = {.kind = SHAPE_MESH,
                               .vertices = corners,
                               .indices = (uint32_t[]){0, 1, 2},
                               .vertex_count = 3,
                               .index_count = 3},
                     .pose = rigid_identity()};
    Creature human = creature_make(CREATURE_HUMAN, 1, rigid_identity());
    bool starved = true;
    for (long allowed = 0; starved; allowed++) {
        CountingAllocator counter;
        counting_allocator_start(&counter, allowed);
        Physics *physics = physics_create(
            &(PhysicsDef){&counter.allocator, v3(0, -9, 0), 1, 1, 1, NULL, 0, scene_back_end});
        Handle handle;
        Error error = {.code = GORE_OUT_OF_MEMORY};
        if (physics && physics_body_create(physics, &floor, &handle, &error) &&
            physics_ragdoll_create(physics, human.links, human.link_count, &handle, &error))
            scene_run(physics, 40);
        assert_int_equal(error.code, GORE_OUT_OF_MEMORY);
        physics_destroy(physics);
        assert_int_equal(counter.live_blocks, 0);
        starved = counter.successes_left == 0;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(props_rest_on_small_and_huge_ground_alike),
        cmocka_unit_test(a_stack_of_crates_stands),
        cmocka_unit_test(friction_and_restitution_follow_their_laws),
        cmocka_unit_test(nothing_trips_on_the_seams_of_a_floor),
        cmocka_unit_test(fast_props_stop_at_a_thin_floor_and_pass_a_near_miss),
        cmocka_unit_test(a_large_box_flies_over_a_step_that_it_clears),
        cmocka_unit_test(moving_boxes_and_meshes_wake_and_carry_their_load),
        cmocka_unit_test(a_moving_mesh_pushes_a_resting_prop),
        cmocka_unit_test(each_constraint_leaves_its_own_freedom),
        cmocka_unit_test(a_constraint_breaks_at_its_strength),
        cmocka_unit_test(a_constraint_moves_to_another_target_and_goes_with_it),
        cmocka_unit_test(rays_find_the_nearest_surface_exactly),
        cmocka_unit_test(a_swept_shape_stops_where_it_first_touches),
        cmocka_unit_test(a_sweep_at_one_body_passes_the_others),
        cmocka_unit_test(a_sweep_slides_along_a_floor_and_is_stopped_by_a_step),
        cmocka_unit_test(bad_definitions_and_stale_handles_are_refused),
        cmocka_unit_test(running_out_of_memory_at_any_point_leaks_nothing),
    };
    return scene_test_on_both(tests, COUNT_OF(tests));
}
