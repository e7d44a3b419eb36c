// Each rope is a chain of points, moved by position-based dynamics (Müller and others, 2007).
#include "effects/guts.h"

#include "animation/chain_trail.h"
#include "body/posing/actor_pose.h"

#include <string.h>

enum { SOLVER_ITERATIONS = 6, STEPS_TO_SLEEP = 150, STIFF_LINKS = 4 };

static const float stump_reach = 0.3f;   ///< Metres, beyond a stump's rim, from which it is chosen.
static const float spill_speed = 1.7f;   ///< m/s
static const float spill_wander = 1.1f;  ///< m/s sideways, which lays it in loops.
static const float kept_in_air = 0.975f; ///< The share of its speed that a joint keeps each step.
static const float kept_sliding = 0.55f; ///< The same for one that slides.
static const float viscosity = 0.35f;
static const float straightness =
    0.87f;                              ///< The least span of up to STIFF_LINKS, over their length.
static const float most_strain = 16;    ///< Links.
static const float least_move = 0.004f; ///< Metres.
static const float fastest_speed = 15;  ///< m/s
static const float least_teleport = 2.5f; ///< Metres that a root moves in one step.

/// The actor's hull whose middle is nearest to `point`, and how near. Null if it has none.
static const FleshHull *nearest_hull(Simulation *sim, Actor *actor, Vec3 point, float *gap) {
    const Mat4 *skin = actor_skin(sim, actor);
    const FleshHull *nearest = NULL;
    *gap = INFINITY;
    for (int i = 0; i < actor->flesh->hull_count; i++) {
        const FleshHull *hull = &actor->flesh->hulls[i];
        float distance = v3_distance(m4_point(&skin[hull->bone], hull->hull->center), point);
        if (distance >= *gap) continue;
        *gap = distance;
        nearest = hull;
    }
    return nearest;
}

static void attach(Gut *gut, Simulation *sim, Actor *actor, Vec3 point) {
    const Mat4 *skin = actor_skin(sim, actor);
    gut->actor = actor->id;
    gut->origin = actor->origin;
    gut->actor_mass = actor->flesh->mass;
    float hull_gap = 0;
    const FleshHull *hull = nearest_hull(sim, actor, point, &hull_gap);
    gut->bone = hull ? hull->bone : actor->flesh->parts[0].center_bone;
    bool is_off_the_body = !hull || hull_gap > hull->hull->radius * actor_size(actor);
    Mat4 into_body = m4_inverse(skin[gut->bone]);
    gut->root = !is_off_the_body ? m4_point(&into_body, point)
                : hull           ? hull->hull->center
                                 : actor->flesh->parts[0].center;
    gut->outward = v3(0, 0, 1);
    float least = is_off_the_body ? INFINITY : stump_reach;
    for (int i = 0; i < actor->wound_count; i++) {
        const GoreWound *wound = &actor->wounds[i];
        float gap = v3_distance(v3_from_public(wound->center), gut->root);
        if (wound->kind != GORE_WOUND_CAVITY || gap >= stump_reach) continue;
        gut->outward = quat_rotate(quat_from_public(wound->rotation), v3(0, 0, 1));
        gut->root = v3_add_scaled(v3_from_public(wound->center), gut->outward, -gut->radius);
        break;
    }
    for (int i = 0; i < actor->flesh->stump_count; i++) {
        const Stump *stump = &actor->flesh->stumps[i];
        float gap = v3_distance(m4_point(&skin[stump->bone], stump->center), point) - stump->radius;
        if (gap >= least) continue;
        least = gap;
        Vec3 aside = v3_cross(stump->normal, random_direction(&gut->random));
        gut->bone = stump->bone;
        gut->outward = stump->normal;
        gut->root = v3_add_scaled(v3_add_scaled(stump->center, aside, stump->radius / 3),
                                  stump->normal, -gut->radius);
    }
}

