// Wounds, blood and melting show where the draw item puts them.
#include "tests/support/worlds/render_scene.h"

static const GoreQuat facing_up = {-GLM_SQRT1_2f, 0, 0, GLM_SQRT1_2f};

static bool bloody(const RenderScene *scene, Vec3 point) {
    Vec3 color = render_scene_color_at(scene, point);
    return color.x > 0.05f && color.x > 1.3f * color.y;
}

static bool clean(const RenderScene *scene, Vec3 point) {
    Vec3 color = render_scene_color_at(scene, point);
    return color.y > 0.4f && color.y > 0.95f * color.x;
}

/// A slab whose top is at y = 1 and whose underside is at 0.8, seen from above against the sky.
static SceneBox *add_slab(RenderScene *scene, const GoreWound *wounds, uint32_t count) {
    SceneBox *slab = render_scene_add_box(scene, v3(0, 0.9f, 0), v3(0.6f, 0.2f, 0.6f));
    slab->item.wounds = wounds;
    slab->item.wound_count = count;
    render_scene_look(scene, v3(0, 1.7f, 0), v3(0, 0, 0));
    return slab;
}

static GoreWound cavity(float height, float depth) {
    return (GoreWound){{0, height, 0}, facing_up, {0.1f, 0.1f, depth}, GORE_WOUND_CAVITY};
}

TEST(a_shallow_cavity_shows_flesh_and_a_deep_one_shows_what_is_behind) {
    for (GoreQuality quality = GORE_QUALITY_LOW; quality <= GORE_QUALITY_HIGH; quality++) {
        RenderScene *scene = render_scene_reset(state);
        scene->quality = quality;
        GoreWound wound = cavity(1, 0.1f);
        add_slab(scene, &wound, 1);
        render_scene_draw(scene);
        for (int i = -12; i <= 12; i++)
            assert_false(render_scene_sky_at(scene, v3(0.01f * (float)i, 1, 0)));
        assert_true(bloody(scene, v3(0, 1, 0)));
        assert_true(clean(scene, v3(0.26f, 1, 0)));

        wound = cavity(1, 0.6f);
        render_scene_draw(scene);
        assert_true(render_scene_sky_at(scene, v3(0, 1, 0)));
    }
}

TEST(opposite_cavities_open_a_way_through_only_if_they_meet) {
    RenderScene *scene = render_scene_reset(state);
    GoreWound wounds[] = {cavity(0.8f, 0.08f), cavity(1, 0.08f)};
    add_slab(scene, wounds, 2);
    render_scene_draw(scene);
    assert_true(bloody(scene, v3(0, 1, 0)));
    wounds[0].radii.z = wounds[1].radii.z = 0.12f;
    render_scene_draw(scene);
    assert_true(render_scene_sky_at(scene, v3(0, 1, 0)));
}

TEST(sunlight_passes_only_a_cavity_that_goes_right_through) {
    RenderScene *scene = render_scene_reset(state);
    GoreWound wounds[2] = {cavity(1, 0.1f)};
    SceneBox *slab = add_slab(scene, wounds, 1);
    render_scene_add_box(scene, v3(0, -0.5f, 0), v3(9, 1, 9));
    render_scene_look(scene, v3(0, 0.6f, 0), v3(0, 0, 0));
    render_scene_draw(scene);
    assert_true(render_scene_color_at(scene, v3(0, 0, 0)).x < 0.05f);
    wounds[1] = cavity(0.8f, 0.06f);
    slab->item.wound_count = 2;
    render_scene_draw(scene);
    assert_true(render_scene_color_at(scene, v3(0, 0, 0)).x < 0.05f);
    wounds[0] = cavity(1, 0.6f);
    render_scene_draw(scene);
    assert_true(render_scene_color_at(scene, v3(0, 0, 0)).x > 0.5f);
    assert_true(render_scene_color_at(scene, v3(0.12f, 0, 0)).x < 0.05f);
}

TEST(a_cavity_bares_only_the_organs_that_lie_in_it) {
    RenderScene *scene = render_scene_reset(state);
    GoreWound wound = cavity(1, 0.1f);
    add_slab(scene, &wound, 1);
    SceneBox *organ = render_scene_add_box(scene, v3(0, 0.93f, 0), v3(0.4f, 0.02f, 0.04f));
    organ->material = (GoreMaterial){.surface = GORE_SURFACE_ORGAN, .color = {0, 1, 0, 1}};
    organ->item.wounds = &wound;
    organ->item.wound_count = 1;
    organ->item.blood_color[1] = 1;
    render_scene_draw(scene);
    assert_true(render_scene_color_at(scene, v3(0, 0.94f, 0)).y > 0.5f);
    assert_true(clean(scene, v3(0.2f, 1, 0)));
    organ->placement.m[13] = -0.06f; // now beneath the crater's floor, at 0.9
    render_scene_draw(scene);
    assert_true(bloody(scene, v3(0, 0.9f, 0)));
}

