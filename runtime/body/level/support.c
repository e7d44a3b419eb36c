// Lengths here are shares of the actor's height unless they say otherwise.
#include "body/level/support.h"
#include "body/knockdown/stumble.h"

#include "body/lifetime/actor_lifetime.h"
#include "body/posing/actor_pose.h"
#include "body/posing/host_pose.h"
#include "body/props/props.h"
#include "body/ragdolls/landing.h"
#include "body/ragdolls/ragdoll.h"

enum { STEPS_BETWEEN_PROBES = 4 }; ///< Where nothing in the level moves.
static const float highest_step = 0.25f, deepest_step = 0.3f;
static const float foot_radius = 0.07f;    ///< Bridges gaps in a floor that are twice as wide.
static const float hovering_gap = 0.1f;    ///< One that is kept higher than this does not stand.
static const float slightest_drop = 0.02f; ///< A floor that sinks by less has not gone.
static const float waist_height = 0.5f, waist_radius = 0.12f;
static const float steepest_floor = 0.5f; ///< The least upward part of a floor's normal.
static const float slowest_climb = 0.02f; ///< m/s. Any faster, a script is steering its height.
/// A rider stays on a deck that starts down at up to this speed (m/s) within one step. Scripts
/// seldom ease their lifts.
static const float sharpest_descent = 5;
static const float terminal_speed = 55; ///< m/s
static const float kill_depth = 2000;   ///< Metres below the origin, where it has left the level.

/// The floor under an actor, as it will be after the coming step.
typedef struct Floor {
    CastHit hit;
    float height;
    Vec3 velocity; ///< At the actor's feet.
    float turn;    ///< About +Y, in rad/s.
    bool moves;
} Floor;

static bool cast(const Simulation *sim, const Shape *shape, Vec3 from, Vec3 to, CastHit *hit) {
    CastDef def = {shape, {quat_identity(), from}, to, GORE_LAYER_ENEMIES};
    return physics_cast(sim->physics, &def, hit, 1) > 0;
}

/// A loose prop carries an actor only if it is the heavier, so that a kicked helmet does not.
static void measure_motion(const Simulation *sim, const Actor *actor, Floor *floor) {
    RigidVelocity motion = {0};
    RigidBodyState loose;
    const Prop *mover = mover_of_body(sim, floor->hit.body);
    if (mover && prop_will_move(mover)) {
        Rigid feet = {quat_identity(), actor->position};
        motion = rigid_velocity_between(feet, rigid_multiply(prop_motion(mover), feet));
        motion.origin = actor->position;
    } else if (physics_state(sim->physics, (Target){floor->hit.body, NO_LINK}, &loose) &&
               loose.mass >= actor_mass(actor)) {
        motion = (RigidVelocity){loose.pose.position, loose.velocity, loose.spin};
    }
    floor->velocity = rigid_velocity_at(motion, actor->position);
    floor->turn = motion.spin.y;
    floor->moves = v3_length_squared(floor->velocity) > 0 || floor->turn != 0;
}

/// Looks from a step above `feet` to `depth` metres below. A ray is exact on slopes and cheap; a
/// sphere is swept only if the ray finds nothing within `near` metres.
static bool find_floor(const Simulation *sim, const Actor *actor, Vec3 feet, float near,
                       float depth, Floor *floor) {
    float height = actor_height(actor), rise = fabsf(actor->carried_velocity.y);
    Vec3 from = feet, to = feet;
    from.y += highest_step * height + rise * PHYSICS_STEP_SECONDS;
    to.y -= depth;
    bool found = cast(sim, NULL, from, to, &floor->hit) && floor->hit.normal.y > steepest_floor;
    if (!found || feet.y - floor->hit.point.y > near) {
        Shape foot = {SHAPE_SPHERE, .radius = foot_radius * height};
        CastHit edge;
        to.y += foot.radius;
        if (cast(sim, &foot, from, to, &edge) && edge.normal.y > steepest_floor &&
            (!found || edge.point.y > floor->hit.point.y + slightest_drop * height)) {
            floor->hit = edge;
            found = true;
        }
    }
    if (!found) return false;
    floor->height = floor->hit.point.y;
    measure_motion(sim, actor, floor);
    return true;
}

