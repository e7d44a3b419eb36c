#include "base/principal_axes.h"

#include "base/math.h"

enum { POWER_ITERATIONS = 8 };

/// Power iteration on the covariance matrix `spread`: the direction of greatest variance that is at
/// right angles to `excluded`, which may be zero.
static Vec3 principal_axis(const Vec3 spread[3], Vec3 excluded, Vec3 guess) {
    for (int i = 0; i < POWER_ITERATIONS; i++) {
        Vec3 next =
            v3(v3_dot(spread[0], guess), v3_dot(spread[1], guess), v3_dot(spread[2], guess));
        guess = v3_direction(v3_without(next, excluded), guess);
    }
    return guess;
}

Quat principal_axes(const Vec3 covariance[3]) {
    // The first guess is oblique, so that it is unlikely to be perpendicular to the answer.
    Vec3 longest = principal_axis(covariance, v3(0, 0, 0), v3(0.48f, 0.8f, 0.36f));
    return quat_from_axes(longest, principal_axis(covariance, longest, v3_perpendicular(longest)));
}
