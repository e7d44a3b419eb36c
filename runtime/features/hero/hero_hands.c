// Finding any rig's palm, and closing its fingers.
#include "features/hero/hero_rig.h"

/// Degrees by which each joint from the knuckle is closed in an open hand, a grip and a fist.
static const float finger_degrees[3][HUMAN_FINGER_JOINTS] = {{6, 8, 4}, {58, 72, 38}, {88, 98, 58}};
static const float thumb_degrees[3][HUMAN_FINGER_JOINTS] = {{0, 0, 0}, {22, 22, 28}, {30, 38, 42}};
/// Shares of the way from the wrist to the knuckles: the grip's middle lies this far along the
/// hand, and this far out of the palm.
static const float grip_along = 0.88f, grip_depth = 0.36f;
static const float tip_share = 0.8f; ///< A finger's last bone, beside the one before it.
/// Fingers close this much further than the surface allows, since flesh gives.
static const float squeeze = 1.25f;

static Vec3 joint_at(const Anatomy *anatomy, int bone) {
    return m4_column(&anatomy->skeleton.bones[bone].bind, 3);
}

/// The middle of the flesh that `bone` moves, or else a point in line with the forearm.
static Vec3 hand_middle(const Anatomy *anatomy, const HeroLimb *arm) {
    const float hand_share = 0.3f; // Of the forearm.
    for (int i = 0; i < anatomy->hull_count && arm->end != arm->lower; i++) {
        if (anatomy->hulls[i].bone == arm->end) return anatomy->hulls[i].hull.center;
    }
    return v3_add_scaled(arm->bound.end, v3_sub(arm->bound.end, arm->bound.middle), hand_share);
}

/// `along` runs to the fingertips, `back` out of the back of the hand, and `across` to the thumb.
typedef struct HandAxes {
    Vec3 along, back, across;
} HandAxes;

static void add_finger(const Anatomy *anatomy, const int *bones, bool is_thumb, HandAxes axes,
                       HeroLimb *arm) {
    int count = 0;
    while (count < HUMAN_FINGER_JOINTS && bones[count] != NO_BONE) count++;
    Vec3 before = axes.along, axis = v3_cross(axes.back, axes.along);
    float length = count ? v3_distance(joint_at(anatomy, bones[0]), arm->bound.end) : 0;
    for (int i = 0; i < count; i++) {
        Vec3 pivot = joint_at(anatomy, bones[i]), way = before;
        length *= tip_share;
        if (i + 1 < count) {
            way = v3_direction(v3_sub(joint_at(anatomy, bones[i + 1]), pivot), before);
            length = v3_distance(joint_at(anatomy, bones[i + 1]), pivot);
        }
        if (is_thumb && i == 0) {
            // A thumb closes across the palm.
            if (count == 1) way = v3_direction(v3_sub(pivot, arm->bound.end), way);
            axis = v3_direction(v3_cross(v3_add(axes.back, axes.across), way), axis);
        }
        float closed = atan2f(v3_dot(v3_cross(before, way), axis), v3_dot(before, way));
        arm->fingers[arm->finger_count] = (FingerJoint){bones[i],
                                                        i ? arm->finger_count - 1 : -1,
                                                        i,
                                                        is_thumb,
                                                        pivot,
                                                        axis,
                                                        length,
                                                        is_thumb ? 0 : closed,
                                                        count < HUMAN_FINGER_JOINTS ? 1.15f : 1};
        arm->finger_count++;
        before = way;
    }
}

Vec3 hero_measure_hand(const Anatomy *anatomy, const HumanoidMap *map, Side side, HeroLimb *arm) {
    // 1. The hand runs from its wrist to the mean of its knuckles.
    Vec3 wrist = arm->bound.end, knuckles[HUMAN_FINGERS], sum = v3(0, 0, 0);
    int count = 0, thumb = map->bones[human_finger(side, 0, 0)];
    for (int finger = 1; finger < HUMAN_FINGERS; finger++) {
        int bone = map->bones[human_finger(side, finger, 0)];
        if (bone != NO_BONE) sum = v3_add(sum, knuckles[count++] = joint_at(anatomy, bone));
    }
    Vec3 span = v3_sub(count ? v3_scale(sum, 1 / (float)count) : hand_middle(anatomy, arm), wrist);
    HandAxes axes = {.along = v3_direction(span, v3(0, -1, 0))};

    // 2. Its thumb's side shows in the row of knuckles, or else in the thumb. With neither, it is
    // ahead, as in a T-pose or an A-pose.
    Vec3 across = count > 1          ? v3_sub(knuckles[0], knuckles[count - 1])
                  : thumb != NO_BONE ? v3_sub(joint_at(anatomy, thumb), wrist)
                                     : v3(0, 0, 1);
    axes.across = v3_direction(v3_without(across, axes.along), v3_perpendicular(axes.along));
    axes.back = v3_scale(v3_cross(axes.across, axes.along), side == SIDE_LEFT ? 1 : -1);
    arm->contact = (Rigid){limb_rotation(axes.along, axes.back),
                           v3_add_scaled(v3_add_scaled(wrist, span, grip_along), axes.back,
                                         -grip_depth * v3_length(span))};
    for (int finger = 0; finger < HUMAN_FINGERS && arm->end != arm->lower; finger++)
        add_finger(anatomy, &map->bones[human_finger(side, finger, 0)], finger == 0, axes, arm);
    return axes.across;
}

static float angle_for_curl(const FingerJoint *joint, float curl) {
    const float(*degrees)[HUMAN_FINGER_JOINTS] = joint->is_thumb ? thumb_degrees : finger_degrees;
    int shape = curl < 1 ? 0 : 1;
    return glm_rad(glm_lerp(degrees[shape][joint->depth], degrees[shape + 1][joint->depth],
                            curl - (float)shape)) *
           joint->share;
}

/// Bones of length l that lie against a circle of radius r are tangents to it, so each turns from
/// the last by 2 atan(l / 2r). The knuckle follows the palm, which is flat, and turns further.
void hero_curl_fingers(const HeroLimb *arm, float curl, float girth, Rigid *motions) {
    for (int i = 0; i < arm->finger_count; i++) {
        const FingerJoint *joint = &arm->fingers[i];
        float angle = angle_for_curl(joint, glm_clamp(curl, 0, 2));
        if (girth > 0) {
            float lying = 2 * atanf(joint->length / (2 * girth)) * (joint->depth ? 1 : 1.5f);
            angle = fminf(lying * squeeze, angle_for_curl(joint, 1)) * glm_clamp_zo(2 * curl);
        }
        Quat turn = quat_about(angle - joint->bound_angle, joint->axis);
        motions[i] = (Rigid){turn, v3_sub(joint->pivot, quat_rotate(turn, joint->pivot))};
        if (joint->parent >= 0) motions[i] = rigid_multiply(motions[joint->parent], motions[i]);
    }
}
