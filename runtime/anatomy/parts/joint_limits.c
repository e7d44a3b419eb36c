// Joint frames and limits. In a joint frame X runs along the child, and Y is the way that it
// mostly bends.
#include "anatomy/parts/part_shapes.h"

#include "animation/pose.h"

#define DEGREES (PI / 180)

enum { MAX_SAMPLED_CLIPS = 12, SAMPLES_PER_CLIP = 4 };

/// Half-ranges in degrees: in the plane of bending, across it, and about the limb.
typedef struct Cone {
    float bend, spread, twist;
} Cone;

/// These are passive ranges, which are wider than those in use: a hip that cannot fall open holds a
/// corpse's knee in the air.
static const Cone HUMAN_CONES[JOINT_ROLE_COUNT] = {
    [JOINT_ROLE_WAIST] = {38, 25, 30},    [JOINT_ROLE_NECK] = {48, 35, 55},
    [JOINT_ROLE_SHOULDER] = {80, 85, 55}, [JOINT_ROLE_ELBOW] = {45, 45, 20},
    [JOINT_ROLE_WRIST] = {45, 45, 45},    [JOINT_ROLE_HIP] = {62, 58, 58},
    [JOINT_ROLE_KNEE] = {45, 45, 20},     [JOINT_ROLE_ANKLE] = {35, 20, 15},
    [JOINT_ROLE_TAIL] = {40, 40, 15},
};

static const Cone ANIMAL_CONES[JOINT_ROLE_COUNT] = {
    [JOINT_ROLE_WAIST] = {25, 30, 20},    [JOINT_ROLE_NECK] = {40, 40, 25},
    [JOINT_ROLE_SHOULDER] = {65, 65, 30}, [JOINT_ROLE_ELBOW] = {45, 45, 20},
    [JOINT_ROLE_WRIST] = {45, 35, 20},    [JOINT_ROLE_HIP] = {55, 35, 20},
    [JOINT_ROLE_KNEE] = {45, 45, 20},     [JOINT_ROLE_ANKLE] = {50, 20, 12},
    [JOINT_ROLE_TAIL] = {45, 45, 15},
};

static const float HINGE_RANGE = 140 * DEGREES;
static const float CONE_MARGIN = 0.9f; ///< The bind pose lies within this share of a cone.
/// The sine of the bend in a bind pose or in clips that is as convincing as the usual direction.
static const float HUMAN_PRIOR = 0.3f, ANIMAL_PRIOR = 0.08f;
static const float CLIP_WEIGHT = 3; ///< A mean over clips hides a bend, which comes and goes.
static const float WIDEST_CONE = 0.95f * PI; ///< At half a turn, swing has no direction.
static const float SPRAWL_SINE = 0.5f;       ///< A thigh that points out by 30 degrees sprawls.
static const float FORWARD_ARM_SINE = 0.5f;  ///< An arm more than 30 degrees forward is held out.
static const float FOLDED_COSINE = -0.999f, REVERSED_COSINE = -0.5f;

// The middle of a person's range, for the left side: it is not the T pose.
static const Vec3 NEUTRAL_ARM = {{0.75f, -0.45f, 0.45f}}, NEUTRAL_THIGH = {{0.2f, -0.82f, 0.48f}};
static const float NEUTRAL_WAIST_PITCH = 14 * DEGREES, NEUTRAL_ANKLE_PITCH = 12 * DEGREES;

static Vec3 direction_of(const Part *part) {
    return v3_direction(v3_sub(part->tip, part->pivot), v3(0, 1, 0));
}

static Vec3 orthogonalize(Vec3 v, Vec3 axis) {
    Vec3 across = v3_without(v, axis);
    bool parallel = v3_length(across) <= 1e-3f * v3_length(v);
    return parallel ? v3_perpendicular(axis) : v3_direction(across, v3_perpendicular(axis));
}

/// The direction of the limb above a joint.
static Vec3 direction_above(const Anatomy *anatomy, const Part *part) {
    return v3_direction(v3_sub(part->pivot, anatomy->parts[part->parent].pivot),
                        direction_of(part));
}

/// For each part, the mean over the clips of its parent's direction crossed with its own, as the
/// parent sees them: the axis that it bends about, scaled by the sine of the bend.
static bool sample_bend_axes(RigAnalysis *rig, Vec3 *axes) {
    const Anatomy *anatomy = rig->anatomy;
    const Model *model = anatomy->model;
    Transform *pose = ARENA_NEW(&rig->scratch, Transform, rig->node_count);
    Mat4 *skin = ARENA_NEW(&rig->scratch, Mat4, rig->node_count), placement = m4_identity();
    if (!pose || !skin) return false;
    int clips = model->clip_count < MAX_SAMPLED_CLIPS ? model->clip_count : MAX_SAMPLED_CLIPS;
    for (int sample = 0; sample < clips * SAMPLES_PER_CLIP; sample++) {
        const Clip *clip = &model->clips[sample / SAMPLES_PER_CLIP * model->clip_count / clips];
        float phase = ((float)(sample % SAMPLES_PER_CLIP) + 0.5f) / SAMPLES_PER_CLIP;
        pose_set_rest(&anatomy->skeleton, pose);
        pose_sample(clip, phase * clip->duration, pose);
        pose_to_skin(&anatomy->skeleton, pose, &placement, skin);
        for (int i = 1; i < anatomy->part_count; i++) {
            const Part *part = &anatomy->parts[i];
            Quat parent = m4_to_rigid(&skin[anatomy->parts[part->parent].bone]).rotation;
            Vec3 posed =
                v3_direction(m4_direction(&skin[part->bone], direction_of(part)), v3(0, 0, 0));
            Vec3 axis =
                v3_cross(direction_above(anatomy, part), quat_rotate(quat_inverse(parent), posed));
            if (!v3_is_finite(axis)) continue;
            axes[i] = v3_add_scaled(axes[i], axis, 1.0f / (float)(clips * SAMPLES_PER_CLIP));
        }
    }
    return true;
}

