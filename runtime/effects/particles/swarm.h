// All the particles in the air: their births, flights and ends.
#pragma once

#include "combat/trace.h"
#include "effects/particles/particle_motion.h"
#include "effects/particles/particle_styles.h"

enum { SWARM_CAPACITY = 8192, MOST_DEBRIS = 384 };
/// Values of `recent_drops`.
enum { DROPS_TO_START_THINNING = 4000, DROPS_TO_STOP_THROWING = 7000 };

/// What a particle has beyond its motion. A step reads it only for those that are due.
typedef struct Particle {
    double born;
    float lifetime, radius;
    float seed; ///< From 0 to 1.
    float viscosity;
    int style;
    Vec3 color;
    /// In a thread, the way to the next particle at birth, and how fast that draws away.
    Vec3 gap, separation;
    Vec3 axis;     ///< A splash's.
    Handle source; ///< The actor that it came from, and passes through.
    /// Where its next ray starts; or if it is `landing`, where it meets the level as its timer
    /// ends.
    Vec3 point, normal;
    bool landing;
    bool is_debris; ///< It counts towards MOST_DEBRIS.
    bool resting;   ///< It lies at `point`, since the age `rested`.
    float rested;
} Particle;

/// Liquid that leaves the swarm.
typedef struct Spill {
    Vec3 point, normal, velocity, color;
    float volume, viscosity;
    Actor *actor; ///< With `bone`, what it fell on; null for the level.
    int bone;
} Spill;

/// Where spills go.
typedef struct SpillSink {
    void *context;
    void (*stain)(void *context, const Spill *spill);
    /// Offers liquid that is about to be thrown, and returns whether it was taken.
    bool (*pour)(void *context, const Spill *spill);
} SpillSink;

typedef struct Swarm {
    Simulation *sim;
    const ParticleStyles *styles;
    SpillSink sink;
    ParticleMotion motion;
    Particle *particles; ///< Null until the first is added.
    Random random;
    float blood_share;  ///< How much blood the gore level shows.
    float recent_drops; ///< About how many drops of blood were born in the last few seconds.
    double time;
    float step_seconds; ///< Of the latest step.
    int debris_count;
    int eviction_cursor;
    int traces; ///< Against actors, in this step.
    uint64_t rays_cast;
} Swarm;

/// Adds one that was born at `position`, at or shortly before the swarm's time. Without memory, it
/// is left out.
void swarm_add(Swarm *swarm, const Particle *particle, Vec3 position, Vec3 velocity);
void swarm_step(Swarm *swarm, float seconds);
void swarm_free(Swarm *swarm);

static inline const GoreParticleDef *swarm_style(const Swarm *swarm, int style) {
    return &swarm->styles->styles.items[style].def;
}

static inline float particle_volume(const GoreParticleDef *style, float radius) {
    return style->fill * (4 * PI / 3) * radius * radius * radius;
}
