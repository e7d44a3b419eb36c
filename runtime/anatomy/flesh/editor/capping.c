// Closes both halves of a split chunk with the same uneven surface.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "anatomy/flesh/polygons/triangulation.h"

#include <string.h>

// Lengths on a human, in metres. Innards stand out by more than the flesh's bumps, so they show,
// and organs by more than bones, so that the brain shows in the skull.
static const float bump_height = 0.003f;
static const float bump_wavelength = 0.055f;
static const float bone_proud_length = 0.005f;
static const float organ_proud_length = 0.0065f;
static const float finest_flesh_spacing = 0.012f;
static const float finest_inner_spacing = 0.03f;

/// Bumps rise no faster than this from the skin, which keeps them inside it, or along an edge.
static const float steepest_bump = 0.25f;

typedef struct Cap {
    Carving *carving;
    const Stroke *stroke;
    int chunk;
    uint32_t *rim_corners; ///< One at each of the outline's points.
    float *rim_depths;
    Outline outline;
    Tessellation mesh;
    /// For each point of the mesh.
    GoreVertex *vertices;
    Vec3 *posed;
    float *depths;
} Cap;

float carving_proud_length(const Carving *carving, int chunk) {
    const Chunk *solid = &carving->chunks.items[chunk];
    if (!solid->inside || solid->host == chunk) return 0;
    const Inner *inners = carving->model->model.innards->items;
    bool organ = solid->inner != NO_INNER && inners[solid->inner].kind == INNER_ORGAN;
    return carving->model->size * (organ ? organ_proud_length : bone_proud_length);
}

/// Numbers the rim's points from 0, and gives the edges between them.
static int number_points(Cap *cap, const RimEdge *rim, int rim_count, OutlineEdge *edges) {
    const Corner *corners = cap->carving->corners.items;
    uint32_t low = UINT32_MAX, high = 0;
    for (int i = 0; i < 2 * rim_count; i++) {
        uint32_t point = corners[i % 2 ? rim[i / 2].to : rim[i / 2].from].point;
        low = point < low ? point : low;
        high = point > high ? point : high;
    }
    int *numbers = ARENA_NEW(cap->carving->scratch, int, high - low + 1); // From 1.
    if (!numbers) return -1;
    int count = 0;
    for (int i = 0; i < 2 * rim_count; i++) {
        uint32_t corner = i % 2 ? rim[i / 2].to : rim[i / 2].from;
        float depth = rim[i / 2].on_cap ? corners[corner].vertex->uv[0] : 0;
        int *number = &numbers[corners[corner].point - low];
        if (*number == 0) {
            cap->rim_corners[count] = corners[corner].point;
            cap->rim_depths[count] = depth;
            *number = ++count;
        }
        if (depth < cap->rim_depths[*number - 1]) cap->rim_depths[*number - 1] = depth;
        *(i % 2 ? &edges[i / 2].to : &edges[i / 2].from) = *number - 1;
    }
    return count;
}

static bool trace(Cap *cap, const RimEdge *rim, int rim_count) {
    Arena *scratch = cap->carving->scratch;
    OutlineEdge *edges = ARENA_NEW(scratch, OutlineEdge, rim_count);
    cap->rim_corners = ARENA_NEW(scratch, uint32_t, 2 * rim_count);
    cap->rim_depths = ARENA_NEW(scratch, float, 2 * rim_count);
    if (!edges || !cap->rim_corners || !cap->rim_depths) return false;
    int count = number_points(cap, rim, rim_count, edges);
    Point2 *points = count < 0 ? NULL : ARENA_NEW(scratch, Point2, count);
    if (!points) return false;
    const Corner *corners = cap->carving->corners.items;
    Vec3 across = v3_perpendicular(cap->stroke->normal), up = v3_cross(cap->stroke->normal, across);
    for (int i = 0; i < count; i++) {
        Vec3 offset = v3_sub(corners[cap->rim_corners[i]].posed, corners[rim[0].from].posed);
        points[i] = (Point2){v3_dot(offset, across), v3_dot(offset, up)};
    }
    return outline_trace(scratch, points, count, edges, rim_count, &cap->outline);
}

/// From -1 to 1. It depends on position alone, so the caps of overlapping shells agree.
static float bumpiness(Vec3 position, float size) {
    Vec3 phase = v3_scale(position, 2 * PI / (bump_wavelength * size));
    return 0.6f * sinf(v3_dot(phase, v3(0.62f, 0.45f, -0.64f))) +
           0.4f * sinf(v3_dot(phase, v3(-0.83f, 1.07f, -0.51f)));
}

