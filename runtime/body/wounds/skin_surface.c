#include "body/wounds/skin_surface.h"

#include "anatomy/flesh/skin_tree.h"
#include "animation/skinning.h"

/// A triangle of the surface, and a point on it as shares of its second and third corners.
typedef struct TrianglePoint {
    int batch;
    const uint32_t *corners;
    float u, v;
    float distance;
} TrianglePoint;

/// One of the two is set, or neither for a batch of innards.
typedef struct PosedBatch {
    Sphere *roots;   ///< For a batch with a tree, the bounds of each root.
    Vec3 *positions; ///< For any other, its mesh's vertices.
} PosedBatch;

bool skin_surface_pose(Simulation *sim, Actor *actor, SkinSurface *surface) {
    const Flesh *flesh = actor->flesh;
    const Mat4 *skin = actor_skin(sim, actor);
    *surface =
        (SkinSurface){flesh, skin, ARENA_NEW(&sim->scratch, PosedBatch, flesh->batch_count),
                      skin_greatest_stretch(skin, actor_anatomy(actor)->skeleton.bone_count)};
    for (int i = 0; surface->batches && i < flesh->batch_count; i++) {
        const FleshBatch *batch = &flesh->batches[i];
        PosedBatch *posed = &surface->batches[i];
        // A loose organ has no skin but its own.
        if (batch->inner && flesh->slices) continue;
        if (batch->tree) {
            posed->roots = ARENA_RAW(&sim->scratch, Sphere, batch->tree->root_count);
            if (!posed->roots) return false;
            for (int root = 0; root < batch->tree->root_count; root++)
                posed->roots[root] =
                    skin_node_bounds(&batch->tree->roots[root], skin, surface->stretch);
        } else {
            posed->positions = ARENA_RAW(&sim->scratch, Vec3, batch->mesh->vertex_count);
            if (!posed->positions) return false;
            skin_vertices(skinning_best_path(), batch->mesh->vertices, batch->mesh->vertex_count,
                          skin, posed->positions, NULL);
        }
    }
    return surface->batches != NULL;
}

static void pose_triangle(const SkinSurface *surface, TrianglePoint triangle, Vec3 posed[3]) {
    const GoreVertex *vertices = surface->flesh->batches[triangle.batch].mesh->vertices;
    SkinningPath path = skinning_best_path();
    for (int i = 0; i < 3; i++)
        skin_vertices(path, &vertices[triangle.corners[i]], 1, surface->skin, &posed[i], NULL);
}

static SkinPoint describe(const SkinSurface *surface, TrianglePoint hit) {
    const GoreVertex *vertices = surface->flesh->batches[hit.batch].mesh->vertices;
    Vec3 posed[3];
    pose_triangle(surface, hit, posed);
    const float shares[3] = {1 - hit.u - hit.v, hit.u, hit.v};
    SkinPoint point = {.distance = hit.distance, .bone = vertices[hit.corners[0]].bones[0]};
    for (int i = 0; i < 3; i++) {
        const GoreVertex *vertex = &vertices[hit.corners[i]];
        point.position = v3_add_scaled(point.position, posed[i], shares[i]);
        point.body_position =
            v3_add_scaled(point.body_position, v3_from_public(vertex->position), shares[i]);
        point.body_normal =
            v3_add_scaled(point.body_normal, v3_from_public(vertex->normal), shares[i]);
        if (shares[i] > 0.5f) point.bone = vertex->bones[0];
    }
    Vec3 a = posed[0];
    Vec3 across = v3_cross(v3_sub(posed[1], a), v3_sub(posed[2], a));
    point.normal = v3_direction(across, v3(0, 1, 0));
    point.body_normal = v3_direction(point.body_normal, v3(0, 0, 1));
    return point;
}

typedef struct Search {
    bool is_ray; ///< Otherwise it is for the point nearest to `origin`.
    Vec3 origin, direction;
    float far;
    TrianglePoint first, last;
} Search;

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
    if (!(hit.distance >= 0 && hit.distance <= search->far)) return;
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

static inline void test_triangle(Search *search, TrianglePoint hit, Vec3 a, Vec3 b, Vec3 c) {
    if (search->is_ray) {
        test_ray(search, hit, a, b, c);
    } else {
        test_distance(search, hit, a, b, c);
    }
}

