// The slices of real characters: our zombie, rigs, and the shared models where they are present.
#include "anatomy/flesh/skin_tree.h"
#include "animation/skinning.h"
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

static SliceMask limb_named(const SlicedCharacter *character, const char *part) {
    return sliced_model_limb(character->model, anatomy_find_part(character->anatomy, part));
}

/// The pieces must add up to the body, and be about as closed. They are destroyed.
static void expect_sound(const SlicedCharacter *character, Separation separation,
                         int least_pieces) {
    const char *path = character->source->path;
    FleshMeasure pieces = measure_parting(&separation, character->skin), whole = character->whole;
    EXPECT(separation.piece_count >= least_pieces, "%s gave %d pieces", path,
           separation.piece_count);
    // Only sheets, such as capes and hair, have edges that a cut cannot close.
    EXPECT(pieces.open_length <= 1.25 * whole.open_length + 1e-4,
           "%s: open edges grew from %g m to %g m", path, whole.open_length, pieces.open_length);
    if (whole.open_length == 0) {
        EXPECT_NEAR(pieces.volume + sliver_volume(&separation), whole.volume, 0.003 * whole.volume);
    }
    EXPECT_NEAR(pieces.skin_area, whole.skin_area, 0.005 * whole.skin_area);
    EXPECT_NEAR(pieces.mass, character->anatomy->mass, 1e-3 * character->anatomy->mass);
    for (int i = 0; i < separation.piece_count; i++) {
        expect_sound_parts(separation.pieces[i], character->anatomy);
        EXPECT(separation.pieces[i]->stump_count > 0, "%s: a piece has no stump", path);
    }
    destroy_pieces(&separation);
}

static void expect_humanoid_slices(SlicedCharacter *character) {
    int count = 0;
    for (int i = 0; i < COUNT_OF(humanoid_slices); i++) {
        const Slice *slice =
            &character->model->slices[slice_named(character->model, humanoid_slices[i])];
        // A head that is a shell of its own leaves no neck behind.
        if (slice->is_stump && slice->volume == 0) continue;
        EXPECT(slice->volume > 2e-4f * character->model->whole->volume, "%s: %s is a crumb",
               character->source->path, slice->name);
        count++;
    }
    Separation gibs =
        sever_slices(character->model->whole, ~(SliceMask)0, true, &character->scratch);
    expect_sound(character, gibs, count);
}

/// The whole body must be the anatomy's own surface, in about as many ranges.
static void expect_unchanged_look(const SlicedCharacter *character) {
    const Anatomy *anatomy = character->anatomy;

    FleshMeasure plain = {0};
    for (int i = 0; i < anatomy->section_count; i++) {
        FleshBatch batch = {
            .mesh = &anatomy->mesh, .ranges = &anatomy->sections[i].range, .range_count = 1};
        FleshMeasure section =
            measure_flesh(&(Flesh){.batches = &batch, .batch_count = 1}, character->skin);
        plain.skin_area += section.skin_area;
        plain.volume += section.volume;
    }
    EXPECT_NEAR(character->whole.cap_area, 0, 0);
    EXPECT_NEAR(character->whole.skin_area, plain.skin_area, 0.003 * plain.skin_area);
    EXPECT_NEAR(character->whole.volume, plain.volume, 0.003 * fabs(plain.volume));
    assert_true(character->model->whole->batches[0].range_count <= anatomy->section_count);
    assert_int_equal(character->model->whole->stump_count, 0);
}

/// Frees the character.
static void expect_everything_sound(SlicedCharacter character) {
    const Flesh *whole = character.model->whole;
    expect_unchanged_look(&character);
    if (character.anatomy->kind == BODY_HUMANOID) {
        expect_humanoid_slices(&character);
    } else {
        expect_sound(&character, sever_slices(whole, ~(SliceMask)0, true, &character.scratch),
                     character.anatomy->part_count);
    }
    Separation legless =
        sever_slices(whole, limb_named(&character, "leg"), false, &character.scratch);
    assert_int_equal(legless.piece_count, 2);
    expect_sound(&character, legless, 2);
    const Part *torso = &character.anatomy->parts[anatomy_find_part(character.anatomy, "torso")];
    Vec3 middle = m4_point(&character.skin[torso->center_bone], torso->center);
    const Vec3 normals[] = {v3(0, 1, 0), v3(1, 0, 0), v3(0.5f, 0.7f, 0.4f)};
    for (int i = 0; i < COUNT_OF(normals); i++) {
        expect_sound(&character,
                     cut_along(whole, character.skin, middle, normals[i], &character.scratch), 2);
    }
    sliced_character_free(&character);
}

