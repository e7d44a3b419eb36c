// How hard a solver works on an island, and what errors it leaves.
#pragma once

namespace gore {

/// An island whose residual is still this many tolerances has had an impact, and gets more
/// iterations.
constexpr float IMPACT_TOLERANCES = 100;
/// Projection stops once a human's errors are below this. It scales with size.
constexpr float POSITION_TOLERANCE_METRES = 0.002f;
/// The most that one correction turns a link, since the correction is linearised.
constexpr float MAX_TURN_RADIANS = 0.3f;
/// How far past a limit projection leaves a joint, so that it does not jitter there.
constexpr float LIMIT_SLOP_RADIANS = 0.005f;

/// Overlap that was there before the step is removed at this many metres a second.
constexpr float OVERLAP_RECOVERY_SPEED = 1.2f;

struct SolverSettings {
    float tolerance; ///< Iteration stops once the residual is below this (m/s).
    int max_iterations, max_impact_iterations;
    int projection_passes;
};

} // namespace gore
