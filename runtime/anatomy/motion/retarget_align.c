#include "anatomy/motion/retarget_align.h"

#include "base/math.h"

/// Radians. A limb that is bound with less bend than the first is taken as straight, since knock
/// knees would give a false hinge. From the second on, its bend alone gives the hinge.
static const float slight_bend = 0.25f, plain_bend = 0.6f;
/// A bind pose whose sides differ by more than this share of its height is not a neutral stance.
static const float mirror_tolerance = 0.03f;

Vec3 human_joint(const Anatomy *anatomy, HumanBone bone) {
    return m4_column(&anatomy->skeleton.bones[anatomy->humanoid.bones[bone]].bind, 3);
}

static bool has_pair(const Anatomy *anatomy, HumanBone left) {
    return human_has(anatomy, left) && human_has(anatomy, human_bone(left, SIDE_RIGHT));
}

static Vec3 between_pair(const Anatomy *anatomy, HumanBone left) {
    return v3_lerp(human_joint(anatomy, left), human_joint(anatomy, human_bone(left, SIDE_RIGHT)),
                   0.5f);
}

/// From the right one's joint to the left one's.
static Vec3 across_pair(const Anatomy *anatomy, HumanBone left) {
    return v3_sub(human_joint(anatomy, left), human_joint(anatomy, human_bone(left, SIDE_RIGHT)));
}

Vec3 human_hip_center(const Anatomy *anatomy) {
    return has_pair(anatomy, HUMAN_LEFT_UPPER_LEG) ? between_pair(anatomy, HUMAN_LEFT_UPPER_LEG)
                                                   : anatomy->parts[0].pivot;
}

Side human_lower_foot(const Anatomy *anatomy) {
    return across_pair(anatomy, HUMAN_LEFT_FOOT).y <= 0 ? SIDE_LEFT : SIDE_RIGHT;
}

bool human_is_bound_mid_motion(const Anatomy *anatomy) {
    for (HumanBone left = HUMAN_LEFT_UPPER_ARM; left <= HUMAN_LEFT_TOES; left++) {
        if (!has_pair(anatomy, left)) continue;
        Vec3 across = across_pair(anatomy, left);
        if (hypotf(across.y, across.z) > mirror_tolerance * anatomy->height) return true;
    }
    return false;
}

/// Along a bone: to the joint `next`, or without that to the end of the bone's part.
static Vec3 direction_of(const Anatomy *anatomy, HumanBone bone, HumanBone next) {
    const Part *part = &anatomy->parts[anatomy->bone_parts[anatomy->humanoid.bones[bone]]];
    Vec3 end = human_has(anatomy, next) ? human_joint(anatomy, next) : part->tip;
    return v3_direction(v3_sub(end, human_joint(anatomy, bone)), v3(0, -1, 0));
}

/// A straight limb has the hinge that it would have had in a T pose, where it points along
/// `neutral` and bends towards `bend`.
void human_limb_frames(const Anatomy *anatomy, HumanBone upper, Quat frames[2]) {
    bool is_leg = human_bone(upper, SIDE_LEFT) == HUMAN_LEFT_UPPER_LEG;
    Vec3 neutral = is_leg ? v3(0, -1, 0) : v3(human_bone_side(upper) == SIDE_LEFT ? 1 : -1, 0, 0);
    Vec3 bend = v3(0, 0, is_leg ? -1 : 1);
    Vec3 first = direction_of(anatomy, upper, upper + 1);
    Vec3 second =
        human_has(anatomy, upper + 1) ? direction_of(anatomy, upper + 1, upper + 2) : first;
    Vec3 usual = quat_rotate(quat_between(neutral, first), v3_cross(neutral, bend));
    Vec3 measured = v3_direction(v3_cross(first, second), usual);
    float angle = acosf(glm_clamp(v3_dot(first, second), -1, 1));
    // A limb that is bound bent the wrong way, as a goat's leg is, still has the usual hinge.
    if (v3_dot(measured, usual) < 0 && !human_is_bound_mid_motion(anatomy)) measured = usual;
    Vec3 hinge = v3_lerp(usual, measured, glm_smoothstep(slight_bend, plain_bend, angle));
    frames[0] = quat_from_axes(first, hinge);
    frames[1] = quat_from_axes(second, hinge);
}

static void align_limb(const Anatomy *source, const Anatomy *target, HumanBone upper,
                       Quat *alignments) {
    if (!human_has(source, upper) || !human_has(target, upper)) return;
    Quat from[2], to[2];
    human_limb_frames(target, upper, from);
    human_limb_frames(source, upper, to);
    for (int i = 0; i < 2; i++) alignments[upper + i] = quat_multiply(to[i], quat_inverse(from[i]));
}

/// `alignment`, then the least rotation that takes the target's direction to the source's.
static Quat add_swing(Quat alignment, Vec3 in_target, Vec3 in_source) {
    Vec3 turned = quat_rotate(alignment, in_target);
    return quat_multiply(quat_between(turned, in_source), alignment);
}

