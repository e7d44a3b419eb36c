// Throwing particles into the swarm, as their style and their source have it.
#pragma once

#include "effects/particles/swarm.h"

typedef struct Spray {
    int style;
    Vec3 position, direction, velocity; ///< The direction is a unit vector.
    Vec3 color;
    float viscosity;
    float supply; ///< Multiplies `amount`: how freely its source bleeds.
    float amount, speed, scale;
    Handle source;
} Spray;

/// How a particle set out. A zeroed one stands for none.
typedef struct Emission {
    double time;
    Vec3 position, velocity;
    bool made;
} Emission;

/// The share of its style's count or rate that it throws.
float spray_share(const Swarm *swarm, const Spray *spray);
/// One throw, made `age` seconds ago: a particle, or a strand of them. If its style is joined, it
/// holds on to `previous`, which it then replaces.
void spray_throw(Swarm *swarm, const Spray *spray, float age, Emission *previous);
void spray_burst(Swarm *swarm, const Spray *spray);
