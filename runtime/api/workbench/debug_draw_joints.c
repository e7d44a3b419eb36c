// Debug drawing of a ragdoll's joints: each one's range, and where in it the limb now points.
#include "api/workbench/debug_draw_actors.h"

#include <stdio.h>

enum { RIM_POINTS = 20, SPOKE_EVERY = 5 };
static const float reach_for_each_height = 0.075f;
static const float limit_margin = 0.05f; ///< Radians. A joint this near its limit is at it.
static const uint32_t limb_color = 0xF2F0EBFF, hinge_color = 0x5CD6FFFF, cone_color = 0xC9A0FFFF,
                      strained_color = 0xFF5A47FF;

/// The way that the limb points, in the joint's frame, at a place on the edge of its range.
/// `share` goes from 0 to 1 along a hinge's arc, or round a cone.
static Vec3 rim_direction(const JointLimits *limits, float share) {
    if (limits->kind == JOINT_HINGE) {
        float angle = glm_lerp(limits->low, limits->high, share);
        return v3(cosf(angle), sinf(angle), 0);
    }
    Vec3 swing =
        v3(0, limits->swing_y * cosf(2 * PI * share), limits->swing_z * sinf(2 * PI * share));
    return quat_rotate(quat_about(v3_length(swing), v3_direction(swing, v3(0, 1, 0))), v3(1, 0, 0));
}

static bool is_at_limit(const JointLimits *limits, Vec3 limb) {
    if (limits->kind == JOINT_HINGE) {
        float middle = (limits->low + limits->high) / 2;
        float angle = remainderf(atan2f(limb.y, limb.x) - middle, 2 * PI);
        return fabsf(angle) > limits->high - middle - limit_margin;
    }
    Vec3 swing = quat_to_rotation_vector(quat_between(v3(1, 0, 0), limb));
    return hypotf(swing.y / fmaxf(limits->swing_y - limit_margin, limit_margin),
                  swing.z / fmaxf(limits->swing_z - limit_margin, limit_margin)) > 1;
}

static void name_joint(const DrawnActor *drawn, const Part *part, Vec3 pivot, uint32_t color) {
    const JointLimits *limits = &part->limits;
    char text[NAME_CAPACITY + 48];
    if (limits->kind == JOINT_HINGE) {
        snprintf(text, sizeof text, "%s %.0f° to %.0f°", part->name, glm_deg(limits->low),
                 glm_deg(limits->high));
    } else {
        snprintf(text, sizeof text, "%s %.0f°×%.0f°, twist %.0f°", part->name,
                 glm_deg(limits->swing_y), glm_deg(limits->swing_z), glm_deg(limits->twist));
    }
    debug_draw_callout(drawn, pivot, color, text);
}

static void draw_range(const DrawnActor *drawn, const Part *part, Vec3 pivot) {
    const Anatomy *anatomy = actor_anatomy(drawn->actor);
    const JointLimits *limits = &part->limits;
    Quat frame =
        quat_multiply(m4_to_rigid(&drawn->skin[anatomy->parts[part->parent].bone]).rotation,
                      part->parent_joint_frame);
    Quat own =
        quat_multiply(m4_to_rigid(&drawn->skin[part->bone]).rotation, part->child_joint_frame);
    Vec3 limb = quat_rotate(quat_multiply(quat_inverse(frame), own), v3(1, 0, 0));
    // Only physics keeps to the limits.
    uint32_t color = drawn->actor->limp && is_at_limit(limits, limb) ? strained_color
                     : limits->kind == JOINT_HINGE                   ? hinge_color
                                                                     : cone_color;
    float reach = fmaxf(reach_for_each_height * anatomy->height, part->radius);
    Vec3 before = pivot;
    for (int i = 0; i <= RIM_POINTS; i++) {
        Vec3 way = quat_rotate(frame, rim_direction(limits, (float)i / RIM_POINTS));
        Vec3 point = v3_add_scaled(pivot, way, reach);
        if (i > 0) debug_draw_line(drawn, before, point, 1.6f, color);
        if (i % SPOKE_EVERY == 0) debug_draw_line(drawn, pivot, point, 1, color & 0xFFFFFF90U);
        before = point;
    }
    if (drawn->has_labels) name_joint(drawn, part, pivot, color);
}

void debug_draw_joints(const DrawnActor *drawn) {
    const Flesh *flesh = drawn->actor->flesh;
    const Part *parts = actor_anatomy(drawn->actor)->parts;
    for (const FleshPart *held = flesh->parts; held < flesh->parts + flesh->part_count; held++) {
        const Part *part = &parts[held->part];
        Vec3 pivot = m4_point(&drawn->skin[part->bone], part->pivot);
        debug_draw_line(drawn, pivot, m4_point(&drawn->skin[part->bone], part->tip), 2, limb_color);
        if (held->parent >= 0) draw_range(drawn, part, pivot);
    }
}
