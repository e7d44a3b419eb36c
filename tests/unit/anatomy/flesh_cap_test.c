// Caps over every kind of outline, on solids whose sections have known areas.
#include "anatomy/flesh/polygons/outline.h"
#include "tests/support/anatomy/flesh_measure.h"
#include "tests/support/anatomy/solid_body.h"
#include "tests/support/testing.h"

static const Vec3 up = {{0, 1, 0}};
/// Bumps add a little to a cap's area.
static const double bump_allowance = 0.04;

typedef struct Halves {
    int piece_count;
    double section_area;
} Halves;

/// Cuts and frees the solid. The pieces must be closed, and add up to it.
static Halves cut_closed(SolidBody *solid, Vec3 point, Vec3 normal) {
    FleshMeasure whole = measure_flesh(solid_body_finish(solid), solid->bind_skin);
    Separation separation =
        cut_along(solid->model->whole, solid->bind_skin, point, normal, &solid->scratch);
    FleshMeasure pieces = measure_parting(&separation, solid->bind_skin);
    EXPECT_NEAR(whole.open_length, 0, 0);
    EXPECT_NEAR(pieces.open_length, 0, 0);
    EXPECT_NEAR(pieces.volume, whole.volume, 1e-6);
    EXPECT_NEAR(pieces.skin_area, whole.skin_area, 1e-5);
    destroy_pieces(&separation);
    solid_body_free(solid);
    return (Halves){separation.piece_count, pieces.cap_area / 2};
}

static void expect_halves(Halves halves, int piece_count, double section_area) {
    assert_int_equal(halves.piece_count, piece_count);
    EXPECT(halves.section_area > 0.999 * section_area &&
               halves.section_area < (1 + bump_allowance) * section_area,
           "the cap's area is %g, but the section's is %g", halves.section_area, section_area);
}

static Halves cut_prism(const float (*outline)[2], int count) {
    SolidBody solid;
    solid_body_start(&solid, 1, 1);
    solid_body_add_prism(&solid, outline, count, 0, 1, 3, true);
    return cut_closed(&solid, v3(0, 0.5f, 0), up);
}

static void start_with_box(SolidBody *solid) {
    solid_body_start(solid, 1, 1);
    solid_body_add_box(solid, v3(-0.1f, 0, -0.1f), v3(0.1f, 1, 0.1f));
}

TEST(a_concave_outline_is_filled_and_no_more) {
    const float comb[][2] = {{0, 0},       {0, 0.3f},    {0.1f, 0.3f}, {0.1f, 0.1f},
                             {0.2f, 0.1f}, {0.2f, 0.3f}, {0.3f, 0.3f}, {0.3f, 0.1f},
                             {0.4f, 0.1f}, {0.4f, 0.3f}, {0.5f, 0.3f}, {0.5f, 0}};
    expect_halves(cut_prism(comb, COUNT_OF(comb)), 2, 0.5 * 0.3 - 2 * 0.1 * 0.2);
}

TEST(an_outline_that_touches_itself_is_filled) {
    const float hourglass[][2] = {{0, 0}, {-0.2f, 0.2f}, {0.2f, 0.2f},
                                  {0, 0}, {0.2f, -0.2f}, {-0.2f, -0.2f}};
    expect_halves(cut_prism(hourglass, COUNT_OF(hourglass)), 2, 2 * 0.04);
    const float keyhole[][2] = {{0, 0}, {0, 0.4f},    {0.4f, 0.4f}, {0.4f, 0},
                                {0, 0}, {0.3f, 0.1f}, {0.1f, 0.3f}};
    expect_halves(cut_prism(keyhole, COUNT_OF(keyhole)), 2, 0.16 - 0.04);
}

TEST(outlines_that_cross_themselves_are_still_closed) {
    Random random = random_stream(1, 0);
    for (int count = 4; count < 60; count++) {
        float scribble[60][2];
        for (int i = 0; i < count; i++) {
            // On a coarse grid, points also coincide and edges overlap.
            for (int axis = 0; axis < 2; axis++) {
                float value = random_between(&random, -4, 4);
                scribble[i][axis] = 0.05f * (count % 2 ? value : roundf(value));
            }
        }
        assert_true(cut_prism((const float(*)[2])scribble, count).piece_count >= 2);
    }
}

TEST(a_ring_keeps_its_hole) {
    SolidBody solid;
    solid_body_start(&solid, 1, 1);
    solid_body_add_torus(&solid, v3(0, 0.5f, 0), 0.3f, 0.1f);
    double polygon = 12 * sinf(2 * PI / 24); // The area of a 24-gon of radius 1.
    expect_halves(cut_closed(&solid, v3(0, 0.5f, 0), up), 2, polygon * (0.4 * 0.4 - 0.2 * 0.2));
}

