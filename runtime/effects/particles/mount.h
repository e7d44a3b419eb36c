// A place and a direction that ride on flesh, and follow it from an actor onto its pieces.
#pragma once

#include "body/posing/actor_pose.h"

typedef struct Mount {
    Handle actor;        ///< Who holds the flesh now.
    float holder_volume; ///< When this changes, the holder has lost something.
    int part, bone;
    uint32_t stump;        ///< Or 0.
    Vec3 point, direction; ///< In body space.
} Mount;

/// Never 0, and the same on whichever piece holds the stump.
uint32_t stump_id(const Stump *stump);
/// Null if it has none with that id.
const Stump *flesh_stump(const Flesh *flesh, uint32_t id);

Mount mount_on_stump(const Actor *actor, const Stump *stump);
/// In the middle of `flesh->parts[link]`, pointing up.
Mount mount_on_link(Simulation *sim, Actor *actor, int link);
/// The entry of `flesh->parts` whose middle is nearest to `point`.
int actor_nearest_link(Simulation *sim, Actor *actor, Vec3 point);

/// Whoever holds its flesh now, or null if that is gone.
Actor *mount_holder(Simulation *sim, Mount *mount);
/// From body space to the world, `steps_ago`.
Mat4 mount_matrix(Simulation *sim, const Mount *mount, Actor *holder, float steps_ago);
/// Puts it at a place and a direction in the world.
void mount_move(Simulation *sim, Mount *mount, Actor *holder, Vec3 point, Vec3 direction);
