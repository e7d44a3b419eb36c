// How other effects hand blood to the surfaces and to the fluid. Volumes are in cubic metres, a
// colour is the linear RGB of a thick layer, and viscosity is a multiple of fresh human blood's.
// None of these can fail: without memory, or at a gore level that hides blood, nothing is kept.
#pragma once

#include "body/actor.h"

/// Blood meets the level at `point`, where the surface faces along the unit vector `normal`.
void blood_deposit(GoreWorld *world, Vec3 point, Vec3 normal, Vec3 velocity, float volume,
                   Vec3 color, float viscosity);
/// Blood meets an actor at `point`, on flesh that `bone` carries (see FleshHull.bone).
void blood_deposit_on_actor(GoreWorld *world, Actor *actor, int bone, Vec3 point, Vec3 normal,
                            Vec3 velocity, float volume, Vec3 color, float viscosity);
/// Adds a heavy flow to the 3D fluid. False, and nothing is added, if the fluid is over its budget
/// or `point` is far from the camera.
bool blood_pour(GoreWorld *world, Vec3 point, Vec3 velocity, float volume, Vec3 color,
                float viscosity);
