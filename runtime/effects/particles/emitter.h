// A spray that goes on. It throws by time and along its path, whatever the length of a step.
#pragma once

#include "effects/particles/mount.h"
#include "effects/particles/spray.h"

typedef struct Emitter {
    Handle id;
    Spray spray;              ///< As of the latest step.
    Mount mount;              ///< Its actor is null for an emitter that stands in the world,
    Vec3 position, direction; ///< here.
    float age, duration;
    GoreCurve strength;
    float pulse, wander;
    float seed;
    Emission latest;
    float owed; ///< The fraction of a throw that it has built up.
} Emitter;

/// Throws for the swarm's latest step, which ended `steps_ago`. False once it has ended.
bool emitter_step(Emitter *emitter, Swarm *swarm, float steps_ago);
