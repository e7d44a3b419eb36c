// The GPU's copies of meshes and textures, found by key and dropped once they go unused.
#pragma once

#include "render/mesh_clusters.h"
#include "render/render_context.h"

typedef struct GpuMesh {
    GLuint vertex_array, vertex_buffer, index_buffer;
    uint32_t index_count;
    Cluster whole;
    Cluster *clusters;     ///< One for each CLUSTER_INDICES; null unless the quality splits items.
    bool eight_influences; ///< Some vertex has more than four.
} GpuMesh;

typedef struct ResourceCache {
    Block entries; ///< Sorted by kind and key.
    int count;
    uint64_t frame;
} ResourceCache;

bool resource_cache_mesh(RenderContext *context, ResourceCache *cache, const GoreMesh *mesh,
                         GpuMesh *result);
/// Binds the texture to UNIT_COLOR or UNIT_NORMAL.
bool resource_cache_bind_texture(RenderContext *context, ResourceCache *cache,
                                 const GoreTexture *texture, TextureUnit unit);
/// Drops what has not been used for a while.
void resource_cache_end_frame(RenderContext *context, ResourceCache *cache);
void resource_cache_destroy(RenderContext *context, ResourceCache *cache);
