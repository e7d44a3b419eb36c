// Principal component analysis in three dimensions.
#pragma once

#include "base/math_types.h"

/// The rotation whose X axis is the direction of greatest variance, and whose Y axis is the next,
/// for the rows of a covariance matrix.
Quat principal_axes(const Vec3 covariance[3]);
