#include "body/wounds/skin_surface.h"

#include "animation/skinning.h"

/// A triangle of the surface, and a point on it as shares of its second and third corners.
typedef struct Spot {
    int batch;
    const uint32_t *corners;
    float u, v;
    float distance;
} Spot;

bool skin_surface_pose(Stage *stage, Actor *actor, SkinSurface *surface) {
    const Flesh *flesh = actor->flesh;
    *surface = (SkinSurface){flesh, ARENA_NEW(&stage->scratch, Vec3 *, flesh->batch_count)};
    for (int i = 0; surface->positions && i < flesh->batch_count; i++) {
        // A loose organ has no skin but its own.
        if (flesh->batches[i].inner && flesh->slices) continue;
        const GoreMesh *mesh = flesh->batches[i].mesh;
        surface->positions[i] = ARENA_NEW(&stage->scratch, Vec3, mesh->vertex_count);
        if (!surface->positions[i]) return false;
        skin_vertices(skinning_best_path(), mesh->vertices, mesh->vertex_count,
                      actor_skin(stage, actor), surface->positions[i], NULL);
    }
    return surface->positions != NULL;
}

static SkinPoint describe(const SkinSurface *surface, Spot spot) {
    const GoreVertex *vertices = surface->flesh->batches[spot.batch].mesh->vertices;
    const Vec3 *posed = surface->positions[spot.batch];
    const float shares[3] = {1 - spot.u - spot.v, spot.u, spot.v};
    SkinPoint point = {.distance = spot.distance, .bone = vertices[spot.corners[0]].bones[0]};
    for (int i = 0; i < 3; i++) {
        const GoreVertex *vertex = &vertices[spot.corners[i]];
        point.position = v3_add_scaled(point.position, posed[spot.corners[i]], shares[i]);
        point.body_position =
            v3_add_scaled(point.body_position, v3_from_public(vertex->position), shares[i]);
        point.body_normal =
            v3_add_scaled(point.body_normal, v3_from_public(vertex->normal), shares[i]);
        if (shares[i] > 0.5f) point.bone = vertex->bones[0];
    }
    Vec3 a = posed[spot.corners[0]];
    Vec3 across = v3_cross(v3_sub(posed[spot.corners[1]], a), v3_sub(posed[spot.corners[2]], a));
    point.normal = v3_direction(across, v3(0, 1, 0));
    point.body_normal = v3_direction(point.body_normal, v3(0, 0, 1));
    return point;
}

typedef struct Search {
    Vec3 origin, direction;
    float near, far;
    Spot first, last;
} Search;

typedef void TriangleTest(Search *search, Spot spot, Vec3 a, Vec3 b, Vec3 c);

static inline void visit(const SkinSurface *surface, TriangleTest *test, Search *search) {
    for (int i = 0; i < surface->flesh->batch_count; i++) {
        const FleshBatch *batch = &surface->flesh->batches[i];
        const Vec3 *posed = surface->positions[i];
        for (int r = 0; posed && r < batch->range_count; r++) {
            const uint32_t *corners = batch->mesh->indices + batch->ranges[r].first_index;
            const uint32_t *end = corners + batch->ranges[r].index_count;
            for (; corners < end; corners += 3) {
                test(search, (Spot){.batch = i, .corners = corners}, posed[corners[0]],
                     posed[corners[1]], posed[corners[2]]);
            }
        }
    }
}

/// Möller and Trumbore's test. cglm's has a fixed tolerance that loses small triangles.
static void test_ray(Search *search, Spot spot, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 ab = v3_sub(b, a), ac = v3_sub(c, a), offset = v3_sub(search->origin, a);
    Vec3 p = v3_cross(search->direction, ac);
    float determinant = v3_dot(ab, p);
    if (determinant == 0) return;
    spot.u = v3_dot(offset, p) / determinant;
    if (spot.u < 0 || spot.u > 1) return;
    Vec3 q = v3_cross(offset, ab);
    spot.v = v3_dot(search->direction, q) / determinant;
    spot.distance = v3_dot(ac, q) / determinant;
    if (spot.v < 0 || spot.u + spot.v > 1) return;
    if (!(spot.distance >= search->near && spot.distance <= search->far)) return;
    if (!search->first.corners || spot.distance < search->first.distance) search->first = spot;
    if (!search->last.corners || spot.distance > search->last.distance) search->last = spot;
}

/// Drops the point onto the triangle's plane and pulls it inside the edges. Beyond an edge that is
/// not quite the nearest point, but a neighbouring triangle then has a nearer one.
static void test_nearness(Search *search, Spot spot, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 ab = v3_sub(b, a), ac = v3_sub(c, a), offset = v3_sub(search->origin, a);
    Vec3 normal = v3_cross(ab, ac);
    float area = v3_length_squared(normal);
    if (area == 0) return;
    spot.u = fmaxf(v3_dot(v3_cross(offset, ac), normal) / area, 0);
    spot.v = fmaxf(v3_dot(v3_cross(ab, offset), normal) / area, 0);
    float excess = fmaxf(spot.u + spot.v, 1);
    spot.u /= excess;
    spot.v /= excess;
    spot.distance = v3_distance(offset, v3_add_scaled(v3_scale(ab, spot.u), ac, spot.v));
    if (!search->first.corners || spot.distance < search->first.distance) search->first = spot;
}

bool skin_surface_cross(const SkinSurface *surface, Vec3 origin, Vec3 direction, float near,
                        float far, SkinPoint *first, SkinPoint *last) {
    // Starting near the body keeps a far shot as precise as a close one.
    Search search = {v3_add_scaled(origin, direction, near), direction, 0, far - near, {0}, {0}};
    visit(surface, test_ray, &search);
    if (!search.first.corners) return false;
    search.first.distance += near;
    search.last.distance += near;
    *first = describe(surface, search.first);
    *last = describe(surface, search.last);
    return true;
}

bool skin_surface_nearest(const SkinSurface *surface, Vec3 point, SkinPoint *nearest) {
    Search search = {.origin = point};
    visit(surface, test_nearness, &search);
    if (search.first.corners) *nearest = describe(surface, search.first);
    return search.first.corners != NULL;
}