TEST(cavities_and_what_is_in_them_each_get_their_own_outline) {
    SolidBody solid;
    solid_body_start(&solid, 1, 1);
    solid_body_add_box(&solid, v3(0, 0, 0), v3(1, 1, 0.5f));
    int first_cavity = solid.indices.count;
    for (int i = 0; i < 3; i++) {
        float left = 0.1f + 0.3f * (float)i;
        solid_body_add_box(&solid, v3(left, 0.1f, 0.1f), v3(left + 0.2f, 0.9f, 0.4f));
    }
    solid_body_turn_inside_out(&solid, first_cavity);
    solid_body_add_box(&solid, v3(0.45f, 0.2f, 0.2f), v3(0.55f, 0.8f, 0.3f));
    expect_halves(cut_closed(&solid, v3(0, 0.45f, 0), up), 2, 0.5 - 3 * 0.06 + 0.01);
}

TEST(several_loops_are_capped_apart) {
    SolidBody solid;
    solid_body_start(&solid, 1, 1);
    solid_body_add_torus(&solid, v3(0, 0.5f, 0), 0.3f, 0.1f);
    double polygon = 6 * sinf(2 * PI / 12);
    expect_halves(cut_closed(&solid, v3(0, 0, 0), v3(1, 0, 0)), 2, 2 * polygon * 0.01);
}

TEST(prongs_that_are_cut_off_come_apart) {
    const float fork[][2] = {{0, 0},       {0, 0.3f},    {0.1f, 0.3f}, {0.1f, 0.1f},
                             {0.2f, 0.1f}, {0.2f, 0.3f}, {0.3f, 0.3f}, {0.3f, 0}};
    SolidBody solid;
    solid_body_start(&solid, 1, 1);
    solid_body_add_prism(&solid, fork, COUNT_OF(fork), 0, 1, 2, true);
    expect_halves(cut_closed(&solid, v3(0, 0, 0.25f), v3(0, 0, 1)), 3, 2 * 0.1);
}

TEST(a_plane_through_vertices_and_along_edges_cuts_cleanly) {
    SolidBody solid;
    start_with_box(&solid);
    expect_halves(cut_closed(&solid, v3(0, 0.5f, 0), up), 2, 0.04);
    start_with_box(&solid);
    expect_halves(cut_closed(&solid, v3(0, 0, 0), v3(1, 0, -1)), 2, 0.2 * sqrt(2));
}

TEST(clothes_are_cut_with_the_body_inside_them) {
    SolidBody solid;
    start_with_box(&solid);
    solid_body_add_box(&solid, v3(-0.12f, 0.2f, -0.12f), v3(0.12f, 0.8f, 0.12f));
    solid_body_add_box(&solid, v3(0.05f, 0.3f, -0.05f), v3(0.25f, 0.6f, 0.05f));
    expect_halves(cut_closed(&solid, v3(0, 0.45f, 0), up), 2, 0.04 + 0.24 * 0.24 + 0.02);
}

TEST(boxes_that_share_an_edge_stay_closed) {
    SolidBody solid;
    start_with_box(&solid);
    solid_body_add_box(&solid, v3(0.1f, 0, 0.1f), v3(0.3f, 1, 0.3f));
    expect_halves(cut_closed(&solid, v3(0, 0.4f, 0), up), 2, 0.08);
}

TEST(an_inside_out_solid_is_capped) {
    SolidBody solid;
    start_with_box(&solid);
    solid_body_turn_inside_out(&solid, 0);
    expect_halves(cut_closed(&solid, v3(0, 0.4f, 0), up), 2, 0.04);
}

/// Cuts across an open solid, and frees it. Returns how much each measure grew.
static FleshMeasure cut_open(SolidBody *solid) {
    FleshMeasure whole = measure_flesh(solid_body_finish(solid), solid->bind_skin);
    Separation separation =
        cut_along(solid->model->whole, solid->bind_skin, v3(0, 0.3f, 0), up, &solid->scratch);
    assert_int_equal(separation.piece_count, 2);
    EXPECT_NEAR(separation.pieces[0]->mass, 3, 0.1);
    FleshMeasure growth = measure_parting(&separation, solid->bind_skin);
    growth.open_length -= whole.open_length;
    destroy_pieces(&separation);
    solid_body_free(solid);
    return growth;
}

TEST(a_pipe_with_open_ends_gains_no_open_edge) {
    const float square[][2] = {{0, 0}, {0, 0.2f}, {0.2f, 0.2f}, {0.2f, 0}};
    SolidBody solid;
    solid_body_start(&solid, 1, 1);
    solid_body_add_prism(&solid, square, COUNT_OF(square), 0, 1, 2, false);
    FleshMeasure growth = cut_open(&solid);
    EXPECT_NEAR(growth.open_length, 0, 1e-5);
    EXPECT_NEAR(growth.cap_area, 2 * 0.04, 2 * 0.04 * bump_allowance);
}

