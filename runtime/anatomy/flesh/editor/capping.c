// Closes both halves of a split chunk with the same uneven surface.
//
// The rim is projected onto the split's plane and triangulated there. Interior vertices are
// midpoints of earlier ones, so they inherit positions and skin weights even where the rim is not
// flat. Each vertex records its depth beneath the skin, by which shaders draw fat and muscle.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "anatomy/flesh/polygons/triangulation.h"

#include <string.h>

// Lengths on a human, in metres. Innards stand out by more than the flesh's bumps, so they show,
// and organs by more than bones, so that the brain shows in the skull.
static const float bump_height = 0.003f;
static const float bump_wavelength = 0.055f;
static const float bone_protrusion = 0.005f;
static const float organ_protrusion = 0.0065f;
static const float finest_flesh_spacing = 0.012f;
static const float finest_inner_spacing = 0.03f;

/// Bumps rise no faster than this from the skin, which keeps them inside it, or along an edge.
static const float steepest_bump = 0.25f;

typedef struct Cap {
    ChunkEditor *editor;
    const SplitPass *pass;
    int chunk;
    uint32_t *rim_wedges; ///< One at each of the outline's points.
    float *rim_depths;
    Outline outline;
    Triangulation mesh;
    /// For each point of the mesh.
    GoreVertex *vertices;
    Vec3 *posed;
    float *depths;
} Cap;

float editor_protrusion(const ChunkEditor *editor, int chunk) {
    const Chunk *solid = &editor->chunks.items[chunk];
    if (!solid->inside || solid->container == chunk) return 0;
    return editor->model->size *
           (editor_chunk_is_bone(editor, chunk) ? bone_protrusion : organ_protrusion);
}

/// Numbers the rim's points from 0, and gives the edges between them.
static int number_points(Cap *cap, const RimEdge *rim, int rim_count, OutlineEdge *edges) {
    const Wedge *wedges = cap->editor->wedges.items;
    uint32_t low = UINT32_MAX, high = 0;
    for (int i = 0; i < 2 * rim_count; i++) {
        uint32_t point = wedges[i % 2 ? rim[i / 2].to : rim[i / 2].from].point;
        low = point < low ? point : low;
        high = point > high ? point : high;
    }
    int *numbers = ARENA_NEW(cap->editor->scratch, int, high - low + 1); // From 1.
    if (!numbers) return -1;
    int count = 0;
    for (int i = 0; i < 2 * rim_count; i++) {
        uint32_t wedge = i % 2 ? rim[i / 2].to : rim[i / 2].from;
        float depth = rim[i / 2].on_cap ? wedges[wedge].vertex->uv[0] : 0;
        int *number = &numbers[wedges[wedge].point - low];
        if (*number == 0) {
            cap->rim_wedges[count] = wedges[wedge].point;
            cap->rim_depths[count] = depth;
            *number = ++count;
        }
        if (depth < cap->rim_depths[*number - 1]) cap->rim_depths[*number - 1] = depth;
        *(i % 2 ? &edges[i / 2].to : &edges[i / 2].from) = *number - 1;
    }
    return count;
}

static bool trace_rim(Cap *cap, const RimEdge *rim, int rim_count) {
    Arena *scratch = cap->editor->scratch;
    OutlineEdge *edges = ARENA_NEW(scratch, OutlineEdge, rim_count);
    cap->rim_wedges = ARENA_NEW(scratch, uint32_t, 2 * rim_count);
    cap->rim_depths = ARENA_NEW(scratch, float, 2 * rim_count);
    if (!edges || !cap->rim_wedges || !cap->rim_depths) return false;
    int count = number_points(cap, rim, rim_count, edges);
    Point2 *points = count < 0 ? NULL : ARENA_NEW(scratch, Point2, count);
    if (!points) return false;
    const Wedge *wedges = cap->editor->wedges.items;
    Vec3 across = v3_perpendicular(cap->pass->normal), up = v3_cross(cap->pass->normal, across);
    for (int i = 0; i < count; i++) {
        Vec3 offset = v3_sub(wedges[cap->rim_wedges[i]].posed, wedges[rim[0].from].posed);
        points[i] = (Point2){v3_dot(offset, across), v3_dot(offset, up)};
    }
    return outline_trace(scratch, points, count, edges, rim_count, &cap->outline);
}

