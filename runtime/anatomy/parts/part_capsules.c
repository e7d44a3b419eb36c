// Fits a capsule to each part's hulls, and weighs the parts.
#include "anatomy/parts/part_shapes.h"

/// kg for each cubic metre of hull. Flesh is as dense as water, but hulls overlap and span hollows.
static const float HULL_DENSITY = 850;
static const float ADULT_MASS = 75, ADULT_HEIGHT = 1.8f;
static const float LEAST_RADIUS = 0.008f; ///< Of the body's size; thinner capsules tunnel.
static const float LEAST_MASS_SHARE = 0.002f;
/// A torso this wide for its length lies across the body, so that a corpse does not roll like a
/// log.
static const float BROAD_TORSO = 0.9f;
static const float BONE_AXIS_BIAS =
    1.15f; ///< A capsule follows its bone unless another way is longer by this.
static const float SHORTEST_PART = 0.005f; ///< Of the height.
/// Another box replaces the one along the bone at this share of its volume; a foot's level box, at
/// the second.
static const float BETTER_BOX = 0.85f, BETTER_FOOT_BOX = 1.1f;
/// How far a capsule's diameter goes from its box's thinner side towards the thicker.
static const float TORSO_BULGE = 0.1f, LIMB_BULGE = 0.25f;
/// The radius shrinks with the root of the share of its cylinder that a part fills, times the gain.
static const float TAPER_GAIN = 1.1f, LEAST_TAPER = 0.75f;

/// The box round a part's hulls, along the axes of `rotation`.
typedef struct FittedBox {
    Quat rotation;
    Vec3 center, size;
} FittedBox;

static FittedBox fit_box(const Anatomy *anatomy, int part, Quat rotation) {
    Bounds bounds = bounds_empty();
    for (int h = 0; h < anatomy->hull_count; h++) {
        const Hull *hull = &anatomy->hulls[h].hull;
        for (int i = 0; anatomy->hulls[h].part == part && i < hull->point_count; i++) {
            bounds = bounds_include(bounds, quat_rotate(quat_inverse(rotation), hull->points[i]));
        }
    }
    return (FittedBox){rotation, quat_rotate(rotation, bounds_center(bounds)),
                       v3_sub(bounds.high, bounds.low)};
}

static float box_volume(const FittedBox *box) {
    return box->size.x * box->size.y * box->size.z;
}

/// A frame whose X runs along `along`, and whose Y is as near to the body's left as it can be.
static Quat frame_along(Vec3 along) {
    return quat_from_axes(along, fabsf(along.x) < SIDEWAYS_COSINE ? v3(1, 0, 0) : v3(0, 1, 0));
}

static Vec3 find_tip(const Anatomy *anatomy, int index) {
    const Part *part = &anatomy->parts[index];
    for (int i = index + 1; i < anatomy->part_count; i++) {
        const Part *child = &anatomy->parts[i];
        bool along_spine = part->zone <= ZONE_TORSO && child->zone <= ZONE_TORSO;
        if (child->parent == index && child->side == part->side &&
            (child->zone == part->zone || along_spine) &&
            v3_distance(child->pivot, part->pivot) > SHORTEST_PART * anatomy->height) {
            return child->pivot;
        }
    }
    Vec3 along = v3_direction(v3_sub(part->center, part->pivot), v3(0, 1, 0));
    FittedBox box = fit_box(anatomy, index, frame_along(along));
    float length = v3_dot(v3_sub(box.center, part->pivot), along) + box.size.x / 2;
    return v3_add_scaled(part->pivot, along, fmaxf(length, SHORTEST_PART * anatomy->height));
}

/// The direction from the pivot to the part's farthest corner.
static Vec3 far_direction(const Anatomy *anatomy, int index) {
    Vec3 pivot = anatomy->parts[index].pivot, far = v3(0, 0, 0);
    for (int h = 0; h < anatomy->hull_count; h++) {
        const Hull *hull = &anatomy->hulls[h].hull;
        for (int i = 0; anatomy->hulls[h].part == index && i < hull->point_count; i++) {
            Vec3 offset = v3_sub(hull->points[i], pivot);
            if (v3_length_squared(offset) > v3_length_squared(far)) far = offset;
        }
    }
    return v3_direction(far, v3(0, 1, 0));
}

/// The box along the bone, unless another fits clearly better: a foot's skin lies along the
/// ground, and not along the line from ankle to toe.
static FittedBox choose_box(const Anatomy *anatomy, int index, Vec3 along, bool foot) {
    FittedBox box = fit_box(anatomy, index, frame_along(along));
    Vec3 flat = v3_direction(v3(along.x, 0, along.z), v3(0, 0, 1));
    FittedBox level = fit_box(anatomy, index, frame_along(flat));
    if (box_volume(&level) < box_volume(&box) * (foot ? BETTER_FOOT_BOX : BETTER_BOX)) box = level;
    FittedBox slanted = fit_box(anatomy, index, frame_along(far_direction(anatomy, index)));
    return box_volume(&slanted) < BETTER_BOX * box_volume(&box) ? slanted : box;
}

/// The box round a segment between two joints, long enough to reach both.
static FittedBox span_joints(const Anatomy *anatomy, int index, Vec3 along) {
    const Part *part = &anatomy->parts[index];
    FittedBox box = fit_box(anatomy, index, frame_along(along));
    float middle = v3_dot(box.center, along);
    float from = fminf(middle - box.size.x / 2, v3_dot(part->pivot, along));
    float to = fmaxf(middle + box.size.x / 2, v3_dot(part->tip, along));
    box.center = v3_add_scaled(box.center, along, (from + to) / 2 - middle);
    box.size.x = to - from;
    return box;
}

