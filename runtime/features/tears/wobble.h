// How a loose organ squashes and quivers. It only shows.
#pragma once

#include "body/actor.h"

typedef struct Wobble {
    /// The columns of a symmetric strain with no trace, so that it keeps the volume; in the world.
    Vec3 strain[3], previous_strain[3], rate[3];
    Vec3 velocity; ///< The organ's, in the last step.
    bool started;
} Wobble;

/// Moves it on by one step, and returns how far the organ's surface went.
float wobble_step(Wobble *wobble, const Simulation *sim, const Actor *organ);
/// The matrix that deforms the posed organ, whose middle is at `center`.
Mat4 wobble_matrix(const Wobble *wobble, Vec3 center, float steps_ago);
