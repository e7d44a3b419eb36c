// Innards while they are being fitted to a body.
#pragma once

#include "anatomy/inner/loft/loft.h"
#include "anatomy/inner/shapes/stock_shapes.h"

/// One bone or organ, as runs of the shell builder's vertices and indices.
typedef struct InnerInstance {
    const char *name;
    const Tissue *tissue;
    Vec3 color;
    int part;
    int first_vertex, vertex_count;
    int first_index, index_count;
    bool settled; ///< It has a model, or a substance has changed it, so no other does.
} InnerInstance;

/// Functions that take a Fitting and return false or null have run out of memory.
typedef struct Fitting {
    const Anatomy *anatomy;
    Arena scratch;
    Arena *lasting; ///< That of the finished innards.
    BodySurface skin;
    ShellBuilder shells;
    ARRAY(InnerInstance) instances;
    PartMask fitted_parts; ///< The parts that have their bones.
} Fitting;

/// Starts an instance, which gets whatever is built until fitting_end.
bool fitting_begin(Fitting *fitting, const char *name, const Tissue *tissue, int part);
/// The instance is valid until the next is begun, and its vertices until more are built.
InnerInstance *fitting_end(Fitting *fitting);
/// Adds a stock shape, still in its reference space.
InnerInstance *fitting_add(Fitting *fitting, const StockShape *stock, int part);
/// Adds the triangles of `organ->model`, still in that model's space. Null on any failure.
InnerInstance *fitting_add_model(Fitting *fitting, const OrganOverride *organ, int part,
                                 Error *error);

static inline ShellVertex *instance_vertices(const Fitting *fitting,
                                             const InnerInstance *instance) {
    return fitting->shells.vertices.items + instance->first_vertex;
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
/// Swings a jawbone that is built shut, with its chin at `tip`, down into the flesh of `bone`.
bool fit_open_jaw(Fitting *fitting, const InnerInstance *instance, int bone, Vec3 hinge, Vec3 tip);
/// Every part that is not yet fitted.
bool fit_remaining_parts(Fitting *fitting);
/// Vertebrae from one point to another, with their spines away from `def.front`.
bool fit_vertebrae(Fitting *fitting, const char *name, int part, LoftDef def);

bool fitting_apply_overrides(Fitting *fitting, const OrganOverride *organs, int count,
                             Error *error);
