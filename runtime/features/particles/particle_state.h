// The particle system's state, for its API and its binding.
#pragma once

#include "effects/particles/emitter.h"
#include "world/schema.h"
#include "world/systems.h"

enum { MOST_EMITTERS = 256 };

typedef struct Particles {
    ParticleStyles styles;
    ParticleStyles declared; ///< By the load that is under way.
    Swarm swarm;
    Pool emitters; ///< Empty until the first is made.
    Shards shards;
    GoreStump stump;
} Particles;

extern const System particle_system;

/// The world's, ready for use.
Particles *world_particles(GoreWorld *world);

/// A field of a definition that is a GoreRange or a GoreCurve, which a Field cannot describe.
typedef struct SeriesField {
    const char *name;
    bool is_curve;
    size_t offset;
    float low, high;
} SeriesField;

extern const Field particle_fields[], spray_fields[];
/// These end with a zeroed one.
extern const SeriesField particle_series[], spray_series[];

bool series_check(const SeriesField *field, const void *def, Error *error);
/// As `world_begin`, for a definition that has series too.
bool series_accept(GoreWorld *world, const Field *fields, const SeriesField *series,
                   const void *given, void *def);

/// Adds all the particles to a frame. False if memory ran out.
bool particles_draw(GoreWorld *world, void *state, Frame *frame);