/// Two plane waves in unrelated directions, from -1 to 1. It depends on position alone, so the caps
/// of overlapping shells agree.
static float bumpiness(Vec3 position, float size) {
    Vec3 phase = v3_scale(position, 2 * PI / (bump_wavelength * size));
    return 0.6f * sinf(v3_dot(phase, v3(0.62f, 0.45f, -0.64f))) +
           0.4f * sinf(v3_dot(phase, v3(-0.83f, 1.07f, -0.51f)));
}

/// Rim vertices are copied from the skin. Each interior one starts midway between its two parents,
/// and on flesh is then raised along the normal by
///   bumpiness * min(bump_height, steepest_bump * min(distance to a parent, depth under the skin))
static void shape_vertices(Cap *cap) {
    const ChunkEditor *editor = cap->editor;
    const Triangulation *mesh = &cap->mesh;
    for (int i = 0; i < mesh->rim_count; i++) {
        const Wedge *wedge = &editor->wedges.items[cap->rim_wedges[i]];
        cap->vertices[i] = *wedge->vertex;
        cap->posed[i] = wedge->posed;
        memset(cap->vertices[i].color, UINT8_MAX, sizeof cap->vertices[i].color);
        memset(cap->vertices[i].blood_masks, 0, sizeof cap->vertices[i].blood_masks);
    }
    for (int i = mesh->rim_count; i < mesh->point_count; i++) {
        OutlineEdge ends = mesh->parents[i - mesh->rim_count];
        cap->vertices[i] = vertex_blend(&cap->vertices[ends.from], &cap->vertices[ends.to], 0.5f);
        cap->posed[i] = v3_lerp(cap->posed[ends.from], cap->posed[ends.to], 0.5f);
    }
    float size = editor->model->size;
    bool flat = editor->chunks.items[cap->chunk].inside;
    for (int i = mesh->rim_count; i < mesh->point_count; i++) {
        OutlineEdge ends = mesh->parents[i - mesh->rim_count];
        float room = (float)sqrt(point2_distance_squared(mesh->points[i], mesh->points[ends.from]));
        if (!flat) {
            float height = fminf(bump_height * size, steepest_bump * fminf(room, cap->depths[i]));
            height *= bumpiness(v3_from_public(cap->vertices[i].position), size);
            cap->posed[i] = v3_add_scaled(cap->posed[i], cap->pass->normal, height);
        }
        vertex_place(&cap->vertices[i], editor->skin, cap->posed[i]);
    }
}

/// Area-weighted normals, and in `uv` each vertex's depth and the cap's greatest.
static bool shade_vertices(Cap *cap) {
    const Triangulation *mesh = &cap->mesh;
    Vec3 *normals = ARENA_NEW(cap->editor->scratch, Vec3, mesh->point_count);
    if (!normals) return false;
    Vec3 overall = v3(0, 0, 0);
    for (const int *corner = mesh->corners; corner < mesh->corners + mesh->corner_count;
         corner += 3) {
        Vec3 a = v3_from_public(cap->vertices[corner[0]].position);
        Vec3 area = v3_cross(v3_sub(v3_from_public(cap->vertices[corner[1]].position), a),
                             v3_sub(v3_from_public(cap->vertices[corner[2]].position), a));
        for (int i = 0; i < 3; i++) normals[corner[i]] = v3_add(normals[corner[i]], area);
        overall = v3_add(overall, area);
    }
    Vec3 mean_triangle = v3_scale(overall, 3 / (float)mesh->corner_count);
    overall = v3_direction(overall, cap->pass->normal);
    float deepest = 0;
    for (int i = 0; i < mesh->point_count; i++) {
        if (cap->depths[i] > deepest) deepest = cap->depths[i];
    }
    for (int i = 0; i < mesh->point_count; i++) {
        // Thin triangles point anywhere, so an average one steadies each normal.
        Vec3 normal = v3_add(normals[i], mean_triangle);
        cap->vertices[i].normal = v3_to_public(v3_direction(normal, overall));
        cap->vertices[i].uv[0] = cap->depths[i];
        cap->vertices[i].uv[1] = deepest;
    }
    return true;
}

/// Turns the cap round to close the front half.
static bool flip_for_front(Cap *cap, float protrusion) {
    const ChunkEditor *editor = cap->editor;
    cap->vertices = ARENA_COPY(editor->scratch, GoreVertex, cap->vertices, cap->mesh.point_count);
    if (!cap->vertices) return false;
    for (int i = 0; i < cap->mesh.point_count; i++) {
        GoreVertex *vertex = &cap->vertices[i];
        vertex->normal = v3_to_public(v3_negate(v3_from_public(vertex->normal)));
        if (protrusion == 0) continue;
        if (i < cap->mesh.rim_count) {
            const Wedge *rim = &editor->wedges.items[++cap->rim_wedges[i]];
            vertex->position = rim->vertex->position;
            cap->posed[i] = rim->posed;
        } else {
            cap->posed[i] = v3_add_scaled(cap->posed[i], cap->pass->normal, -2 * protrusion);
            vertex_place(vertex, editor->skin, cap->posed[i]);
        }
    }
    return true;
}