/// What the rope hangs on, after following its flesh to another piece if need be; or null.
static Actor *find_holder(Gut *gut, Simulation *sim) {
    Actor *holder = pool_get(&sim->actors, gut->actor);
    if (!holder || gut->bone >= actor_anatomy(holder)->skeleton.bone_count) return NULL;
    if (holder->flesh->mass == gut->actor_mass) return holder;
    Vec3 root = m4_point(&actor_skin(sim, holder)[gut->bone], gut->root);
    float least = INFINITY;
    FOR_EACH_ACTOR(sim, other) {
        if (!handle_equal(other->origin, gut->origin) || !other->flesh->slices) continue;
        float gap = 0;
        if (!nearest_hull(sim, other, root, &gap) || gap >= least) continue;
        least = gap;
        holder = other;
    }
    attach(gut, sim, holder, root);
    return holder;
}

/// Where a joint that goes from `from` to `*to` is stopped by the level. True if it is.
static bool meet_level(const Simulation *sim, Vec3 from, Vec3 *to, float radius) {
    CastHit hit;
    if (!physics_cast_ray(sim->physics, from, v3_sub(*to, v3(0, radius, 0)), &hit)) return false;
    float depth = radius - v3_dot(v3_sub(*to, hit.point), hit.normal);
    *to = v3_add_scaled(*to, hit.normal, fmaxf(depth, 0));
    return true;
}

/// A stump may be pressed into the ground, but the middle of its part is not.
static Vec3 root_in_world(const Gut *gut, Simulation *sim, Actor *actor) {
    int links[ANATOMY_MAX_PARTS];
    flesh_nearest_links(actor_anatomy(actor), actor->flesh, links);
    int link = links[actor_anatomy(actor)->bone_parts[gut->bone]];
    Vec3 root = m4_point(&actor_skin(sim, actor)[gut->bone], gut->root);
    meet_level(sim, v3_add(actor_link_center(sim, actor, link), v3(0, gut->radius, 0)), &root,
               gut->radius);
    return root;
}

GoreMaterial gut_material(Vec3 color) {
    return (GoreMaterial){.name = "gore_guts",
                          .surface = GORE_SURFACE_ORGAN,
                          .color = {color.x, color.y, color.z, 1},
                          .roughness = 0.25f};
}

void guts_spill(Guts *guts, Simulation *sim, Actor *actor, const GoreGutsDef *def, uint64_t seed) {
    Gut *gut = &guts->items[guts->made++ % GUTS_CAPACITY];
    *gut = (Gut){.link = def->length / (GUT_JOINTS - 1),
                 .radius = def->radius,
                 .inside = GUT_JOINTS,
                 .random = {random_stream(seed, RANDOM_STREAM_GUTS).state + guts->made},
                 .material = gut_material(v3_from_public(def->color))};
    attach(gut, sim, actor, v3_from_public(def->point));
    Rigid root = {quat_identity(), root_in_world(gut, sim, actor)};
    for (int i = 0; i < GUT_JOINTS; i++) gut->joints[i] = gut->before[i] = root;
}

/// Lets the next joint out of the wound, and moves those that are out as if they were free.
static void predict_positions(Gut *gut, const Simulation *sim, Vec3 root, Vec3 outward,
                              Vec3 *places) {
    if (gut->inside > GUT_JOINTS_IN_THE_WOUND) {
        int joint = --gut->inside;
        Vec3 last = joint + 1 < GUT_JOINTS ? gut->velocities[joint + 1] : v3(0, 0, 0);
        Vec3 aside = v3_add(v3_direction(last, outward), random_direction(&gut->random));
        aside = v3_direction(v3_without(aside, outward), outward);
        gut->velocities[joint] = v3_add_scaled(v3_scale(outward, spill_speed), aside, spill_wander);
    }
    // It leaves the wound squarely, so that a pull from behind does not draw it through the body.
    Vec3 mouth = v3_add_scaled(root, outward, gut->link * (GUT_JOINTS_IN_THE_WOUND - 1));
    meet_level(sim, root, &mouth, gut->radius);
    for (int i = 0; i < gut->inside; i++) {
        float depth = (float)(gut->inside - 1 - i) / (GUT_JOINTS_IN_THE_WOUND - 1);
        places[i] = v3_lerp(mouth, root, fminf(depth, 1));
    }
    for (int i = gut->inside; i < GUT_JOINTS; i++) {
        Vec3 velocity = v3_add_scaled(gut->velocities[i], sim->gravity, PHYSICS_STEP_SECONDS);
        places[i] = v3_add_scaled(gut->joints[i].position, velocity, PHYSICS_STEP_SECONDS);
    }
}

