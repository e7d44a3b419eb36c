#include "body/wounds/skin_surface.h"

#include "animation/skinning.h"

/// A triangle of the surface, and a point on it as shares of its second and third corners.
typedef struct TrianglePoint {
    int batch;
    const uint32_t *corners;
    float u, v;
    float distance;
} TrianglePoint;

bool skin_surface_pose(Simulation *sim, Actor *actor, SkinSurface *surface) {
    const Flesh *flesh = actor->flesh;
    *surface = (SkinSurface){flesh, ARENA_NEW(&sim->scratch, Vec3 *, flesh->batch_count)};
    for (int i = 0; surface->positions && i < flesh->batch_count; i++) {
        // A loose organ has no skin but its own.
        if (flesh->batches[i].inner && flesh->slices) continue;
        const GoreMesh *mesh = flesh->batches[i].mesh;
        surface->positions[i] = ARENA_NEW(&sim->scratch, Vec3, mesh->vertex_count);
        if (!surface->positions[i]) return false;
        skin_vertices(skinning_best_path(), mesh->vertices, mesh->vertex_count,
                      actor_skin(sim, actor), surface->positions[i], NULL);
    }
    return surface->positions != NULL;
}

static SkinPoint describe(const SkinSurface *surface, TrianglePoint hit) {
    const GoreVertex *vertices = surface->flesh->batches[hit.batch].mesh->vertices;
    const Vec3 *posed = surface->positions[hit.batch];
    const float shares[3] = {1 - hit.u - hit.v, hit.u, hit.v};
    SkinPoint point = {.distance = hit.distance, .bone = vertices[hit.corners[0]].bones[0]};
    for (int i = 0; i < 3; i++) {
        const GoreVertex *vertex = &vertices[hit.corners[i]];
        point.position = v3_add_scaled(point.position, posed[hit.corners[i]], shares[i]);
        point.body_position =
            v3_add_scaled(point.body_position, v3_from_public(vertex->position), shares[i]);
        point.body_normal =
            v3_add_scaled(point.body_normal, v3_from_public(vertex->normal), shares[i]);
        if (shares[i] > 0.5f) point.bone = vertex->bones[0];
    }
    Vec3 a = posed[hit.corners[0]];
    Vec3 across = v3_cross(v3_sub(posed[hit.corners[1]], a), v3_sub(posed[hit.corners[2]], a));
    point.normal = v3_direction(across, v3(0, 1, 0));
    point.body_normal = v3_direction(point.body_normal, v3(0, 0, 1));
    return point;
}

typedef struct Search {
    Vec3 origin, direction;
    float near, far;
    TrianglePoint first, last;
} Search;

typedef void TriangleTest(Search *search, TrianglePoint hit, Vec3 a, Vec3 b, Vec3 c);

static inline void visit(const SkinSurface *surface, TriangleTest *test, Search *search) {
    for (int i = 0; i < surface->flesh->batch_count; i++) {
        const FleshBatch *batch = &surface->flesh->batches[i];
        const Vec3 *posed = surface->positions[i];
        for (int r = 0; posed && r < batch->range_count; r++) {
            const uint32_t *corners = batch->mesh->indices + batch->ranges[r].first_index;
            const uint32_t *end = corners + batch->ranges[r].index_count;
            for (; corners < end; corners += 3) {
                test(search, (TrianglePoint){.batch = i, .corners = corners}, posed[corners[0]],
                     posed[corners[1]], posed[corners[2]]);
            }
        }
    }
}

/// Möller and Trumbore's test. cglm's has a fixed tolerance that loses small triangles.
static void test_ray(Search *search, TrianglePoint hit, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 ab = v3_sub(b, a), ac = v3_sub(c, a), offset = v3_sub(search->origin, a);
    Vec3 p = v3_cross(search->direction, ac);
    float determinant = v3_dot(ab, p);
    if (determinant == 0) return;
    hit.u = v3_dot(offset, p) / determinant;
    if (hit.u < 0 || hit.u > 1) return;
    Vec3 q = v3_cross(offset, ab);
    hit.v = v3_dot(search->direction, q) / determinant;
    hit.distance = v3_dot(ac, q) / determinant;
    if (hit.v < 0 || hit.u + hit.v > 1) return;
    if (!(hit.distance >= search->near && hit.distance <= search->far)) return;
    if (!search->first.corners || hit.distance < search->first.distance) search->first = hit;
    if (!search->last.corners || hit.distance > search->last.distance) search->last = hit;
}

/// Drops the point onto the triangle's plane and pulls it inside the edges. Beyond an edge that is
/// not quite the nearest point, but a neighbouring triangle then has a nearer one.
static void test_distance(Search *search, TrianglePoint hit, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 ab = v3_sub(b, a), ac = v3_sub(c, a), offset = v3_sub(search->origin, a);
    Vec3 normal = v3_cross(ab, ac);
    float area = v3_length_squared(normal);
    if (area == 0) return;
    hit.u = fmaxf(v3_dot(v3_cross(offset, ac), normal) / area, 0);
    hit.v = fmaxf(v3_dot(v3_cross(ab, offset), normal) / area, 0);
    float excess = fmaxf(hit.u + hit.v, 1);
    hit.u /= excess;
    hit.v /= excess;
    hit.distance = v3_distance(offset, v3_add_scaled(v3_scale(ab, hit.u), ac, hit.v));
    if (!search->first.corners || hit.distance < search->first.distance) search->first = hit;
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
    visit(surface, test_distance, &search);
    if (search.first.corners) *nearest = describe(surface, search.first);
    return search.first.corners != NULL;
}
