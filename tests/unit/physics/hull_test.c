#include "physics/hull.h"

#include "base/random.h"
#include "tests/support/testing.h"

static Vec3 random_vector(Random *random, float reach) {
    Vec3 v;
    for (int a = 0; a < 3; a++) v.raw[a] = random_between(random, -reach, reach);
    return v;
}

static float height_above(const Hull *hull, Vec3 point) {
    float height = -INFINITY;
    for (int i = 0; i < hull->plane_count; i++)
        height = fmaxf(height, plane_distance(hull->planes[i], point));
    return height;
}

/// A 2 x 4 x 6 box, given as a lattice of points on it and in it.
static Hull lattice_box(Arena *arena, Rigid pose) {
    Vec3 points[125];
    int count = 0;
    for (int x = -2; x <= 2; x++)
        for (int y = -2; y <= 2; y++)
            for (int z = -2; z <= 2; z++)
                points[count++] = rigid_point(pose, v3(x * 0.5f, y, z * 1.5f));
    Hull hull;
    assert_true(hull_build(arena, points, count, &hull));
    return hull;
}

TEST(a_box_has_six_planes_and_its_own_volume) {
    Arena arena = {.allocator = &test_allocator};
    Rigid pose = {quat_about(0.7f, v3(1, 2, 3)), v3(5, 6, 7)};
    Hull hull = lattice_box(&arena, pose);
    assert_int_equal(hull.plane_count, 6);
    EXPECT_NEAR(hull.volume, 48, 1e-3);
    EXPECT_NEAR(hull.radius, sqrt(14), 1e-4);
    EXPECT_NEAR_V3(hull.center, pose.position, 1e-4f);
    arena_free(&arena);
}

TEST(a_hull_holds_all_its_points_whatever_their_shape) {
    Arena arena = {.allocator = &test_allocator};
    Random random = random_stream(1, 0);
    const float sizes[] = {0, 1e-4f, 0.002f, 0.1f, 1, 30};
    for (int trial = 0; trial < 648; trial++) {
        Vec3 size = v3(sizes[trial % 6], sizes[trial / 6 % 6], sizes[trial / 36 % 6]), points[300];
        Rigid pose = {quat_about((float)trial, v3(1, 2, 3)), random_vector(&random, 2)};
        int count = 1 + (int)(random_next(&random) % (trial < 216 ? 8 : 300));
        for (int i = 0; i < count; i++) {
            Vec3 unit = v3_direction(random_vector(&random, 1), v3(1, 0, 0));
            points[i] = rigid_point(pose, glms_vec3_mul(unit, size));
        }
        Hull hull;
        assert_true(hull_build(&arena, points, count, &hull));
        EXPECT(hull.point_count >= 4 && hull.point_count <= HULL_MAX_POINTS, "trial %d", trial);
        EXPECT(hull.volume > 0 && height_above(&hull, hull.center) < 0, "trial %d", trial);
        float slack = 1e-5f + 1e-4f * v3_length(size);
        for (int i = 0; i < count; i++) {
            EXPECT(height_above(&hull, points[i]) < slack, "trial %d", trial);
            EXPECT(v3_distance(points[i], hull.center) < hull.radius + slack, "trial %d", trial);
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

TEST(a_ball_of_many_points_stays_close_to_its_size) {
    Arena arena = {.allocator = &test_allocator};
    Random random = random_stream(2, 0);
    Vec3 points[500];
    for (int i = 0; i < 500; i++) points[i] = v3_direction(random_vector(&random, 1), v3(1, 0, 0));
    Hull hull;
    assert_true(hull_build(&arena, points, 500, &hull));
    for (int i = 0; i < 200; i++) {
        HullInterval span;
        Vec3 direction = v3_direction(random_vector(&random, 1), v3(1, 0, 0));
        assert_true(hull_clip_line(&hull, v3(0, 0, 0), direction, &span));
        EXPECT_NEAR(span.exit, 1.03, 0.07);
    }
    arena_free(&arena);
}

TEST(a_line_enters_and_leaves_through_the_right_faces) {
    Arena arena = {.allocator = &test_allocator};
    Hull hull = lattice_box(&arena, rigid_identity());
    HullInterval span;
    assert_true(hull_clip_line(&hull, v3(-5, 1, 1), v3(2, 0, 0), &span));
    EXPECT_NEAR(span.enter, 2, 1e-4);
    EXPECT_NEAR(span.exit, 3, 1e-4);
    EXPECT_NEAR_V3(span.enter_normal, v3(-1, 0, 0), 1e-4f);
    EXPECT_NEAR_V3(span.exit_normal, v3(1, 0, 0), 1e-4f);
    assert_false(hull_clip_line(&hull, v3(-5, 2.01f, 1), v3(2, 0, 0), &span));
    arena_free(&arena);
}

TEST(a_sphere_stops_at_its_radius_from_faces_edges_and_corners) {
    Arena arena = {.allocator = &test_allocator};
    Hull hull = lattice_box(&arena, rigid_identity());
    Random random = random_stream(3, 0);
    Vec3 half = v3(1, 2, 3), normal;
    for (int trial = 0; trial < 500; trial++) {
        Vec3 from = v3_scale(v3_direction(random_vector(&random, 1), half), 9);
        Vec3 travel = v3_sub(glms_vec3_mul(random_vector(&random, 1), half), from);
        float fraction;
        assert_true(hull_cast_sphere(&hull, from, travel, 0.8f, &fraction, &normal));
        Vec3 center = v3_add_scaled(from, travel, fraction);
        Vec3 away = v3_sub(center, v3_max(v3_negate(half), v3_min(center, half)));
        EXPECT_NEAR_V3(away, v3_scale(normal, 0.8f), 1e-3f);
    }
    float fraction;
    // It passes 0.85 from an edge, though only 0.6 from either face's plane.
    assert_false(
        hull_cast_sphere(&hull, v3(1.6f, 2.6f, -9), v3(0, 0, 20), 0.8f, &fraction, &normal));
    assert_true(hull_cast_sphere(&hull, v3(1.5f, 0, 0), v3(1, 0, 0), 0.8f, &fraction, &normal));
    EXPECT_NEAR(fraction, 0, 0);
    arena_free(&arena);
}

TEST(running_out_of_memory_leaks_nothing) {
    bool built = false;
    for (long allowed = 0; !built; allowed++) {
        CountingAllocator counter;
        counting_allocator_start(&counter, allowed);
        Arena arena = {.allocator = &counter.allocator};
        Hull hull;
        built = hull_build(&arena, &(Vec3){{1, 2, 3}}, 1, &hull);
        if (built) EXPECT_NEAR(hull.volume, 1e-9, 1e-11);
        arena_free(&arena);
        assert_int_equal(counter.live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_has_six_planes_and_its_own_volume),
        cmocka_unit_test(a_hull_holds_all_its_points_whatever_their_shape),
        cmocka_unit_test(a_ball_of_many_points_stays_close_to_its_size),
        cmocka_unit_test(a_line_enters_and_leaves_through_the_right_faces),
        cmocka_unit_test(a_sphere_stops_at_its_radius_from_faces_edges_and_corners),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
