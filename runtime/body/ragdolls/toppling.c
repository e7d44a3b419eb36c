// Rigid links at their joint limits can form an arch that soft flesh would not hold. For a moment,
// weak motors straighten the legs, and the top of the arch is pushed across its span.
#include "body/ragdolls/toppling.h"

#include "body/posing/actor_pose.h"

#include <float.h>

/// How far above its thickest link's radius a lying body's trunk and knees can be, in its heights.
static const float trunk_clearance = 0.06f, knee_clearance = 0.1f;
/// The push, in weights of the whole body.
static const float trunk_push = 0.4f, knee_push = 0.06f, push_seconds = 0.5f;
static const float straightening_seconds = 0.7f, straightening_strength = 0.4f;
static const float straightening_spin = 2, straightening_gain = 4; ///< rad/s; and for each radian
/// In its heights: how uneven the ground may be, and how near anything else that could bear it.
static const float most_unevenness = 0.03f, nearest_wall = 0.12f, nearest_corpse = 0.6f,
                   nearest_piece = 0.2f;
/// On a steeper slope, a push could set it sliding.
static const float level_cosine = 0.966f;
/// A body is left as it lies after so many attempts, or so long after it died or landed.
enum { MOST_TOPPLES = 2 };
static const float longest_toppling_seconds = 4;

typedef struct Lying {
    const Actor *actor;
    Rigid poses[ANATOMY_MAX_PARTS];
    CastHit ground; ///< Under its first link.
} Lying;

static const Part *part_of_link(const Actor *actor, int link) {
    return &actor_anatomy(actor)->parts[actor->flesh->parts[link].part];
}

static float height_above_ground(const Lying *lying, Vec3 point) {
    return v3_dot(v3_sub(point, lying->ground.point), lying->ground.normal);
}

static bool find_ground(const Simulation *sim, const Lying *lying, int link, CastHit *ground) {
    Vec3 from = lying->poses[link].position;
    return physics_cast_ray(sim->physics, from, v3_sub(from, v3(0, actor_height(lying->actor), 0)),
                            ground);
}

/// The link that is furthest above where it could lie, or NO_LINK; and its point to push on.
static int find_top(const Lying *lying, Vec3 *top) {
    const Actor *actor = lying->actor;
    float thickest = 0, greatest_excess = 0;
    for (int link = 0; link < actor->flesh->part_count; link++)
        thickest = fmaxf(thickest, part_of_link(actor, link)->radius * actor_size(actor));
    int found = NO_LINK;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        const Part *part = part_of_link(actor, link);
        int parent = actor->flesh->parts[link].parent;
        bool is_shin = part->zone == ZONE_LEG && part->limits.kind == JOINT_HINGE && parent >= 0 &&
                       part_of_link(actor, parent)->parent >= 0 &&
                       actor_anatomy(actor)->kind == BODY_HUMANOID;
        if (part->zone != ZONE_TORSO && !is_shin) continue;
        Vec3 joint = rigid_point(rigid_inverse(actor->flesh->parts[link].frame), part->pivot);
        Vec3 point = is_shin ? rigid_point(lying->poses[link], v3_scale(joint, actor_size(actor)))
                             : lying->poses[link].position;
        float excess = height_above_ground(lying, point) - thickest -
                       (is_shin ? knee_clearance : trunk_clearance) * actor_height(actor);
        if (excess <= greatest_excess) continue;
        greatest_excess = excess;
        found = link;
        *top = point;
    }
    return found;
}

/// Whether nothing but its own limbs can be holding `top` up.
static bool is_in_the_open(const Simulation *sim, const Lying *lying, Vec3 top) {
    const Actor *actor = lying->actor;
    float height = actor_height(actor);
    FOR_EACH_ACTOR(sim, other) {
        RigidBodyState root;
        if (other != actor && other->limp &&
            physics_state(sim->physics, (Target){other->ragdoll, 0}, &root) &&
            v3_distance(root.pose.position, top) <
                (actor_is_piece(other) ? nearest_piece : nearest_corpse) * height)
            return false;
    }
    CastHit hit;
    for (int link = 1; link < actor->flesh->part_count; link++) {
        if (!find_ground(sim, lying, link, &hit) ||
            fabsf(height_above_ground(lying, hit.point)) > most_unevenness * height)
            return false;
    }
    Shape room = {.kind = SHAPE_SPHERE, .radius = nearest_wall * height};
    Vec3 clear_of_ground = v3_add_scaled(top, lying->ground.normal, room.radius / 2);
    return physics_overlap(sim->physics, &room,
                           (Rigid){.position = clear_of_ground, .rotation = quat_identity()},
                           GORE_LAYER_CORPSES, &hit, 1) == 0;
}