TEST(the_zombie_comes_apart_in_closed_pieces) {
    expect_everything_sound(sliced_character_load(zombie_path, NULL, 0));
}

TEST(the_shared_models_come_apart_no_less_closed_than_they_are) {
    for (int i = 0; i < COUNT_OF(shared_names); i++) {
        expect_everything_sound(sliced_character_load(shared_model(shared_names[i]), NULL, 0));
    }
}

TEST(every_style_of_rig_comes_apart_in_closed_pieces) {
    TubeRig *rigs[RIG_STYLE_COUNT + 4] = {tube_rig_dog(true), tube_rig_spider(4),
                                          tube_rig_dinosaur(), tube_rig_bird()};
    for (int i = 0; i < RIG_STYLE_COUNT; i++) {
        rigs[4 + i] = tube_rig_person(i, i % 2 ? v3(1, 0, 0) : v3(0.6f, -0.8f, 0));
    }
    for (int i = 0; i < COUNT_OF(rigs); i++) {
        expect_everything_sound(sliced_character_prepare(&rigs[i]->model, NULL, 0));
        tube_rig_destroy(rigs[i]);
    }
}

/// Severs each of `parts` in turn, leaves first, and expects each piece to be among `together`'s.
static void expect_same_in_turn(SlicedCharacter *character, uint64_t parts, Separation together) {
    const SlicedModel *model = character->model;
    const Flesh *body = model->whole;
    int count = 1;
    for (int part = model->anatomy->part_count - 1; part > 0; part--) {
        SliceMask limb = parts >> part & 1 ? sliced_model_limb(model, part) : 0;
        for (int i = 0; i < model->slice_count; i++)
            limb &= ~((SliceMask)(model->slices[i].is_stump && model->slices[i].part == part) << i);
        Separation parted = sever_slices(body, limb, false, &character->scratch);
        if (parted.piece_count > 0) flesh_destroy(body);
        for (int i = 0; i < parted.piece_count; i++) {
            const Flesh *piece = parted.pieces[i];
            if (!(piece->slices & limb)) {
                body = piece;
                continue;
            }
            int same = 0;
            while (same < together.piece_count && together.pieces[same]->slices != piece->slices)
                same++;
            assert_true(same < together.piece_count);
            assert_int_equal(together.pieces[same]->stump_count, piece->stump_count);
            EXPECT_NEAR(together.pieces[same]->mass, piece->mass, 1e-3);
            flesh_destroy(piece);
            count++;
        }
    }
    assert_int_equal(count, together.piece_count);
    flesh_destroy(body);
}

TEST(parts_severed_at_once_give_the_pieces_that_they_give_in_turn) {
    SlicedCharacter character = sliced_character_load(zombie_path, NULL, 0);
    const SlicedModel *model = character.model;
    Random random = random_stream(6, 0);
    for (int round = 0; round < 16; round++) {
        uint64_t parts = (random_next(&random) | 2U) & ~UINT64_C(1);
        SliceMask slices = 0;
        for (int i = 0; i < model->slice_count; i++)
            slices |= (parts >> model->slices[i].part & !model->slices[i].is_stump) << i;
        Separation together;
        Error error;
        assert_true(flesh_disjoint(model->whole, slices, &character.scratch, &together, &error));
        expect_same_in_turn(&character, parts, together);
        destroy_pieces(&together);
    }
    sliced_character_free(&character);
}

