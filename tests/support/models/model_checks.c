#include "tests/support/models/model_checks.h"

#include "animation/pose.h"
#include "animation/skinning.h"
#include "platform/file.h"

static bool all_finite(const void *floats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(((const float *)floats)[i])) return false;
    }
    return true;
}

static void expect_sound_vertex(const GoreVertex *vertex, int bone_count) {
    EXPECT(all_finite(&vertex->position, 3) && all_finite(vertex->uv, 2), "a vertex is not finite");
    EXPECT_NEAR(v3_length(v3_from_public(vertex->normal)), 1, 1e-3);
    float sum = 0;
    for (int i = 0; i < GORE_MAX_INFLUENCES; i++) {
        EXPECT(vertex->bones[i] < bone_count, "bone %d does not exist", vertex->bones[i]);
        EXPECT(i == 0 || vertex->weights[i] <= vertex->weights[i - 1], "weights are out of order");
        sum += vertex->weights[i];
    }
    EXPECT_NEAR(sum, 1, 1e-5);
}

static void expect_sound_track(const Track *track, int bone_count) {
    size_t width = (track->channel == CHANNEL_ROTATION ? 4 : 3) *
                   (track->interpolation == INTERPOLATION_CUBIC ? 3 : 1);
    assert_in_range(track->bone, 0, bone_count - 1);
    assert_true(track->key_count > 0 && all_finite(track->times, track->key_count) &&
                all_finite(track->values, width * track->key_count));
    for (int i = 1; i < track->key_count; i++) assert_true(track->times[i] >= track->times[i - 1]);
}

void expect_sound_model(const Model *model) {
    int bone_count = model->skeleton.bone_count;
    assert_in_range(bone_count, 1, MODEL_MAX_BONES);
    for (int i = 0; i < bone_count; i++) {
        const Bone *bone = &model->skeleton.bones[i];
        assert_true(bone->name && bone->parent >= -1 && bone->parent < i);
        assert_true(all_finite(&bone->rest, 10) && all_finite(&bone->bind, 16) &&
                    all_finite(&bone->inverse_bind, 16));
    }
    const GoreMesh *mesh = &model->mesh;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        expect_sound_vertex(&mesh->vertices[i], bone_count);
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        EXPECT(mesh->indices[i] < mesh->vertex_count, "index %u is out of range", i);
    }
    uint32_t covered = 0;
    for (int i = 0; i < model->section_count; i++) {
        GoreMeshRange range = model->sections[i].range;
        assert_true(range.material && range.first_index == covered && range.index_count % 3 == 0);
        covered += range.index_count;
    }
    assert_int_equal(covered, mesh->index_count);
    for (int i = 0; i < model->clip_count; i++) {
        const Clip *clip = &model->clips[i];
        for (int k = 0; k < clip->track_count; k++)
            expect_sound_track(&clip->tracks[k], bone_count);
    }
}

Model *expect_model(const char *path) {
    Error error;
    Model *model = model_load(&test_allocator, NULL, path, &error);
    EXPECT(model, "%s", error.message);
    expect_sound_model(model);
    return model;
}

void expect_refusal(const char *path, GoreResult code, const char *cause) {
    Error error;
    EXPECT(!model_load(&test_allocator, NULL, path, &error), "it loaded, in spite of: %s", cause);
    EXPECT_CONTAINS(error.message, path_file_name(path));
    EXPECT_CONTAINS(error.message, cause);
    assert_int_equal(error.code, code);
}

const GoreVertex *model_corner(const Model *model, int corner) {
    EXPECT((uint32_t)corner < model->mesh.index_count, "there is no corner %d", corner);
    return &model->mesh.vertices[model->mesh.indices[corner]];
}

Vec3 model_bind_position(const Model *model, int corner) {
    return v3_from_public(model_corner(model, corner)->position);
}

Vec3 model_posed_position(const Model *model, const Clip *clip, float time, int corner) {
    Transform pose[MODEL_MAX_BONES];
    Mat4 skin[MODEL_MAX_BONES], identity = m4_identity();
    pose_set_rest(&model->skeleton, pose);
    if (clip) pose_sample(clip, time, pose);
    pose_to_skin(&model->skeleton, pose, &identity, skin);
    Vec3 position;
    skin_vertices(SKINNING_PORTABLE, model_corner(model, corner), 1, skin, &position, NULL);
    return position;
}