/// Moves two joints until they are from `least` to `most` apart. One in the body stays put.
static void constrain_distance(const Gut *gut, Vec3 *places, int near, int far, float least,
                               float most) {
    Vec3 offset = v3_sub(places[far], places[near]);
    float distance = v3_length(offset), excess = distance - glm_clamp(distance, least, most);
    if (excess == 0 || distance == 0) return;
    float near_share = near < gut->inside ? 0 : 0.5f;
    places[near] = v3_add_scaled(places[near], offset, near_share * excess / distance);
    places[far] = v3_add_scaled(places[far], offset, (near_share - 1) * excess / distance);
}

static void solve_distances(const Gut *gut, Vec3 *places) {
    for (int round = 0; round < SOLVER_ITERATIONS; round++) {
        for (int i = gut->inside; i < GUT_JOINTS; i++) {
            constrain_distance(gut, places, i - 1, i, gut->link * 0.9f, gut->link);
            for (int links = 2; links <= STIFF_LINKS && i - links >= gut->inside - 1; links *= 2)
                constrain_distance(gut, places, i - links, i,
                                   gut->link * (float)links * straightness, INFINITY);
        }
    }
}

/// Each joint shares some of its motion with its neighbours, so that the rope flops and does not
/// whip.
static void derive_velocities(Gut *gut, const Vec3 *places) {
    Vec3 moves[GUT_JOINTS];
    for (int i = 0; i < GUT_JOINTS; i++) moves[i] = v3_sub(places[i], gut->before[i].position);
    for (int i = gut->inside; i < GUT_JOINTS; i++) {
        Vec3 shared = v3_lerp(moves[i - 1], moves[i + (i + 1 < GUT_JOINTS)], 0.5f);
        gut->velocities[i] =
            v3_scale(v3_lerp(moves[i], shared, viscosity), 1 / PHYSICS_STEP_SECONDS);
    }
}

/// Eases the joints out of the capsules of the body that they hang on. It gives them no speed.
static void collide_with_body(Gut *gut, Simulation *sim, Actor *actor) {
    const float firmness = 0.5f;
    for (int link = 0; link < actor->flesh->part_count; link++) {
        const FleshPart *part = &actor->flesh->parts[link];
        if (part->shape.kind != SHAPE_CAPSULE) continue;
        Rigid pose = link_pose(actor_anatomy(actor), part, actor_skin(sim, actor));
        Vec3 axis = quat_rotate(pose.rotation, v3(0, 1, 0));
        Shape shape = actor_link_shape(actor, link);
        float reach = shape.radius + gut->radius, half = shape.half_length;
        for (int i = gut->inside + 1; i < GUT_JOINTS; i++) {
            Vec3 offset = v3_sub(gut->joints[i].position, pose.position);
            offset = v3_add_scaled(offset, axis, -glm_clamp(v3_dot(offset, axis), -half, half));
            if (v3_length_squared(offset) >= reach * reach) continue;
            gut->velocities[i] = v3_scale(gut->velocities[i], kept_sliding);
            gut->joints[i].position =
                v3_add_scaled(gut->joints[i].position, v3_direction(offset, axis),
                              firmness * (reach - v3_length(offset)));
        }
    }
}

