// A top-down tree of oriented boxes over points on the surface, as in Gottschalk's OBBTree, split
// where that leaves the least volume. It is grown to its full depth and then pruned, since a first
// split of a table or a cup often gains nothing by itself.
#include "assets/box_fitting.h"

#include "base/math.h"
#include "base/principal_axes.h"

enum { SURFACE_SAMPLES = 2048, MOST_CORNERS = 4096, BINS = 16, DEPTH = 4 };
_Static_assert(1 << DEPTH == COMPOUND_MAX_BOXES, "a full tree's leaves fill a compound");

/// A box is split if its halves have less than this share of its volume.
static const float worthwhile_share = 0.9f;
/// Other axes, or a split off the middle, must leave less than this share of the volume.
static const float preference = 0.93f;
/// No box counts as thinner than this share of the whole mesh's diagonal.
static const float thinnest_share = 0.01f;
/// A mesh is a ball if all its points are at least this share as far out as the furthest.
static const float ball_share = 0.88f;

typedef struct Points {
    Vec3 *items;
    int count;
} Points;

typedef struct Fitting {
    Arena scratch;
    float thinnest;
    float overlap; ///< Points this near to a split go to both sides, so that no gap opens.
    FittedShape *fitted;
    bool out_of_memory;
} Fitting;

static float triangle_at(const GoreMesh *mesh, uint32_t first, Vec3 corners[3]) {
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = v3_from_public(mesh->vertices[mesh->indices[first + i]].position);
    return v3_length(v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]))) / 2;
}

/// Sets the area and the centre of mass, as of a shell.
static void measure_shell(const GoreMesh *mesh, FittedShape *fitted) {
    Vec3 corners[3], moment = v3(0, 0, 0);
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        float area = triangle_at(mesh, i, corners);
        fitted->area += area;
        moment =
            v3_add_scaled(moment, v3_add(corners[0], v3_add(corners[1], corners[2])), area / 3);
    }
    fitted->center.position = fitted->area > 0 ? v3_scale(moment, 1 / fitted->area)
                                               : v3_from_public(mesh->vertices[0].position);
}

/// The mesh's vertices, and points spread over it by area with Roberts's R2 sequence.
static Points sample_surface(Arena *arena, const GoreMesh *mesh, float area) {
    Points points = {ARENA_RAW(arena, Vec3, MOST_CORNERS + SURFACE_SAMPLES), 0};
    if (!points.items) return points;
    for (uint32_t i = 0; i < mesh->vertex_count; i += 1 + mesh->vertex_count / MOST_CORNERS)
        points.items[points.count++] = v3_from_public(mesh->vertices[i].position);
    float passed = 0;
    int made = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        Vec3 corners[3];
        passed += triangle_at(mesh, i, corners);
        for (; made < SURFACE_SAMPLES && ((float)made + 0.5f) * area < passed * SURFACE_SAMPLES;
             made++) {
            float u = fmodf((float)made * 0.7548777f, 1), v = fmodf((float)made * 0.5698403f, 1);
            if (u + v > 1) u = 1 - u, v = 1 - v;
            points.items[points.count++] = v3_add_scaled(v3_lerp(corners[0], corners[1], u),
                                                         v3_sub(corners[2], corners[0]), v);
        }
    }
    return points;
}

static Bounds bounds_along(Points points, Quat axes) {
    Bounds bounds = bounds_empty();
    for (int i = 0; i < points.count; i++)
        bounds = bounds_include(bounds, quat_rotate(quat_inverse(axes), points.items[i]));
    return bounds;
}

static float volume_of(const Fitting *fitting, Bounds bounds) {
    if (bounds.low.x > bounds.high.x) return 0;
    Vec3 size = glms_vec3_adds(v3_sub(bounds.high, bounds.low), fitting->thinnest);
    return size.x * size.y * size.z;
}

/// `inherited`, or the points' principal axes if those give a smaller box.
static Quat choose_axes(const Fitting *fitting, Points points, Quat inherited) {
    Vec3 mean = v3(0, 0, 0), covariance[3] = {0};
    for (int i = 0; i < points.count; i++)
        mean = v3_add_scaled(mean, points.items[i], 1 / (float)points.count);
    for (int i = 0; i < points.count; i++) {
        Vec3 offset = v3_sub(points.items[i], mean);
        for (int row = 0; row < 3; row++)
            covariance[row] = v3_add_scaled(covariance[row], offset, offset.raw[row]);
    }
    Quat own = principal_axes(covariance);
    return volume_of(fitting, bounds_along(points, own)) <
                   preference * volume_of(fitting, bounds_along(points, inherited))
               ? own
               : inherited;
}

