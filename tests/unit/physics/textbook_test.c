// Motions with known answers. Each back end must agree with the textbook, and with the other.
#include "tests/support/physics/physics_scene.h"

static const Vec3 X = {{1, 0, 0}}, Z = {{0, 0, 1}};
static const Shape BALL = {.kind = SHAPE_SPHERE, .radius = 0.1f};
static const double g = TEST_GRAVITY, step_seconds = PHYSICS_STEP_SECONDS;

/// Runs in a new world, and returns one measurement.
typedef double Experiment(Physics *physics, float parameter);

/// `tolerance` is against the textbook, and `apart` is between the back ends.
static void compare(Experiment *experiment, float parameter, double expected, double tolerance,
                    double apart) {
    double results[2];
    for (int i = 0; i < COUNT_OF(results); i++) {
        scene_back_end = (GorePhysics)i;
        Physics *physics = scene_create();
        results[i] = experiment(physics, parameter);
        physics_destroy(physics);
        EXPECT(fabs(results[i] - expected) <= tolerance, "at %g, %s gives %g and not %g", parameter,
               physics_names[i], results[i], expected);
    }
    EXPECT_NEAR(results[GORE_PHYSICS_BULLET], results[GORE_PHYSICS_WIDE], apart);
}

static Handle add(Physics *physics, BodyDef def) {
    Handle body;
    Error error;
    EXPECT(physics_body_create(physics, &def, &body, &error), "%s", error.message);
    return body;
}

static Handle add_ball(Physics *physics, Rigid pose, Vec3 velocity, float mass, float restitution) {
    return add(physics, (BodyDef){BALL, MOTION_DYNAMIC, pose, velocity, mass, 0, restitution, 0});
}

static RigidBodyState state_of(const Physics *physics, Handle body) {
    return scene_state(physics, body, NO_LINK);
}

/// The height of a tumbling ragdoll's centre after two seconds, from where it began.
static double throw_ragdoll(Physics *physics, float speed) {
    Creature human = creature_make(CREATURE_HUMAN, 1, rigid_identity());
    creature_set_velocity(&human, v3(3, speed, 0));
    creature_spawn(physics, &human);
    creature_push(physics, &human, HUMAN_HAND, v3(0, 0, 40));
    float start = creature_report(physics, &human).center.y;
    scene_run(physics, 2 * STEPS_PER_SECOND);
    return creature_report(physics, &human).center.y - start;
}

TEST(a_tumbling_ragdolls_centre_follows_a_parabola) {
    // Semi-implicit Euler falls further than g t² / 2, by g t dt / 2.
    compare(throw_ragdoll, 12, 12 * 2 - g * 2 * (2 + step_seconds) / 2, 0.002, 0.002);
}

/// The period of a 1 m pendulum that is let go at 10 degrees, over four swings.
static double swing(Physics *physics, float kind) {
    Vec3 start = v3(sinf(glm_rad(10)), -cosf(glm_rad(10)), 0);
    Handle bob = add_ball(physics, (Rigid){quat_identity(), start}, v3(0, 0, 0), 2, 0);
    ConstraintDef def = {(ConstraintKind)kind,
                         {{0, 0}, NO_LINK},
                         {bob, NO_LINK},
                         v3(0, 0, 0),
                         start,
                         Z,
                         1,
                         INFINITY};
    assert_true(physics_constraint_create(physics, &def, &(Handle){0}, &(Error){0}));
    double crossings[5], before = start.x;
    for (int step = 0, count = 0; count < COUNT_OF(crossings); step++) {
        EXPECT(step < 12 * STEPS_PER_SECOND, "it has stopped");
        physics_step(physics);
        double now = state_of(physics, bob).pose.position.x;
        if (before > 0 && now <= 0) crossings[count++] = step + before / (before - now);
        before = now;
    }
    return (crossings[4] - crossings[0]) / 4 * step_seconds;
}

TEST(a_pendulum_has_its_period) {
    // On a rod the ball turns too, which adds 2 r² / 5 to the length.
    double simple = 2 * PI / sqrt(g), physical = simple * sqrt(1 + 0.4 * 0.1 * 0.1);
    compare(swing, CONSTRAINT_ROPE, simple, 0.01, 0.002);
    compare(swing, CONSTRAINT_BALL, physical, 0.01, 0.002);
    compare(swing, CONSTRAINT_HINGE, physical, 0.01, 0.002);
}