/// The minor principal axis of the arch's links as seen from above, pointing the way `top` leans.
static Vec3 weak_direction(const Lying *lying, int top_link, Vec3 top) {
    const Actor *actor = lying->actor;
    const Part *top_part = part_of_link(actor, top_link);
    float count = 0, x = 0, z = 0, xx = 0, xz = 0, zz = 0;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        const Part *part = part_of_link(actor, link);
        bool same_leg = part->zone == ZONE_LEG && part->side == top_part->side;
        if (top_part->zone == ZONE_LEG ? link > 0 && !same_leg : part->zone == ZONE_ARM) continue;
        Vec3 offset = v3_sub(lying->poses[link].position, top);
        count++;
        x += offset.x;
        z += offset.z;
        xx += offset.x * offset.x;
        xz += offset.x * offset.z;
        zz += offset.z * offset.z;
    }
    float span = atan2f(2 * (xz - x * z / count), xx - zz - (x * x - z * z) / count) / 2;
    Vec3 across = v3(-sinf(span), 0, cosf(span));
    return across.x * x + across.z * z > 0 ? v3_negate(across) : across;
}

static void add_push(Simulation *sim, Actor *actor, int link, Vec3 point, Vec3 weights) {
    Mat4 into_body = m4_inverse(actor_skin(sim, actor)[part_of_link(actor, link)->bone]);
    Force force = {.actor = actor->id,
                   .part = actor->flesh->parts[link].part,
                   .point = m4_point(&into_body, point),
                   .newtons = v3_scale(weights, actor_mass(actor) * v3_length(sim->gravity)),
                   .seconds_left = push_seconds};
    (void)ARRAY_PUSH(sim->allocator, &sim->forces, force); // Without memory, it stays as it lies.
}

void topple_step(Simulation *sim, Actor *actor) {
    actor->straightening_left -= PHYSICS_STEP_SECONDS;
    if (!actor->limp || actor->power) return;
    for (int link = 1; link < actor->flesh->part_count; link++) {
        if (part_of_link(actor, link)->zone != ZONE_LEG) continue;
        const FleshPart *part = &actor->flesh->parts[link];
        RigidBodyState child, parent;
        physics_state(sim->physics, (Target){actor->ragdoll, link}, &child);
        physics_state(sim->physics, (Target){actor->ragdoll, part->parent}, &parent);
        Quat bound = quat_multiply(quat_inverse(actor->flesh->parts[part->parent].frame.rotation),
                                   part->frame.rotation);
        Vec3 error = quat_to_rotation_vector(quat_multiply(
            quat_multiply(parent.pose.rotation, bound), quat_inverse(child.pose.rotation)));
        float rate =
            fminf(straightening_gain, straightening_spin / fmaxf(v3_length(error), FLT_EPSILON));
        physics_drive_joint(sim->physics, (Target){actor->ragdoll, link}, v3_scale(error, rate),
                            straightening_strength);
    }
}

void topple_if_propped(Simulation *sim, Actor *actor) {
    int64_t since =
        actor->died_step > actor->next_landing_step ? actor->died_step : actor->next_landing_step;
    // Only a humanoid's legs are straightened, so any other body would just be rocked again.
    int most = actor_anatomy(actor)->kind == BODY_HUMANOID ? MOST_TOPPLES : 1;
    if (actor->alive || actor->power || actor_is_piece(actor) || actor->topples >= most ||
        (float)(sim->step - since) * PHYSICS_STEP_SECONDS > longest_toppling_seconds)
        return;
    Lying lying = {.actor = actor};
    for (int link = 0; link < actor->flesh->part_count; link++) {
        RigidBodyState state;
        physics_state(sim->physics, (Target){actor->ragdoll, link}, &state);
        lying.poses[link] = state.pose;
    }
    if (!find_ground(sim, &lying, 0, &lying.ground) || lying.ground.normal.y < level_cosine) return;
    Vec3 top = v3(0, 0, 0);
    int link = find_top(&lying, &top);
    if (link == NO_LINK || !is_in_the_open(sim, &lying, top)) return;

    bool is_knee = part_of_link(actor, link)->zone == ZONE_LEG;
    Vec3 across = weak_direction(&lying, link, top);
    add_push(sim, actor, link, top, v3_scale(across, is_knee ? knee_push : trunk_push));
    if (actor_anatomy(actor)->kind == BODY_HUMANOID)
        actor->straightening_left = straightening_seconds;
    physics_ragdoll_wake(sim->physics, actor->ragdoll); // So that it never seems to be resting.
    actor->was_asleep = false;
    actor->topples++;
}
