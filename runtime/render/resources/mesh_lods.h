// Simpler versions of a skinned mesh's triangles, for when it is small in the picture.
#pragma once

#include "render/render_context.h"

#include <gore/mesh.h>

/// Level 0 is the mesh itself.
enum { LOD_COUNT = 6, FIRST_DISTANT_LEVEL = 2 };

/// Levels 1 and up of one range. They use the mesh's own vertices.
typedef struct RangeLods {
    GLuint index_buffer;
    uint32_t first_index[LOD_COUNT], index_count[LOD_COUNT];
} RangeLods;

/// The simplest level whose error is within `tolerance`, a share of the mesh's longest side.
int lod_for_tolerance(float tolerance);
/// The mesh's indices must have been checked.
bool range_lods_build(RenderContext *context, const GoreMesh *mesh, GoreMeshRange range,
                      float longest_side, RangeLods *lods);
