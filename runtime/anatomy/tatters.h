// Tatters: what a torn stump has and a cut one lacks. They are flaps of skin, tufts of muscle,
// splinters of bone and the roots of strands, made at load for each side of every seam, and for
// each limb's break. A ragged cut makes its own. They stand on the caps and only show, so a piece's
// own surface stays closed.
#pragma once

#include "anatomy/flesh.h"

enum { TEAR_MAX_STRANDS = 4 };

typedef struct StrandRoot {
    GoreVertex vertex; ///< Its normal is the way that the strand leaves.
    float length, radius;
} StrandRoot;

/// One side of a seam, or a limb's break.
typedef struct Tear {
    const struct Tatters *tatters;
    Stump stump; ///< As it was when this was made.
    StrandRoot strands[TEAR_MAX_STRANDS];
    int strand_count;
} Tear;

typedef struct TatterRange {
    GoreMeshRange range;
    int tear;
} TatterRange;

typedef struct Tatters {
    GoreMesh mesh;           ///< It is jointed, as the strands' roots are; see limb_fractures.h.
    TatterRange *ranges;     ///< Those of one material are together.
    Tear *tears;             ///< In a model's, the first ones are the breaks, by part.
    struct MeshStore *store; ///< Holds a cut's; null for a model's.
    int range_count, tear_count;
} Tatters;

/// What dresses a stump; null if it is clean, or if a cut has changed it since.
const Tear *stump_tear(const Stump *stump);
/// The jaw's side of the seam at which it hangs open, or null.
const Stump *flesh_jaw_gap(const Flesh *flesh);
/// Lists in `arena` the tatters that a piece shows. Null if memory ran out.
FleshBatch *flesh_tatters(const Flesh *flesh, Arena *arena, int *count);

// These are for a piece that an operation has just made.

/// Leaves its fresh stumps with no tatters.
void flesh_clean_fresh_stumps(Flesh *flesh);
/// Makes tatters for the fresh stumps that have none. Without memory, they stay clean.
void flesh_tear_fresh_stumps(Flesh *flesh, Arena *scratch);
