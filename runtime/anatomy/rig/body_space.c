#include "anatomy/rig/body_space.h"

#include "anatomy/rig/scenery_meshes.h"
#include "animation/pose.h"
#include "animation/roles.h"
#include "base/text.h"

#include <string.h>

/// In metres. A size in `plausible` is kept, and another unit must give one in `likely`.
typedef struct Sizes {
    Interval plausible, likely;
    float usual;
} Sizes;

static const Sizes HUMANOID_HEIGHTS = {{0.5f, 4}, {0.9f, 2.8f}, 1.8f};
static const Sizes CREATURE_LENGTHS = {{0.15f, 20}, {0.3f, 8}, 2};
static const float TALLEST_QUADRUPED = 4; ///< Metres, with no wings: more than an elephant.

/// An idle pose whose height differs from the bind pose's by more than this share is believed.
static const float POSTURE_TOLERANCE = 0.15f;
static const float LEAST_HEIGHT = 0.01f, GREATEST_HEIGHT = 2; ///< Of the body's size.

static bool is_hidden(const AnatomyOverrides *overrides, const char *name) {
    for (int i = 0; i < overrides->hidden_mesh_count; i++) {
        if (!strcmp(overrides->hidden_meshes[i], name)) return true;
    }
    return false;
}

static bool check_mesh(const Model *model, const char *field, const char *name, Error *error) {
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < model->section_count; i++) {
        if (!strcmp(model->sections[i].name, name)) return true;
        suggestion_consider(&suggestion, model->sections[i].name);
    }
    return FAIL(error, GORE_INVALID_ARGUMENT, "%s: %s has no mesh \"%s\"%s", field, model->path,
                name, suggestion_phrase(&suggestion));
}

/// Keeps the vertices that `indices` use, in their order.
static bool copy_used_vertices(RigAnalysis *rig, uint32_t *indices) {
    GoreMesh *mesh = &rig->anatomy->mesh;
    const GoreMesh *source = &rig->anatomy->model->mesh;
    uint32_t *remap = ARENA_NEW(&rig->scratch, uint32_t, source->vertex_count);
    if (!remap) return false;
    for (uint32_t i = 0; i < mesh->index_count; i++) remap[indices[i]] = 1;
    for (uint32_t i = 0; i < source->vertex_count; i++) mesh->vertex_count += remap[i];
    rig->vertices = ARENA_NEW(&rig->anatomy->arena, GoreVertex, mesh->vertex_count);
    if (!rig->vertices) return false;
    for (uint32_t i = 0, count = 0; i < source->vertex_count; i++) {
        if (!remap[i]) continue;
        remap[i] = count;
        rig->vertices[count++] = source->vertices[i];
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) indices[i] = remap[indices[i]];
    mesh->vertices = rig->vertices;
    mesh->indices = indices;
    return true;
}

bool body_space_copy_model(RigAnalysis *rig, Error *error) {
    Anatomy *anatomy = rig->anatomy;
    const Model *model = anatomy->model;
    for (int i = 0; i < rig->overrides->hidden_mesh_count; i++) {
        if (!check_mesh(model, "hidden meshes", rig->overrides->hidden_meshes[i], error))
            return false;
    }
    for (int i = 0; i < rig->overrides->kept_mesh_count; i++) {
        if (!check_mesh(model, "kept meshes", rig->overrides->kept_meshes[i], error)) return false;
    }
    bool *left_out = ARENA_NEW(&rig->scratch, bool, model->section_count);
    for (int i = 0; left_out && i < model->section_count; i++)
        left_out[i] = is_hidden(rig->overrides, model->sections[i].name);
    if (!left_out || !scenery_meshes_mark(rig, left_out)) return FAIL_MEMORY(error);
    size_t capacity = 0;
    for (int i = 0; i < model->section_count; i++) capacity += model->sections[i].range.index_count;
    anatomy->skeleton = model->skeleton;
    anatomy->skeleton.bones =
        ARENA_COPY(&anatomy->arena, Bone, model->skeleton.bones, model->skeleton.bone_count);
    anatomy->sections = ARENA_NEW(&anatomy->arena, Section, model->section_count);
    uint32_t *indices = ARENA_NEW(&anatomy->arena, uint32_t, capacity);
    if (!anatomy->skeleton.bones || !anatomy->sections || !indices) return FAIL_MEMORY(error);
    for (int i = 0; i < model->section_count; i++) {
        Section section = model->sections[i];
        if (left_out[i]) continue;
        memcpy(indices + anatomy->mesh.index_count, model->mesh.indices + section.range.first_index,
               section.range.index_count * sizeof(uint32_t));
        section.range.first_index = anatomy->mesh.index_count;
        anatomy->mesh.index_count += section.range.index_count;
        anatomy->sections[anatomy->section_count++] = section;
    }
    return copy_used_vertices(rig, indices) || FAIL_MEMORY(error);
}

