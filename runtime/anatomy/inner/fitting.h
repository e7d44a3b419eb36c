// Innards while they are being fitted to a body.
#pragma once

#include "anatomy/inner/loft/loft.h"
#include "anatomy/inner/shapes/stock_shapes.h"

/// One bone or organ, as runs of the sculpt's vertices and indices.
typedef struct Draft {
    const char *name;
    const Tissue *tissue;
    Vec3 color;
    int part;
    int first_vertex, vertex_count;
    int first_index, index_count;
} Draft;

/// Functions that take a Fitting and return false or null have run out of memory.
typedef struct Fitting {
    const Anatomy *anatomy;
    Arena scratch;
    Skin skin;
    Sculpt sculpt;
    ARRAY(Draft) drafts;
    PartMask furnished; ///< The parts that have their bones.
} Fitting;

/// Starts a draft, which gets whatever is sculpted until fitting_end.
bool fitting_begin(Fitting *fitting, const char *name, const Tissue *tissue, int part);
/// The draft is valid until the next is begun, and its vertices until more are sculpted.
Draft *fitting_end(Fitting *fitting);
/// Drafts a stock shape, still in its reference space.
Draft *fitting_add(Fitting *fitting, const Stock *stock, int part);

static inline SculptVertex *draft_vertices(const Fitting *fitting, const Draft *draft) {
    return fitting->sculpt.vertices.items + draft->first_vertex;
}

/// The part with exactly this name, or NO_PART.
int fitting_find_part(const Fitting *fitting, const char *name);

/// Where the trunk's spine ends, and the radius of a neck that suits that spine.
typedef struct NeckBase {
    Vec3 center;
    float radius;
} NeckBase;

/// A humanoid's trunk.
bool fit_trunk(Fitting *fitting, NeckBase *neck_base);
/// A humanoid's head and neck.
bool fit_head(Fitting *fitting, NeckBase neck_base);
/// Swings a jawbone that is drafted shut, with its chin at `tip`, down into the flesh of `bone`.
bool fit_open_jaw(Fitting *fitting, const Draft *draft, int bone, Vec3 hinge, Vec3 tip);
/// Every part that is not yet furnished.
bool fit_remaining_parts(Fitting *fitting);
/// Vertebrae from one point to another, with their spines away from `def.front`.
bool fit_vertebrae(Fitting *fitting, const char *name, int part, SleeveDef def);

bool fitting_apply_overrides(Fitting *fitting, const OrganOverride *organs, int count,
                             Error *error);
