#include "combat/pose_ahead.h"

#include "body/chains/chains.h"

static const float sliding_friction = 0.6f; ///< Of a body on the floor.

static bool is_at_rest(const Simulation *sim, const Actor *actor) {
    return actor->limp && physics_ragdoll_is_asleep(sim->physics, actor->ragdoll);
}

/// The motion of a ragdoll taken as one rigid body, and in `lowest` a point on its underside. Its
/// spin is the least-squares fit to its links' velocities, with the inertia taken to be a scalar.
static RigidVelocity whole_motion(const Simulation *sim, const Actor *actor, Vec3 *lowest) {
    RigidBodyState links[ANATOMY_MAX_PARTS];
    RigidVelocity whole = {0};
    *lowest = v3(0, INFINITY, 0);
    for (int i = 0; i < actor->flesh->part_count; i++) {
        physics_state(sim->physics, (Target){actor->ragdoll, i}, &links[i]);
        float share = actor_link_mass(actor, i) / actor_mass(actor);
        whole.origin = v3_add_scaled(whole.origin, links[i].pose.position, share);
        whole.velocity = v3_add_scaled(whole.velocity, links[i].velocity, share);
        Vec3 under = v3_sub(links[i].pose.position, v3(0, actor_link_shape(actor, i).radius, 0));
        if (under.y < lowest->y) *lowest = under;
    }
    float inertia = 0;
    for (int i = 0; i < actor->flesh->part_count; i++) {
        Vec3 lever = v3_sub(links[i].pose.position, whole.origin);
        whole.spin =
            v3_add_scaled(whole.spin, v3_cross(lever, v3_sub(links[i].velocity, whole.velocity)),
                          actor_link_mass(actor, i));
        inertia += actor_link_mass(actor, i) * v3_length_squared(lever);
    }
    whole.spin = v3_scale(whole.spin, inertia > 1e-6f ? 1 / inertia : 0);
    return whole;
}

/// A ragdoll flies on a parabola, turning as it does now, until its lowest point lands. From there
/// it slides to a halt. A wall in the way stops it.
static Rigid ragdoll_motion(const Simulation *sim, const Actor *actor, float seconds) {
    Vec3 lowest;
    RigidVelocity whole = whole_motion(sim, actor, &lowest);
    float gravity = fmaxf(-sim->gravity.y, 1e-3f), rise = whole.velocity.y, flight = seconds;
    Vec3 level = v3(whole.velocity.x, 0, whole.velocity.z);
    float drop = gravity * seconds * seconds / 2 - rise * seconds;
    Vec3 from = v3(lowest.x, whole.origin.y, lowest.z);
    CastHit hit;
    if (drop > 0 && physics_cast_ray(sim->physics, from, v3_sub(lowest, v3(0, drop, 0)), &hit)) {
        drop = fmaxf(lowest.y - hit.point.y, 0);
        flight = fminf((rise + sqrtf(rise * rise + 2 * gravity * drop)) / gravity, seconds);
    }
    float speed = v3_length(level), braking = sliding_friction * gravity;
    float slide = fminf(seconds - flight, speed / braking);
    float distance = speed * (flight + slide) - braking * slide * slide / 2;
    Vec3 goal = v3_add_scaled(whole.origin, v3_direction(level, level), distance);
    goal.y -= drop;
    if (physics_cast_ray(sim->physics, whole.origin, goal, &hit)) goal = hit.point;
    Quat turn = quat_about(v3_length(whole.spin) * flight, v3_direction(whole.spin, v3(0, 1, 0)));
    return (Rigid){turn, v3_sub(goal, quat_rotate(turn, whole.origin))};
}

const Mat4 *actor_skin_ahead(Simulation *sim, Actor *actor, int steps) {
    if (steps == 0 || is_at_rest(sim, actor)) return actor_skin(sim, actor);
    if (actor->limp) {
        const Mat4 *skin = actor_skin(sim, actor);
        Mat4 motion =
            m4_from_rigid(ragdoll_motion(sim, actor, (float)steps * PHYSICS_STEP_SECONDS));
        for (int bone = 0; bone < actor_anatomy(actor)->skeleton.bone_count; bone++)
            sim->scratch_skin[bone] = m4_multiply(motion, skin[bone]);
    } else if (chains_exist(actor)) {
        chains_skin_ahead(sim, actor, steps, sim->scratch_skin);
    } else {
        actor_animated_skin(sim, actor, (float)-steps, sim->scratch_skin);
    }
    return sim->scratch_skin;
}

float actor_stride_ahead(const Simulation *sim, const Actor *actor, int steps) {
    if (steps == 0 || is_at_rest(sim, actor)) return 0;
    float seconds = (float)steps * PHYSICS_STEP_SECONDS;
    // A clip, a path or a tumble may take it anywhere within its reach by then.
    if (!actor->limp) return v3_length(actor_velocity(actor)) * seconds + actor_reach(actor);
    RigidBodyState root = {0};
    physics_state(sim->physics, (Target){actor->ragdoll, 0}, &root);
    return (v3_length(root.velocity) + v3_length(sim->gravity) * seconds / 2) * seconds +
           actor_reach(actor);
}