void body_space_move(RigAnalysis *rig, Mat4 motion) {
    Skeleton *skeleton = &rig->anatomy->skeleton;
    Mat4 inverse = m4_inverse(motion);
    float shrink = 1 / v3_length(m4_column(&motion, 0));
    skeleton->root = m4_multiply(motion, skeleton->root);
    for (int i = 0; i < skeleton->bone_count; i++) {
        skeleton->bones[i].bind = m4_multiply(motion, skeleton->bones[i].bind);
        skeleton->bones[i].inverse_bind = m4_multiply(skeleton->bones[i].inverse_bind, inverse);
    }
    for (uint32_t i = 0; i < rig->anatomy->mesh.vertex_count; i++) {
        GoreVertex *vertex = &rig->vertices[i];
        Vec3 normal = m4_direction(&motion, v3_from_public(vertex->normal));
        vertex->position = v3_to_public(m4_point(&motion, v3_from_public(vertex->position)));
        vertex->normal = v3_to_public(v3_scale(normal, shrink));
    }
}

static bool within(Interval range, float value) {
    return value >= range.low && value <= range.high;
}

static bool is_too_tall(const RigAnalysis *rig, float height) {
    bool winged = false;
    for (int i = 0; i < rig->limb_count; i++)
        winged |= rig->limbs[i].used && rig->limbs[i].zone == ZONE_WING;
    return rig->anatomy->kind == BODY_QUADRUPED && !winged && height > TALLEST_QUADRUPED;
}

static float choose_scale(RigAnalysis *rig, float height, const char **reason) {
    static const struct {
        const char *name;
        float metres;
    } units[] = {{"centimetres", 0.01f}, {"millimetres", 0.001f}, {"inches", 0.0254f}};
    const AnatomyOverrides *overrides = rig->overrides;
    *reason = "set by the script";
    if (!isnan(overrides->height)) return overrides->height / height;
    if (!isnan(overrides->scale)) return overrides->scale;

    bool humanoid = rig->anatomy->kind == BODY_HUMANOID;
    const Sizes *sizes = humanoid ? &HUMANOID_HEIGHTS : &CREATURE_LENGTHS;
    float size = humanoid ? height : rig->size;
    *reason = "the size is plausible in metres";
    bool in_metres = within(sizes->plausible, size);
    if (in_metres && !is_too_tall(rig, height)) return 1;
    const char *measure = RIG_PRINT(rig, "%.4g units %s", size, humanoid ? "tall" : "long");
    for (int i = 0; i < COUNT_OF(units) && !in_metres; i++) {
        if (!within(sizes->likely, size * units[i].metres)) continue;
        *reason = RIG_PRINT(rig, "%s is plausible in %s", measure, units[i].name);
        return units[i].metres;
    }
    *reason = RIG_PRINT(rig, "%s fits no common unit, so it is made %.2g m", measure, sizes->usual);
    float scale = sizes->usual / size;
    const char *made = rig_number(rig, height * scale, 3);
    rig->size_in_doubt = true;
    rig_warn(
        rig,
        RIG_PRINT(rig,
                  "it is %s units tall, which is unlikely in any common unit, so it is made %s m. "
                  "Give its real height, as in height = %s, or keep the file's size with scale = 1",
                  rig_number(rig, height, 3), made, made));
    return scale;
}