TEST(a_hole_stays_on_its_skin_when_that_moves_and_is_scaled) {
    RenderScene *scene = render_scene_reset(state);
    GoreWound wound = {{10, 100, 0}, facing_up, {1.5f, 1.5f, 1.5f}, GORE_WOUND_HOLE};
    SceneBox *slab = render_scene_add_box(scene, v3(0, 90, 0), v3(60, 20, 60));
    // From centimetres to metres, with a quarter turn that takes +X to -Z.
    slab->placement = (GoreMat4){{[2] = -0.01f, [5] = 0.01f, [8] = 0.01f, [15] = 1}};
    slab->item.center = (GoreVec3){0, 0.9f, 0};
    slab->item.wounds = &wound;
    slab->item.wound_count = 1;
    render_scene_look(scene, v3(0, 1.4f, 0), v3(0, 0, 0));
    render_scene_draw(scene);
    assert_true(v3_length(render_scene_color_at(scene, v3(0, 1, -0.1f))) < 0.2f);
    int around = 0; // not all, as wet blood glints
    for (int i = 0; i < 12; i++) {
        float angle = PI * (float)i / 6;
        around += bloody(scene, v3(0.022f * cosf(angle), 1, 0.022f * sinf(angle) - 0.1f));
    }
    assert_in_range(around, 9, 12);
    assert_true(clean(scene, v3(0.1f, 1, 0)));
}

TEST(a_gash_runs_along_its_x_axis) {
    RenderScene *scene = render_scene_reset(state);
    GoreWound wound = {{0, 1, 0}, facing_up, {0.2f, 0.015f, 0.03f}, GORE_WOUND_GASH};
    add_slab(scene, &wound, 1);
    render_scene_draw(scene);
    assert_true(render_scene_color_at(scene, v3(0.15f, 1, 0)).y < 0.2f);
    assert_true(render_scene_color_at(scene, v3(-0.15f, 1, 0)).y < 0.2f);
    assert_true(clean(scene, v3(0, 1, 0.15f)));
}

/// A wall of small squares, one after another in the mesh, so that each cluster is a short strip.
static void build_wall(GoreVertex *vertices, uint32_t *indices, int squares) {
    static const int corners[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < 6 * squares * squares; i++) {
        int x = i / 6 % squares + corners[i % 6][0], y = i / 6 / squares + corners[i % 6][1];
        vertices[i] =
            (GoreVertex){.position = {(float)x / (float)squares, (float)y / (float)squares},
                         .normal = {0, 0, 1},
                         .color = {255, 255, 255, 255}};
        indices[i] = (uint32_t)i;
    }
}

TEST(wounds_look_the_same_on_many_small_triangles_as_on_two_large_ones) {
    enum { SQUARES = 64, INDICES = 6 * SQUARES * SQUARES };
    static GoreVertex vertices[INDICES];
    static uint32_t indices[INDICES];
    const GoreWound wounds[] = {
        {{0.2f, 0.8f, 0}, {0, 0, 0, 1}, {0.015f, 0.015f, 0.015f}, GORE_WOUND_HOLE},
        {{0.45f, 0.7f, 0}, {0, 0, 0.6f, 0.8f}, {0.12f, 0.015f, 0.03f}, GORE_WOUND_GASH},
        {{0.75f, 0.6f, 0}, {0, 0, 0, 1}, {0.1f, 0.1f, 0.1f}, GORE_WOUND_CAVITY},
    };
    RenderScene *scene = render_scene_reset(state);
    scene->environment.sun_direction = (GoreVec3){0, 0, 1};
    render_scene_look(scene, v3(0.5f, 0.5f, 0.85f), v3(0.5f, 0.5f, 0));
    SceneBox *wall = render_scene_add_box(scene, v3(0.5f, 0.5f, 0), v3(1, 1, 0));
    wall->item.wounds = wounds;
    wall->item.wound_count = 1;
    for (; wall->item.wounds < wounds + COUNT_OF(wounds); wall->item.wounds++) {
        Picture coarse;
        for (int squares = 1; squares <= SQUARES; squares *= SQUARES) {
            coarse = scene->picture;
            uint32_t count = 6 * squares * squares;
            build_wall(vertices, indices, squares);
            wall->mesh = (GoreMesh){++scene->last_key, vertices, indices, count, count};
            wall->range.index_count = count;
            render_scene_draw(scene);
        }
        assert_in_range(picture_differences(&coarse, &scene->picture, 12), 0, 5);
    }
}

