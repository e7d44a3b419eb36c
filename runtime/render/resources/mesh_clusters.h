// Short stretches of a mesh's triangles, so that only those near damage pay for shading it.
#pragma once

#include <cglm/struct.h>
#include <gore/draw_list.h>

enum { CLUSTER_INDICES = 3 * 32 };

typedef struct Cluster {
    vec3s low, high;       ///< The corners of its bounds.
    uint64_t blood_slices; ///< Those whose loss bloodies it.
} Cluster;

/// Each level needs the shading of those before it too.
typedef enum Damage { DAMAGE_NONE, DAMAGE_BLOOD, DAMAGE_CAVITY } Damage;

/// Measures `count` indices, at least 1, from `first` on.
Cluster cluster_measure(const GoreMesh *mesh, uint32_t first, uint32_t count);
/// The worst that can show on a cluster of the item. `bind_scale` is metres to a unit of its mesh.
Damage cluster_damage(const Cluster *cluster, const GoreDrawItem *item, int wound_count,
                      float bind_scale);