/// The point between the hips, or amid all the legs, or else the middle of the skin.
static Vec3 find_middle(const RigAnalysis *rig) {
    Vec3 sum = v3(0, 0, 0);
    float legs = 0;
    for (int i = 0; i < rig->limb_count; i++) {
        if (!rig->limbs[i].used || rig->limbs[i].zone != ZONE_LEG) continue;
        sum = v3_add(sum, rig->nodes[rig->limbs[i].root].pivot);
        legs++;
    }
    Vec3 middle = legs > 1 ? v3_scale(sum, 1 / legs) : rig->body.center;
    if (rig->symmetric && rig->mirror.normal.x == 1) middle.x = rig->mirror.offset;
    return middle;
}

Interval body_space_skin_heights(const RigAnalysis *rig, const Mat4 *skin) {
    Interval heights = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < rig->anatomy->mesh.vertex_count; i++) {
        if (rig->vertex_nodes[i] == NO_NODE) continue;
        const GoreVertex *vertex = &rig->vertices[i];
        float height = 0;
        for (int k = 0; k < GORE_MAX_INFLUENCES && vertex->weights[k] > 0; k++) {
            Vec3 point = m4_point(&skin[vertex->bones[k]], v3_from_public(vertex->position));
            height += vertex->weights[k] * point.y;
        }
        heights = (Interval){fminf(heights.low, height), fmaxf(heights.high, height)};
    }
    return heights;
}

/// The bind pose's height, unless the model idles in quite another posture: a spider modelled
/// flat, a ghoul that crouches. With no idle clip, a creature stands in its rest pose.
static float standing_height(RigAnalysis *rig) {
    const Anatomy *anatomy = rig->anatomy;
    float bind_height =
        fmaxf(rig->body.bounds.high.y - rig->body.bounds.low.y, LEAST_HEIGHT * rig->size);
    const Clip *idle = role_find_clip(ROLE_IDLE, anatomy->model->clips, anatomy->model->clip_count);
    Transform *pose = ARENA_NEW(&rig->scratch, Transform, anatomy->skeleton.bone_count);
    Mat4 *skin = ARENA_NEW(&rig->scratch, Mat4, anatomy->skeleton.bone_count);
    if (!pose || !skin || (!idle && anatomy->kind == BODY_HUMANOID)) return bind_height;
    Mat4 placement = m4_identity();
    pose_set_rest(&anatomy->skeleton, pose);
    if (idle) pose_sample(idle, 0, pose);
    pose_to_skin(&anatomy->skeleton, pose, &placement, skin);
    Interval heights = body_space_skin_heights(rig, skin);
    float posed = heights.high - heights.low;
    bool believable = posed > LEAST_HEIGHT * rig->size && posed < GREATEST_HEIGHT * rig->size;
    return believable && fabsf(posed / bind_height - 1) > POSTURE_TOLERANCE ? posed : bind_height;
}

Mat4 body_space_find_placement(RigAnalysis *rig) {
    Anatomy *anatomy = rig->anatomy;
    const Bounds *bounds = &rig->body.bounds;
    float height = standing_height(rig);
    const char *reason = NULL;
    float scale = anatomy->scale = choose_scale(rig, height, &reason);
    anatomy->height = height * scale;
    rig_record_guess(rig, "scale", RIG_PRINT(rig, "%.4g", scale), reason);
    Vec3 origin = find_middle(rig);
    origin.y = bounds->low.y;
    return m4_from_transform(
        &(Transform){quat_identity(), v3_scale(origin, -scale), v3(scale, scale, scale)});
}
