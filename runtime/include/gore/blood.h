/// Blood that stays: stains, runs and pools, and the fluid that feeds them. It is only for show.
#ifndef GORE_BLOOD_H
#define GORE_BLOOD_H

#include <gore/ids.h>

/// Blood let go at one place, all at once.
typedef struct GoreBleedDef {
    uint32_t size;
    GoreVec3 position, velocity;
    float volume;    ///< Litres. A drip is about 0.0002.
    GoreVec3 color;  ///< Linear RGB of a thick layer.
    float viscosity; ///< A multiple of fresh human blood's.
} GoreBleedDef;

GORE_DEFAULTS(GoreBleedDef, gore_bleed_def);
GORE_API GoreResult gore_world_bleed(GoreWorld *world, const GoreBleedDef *def);

/// Blood that leaves an actor over time, ever more slowly, in the actor's own colour.
typedef struct GoreDrainDef {
    uint32_t size;
    float share;   ///< Of the blood that it still holds. A body starts with 0.07 litres to the kg.
    float seconds; ///< Until nineteen twentieths of that are out.
    bool has_viscosity;
    float viscosity; ///< By default, that which its enemy declares.
} GoreDrainDef;

GORE_DEFAULTS(GoreDrainDef, gore_drain_def);
/// It bleeds from its stumps and wounds; from all over if it is melting; or else from its middle.
GORE_API GoreResult gore_actor_drain(GoreWorld *world, GoreActorId actor, const GoreDrainDef *def);

/// A stretch of the level that a tyre has rolled over.
typedef struct GoreTireTrackDef {
    uint32_t size;
    GoreVec3 from, to; ///< On the surface.
    float width;
    float blood;    ///< From 0 to 1: how much it has just picked up from a body that it crushed.
    GoreVec3 color; ///< Of that blood, as in GoreBleedDef.
} GoreTireTrackDef;

GORE_DEFAULTS(GoreTireTrackDef, gore_tire_track_def);
/// The tyre picks up the wet blood that it crosses, and prints it ever more faintly. Start each
/// stretch where the last one ended, once the wheel has gone a quarter of a metre or more.
GORE_API GoreResult gore_world_tire_track(GoreWorld *world, const GoreTireTrackDef *def);

typedef struct GoreBloodBudgetDef {
    uint32_t size;
    float area;               ///< Square metres of stains. Beyond it, the faintest give way.
    float drying_time;        ///< Seconds for a thin stain; a pool takes three times as long.
    uint32_t fluid_particles; ///< 0 turns the 3D fluid off.
    float fluid_distance;     ///< No fluid starts further than this from the camera.
} GoreBloodBudgetDef;

GORE_DEFAULTS(GoreBloodBudgetDef, gore_blood_budget_def);
GORE_API GoreResult gore_world_set_blood_budget(GoreWorld *world, const GoreBloodBudgetDef *budget);

/// Where the scene's blood is, in litres. This struct may gain fields.
typedef struct GoreBloodTotals {
    double airborne; ///< Falling drips and the 3D fluid, but not particles.
    double running, pooled, on_actors;
    double settled; ///< Soaked in or dried.
    double lost;    ///< It fell out of the world, or went with a body that was removed.
    uint32_t patch_count, fluid_particle_count;
} GoreBloodTotals;

/// Valid until the next call; null for a null world.
GORE_API const GoreBloodTotals *gore_world_blood_totals(GoreWorld *world);

// What a frame shows

enum {
    GORE_BLOOD_SHAPE_SIZE = 32,  ///< Texels along a side of a patch's shape,
    GORE_BLOOD_SHAPE_MARGIN = 2, ///< of which this many at each edge lie outside the patch.
    GORE_BLOOD_COLOR_SIZE = 8,   ///< The same for its colours; the outer ones lie on its edges.
    GORE_MAX_BLOOD_PATCHES = 16384,
};

typedef struct GoreBloodVertex {
    GoreVec3 position, normal;
} GoreBloodVertex;

/// The blood on one small square of one body of the level, in that body's space. Patches meet
/// without seams when their pictures are filtered. This struct may gain fields.
typedef struct GoreBloodPatch {
    uint32_t slot; ///< Its own number, below GORE_MAX_BLOOD_PATCHES: a place in an atlas.
    uint64_t shape_key, color_key; ///< Each changes when its picture does.
    /// RGBA bytes. Red passes 128 at the blood's outline, and rises by 64 for each texel inward.
    /// Green is how thick it lies. Blue and alpha are its slopes across and along, about 128.
    const uint8_t *shape;
    /// RGBA bytes: the square root of the linear colour, and how wet it still is.
    const uint8_t *colors;
    const GoreMat4 *placement;       ///< From the body's space to the world.
    GoreVec3 corner;                 ///< Where the pictures start.
    GoreVec3 across, along;          ///< Unit vectors: along a row, and from row to row.
    float size;                      ///< Of a side.
    const GoreBloodVertex *vertices; ///< The body's own triangles, trimmed to the blood.
    uint32_t vertex_count;
    uint64_t vertex_key; ///< Changes when `vertices` do, or where the pictures lie on them.
} GoreBloodPatch;

/// This struct may gain fields.
typedef struct GoreBloodList {
    const GoreBloodPatch *const *patches;
    uint32_t patch_count;
} GoreBloodList;

#endif
