// All the blood that is on the level, or dripping towards it.
//
// Blood that lands leaves a splat. What the splat cannot hold joins a puddle where the surface is
// about level, and runs as a bead where it is not. Puddles spill beads over edges, and beads drip
// from overhangs. Every hand-over moves an exact volume, so none is made or lost.
#pragma once

#include "effects/surface/stain_map.h"

enum { MOST_BEADS = 768 };

/// A drop that runs down a surface, or falls.
typedef struct Bead {
    Drop drop;
    Vec3 normal;     ///< Of the surface that it is on.
    float age;       ///< Seconds since it last landed or let go.
    float slickness; ///< How wet the way ahead is, from 0 to 1.
    bool falling;
} Bead;

/// What each step reads of every puddle. It is kept apart from them, so that those at rest stay out
/// of the cache.
typedef struct FloodedPatch {
    Patch *patch;
    uint64_t neighbours; ///< A Bloom filter of the puddles that its cells have bordered on.
    float still_time;    ///< Seconds since anything flowed in it.
    bool has_gains;
} FloodedPatch;

typedef struct LevelBlood {
    Simulation *sim;
    Random random;
    Vec3 up;
    StainMap map;
    ARRAY(FloodedPatch) flooded; ///< The patches that have puddles.
    uint32_t borders_version; ///< Rises whenever what puddles know of their surroundings is stale.
    uint32_t level_changes;   ///< The simulation's, when last seen.
    int flow_turn;            ///< The entry of `flooded` that flowed last.
    Bead beads[MOST_BEADS];
    int bead_count;
    int splats; ///< Since the step began.
    float load; ///< The mean number of drops that have landed in each step lately.
    float drying_time;

    double settled, lost; ///< Cubic metres; see GoreBloodTotals.
} LevelBlood;

/// Whether so much blood is landing that distant drops are painted with less detail, or not at all.
bool level_blood_is_overloaded(const LevelBlood *blood);

/// Frees everything, and leaves it empty and usable.
void level_blood_clear(LevelBlood *blood);
/// Follows a shift of the origin. Stains are in their bodies' spaces, and need no change.
void level_blood_translate(LevelBlood *blood, Vec3 offset);
/// Advances by one physics step.
void level_blood_step(LevelBlood *blood);
/// `drop` strikes the level at `hit`.
void level_blood_land(LevelBlood *blood, const CastHit *hit, Drop drop);
/// `drop` is put down at `hit`, without a splash, to pool or run.
void level_blood_flow(LevelBlood *blood, const CastHit *hit, Drop drop);
