#include "anatomy/rig/clip_alignment.h"

#include "anatomy/rig/body_space.h"
#include "animation/pose.h"
#include "animation/roles.h"

// Shares of the height. A clip's smaller offsets are part of its motion, and are kept.
static const float GROUND_TOLERANCE = 0.015f;
static const float CENTER_TOLERANCE = 0.15f;
/// A turn within 25 degrees of a right angle comes from an exporter's axes. A stance turns less.
static const float QUARTER_TURN_COSINE = 0.9f;

/// The clip most likely to start with the character standing, or null.
static const Clip *find_standing_clip(const Model *model) {
    static const Role roles[] = {ROLE_IDLE, ROLE_WALK};
    for (int i = 0; i < COUNT_OF(roles); i++) {
        const Clip *clip = role_find_clip(roles[i], model->clips, model->clip_count);
        if (clip) return clip;
    }
    return model->clip_count > 0 ? &model->clips[0] : NULL;
}

/// What must be added to a pose to stand it where the bind pose stands.
static Vec3 pose_offset(const RigAnalysis *rig, const Transform *pose, int hip, Mat4 *skin) {
    const Anatomy *anatomy = rig->anatomy;
    Mat4 placement = m4_identity();
    pose_to_skin(&anatomy->skeleton, pose, &placement, skin);
    Vec3 joint = rig->nodes[hip].joint, offset = v3_sub(joint, m4_point(&skin[hip], joint));
    float lowest = body_space_skin_heights(rig, skin).low;
    offset.y = fabsf(lowest) > GROUND_TOLERANCE * anatomy->height ? -lowest : 0;
    if (hypotf(offset.x, offset.z) < CENTER_TOLERANCE * anatomy->height) offset.x = offset.z = 0;
    return v3_is_finite(offset) ? offset : v3(0, 0, 0);
}

static bool has_track(const Clip *clip, int bone, Channel channel) {
    for (int i = 0; i < clip->track_count; i++) {
        if (clip->tracks[i].bone == bone && clip->tracks[i].channel == channel) return true;
    }
    return false;
}

/// Moves the rest pose by `offset`, through a translation that `clip` overwrites.
static void shift_rest_pose(Skeleton *skeleton, const Clip *clip, int hip, Vec3 offset,
                            const Mat4 *rest_skin) {
    int translated = -1;
    for (int bone = hip; bone >= 0; bone = skeleton->bones[bone].parent) {
        if (has_track(clip, bone, CHANNEL_TRANSLATION)) translated = bone;
    }
    if (translated < 0) return;
    int parent = skeleton->bones[translated].parent;
    Mat4 inverse = m4_inverse(
        parent < 0 ? skeleton->root : m4_multiply(rest_skin[parent], skeleton->bones[parent].bind));
    Vec3 step = m4_direction(&inverse, offset);
    Transform *rest = &skeleton->bones[translated].rest;
    if (v3_is_finite(step)) rest->translation = v3_add(rest->translation, step);
}

/// The rotation by right angles that `motion` nearly is, or else the identity.
static Mat4 nearest_quarter_turn(const Mat4 *motion) {
    Mat4 turn = m4_identity();
    for (int column = 0; column < 3; column++) {
        Vec3 direction = v3_direction(m4_column(motion, column), v3(0, 0, 0));
        if (glms_vec3_max(glms_vec3_abs(direction)) < QUARTER_TURN_COSINE) return m4_identity();
        for (int row = 0; row < 3; row++)
            turn.raw[column][row] = truncf(direction.raw[row] / QUARTER_TURN_COSINE);
    }
    return glms_mat4_det(turn) > 0 ? turn : m4_identity();
}

