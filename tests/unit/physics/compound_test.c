// Bodies that are made of several boxes.
#include "tests/support/physics/physics_scene.h"

/// A top 0.1 m thick on two legs, 1 m tall in all, with its origin 0.7 m above its feet.
static Shape table(ChildBox boxes[3]) {
    boxes[0] = (ChildBox){scene_at(0, 0.25f, 0), v3(1, 0.05f, 0.5f)};
    boxes[1] = (ChildBox){scene_at(-0.95f, -0.25f, 0), v3(0.05f, 0.45f, 0.5f)};
    boxes[2] = (ChildBox){scene_at(0.95f, -0.25f, 0), v3(0.05f, 0.45f, 0.5f)};
    return (Shape){SHAPE_COMPOUND, .boxes = boxes, .box_count = 3};
}

TEST(a_table_stands_on_its_legs_over_one_ball_and_under_another) {
    Physics *physics = scene_with_ground();
    ChildBox boxes[3];
    const Shape ball = {SHAPE_SPHERE, .radius = 0.2f};
    Handle under = scene_add(physics, ball, MOTION_DYNAMIC, scene_at(0, 0.2f, 0));
    scene_add(physics, scene_box_shape(0.1f, 0.3f, 0.1f), MOTION_STATIC, scene_at(0.5f, 0.3f, 0));
    Handle body = scene_add(physics, table(boxes), MOTION_DYNAMIC, scene_at(0, 1, 0));
    Handle over =
        scene_add(physics, scene_box_shape(0.2f, 0.2f, 0.2f), MOTION_DYNAMIC, scene_at(0, 2, 0));
    scene_run(physics, 3 * STEPS_PER_SECOND);
    EXPECT_NEAR_V3(scene_state(physics, body, NO_LINK).pose.position, v3(0, 0.7f, 0), 0.02f);
    EXPECT_NEAR_V3(scene_state(physics, under, NO_LINK).pose.position, v3(0, 0.2f, 0), 0.01f);
    EXPECT_NEAR(scene_state(physics, over, NO_LINK).pose.position.y, 1.2, 0.02);
    assert_true(physics_is_asleep(physics, (Target){body, NO_LINK}));
    CastHit hit;
    assert_false(physics_cast_ray(physics, v3(0, 0.7f, 3), v3(0, 0.7f, -3), &hit));
    assert_true(physics_cast_ray(physics, v3(0, 0.7f, 0), v3(3, 0.7f, 0), &hit));
    EXPECT_NEAR(hit.point.x, 0.9, 0.02);
    physics_destroy(physics);
}

TEST(a_dumbbell_has_the_inertia_of_its_weights) {
    Physics *physics = scene_create();
    const ChildBox weights[] = {{scene_at(-1, 0, 0), v3(0.1f, 0.1f, 0.1f)},
                                {scene_at(1, 0, 0), v3(0.1f, 0.1f, 0.1f)}};
    Handle body = scene_add(physics, (Shape){SHAPE_COMPOUND, .boxes = weights, .box_count = 2},
                            MOTION_DYNAMIC, scene_at(0, 0, 0));
    physics_apply_impulse(physics, (Target){body, NO_LINK}, v3(0, 10, 0), v3(1, 0, 0));
    // I = m * (r^2 + side^2 / 6), for 10 kg.
    EXPECT_NEAR(scene_state(physics, body, NO_LINK).spin.z, 10 / (10 * (1 + 0.04 / 6)), 1e-3);
    physics_destroy(physics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_stands_on_its_legs_over_one_ball_and_under_another),
        cmocka_unit_test(a_dumbbell_has_the_inertia_of_its_weights),
    };
    return scene_test_on_both(tests, COUNT_OF(tests));
}