TEST(any_combination_of_slices_can_be_gone_and_the_rest_cut) {
    SlicedCharacter character = sliced_character_load(zombie_path, NULL, 0);
    Random random = random_stream(5, 0);
    for (int i = 0; i < 16; i++) {
        SliceMask gone = random_next(&random);
        if (i % 4 < 2) gone &= random_next(&random);
        Separation separation =
            sever_slices(character.model->whole, gone, i % 2, &character.scratch);
        SliceMask seen = 0;
        for (int j = 0; j < separation.piece_count; j++) {
            const Flesh *piece = separation.pieces[j];
            assert_int_equal(seen & piece->slices, 0);
            assert_true((piece->slices & gone) == 0 || (piece->slices & ~gone) == 0);
            seen |= piece->slices;
            const FleshPart *link = &piece->parts[0];
            Separation halves = cut_along(
                piece, character.skin, m4_point(&character.skin[link->center_bone], link->center),
                random_unit_vector(&random), &character.scratch);
            EXPECT_NEAR(measure_parting(&halves, character.skin).open_length, 0, 0);
            destroy_pieces(&halves);
        }
        assert_int_equal(seen, character.model->whole->slices);
        expect_sound(&character, separation, 2);
    }
    sliced_character_free(&character);
}

TEST(a_rig_without_hands_or_shins_has_the_same_slices) {
    const char *const lacking[] = {"left_hand", "right_hand", "left_foot", "left_shin"};
    PartOverride parts[COUNT_OF(lacking)];
    for (int i = 0; i < COUNT_OF(lacking); i++) {
        parts[i] = part_override_default();
        parts[i].name = lacking[i];
        parts[i].remove = true;
    }
    SlicedCharacter character = sliced_character_load(zombie_path, parts, COUNT_OF(parts));
    expect_humanoid_slices(&character);
    const SlicedModel *model = character.model;
    int shin = slice_named(model, "left_shin"), foot = slice_named(model, "left_foot");
    assert_true(model->slices[foot].center.y < model->slices[shin].center.y);
    assert_int_equal(sliced_model_branch(model, shin), (SliceMask)1 << shin | (SliceMask)1 << foot);
    sliced_character_free(&character);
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
    SlicedCharacter character = sliced_character_load(zombie_path, NULL, 0);
    for (int part = 1; part < character.anatomy->part_count; part++) {
        const char *name = character.anatomy->parts[part].name;
        if (character.anatomy->parts[part].zone == ZONE_TORSO) continue;
        Separation separation = sever_slices(character.model->whole, limb_named(&character, name),
                                             false, &character.scratch);
        assert_int_equal(separation.piece_count, 2);
        for (int i = 0; i < 2; i++) {
            if (separation.pieces[i]->stump_count > 1) continue; // The seam spans several slices.
            float height = bone_height(separation.pieces[i]);
            EXPECT(height > 0.001f && height < 0.03f, "bone stands %g m out at %s", height, name);
        }
        destroy_pieces(&separation);
    }
    sliced_character_free(&character);
}

TEST(organs_come_out_whole_and_cuts_divide_them) {
    SlicedCharacter character = sliced_character_load(zombie_path, NULL, 0);
    const Flesh *whole = character.model->whole;
    InnerMask heart = inner_named(character.innards, "heart"),
              brain = inner_named(character.innards, "brain");
    Separation separation;
    Error error;
    assert_true(flesh_remove_organs(whole, heart | brain, &character.scratch, &separation, &error));
    assert_int_equal(separation.piece_count, 3);
    const Flesh *body = separation.pieces[0], *organ = separation.pieces[1],
                *other = separation.pieces[2];
    assert_int_equal(body->inners, whole->inners & ~heart & ~brain);
    assert_int_equal(organ->inners | other->inners, heart | brain);
    EXPECT_NEAR(body->mass + organ->mass + other->mass, whole->mass, 1e-3);
    expect_sound_parts(organ, character.anatomy);
    Separation nothing;
    assert_true(flesh_remove_organs(body, heart, &character.scratch, &nothing, &error));
    assert_int_equal(nothing.piece_count, 0);
    destroy_pieces(&separation);

    const Inner *item = &character.innards->items[__builtin_ctzll(heart)];
    Vec3 middle = m4_point(&character.skin[item->bone], item->center);
    Separation halves = cut_along(whole, character.skin, middle, v3(0, 1, 0), &character.scratch);
    int with_heart = 0, with_brain = 0;
    for (int i = 0; i < halves.piece_count; i++) {
        with_heart += (halves.pieces[i]->inners & heart) != 0;
        with_brain += (halves.pieces[i]->inners & brain) != 0;
    }
    assert_int_equal(with_heart, 2);
    assert_int_equal(with_brain, 1);
    destroy_pieces(&halves);
    sliced_character_free(&character);
}