/// Lays the joints along the path through `places`, which takes out whatever stretch is left.
static void remove_stretch(Gut *gut, const Vec3 *places) {
    Rigid path[GUT_JOINTS];
    float lengths[GUT_JOINTS];
    for (int i = 0; i < GUT_JOINTS; i++) {
        path[i] = (Rigid){gut->joints[i].rotation, places[i]};
        if (i > 0) lengths[i - 1] = fminf(v3_distance(places[i], places[i - 1]), gut->link);
    }
    chain_place_joints(path, GUT_JOINTS, lengths, GUT_JOINTS, gut->joints);
}

/// Turns each joint along the rope, from the free end, with no twist between one and the next.
static void transport_frames(Gut *gut) {
    Quat frame = gut->before[GUT_JOINTS - 1].rotation;
    for (int i = GUT_JOINTS - 1; i >= 0; i--) {
        Vec3 ahead = gut->joints[i - (i > 0)].position;
        frame = chain_aim(frame, v3_sub(ahead, gut->joints[i + (i + 1 < GUT_JOINTS)].position));
        gut->joints[i].rotation = frame;
    }
}

/// Stops the joints at the level, where one that is barely pulled sticks.
static void collide_with_level(Gut *gut, const Simulation *sim) {
    for (int i = gut->inside; i < GUT_JOINTS; i++) {
        Vec3 from = gut->before[i].position, *to = &gut->joints[i].position;
        Vec3 *velocity = &gut->velocities[i];
        float speed = fmaxf(v3_length(*velocity), fastest_speed);
        *velocity = v3_scale(*velocity, kept_in_air * fastest_speed / speed);
        // One that is caught on something is pulled through it, before the rope stretches far.
        bool strained = v3_distance(from, *to) > most_strain * gut->link &&
                        v3_distance(from, gut->joints[i - 1].position) > most_strain * gut->link;
        if (strained || !meet_level(sim, from, to, gut->radius)) continue;
        *velocity = v3_scale(*velocity, kept_sliding);
        if (v3_distance(from, *to) < least_move) *to = from;
    }
}

/// A rope goes along with a body that is put somewhere else, and is not whipped after it.
static void follow_teleport(Gut *gut, Vec3 root) {
    Vec3 jump = v3_sub(root, gut->joints[0].position);
    if (v3_length(jump) < least_teleport) return;
    for (int i = 0; i < GUT_JOINTS; i++)
        gut->before[i].position = gut->joints[i].position = v3_add(gut->joints[i].position, jump);
}

static void step_gut(Gut *gut, Simulation *sim, Actor *actor) {
    memcpy(gut->before, gut->joints, sizeof gut->before);
    bool frozen = actor->limp && physics_ragdoll_is_asleep(sim->physics, actor->ragdoll);
    if (frozen && gut->still_steps == STEPS_TO_SLEEP) return;
    Vec3 root = root_in_world(gut, sim, actor), places[GUT_JOINTS];
    follow_teleport(gut, root);
    if (v3_distance(root, gut->still_at) > least_move) {
        gut->still_at = root;
        gut->still_steps = 0;
    }
    if (gut->still_steps == STEPS_TO_SLEEP) return;
    gut->still_steps++;

    Vec3 outward = m4_direction(&actor_skin(sim, actor)[gut->bone], gut->outward);
    outward = v3_direction(outward, v3(0, 1, 0));
    predict_positions(gut, sim, root, outward, places);
    solve_distances(gut, places);
    derive_velocities(gut, places);
    remove_stretch(gut, places);
    collide_with_body(gut, sim, actor);
    collide_with_level(gut, sim);
    transport_frames(gut);
}

void guts_step(Guts *guts, Simulation *sim) {
    for (Gut *gut = guts->items; gut < guts->items + GUTS_CAPACITY; gut++) {
        Actor *holder = find_holder(gut, sim);
        if (holder) {
            step_gut(gut, sim, holder);
        } else {
            gut->actor = (Handle){0};
        }
    }
}
