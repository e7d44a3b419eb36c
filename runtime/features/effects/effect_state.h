// Lights, beams and decals: one pool of things that have an id, an envelope and a place.
#pragma once

#include "effects/envelope.h"
#include "effects/locator.h"
#include "features/particles/particle_state.h"

#include <gore/scenery.h>

/// Saves hold these numbers.
typedef enum EffectKind { EFFECT_LIGHT, EFFECT_BEAM, EFFECT_DECAL, EFFECT_KINDS } EffectKind;

enum { MOST_EFFECTS_OF_A_KIND = 256, MOST_DECAL_PATCHES = 32 };

/// The part of a decal that lies on one body.
typedef struct DecalPatch {
    Handle prop;
    Rigid projector; ///< From the decal's space, in which it faces +Z, to the body's.
    uint64_t
        made_from; ///< Changes with the body's mesh and the picture's shape; 0 before it is made.
    ARRAY(GoreVertex) vertices;
    ARRAY(uint32_t) indices;
    GoreMesh mesh; ///< In the decal's space.
} DecalPatch;

typedef struct Effect {
    Handle id;
    EffectKind kind;
    uint64_t number; ///< Counts up: it orders them, and seeds each one's chance.
    Envelope envelope;
    Locator start, end; ///< A light has only the first, and a decal neither.
    ModelAsset *texture;
    union { ///< What it was made from, but for its strings and places.
        GoreLightDef light;
        GoreBeamDef beam;
        GoreDecalDef decal;
    };
    ARRAY(DecalPatch) patches;
    GoreMaterial material; ///< A decal's, as it was last drawn.
} Effect;

typedef struct Effects {
    Pool pool; ///< Empty until the first is made.
    uint64_t made;
} Effects;

extern const System effect_system;
/// `still_light_fields` are those of a light that only stands and shines.
extern const Field still_light_fields[], light_fields[], beam_fields[], decal_fields[];
extern const SeriesField light_series[], beam_series[], decal_series[];

#define FOR_EACH_EFFECT(effects, effect)                                                           \
    for (Effect * (effect) = effect_after(effects, NULL); (effect);                                \
         (effect) = effect_after(effects, effect))

Effect *effect_after(const Effects *effects, const Effect *earlier);
/// False, with the error set, if memory ran out.
bool effects_reserve(GoreWorld *world);
/// Takes over what `made` holds, even on failure. `id` may be null.
GoreResult effect_add(GoreWorld *world, Effect *made, GoreEffectId *id);
/// Frees what it holds, and its place if it has one.
void effect_destroy(GoreWorld *world, Effect *effect);
/// Gives it the picture called `name`, if that is not null.
bool effect_take_texture(GoreWorld *world, Effect *effect, const char *name);
/// Whether it is a light that stands in the world and has no end.
bool effect_is_still_light(const Effect *effect);
void effects_snapshot(GoreWorld *world, void *state, Snapshot *snapshot);

// Each adds one that has this `level` of its strength to a frame. False if memory ran out.

bool light_draw(Simulation *sim, Effect *effect, float level, Frame *frame);
bool beam_draw(Simulation *sim, Effect *effect, float level, Frame *frame);
bool decal_draw(Simulation *sim, Effect *effect, float level, Frame *frame);
