// The slices of real characters: our zombie, puppets, and the shared models where they are present.
#include "tests/support/anatomy/sliced_character.h"
#include "tests/support/models/tube_rig.h"

#include <string.h>

static const char *const zombie_path = "content/models/zombie.glb";

static const char *const shared_names[] = {
    "Mannequiny.glb",    "AnimationLibrary_Godot_Standard.gltf",
    "KayKit_Knight.glb", "RobotExpressive.glb",
    "M2M_Sintel.glb",    "Quaternius_Woman.fbx",
    "Fox.glb",           "M2M_Horse.glb",
    "M2M_Spider.glb",
};

static const char *const humanoid_slices[] = {
    "left_hip",        "right_hip",     "abdomen",        "mid_chest",    "left_chest",
    "right_chest",     "neck",          "skull_base",     "jaw",          "face",
    "left_skull",      "right_skull",   "left_upper_arm", "left_forearm", "left_hand",
    "right_upper_arm", "right_forearm", "right_hand",     "left_thigh",   "left_shin",
    "left_foot",       "right_thigh",   "right_shin",     "right_foot",
};

static int slice_named(const SlicedModel *model, const char *name) {
    for (int i = 0; i < model->slice_count; i++) {
        if (strcmp(model->slices[i].name, name) == 0) return i;
    }
    test_fail_at(__FILE__, __LINE__, "%s has no slice %s", model->anatomy->model->path, name);
}

static InnerMask inner_named(const Innards *innards, const char *name) {
    for (int i = 0; i < innards->count; i++) {
        if (strcmp(innards->items[i].name, name) == 0) return (InnerMask)1 << i;
    }
    test_fail_at(__FILE__, __LINE__, "there is no %s", name);
}

static SliceMask limb_named(const Subject *subject, const char *part) {
    return sliced_model_limb(subject->model, anatomy_find_part(subject->anatomy, part));
}

/// The pieces must add up to the body, and be about as closed. They are destroyed.
static void expect_sound(const Subject *subject, Separation separation, int least_pieces) {
    const char *path = subject->source->path;
    FleshMeasure pieces = measure_parting(&separation, subject->skin), whole = subject->whole;
    EXPECT(separation.piece_count >= least_pieces, "%s gave %d pieces", path,
           separation.piece_count);
    // Only sheets, such as capes and hair, have edges that a cut cannot close.
    EXPECT(pieces.open_length <= 1.25 * whole.open_length + 1e-4,
           "%s: open edges grew from %g m to %g m", path, whole.open_length, pieces.open_length);
    if (whole.open_length == 0) {
        EXPECT_NEAR(pieces.volume + sliver_volume(&separation), whole.volume, 0.003 * whole.volume);
    }
    EXPECT_NEAR(pieces.skin_area, whole.skin_area, 0.005 * whole.skin_area);
    EXPECT_NEAR(pieces.mass, subject->anatomy->mass, 1e-3 * subject->anatomy->mass);
    for (int i = 0; i < separation.piece_count; i++) {
        expect_sound_parts(separation.pieces[i], subject->anatomy);
        EXPECT(separation.pieces[i]->stump_count > 0, "%s: a piece has no stump", path);
    }
    destroy_pieces(&separation);
}

static void expect_humanoid_slices(Subject *subject) {
    for (int i = 0; i < COUNT_OF(humanoid_slices); i++) {
        const Slice *slice =
            &subject->model->slices[slice_named(subject->model, humanoid_slices[i])];
        EXPECT(slice->volume > 2e-4f * subject->model->whole->volume, "%s: %s is a crumb",
               subject->source->path, slice->name);
    }
    Separation gibs = sever_slices(subject->model->whole, ~(SliceMask)0, true, &subject->scratch);
    expect_sound(subject, gibs, COUNT_OF(humanoid_slices));
}

/// The whole body must be the anatomy's own surface, in about as many ranges.
static void expect_unchanged_look(const Subject *subject) {
    const Anatomy *anatomy = subject->anatomy;

    FleshMeasure plain = {0};
    for (int i = 0; i < anatomy->section_count; i++) {
        FleshBatch batch = {&anatomy->mesh, &anatomy->sections[i].range, 1, false};
        FleshMeasure section =
            measure_flesh(&(Flesh){.batches = &batch, .batch_count = 1}, subject->skin);
        plain.skin_area += section.skin_area;
        plain.volume += section.volume;
    }
    EXPECT_NEAR(subject->whole.cap_area, 0, 0);
    EXPECT_NEAR(subject->whole.skin_area, plain.skin_area, 0.003 * plain.skin_area);
    EXPECT_NEAR(subject->whole.volume, plain.volume, 0.003 * fabs(plain.volume));
    assert_true(subject->model->whole->batches[0].range_count <= anatomy->section_count);
    assert_int_equal(subject->model->whole->stump_count, 0);
}

