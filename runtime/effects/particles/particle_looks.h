// What a particle looks like at a moment within the swarm's latest step.
#pragma once

#include "effects/particles/swarm.h"

#include <gore/draw_list.h>

typedef struct ParticleSample {
    const Particle *particle;
    const GoreParticleDef *style;
    Vec3 position, velocity;
    float age;
    float share; ///< Of its lifetime.
    float radius, opacity;
} ParticleSample;

/// False if there is nothing to see of it.
bool particle_sample(const Swarm *swarm, int index, float seconds_ago, ParticleSample *sample);

GoreBlob sample_as_blob(const ParticleSample *sample);
GoreSplash sample_as_splash(const ParticleSample *sample);
GoreCloud sample_as_cloud(const ParticleSample *sample);
GoreStreak sample_as_spark(const ParticleSample *sample);
GoreSprite sample_as_sprite(const ParticleSample *sample, const GoreTexture *texture);
/// From the space of the shape's mesh to the world.
Mat4 sample_as_debris(const ParticleSample *sample, const DebrisShape *shape);
Vec3 sample_glow(const ParticleSample *sample);