static void report_landing(Simulation *sim, Actor *actor, const CastHit *hit, Zone zone,
                           float speed) {
    int link = 0;
    for (int i = 0; i < actor->flesh->part_count; i++)
        if (actor_anatomy(actor)->parts[actor->flesh->parts[i].part].zone == zone) link = i;
    LinkContact touch = {link,  hit->point, hit->normal,
                         speed, hit->body,  speed * actor_mass(actor)};
    landing_report(sim, actor, &touch);
}

/// A wall holds back one that is being carried into it, so a deck can slide from under its feet.
static void stop_at_walls(Simulation *sim, Actor *actor) {
    Vec3 carried = actor->carried_velocity, waist = actor->position;
    Vec3 travel = v3_scale(v3(carried.x, 0, carried.z), PHYSICS_STEP_SECONDS);
    Shape body = {SHAPE_SPHERE, .radius = waist_radius * actor_height(actor)};
    waist.y += waist_height * actor_height(actor);
    CastHit wall;
    // A moving wall is left to ramming.
    if (!cast(sim, &body, waist, v3_add(waist, travel), &wall) ||
        fabsf(wall.normal.y) > steepest_floor)
        return;
    const Prop *mover = mover_of_body(sim, wall.body);
    if (mover && prop_will_move(mover)) return;
    Vec3 normal = v3_direction(v3(wall.normal.x, 0, wall.normal.z), wall.normal);
    float speed = -v3_dot(carried, normal);
    actor->carried_velocity = v3_add_scaled(carried, normal, speed * (1 - wall.fraction));
    if (!actor->support.is_blocked) report_landing(sim, actor, &wall, ZONE_TORSO, speed);
    actor->support.is_blocked = true;
}

static void ride(Simulation *sim, Actor *actor, const Floor *floor) {
    actor->support.turn = floor->turn;
    actor->carried_velocity = floor->velocity;
    if (!floor->moves) return;
    // A lift that rises through the floor picks it up.
    float sunk = floor->height - (actor->position.y + floor->velocity.y * PHYSICS_STEP_SECONDS);
    if (sunk > 0 && fabsf(actor->velocity.y) < slowest_climb) actor->position.y += sunk;
    Vec3 free = actor->carried_velocity;
    stop_at_walls(sim, actor);
    if (glms_vec3_eqv(free, actor->carried_velocity)) actor->support.is_blocked = false;
}

/// Where it will be after the step, if it is carried as it was in the last.
static Vec3 feet_ahead(const Actor *actor) {
    return v3_add_scaled(actor->position, actor->carried_velocity, PHYSICS_STEP_SECONDS);
}

/// Semi-implicit Euler, with the last step shortened so that it ends on the floor.
static void fall(Simulation *sim, Actor *actor) {
    Support *support = &actor->support;
    Vec3 *velocity = &actor->carried_velocity;
    *velocity = v3_add_scaled(*velocity, sim->gravity, PHYSICS_STEP_SECONDS);
    velocity->y = fmaxf(velocity->y, -terminal_speed);
    stop_at_walls(sim, actor);
    Vec3 feet = feet_ahead(actor);
    Floor floor;
    if (find_floor(sim, actor, feet, 0, 0, &floor) && velocity->y < floor.velocity.y) {
        report_landing(sim, actor, &floor.hit, ZONE_LEG, floor.velocity.y - velocity->y);
        actor->position.y = floor.height - floor.velocity.y * PHYSICS_STEP_SECONDS;
        *support = (Support){.state = SUPPORT_STANDING};
        ride(sim, actor, &floor);
    } else if (feet.y < -kill_depth) {
        actor_remove(sim, actor, "fell");
    }
}

static void start_falling(Simulation *sim, Actor *actor) {
    actor->support = (Support){.state = SUPPORT_FALLING};
    Vec3 feet = actor->position, below = v3(feet.x, -kill_depth, feet.z);
    CastHit floor;
    GoreEvent event = actor_event(actor, GORE_EVENT_FALL);
    event.point = v3_to_public(feet);
    event.distance = feet.y - (cast(sim, NULL, feet, below, &floor) ? floor.point.y : below.y);
    if (event.distance > deepest_step * actor_height(actor)) events_push(&sim->events, event);
    fall(sim, actor);
}

