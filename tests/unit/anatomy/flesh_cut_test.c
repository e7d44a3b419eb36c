// Severing and cutting jointed solids: pieces, masses, stumps, poses, reach and memory.
#include "tests/support/anatomy/flesh_measure.h"
#include "tests/support/anatomy/solid_body.h"
#include "tests/support/testing.h"

enum { STAR_POINTS = 10, RANDOM_PLANES = 1000, MOST_RECUTS = 4 };

static const Vec3 up = {{0, 1, 0}};

/// A square bar, 0.2 m across, of three parts 0.4 m long.
static const Flesh *make_bar(SolidBody *solid) {
    const float square[][2] = {{-0.1f, -0.1f}, {-0.1f, 0.1f}, {0.1f, 0.1f}, {0.1f, -0.1f}};
    solid_body_start(solid, 3, 0.4f);
    solid_body_add_prism(solid, square, COUNT_OF(square), 0, 1.2f, 24, true);
    return solid_body_finish(solid);
}

/// A fluted column in a ring that overlaps it, with its middle part in two slices.
static const Flesh *make_column(SolidBody *solid) {
    float star[STAR_POINTS][2];
    for (int i = 0; i < STAR_POINTS; i++) {
        float angle = 2 * PI * (float)i / STAR_POINTS, radius = i % 2 ? 0.07f : 0.14f;
        star[i][0] = radius * sinf(angle);
        star[i][1] = radius * cosf(angle);
    }
    solid_body_start(solid, 3, 0.4f);
    solid->parts[1].zone = ZONE_TORSO;
    solid_body_add_prism(solid, (const float(*)[2])star, STAR_POINTS, 0, 1.2f, 11, true);
    solid_body_add_torus(solid, v3(0, 0.42f, 0), 0.16f, 0.05f);
    return solid_body_finish(solid);
}

/// Two rigid boxes with a gap between them at y = 0.5.
static const Flesh *make_robot(SolidBody *solid) {
    solid_body_start(solid, 2, 0.5f);
    for (int i = 0; i < 2; i++) {
        solid->rigid_bone = i;
        solid_body_add_box(solid, v3(-0.1f, 0.52f * (float)i, -0.1f),
                           v3(0.1f, 0.48f + 0.52f * (float)i, 0.1f));
    }
    return solid_body_finish(solid);
}

static void pose_at_random(const SolidBody *solid, Random *random, Mat4 *skin) {
    Quat rotations[SOLID_BODY_MAX_PARTS];
    for (int i = 0; i < SOLID_BODY_MAX_PARTS; i++) {
        rotations[i] = quat_about(random_between(random, 0, 1.3f), random_unit_vector(random));
    }
    solid_body_pose(solid, rotations, skin);
}

/// A whole body shows the original skin, from which its slices stray a little once joints bend.
static double volume_of_slices(SolidBody *solid, const Mat4 *skin) {
    Separation gibs = sever_slices(solid->model->whole, ~(SliceMask)0, true, &solid->scratch);
    double volume = measure_parting(&gibs, skin).volume;
    destroy_pieces(&gibs);
    double original = measure_flesh(solid->model->whole, skin).volume;
    EXPECT_NEAR(volume, original, skin == solid->bind_skin ? 2e-7 : 0.05 * original);
    return volume;
}

/// Cuts `flesh` at random and checks the pieces. Returns one of them, having destroyed the rest.
static const Flesh *cut_at_random(SolidBody *solid, const Flesh *flesh, const Mat4 *skin,
                                  Random *random) {
    FleshMeasure before = measure_flesh(flesh, skin);
    if (flesh == solid->model->whole) before.volume = volume_of_slices(solid, skin);
    Vec3 point = v3_lerp(before.bounds.low, before.bounds.high, random_between(random, 0.3f, 0.7f));
    Separation separation =
        cut_along(flesh, skin, point, random_unit_vector(random), &solid->scratch);
    if (separation.piece_count == 0) return flesh;
    FleshMeasure after = measure_parting(&separation, skin);
    EXPECT_NEAR(after.open_length, 0, 0);
    // A sliver's volume is that of the bind pose, and of its shells whichever way they face.
    EXPECT_NEAR(after.volume, before.volume, 2e-7 + 3 * sliver_volume(&separation));
    EXPECT_NEAR(after.mass, flesh->mass, 1e-4 * flesh->mass);
    int kept = (int)(random_next(random) % separation.piece_count);
    for (int i = 0; i < separation.piece_count; i++) {
        expect_sound_parts(separation.pieces[i], &solid->anatomy);
        if (i != kept) flesh_destroy(separation.pieces[i]);
    }
    flesh_destroy(flesh);
    return separation.pieces[kept];
}

