// Groups of consecutive triangles, so that only those near a wound pay for shading it.
#pragma once

#include "render/resources/wound_textures.h"

enum { CLUSTER_INDICES = 3 * 32 };

typedef struct Cluster {
    vec3s low, high;       ///< The corners of its bounds.
    uint64_t blood_slices; ///< Those whose loss bloodies it.
} Cluster;

/// Each level needs the shading of those before it too.
typedef enum WoundShading {
    WOUND_SHADING_NONE,
    WOUND_SHADING_BLOOD,
    WOUND_SHADING_CAVITY,
    WOUND_SHADING_DISTANT, ///< A cheap likeness of them all, for a whole item.
} WoundShading;

/// Measures `count` indices, at least 1, from `first` on.
Cluster cluster_measure(const GoreMesh *mesh, uint32_t first, uint32_t count);
/// The worst that can show on a cluster of the item.
WoundShading cluster_wound_shading(const Cluster *cluster, const GoreDrawItem *item,
                                   const WoundTextures *wounds);
