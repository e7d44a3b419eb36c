#include "render/resources/mesh_lods.h"

#include <cglm/struct.h>
#include <meshoptimizer.h>
#include <string.h>

/// Each level's error, as a share of the mesh's longest side: from 4 mm to 9 cm on a person.
static const float level_errors[LOD_COUNT] = {0, 0.0022f, 0.0055f, 0.013f, 0.026f, 0.05f};
/// How far each bone is moved before simplifying, as such a share.
static const float bone_jitter = 0.02f;
/// From this level on, seams and hard edges may be given up if they stand in the way.
enum { FIRST_SLOPPY_LEVEL = 3 };
/// That is done when edge collapses keep more than this many thirds of the triangles.
enum { SLOPPY_ABOVE_THIRDS = 2 };

int lod_for_tolerance(float tolerance) {
    int level = 0;
    while (level + 1 < LOD_COUNT && level_errors[level + 1] <= tolerance) level++;
    return level;
}

/// A vertex as the simplifier sees it. Those that are equal here are welded.
typedef struct SimplifierVertex {
    vec3s position;
    float uv[2];
} SimplifierVertex;

/// The simplifier knows nothing of bones, and would make one long triangle of a straight tail. So
/// it is shown the mesh with each bone moved a little, which puts a kink wherever the skin bends.
static SimplifierVertex jitter_vertex(const GoreVertex *vertex, float jitter) {
    SimplifierVertex point = {{{vertex->position.x, vertex->position.y, vertex->position.z}},
                              {vertex->uv[0], vertex->uv[1]}};
    for (int i = 0; i < GORE_MAX_INFLUENCES && vertex->weights[i] > 0; i++) {
        uint32_t mixed = (vertex->bones[i] + 1U) * 2654435761U;
        for (int axis = 0; axis < 3; axis++, mixed <<= 8)
            point.position.raw[axis] +=
                ((float)(mixed >> 24) / 128 - 1) * jitter * vertex->weights[i];
    }
    return point;
}

/// Simplifies each level from the one before by quadric edge collapse, and returns how many indices
/// all of them take.
static size_t simplify(const SimplifierVertex *points, size_t point_count, const uint32_t *source,
                       size_t count, float longest_side, uint32_t *indices, RangeLods *lods) {
    const float *positions = points->position.raw;
    float scale = meshopt_simplifyScale(positions, point_count, sizeof *points);
    size_t used = 0;
    for (int level = 1; level < LOD_COUNT && count > 0; level++) {
        float error = fminf(level_errors[level] * longest_side / scale, 1);
        size_t kept = meshopt_simplify(indices + used, source, count, positions, point_count,
                                       sizeof *points, 0, error, 0, NULL);
        if (level >= FIRST_SLOPPY_LEVEL && kept > count * SLOPPY_ABOVE_THIRDS / 3)
            kept = meshopt_simplifySloppy(indices + used, source, count, positions, point_count,
                                          sizeof *points, 0, error, NULL);
        meshopt_optimizeVertexCache(indices + used, indices + used, kept, point_count);
        lods->first_index[level] = (uint32_t)used;
        lods->index_count[level] = (uint32_t)kept;
        source = indices + used;
        count = kept;
        used += kept;
    }
    return used;
}

/// Lists the vertices that `count` indices use, and renumbers the indices by that list. `remap`
/// has room for one for each of the mesh's vertices.
static uint32_t gather_vertices(const GoreMesh *mesh, uint32_t *indices, size_t count,
                                uint32_t *remap, uint32_t *used) {
    uint32_t used_count = 0;
    memset(remap, 0, mesh->vertex_count * sizeof *remap);
    for (size_t i = 0; i < count; i++) {
        if (!remap[indices[i]]) {
            used[used_count++] = indices[i];
            remap[indices[i]] = used_count;
        }
        indices[i] = remap[indices[i]] - 1;
    }
    return used_count;
}

bool range_lods_build(RenderContext *context, const GoreMesh *mesh, GoreMeshRange range,
                      float longest_side, RangeLods *lods) {
    size_t count = range.index_count, words = mesh->vertex_count + (LOD_COUNT + 1) * count;
    SimplifierVertex *points = render_reallocate(
        &context->allocator, NULL, count * sizeof(SimplifierVertex) + words * sizeof(uint32_t));
    if (!points) return render_fail(context, GORE_OUT_OF_MEMORY, "out of memory");
    uint32_t *remap = (uint32_t *)(points + count), *vertices = remap + mesh->vertex_count;
    uint32_t *source = vertices + count, *indices = source + count;
    memcpy(source, mesh->indices + range.first_index, count * sizeof *source);
    uint32_t point_count = gather_vertices(mesh, source, count, remap, vertices);
    for (uint32_t i = 0; i < point_count; i++)
        points[i] = jitter_vertex(&mesh->vertices[vertices[i]], bone_jitter * longest_side);
    meshopt_generateShadowIndexBuffer(source, source, count, points, point_count, sizeof *points,
                                      sizeof *points);
    size_t used = simplify(points, point_count, source, count, longest_side, indices, lods);
    for (size_t i = 0; i < used; i++) indices[i] = vertices[indices[i]];
    glGenBuffers(1, &lods->index_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, lods->index_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(used * sizeof *indices), indices, GL_STATIC_DRAW);
    render_reallocate(&context->allocator, points, 0);
    return true;
}
