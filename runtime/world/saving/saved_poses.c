// A pose in a save is its bones' skin matrices, and says nothing of links or joints. So a ragdoll
// is made anew from it, as after a sever, and a later release may shape its ragdolls differently.
//
// Each matrix is 12 fixed-point numbers, less those of the bone before it. Bones that move together
// then differ by little, and take a byte for each number.
#include "body/posing/shed_bones.h"
#include "world/saving/sections.h"

enum { COLUMNS = 4, ROWS = 3 };
static const double fixed_point_one = 65536;
static const float largest_scale = 1e3f; ///< Of a bone.

static float limit_of(int column) {
    return column == COLUMNS - 1 ? ARCHIVE_PLACE : largest_scale;
}

static void matrix(Archive *archive, Mat4 *value, bool exact, int64_t previous[COLUMNS][ROWS]) {
    for (int column = 0; column < COLUMNS; column++) {
        float *numbers = value->raw[column], limit = limit_of(column);
        if (exact) {
            archive_vector(archive, numbers, limit);
            continue;
        }
        int64_t most = (int64_t)(limit * fixed_point_one);
        for (int row = 0; row < ROWS; row++) {
            int64_t *fixed = &previous[column][row];
            double bounded = fminf(fmaxf(numbers[row], -limit), limit);
            int64_t change = archive->reading ? 0 : llround(bounded * fixed_point_one) - *fixed;
            archive_int64(archive, &change, -most - *fixed, most - *fixed);
            *fixed += change;
            numbers[row] = (float)((double)*fixed / fixed_point_one);
        }
    }
}

static void mark_drawn_bones(const FleshBatch *batch, bool *needed) {
    for (const GoreMeshRange *range = batch->ranges; range < batch->ranges + batch->range_count;
         range++) {
        const uint32_t *indices = batch->mesh->indices + range->first_index;
        for (uint32_t i = 0; i < range->index_count; i++) {
            const GoreVertex *vertex = &batch->mesh->vertices[indices[i]];
            for (int j = 0; j < GORE_MAX_INFLUENCES && vertex->weights[j] > 0; j++)
                needed[vertex->bones[j]] = true;
        }
    }
}

/// A small piece needs few of its skeleton's bones. A large one is not worth the search.
static void find_needed_bones(const Anatomy *anatomy, const Flesh *flesh, bool *needed) {
    bool is_large = 2 * flesh->part_count > anatomy->part_count || flesh->fractures;
    for (int bone = 0; bone < anatomy->skeleton.bone_count; bone++) needed[bone] = is_large;
    if (is_large) return;
    for (int link = 0; link < flesh->part_count; link++) {
        needed[flesh->parts[link].center_bone] = true;
        needed[anatomy->parts[flesh->parts[link].part].bone] = true;
    }
    for (int i = 0; i < flesh->hull_count; i++) needed[flesh->hulls[i].bone] = true;
    for (int i = 0; i < flesh->stump_count; i++) needed[flesh->stumps[i].bone] = true;
    for (int i = 0; i < flesh->batch_count; i++) mark_drawn_bones(&flesh->batches[i], needed);
}

void pose_save(Snapshot *snapshot, const SavedRig *rig, const Flesh *flesh, const Mat4 *skin,
               bool exact) {
    Archive *archive = &snapshot->archive;
    bool needed[MODEL_MAX_BONES] = {0};
    find_needed_bones(rig->type->character->anatomy, flesh, needed);
    FleshPart first = flesh->parts[0];
    archive_int(archive, &first.center_bone, 0, MODEL_MAX_BONES);
    archive_vector(archive, &first.center, ARCHIVE_PLACE);
    int64_t previous[COLUMNS][ROWS] = {0};
    for (int bone = 0; bone < rig->bones.count; bone++) {
        Mat4 value = skin[bone];
        if (archive_flag(archive, needed[bone])) matrix(archive, &value, exact, previous);
    }
}

/// Retargets by rotation: each bone keeps its own, and moves so that its joint stays on its parent.
/// The whole is then moved to put the middle of the first link at `middle`.
static void fit_to_skeleton(const EnemyType *type, const Flesh *flesh, Vec3 middle, Mat4 *skin) {
    const Skeleton *skeleton = &type->character->anatomy->skeleton;
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        Vec3 joint = m4_column(&skeleton->bones[bone].bind, 3);
        int parent = skeleton->bones[bone].parent < 0 ? 0 : skeleton->bones[bone].parent;
        Vec3 place = bone == 0 ? joint : m4_point(&skin[parent], joint);
        Quat rotation = m4_to_rigid(&skin[bone]).rotation;
        Vec3 origin = v3_sub(place, quat_rotate(rotation, v3_scale(joint, type->size)));
        skin[bone] = glms_scale_uni(m4_from_rigid((Rigid){rotation, origin}), type->size);
    }
    const FleshPart *first = &flesh->parts[0];
    Vec3 shift = v3_sub(middle, m4_point(&skin[first->center_bone], first->center));
    for (int bone = 0; bone < skeleton->bone_count; bone++)
        skin[bone].col[3] = glms_vec4_add(skin[bone].col[3], glms_vec4(shift, 0));
}

/// Whether it has an inverse that is safe to use. A shed mesh's bone, at a thousandth, does.
static bool is_invertible(const Mat4 *value) {
    const float least_volume = 1e-12f;
    Vec3 across = v3_cross(m4_column(value, 0), m4_column(value, 1));
    return fabsf(v3_dot(across, m4_column(value, 2))) > least_volume;
}

Vec3 pose_restore(Snapshot *snapshot, const SavedRig *rig, const Flesh *flesh, Mat4 *skin,
                  bool exact) {
    Archive *archive = &snapshot->archive;
    const Skeleton *skeleton = &rig->type->character->anatomy->skeleton;
    int first_bone = 0;
    Vec3 center = v3(0, 0, 0);
    archive_int(archive, &first_bone, 0, MODEL_MAX_BONES);
    archive_vector(archive, &center, ARCHIVE_PLACE);

    bool known[MODEL_MAX_BONES] = {0};
    int64_t previous[COLUMNS][ROWS] = {0};
    Mat4 first = m4_identity();
    for (int saved = 0; saved < rig->bones.count; saved++) {
        if (!archive_flag(archive, false)) continue;
        Mat4 value = m4_identity();
        matrix(archive, &value, exact, previous);
        // A clip may hide a bone by scaling it to nothing.
        if (!is_invertible(&value))
            value = glms_scale_uni(glms_translate_make(m4_column(&value, 3)), COLLAPSED_BONE_SCALE);
        if (saved == first_bone) first = value;
        int bone = rig->bones.numbers[saved];
        if (bone < 0) continue;
        skin[bone] = value;
        known[bone] = true;
    }
    for (int bone = 0; bone < skeleton->bone_count; bone++) {
        int parent = skeleton->bones[bone].parent;
        if (!known[bone]) skin[bone] = parent < 0 ? first : skin[parent];
    }
    Vec3 middle = m4_point(&first, center);
    if (rig->reshaped) fit_to_skeleton(rig->type, flesh, middle, skin);
    return middle;
}