TEST(a_closed_body_gives_closed_pieces_whose_volumes_add_up) {
    SolidBody solid;
    const Flesh *whole = make_column(&solid);
    Random random = random_stream(3, 0);
    for (int planes = 0; planes < RANDOM_PLANES;) {
        const Flesh *flesh = whole;
        for (int cuts = 0; cuts < MOST_RECUTS; cuts++) {
            Mat4 skin[SOLID_BODY_MAX_PARTS];
            pose_at_random(&solid, &random, skin);
            bool posed = random_next(&random) % 3 > 0;
            const Flesh *piece =
                cut_at_random(&solid, flesh, posed ? skin : solid.bind_skin, &random);
            planes += piece != flesh;
            flesh = piece;
            arena_reset(&solid.scratch);
        }
        flesh_destroy(flesh);
    }
    solid_body_free(&solid);
}

TEST(a_cut_lies_on_its_plane_in_its_pose) {
    SolidBody solid;
    const Flesh *whole = make_bar(&solid);
    Mat4 skin[SOLID_BODY_MAX_PARTS];
    solid_body_pose(
        &solid, (Quat[]){quat_identity(), quat_about(1.2f, v3(0, 0, 1)), quat_identity()}, skin);
    Separation separation = cut_along(whole, skin, v3(0, 0.37f, 0), up, &solid.scratch);
    assert_int_equal(separation.piece_count, 2);
    const float bump = 0.003f;
    EXPECT_NEAR(measure_flesh(separation.pieces[0], skin).bounds.high.y, 0.37, bump);
    EXPECT_NEAR(measure_flesh(separation.pieces[1], skin).bounds.low.y, 0.37, bump);
    destroy_pieces(&separation);
    solid_body_free(&solid);
}

TEST(each_piece_gets_its_mass_parts_shape_and_stump) {
    SolidBody solid;
    Separation separation =
        cut_along(make_bar(&solid), solid.bind_skin, v3(0, 0.51f, 0), up, &solid.scratch);
    assert_int_equal(separation.piece_count, 2);
    const Flesh *lower = separation.pieces[0], *upper = separation.pieces[1];
    EXPECT_NEAR(lower->mass, 10 + 10 * 0.11 / 0.4, 0.05);
    EXPECT_NEAR(upper->volume, 0.04 * 0.69, 1e-4);
    assert_int_equal(lower->slices, 3);
    assert_int_equal(upper->slices, 6);
    assert_int_equal(lower->parts[0].shape.kind, SHAPE_CAPSULE);
    assert_int_equal(lower->parts[1].shape.kind, SHAPE_BOX);
    EXPECT_NEAR_V3(lower->parts[1].frame.position, v3(0, 0.455f, 0), 0.03f);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(separation.pieces[i]->stump_count, 1);
        Stump stump = separation.pieces[i]->stumps[0];
        assert_true(stump.fresh);
        EXPECT_NEAR_V3(stump.center, v3(0, 0.51f, 0), 0.003f);
        EXPECT_NEAR_V3(stump.normal, v3(0, i ? -1 : 1, 0), 0.01f);
        EXPECT_NEAR(stump.radius, sqrt(0.04 / PI), 0.003);
    }
    for (int i = 0; i < upper->hull_count; i++) {
        const Hull *hull = upper->hulls[i].hull;
        for (int j = 0; j < hull->point_count; j++) assert_true(hull->points[j].y > 0.505f);
    }
    Separation again = sever_slices(upper, 4, false, &solid.scratch);
    assert_int_equal(again.piece_count, 2);
    const Flesh *middle = again.pieces[again.pieces[0]->slices == 4];
    assert_int_equal(middle->stump_count, 2);
    for (int i = 0; i < 2; i++)
        assert_int_equal(middle->stumps[i].fresh, middle->stumps[i].center.y > 0.7f);
    destroy_pieces(&separation);
    destroy_pieces(&again);
    solid_body_free(&solid);
}

