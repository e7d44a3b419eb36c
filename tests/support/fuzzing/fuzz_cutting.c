// Takes a character apart in the ways that an input chooses, and checks every piece.
#include "tests/support/fuzzing/fuzz_cutting.h"

#include "animation/pose.h"
#include "animation/skinning.h"
#include "platform/file.h"
#include "tests/support/anatomy/flesh_measure.h"
#include "tests/support/testing.h"

enum { MOST_OPERATIONS = 6 };

int choose_below(Choices *choices, int count) {
    unsigned value = 0;
    for (int range = 1; range < count && choices->next < choices->end; range *= 256)
        value = value << 8U | *choices->next++;
    return (int)(value % (unsigned)count);
}

Vec3 choose_point(Choices *choices) {
    Vec3 point;
    for (int i = 0; i < 3; i++)
        point.raw[i] = (float)((choose_below(choices, 33) + 16) % 33 - 16) / 16;
    return point;
}

static void expect_sound_batch(const FleshBatch *batch, int bone_count) {
    const GoreMesh *mesh = batch->mesh;
    for (const GoreMeshRange *range = batch->ranges; range < batch->ranges + batch->range_count;
         range++) {
        EXPECT(range->material && range->index_count % 3 == 0 &&
                   range->first_index + range->index_count <= mesh->index_count,
               "a range is not whole triangles of its mesh");
        // Bones and organs are most of a small body, and a sample of them is enough.
        for (uint32_t i = 0; i < range->index_count; i += batch->inner ? 7 : 1) {
            uint32_t index = mesh->indices[range->first_index + i];
            EXPECT(index < mesh->vertex_count, "index %u is out of range", index);
            const GoreVertex *vertex = &mesh->vertices[index];
            EXPECT(v3_is_finite(v3_from_public(vertex->position)) &&
                       v3_is_finite(v3_from_public(vertex->normal)) && isfinite(vertex->weights[0]),
                   "a vertex is not finite");
            EXPECT(vertex->bones[0] < bone_count, "a vertex has no bone");
        }
    }
}

static void expect_sound_flesh(const Flesh *flesh, const Anatomy *anatomy) {
    expect_sound_parts(flesh, anatomy);
    for (int i = 0; i < flesh->batch_count; i++)
        expect_sound_batch(&flesh->batches[i], anatomy->skeleton.bone_count);
    for (const Stump *stump = flesh->stumps; stump < flesh->stumps + flesh->stump_count; stump++) {
        EXPECT(v3_is_finite(stump->center) && v3_is_finite(stump->normal) &&
                   isfinite(stump->radius),
               "a stump is not finite");
    }
}

static Mat4 *choose_pose(const Anatomy *anatomy, Choices *choices, Arena *scratch) {
    const Skeleton *skeleton = &anatomy->skeleton;
    Transform *pose = ARENA_NEW(scratch, Transform, skeleton->bone_count);
    Mat4 *skin = ARENA_NEW(scratch, Mat4, skeleton->bone_count), placement = m4_identity();
    EXPECT(pose && skin, "out of memory");
    pose_set_rest(skeleton, pose);
    if (anatomy->model->clip_count > 0) pose_sample(anatomy->model->clips, 0.3f, pose);
    for (int bends = choose_below(choices, 4); bends > 0; bends--) {
        Transform *bone = &pose[choose_below(choices, skeleton->bone_count)];
        Vec3 turn = choose_point(choices);
        bone->rotation = quat_about(PI * v3_length(turn), v3_direction(turn, v3(0, 1, 0)));
        // Clips hide a limb by shrinking it to nothing.
        if (choose_below(choices, 16) == 1) bone->scale = choose_point(choices);
    }
    pose_to_skin(skeleton, pose, &placement, skin);
    return skin;
}

