#include "anatomy/motion/limb_motion.h"

/// A limb stops this share short of straight, where its bend would have no direction.
static const float straightest = 0.9995f;

Vec3 bone_pivot(const Anatomy *anatomy, int bone) {
    const Part *part = &anatomy->parts[anatomy->bone_parts[bone]];
    return part->bone == bone ? part->pivot : m4_column(&anatomy->skeleton.bones[bone].bind, 3);
}

int bone_joint_parent(const Anatomy *anatomy, int bone) {
    const Part *part = &anatomy->parts[anatomy->bone_parts[bone]];
    int parent = anatomy->skeleton.bones[bone].parent;
    if (part->bone != bone) return parent;
    if (part->parent == NO_PART) return -1;
    bool hangs_on_parent = parent >= 0 && anatomy->bone_parts[parent] == part->parent;
    return hangs_on_parent ? parent : anatomy->parts[part->parent].bone;
}

Quat skin_rotation(const Mat4 *skin, int bone) {
    return m4_to_rigid(&skin[bone]).rotation;
}

void limb_move(const Anatomy *anatomy, Mat4 *skin, int bone, Quat turn, Vec3 pivot, Vec3 shift) {
    const Skeleton *skeleton = &anatomy->skeleton;
    bool below[MODEL_MAX_BONES] = {0}, part_moves[ANATOMY_MAX_PARTS] = {0};
    for (int i = bone; i < skeleton->bone_count; i++) {
        below[i] =
            i == bone || (skeleton->bones[i].parent >= 0 && below[skeleton->bones[i].parent]);
    }
    for (int i = 0; i < anatomy->part_count; i++) {
        const Part *part = &anatomy->parts[i];
        part_moves[i] = below[part->bone] || (part->parent != NO_PART && part_moves[part->parent]);
    }
    Mat4 change =
        m4_from_rigid((Rigid){turn, v3_sub(v3_add(pivot, shift), quat_rotate(turn, pivot))});
    for (int i = 0; i < skeleton->bone_count; i++) {
        if (below[i] || part_moves[anatomy->bone_parts[i]]) skin[i] = m4_multiply(change, skin[i]);
    }
}

static Vec3 joint_of(const Part *part, const Mat4 *skin) {
    return m4_point(&skin[part->bone], part->pivot);
}

/// Analytic two-bone IK, in two rotations: the lower bone bends until the limb spans the distance
/// to the target, and then the upper bone aims the limb at it. The plane of the bend is kept.
void limb_reach(const Anatomy *anatomy, Mat4 *skin, int part, Vec3 target) {
    const Part *end = &anatomy->parts[part], *lower = &anatomy->parts[end->parent];
    const Part *upper = &anatomy->parts[lower->parent];
    Vec3 root = joint_of(upper, skin), middle = joint_of(lower, skin), none = v3(0, 0, 0);
    Vec3 above = v3_sub(middle, root), below = v3_sub(joint_of(end, skin), middle);
    float first = v3_length(above), second = v3_length(below);
    if (!(first * second > 1e-8f)) return;

    // The bend that the limb has says which way it folds; a straight one goes by its hinge.
    const float hinge_weight = 0.1f;
    Quat frame = quat_multiply(skin_rotation(skin, lower->bone), lower->child_joint_frame);
    Vec3 hinge = quat_rotate(frame, v3(0, 0, 1)), along = v3_scale(above, 1 / first);
    Vec3 bent = v3_scale(v3_cross(along, below), 1 / second);
    if (lower->limits.kind == JOINT_HINGE && v3_dot(bent, hinge) < 0) bent = none;
    Vec3 axis = v3_direction(v3_without(v3_add_scaled(bent, hinge, hinge_weight), along),
                             v3_perpendicular(along));

    // The law of cosines gives the bend that spans the distance.
    float span = fminf(v3_distance(target, root), (first + second) * straightest);
    float cosine = (span * span - first * first - second * second) / (2 * first * second);
    Vec3 wanted = quat_rotate(quat_about(acosf(glm_clamp(cosine, -1, 1)), axis), along);
    limb_move(anatomy, skin, lower->bone, quat_between(v3_scale(below, 1 / second), wanted), middle,
              none);
    Vec3 pointing = v3_direction(v3_sub(joint_of(end, skin), root), along);
    limb_move(anatomy, skin, upper->bone,
              quat_between(pointing, v3_direction(v3_sub(target, root), pointing)), root, none);
}
