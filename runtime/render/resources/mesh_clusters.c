#include "render/resources/mesh_clusters.h"

Cluster cluster_measure(const GoreMesh *mesh, uint32_t first, uint32_t count) {
    Cluster cluster = {.low = glms_vec3_fill(INFINITY), .high = glms_vec3_fill(-INFINITY)};
    for (uint32_t i = first; i < first + count; i++) {
        const GoreVertex *vertex = &mesh->vertices[mesh->indices[i]];
        vec3s position = {{vertex->position.x, vertex->position.y, vertex->position.z}};
        cluster.low = glms_vec3_minv(cluster.low, position);
        cluster.high = glms_vec3_maxv(cluster.high, position);
        for (int mask = 0; mask < 4; mask++)
            if (vertex->blood_masks[mask] && vertex->blood_slices[mask] < 64)
                cluster.blood_slices |= 1ull << vertex->blood_slices[mask];
    }
    return cluster;
}

WoundShading cluster_wound_shading(const Cluster *cluster, const GoreDrawItem *item,
                                   const WoundTextures *wounds) {
    GoreBrickHarm harm = wound_textures_harm(wounds, cluster->low, cluster->high);
    if (harm == GORE_BRICK_CARVED) return WOUND_SHADING_CAVITY;
    bool bloody =
        harm == GORE_BRICK_MARKED || item->melt > 0 || cluster->blood_slices & item->missing_slices;
    return bloody ? WOUND_SHADING_BLOOD : WOUND_SHADING_NONE;
}