/// X runs from the wrist to the knuckles of two fingers, and Y across them.
static Quat palm_frame(const Anatomy *anatomy, HumanBone hand, HumanBone first, HumanBone last) {
    Vec3 near = human_joint(anatomy, first), far = human_joint(anatomy, last);
    return quat_from_axes(v3_sub(v3_lerp(near, far, 0.5f), human_joint(anatomy, hand)),
                          v3_sub(far, near));
}

/// A hand goes by the knuckles that both rigs have. With fewer than two, it is taken to be bound in
/// line with its forearm.
static void align_hand(const Anatomy *source, const Anatomy *target, Side side, Quat *alignments) {
    HumanBone hand = human_bone(HUMAN_LEFT_HAND, side), first = HUMAN_NONE, last = HUMAN_NONE;
    alignments[hand] = alignments[hand - 1];
    if (!human_has(source, hand) || !human_has(target, hand)) return;
    for (int finger = 1; finger < HUMAN_FINGERS; finger++) {
        HumanBone knuckle = human_finger(side, finger, 0);
        if (!human_has(source, knuckle) || !human_has(target, knuckle)) continue;
        if (first == HUMAN_NONE) first = knuckle;
        last = knuckle;
    }
    if (first != last) {
        alignments[hand] = quat_multiply(palm_frame(source, hand, first, last),
                                         quat_inverse(palm_frame(target, hand, first, last)));
    }
}

static void align_fingers(const Anatomy *source, const Anatomy *target, Side side,
                          Quat *alignments) {
    for (int finger = 0; finger < HUMAN_FINGERS; finger++) {
        Quat alignment = alignments[human_bone(HUMAN_LEFT_HAND, side)];
        for (int joint = 0; joint < HUMAN_FINGER_JOINTS; joint++) {
            HumanBone bone = human_finger(side, finger, joint), next = bone + 1;
            if (joint + 1 < HUMAN_FINGER_JOINTS && human_has(source, bone) &&
                human_has(source, next) && human_has(target, bone) && human_has(target, next)) {
                alignment = add_swing(alignment, direction_of(target, bone, next),
                                      direction_of(source, bone, next));
            }
            alignments[bone] = alignment;
        }
    }
}

/// For a source that is bound in mid-motion: how its trunk and feet are turned from a neutral
/// stance. Its head is taken to look ahead, and its lower foot to stand flat.
static void align_to_motion(const Anatomy *source, Quat *alignments) {
    if (has_pair(source, HUMAN_LEFT_UPPER_LEG) && has_pair(source, HUMAN_LEFT_UPPER_ARM)) {
        Vec3 up = v3_sub(between_pair(source, HUMAN_LEFT_UPPER_ARM), human_hip_center(source));
        Quat hips = quat_from_axes(across_pair(source, HUMAN_LEFT_UPPER_LEG), up);
        Quat chest = quat_from_axes(across_pair(source, HUMAN_LEFT_UPPER_ARM), up);
        alignments[HUMAN_HIPS] = hips;
        alignments[HUMAN_SPINE] = quat_slerp(hips, chest, 0.5f);
        alignments[HUMAN_CHEST] = alignments[HUMAN_UPPER_CHEST] = chest;
        for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
            alignments[human_bone(HUMAN_LEFT_SHOULDER, side)] = chest;
    }
    if (!has_pair(source, HUMAN_LEFT_FOOT) || !has_pair(source, HUMAN_LEFT_TOES)) return;
    HumanBone planted = human_bone(HUMAN_LEFT_FOOT, human_lower_foot(source));
    Vec3 slope = direction_of(source, planted, planted + 1);
    Quat flat = quat_from_axes(v3(0, slope.y, hypotf(slope.x, slope.z)), v3(1, 0, 0));
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        HumanBone foot = human_bone(HUMAN_LEFT_FOOT, side);
        Quat bound = quat_from_axes(direction_of(source, foot, foot + 1), v3(1, 0, 0));
        alignments[foot] = alignments[foot + 1] = quat_multiply(bound, quat_inverse(flat));
    }
}

void retarget_align(const Anatomy *source, const Anatomy *target,
                    Quat alignments[HUMAN_BONE_COUNT]) {
    // Any rig is bound with its trunk upright, its head level and its feet flat, so those need no
    // alignment. A stoop or a sloping shoulder is the character's build, and is kept.
    for (int bone = 0; bone < HUMAN_BONE_COUNT; bone++) alignments[bone] = quat_identity();
    if (human_is_bound_mid_motion(source)) align_to_motion(source, alignments);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        align_limb(source, target, human_bone(HUMAN_LEFT_UPPER_LEG, side), alignments);
        align_limb(source, target, human_bone(HUMAN_LEFT_UPPER_ARM, side), alignments);
        align_hand(source, target, side, alignments);
        align_fingers(source, target, side, alignments);
    }
}
