#include "features/glory/attacker_limbs.h"

#include "animation/limb_ik.h"
#include "animation/pose.h"

#include <string.h>

typedef struct LimbLayout {
    const char *mesh, *upper, *lower, *end, *contact;
    Vec3 root, bend; ///< The shoulder or hip, and the way that the elbow or knee points; in view.
} LimbLayout;

static const LimbLayout layouts[ATTACKER_LIMB_COUNT] = {
    {"left_arm",
     "upper_arm.L",
     "forearm.L",
     "hand.L",
     "palm.L",
     {{-0.23f, -0.27f, -0.08f}},
     {{-0.6f, -0.8f, 0.1f}}},
    {"right_arm",
     "upper_arm.R",
     "forearm.R",
     "hand.R",
     "palm.R",
     {{0.23f, -0.27f, -0.08f}},
     {{0.6f, -0.8f, 0.1f}}},
    {"right_leg",
     "thigh.R",
     "shin.R",
     "foot.R",
     "sole.R",
     {{0.28f, -0.6f, -0.1f}},
     {{0.35f, 1, -0.4f}}},
};
static const char *const hand_shape_names[HAND_SHAPE_COUNT] = {"open", "grip", "fist"};

/// How much the elbow moves to keep the wrist straight, against how much it hangs down and out.
static const float wrist_stiffness = 0.7f;
/// A limb is made this much longer than the way to its target, which leaves it a little bent.
static const float slack = 1.03f;
static const float most_lower_stretch = 1.3f; ///< The sleeve takes the rest.

static int find_bone(const Skeleton *skeleton, const char *name) {
    int bone = skeleton->bone_count - 1;
    while (bone >= 0 && strcmp(skeleton->bones[bone].name, name) != 0) bone--;
    return bone;
}

static Vec3 bound_at(const Skeleton *skeleton, int bone) {
    return m4_column(&skeleton->bones[bone].bind, 3);
}

static bool find_rig(const Model *model, AttackerLimb limb, LimbRig *rig) {
    const Skeleton *skeleton = &model->skeleton;
    const LimbLayout *layout = &layouts[limb];
    *rig = (LimbRig){.upper = find_bone(skeleton, layout->upper),
                     .lower = find_bone(skeleton, layout->lower),
                     .end = find_bone(skeleton, layout->end)};
    int contact = find_bone(skeleton, layout->contact);
    for (int i = 0; i < model->section_count; i++) {
        if (strcmp(model->sections[i].name, layout->mesh) == 0)
            rig->range = &model->sections[i].range;
    }
    if (!rig->range || rig->upper < 0 || rig->lower < 0 || rig->end < 0 || contact < 0)
        return false;
    Vec3 point = bound_at(skeleton, contact);
    Vec3 fingers = glms_vec3_normalize(m4_column(&skeleton->bones[rig->end].bind, 1));
    Vec3 back = v3_cross(v3_cross(fingers, v3_sub(bound_at(skeleton, rig->end), point)), fingers);
    rig->contact = (Rigid){limb == ATTACKER_BOOT ? limb_rotation(v3(0, 0, 1), v3(0, 1, 0))
                                                 : limb_rotation(fingers, back),
                           point};
    return true;
}

bool attacker_limbs_load(AttackerLimbs *limbs, Assets *assets, const char *name, Error *error) {
    char path[PATH_CAPACITY];
    assets_find(assets, "", name, path);
    *limbs = (AttackerLimbs){.asset = assets_model(assets, path, error)};
    if (!limbs->asset) return false;
    const Model *model = limbs->asset->model;
    for (int shape = 0; shape < HAND_SHAPE_COUNT; shape++) {
        for (int i = 0; i < model->clip_count; i++) {
            if (strcmp(model->clips[i].name, hand_shape_names[shape]) == 0)
                limbs->hand_shapes[shape] = &model->clips[i];
        }
    }
    for (int limb = 0; limb < ATTACKER_LIMB_COUNT; limb++) {
        if (find_rig(model, (AttackerLimb)limb, &limbs->rigs[limb])) continue;
        attacker_limbs_release(limbs, assets);
        const LimbLayout *layout = &layouts[limb];
        return FAIL(error, GORE_BAD_FILE, "%s needs a mesh %s with the bones %s, %s, %s and %s",
                    path, layout->mesh, layout->upper, layout->lower, layout->end, layout->contact);
    }
    return true;
}