TEST(a_plane_that_misses_or_only_touches_changes_nothing) {
    SolidBody solid;
    const Flesh *whole = make_bar(&solid);
    const float heights[] = {-1, 0, 1.2f, 5};
    for (int i = 0; i < COUNT_OF(heights); i++) {
        Separation separation =
            cut_along(whole, solid.bind_skin, v3(0, heights[i], 0), up, &solid.scratch);
        assert_int_equal(separation.piece_count + separation.sliver_count, 0);
    }
    assert_int_equal(sever_slices(whole, 0, true, &solid.scratch).piece_count, 0);
    assert_int_equal(sever_slices(whole, 7, false, &solid.scratch).piece_count, 0);
    CutDef cut = {.skin = solid.bind_skin, .reach = INFINITY};
    Separation separation;
    Error error;
    assert_false(flesh_cut(whole, &cut, &solid.scratch, &separation, &error));
    EXPECT_CONTAINS(error.message, "normal");
    solid_body_free(&solid);
}

TEST(a_nicked_corner_becomes_a_sliver) {
    SolidBody solid;
    Separation separation = cut_along(make_bar(&solid), solid.bind_skin, v3(0.1f, 1.2f, 0.09f),
                                      v3(1, 1, 1), &solid.scratch);
    assert_int_equal(separation.piece_count, 1);
    assert_int_equal(separation.sliver_count, 1);
    EXPECT_NEAR(separation.slivers[0].volume, 1e-6 / 6, 5e-8);
    EXPECT_NEAR_V3(separation.slivers[0].center, v3(0.1f, 1.2f, 0.1f), 0.01f);
    EXPECT_NEAR(separation.pieces[0]->mass, 30, 1e-4);
    destroy_pieces(&separation);
    solid_body_free(&solid);
}

TEST(a_blade_cuts_only_the_sections_that_it_reaches) {
    SolidBody solid;
    const Flesh *whole = make_bar(&solid);
    Mat4 skin[SOLID_BODY_MAX_PARTS]; // An arch, with its legs at x = 0 and x = -0.4.
    Quat quarter = quat_about(PI / 2, v3(0, 0, 1));
    solid_body_pose(&solid, (Quat[]){quat_identity(), quarter, quarter}, skin);
    const struct {
        float hilt, tip;
        int piece_count;
    } blades[] = {{0.5f, 0.2f, 0}, {0.5f, 0.11f, 2}, {0.01f, -0.01f, 2}, {0.5f, -0.35f, 3}};
    for (int i = 0; i < COUNT_OF(blades); i++) {
        CutDef cut = {
            skin, {up, 0.12f}, v3(blades[i].hilt, 0.12f, 0), v3(blades[i].tip, 0.12f, 0), 0.02f};
        Separation separation;
        Error error;
        assert_true(flesh_cut(whole, &cut, &solid.scratch, &separation, &error));
        assert_int_equal(separation.piece_count, blades[i].piece_count);
        EXPECT_NEAR(measure_parting(&separation, skin).open_length, 0, 0);
        destroy_pieces(&separation);
    }
    solid_body_free(&solid);
}

TEST(separate_shells_hold_together_until_they_are_parted) {
    SolidBody solid;
    const Flesh *whole = make_robot(&solid);
    Separation between[] = {sever_slices(whole, 2, false, &solid.scratch),
                            cut_along(whole, solid.bind_skin, v3(0, 0.5f, 0), up, &solid.scratch)};
    for (int i = 0; i < COUNT_OF(between); i++) {
        assert_int_equal(between[i].piece_count, 2);
        for (int j = 0; j < 2; j++) {
            assert_int_equal(between[i].pieces[j]->stump_count, 1);
            assert_true(between[i].pieces[j]->stumps[0].fresh);
            EXPECT_NEAR_V3(between[i].pieces[j]->stumps[0].center, v3(0, 0.5f, 0), 1e-6f);
        }
        destroy_pieces(&between[i]);
    }
    Separation lengthwise =
        cut_along(whole, solid.bind_skin, v3(0, 0, 0), v3(1, 0, 0), &solid.scratch);
    assert_int_equal(lengthwise.piece_count, 2);
    assert_int_equal(lengthwise.pieces[0]->part_count, 2);
    destroy_pieces(&lengthwise);
    solid_body_free(&solid);
}

