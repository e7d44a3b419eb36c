// Taking hold of flesh. A grip stays with its flesh when that is torn off, and moves it through the
// ragdoll, so the rest of the body follows and the level stops it.
#pragma once

#include "body/posing/actor_pose.h"

/// A part, slice or organ of one enemy.
typedef struct Grip {
    Handle enemy;
    SliceMask slice; ///< One bit of this, or one of `organ`, says which piece has it.
    InnerMask organ;
    int part, bone;
    Vec3 center; ///< In body space.
    float radius;
    Vec3 anchor; ///< In body space. If a cut divides the slice, the grip stays with this point.
    float girth; ///< The radius of what a hand there closes round; 0 if none does.
    Vec3 axis;   ///< The way that a limb or a tail runs, in body space; zero for other flesh.
} Grip;

/// Fails with GORE_NOT_FOUND for an unknown name, and GORE_STALE_ID if nothing is left of it.
bool grip_find(Simulation *sim, Actor *enemy, const char *name, Grip *grip, Error *error);
/// The enemy or piece that has the flesh now, or null.
Actor *grip_holder(Simulation *sim, const Grip *grip);
/// Its centre, and how it has turned from the bind pose. False if it is gone.
bool grip_pose(Simulation *sim, const Grip *grip, float steps_ago, Rigid *pose);
/// Where a palm lies on it.
typedef struct GripPatch {
    float depth; ///< From its centre.
    Vec3 normal;
} GripPatch;

/// On the side of it that the unit vector `side` points to. It uses the scratch arena.
GripPatch grip_patch(Simulation *sim, const Grip *grip, Vec3 side);

/// Notes that a hand lies at `point` of the world, closed round something of radius `girth`.
void grip_lay_hand(Simulation *sim, Grip *grip, Vec3 point, float girth);

/// Before a physics step: draws the flesh after a hand that goes from `from` to `to` in that step.
/// `firmness`, from 0 to 1, is how well the hand keeps it from turning.
void grip_pull(Simulation *sim, const Grip *grip, Rigid from, Rigid to, float firmness);

/// The part whose flesh is nearest to `point`.
int actor_part_nearest(Simulation *sim, Actor *actor, Vec3 point);
/// Moves `point` until it is `clearance` from the actor's head, neck and torso.
Vec3 actor_keep_clear(Simulation *sim, Actor *actor, Vec3 point, float clearance);
