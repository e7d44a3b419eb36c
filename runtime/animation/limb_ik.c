#include "animation/limb_ik.h"

/// Shares of its full length. A limb that locks straight or folds flat snaps as it does so.
static const float longest_span = 0.985f, shortest_span = 0.2f;

/// Analytic two-bone IK. With bones a and b spanning a distance d, the law of cosines puts the
/// middle joint (d^2 + a^2 - b^2) / 2d along the span, and Pythagoras gives its offset towards the
/// pole vector `bend`.
Vec3 limb_ik_middle(Vec3 root, Vec3 end, float upper_length, float lower_length, Vec3 bend) {
    Vec3 along = v3_direction(v3_sub(end, root), v3(0, -1, 0));
    float span = v3_distance(root, end);
    float run =
        span > 0
            ? (span * span + upper_length * upper_length - lower_length * lower_length) / (2 * span)
            : 0;
    run = glm_clamp(run, -upper_length, upper_length);
    float rise = sqrtf(fmaxf(upper_length * upper_length - run * run, 0));
    Vec3 across = v3_cross(along, bend);
    Vec3 out = v3_length(across) > 1e-4f ? glms_vec3_normalize(v3_cross(across, along))
                                         : v3_perpendicular(along);
    return v3_add_scaled(v3_add_scaled(root, along, run), out, rise);
}

LimbJoints limb_ik_solve(Vec3 root, Vec3 target, float upper_length, float lower_length,
                         Vec3 bend) {
    float length = upper_length + lower_length;
    Vec3 along = v3_direction(v3_sub(target, root), v3(0, -1, 0));
    float span = fminf(v3_distance(root, target), length * longest_span);
    span = fmaxf(span, fmaxf(length * shortest_span, fabsf(upper_length - lower_length)));
    root = v3_add_scaled(target, along, -span);
    return (LimbJoints){root, limb_ik_middle(root, target, upper_length, lower_length, bend),
                        target};
}