TEST(a_hole_that_is_cut_through_is_plugged) {
    SolidBody solid;
    start_with_box(&solid);
    // One triangle of the second ring goes, and the plane crosses its hole.
    uint32_t *indices = solid.indices.items;
    for (int i = 24; i < 27; i++) indices[i] = indices[solid.indices.count - 27 + i];
    solid.indices.count -= 3;
    FleshMeasure growth = cut_open(&solid);
    EXPECT_NEAR(growth.open_length, -(0.2 + 0.25 + hypot(0.2, 0.25)), 1e-4);
    EXPECT_NEAR(growth.cap_area, 2 * 0.04 + 0.2 * 0.25 / 2, 2 * 0.04 * bump_allowance);
}

TEST(gaps_in_an_outline_are_bridged_unless_it_is_a_sheet) {
    const Point2 points[] = {{0.1, 0}, {1, 0},   {1, 0.9},
                             {0.9, 1}, {0, 1},   {0, 0.1}, // Two chains.
                             {5, 0},   {6, 0.2}, {7, 0}};  // A sheet.
    const OutlineEdge edges[] = {{3, 4}, {6, 7}, {0, 1}, {4, 5}, {7, 8}, {1, 2}};
    Arena arena = {.allocator = &test_allocator};
    Outline outline;
    assert_true(outline_trace(&arena, points, COUNT_OF(points), edges, COUNT_OF(edges), &outline));
    assert_int_equal(outline.loop_count, 1);
    EXPECT_NEAR(outline.loops[0].area, 0.99, 1e-9);
    arena_free(&arena);
}

TEST(uv_gives_the_depth_beneath_the_skin) {
    SolidBody solid;
    start_with_box(&solid);
    solid_body_add_box(&solid, v3(-0.03f, 0.2f, -0.03f), v3(0.03f, 0.8f, 0.03f)); // It is buried.
    Separation separation =
        cut_along(solid_body_finish(&solid), solid.bind_skin, v3(0, 0.4f, 0), up, &solid.scratch);
    const FleshBatch *batch = &separation.pieces[0]->batches[0];
    GoreMeshRange cap = batch->ranges[batch->range_count - 1];
    assert_int_equal(cap.material->surface, GORE_SURFACE_FLESH);
    float deepest = 0, bumpiest = 0;
    for (uint32_t i = cap.first_index; i < cap.first_index + cap.index_count; i++) {
        const GoreVertex *vertex = &batch->mesh->vertices[batch->mesh->indices[i]];
        GoreVec3 at = vertex->position;
        EXPECT_NEAR(vertex->uv[0], 0.1f - fmaxf(fabsf(at.x), fabsf(at.z)), 1e-4);
        EXPECT_NEAR(vertex->uv[1], 0.1, 0.01);
        assert_true(vertex->normal.y > 0.9f);
        deepest = fmaxf(deepest, vertex->uv[0]);
        bumpiest = fmaxf(bumpiest, fabsf(at.y - 0.4f));
    }
    EXPECT_NEAR(deepest, 0.1, 0.01);
    EXPECT(bumpiest > 0.001f && bumpiest < 0.004f, "the bumps are %g m high", bumpiest);
    destroy_pieces(&separation);
    solid_body_free(&solid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_concave_outline_is_filled_and_no_more),
        cmocka_unit_test(an_outline_that_touches_itself_is_filled),
        cmocka_unit_test(outlines_that_cross_themselves_are_still_closed),
        cmocka_unit_test(a_ring_keeps_its_hole),
        cmocka_unit_test(cavities_and_what_is_in_them_each_get_their_own_outline),
        cmocka_unit_test(several_loops_are_capped_apart),
        cmocka_unit_test(prongs_that_are_cut_off_come_apart),
        cmocka_unit_test(a_plane_through_vertices_and_along_edges_cuts_cleanly),
        cmocka_unit_test(clothes_are_cut_with_the_body_inside_them),
        cmocka_unit_test(boxes_that_share_an_edge_stay_closed),
        cmocka_unit_test(an_inside_out_solid_is_capped),
        cmocka_unit_test(a_pipe_with_open_ends_gains_no_open_edge),
        cmocka_unit_test(a_hole_that_is_cut_through_is_plugged),
        cmocka_unit_test(gaps_in_an_outline_are_bridged_unless_it_is_a_sheet),
        cmocka_unit_test(uv_gives_the_depth_beneath_the_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