static Vec3 choose_vertex(const Flesh *flesh, const Mat4 *skin, Choices *choices) {
    Vec3 position = v3(0, 0, 0);
    if (flesh->batch_count == 0) return position;
    const GoreMesh *mesh = flesh->batches[choose_below(choices, flesh->batch_count)].mesh;
    if (mesh->vertex_count == 0) return position;
    skin_vertices(SKINNING_PORTABLE,
                  &mesh->vertices[choose_below(choices, (int)mesh->vertex_count)], 1, skin,
                  &position, NULL);
    return position;
}

/// Planes that pass exactly through vertices, edges and faces are the hard ones.
static CutDef choose_cut(const Flesh *flesh, const Mat4 *skin, Choices *choices) {
    static const float nudges[] = {0, 1e-7f, -1e-5f, 1e-3f, -0.02f, 0.05f};
    static const float reaches[] = {INFINITY, 0, 0.02f, 0.3f};
    Vec3 point = choose_vertex(flesh, skin, choices), normal = choose_point(choices);
    int more_vertices = choose_below(choices, 3);
    if (more_vertices == 2) normal = v3_sub(choose_vertex(flesh, skin, choices), point);
    if (more_vertices > 0)
        normal = v3_cross(normal, v3_sub(choose_vertex(flesh, skin, choices), point));
    normal = v3_direction(normal, v3(0, 1, 0));
    float nudge = nudges[choose_below(choices, COUNT_OF(nudges))];
    CutDef cut = {.skin = skin, .plane = {normal, v3_dot(normal, point) + nudge}, .hilt = point};
    cut.reach = reaches[choose_below(choices, COUNT_OF(reaches))];
    cut.tip = v3_add(point, choose_point(choices));
    return cut;
}

static bool operate(const SlicedModel *model, const Flesh *flesh, Choices *choices, Arena *scratch,
                    Separation *separation, Error *error) {
    int kind = choose_below(choices, 8);
    if (kind < 6) {
        CutDef cut = choose_cut(flesh, choose_pose(model->anatomy, choices, scratch), choices);
        return flesh_cut(flesh, &cut, scratch, separation, error);
    }
    if (kind == 6) {
        SliceMask slices = sliced_model_branch(model, choose_below(choices, model->slice_count));
        return flesh_sever(flesh, slices, choose_below(choices, 2), scratch, separation, error);
    }
    InnerMask organs = (InnerMask)1 << (unsigned)choose_below(choices, INNER_MAX_COUNT);
    return flesh_remove_organs(flesh, organs & flesh->inners, scratch, separation, error);
}

void fuzz_take_apart(const SlicedModel *model, Choices *choices) {
    Arena scratch = {.allocator = &test_allocator};
    const Flesh *flesh = model->whole;
    for (int i = 0; i < MOST_OPERATIONS && choices->next < choices->end; i++) {
        Separation separation;
        Error error;
        EXPECT(operate(model, flesh, choices, &scratch, &separation, &error), "%s", error.message);
        if (separation.piece_count == 0) continue;
        flesh_destroy(flesh);
        flesh = separation.pieces[choose_below(choices, separation.piece_count)];
        for (int k = 0; k < separation.piece_count; k++) {
            expect_sound_flesh(separation.pieces[k], model->anatomy);
            if (separation.pieces[k] != flesh) flesh_destroy(separation.pieces[k]);
        }
    }
    flesh_destroy(flesh);
    arena_free(&scratch);
}

void fuzz_character(const Model *model, Choices *choices) {
    Error error = {0};
    Anatomy *anatomy = anatomy_build(&test_allocator, model, NULL, &error);
    Innards *innards = anatomy ? innards_build(&test_allocator, anatomy, NULL, 0, &error) : NULL;
    SlicedModel *sliced =
        innards ? sliced_model_build(&test_allocator, anatomy, innards, &error) : NULL;
    if (sliced) {
        expect_sound_flesh(sliced->whole, anatomy);
        fuzz_take_apart(sliced, choices);
        sliced_model_destroy(sliced);
    } else {
        EXPECT_CONTAINS(error.message, path_file_name(model->path));
    }
    if (innards) innards_destroy(innards);
    anatomy_destroy(anatomy);
}