static void let_go(Actor *actor) {
    actor->support = (Support){.state = SUPPORT_NONE};
    actor->carried_velocity = v3(0, 0, 0);
}

/// The gap under its feet after the step, if the floor carries it.
static float gap_over(const Actor *actor, const Floor *floor) {
    return fmaxf(actor->position.y + floor->velocity.y * PHYSICS_STEP_SECONDS - floor->height, 0);
}

static void look_for_floor(Simulation *sim, Actor *actor) {
    float reach = hovering_gap * actor_height(actor);
    // One that was just placed on a deck is where it should be after this step already.
    bool placed = actor->support.state == SUPPORT_PLACED;
    Floor floor;
    let_go(actor);
    if (!find_floor(sim, actor, actor->position, reach, reach, &floor)) return;
    actor->support = (Support){.state = SUPPORT_STANDING, .clearance = gap_over(actor, &floor)};
    if (!placed) ride(sim, actor, &floor);
}

static void stand(Simulation *sim, Actor *actor, bool level_changed) {
    Support *support = &actor->support;
    float height = actor_height(actor), allowed = support->clearance + slightest_drop * height;
    // Steering may have ended since the last probe, and left it at any height.
    bool steers = fabsf(actor->velocity.y) > slowest_climb || actor_is_stumbling(actor);
    bool may_rise = steers || support->was_steering;
    support->was_steering = steers;
    Floor floor;
    bool found = find_floor(sim, actor, feet_ahead(actor), allowed, deepest_step * height, &floor);
    float gap = found ? gap_over(actor, &floor) : INFINITY;
    if (found && floor.velocity.y < actor->carried_velocity.y - sharpest_descent &&
        floor.velocity.y < 0)
        gap = INFINITY;

    bool flies_off = may_rise && !level_changed && actor->walk.state == WALK_NONE &&
                     (found ? !steers && gap > hovering_gap * height : actor->velocity.y > 0);
    if (flies_off) {
        let_go(actor);
    } else if (gap <= allowed || (may_rise && isfinite(gap))) {
        support->clearance = may_rise ? gap : fminf(support->clearance, gap);
        ride(sim, actor, &floor);
    } else {
        start_falling(sim, actor);
    }
}

/// A dying body's feet slide to its floor's speed; see momentum.h. It collapses if the floor goes.
static void stand_dying(Simulation *sim, Actor *actor) {
    float depth = deepest_step * actor_height(actor);
    Floor floor;
    Error ignored;
    actor->support.turn = 0;
    if (actor->support.state == SUPPORT_FALLING ||
        !find_floor(sim, actor, feet_ahead(actor), depth, depth, &floor)) {
        actor_go_limp(sim, actor, &ignored);
    } else if (floor.moves) {
        actor->support.turn = floor.turn;
        if (v3_length_squared(actor->carried_velocity) == 0)
            actor->carried_velocity = floor.velocity;
        actor->carried_velocity.y = floor.velocity.y;
    }
}

static bool needs_probe(const Simulation *sim, const Actor *actor) {
    if ((sim->step + actor->number) % STEPS_BETWEEN_PROBES == 0 ||
        v3_length_squared(actor->carried_velocity) > 0 || actor->support.turn != 0)
        return true;
    Sphere feet = {actor->position, deepest_step * actor_height(actor)};
    for (int i = 0; i < sim->movers.count; i++)
        if (prop_goal_is_near(sim->movers.items[i], feet)) return true;
    return false;
}

void support_step(Simulation *sim, Actor *actor, bool level_changed) {
    SupportState state = actor->support.state;
    bool has_had_floor = state == SUPPORT_STANDING || state == SUPPORT_FALLING;
    if (actor->limp || actor->chains || host_pose_is_active(actor)) {
        // Its ragdoll, its path or the host says where it is.
        actor->support = (Support){.state = SUPPORT_NONE};
        if (actor->alive) let_go(actor);
    } else if (!actor->alive) {
        if (has_had_floor) stand_dying(sim, actor);
    } else if (!has_had_floor) {
        look_for_floor(sim, actor);
    } else if (state == SUPPORT_FALLING) {
        fall(sim, actor);
    } else if (level_changed || needs_probe(sim, actor)) {
        stand(sim, actor, level_changed);
    } else {
        actor->support.was_steering |= fabsf(actor->velocity.y) > slowest_climb;
    }
}
