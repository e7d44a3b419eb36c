// Whoever is watching, for choosing what gets the most care when there is too much to do.
#pragma once

#include "base/math_types.h"
#include "physics/physics.h"

/// The scene's camera, or else the attacker's eye. It is an input to play, as a shot is.
typedef struct Viewer {
    Vec3 eye, forward;
    bool exists;
} Viewer;

/// How large the sphere looks, as its radius over its distance, from 0 to 1. With no viewer, 1.
float viewer_apparent_size(const Viewer *viewer, Sphere sphere);
/// Whether all of it is behind the viewer, or the level hides both its middle and its top.
bool viewer_cannot_see(const Viewer *viewer, const Physics *physics, Sphere sphere);
