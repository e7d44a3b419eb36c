// The GPU's copies of meshes and textures, found by key and dropped once they go unused.
#pragma once

#include "render/resources/mesh_clusters.h"
#include "render/resources/mesh_lods.h"
#include "render/resources/wound_textures.h"

typedef struct GpuMesh {
    GLuint vertex_array, vertex_buffer, index_buffer;
    uint32_t index_count;
    Cluster whole;
    float longest_side; ///< Of its bounds; 0 if it cannot be simplified.
    Cluster *clusters;  ///< One for each CLUSTER_INDICES; null unless the quality splits items.
} GpuMesh;

typedef struct ResourceCache {
    HeapBuffer entries; ///< Sorted by kind and key.
    int count;
    uint64_t frame;
    size_t simplified; ///< Indices, in this frame.
} ResourceCache;

bool resource_cache_mesh(RenderContext *context, ResourceCache *cache, const GoreMesh *mesh,
                         GpuMesh *result);
/// Leaves `result` without a buffer if the range is too small to simplify, or this frame has
/// already simplified its share.
bool resource_cache_lods(RenderContext *context, ResourceCache *cache, const GoreMesh *mesh,
                         GoreMeshRange range, float longest_side, RangeLods *result);
/// Those of an item's wounds; for an unhurt item, they are of an unharmed body.
bool resource_cache_wounds(RenderContext *context, ResourceCache *cache, const GoreDrawItem *item,
                           WoundTextures *result);
/// Binds a material's texture to its unit, which says whether it is sRGB.
bool resource_cache_bind_texture(RenderContext *context, ResourceCache *cache,
                                 const GoreTexture *texture, TextureUnit unit);
/// Drops what has not been used for a while.
void resource_cache_end_frame(RenderContext *context, ResourceCache *cache);
void resource_cache_destroy(RenderContext *context, ResourceCache *cache);
