// Giving an actor a ragdoll that starts exactly where its pose and motion leave off.
#pragma once

#include "body/posing/actor_pose.h"

/// Takes a ragdoll for `flesh` from the pool, posed by `skin` and moving by `velocities`.
bool ragdoll_create(Simulation *sim, const EnemyType *type, const Flesh *flesh, const Mat4 *skin,
                    const RigidVelocity *velocities, Handle *ragdoll, Error *error);

/// Makes room for `actor->followers`, none of which follows anything yet. False if memory ran out.
bool actor_reserve_followers(Simulation *sim, Actor *actor);
/// Makes the actor limp in `ragdoll`, which was created for its flesh in the pose `skin`. Its
/// followers must have been reserved.
void actor_attach_ragdoll(Simulation *sim, Actor *actor, Handle ragdoll, const Mat4 *skin);
/// Fixes a standing actor's lost bones, as `skin` has them, to the bones that are left.
void actor_fix_lost_bones(Actor *actor, const Mat4 *skin);

/// One that is a ragdoll already only loses its power, and no longer gets up. It does not end the
/// actor's life.
bool actor_go_limp(Simulation *sim, Actor *actor, Error *error);
/// Takes the power from a powered ragdoll; see power.h.
void power_stop(Simulation *sim, Actor *actor);