/// Binned search, as for a bounding-volume hierarchy. The middle of the longest side wins ties.
static Plane choose_split(const Fitting *fitting, Points points, Quat axes, Bounds bounds) {
    Vec3 size = glms_vec3_adds(v3_sub(bounds.high, bounds.low), fitting->thinnest);
    Bounds bins[3][BINS];
    for (int i = 0; i < 3 * BINS; i++) bins[i / BINS][i % BINS] = bounds_empty();
    for (int i = 0; i < points.count; i++) {
        Vec3 point = quat_rotate(quat_inverse(axes), points.items[i]);
        for (int axis = 0; axis < 3; axis++) {
            float share = (point.raw[axis] - bounds.low.raw[axis]) / size.raw[axis];
            Bounds *bin = &bins[axis][(int)fminf(fmaxf(share * BINS, 0), BINS - 1)];
            *bin = bounds_include(*bin, point);
        }
    }
    Plane best = {0};
    float least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        for (int split = 1; split < BINS; split++) {
            Bounds sides[2] = {bounds_empty(), bounds_empty()};
            for (int bin = 0; bin < BINS; bin++) {
                Bounds *side = &sides[bin >= split];
                *side = (Bounds){v3_min(side->low, bins[axis][bin].low),
                                 v3_max(side->high, bins[axis][bin].high)};
            }
            bool is_default = split == BINS / 2 && size.raw[axis] == glms_vec3_max(size);
            float cost = (volume_of(fitting, sides[0]) + volume_of(fitting, sides[1])) *
                         (is_default ? preference : 1);
            if (!(cost < least)) continue;
            least = cost;
            best = (Plane){quat_rotate(axes, v3(axis == 0, axis == 1, axis == 2)),
                           bounds.low.raw[axis] + size.raw[axis] * (float)split / BINS};
        }
    }
    return best;
}

static Points points_beside(Fitting *fitting, Points points, Plane plane, float side) {
    Points kept = {ARENA_RAW(&fitting->scratch, Vec3, points.count), 0};
    fitting->out_of_memory |= !kept.items;
    bool any_own = false;
    for (int i = 0; kept.items && i < points.count; i++) {
        float distance = side * plane_distance(plane, points.items[i]);
        any_own |= side > 0 ? distance >= 0 : distance > 0;
        if (distance > -fitting->overlap) kept.items[kept.count++] = points.items[i];
    }
    if (!any_own) kept.count = 0;
    return kept;
}

/// Appends the boxes for `points`, and returns their volume.
// NOLINTNEXTLINE(misc-no-recursion): it goes DEPTH deep.
static float fit_boxes(Fitting *fitting, Points points, Quat inherited, int depth) {
    FittedShape *fitted = fitting->fitted;
    if (points.count == 0) return 0;
    Quat axes = choose_axes(fitting, points, inherited);
    Bounds bounds = bounds_along(points, axes);
    float volume = volume_of(fitting, bounds);
    int first = fitted->box_count;
    if (depth < DEPTH) {
        Plane plane = choose_split(fitting, points, axes, bounds);
        float halves =
            fit_boxes(fitting, points_beside(fitting, points, plane, 1), axes, depth + 1);
        halves += fit_boxes(fitting, points_beside(fitting, points, plane, -1), axes, depth + 1);
        if (fitted->box_count > first && halves < worthwhile_share * volume) return halves;
    }
    Rigid pose = {axes, quat_rotate(axes, bounds_center(bounds))};
    fitted->boxes[first] = (ChildBox){rigid_multiply(rigid_inverse(fitted->center), pose),
                                      v3_scale(v3_sub(bounds.high, bounds.low), 0.5f)};
    fitted->box_count = first + 1;
    return volume;
}

static float ball_radius(Points points, Vec3 center) {
    float nearest = INFINITY, furthest = 0;
    for (int i = 0; i < points.count; i++) {
        nearest = fminf(nearest, v3_distance(points.items[i], center));
        furthest = fmaxf(furthest, v3_distance(points.items[i], center));
    }
    return nearest > ball_share * furthest ? furthest : 0;
}

bool box_fitting_fit(Arena *arena, const GoreMesh *mesh, FittedShape *fitted) {
    const float smallest = 1e-6f; // In the mesh's units.
    *fitted = (FittedShape){0};
    measure_shell(mesh, fitted);
    Fitting fitting = {.scratch = {.allocator = arena->allocator},
                       .overlap = sqrtf(fitted->area / SURFACE_SAMPLES) / 4,
                       .fitted = fitted};
    Points points = sample_surface(&fitting.scratch, mesh, fitted->area);
    bool has_memory = points.items && hull_build(arena, points.items, points.count, &fitted->hull);
    if (has_memory) {
        Bounds bounds = bounds_along(points, quat_identity());
        fitting.thinnest = fmaxf(thinnest_share * v3_distance(bounds.low, bounds.high), smallest);
        fitted->center.rotation = choose_axes(&fitting, points, quat_identity());
        fitted->ball_radius = ball_radius(points, fitted->center.position);
        fit_boxes(&fitting, points, fitted->center.rotation, 0);
    }
    arena_free(&fitting.scratch);
    return has_memory && !fitting.out_of_memory;
}
