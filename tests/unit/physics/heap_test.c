// Heaps: what wakes in one that is asleep, and large ones on several threads.
#include "base/random.h"
#include "platform/thread_pool.h"
#include "tests/support/physics/physics_scene.h"

enum { MAX_HUMANS = 64 };

typedef struct Heap {
    ThreadPool *pool;
    Physics *physics;
    Creature humans[MAX_HUMANS];
    int count;
} Heap;

/// Humans lie in layers of `per_layer`, each layer across the last and just above it.
static Heap *heap_create(int count, int per_layer, int threads, int max_lanes) {
    Heap *heap = MEMORY_NEW(&test_allocator, Heap, 1);
    EXPECT(heap, "out of memory");
    heap->pool = thread_pool_create(&test_allocator, threads);
    heap->physics = physics_create(&(PhysicsDef){.allocator = &test_allocator,
                                                 .gravity = v3(0, -TEST_GRAVITY, 0),
                                                 .max_bodies = 1,
                                                 .max_ragdolls = MAX_HUMANS,
                                                 .jobs = thread_pool_jobs(heap->pool),
                                                 .max_lanes = max_lanes,
                                                 .back_end = scene_back_end});
    scene_add(heap->physics, scene_box_shape(20, 1, 20), MOTION_STATIC, scene_at(0, -1, 0));
    Random random = random_stream(3, 0);
    for (heap->count = 0; heap->count < count; heap->count++) {
        int layer = heap->count / per_layer;
        float along = 0.7f * ((float)(heap->count % per_layer) - (float)(per_layer - 1) / 2);
        float heading = 0.5f * (float)(layer % 2) + random_between(&random, -0.1f, 0.1f);
        Quat lying =
            quat_multiply(quat_about(heading, v3(0, 1, 0)), quat_about(PI / 2, v3(1, 0, 0)));
        Rigid middle = {lying, v3(along, 0.2f + 0.35f * (float)layer, 0)};
        Creature *human = &heap->humans[heap->count];
        *human = creature_make(CREATURE_HUMAN, 1, rigid_multiply(middle, scene_at(0, -1, 0)));
        creature_spawn(heap->physics, human);
    }
    return heap;
}

static void heap_destroy(Heap *heap) {
    physics_destroy(heap->physics);
    thread_pool_destroy(heap->pool);
    memory_free(&test_allocator, heap);
}

/// Steps until all sleep, and returns the most that were awake at once.
static int settle(Heap *heap) {
    int most_awake = 0;
    for (int step = 0; physics_counts(heap->physics).awake_ragdolls > 0; step++) {
        EXPECT(step < 10 * STEPS_PER_SECOND, "the heap never fell asleep");
        physics_step(heap->physics);
        int awake = physics_counts(heap->physics).awake_ragdolls;
        if (awake > most_awake) most_awake = awake;
    }
    return most_awake;
}

TEST(a_shot_into_a_sleeping_heap_wakes_only_its_neighbours) {
    Heap *heap = heap_create(24, 6, 1, 0);
    settle(heap);
    for (int struck = 2; struck < heap->count; struck += 6) {
        creature_push(heap->physics, &heap->humans[struck], HUMAN_CHEST, v3(0, 0, 15));
        int woken = settle(heap);
        EXPECT(woken <= heap->count / 4, "a shot at %d woke %d", struck, woken);
    }
    heap_destroy(heap);
}

TEST(ragdolls_that_low_detail_left_inside_each_other_do_not_push_each_other_out) {
    Heap *heap = heap_create(12, 2, 1, 0);
    for (int i = 0; i < heap->count; i++)
        physics_ragdoll_set_low_detail(heap->physics, heap->humans[i].handle, true);
    settle(heap);
    for (int i = 0; i < heap->count; i++)
        physics_ragdoll_set_low_detail(heap->physics, heap->humans[i].handle, false);
    // One is dragged through the rest, which lie in the same place.
    Vec3 before = creature_report(heap->physics, &heap->humans[0]).center;
    creature_push(heap->physics, &heap->humans[0], HUMAN_PELVIS, v3(0, 0, 150));
    int woken = settle(heap);
    EXPECT(woken <= 2, "it woke %d", woken);
    EXPECT(creature_report(heap->physics, &heap->humans[0]).center.z > before.z + 0.1f,
           "it is locked in");
    heap_destroy(heap);
}

