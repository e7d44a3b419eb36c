// The gore model replaces the plain one at the first damage, and the swap must not be seen.
#include "tests/support/anatomy/sliced_character.h"
#include "tests/support/worlds/render_scene.h"

/// Out of 255.
enum { COLOR_TOLERANCE = 8 };
/// A whole body must not differ at all. Once it has lost something it shows its sliced skin, whose
/// seams stray from the original's edges as joints bend: the more so, the longer those are.
enum {
    FINE_MESH_PIXELS = STAGE_SIZE * STAGE_SIZE / 500,
    COARSE_MESH_PIXELS = 5 * FINE_MESH_PIXELS
};

static void draw_batch(Stage *stage, const Subject *subject, FleshBatch batch, SliceMask missing) {
    GoreDrawItem item = {
        .mesh = batch.mesh,
        .ranges = batch.ranges,
        .range_count = batch.range_count,
        .bones = (const GoreMat4 *)subject->skin,
        .bone_count = subject->anatomy->skeleton.bone_count,
        .center = {0, 1, 0},
        .radius = 2,
        .tint = {1, 1, 1},
        .missing_slices = missing,
        .blood_color = {0.2f, 0.004f, 0.004f},
    };
    stage->items[0] = &item;
    stage->list.item_count = 1;
    stage_draw(stage);
    stage->items[0] = NULL;
}

static void expect_unseen_swap(Stage *stage, const char *path, int most_changed) {
    stage->view.full_detail = true; // In so small a picture, each mesh would be simplified.
    Subject subject = subject_load(path, NULL, 0);
    const Anatomy *anatomy = subject.anatomy;
    GoreMeshRange *ranges = ARENA_NEW(&subject.scratch, GoreMeshRange, anatomy->section_count);
    EXPECT(ranges, "out of memory");
    for (int i = 0; i < anatomy->section_count; i++) ranges[i] = anatomy->sections[i].range;
    const Flesh *whole = subject.model->whole;
    Separation gutted; // Its first piece has all of the sliced skin.
    Error error;
    assert_true(flesh_remove_organs(whole, ~(InnerMask)0, &subject.scratch, &gutted, &error));
    const Vec3 eyes[] = {v3(0.3f, 1.4f, 1.5f), v3(-1, 1.8f, -1)};
    for (int i = 0; i < COUNT_OF(eyes); i++) {
        stage_look(stage, eyes[i], v3(0, 1.1f, 0));
        draw_batch(stage, &subject,
                   (FleshBatch){&anatomy->mesh, ranges, anatomy->section_count, false}, 0);
        Picture plain = stage->picture;
        draw_batch(stage, &subject, whole->batches[0], ~whole->slices);
        assert_int_equal(picture_differences(&plain, &stage->picture, 0), 0);
        draw_batch(stage, &subject, gutted.pieces[0]->batches[0], ~whole->slices);
        int changed = picture_differences(&plain, &stage->picture, COLOR_TOLERANCE);
        EXPECT(changed <= most_changed, "%s: %d pixels changed", path, changed);
        // With every slice missing, the blood masks do change the picture.
        draw_batch(stage, &subject, gutted.pieces[0]->batches[0], ~(SliceMask)0);
        assert_true(picture_differences(&plain, &stage->picture, COLOR_TOLERANCE) >
                    COARSE_MESH_PIXELS);
    }
    destroy_pieces(&gutted);
    subject_free(&subject);
}

TEST(the_sliced_zombie_looks_like_the_plain_one) {
    expect_unseen_swap(stage_reset(state), "content/models/zombie.glb", FINE_MESH_PIXELS);
}

TEST(sliced_open_and_coarse_meshes_look_like_the_plain_ones) {
    expect_unseen_swap(stage_reset(state), shared_model("Mannequiny.glb"), FINE_MESH_PIXELS);
    expect_unseen_swap(stage_reset(state), shared_model("Quaternius_Woman.fbx"),
                       COARSE_MESH_PIXELS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sliced_zombie_looks_like_the_plain_one),
        cmocka_unit_test(sliced_open_and_coarse_meshes_look_like_the_plain_ones),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