/// Whether the thigh above a knee points out to the side, as a spider's or a lizard's does.
static bool sprawls(const RigAnalysis *rig, const Part *shin) {
    Vec3 thigh = direction_above(rig->anatomy, shin);
    return !rig->upright && (thigh.y > 0 || fabsf(thigh.x) > SPRAWL_SINE);
}

/// The way that such a joint swings its tip on most bodies.
static Vec3 usual_bend(const RigAnalysis *rig, const PlannedPart *planned, const Part *part) {
    Vec3 along = direction_of(part);
    if (planned->role == JOINT_ROLE_KNEE) {
        // Sprawling legs fold under the body, and upright ones fold backwards.
        Vec3 thigh = direction_above(rig->anatomy, part);
        if (sprawls(rig, part)) return v3_cross(v3_cross(thigh, v3(0, -1, 0)), along);
        return v3_cross(v3(1, 0, 0), along);
    }
    // An arm held out in front bends upwards, and any other forwards.
    return v3(0, 2 * fmaxf(along.z - FORWARD_ARM_SINE, 0), 1);
}

static const char *direction_word(Vec3 v) {
    if (fabsf(v.z) >= fabsf(v.x) && fabsf(v.z) >= fabsf(v.y))
        return v.z > 0 ? "forwards" : "backwards";
    if (fabsf(v.y) >= fabsf(v.x)) return v.y > 0 ? "up" : "down";
    return v.x > 0 ? "to the left" : "to the right";
}

/// A weighted sum of three axes, each scaled by the sine of its bend: the clips', the bind pose's,
/// and the usual one for such a joint, which acts as a prior.
static Vec3 choose_hinge_axis(const RigAnalysis *rig, const PlannedPart *planned, const Part *part,
                              Vec3 clip_axis, const char **reason) {
    Vec3 along = direction_of(part), wanted = planned->override->bend;
    *reason = "set by the script";
    if (v3_length(wanted) > 0) return v3_cross(along, orthogonalize(wanted, along));
    float prior = rig->anatomy->kind == BODY_HUMANOID ? HUMAN_PRIOR : ANIMAL_PRIOR;
    Vec3 usual = v3_cross(along, orthogonalize(usual_bend(rig, planned, part), along));
    Vec3 bind = v3_cross(direction_above(rig->anatomy, part), along);
    Vec3 clips = v3_scale(clip_axis, CLIP_WEIGHT);
    // A leg that stands under the body bends forwards or backwards, however it splays.
    if (planned->role == JOINT_ROLE_KNEE && !sprawls(rig, part)) {
        bind = v3_scale(usual, v3_dot(bind, usual));
        clips = v3_scale(usual, v3_dot(clips, usual));
    }
    // Clips that bend a joint well need no help, and a rig's slight kinks would only skew them.
    if (v3_length(clips) > 2 * prior) {
        *reason = "the model's clips bend it this way";
        return orthogonalize(v3_add(clips, bind), along);
    }
    *reason = v3_length(bind) > prior ? "it is already bent this way" : "such joints bend this way";
    if (v3_length(bind) < prior / 2 && rig->anatomy->kind == BODY_HUMANOID) bind = v3(0, 0, 0);
    return orthogonalize(v3_add_scaled(v3_add(clips, bind), usual, prior), along);
}

static void make_hinge(RigAnalysis *rig, const PlannedPart *planned, Part *part, Vec3 clip_axis) {
    const char *reason = NULL;
    Vec3 axis = choose_hinge_axis(rig, planned, part, clip_axis, &reason);
    Vec3 along = direction_of(part),
         straight = orthogonalize(direction_above(rig->anatomy, part), axis);
    // Half a turn has no sign, so a limb that is bound folded flat counts from there.
    if (v3_dot(straight, along) < FOLDED_COSINE) straight = along;
    Vec3 bend = v3_cross(axis, along);
    part->child_joint_frame = quat_from_axes(along, bend);
    part->parent_joint_frame = quat_from_axes(straight, v3_cross(axis, straight));
    float angle = atan2f(v3_dot(v3_cross(straight, along), axis), v3_dot(straight, along));
    JointLimits *limits = &part->limits;
    *limits = (JointLimits){JOINT_HINGE, .low = fminf(0, angle), .high = fmaxf(HINGE_RANGE, angle)};
    const PartOverride *override = planned->override;
    if (!isnan(override->low)) limits->low = override->low;
    if (!isnan(override->high)) limits->high = override->high;
    if (limits->low > limits->high) {
        limits->low = limits->high = isnan(override->low) ? limits->high : limits->low;
    }
    rig_record_guess(rig, part->name, RIG_PRINT(rig, "bends %s", direction_word(bend)), reason);
}