/// Frees the subject.
static void expect_everything_sound(Subject subject) {
    const Flesh *whole = subject.model->whole;
    expect_unchanged_look(&subject);
    if (subject.anatomy->kind == BODY_HUMANOID) {
        expect_humanoid_slices(&subject);
    } else {
        expect_sound(&subject, sever_slices(whole, ~(SliceMask)0, true, &subject.scratch),
                     subject.anatomy->part_count);
    }
    Separation legless = sever_slices(whole, limb_named(&subject, "leg"), false, &subject.scratch);
    assert_int_equal(legless.piece_count, 2);
    expect_sound(&subject, legless, 2);
    const Part *torso = &subject.anatomy->parts[anatomy_find_part(subject.anatomy, "torso")];
    Vec3 middle = m4_point(&subject.skin[torso->center_bone], torso->center);
    const Vec3 normals[] = {v3(0, 1, 0), v3(1, 0, 0), v3(0.5f, 0.7f, 0.4f)};
    for (int i = 0; i < COUNT_OF(normals); i++) {
        expect_sound(&subject, cut_along(whole, subject.skin, middle, normals[i], &subject.scratch),
                     2);
    }
    subject_free(&subject);
}

TEST(the_zombie_comes_apart_in_closed_pieces) {
    expect_everything_sound(subject_load(zombie_path, NULL, 0));
}

TEST(the_shared_models_come_apart_no_less_closed_than_they_are) {
    for (int i = 0; i < COUNT_OF(shared_names); i++) {
        expect_everything_sound(subject_load(shared_model(shared_names[i]), NULL, 0));
    }
}

TEST(every_style_of_rig_comes_apart_in_closed_pieces) {
    Puppet *puppets[RIG_STYLE_COUNT + 4] = {puppet_dog(true), puppet_spider(4), puppet_dinosaur(),
                                            puppet_bird()};
    for (int i = 0; i < RIG_STYLE_COUNT; i++) {
        puppets[4 + i] = puppet_person(i, i % 2 ? v3(1, 0, 0) : v3(0.6f, -0.8f, 0));
    }
    for (int i = 0; i < COUNT_OF(puppets); i++) {
        expect_everything_sound(subject_prepare(&puppets[i]->model, NULL, 0));
        puppet_destroy(puppets[i]);
    }
}

TEST(any_combination_of_slices_can_be_gone_and_the_rest_cut) {
    Subject subject = subject_load(zombie_path, NULL, 0);
    Random random = random_stream(5, 0);
    for (int i = 0; i < 16; i++) {
        SliceMask gone = random_next(&random);
        if (i % 4 < 2) gone &= random_next(&random);
        Separation separation = sever_slices(subject.model->whole, gone, i % 2, &subject.scratch);
        SliceMask seen = 0;
        for (int j = 0; j < separation.piece_count; j++) {
            const Flesh *piece = separation.pieces[j];
            assert_int_equal(seen & piece->slices, 0);
            assert_true((piece->slices & gone) == 0 || (piece->slices & ~gone) == 0);
            seen |= piece->slices;
            const FleshPart *link = &piece->parts[0];
            Separation halves = cut_along(piece, subject.skin,
                                          m4_point(&subject.skin[link->center_bone], link->center),
                                          random_unit_vector(&random), &subject.scratch);
            EXPECT_NEAR(measure_parting(&halves, subject.skin).open_length, 0, 0);
            destroy_pieces(&halves);
        }
        assert_int_equal(seen, subject.model->whole->slices);
        expect_sound(&subject, separation, 2);
    }
    subject_free(&subject);
}

TEST(a_rig_without_hands_or_shins_has_the_same_slices) {
    const char *const lacking[] = {"left_hand", "right_hand", "left_foot", "left_shin"};
    PartOverride parts[COUNT_OF(lacking)];
    for (int i = 0; i < COUNT_OF(lacking); i++) {
        parts[i] = part_override_default();
        parts[i].name = lacking[i];
        parts[i].remove = true;
    }
    Subject subject = subject_load(zombie_path, parts, COUNT_OF(parts));
    expect_humanoid_slices(&subject);
    const SlicedModel *model = subject.model;
    int shin = slice_named(model, "left_shin"), foot = slice_named(model, "left_foot");
    assert_true(model->slices[foot].center.y < model->slices[shin].center.y);
    assert_int_equal(sliced_model_branch(model, shin), (SliceMask)1 << shin | (SliceMask)1 << foot);
    subject_free(&subject);
}

