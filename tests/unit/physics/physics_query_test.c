// Layers, casts through several bodies, overlaps, and moving things without a step.
#include "tests/support/physics/physics_scene.h"

static const Shape BALL = {.kind = SHAPE_SPHERE, .radius = 0.5f};

static Handle add_slab(Physics *physics, float y, uint32_t ignored_layers) {
    BodyDef def = {.shape = scene_box_shape(5, 0.25f, 5),
                   .pose = scene_at(0, y - 0.25f, 0),
                   .friction = 0.8f,
                   .ignored_layers = ignored_layers};
    Handle body;
    Error error;
    EXPECT(physics_body_create(physics, &def, &body, &error), "%s", error.message);
    return body;
}

static Creature spawn_human(Physics *physics, float y) {
    Creature human = creature_make(CREATURE_HUMAN, 1, scene_at(0, y, 0));
    creature_spawn(physics, &human);
    creature_push(physics, &human, HUMAN_HEAD, v3(0, 0, 10));
    return human;
}

TEST(ragdolls_and_props_each_fall_through_what_is_not_on_their_layer) {
    Physics *physics = scene_with_ground();
    add_slab(physics, 4, GORE_LAYER_CORPSES);
    add_slab(physics, 2, GORE_LAYER_PROPS);
    Creature human = spawn_human(physics, 4.5f);
    Handle high = scene_add(physics, BALL, MOTION_DYNAMIC, scene_at(4, 5, 0));
    Handle low = scene_add(physics, BALL, MOTION_DYNAMIC, scene_at(-4, 2.8f, 0));
    scene_run(physics, 4 * STEPS_PER_SECOND);
    EXPECT_NEAR(creature_report(physics, &human).bounds.low.y, 2, 0.02);
    EXPECT_NEAR(scene_state(physics, high, NO_LINK).pose.position.y, 4.5, 0.02);
    EXPECT_NEAR(scene_state(physics, low, NO_LINK).pose.position.y, 0.5, 0.02);
    physics_destroy(physics);
}

TEST(a_cast_lists_the_nearest_bodies_on_its_layers_in_order) {
    Physics *physics = scene_create();
    const float heights[] = {4, 8, 2, 6};
    for (int i = 0; i < 4; i++) add_slab(physics, heights[i], i == 3 ? GORE_LAYER_SHOTS : 0);
    CastHit hits[4];
    CastDef def = {NULL, scene_at(0, 10, 0), v3(0, 0, 0), GORE_LAYER_CASTS};
    assert_int_equal(physics_cast(physics, &def, hits, 4), 4);
    for (int i = 0; i < 4; i++) EXPECT_NEAR(hits[i].point.y, 8 - 2 * i, 1e-4);
    def.shape = &BALL;
    def.layers = GORE_LAYER_SHOTS;
    assert_int_equal(physics_cast(physics, &def, hits, 2), 2);
    EXPECT_NEAR(hits[0].fraction, 0.15, 1e-3);
    EXPECT_NEAR(hits[1].fraction, 0.55, 1e-3);
    physics_destroy(physics);
}

TEST(a_shape_overlaps_what_it_touches_and_what_it_is_inside) {
    Physics *physics = scene_create();
    Handle slab = add_slab(physics, 0, GORE_LAYER_SHOTS);
    Handle grid = scene_add_grid(physics, 10, 20, MOTION_STATIC, scene_at(0, 3, 0));
    const Shape point = {.kind = SHAPE_SPHERE}, cube = scene_box_shape(1, 2, 1);
    const uint32_t casts = GORE_LAYER_CASTS;
    CastHit hits[2];
    assert_int_equal(physics_overlap(physics, &BALL, scene_at(0, 0.51f, 0), casts, hits, 2), 0);
    assert_int_equal(physics_overlap(physics, &BALL, scene_at(0, 0.49f, 0), casts, hits, 2), 1);
    EXPECT_NEAR_V3(hits[0].normal, v3(0, 1, 0), 1e-4f);
    assert_int_equal(physics_overlap(physics, &point, scene_at(1, -0.1f, 0), casts, hits, 2), 1);
    assert_int_equal(physics_overlap(physics, &cube, scene_at(0, 1.5f, 0), casts, hits, 2), 2);
    assert_true(handle_equal(hits[0].body, slab) && handle_equal(hits[1].body, grid));
    assert_int_equal(
        physics_overlap(physics, &cube, scene_at(0, 1.5f, 0), GORE_LAYER_SHOTS, hits, 2), 1);
    physics_destroy(physics);
}

TEST(a_translated_world_sleeps_on_and_keeps_its_anchors) {
    Physics *physics = scene_with_ground();
    Creature human = spawn_human(physics, 0);
    Handle bob = scene_add(physics, BALL, MOTION_DYNAMIC, scene_at(5, 3, 0)), rope;
    Error error;
    ConstraintDef def = {CONSTRAINT_ROPE,      .a = {bob, NO_LINK},        .b = {.link = NO_LINK},
                         .point = v3(5, 3, 0), .other_point = v3(5, 5, 0), .length = 2,
                         .strength = INFINITY};
    assert_true(physics_constraint_create(physics, &def, &rope, &error));
    assert_true(creature_settle(physics, &human, 10) < 10);
    Vec3 offset = v3(-300, 40, 100), before = creature_report(physics, &human).center;
    physics_translate(physics, offset);
    physics_apply_impulse(physics, (Target){bob, NO_LINK}, v3(0, -1, 0), v3(-295, 43, 100));
    scene_run(physics, STEPS_PER_SECOND);
    assert_true(physics_ragdoll_is_asleep(physics, human.handle));
    EXPECT_NEAR_V3(creature_report(physics, &human).center, v3_add(before, offset), 1e-3f);
    EXPECT_NEAR_V3(scene_state(physics, bob, NO_LINK).pose.position, v3(-295, 43, 100), 0.01f);
    CastHit floor;
    assert_true(physics_cast_ray(physics, v3(-300, 45, 103), v3(-300, 35, 103), &floor));
    EXPECT_NEAR(floor.point.y, 40, 1e-3);
    physics_destroy(physics);
}

TEST(a_moved_ragdoll_wakes_and_lands_where_it_was_put) {
    Physics *physics = scene_with_ground();
    Creature human = spawn_human(physics, 0);
    assert_true(creature_settle(physics, &human, 10) < 10);
    Rigid motion = {quat_about(PI / 2, v3(0, 1, 0)), v3(3, 0.1f, 0)};
    Vec3 wanted = rigid_point(motion, creature_report(physics, &human).center);
    physics_ragdoll_move(physics, human.handle, motion);
    EXPECT_NEAR_V3(creature_report(physics, &human).center, wanted, 1e-4f);
    scene_run(physics, STEPS_PER_SECOND);
    EXPECT_NEAR_V3(creature_report(physics, &human).center, v3_sub(wanted, v3(0, 0.1f, 0)), 0.05f);
    physics_destroy(physics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ragdolls_and_props_each_fall_through_what_is_not_on_their_layer),
        cmocka_unit_test(a_cast_lists_the_nearest_bodies_on_its_layers_in_order),
        cmocka_unit_test(a_shape_overlaps_what_it_touches_and_what_it_is_inside),
        cmocka_unit_test(a_translated_world_sleeps_on_and_keeps_its_anchors),
        cmocka_unit_test(a_moved_ragdoll_wakes_and_lands_where_it_was_put),
    };
    return scene_test_on_both(tests, COUNT_OF(tests));
}