static void shape_vertices(Cap *cap) {
    const Carving *carving = cap->carving;
    const Tessellation *mesh = &cap->mesh;
    for (int i = 0; i < mesh->rim_count; i++) {
        const Corner *corner = &carving->corners.items[cap->rim_corners[i]];
        cap->vertices[i] = *corner->vertex;
        cap->posed[i] = corner->posed;
        memset(cap->vertices[i].color, UINT8_MAX, sizeof cap->vertices[i].color);
        memset(cap->vertices[i].blood_masks, 0, sizeof cap->vertices[i].blood_masks);
    }
    for (int i = mesh->rim_count; i < mesh->point_count; i++) {
        OutlineEdge ends = mesh->parents[i - mesh->rim_count];
        cap->vertices[i] = vertex_blend(&cap->vertices[ends.from], &cap->vertices[ends.to], 0.5f);
        cap->posed[i] = v3_lerp(cap->posed[ends.from], cap->posed[ends.to], 0.5f);
    }
    float size = carving->model->size;
    bool flat = carving->chunks.items[cap->chunk].inside;
    for (int i = mesh->rim_count; i < mesh->point_count; i++) {
        OutlineEdge ends = mesh->parents[i - mesh->rim_count];
        float room = (float)sqrt(point2_distance_squared(mesh->points[i], mesh->points[ends.from]));
        if (!flat) {
            float height = fminf(bump_height * size, steepest_bump * fminf(room, cap->depths[i]));
            height *= bumpiness(v3_from_public(cap->vertices[i].position), size);
            cap->posed[i] = v3_add_scaled(cap->posed[i], cap->stroke->normal, height);
        }
        vertex_place(&cap->vertices[i], carving->skin, cap->posed[i]);
    }
}

static bool shade_vertices(Cap *cap) {
    const Tessellation *mesh = &cap->mesh;
    Vec3 *normals = ARENA_NEW(cap->carving->scratch, Vec3, mesh->point_count);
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
    overall = v3_direction(overall, cap->stroke->normal);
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
static bool turn_round(Cap *cap, float proud) {
    const Carving *carving = cap->carving;
    cap->vertices = ARENA_COPY(carving->scratch, GoreVertex, cap->vertices, cap->mesh.point_count);
    if (!cap->vertices) return false;
    for (int i = 0; i < cap->mesh.point_count; i++) {
        GoreVertex *vertex = &cap->vertices[i];
        vertex->normal = v3_to_public(v3_negate(v3_from_public(vertex->normal)));
        if (proud == 0) continue;
        if (i < cap->mesh.rim_count) {
            const Corner *rim = &carving->corners.items[++cap->rim_corners[i]];
            vertex->position = rim->vertex->position;
            cap->posed[i] = rim->posed;
        } else {
            cap->posed[i] = v3_add_scaled(cap->posed[i], cap->stroke->normal, -2 * proud);
            vertex_place(vertex, carving->skin, cap->posed[i]);
        }
    }
    return true;
}

static const GoreMaterial *cap_material(const Carving *carving, const Chunk *chunk) {
    if (!chunk->inside) return &flesh_cap_material;
    return chunk->inner == NO_INNER ? &marrow_cap_material
                                    : carving->model->cap_materials[chunk->inner];
}

/// `first_point` is the corner from which the cap's interior points are numbered.
static bool add_side(const Cap *cap, bool front, uint32_t first_point) {
    Carving *carving = cap->carving;
    const Tessellation *mesh = &cap->mesh;
    const Chunk *chunk = &carving->chunks.items[cap->chunk];
    int halves[2] = {cap->chunk, cap->stroke->fronts[cap->chunk]};
    Patch patch = {
        .kind = PATCH_CAP,
        .chunk = halves[front],
        .facing = cap->stroke->seam && !chunk->inside ? halves[!front] : NO_CHUNK,
        .range = {cap_material(carving, chunk), 0, (uint32_t)mesh->corner_count},
        .corners = ARENA_RAW(carving->scratch, uint32_t, mesh->corner_count),
        .stump = {.fresh = !cap->stroke->seam},
    };
    int first = carving->corners.count;
    if (!patch.corners ||
        !ARRAY_RESERVE(carving->scratch->allocator, &carving->corners, first + mesh->point_count)) {
        return false;
    }
    for (int i = 0; i < mesh->point_count; i++) {
        carving->corners.items[carving->corners.count++] = (Corner){
            .vertex = &cap->vertices[i],
            .posed = cap->posed[i],
            .point = i < mesh->rim_count ? cap->rim_corners[i] : first_point + i,
        };
    }
    for (int i = 0; i < mesh->corner_count; i++) {
        patch.corners[i] = first + mesh->corners[front ? mesh->corner_count - 1 - i : i];
    }
    return carving_add_patch(carving, patch);
}

bool carving_cap(Carving *carving, const Stroke *stroke, int chunk, const RimEdge *rim,
                 int rim_count) {
    Arena *scratch = carving->scratch;
    Cap cap = {.carving = carving, .stroke = stroke, .chunk = chunk};
    if (!trace(&cap, rim, rim_count)) return false;
    if (stroke->scattered) stroke->scattered[chunk] = outline_is_scattered(&cap.outline);
    if (cap.outline.loop_count == 0) return true;
    bool inside = carving->chunks.items[chunk].inside;
    float spacing = carving->model->size * (inside ? finest_inner_spacing : finest_flesh_spacing);
    if (!tessellate(scratch, &cap.outline, spacing, &cap.mesh)) return false;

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

    float proud = carving_proud_length(carving, chunk);
    uint32_t first = (uint32_t)carving->corners.count;
    return shade_vertices(&cap) && add_side(&cap, false, first) && turn_round(&cap, proud) &&
           add_side(&cap, true, proud > 0 ? first + count : first);
}