/// The direction of the part in the middle of its range.
static Vec3 neutral_direction(const RigAnalysis *rig, const PlannedPart *planned,
                              const Part *part) {
    Vec3 along = direction_of(part);
    float outward = part->side == SIDE_RIGHT ? -1.0f : 1.0f;
    if (rig->anatomy->kind != BODY_HUMANOID || part->zone == ZONE_WING) return along;
    switch (planned->role) {
    case JOINT_ROLE_SHOULDER:
        return glms_vec3_normalize(glms_vec3_mul(NEUTRAL_ARM, v3(outward, 1, 1)));
    case JOINT_ROLE_HIP:
        return glms_vec3_normalize(glms_vec3_mul(NEUTRAL_THIGH, v3(outward, 1, 1)));
    case JOINT_ROLE_WAIST:
        return quat_rotate(quat_about(NEUTRAL_WAIST_PITCH, v3(1, 0, 0)), along);
    case JOINT_ROLE_ANKLE:
        return quat_rotate(quat_about(NEUTRAL_ANKLE_PITCH, v3(1, 0, 0)), along);
    default:
        return along;
    }
}

static void make_cone(const RigAnalysis *rig, const PlannedPart *planned, Part *part) {
    bool human = rig->anatomy->kind == BODY_HUMANOID;
    Cone cone = (human ? HUMAN_CONES : ANIMAL_CONES)[planned->role];
    const PartOverride *override = planned->override;
    Vec3 along = direction_of(part);
    // A script's swing is measured from the bind pose, where a designer can see it.
    Vec3 neutral = isnan(override->swing) ? neutral_direction(rig, planned, part) : along;
    // A limb that is bound pointing the other way is not built like a person's.
    if (v3_dot(neutral, along) < REVERSED_COSINE) neutral = along;
    Vec3 bend = fabsf(neutral.x) < SIDEWAYS_COSINE ? v3_cross(v3(1, 0, 0), neutral) : v3(0, 0, 1);
    part->parent_joint_frame = quat_from_axes(neutral, bend);
    Quat turn = quat_between(neutral, along);
    part->child_joint_frame = quat_normalize(quat_multiply(turn, part->parent_joint_frame));

    // Widen the elliptical cone until it holds the bind pose.
    Vec3 swing = quat_rotate(quat_inverse(part->parent_joint_frame), quat_to_rotation_vector(turn));
    float used = hypotf(swing.y / cone.spread, swing.z / cone.bend) / DEGREES;
    float widen = fmaxf(1, used / CONE_MARGIN) * DEGREES;
    part->limits =
        (JointLimits){JOINT_CONE, .swing_y = fminf(cone.spread * widen, WIDEST_CONE),
                      .swing_z = fminf(cone.bend * widen, WIDEST_CONE),
                      .twist = isnan(override->twist) ? cone.twist * DEGREES : override->twist};
    if (!isnan(override->swing)) part->limits.swing_y = part->limits.swing_z = override->swing;
}

/// A script that gives a hinge's or a cone's numbers means that kind of joint.
static bool is_hinge(const Anatomy *anatomy, const PlannedPart *planned, const Part *part) {
    const PartOverride *override = planned->override;
    if (override->joint >= 0) return override->joint == JOINT_HINGE;
    if (!isnan(override->low) || !isnan(override->high) || v3_length(override->bend) > 0)
        return true;
    if (!isnan(override->swing) || !isnan(override->twist)) return false;
    return (planned->role == JOINT_ROLE_ELBOW || planned->role == JOINT_ROLE_KNEE) &&
           part->zone != ZONE_WING && anatomy->parts[part->parent].zone == part->zone;
}

bool joint_limits_derive(RigAnalysis *rig, const PartPlan *plan, Error *error) {
    Anatomy *anatomy = rig->anatomy;
    Vec3 clip_axes[ANATOMY_MAX_PARTS] = {0};
    if (!sample_bend_axes(rig, clip_axes)) return FAIL_MEMORY(error);
    anatomy->parts[0].parent_joint_frame = anatomy->parts[0].child_joint_frame = quat_identity();
    for (int i = 1; i < anatomy->part_count; i++) {
        if (is_hinge(anatomy, &plan->parts[i], &anatomy->parts[i])) {
            make_hinge(rig, &plan->parts[i], &anatomy->parts[i], clip_axes[i]);
        } else {
            make_cone(rig, &plan->parts[i], &anatomy->parts[i]);
        }
    }
    return true;
}
