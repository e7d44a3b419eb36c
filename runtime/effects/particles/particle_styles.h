// The styles of particles, by name.
#pragma once

#include "assets/enemy_type.h"
#include "base/array.h"
#include "base/error.h"
#include "effects/particles/debris.h"

#include <gore/particle.h>

enum { NO_STYLE = -1 };

typedef struct ParticleStyle {
    char name[NAME_CAPACITY];
    GoreParticleDef def; ///< Without its strings.
    ModelAsset *texture; ///< Or null.
    Debris debris;       ///< Empty for shards.
    GoreMaterial shard_material;
    bool from_script;
    bool withdrawn; ///< A reload has dropped it, and only what is already in the air uses it.
} ParticleStyle;

/// A style keeps its index for good, so particles that are in the air take up a reloaded one.
typedef struct ParticleStyles {
    ARRAY(ParticleStyle) styles;
} ParticleStyles;

/// Its index, or NO_STYLE with an error that suggests a name.
int styles_find(const ParticleStyles *styles, const char *name, Error *error);
/// The files in `def` are paths that need no search.
bool styles_set(ParticleStyles *styles, Assets *assets, const char *name,
                const GoreParticleDef *def, Error *error);
/// Makes room, so that `styles_adopt` cannot fail.
bool styles_prepare(ParticleStyles *styles, const GoreAllocator *allocator,
                    const ParticleStyles *declared);
/// Replaces all that came from scripts with `declared`, which is left for the caller to free.
/// The other styles take up the files that have been saved.
void styles_adopt(ParticleStyles *styles, Assets *assets, ParticleStyles *declared);
void styles_free(ParticleStyles *styles, Assets *assets);

/// Its value at `share`, from 0 to 1, of the way along.
float curve_at(const GoreCurve *curve, float share);