TEST(a_sleeper_falls_when_the_one_under_it_is_dragged_away) {
    Heap *heap = heap_create(2, 1, 1, 0);
    const Creature *lower = &heap->humans[0], *upper = &heap->humans[1];
    settle(heap);
    float before = creature_report(heap->physics, upper).center.y;
    // Too slowly for any collision to wake the upper one.
    for (int step = 0; step < 6 * STEPS_PER_SECOND; step++) {
        for (int link = 0; link < lower->link_count; link++) {
            Vec3 velocity = scene_state(heap->physics, lower->handle, link).velocity;
            physics_add_velocity(heap->physics, (Target){lower->handle, link},
                                 v3(0, 0, 0.6f - velocity.z), v3(0, 0, 0));
        }
        physics_step(heap->physics);
    }
    CreatureReport above = creature_report(heap->physics, upper);
    EXPECT(above.center.y < before - 0.05f || above.center.z > 1, "it lies on nothing");
    heap_destroy(heap);
}

TEST(a_slow_push_passes_through_to_a_sleeping_crate) {
    Physics *physics = scene_with_ground();
    Shape crate = scene_box_shape(0.3f, 0.3f, 0.3f);
    Handle near = scene_add(physics, crate, MOTION_DYNAMIC, scene_at(0, 0.3f, 0));
    Handle far = scene_add(physics, crate, MOTION_DYNAMIC, scene_at(0.7f, 0.3f, 0));
    scene_run(physics, STEPS_PER_SECOND);
    for (int step = 0; step < 3 * STEPS_PER_SECOND; step++) {
        float speed = scene_state(physics, near, NO_LINK).velocity.x;
        physics_add_velocity(physics, (Target){near, NO_LINK}, v3(0.6f - speed, 0, 0), v3(0, 0, 0));
        physics_step(physics);
    }
    EXPECT(scene_state(physics, far, NO_LINK).pose.position.x > 1, "it stood like a wall");
    physics_destroy(physics);
}

/// 64 humans fall into one island of 960 links. Returns a hash of their poses.
static uint64_t run_large_heap(int threads, int max_lanes) {
    Heap *heap = heap_create(MAX_HUMANS, 16, threads, max_lanes);
    scene_run(heap->physics, 45);
    uint64_t hash = 0;
    for (const Creature *human = heap->humans; human < heap->humans + heap->count; human++) {
        CreatureReport report = creature_report(heap->physics, human);
        EXPECT(report.joint_gap < 0.001f && report.excess < 0.15f, "a joint gave way");
        EXPECT(report.bounds.low.y > -0.02f, "one sank to %g", report.bounds.low.y);
        Vec3 chest = scene_state(heap->physics, human->handle, HUMAN_CHEST).pose.position;
        for (const Creature *other = heap->humans; other < human; other++) {
            Vec3 its = scene_state(heap->physics, other->handle, HUMAN_CHEST).pose.position;
            EXPECT(v3_distance(chest, its) > 0.24f, "two chests overlap");
        }
        hash = hash_bytes(&report.center, sizeof report.center, hash);
    }
    heap_destroy(heap);
    return hash;
}

TEST(a_large_heap_holds_and_gives_the_same_bits_on_any_threads_and_lanes) {
    uint64_t alone = run_large_heap(1, 0);
    assert_int_equal(run_large_heap(2, 8), alone);
    assert_int_equal(run_large_heap(5, 4), alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_into_a_sleeping_heap_wakes_only_its_neighbours),
        cmocka_unit_test(
            ragdolls_that_low_detail_left_inside_each_other_do_not_push_each_other_out),
        cmocka_unit_test(a_sleeper_falls_when_the_one_under_it_is_dragged_away),
        cmocka_unit_test(a_slow_push_passes_through_to_a_sleeping_crate),
        cmocka_unit_test(a_large_heap_holds_and_gives_the_same_bits_on_any_threads_and_lanes),
    };
    return scene_test_on_both(tests, COUNT_OF(tests));
}