static const GoreMaterial *cap_material(const ChunkEditor *editor, const Chunk *chunk) {
    if (!chunk->inside) return &flesh_cap_material;
    return chunk->inner == NO_INNER ? &marrow_cap_material
                                    : editor->model->cap_materials[chunk->inner];
}

/// `first_point` is the wedge from which the cap's interior points are numbered.
static bool add_side(const Cap *cap, bool front, uint32_t first_point) {
    ChunkEditor *editor = cap->editor;
    const Triangulation *mesh = &cap->mesh;
    const Chunk *chunk = &editor->chunks.items[cap->chunk];
    int halves[2] = {cap->chunk, cap->pass->fronts[cap->chunk]};
    Submesh submesh = {
        .kind = SUBMESH_CAP,
        .chunk = halves[front],
        .facing = cap->pass->seam && !chunk->inside ? halves[!front] : NO_CHUNK,
        .range = {cap_material(editor, chunk), 0, (uint32_t)mesh->corner_count},
        .wedges = ARENA_RAW(editor->scratch, uint32_t, mesh->corner_count),
        .stump = {.fresh = !cap->pass->seam},
    };
    int first = editor->wedges.count;
    if (!submesh.wedges ||
        !ARRAY_RESERVE(editor->scratch->allocator, &editor->wedges, first + mesh->point_count)) {
        return false;
    }
    for (int i = 0; i < mesh->point_count; i++) {
        editor->wedges.items[editor->wedges.count++] = (Wedge){
            .vertex = &cap->vertices[i],
            .posed = cap->posed[i],
            .point = i < mesh->rim_count ? cap->rim_wedges[i] : first_point + i,
        };
    }
    for (int i = 0; i < mesh->corner_count; i++) {
        submesh.wedges[i] = first + mesh->corners[front ? mesh->corner_count - 1 - i : i];
    }
    if (!chunk->inside && !cap->pass->seam && mesh->corner_count > 0) {
        // The front one has the same triangles as the back one, which was added last.
        submesh.stump = front ? editor->submeshes.items[editor->submeshes.count - 1].stump
                              : editor_measure_cap(editor, &submesh);
        if (front) submesh.stump.normal = v3_negate(submesh.stump.normal);
        submesh.measured = true;
    }
    return editor_add_submesh(editor, submesh);
}

bool editor_cap(ChunkEditor *editor, const SplitPass *pass, int chunk, const RimEdge *rim,
                int rim_count) {
    Arena *scratch = editor->scratch;
    Cap cap = {.editor = editor, .pass = pass, .chunk = chunk};
    // Trace the rim into loops, and triangulate them.
    if (!trace_rim(&cap, rim, rim_count)) return false;
    if (pass->has_separate_loops)
        pass->has_separate_loops[chunk] = outline_has_separate_loops(&cap.outline);
    if (cap.outline.loop_count == 0) return true;
    bool inside = editor->chunks.items[chunk].inside;
    float spacing = editor->model->size * (inside ? finest_inner_spacing : finest_flesh_spacing);
    if (!triangulate(scratch, &cap.outline, spacing, &cap.mesh)) return false;

    // Give each vertex its depth, position and weights.
    int count = cap.mesh.point_count;
    cap.vertices = ARENA_RAW(scratch, GoreVertex, count);
    cap.posed = ARENA_NEW(scratch, Vec3, count);
    cap.depths = ARENA_NEW(scratch, float, count);
    if (!cap.vertices || !cap.posed || !cap.depths) return false;
    memcpy(cap.depths, cap.rim_depths, cap.mesh.rim_count * sizeof(float));
    if (!outline_measure_depths(scratch, &cap.outline, cap.mesh.points, count, cap.depths)) {
        return false;
    }
    shape_vertices(&cap);

    // Add the cap to the back half, and reversed to the front half.
    float protrusion = editor_protrusion(editor, chunk);
    uint32_t first = (uint32_t)editor->wedges.count;
    return shade_vertices(&cap) && add_side(&cap, false, first) &&
           flip_for_front(&cap, protrusion) &&
           add_side(&cap, true, protrusion > 0 ? first + count : first);
}