bool attacker_limbs_are_current(const AttackerLimbs *limbs, const Assets *assets,
                                const char *name) {
    char path[PATH_CAPACITY];
    return name && limbs->asset && !limbs->asset->outdated && assets_find(assets, "", name, path) &&
           strcmp(path, limbs->asset->model->path) == 0;
}

void attacker_limbs_release(AttackerLimbs *limbs, Assets *assets) {
    if (limbs->asset) assets_release_model(assets, limbs->asset);
    *limbs = (AttackerLimbs){0};
}

static void curl_fingers(const AttackerLimbs *limbs, Simulation *sim, float curl) {
    const Skeleton *skeleton = &limbs->asset->model->skeleton;
    int first = curl < 1 ? 0 : 1;
    Transform *poses[] = {sim->pose, sim->blend_pose};
    for (int i = 0; i < 2; i++) {
        pose_set_rest(skeleton, poses[i]);
        if (limbs->hand_shapes[first + i]) pose_sample(limbs->hand_shapes[first + i], 0, poses[i]);
    }
    pose_blend(poses[0], poses[1], skeleton->bone_count, glm_clamp_zo(curl - (float)first));
}

/// Carries a bone from its bind pose onto a segment, with no twist against the bone after it.
static Rigid carry_bone(Quat next, Vec3 bound_head, Vec3 bound_tail, Vec3 head, Vec3 tail) {
    Vec3 carried = quat_rotate(next, v3_direction(v3_sub(bound_tail, bound_head), v3(0, 1, 0)));
    Quat turn =
        quat_multiply(quat_between(carried, v3_direction(v3_sub(tail, head), carried)), next);
    return (Rigid){turn, v3_sub(head, quat_rotate(turn, bound_head))};
}

/// Lengthens the segment from `head` to `tail` by `factor`, and leaves `head` where it is.
static Mat4 stretching(Vec3 head, Vec3 tail, float factor) {
    Rigid axis = {quat_between(v3(0, 1, 0), v3_direction(v3_sub(tail, head), v3(0, 1, 0))), head};
    return m4_multiply(glms_scale(m4_from_rigid(axis), v3(1, factor, 1)),
                       m4_from_rigid(rigid_inverse(axis)));
}

void attacker_limbs_pose(const AttackerLimbs *limbs, Simulation *sim, AttackerLimb limb, Rigid view,
                         LimbPose pose, Mat4 *skin) {
    const Skeleton *skeleton = &limbs->asset->model->skeleton;
    const LimbRig *rig = &limbs->rigs[limb];
    LimbJoints bound = {bound_at(skeleton, rig->upper), bound_at(skeleton, rig->lower),
                        bound_at(skeleton, rig->end)};
    Rigid end = rigid_multiply(pose.contact, rigid_inverse(rig->contact));
    Vec3 bend = quat_rotate(view.rotation, layouts[limb].bend);
    Vec3 straight = limb == ATTACKER_BOOT ? v3(0, 0, 1) : v3(0, -1, 0);
    bend = v3_add_scaled(bend, quat_rotate(pose.contact.rotation, straight), wrist_stiffness);
    float upper_length = v3_distance(bound.root, bound.middle);
    float lower_length = v3_distance(bound.middle, bound.end);
    Vec3 target = rigid_point(end, bound.end), root = rigid_point(view, layouts[limb].root);
    // Seen end on, a sleeve that stretches goes unnoticed; a shoulder that floats into view does
    // not.
    float needed = v3_distance(root, target) * slack;
    float lower_stretch = glm_clamp(needed / (upper_length + lower_length), 1, most_lower_stretch);
    float stretch = fmaxf((needed - lower_length * lower_stretch) / upper_length, 1);
    LimbJoints joints =
        limb_ik_solve(root, target, upper_length * stretch, lower_length * lower_stretch, bend);
    Rigid lower = carry_bone(end.rotation, bound.end, bound.middle, joints.end, joints.middle);
    Rigid upper = carry_bone(lower.rotation, bound.root, bound.middle, joints.root, joints.middle);

    // The whole model is first placed as if it hung from the hand, which poses the fingers.
    curl_fingers(limbs, sim, pose.curl);
    Mat4 placement = m4_from_rigid(end);
    pose_to_skin(skeleton, sim->pose, &placement, skin);
    skin[rig->lower] =
        m4_multiply(m4_from_rigid(lower), stretching(bound.end, bound.middle, lower_stretch));
    skin[rig->upper] =
        m4_multiply(m4_from_rigid(upper), stretching(bound.root, bound.middle, stretch));
}
