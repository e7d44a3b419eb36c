// What a particle looks like at a moment within the swarm's latest step.
#pragma once

#include "effects/particles/swarm.h"

#include <gore/draw_list.h>

typedef struct Glimpse {
    const Particle *particle;
    const GoreParticleDef *style;
    Vec3 position, velocity;
    float age;
    float share; ///< Of its lifetime.
    float radius, opacity;
} Glimpse;

/// False if there is nothing to see of it.
bool swarm_glimpse(const Swarm *swarm, int index, float seconds_ago, Glimpse *glimpse);

GoreBlob glimpse_blob(const Glimpse *glimpse);
GoreSplash glimpse_splash(const Glimpse *glimpse);
GoreCloud glimpse_cloud(const Glimpse *glimpse);
GoreStreak glimpse_spark(const Glimpse *glimpse);
