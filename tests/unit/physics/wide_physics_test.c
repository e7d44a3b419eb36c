// A step's results depend on neither the width of its lanes, nor its threads, nor distant bodies.
#include "base/random.h"
#include "platform/thread_pool.h"
#include "tests/support/physics/physics_scene.h"

enum { CROWD = 48, PROPS = 6, STEPS = 150 };

typedef struct Setup {
    int max_lanes;
    int threads;
    int distant_count; ///< Humans far away, which share batches with the crowd.
} Setup;

typedef struct MixedScene {
    Physics *physics;
    Creature crowd[CROWD];
    Handle props[PROPS], truck;
} MixedScene;

static void add_distant_human(Physics *physics, int index) {
    Creature far = creature_make(CREATURE_HUMAN, 1, scene_at(60, 1, 3 * (float)index - 60));
    creature_spawn(physics, &far);
}

/// Every kind of creature falls in heaps on a mesh and a box, among props, ropes and a truck.
static void start_scene(MixedScene *scene, int distant_count) {
    Physics *physics = scene->physics;
    Random random = random_stream(9, 0);
    scene_add(physics, scene_box_shape(90, 1, 90), MOTION_STATIC, scene_at(0, -1.2f, 0));
    scene_add_grid(physics, 4, 16, MOTION_STATIC, rigid_identity());
    scene->truck =
        scene_add(physics, scene_box_shape(1, 1, 1), MOTION_KINEMATIC, scene_at(0, 1, -9));
    for (int i = 0; i < CROWD; i++) {
        Rigid pose = {quat_about(random_between(&random, 0, 6), v3(0, 1, 0)),
                      v3(3 * (float)(i % 4) - 4, 0.3f * (float)i / 4, 3 * (float)(i % 3) - 3)};
        scene->crowd[i] = creature_make((CreatureKind)(i * 7 / 5 % CREATURE_KIND_COUNT), 1, pose);
        creature_spawn(physics, &scene->crowd[i]);
        if (i < distant_count) add_distant_human(physics, i);
    }
    for (int i = 0; i < PROPS; i++) {
        Rigid pose = scene_at(1.5f * (float)i - 4, 5, 0);
        scene->props[i] =
            scene_add(physics, scene_box_shape(0.2f, 0.3f, 0.2f), MOTION_DYNAMIC, pose);
        ConstraintDef rope = {.kind = CONSTRAINT_ROPE,
                              .a = {scene->props[i], NO_LINK},
                              .b = {scene->crowd[i].handle, 0},
                              .point = pose.position,
                              .other_point = scene->crowd[i].links[0].pose.position,
                              .length = 3,
                              .strength = INFINITY};
        assert_true(physics_constraint_create(physics, &rope, &(Handle){0}, &(Error){0}));
    }
}

static uint64_t run_scene(Setup setup) {
    ThreadPool *pool = thread_pool_create(&test_allocator, setup.threads);
    const Jobs *jobs = thread_pool_jobs(pool);
    MixedScene *scene = MEMORY_NEW(&test_allocator, MixedScene, 1);
    EXPECT(jobs && scene, "out of memory");
    scene->physics =
        physics_create(&(PhysicsDef){&test_allocator, v3(0, -TEST_GRAVITY, 0), 16, 2 * CROWD, PROPS,
                                     jobs, setup.max_lanes, GORE_PHYSICS_WIDE});
    start_scene(scene, setup.distant_count);
    uint64_t hash = 0;
    for (int step = 0; step < STEPS; step++) {
        float driven = 0.3f * fmaxf((float)step - 100, 0);
        physics_body_move(scene->physics, scene->truck, scene_at(0, 1, driven - 9));
        physics_step(scene->physics);
    }
    for (int i = 0; i < CROWD; i++) {
        for (int link = 0; link < scene->crowd[i].link_count; link++) {
            Rigid pose = scene_state(scene->physics, scene->crowd[i].handle, link).pose;
            EXPECT(pose.position.y > -0.5f, "%d fell to %g", i, pose.position.y);
            hash = hash_bytes(&pose, sizeof pose, hash);
        }
    }
    physics_destroy(scene->physics);
    memory_free(&test_allocator, scene);
    thread_pool_destroy(pool);
    return hash;
}

TEST(any_number_of_lanes_gives_the_same_bits) {
    uint64_t portable = run_scene((Setup){4, 1, 0});
    assert_int_equal(run_scene((Setup){8, 1, 0}), portable);
    assert_int_equal(run_scene((Setup){16, 1, 0}), portable);
}

TEST(any_number_of_threads_gives_the_same_bits) {
    uint64_t alone = run_scene((Setup){0, 1, 0});
    assert_int_equal(run_scene((Setup){0, 2, 0}), alone);
    assert_int_equal(run_scene((Setup){0, 7, 0}), alone);
}

TEST(distant_ragdolls_change_nothing) {
    assert_int_equal(run_scene((Setup){0, 1, 30}), run_scene((Setup){0, 1, 0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_lanes_gives_the_same_bits),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bits),
        cmocka_unit_test(distant_ragdolls_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