/// The speed after a second on a slope of so many degrees, with a friction of 0.5.
static double descend(Physics *physics, Shape shape, float degrees) {
    Rigid slope = {quat_about(-glm_rad(degrees), Z), v3(0, 0, 0)};
    add(physics,
        (BodyDef){.shape = scene_box_shape(20, 0.5f, 20), .pose = slope, .friction = 0.5f});
    Handle body = add(physics, (BodyDef){.shape = shape,
                                         .motion = MOTION_DYNAMIC,
                                         .pose = rigid_multiply(slope, scene_at(0, 0.6f, 0)),
                                         .mass = 5,
                                         .friction = 0.5f});
    scene_run(physics, STEPS_PER_SECOND);
    return v3_dot(state_of(physics, body).velocity, quat_rotate(slope.rotation, X));
}

static double slide(Physics *physics, float degrees) {
    return descend(physics, scene_box_shape(0.3f, 0.1f, 0.3f), degrees);
}

static double roll(Physics *physics, float degrees) {
    return descend(physics, BALL, degrees);
}

TEST(a_block_holds_below_the_angle_of_friction_and_slides_above_it) {
    const float slopes[] = {15, 25, 28, 40}; // The angle of friction is 26.6 degrees.
    for (int i = 0; i < COUNT_OF(slopes); i++) {
        float angle = glm_rad(slopes[i]);
        compare(slide, slopes[i], fmax(g * (sinf(angle) - 0.5 * cosf(angle)), 0), 0.02, 0.02);
    }
}

TEST(a_ball_rolls_at_five_sevenths_of_a_frictionless_slide) {
    const double rolling_resistance = 0.03; // A prop's.
    float angle = glm_rad(20);
    compare(roll, 20, g * (sinf(angle) - rolling_resistance * cosf(angle)) * 5 / 7, 0.02, 0.02);
}

/// A ball of 1 kg at 6 m/s meets one of 3 kg. Returns the second's speed.
static double collide_balls(Physics *physics, float restitution) {
    Handle first = add_ball(physics, scene_at(-1, 0, 0), v3(6, 0, 0), 1, restitution);
    Handle second = add_ball(physics, scene_at(0, 0, 0), v3(0, 0, 0), 3, restitution);
    scene_run(physics, 20);
    float speed = state_of(physics, second).velocity.x;
    EXPECT_NEAR(state_of(physics, first).velocity.x + 3 * speed, 6, 1e-3);
    return speed;
}

TEST(colliding_balls_keep_their_momentum_and_part_by_their_restitution) {
    for (int i = 0; i <= 2; i++)
        compare(collide_balls, 0.5f * (float)i, 6 * (1 + 0.5 * i) / (1 + 3), 0.01, 0.01);
}

/// A ragdoll of 75 kg flies into a crate of 40. Returns the momentum that the two then have.
static double hit_crate(Physics *physics, float speed) {
    Creature human = creature_make(CREATURE_HUMAN, 1, scene_at(0, -1, -1));
    creature_set_velocity(&human, v3(0, 0, speed));
    creature_spawn(physics, &human);
    Handle crate = add(physics, (BodyDef){.shape = scene_box_shape(0.5f, 0.5f, 0.3f),
                                          .motion = MOTION_DYNAMIC,
                                          .pose = scene_at(0.1f, 0, 0),
                                          .mass = 40,
                                          .friction = 0.8f});
    scene_run(physics, 30);
    float taken = 40 * state_of(physics, crate).velocity.z;
    EXPECT(taken > 0.25f * 75 * speed, "the crate took only %g N·s", taken);
    return taken + creature_report(physics, &human).momentum.z;
}

TEST(a_ragdoll_and_a_crate_keep_their_momentum) {
    compare(hit_crate, 8, 75 * 8, 0.5, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tumbling_ragdolls_centre_follows_a_parabola),
        cmocka_unit_test(a_pendulum_has_its_period),
        cmocka_unit_test(a_block_holds_below_the_angle_of_friction_and_slides_above_it),
        cmocka_unit_test(a_ball_rolls_at_five_sevenths_of_a_frictionless_slide),
        cmocka_unit_test(colliding_balls_keep_their_momentum_and_part_by_their_restitution),
        cmocka_unit_test(a_ragdoll_and_a_crate_keep_their_momentum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
