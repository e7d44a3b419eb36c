// Where an actor's bones and parts are, and how fast they move.
#pragma once

#include "body/actor.h"

/// Its skin matrices as of the latest step. Valid until the actor next changes.
const Mat4 *actor_skin(Simulation *sim, Actor *actor);
/// Its skin matrices `steps_ago`, from 0 to about 1, for drawing between steps.
void actor_past_skin(Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin);
/// The same, as animation alone would have it.
void actor_animated_skin(Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin);
/// From its own space to the world, as it stood `seconds_ago`.
Mat4 actor_placement(const Actor *actor, float seconds_ago);

/// Where `skin` puts the link for a part.
Rigid link_pose(const Anatomy *anatomy, const FleshPart *part, const Mat4 *skin);
/// For each part of the anatomy, the entry of `flesh->parts` that holds it or is nearest to it.
void flesh_nearest_links(const Anatomy *anatomy, const Flesh *flesh, int links[ANATOMY_MAX_PARTS]);
/// The entry of `flesh->parts` that holds `part`, or NO_LINK.
int flesh_link_of(const Flesh *flesh, int part);

/// A rigid motion.
typedef struct RigidVelocity {
    Vec3 origin, velocity, spin;
} RigidVelocity;

static inline Vec3 rigid_velocity_at(RigidVelocity twist, Vec3 point) {
    return v3_add(twist.velocity, v3_cross(twist.spin, v3_sub(point, twist.origin)));
}

/// The motion that takes `from` to `to` in one step.
RigidVelocity rigid_velocity_between(Rigid from, Rigid to);
/// The motion of each part of the anatomy. A part that it lacks moves with the nearest one.
void actor_part_velocities(Simulation *sim, Actor *actor, RigidVelocity twists[ANATOMY_MAX_PARTS]);

/// A point inside `flesh->parts[link]`.
Vec3 actor_link_center(Simulation *sim, Actor *actor, int link);
Vec3 actor_center_of_mass(Simulation *sim, Actor *actor);

Sphere flesh_bounds(const Flesh *flesh, const Mat4 *skin);
/// A sphere round all its flesh. It is loose for a standing actor, which is then not posed.
Sphere actor_bounds(Simulation *sim, Actor *actor);