/// If the idle and the walk hold the hips at the same quarter turn from the bind pose, sets `turn`
/// and returns one of those clips. Otherwise null.
static const Clip *find_turned_clip(const RigAnalysis *rig, int hip, Transform *pose, Mat4 *skin,
                                    Mat4 *turn) {
    static const Role roles[] = {ROLE_IDLE, ROLE_WALK, ROLE_RUN};
    const Anatomy *anatomy = rig->anatomy;
    const Clip *found = NULL;
    Mat4 placement = m4_identity();
    for (int i = 0; i < COUNT_OF(roles); i++) {
        const Clip *clip =
            role_find_clip(roles[i], anatomy->model->clips, anatomy->model->clip_count);
        if (!clip) continue;
        pose_set_rest(&anatomy->skeleton, pose);
        pose_sample(clip, 0, pose);
        pose_to_skin(&anatomy->skeleton, pose, &placement, skin);
        Mat4 own = nearest_quarter_turn(&skin[hip]);
        // A run leans too far to judge, so it counts only where there is nothing else.
        if (found && roles[i] == ROLE_RUN) break;
        if (own.m11 == 1 && own.m22 == 1) return NULL;
        if (found && (v3_dot(m4_column(&own, 1), m4_column(turn, 1)) < 1 ||
                      v3_dot(m4_column(&own, 2), m4_column(turn, 2)) < 1)) {
            return NULL;
        }
        found = clip, *turn = own;
    }
    // An animal may rear or hang upside down on purpose.
    return found && (anatomy->kind == BODY_HUMANOID || turn->m11 == 1) ? found : NULL;
}

bool clip_alignment_turn(RigAnalysis *rig, Error *error) {
    Skeleton *skeleton = &rig->anatomy->skeleton;
    Transform *pose = ARENA_NEW(&rig->scratch, Transform, skeleton->bone_count);
    Mat4 *skin = ARENA_NEW(&rig->scratch, Mat4, skeleton->bone_count);
    bool *corrected = ARENA_NEW(&rig->scratch, bool, skeleton->bone_count);
    if (!pose || !skin || !corrected) return FAIL_MEMORY(error);
    Mat4 turn = m4_identity(), placement = m4_identity();
    const Clip *clip = find_turned_clip(rig, rig->order[0], pose, skin, &turn);
    if (!clip) return true;

    // The root turns back, so to keep the rest pose as it was, each topmost bone that the clip
    // overwrites takes the turn.
    pose_set_rest(skeleton, pose);
    pose_to_skin(skeleton, pose, &placement, skin);
    for (int i = 0; i < skeleton->bone_count; i++) {
        Bone *bone = &skeleton->bones[i];
        corrected[i] = bone->parent >= 0 && corrected[bone->parent];
        if (corrected[i] || !has_track(clip, i, CHANNEL_ROTATION)) continue;
        corrected[i] = true;
        Mat4 parent = bone->parent < 0
                          ? skeleton->root
                          : m4_multiply(skin[bone->parent], skeleton->bones[bone->parent].bind);
        Mat4 local =
            m4_multiply(m4_inverse(parent), m4_multiply(turn, m4_multiply(skin[i], bone->bind)));
        Transform rest = m4_to_transform(&local);
        if (!v3_is_finite(rest.translation) || !isfinite(rest.rotation.w)) continue;
        bone->rest.rotation = rest.rotation;
        if (has_track(clip, i, CHANNEL_TRANSLATION)) bone->rest.translation = rest.translation;
    }
    skeleton->root = m4_multiply(glms_mat4_transpose(turn), skeleton->root);
    rig_record_guess(
        rig, "clips", "turned",
        RIG_PRINT(rig, "\"%s\" stands or faces another way than the mesh is bound", clip->name));
    return true;
}

bool clip_alignment_shift(RigAnalysis *rig, int hip, Error *error) {
    Skeleton *skeleton = &rig->anatomy->skeleton;
    Transform *pose = ARENA_NEW(&rig->scratch, Transform, skeleton->bone_count);
    Mat4 *skin = ARENA_NEW(&rig->scratch, Mat4, skeleton->bone_count);
    if (!pose || !skin) return FAIL_MEMORY(error);
    const Clip *clip = find_standing_clip(rig->anatomy->model);
    pose_set_rest(skeleton, pose);
    if (clip) pose_sample(clip, 0, pose);
    Vec3 offset = pose_offset(rig, pose, hip, skin);
    if (v3_length(offset) > 0) {
        skeleton->root = m4_multiply(glms_translate_make(offset), skeleton->root);
        rig_record_guess(
            rig, "ground", RIG_PRINT(rig, "(%.2f, %.2f, %.2f) m", offset.x, offset.y, offset.z),
            clip ? RIG_PRINT(rig, "clips are moved so that \"%s\" stands on the origin", clip->name)
                 : "the rest pose is moved to stand on the origin");
    }
    if (clip) {
        pose_set_rest(skeleton, pose);
        shift_rest_pose(skeleton, clip, hip, pose_offset(rig, pose, hip, skin), skin);
    }
    return true;
}