/// The skin must be bloody for `slice` at a wound across the bar, fading with distance.
static void expect_blood_around(const Flesh *flesh, int slice, float height, float reach) {
    int soaked = 0;
    for (const FleshBatch *batch = flesh->batches; batch < flesh->batches + flesh->batch_count;
         batch++) {
        GoreMeshRange skin = batch->ranges[0];
        for (uint32_t i = 0; !batch->inner && i < skin.index_count; i++) {
            const GoreVertex *vertex =
                &batch->mesh->vertices[batch->mesh->indices[skin.first_index + i]];
            int mask = 0;
            for (int j = 0; j < 4; j++)
                mask += vertex->blood_slices[j] == slice ? vertex->blood_masks[j] : 0;
            float distance = fabsf(vertex->position.y - height);
            EXPECT(distance > 0.3f * reach || mask > 160, "skin %g m away has mask %d", distance,
                   mask);
            EXPECT(distance < 1.3f * reach || mask == 0, "skin %g m away has mask %d", distance,
                   mask);
            soaked += mask > 240;
        }
    }
    assert_true(soaked > 0);
}

TEST(skin_near_a_wound_has_a_blood_mask_for_what_is_missing) {
    SolidBody solid;
    const Flesh *whole = make_bar(&solid);
    float reach = 0.12f * cbrtf(0.048f / 0.075f); // In proportion to a human.
    Separation severed = sever_slices(whole, 4, false, &solid.scratch);
    expect_blood_around(severed.pieces[0], 2, 0.8f, reach);
    expect_blood_around(severed.pieces[1], 1, 0.8f, reach);
    Separation cut = cut_along(whole, solid.bind_skin, v3(0, 0.42f, 0), up, &solid.scratch);
    expect_blood_around(cut.pieces[0], FLESH_CUT_SLICE, 0.42f, reach);
    destroy_pieces(&severed);
    destroy_pieces(&cut);
    solid_body_free(&solid);
}

/// Slices, cuts and shatters, stopping at the first failure.
static bool butcher(const SolidBody *solid, const GoreAllocator *allocator, Error *error) {
    SlicedModel *model = sliced_model_build(allocator, &solid->anatomy, &solid->innards, error);
    if (!model) return false;
    Arena scratch = {.allocator = allocator};
    CutDef cut = {
        .skin = solid->bind_skin, .plane = {v3(0.96f, 0.28f, 0), 0.2f}, .reach = INFINITY};
    Separation halves, gibs = {0};
    bool done = flesh_cut(model->whole, &cut, &scratch, &halves, error) &&
                flesh_sever(halves.pieces[0], ~(SliceMask)0, true, &scratch, &gibs, error);
    destroy_pieces(&halves);
    destroy_pieces(&gibs);
    arena_free(&scratch);
    sliced_model_destroy(model);
    return done;
}

TEST(running_out_of_memory_leaks_nothing) {
    SolidBody solid;
    make_column(&solid);
    bool done = false;
    for (long successes = 0; !done; successes++) {
        CountingAllocator counter;
        counting_allocator_start(&counter, successes);
        Error error = {0};
        done = butcher(&solid, &counter.allocator, &error);
        assert_int_equal(error.code, done ? GORE_OK : GORE_OUT_OF_MEMORY);
        assert_int_equal(counter.live_blocks, 0);
    }
    solid_body_free(&solid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_body_gives_closed_pieces_whose_volumes_add_up),
        cmocka_unit_test(a_cut_lies_on_its_plane_in_its_pose),
        cmocka_unit_test(each_piece_gets_its_mass_parts_shape_and_stump),
        cmocka_unit_test(a_plane_that_misses_or_only_touches_changes_nothing),
        cmocka_unit_test(a_nicked_corner_becomes_a_sliver),
        cmocka_unit_test(a_blade_cuts_only_the_sections_that_it_reaches),
        cmocka_unit_test(separate_shells_hold_together_until_they_are_parted),
        cmocka_unit_test(skin_near_a_wound_has_a_blood_mask_for_what_is_missing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
