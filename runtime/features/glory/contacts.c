// Relationship descriptors (Al-Asqhar, Komura and Choi): a point is described by its offset from
// each nearby part's skin, and is rebuilt as the weighted mean of those offsets on the other body.
// The nearest part weighs by far the most, but the point never jumps from one to the next.
#include "features/glory/contacts.h"

#include "anatomy/motion/retarget_align.h"

/// The animated rig may have no skin, so it is taken to have a 1.8 m person's. Metres.
static const float usual_radii[ZONE_COUNT] = {
    [ZONE_HEAD] = 0.1f, [ZONE_TORSO] = 0.14f, [ZONE_ARM] = 0.045f, [ZONE_LEG] = 0.07f};
static const Vec3 head_from_joint = {{0, 0.09f, 0.01f}};
static const float usual_hip_height = 0.93f;
/// A point touches within the first gap, and is free beyond the second. Limbs fly past hands that
/// have no thought of them, so their range is shorter.
static const float touching_gap = 0.07f, free_gap = 0.4f, free_limb_gap = 0.25f;

typedef struct Axis {
    Vec3 from, to;
} Axis;

/// In body space. `head` is the middle of the head.
static Axis part_axis(const Anatomy *anatomy, const Part *part, Vec3 head) {
    if (part->zone == ZONE_HEAD) return (Axis){head, head};
    if (part->parent == NO_PART) return (Axis){human_hip_center(anatomy), part->tip};
    return (Axis){part->pivot, part->tip};
}

/// How far the part's skin is from a point inside it. Both are in body space.
static float skin_distance(const Anatomy *anatomy, int part, Vec3 inside, Vec3 way) {
    float furthest = 0;
    for (const BoneHull *own = anatomy->hulls; own < anatomy->hulls + anatomy->hull_count; own++) {
        HullInterval crossing;
        if (own->part == part && hull_clip_line(&own->hull, inside, way, &crossing))
            furthest = fmaxf(furthest, crossing.exit);
    }
    // A spike or a horn is no place for a hand, and the axis of a bent part may leave its hull.
    float radius = anatomy->parts[part].radius;
    return glm_clamp(furthest, 0.6f * radius, 1.6f * radius);
}

Contact contact_transfer(PosedBody animated, PosedBody actual, const Flesh *flesh, Vec3 point,
                         float gap_scale) {
    const float softness = 0.04f; // Metres of gap, over which one part gives way to another.
    const Anatomy *source = animated.anatomy, *target = actual.anatomy;
    float build = human_hip_center(source).y / usual_hip_height, size = build * animated.size;
    Contact contact = {point, 0};
    Vec3 sum = v3(0, 0, 0);
    float total = 0;
    for (int link = 0; link < flesh->part_count && size > 0; link++) {
        const Part *part = &target->parts[flesh->parts[link].part];
        int match = anatomy_part_named(source, part->name);
        if (match == NO_PART || usual_radii[part->zone] == 0) continue;

        // 1. Describe the point: how far along the animated part, which way, and how far off.
        const Part *own = &source->parts[match];
        bool is_head = part->zone == ZONE_HEAD && human_has(source, HUMAN_HEAD);
        const Mat4 *bone = &animated.skin[is_head ? source->humanoid.bones[HUMAN_HEAD] : own->bone];
        Vec3 head = is_head ? v3_add_scaled(human_joint(source, HUMAN_HEAD), head_from_joint, build)
                            : own->center;
        Axis axis = part_axis(source, own, head);
        Vec3 from = m4_point(bone, axis.from), span = v3_sub(m4_point(bone, axis.to), from);
        float along =
            glm_clamp_zo(v3_dot(v3_sub(point, from), span) / fmaxf(v3_length_squared(span), 1e-9f));
        Vec3 offset = v3_sub(point, v3_add_scaled(from, span, along));
        float gap = fmaxf(v3_length(offset) / size - usual_radii[part->zone], 0);
        bool is_limb = part->zone == ZONE_ARM || part->zone == ZONE_LEG;
        float nearness = 1 - glm_smoothstep(touching_gap, is_limb ? free_limb_gap : free_gap, gap);
        if (!(nearness > 0)) continue;

        // 2. Rebuild it on the actual part.
        bone = &actual.skin[part->zone == ZONE_HEAD ? part->center_bone : part->bone];
        axis = part_axis(target, part, part->center);
        Vec3 inside = v3_lerp(axis.from, axis.to, along), way = v3_direction(offset, v3(0, 1, 0));
        float depth = skin_distance(target, flesh->parts[link].part, inside,
                                    quat_rotate(quat_inverse(m4_to_rigid(bone).rotation), way));
        Vec3 rebuilt = v3_add_scaled(m4_point(bone, inside), way,
                                     depth * actual.size + gap * size * gap_scale);
        if (!v3_is_finite(rebuilt)) continue;
        float weight = nearness * powf(softness / (gap + softness), 4);
        sum = v3_add_scaled(sum, rebuilt, weight);
        total += weight;
        contact.weight = fmaxf(contact.weight, nearness);
    }
    if (total > 1e-12f) contact.point = v3_scale(sum, 1 / total);
    return contact;
}