/// How far the sphere's surface is from the search's point, or from its stretch of ray.
static float gap_to(const Search *search, Sphere sphere) {
    Vec3 offset = v3_sub(sphere.center, search->origin);
    if (search->is_ray) {
        float along = v3_dot(offset, search->direction) / v3_length_squared(search->direction);
        offset = v3_add_scaled(offset, search->direction, -glm_clamp(along, 0, search->far));
    }
    return v3_length(offset) - sphere.radius;
}

static bool may_improve(const Search *search, float gap) {
    return search->is_ray ? gap <= 0 : !search->first.corners || gap < search->first.distance;
}

/// A tree covers its whole mesh, of which a piece shows only some ranges.
static bool shows(const FleshBatch *batch, uint32_t index) {
    for (int i = 0; i < batch->range_count; i++) {
        if (index - batch->ranges[i].first_index < batch->ranges[i].index_count) return true;
    }
    return false;
}

/// Branch and bound, with the nearer child first.
// NOLINTNEXTLINE(misc-no-recursion): a tree's depth is bounded.
static void visit_node(const SkinSurface *surface, int index, const SkinNode *node,
                       Search *search) {
    const FleshBatch *batch = &surface->flesh->batches[index];
    if (node->children) {
        float gaps[2];
        for (int i = 0; i < 2; i++)
            gaps[i] = gap_to(search,
                             skin_node_bounds(&node->children[i], surface->skin, surface->stretch));
        for (int i = 0, child = gaps[1] < gaps[0]; i < 2; i++, child = !child) {
            if (may_improve(search, gaps[child]))
                visit_node(surface, index, &node->children[child], search);
        }
        return;
    }
    for (int i = 0; i < node->triangle_count; i++) {
        if (!shows(batch, node->triangles[i])) continue;
        TrianglePoint hit = {.batch = index, .corners = batch->mesh->indices + node->triangles[i]};
        Vec3 posed[3];
        pose_triangle(surface, hit, posed);
        test_triangle(search, hit, posed[0], posed[1], posed[2]);
    }
}

static void visit_tree(const SkinSurface *surface, int index, Search *search) {
    const SkinTree *tree = surface->flesh->batches[index].tree;
    const Sphere *roots = surface->batches[index].roots;
    // The nearest root goes first, since what it finds rules out most of the others.
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; !search->is_ray && i < tree->root_count; i++) {
        float distance = v3_distance(roots[i].center, search->origin);
        if (distance < least) least = distance, nearest = i;
    }
    for (int i = 0; i < tree->root_count; i++) {
        int root = (nearest + i) % tree->root_count;
        if (may_improve(search, gap_to(search, roots[root])))
            visit_node(surface, index, &tree->roots[root], search);
    }
}

static void visit(const SkinSurface *surface, Search *search) {
    for (int i = 0; i < surface->flesh->batch_count; i++) {
        const FleshBatch *batch = &surface->flesh->batches[i];
        const Vec3 *posed = surface->batches[i].positions;
        if (surface->batches[i].roots) visit_tree(surface, i, search);
        for (int r = 0; posed && r < batch->range_count; r++) {
            const uint32_t *corners = batch->mesh->indices + batch->ranges[r].first_index;
            const uint32_t *end = corners + batch->ranges[r].index_count;
            for (; corners < end; corners += 3) {
                test_triangle(search, (TrianglePoint){.batch = i, .corners = corners},
                              posed[corners[0]], posed[corners[1]], posed[corners[2]]);
            }
        }
    }
}

bool skin_surface_cross(const SkinSurface *surface, Vec3 origin, Vec3 direction, float near,
                        float far, SkinPoint *first, SkinPoint *last) {
    // Starting near the body keeps a far shot as precise as a close one.
    Search search = {.is_ray = true,
                     .origin = v3_add_scaled(origin, direction, near),
                     .direction = direction,
                     .far = far - near};
    visit(surface, &search);
    if (!search.first.corners) return false;
    search.first.distance += near;
    search.last.distance += near;
    *first = describe(surface, search.first);
    *last = describe(surface, search.last);
    return true;
}

bool skin_surface_nearest(const SkinSurface *surface, Vec3 point, SkinPoint *nearest) {
    Search search = {.origin = point};
    visit(surface, &search);
    if (search.first.corners) *nearest = describe(surface, search.first);
    return search.first.corners != NULL;
}
