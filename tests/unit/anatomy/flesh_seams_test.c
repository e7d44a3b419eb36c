// Seams follow the body: what leaves with a head or a limb, and what shows afterwards.
#include "tests/support/anatomy/sliced_character.h"
#include "tests/support/models/tube_rig.h"

#include <gore/draw_list.h>
#include <string.h>

/// The red of the vertices of the shell that a test follows.
enum { MARK = 77 };

static const float chin_height = 1.58f; // metres, on a tube person

typedef struct Beheaded {
    SlicedCharacter character;
    Separation separation;
    const Flesh *body, *head;
} Beheaded;

static int bone_named(const TubeRig *rig, const char *name) {
    for (int i = 0; i < rig->model.skeleton.bone_count; i++) {
        if (strcmp(rig->model.skeleton.bones[i].name, name) == 0) return i;
    }
    test_fail_at(__FILE__, __LINE__, "there is no bone %s", name);
}

static SliceMask slice_named(const SlicedCharacter *character, const char *name) {
    for (int i = 0; i < character->model->slice_count; i++) {
        if (strcmp(character->model->slices[i].name, name) == 0) return (SliceMask)1 << i;
    }
    test_fail_at(__FILE__, __LINE__, "there is no slice %s", name);
}

static SliceMask limb_named(const SlicedCharacter *character, const char *part) {
    return sliced_model_limb(character->model, anatomy_find_part(character->anatomy, part));
}

static void weigh_wholly(GoreVertex *vertex, int bone) {
    vertex->bones[0] = (uint16_t)bone;
    vertex->weights[0] = 1;
    vertex->weights[1] = 0;
}

/// Adds a marked tube that follows `top_bone` at `top`, and `bottom_bone` at `bottom`.
static void add_marked(TubeRig *rig, const char *top_bone, Vec3 top, const char *bottom_bone,
                       Vec3 bottom, float radius) {
    uint32_t first = rig->model.mesh.vertex_count;
    tube_rig_tube(rig, bone_named(rig, top_bone), -1, top, bottom, radius, radius);
    for (uint32_t i = first; i < rig->model.mesh.vertex_count; i++) {
        GoreVertex *vertex = &rig->vertices[i];
        Vec3 at = v3_from_public(vertex->position);
        vertex->color[0] = MARK;
        if (v3_distance(at, bottom) < v3_distance(at, top))
            weigh_wholly(vertex, bone_named(rig, bottom_bone));
    }
}

typedef struct SkinSummary {
    int marked_count;
    float top;
} SkinSummary;

static SkinSummary summarize_skin(const Flesh *flesh) {
    SkinSummary summary = {0, -INFINITY};
    for (int i = 0; i < flesh->batch_count; i++) {
        const FleshBatch *batch = &flesh->batches[i];
        for (int j = 0; !batch->inner && j < batch->range_count; j++) {
            const uint32_t *indices = batch->mesh->indices + batch->ranges[j].first_index;
            for (uint32_t k = 0; k < batch->ranges[j].index_count; k++) {
                const GoreVertex *vertex = &batch->mesh->vertices[indices[k]];
                summary.marked_count += vertex->color[0] == MARK;
                summary.top = fmaxf(summary.top, vertex->position.y);
            }
        }
    }
    return summary;
}

/// The rest of the body is `pieces[0]`.
static Separation sever_in_two(SlicedCharacter *character, SliceMask slices) {
    Separation two = sever_slices(character->model->whole, slices, false, &character->scratch);
    assert_int_equal(two.piece_count, 2);
    assert_int_equal(two.pieces[1]->slices, slices);
    return two;
}

static Beheaded behead(SlicedCharacter character) {
    Beheaded result = {.character = character};
    SliceMask head = limb_named(&character, "head") & ~slice_named(&character, "neck");
    result.separation = sever_in_two(&result.character, head);
    result.body = result.separation.pieces[0];
    result.head = result.separation.pieces[1];
    return result;
}

static Beheaded behead_rig(TubeRig *rig) {
    return behead(sliced_character_prepare(&rig->model, NULL, 0));
}

static void finish(Beheaded *beheaded, TubeRig *rig) {
    destroy_pieces(&beheaded->separation);
    sliced_character_free(&beheaded->character);
    if (rig) tube_rig_destroy(rig);
}