/// Returns how many triangles are in the node's leaves.
// NOLINTNEXTLINE(misc-no-recursion): it follows a tree.
static int expect_node_holds(const SkinNode *node, const GoreMesh *mesh, const Vec3 *posed,
                             const Mat4 *skin, float stretch) {
    Sphere bounds = skin_node_bounds(node, skin, stretch);
    for (int i = 0; i < 3 * node->triangle_count; i++) {
        Vec3 point = posed[mesh->indices[node->triangles[i / 3] + i % 3]];
        assert_true(v3_distance(point, bounds.center) <= bounds.radius);
    }
    if (!node->children) return node->triangle_count;
    return expect_node_holds(&node->children[0], mesh, posed, skin, stretch) +
           expect_node_holds(&node->children[1], mesh, posed, skin, stretch);
}

TEST(a_skin_tree_bounds_every_triangle_however_the_bones_turn_and_scale) {
    SlicedCharacter character = sliced_character_load(zombie_path, NULL, 0);
    const FleshBatch *batch = &character.model->whole->batches[0];
    int bone_count = character.anatomy->skeleton.bone_count, triangles = 0;
    Random random = random_stream(7, 0);
    for (int i = 0; i < bone_count; i++) {
        Transform wild = {
            .rotation = quat_about(random_between(&random, 0, 3), random_unit_vector(&random)),
            .translation = random_unit_vector(&random),
            .scale = v3(1, random_between(&random, 0.2f, 2), 1)};
        character.skin[i] = m4_multiply(m4_from_transform(&wild), character.skin[i]);
    }
    Vec3 *posed = ARENA_NEW(&character.scratch, Vec3, batch->mesh->vertex_count);
    skin_vertices(SKINNING_PORTABLE, batch->mesh->vertices, batch->mesh->vertex_count,
                  character.skin, posed, NULL);
    for (int i = 0; i < batch->tree->root_count; i++) {
        triangles += expect_node_holds(&batch->tree->roots[i], batch->mesh, posed, character.skin,
                                       skin_greatest_stretch(character.skin, bone_count));
    }
    assert_int_equal(triangles, batch->mesh->index_count / 3);
    sliced_character_free(&character);
}

TEST(every_gib_of_a_whole_body_shares_the_pieces_that_were_made_at_load) {
    SlicedCharacter character = sliced_character_load(zombie_path, NULL, 0);
    const Flesh *whole = character.model->whole;
    Separation gutted[2], gibs[2];
    Error error;
    for (int i = 0; i < 2; i++) {
        assert_true(
            flesh_remove_organs(whole, whole->inners, &character.scratch, &gutted[i], &error));
        gibs[i] = sever_slices(gutted[i].pieces[0], whole->slices, true, &character.scratch);
        destroy_pieces(&gutted[i]);
        destroy_pieces(&gibs[i]);
    }
    assert_int_equal(gibs[1].piece_count, COUNT_OF(humanoid_slices));
    assert_memory_equal(gibs[0].pieces, gibs[1].pieces, gibs[1].piece_count * sizeof(Flesh *));
    float mass = 0;
    for (int i = 1; i < gutted[1].piece_count; i++) mass += gutted[1].pieces[i]->mass;
    for (int i = 0; i < gibs[1].piece_count; i++) mass += gibs[1].pieces[i]->mass;
    EXPECT_NEAR(mass, whole->mass, 1e-3);
    sliced_character_free(&character);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_zombie_comes_apart_in_closed_pieces),
        cmocka_unit_test(the_shared_models_come_apart_no_less_closed_than_they_are),
        cmocka_unit_test(every_style_of_rig_comes_apart_in_closed_pieces),
        cmocka_unit_test(parts_severed_at_once_give_the_pieces_that_they_give_in_turn),
        cmocka_unit_test(any_combination_of_slices_can_be_gone_and_the_rest_cut),
        cmocka_unit_test(a_rig_without_hands_or_shins_has_the_same_slices),
        cmocka_unit_test(a_bone_shows_at_every_joint),
        cmocka_unit_test(organs_come_out_whole_and_cuts_divide_them),
        cmocka_unit_test(a_skin_tree_bounds_every_triangle_however_the_bones_turn_and_scale),
        cmocka_unit_test(every_gib_of_a_whole_body_shares_the_pieces_that_were_made_at_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
