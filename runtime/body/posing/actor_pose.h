// Where an actor's bones and parts are, and how fast they move.
#pragma once

#include "anatomy/motion/posed_bounds.h"
#include "body/actor.h"
#include "body/posing/links.h"

/// Its skin matrices as of the latest step. Valid until the actor next changes.
const Mat4 *actor_skin(Simulation *sim, Actor *actor);
/// Its skin matrices `steps_ago`, from 0 to about 1, for drawing between steps.
void actor_past_skin(Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin);
/// One of those matrices. It is far cheaper than all of a ragdoll's.
Mat4 actor_bone_skin(Simulation *sim, Actor *actor, int bone, float steps_ago);
/// All of them, as animation alone would have it.
void actor_animated_skin(Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin);
/// From its own space to the world, as it stood `seconds_ago`.
Mat4 actor_placement(const Actor *actor, float seconds_ago);

/// A rigid motion.
typedef struct RigidVelocity {
    Vec3 origin, velocity, spin;
} RigidVelocity;

static inline Vec3 rigid_velocity_at(RigidVelocity motion, Vec3 point) {
    return v3_add(motion.velocity, v3_cross(motion.spin, v3_sub(point, motion.origin)));
}

/// The motion that takes `from` to `to` in one step.
RigidVelocity rigid_velocity_between(Rigid from, Rigid to);
/// The motion of each part of the anatomy. A part that it lacks moves with the nearest one.
void actor_part_velocities(Simulation *sim, Actor *actor,
                           RigidVelocity velocities[ANATOMY_MAX_PARTS]);

/// A point inside `flesh->parts[link]`.
Vec3 actor_link_center(Simulation *sim, Actor *actor, int link);
Vec3 actor_center_of_mass(Simulation *sim, Actor *actor);

/// All of a limp actor's flesh is within this distance of one of its links' centres.
float actor_link_reach(Actor *actor);
/// A sphere round all its flesh. It is loose for a standing actor, which is then not posed.
Sphere actor_bounds(Simulation *sim, Actor *actor);