/// How far the piece's cut bone stands out of the middle of its one stump; -INFINITY for no bone.
static float bone_height(const Flesh *flesh) {
    Stump stump = flesh->stumps[0];
    float height = -INFINITY;
    for (const FleshBatch *batch = flesh->batches; batch < flesh->batches + flesh->batch_count;
         batch++) {
        for (const GoreMeshRange *range = batch->ranges; range < batch->ranges + batch->range_count;
             range++) {
            if (range->material->surface != GORE_SURFACE_MARROW) continue;
            assert_true(batch->inner && strncmp(range->material->name, "gore_inner", 10) == 0);
            for (uint32_t i = range->first_index; i < range->first_index + range->index_count;
                 i++) {
                Vec3 offset =
                    v3_sub(v3_from_public(batch->mesh->vertices[batch->mesh->indices[i]].position),
                           stump.center);
                if (v3_length(offset) < stump.radius)
                    height = fmaxf(height, v3_dot(offset, stump.normal));
            }
        }
    }
    return height;
}

TEST(a_bone_shows_at_every_joint) {
    Subject subject = subject_load(zombie_path, NULL, 0);
    for (int part = 1; part < subject.anatomy->part_count; part++) {
        const char *name = subject.anatomy->parts[part].name;
        if (subject.anatomy->parts[part].zone == ZONE_TORSO) continue;
        Separation separation =
            sever_slices(subject.model->whole, limb_named(&subject, name), false, &subject.scratch);
        assert_int_equal(separation.piece_count, 2);
        for (int i = 0; i < 2; i++) {
            if (separation.pieces[i]->stump_count > 1) continue; // The seam spans several slices.
            float height = bone_height(separation.pieces[i]);
            EXPECT(height > 0.001f && height < 0.03f, "bone stands %g m out at %s", height, name);
        }
        destroy_pieces(&separation);
    }
    subject_free(&subject);
}

TEST(organs_come_out_whole_and_cuts_divide_them) {
    Subject subject = subject_load(zombie_path, NULL, 0);
    const Flesh *whole = subject.model->whole;
    InnerMask heart = inner_named(subject.innards, "heart"),
              brain = inner_named(subject.innards, "brain");
    Separation separation;
    Error error;
    assert_true(flesh_remove_organs(whole, heart | brain, &subject.scratch, &separation, &error));
    assert_int_equal(separation.piece_count, 3);
    const Flesh *body = separation.pieces[0], *organ = separation.pieces[1],
                *other = separation.pieces[2];
    assert_int_equal(body->inners, whole->inners & ~heart & ~brain);
    assert_int_equal(organ->inners | other->inners, heart | brain);
    EXPECT_NEAR(body->mass + organ->mass + other->mass, whole->mass, 1e-3);
    expect_sound_parts(organ, subject.anatomy);
    Separation nothing;
    assert_true(flesh_remove_organs(body, heart, &subject.scratch, &nothing, &error));
    assert_int_equal(nothing.piece_count, 0);
    destroy_pieces(&separation);

    const Inner *item = &subject.innards->items[__builtin_ctzll(heart)];
    Vec3 middle = m4_point(&subject.skin[item->bone], item->center);
    Separation halves = cut_along(whole, subject.skin, middle, v3(0, 1, 0), &subject.scratch);
    int with_heart = 0, with_brain = 0;
    for (int i = 0; i < halves.piece_count; i++) {
        with_heart += (halves.pieces[i]->inners & heart) != 0;
        with_brain += (halves.pieces[i]->inners & brain) != 0;
    }
    assert_int_equal(with_heart, 2);
    assert_int_equal(with_brain, 1);
    destroy_pieces(&halves);
    subject_free(&subject);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_zombie_comes_apart_in_closed_pieces),
        cmocka_unit_test(the_shared_models_come_apart_no_less_closed_than_they_are),
        cmocka_unit_test(every_style_of_rig_comes_apart_in_closed_pieces),
        cmocka_unit_test(any_combination_of_slices_can_be_gone_and_the_rest_cut),
        cmocka_unit_test(a_rig_without_hands_or_shins_has_the_same_slices),
        cmocka_unit_test(a_bone_shows_at_every_joint),
        cmocka_unit_test(organs_come_out_whole_and_cuts_divide_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
