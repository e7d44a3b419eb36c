// Bounding flesh in a pose.
#pragma once

#include "anatomy/flesh.h"

/// A sphere round its hulls, centred on its first part.
Sphere flesh_bounds(const Flesh *flesh, const Mat4 *skin);