static TubeRig *person(void) {
    return tube_rig_person(RIG_PLAIN, v3(1, 0, 0));
}

static void expect_leaves_with_head(TubeRig *rig) {
    Beheaded beheaded = behead_rig(rig);
    assert_int_equal(summarize_skin(beheaded.body).marked_count, 0);
    assert_true(summarize_skin(beheaded.head).marked_count > 0);
    finish(&beheaded, rig);
}

TEST(a_head_comes_off_at_the_neck_in_every_style_of_rig) {
    for (int style = 0; style < RIG_STYLE_COUNT; style++) {
        if (style == RIG_DRESSED) continue; // Its sword is above its neck.
        TubeRig *rig = tube_rig_person(style, v3(1, 0, 0));
        Beheaded beheaded = behead_rig(rig);
        float top = summarize_skin(beheaded.body).top;
        EXPECT(top > PERSON_NECK.y && top < chin_height, "style %d: the stump ends at %g m", style,
               top);
        finish(&beheaded, rig);
    }
}

TEST(a_headless_body_has_no_link_or_hull_of_the_head) {
    Beheaded beheaded = behead(sliced_character_load("content/models/zombie.glb", NULL, 0));
    const Anatomy *anatomy = beheaded.character.anatomy;
    int head = anatomy_find_part(anatomy, "head");
    assert_int_equal(beheaded.body->part_count, anatomy->part_count - 1);
    for (int i = 0; i < beheaded.body->hull_count; i++)
        assert_int_not_equal(beheaded.body->hulls[i].part, head);
    assert_true(beheaded.body->slices & slice_named(&beheaded.character, "neck"));
    expect_sound_parts(beheaded.body, anatomy);
    EXPECT_NEAR(beheaded.body->mass + beheaded.head->mass, anatomy->mass, 1e-3);
    finish(&beheaded, NULL);
}

TEST(a_helmet_that_reaches_the_shoulders_leaves_with_the_head) {
    TubeRig *rig = person();
    add_marked(rig, "head", v3(0, 1.8f, 0), "head", v3(0, 1.5f, -0.02f), 0.12f);
    expect_leaves_with_head(rig);
}

TEST(a_ponytail_whose_tip_follows_the_chest_leaves_whole_with_the_head) {
    TubeRig *rig = person();
    add_marked(rig, "head", v3(0, 1.75f, -0.11f), "spine2", v3(0, 1.25f, -0.16f), 0.03f);
    expect_leaves_with_head(rig);
}

TEST(an_ornament_that_touches_only_the_head_does_not_float) {
    TubeRig *rig = person();
    add_marked(rig, "spine2", v3(0, 1.78f, -0.1f), "spine2", v3(0, 1.72f, -0.1f), 0.02f);
    expect_leaves_with_head(rig);
}

TEST(a_cape_whose_top_follows_the_neck_stays_on_the_body) {
    TubeRig *rig = person();
    add_marked(rig, "neck", v3(0, 1.6f, -0.15f), "spine2", v3(0, 0.7f, -0.2f), 0.03f);
    Beheaded beheaded = behead_rig(rig);
    assert_int_equal(summarize_skin(beheaded.head).marked_count, 0);
    finish(&beheaded, rig);
}

TEST(a_jaw_takes_no_hair_with_it) {
    TubeRig *rig = tube_rig_person(RIG_DRESSED, v3(1, 0, 0));
    int hair = bone_named(rig, "hair.L");
    for (uint32_t i = 0; i < rig->model.mesh.vertex_count; i++) {
        int bone = rig->vertices[i].bones[0];
        if (bone < hair || bone >= hair + 3) continue;
        rig->vertices[i].color[0] = MARK;
        rig->vertices[i].position.z += 0.3f * (1.75f - rig->vertices[i].position.y);
    }
    SlicedCharacter character = sliced_character_prepare(&rig->model, NULL, 0);
    Separation two = sever_in_two(&character, slice_named(&character, "jaw"));
    assert_int_equal(summarize_skin(two.pieces[1]).marked_count, 0);
    assert_true(summarize_skin(two.pieces[0]).marked_count > 0);
    destroy_pieces(&two);
    sliced_character_free(&character);
    tube_rig_destroy(rig);
}

