// Heavy flows in the air, as a position-based fluid (Macklin and Müller, 2013) with viscosity and
// cohesion. Particles splash on the level, slide a little, and then hand their volume to it.
#pragma once

#include "effects/surface/level_blood.h"

enum { MOST_FLUID_PARTICLES = 4096, MOST_NEIGHBOURS = 40 };

#define FLUID_PARTICLE_VOLUME (2 * MILLILITRE)
#define FLUID_SPACING 0.0126f ///< Metres: the cube root of that.

typedef struct FluidParticle {
    Drop drop;
    Vec3 previous; ///< Its position a step ago.
    float age, time_on_level;

    // Worked out afresh in each step.
    Vec3 change;  ///< The position or velocity correction of the stage under way.
    float lambda; ///< The density constraint's Lagrange multiplier; above 0 where it is compressed.
    int next_in_cell;
    int neighbour_count;
    uint16_t neighbours[MOST_NEIGHBOURS + 3]; ///< With padding, to be read in fours.
} FluidParticle;

typedef struct Fluid {
    ARRAY(FluidParticle) particles;
    int budget; ///< Particles.
    Vec3 eye;
    float range; ///< From `eye`.
} Fluid;

/// Adds a drop as particles. False, and nothing is added, beyond the budget or the range.
bool fluid_pour(Fluid *fluid, LevelBlood *level, Drop drop);
/// Advances by one physics step.
void fluid_step(Fluid *fluid, LevelBlood *level);
/// The solver alone: moves particles on by `seconds`, with no level to meet.
void fluid_solve(FluidParticle *particles, int count, Vec3 gravity, float seconds);