TEST(a_blood_mask_shows_only_while_its_slice_is_missing) {
    RenderScene *scene = render_scene_reset(state);
    SceneBox *slab = add_slab(scene, NULL, 0);
    for (int i = 0; i < BOX_VERTICES; i++) {
        slab->vertices[i].blood_slices[2] = 41;
        slab->vertices[i].blood_masks[2] = slab->vertices[i].position.x > 0 ? 255 : 0;
    }
    render_scene_draw(scene);
    Picture whole = scene->picture;
    slab->item.missing_slices = ~(1ull << 41);
    render_scene_draw(scene);
    assert_int_equal(picture_differences(&whole, &scene->picture, 1), 0);
    slab->item.missing_slices = 1ull << 41;
    render_scene_draw(scene);
    assert_true(bloody(scene, v3(0.28f, 1, 0)));
    assert_true(clean(scene, v3(-0.28f, 1, 0)));
}

TEST(a_cap_has_fat_near_the_skin_and_muscle_deeper_in) {
    RenderScene *scene = render_scene_reset(state);
    SceneBox *cap = render_scene_add_box(scene, v3(0.02f, 0, 0), v3(0.04f, 0.01f, 0.3f));
    cap->material.surface = GORE_SURFACE_FLESH;
    for (int i = 0; i < BOX_VERTICES; i++) {
        cap->vertices[i].uv[0] = cap->vertices[i].position.x;
        cap->vertices[i].uv[1] = 0.08f;
    }
    render_scene_look(scene, v3(0.02f, 0.12f, 0), v3(0.02f, 0, 0));
    render_scene_draw(scene);
    Vec3 fat = {0}, muscle = {0};
    for (int i = -20; i <= 20; i++) {
        fat = v3_add(fat, render_scene_color_at(scene, v3(0.004f, 0.005f, 0.003f * (float)i)));
        muscle = v3_add(muscle, render_scene_color_at(scene, v3(0.03f, 0.005f, 0.003f * (float)i)));
    }
    assert_true(fat.y > 1.5f * muscle.y);
    assert_true(muscle.x > 2 * muscle.y);
}

static int count_shaded_floor(RenderScene *scene) {
    render_scene_draw(scene);
    int count = 0;
    for (int x = -9; x <= 9; x++)
        for (int z = -9; z <= 9; z++)
            count +=
                render_scene_color_at(scene, v3(0.03f * (float)x, 0, 0.03f * (float)z)).x < 0.3f;
    return count;
}

TEST(melting_takes_skin_before_bone_and_takes_the_shadow_too) {
    RenderScene *scene = render_scene_reset(state);
    SceneBox *slab = add_slab(scene, NULL, 0);
    slab->item.melt_floor = 1;
    render_scene_add_box(scene, v3(0, -0.5f, 0), v3(9, 1, 9));
    render_scene_look(scene, v3(0, 0.6f, 0), v3(0, 0, 0));
    int whole = count_shaded_floor(scene);
    assert_int_equal(whole, 19 * 19);
    slab->item.melt = 0.8f;
    assert_true(count_shaded_floor(scene) < whole / 2);
    slab->material.surface = GORE_SURFACE_BONE;
    assert_int_equal(count_shaded_floor(scene), whole);
    slab->item.melt = 1;
    assert_int_equal(count_shaded_floor(scene), 0);
}

TEST(a_melting_body_sinks_towards_its_floor_and_no_lower) {
    RenderScene *scene = render_scene_reset(state);
    scene->environment.sun_direction = (GoreVec3){0, 0, 1};
    SceneBox *body = render_scene_add_box(scene, v3(0, -1, 0), v3(0.6f, 2, 0.05f));
    body->material.surface = GORE_SURFACE_BONE;
    body->item.melt_floor = -2;
    body->item.melt = 0.6f;
    render_scene_look(scene, v3(0, 0, 4.5f), v3(0, -1, 0));
    render_scene_draw(scene);
    assert_true(render_scene_sky_at(scene, v3(0, -0.6f, 0)));
    assert_false(render_scene_sky_at(scene, v3(0, -1.9f, 0)));
    assert_true(render_scene_sky_at(scene, v3(0, -2.1f, 0)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shallow_cavity_shows_flesh_and_a_deep_one_shows_what_is_behind),
        cmocka_unit_test(opposite_cavities_open_a_way_through_only_if_they_meet),
        cmocka_unit_test(sunlight_passes_only_a_cavity_that_goes_right_through),
        cmocka_unit_test(a_cavity_bares_only_the_organs_that_lie_in_it),
        cmocka_unit_test(a_hole_stays_on_its_skin_when_that_moves_and_is_scaled),
        cmocka_unit_test(a_gash_runs_along_its_x_axis),
        cmocka_unit_test(wounds_look_the_same_on_many_small_triangles_as_on_two_large_ones),
        cmocka_unit_test(a_blood_mask_shows_only_while_its_slice_is_missing),
        cmocka_unit_test(a_cap_has_fat_near_the_skin_and_muscle_deeper_in),
        cmocka_unit_test(melting_takes_skin_before_bone_and_takes_the_shadow_too),
        cmocka_unit_test(a_melting_body_sinks_towards_its_floor_and_no_lower),
    };
    return cmocka_run_group_tests(tests, render_scene_open, render_scene_close);
}