TEST(a_strap_that_a_hands_weights_reach_stays_whole_on_the_body) {
    TubeRig *rig = person();
    add_marked(rig, "hand.L", v3(0.15f, 0.6f, -0.15f), "hips", v3(0.1f, 0.98f, -0.11f), 0.015f);
    SlicedCharacter character = sliced_character_prepare(&rig->model, NULL, 0);
    Separation two = sever_in_two(&character, limb_named(&character, "left_upper_arm"));
    int counts[2] = {summarize_skin(two.pieces[0]).marked_count,
                     summarize_skin(two.pieces[1]).marked_count};
    EXPECT((counts[0] == 0) != (counts[1] == 0), "the strap was cut: %d and %d", counts[0],
           counts[1]);
    destroy_pieces(&two);
    sliced_character_free(&character);
    tube_rig_destroy(rig);
}

/// A person whose head is a shell of its own, which sits on a neck that only the chest moves.
static TubeRig *neckless_person(bool open_neck) {
    TubeRig *rig = person();
    int neck = bone_named(rig, "neck"), head = bone_named(rig, "head");
    GoreMesh *mesh = &rig->model.mesh;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        GoreVertex *vertex = &rig->vertices[i];
        int own = vertex->bones[vertex->weights[1] > 0];
        if (own == neck) weigh_wholly(vertex, bone_named(rig, "spine2"));
        if (own == head) weigh_wholly(vertex, head);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        int on_top = 0;
        for (uint32_t k = i; k < i + 3; k++) {
            const GoreVertex *vertex = &rig->vertices[rig->indices[k]];
            on_top += vertex->bones[0] != head && vertex->position.y > chin_height - 1e-3f;
        }
        if (open_neck && on_top == 3) continue;
        memmove(rig->indices + kept, rig->indices + i, 3 * sizeof(uint32_t));
        kept += 3;
    }
    rig->model.sections[0].range.index_count = mesh->index_count = kept;
    return rig;
}

TEST(a_head_that_is_its_own_shell_leaves_whole_and_a_wound_marks_each_side) {
    TubeRig *rig = neckless_person(false);
    Beheaded beheaded = behead_rig(rig);
    EXPECT_NEAR(summarize_skin(beheaded.body).top, chin_height, 1e-3);
    for (int i = 0; i < 2; i++) {
        const Flesh *piece = beheaded.separation.pieces[i];
        assert_int_equal(piece->stump_count, 1);
        assert_true(piece->stumps[0].wound_radius > 0.02f);
        EXPECT_NEAR(piece->stumps[0].wound_center.y, chin_height, 1e-3);
    }
    finish(&beheaded, rig);
}

TEST(a_hole_that_the_head_hid_is_capped_once_it_is_off) {
    TubeRig *rig = neckless_person(true);
    Beheaded beheaded = behead_rig(rig);
    assert_true(beheaded.character.whole.open_length > 0.25);
    EXPECT_NEAR(measure_flesh(beheaded.body, beheaded.character.skin).open_length, 0, 0);
    finish(&beheaded, rig);
}

TEST(a_head_that_is_sunk_between_the_shoulders_comes_off_at_the_neck) {
    Beheaded beheaded = behead(sliced_character_load("content/models/demon.glb", NULL, 0));
    const Anatomy *anatomy = beheaded.character.anatomy;
    // A seam over the shoulders would be as wide as most of the way between their joints.
    float shoulders = 2 * anatomy->parts[anatomy_find_part(anatomy, "left_upper_arm")].pivot.x;
    assert_true(beheaded.body->stump_count > 0);
    for (int i = 0; i < beheaded.body->stump_count; i++) {
        float width = 2 * beheaded.body->stumps[i].radius;
        EXPECT(width < 0.4f * shoulders, "the stump is %g m wide, of %g m", width, shoulders);
    }
    finish(&beheaded, NULL);
}

