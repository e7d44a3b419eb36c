// The gore model replaces the plain one at the first damage, and the swap must not be seen.
#include "tests/support/anatomy/sliced_character.h"
#include "tests/support/worlds/render_scene.h"

/// Out of 255.
enum { COLOR_TOLERANCE = 8 };
/// A whole body must not differ at all. Once it has lost something it shows its sliced skin, whose
/// seams stray from the original's edges as joints bend: the more so, the longer those are.
enum {
    FINE_MESH_PIXELS = PICTURE_SIZE * PICTURE_SIZE / 500,
    COARSE_MESH_PIXELS = 5 * FINE_MESH_PIXELS
};

static void draw_batch(RenderScene *scene, const SlicedCharacter *character, FleshBatch batch,
                       SliceMask missing) {
    GoreDrawItem item = {
        .mesh = batch.mesh,
        .ranges = batch.ranges,
        .range_count = batch.range_count,
        .bones = (const GoreMat4 *)character->skin,
        .bone_count = character->anatomy->skeleton.bone_count,
        .center = {0, 1, 0},
        .radius = 2,
        .tint = {1, 1, 1},
        .missing_slices = missing,
        .blood_color = {0.2f, 0.004f, 0.004f},
    };
    scene->items[0] = &item;
    scene->list.item_count = 1;
    render_scene_draw(scene);
    scene->items[0] = NULL;
}

static void expect_unseen_swap(RenderScene *scene, const char *path, int most_changed) {
    scene->view.full_detail = true; // In so small a picture, each mesh would be simplified.
    SlicedCharacter character = sliced_character_load(path, NULL, 0);
    const Anatomy *anatomy = character.anatomy;
    GoreMeshRange *ranges = ARENA_NEW(&character.scratch, GoreMeshRange, anatomy->section_count);
    EXPECT(ranges, "out of memory");
    for (int i = 0; i < anatomy->section_count; i++) ranges[i] = anatomy->sections[i].range;
    const Flesh *whole = character.model->whole;
    Separation gutted; // Its first piece has all of the sliced skin.
    Error error;
    assert_true(flesh_remove_organs(whole, ~(InnerMask)0, &character.scratch, &gutted, &error));
    const Vec3 eyes[] = {v3(0.3f, 1.4f, 1.5f), v3(-1, 1.8f, -1)};
    for (int i = 0; i < COUNT_OF(eyes); i++) {
        render_scene_look(scene, eyes[i], v3(0, 1.1f, 0));
        draw_batch(scene, &character,
                   (FleshBatch){&anatomy->mesh, ranges, anatomy->section_count, .inner = false}, 0);
        Picture plain = scene->picture;
        draw_batch(scene, &character, whole->batches[0], ~whole->slices);
        assert_int_equal(picture_differences(&plain, &scene->picture, 0), 0);
        draw_batch(scene, &character, gutted.pieces[0]->batches[0], ~whole->slices);
        int changed = picture_differences(&plain, &scene->picture, COLOR_TOLERANCE);
        EXPECT(changed <= most_changed, "%s: %d pixels changed", path, changed);
        // With every slice missing, the blood masks do change the picture.
        draw_batch(scene, &character, gutted.pieces[0]->batches[0], ~(SliceMask)0);
        assert_true(picture_differences(&plain, &scene->picture, COLOR_TOLERANCE) >
                    COARSE_MESH_PIXELS);
    }
    destroy_pieces(&gutted);
    sliced_character_free(&character);
}

TEST(the_sliced_zombie_looks_like_the_plain_one) {
    expect_unseen_swap(render_scene_reset(state), "content/models/zombie.glb", FINE_MESH_PIXELS);
}

TEST(sliced_open_and_coarse_meshes_look_like_the_plain_ones) {
    expect_unseen_swap(render_scene_reset(state), shared_model("Mannequiny.glb"), FINE_MESH_PIXELS);
    expect_unseen_swap(render_scene_reset(state), shared_model("Quaternius_Woman.fbx"),
                       COARSE_MESH_PIXELS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sliced_zombie_looks_like_the_plain_one),
        cmocka_unit_test(sliced_open_and_coarse_meshes_look_like_the_plain_ones),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
