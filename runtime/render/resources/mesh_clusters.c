#include "render/resources/mesh_clusters.h"

/// The farthest that skin_wounds.glsl puts blood: around a wound, in metres plus a share of its
/// longest radius, and in runs below it, in metres.
static const float halo_reach = 0.09f, halo_share = 0.5f, run_reach = 0.36f;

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

/// The distance from the cluster to the line that drops `drop` from `point`.
static float distance_to(const Cluster *cluster, GoreVec3 point, float drop) {
    vec3s top = {{point.x, point.y, point.z}}, bottom = {{point.x, point.y - drop, point.z}};
    vec3s gap =
        glms_vec3_maxv(glms_vec3_sub(cluster->low, top), glms_vec3_sub(bottom, cluster->high));
    return glms_vec3_norm(glms_vec3_maxv(gap, glms_vec3_zero()));
}

WoundShading cluster_wound_shading(const Cluster *cluster, const GoreDrawItem *item,
                                   int wound_count, float bind_scale) {
    bool bloody = item->melt > 0 || cluster->blood_slices & item->missing_slices;
    for (int i = 0; i < wound_count; i++) {
        const GoreWound *wound = &item->wounds[i];
        float radius = glm_max(wound->radii.x, glm_max(wound->radii.y, wound->radii.z));
        if (wound->kind == GORE_WOUND_CAVITY && distance_to(cluster, wound->center, 0) < radius)
            return WOUND_SHADING_CAVITY;
        bloody = bloody || distance_to(cluster, wound->center, run_reach / bind_scale) <
                               radius * (1 + halo_share) + halo_reach / bind_scale;
    }
    return bloody ? WOUND_SHADING_BLOOD : WOUND_SHADING_NONE;
}