TEST(a_neck_that_starts_inside_the_chest_takes_no_ribs_with_it) {
    TubeRig *rig = person();
    int chest = bone_named(rig, "spine2"), neck = bone_named(rig, "neck");
    for (uint32_t i = 0; i < rig->model.mesh.vertex_count; i++) {
        GoreVertex *vertex = &rig->vertices[i];
        if (vertex->bones[0] == chest && vertex->position.y > PERSON_NECK.y - 1e-3f)
            weigh_wholly(vertex, neck);
    }
    const float sunk = 0.18f; // metres
    Bone *bones = rig->model.skeleton.bones;
    bones[neck].bind.m31 -= sunk;
    bones[neck].inverse_bind.m31 += sunk;
    bones[neck].rest.translation.y -= sunk;
    bones[bone_named(rig, "head")].rest.translation.y += sunk;
    SlicedCharacter character = sliced_character_prepare(&rig->model, NULL, 0);
    Separation two = sever_in_two(&character, limb_named(&character, "head"));
    const Innards *innards = character.model->innards;
    int checked = 0;
    for (int i = 0; i < innards->count; i++) {
        const char *name = innards->items[i].name;
        if (strcmp(name, "ribs") != 0 && !strstr(name, "collarbone")) continue;
        EXPECT(!(two.pieces[1]->inners >> i & 1), "the head took some of the %s", name);
        checked++;
    }
    assert_int_equal(checked, 3);
    destroy_pieces(&two);
    sliced_character_free(&character);
    tube_rig_destroy(rig);
}

/// The box round the bones and organs that would be drawn.
static Bounds exposed_bounds(const Flesh *flesh, InnerMask bared, Arena *arena) {
    Bounds bounds = bounds_empty();
    for (int i = 0; i < flesh->batch_count; i++) {
        FleshBatch batch = flesh->batches[i];
        if (!batch.inner) continue;
        assert_true(flesh_exposed_innards(flesh, bared, arena, &batch));
        for (int j = 0; j < batch.range_count; j++) {
            const uint32_t *indices = batch.mesh->indices + batch.ranges[j].first_index;
            for (uint32_t k = 0; k < batch.ranges[j].index_count; k++) {
                bounds = bounds_include(bounds,
                                        v3_from_public(batch.mesh->vertices[indices[k]].position));
            }
        }
    }
    return bounds;
}

TEST(only_the_innards_at_an_opening_are_drawn) {
    SlicedCharacter character = sliced_character_load("content/models/zombie.glb", NULL, 0);
    const Flesh *whole = character.model->whole;
    const Part *parts = character.anatomy->parts;
    Bounds shown = exposed_bounds(whole, 0, &character.scratch);
    assert_true(shown.low.y > shown.high.y);

    Separation two = sever_in_two(&character, limb_named(&character, "left_shin"));
    shown = exposed_bounds(two.pieces[0], 0, &character.scratch);
    float hip = parts[anatomy_find_part(character.anatomy, "left_thigh")].pivot.y;
    EXPECT(shown.low.y < shown.high.y && shown.high.y < hip + 0.05f && shown.low.x > 0,
           "more than the left leg's bones are drawn");
    destroy_pieces(&two);

    Vec3 brow = parts[anatomy_find_part(character.anatomy, "head")].center;
    InnerMask skull = (InnerMask)1 << innards_find(character.model->innards, "skull");
    shown = exposed_bounds(whole, skull, &character.scratch);
    EXPECT(shown.high.y > brow.y && shown.low.y > brow.y - 0.25f, "more than the head's are drawn");
    sliced_character_free(&character);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_head_comes_off_at_the_neck_in_every_style_of_rig),
        cmocka_unit_test(a_headless_body_has_no_link_or_hull_of_the_head),
        cmocka_unit_test(a_helmet_that_reaches_the_shoulders_leaves_with_the_head),
        cmocka_unit_test(a_ponytail_whose_tip_follows_the_chest_leaves_whole_with_the_head),
        cmocka_unit_test(an_ornament_that_touches_only_the_head_does_not_float),
        cmocka_unit_test(a_cape_whose_top_follows_the_neck_stays_on_the_body),
        cmocka_unit_test(a_jaw_takes_no_hair_with_it),
        cmocka_unit_test(a_strap_that_a_hands_weights_reach_stays_whole_on_the_body),
        cmocka_unit_test(a_head_that_is_its_own_shell_leaves_whole_and_a_wound_marks_each_side),
        cmocka_unit_test(a_hole_that_the_head_hid_is_capped_once_it_is_off),
        cmocka_unit_test(a_head_that_is_sunk_between_the_shoulders_comes_off_at_the_neck),
        cmocka_unit_test(a_neck_that_starts_inside_the_chest_takes_no_ribs_with_it),
        cmocka_unit_test(only_the_innards_at_an_opening_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