static int longest_axis(Vec3 size, Zone zone) {
    size.x *= BONE_AXIS_BIAS;
    if (zone == ZONE_TORSO) size.y *= BONE_AXIS_BIAS / BROAD_TORSO;
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

static void fit_capsule(const RigAnalysis *rig, int index, const PlannedPart *planned) {
    const Anatomy *anatomy = rig->anatomy;
    Part *part = &anatomy->parts[index];
    Vec3 along = v3_direction(v3_sub(part->tip, part->pivot), v3(0, 1, 0));
    JointRole role = planned->role;
    bool long_bone = role == JOINT_ROLE_SHOULDER || role == JOINT_ROLE_ELBOW ||
                     role == JOINT_ROLE_HIP || role == JOINT_ROLE_KNEE;
    FittedBox box = long_bone ? span_joints(anatomy, index, along)
                              : choose_box(anatomy, index, along, role == JOINT_ROLE_ANKLE);
    int axis = long_bone ? 0 : longest_axis(box.size, part->zone);
    float length = box.size.raw[axis], a = box.size.raw[(axis + 1) % 3],
          b = box.size.raw[(axis + 2) % 3];
    // A part lies on its flatter side, and one that tapers is mostly thinner than its box.
    float bulge = part->zone == ZONE_TORSO ? TORSO_BULGE : LIMB_BULGE;
    float thickness = fminf(a, b) + bulge * fminf(fabsf(a - b), fminf(a, b));
    float taper = sqrtf(part->volume / fmaxf(box_volume(&box) * PI / 4, 1e-20f));
    float radius = thickness / 2 * glm_clamp(taper * TAPER_GAIN, LEAST_TAPER, 1);
    part->radius = fmaxf(fminf(radius, length / 2), LEAST_RADIUS * rig->size);
    if (!isnan(planned->override->radius)) part->radius = planned->override->radius;
    if (!isnan(planned->override->length)) length = planned->override->length;
    part->half_length = fmaxf(length / 2 - part->radius, 0);

    // Centre it halfway between the box and the skin, and keep it above the ground.
    Vec3 direction = quat_rotate(box.rotation, v3(axis == 0, axis == 1, axis == 2));
    Vec3 offset = v3_sub(part->center, box.center);
    offset = v3_without(offset, direction);
    part->frame =
        (Rigid){quat_between(v3(0, 1, 0), direction), v3_add_scaled(box.center, offset, 0.5f)};
    float bottom = part->frame.position.y - fabsf(direction.y) * part->half_length - part->radius;
    if (bottom < 0) part->frame.position.y -= bottom;
}

static float estimate_mass(RigAnalysis *rig, float volume, const char **reason) {
    const Anatomy *anatomy = rig->anatomy;
    *reason = "set by the script";
    if (!isnan(rig->overrides->mass)) return rig->overrides->mass;
    *reason = RIG_PRINT(rig, "the hulls hold %.3g litres", volume * 1000);
    float mass = fmaxf(volume, powf(LEAST_RADIUS * rig->size, 3)) * HULL_DENSITY;
    if (anatomy->kind != BODY_HUMANOID) return mass;
    // Cartoon heads and bulky armour would weigh so much that no stock impulse moved them.
    *reason = RIG_PRINT(rig, "%s, tempered towards a person of this height", *reason);
    float person = ADULT_MASS * powf(anatomy->height / ADULT_HEIGHT, 3);
    return person * cbrtf(mass / person);
}

static void share_mass(RigAnalysis *rig, const PartPlan *plan) {
    Anatomy *anatomy = rig->anatomy;
    float volume = 0, free_shares = 0, fixed_mass = 0, all_shares = 0;
    for (int i = 0; i < anatomy->part_count; i++) volume += anatomy->parts[i].volume;
    for (int i = 0; i < anatomy->part_count; i++) {
        Part *part = &anatomy->parts[i];
        part->mass = fmaxf(part->volume / fmaxf(volume, 1e-30f), LEAST_MASS_SHARE);
        float wanted = plan->parts[i].override->mass;
        all_shares += part->mass;
        if (isnan(wanted)) free_shares += part->mass;
        if (!isnan(wanted)) fixed_mass += wanted;
    }
    const char *reason = NULL;
    float total = estimate_mass(rig, volume, &reason);
    // A total that the script sets includes the parts that it weighs itself.
    bool exact = !isnan(rig->overrides->mass) && total > fixed_mass && free_shares > 0;
    float unit = exact ? (total - fixed_mass) / free_shares : total / all_shares;
    for (int i = 0; i < anatomy->part_count; i++) {
        float wanted = plan->parts[i].override->mass;
        anatomy->parts[i].mass = isnan(wanted) ? anatomy->parts[i].mass * unit : wanted;
        anatomy->mass += anatomy->parts[i].mass;
    }
    rig_record_guess(rig, "mass", RIG_PRINT(rig, "%.4g kg", anatomy->mass), reason);
}

void part_capsules_fit(RigAnalysis *rig, const PartPlan *plan) {
    Anatomy *anatomy = rig->anatomy;
    for (int i = 0; i < anatomy->part_count; i++) {
        anatomy->parts[i].tip = find_tip(anatomy, i);
        fit_capsule(rig, i, &plan->parts[i]);
    }
    share_mass(rig, plan);
}
