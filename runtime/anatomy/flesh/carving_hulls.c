// Hulls for the chunks that a split leaves.
#include "anatomy/flesh/carving.h"

/// A plane that takes less than this share of a hull's radius off it leaves it whole.
static const float thinnest_share = 0.04f;

/// A hull's cut face keeps its furthest point each way along this many directions.
enum { FACE_DIRECTIONS = 6, FACE_POINTS = 2 * FACE_DIRECTIONS };

/// The points of a set that lie furthest each way along one direction.
typedef struct Extremes {
    Vec3 direction;
    float low, high;
    Vec3 lowest, highest;
} Extremes;

static Extremes extremes_along(Vec3 direction) {
    return (Extremes){.direction = direction, .low = INFINITY, .high = -INFINITY};
}

static void extremes_include(Extremes *extremes, int count, Vec3 point) {
    for (Extremes *each = extremes; each < extremes + count; each++) {
        float along = v3_dot(each->direction, point);
        if (along < each->low) each->low = along, each->lowest = point;
        if (along > each->high) each->high = along, each->highest = point;
    }
}

static int extremes_list(const Extremes *extremes, int count, Vec3 *points) {
    for (int i = 0; i < count; i++) {
        points[2 * i] = extremes[i].lowest;
        points[2 * i + 1] = extremes[i].highest;
    }
    return 2 * count;
}

static const Hull *build(Carving *carving, const Vec3 *points, int count) {
    Hull *hull = ARENA_NEW(&carving->store->arena, Hull, 1);
    return hull && hull_build(&carving->store->arena, points, count, hull) ? hull : NULL;
}

static void find_face(const Hull *hull, const float *distances, Vec3 normal, Vec3 *points) {
    Extremes face[FACE_DIRECTIONS];
    Vec3 across = v3_perpendicular(normal), up = v3_cross(normal, across);
    for (int i = 0; i < FACE_DIRECTIONS; i++) {
        float angle = PI * (float)i / FACE_DIRECTIONS;
        face[i] = extremes_along(v3_add_scaled(v3_scale(across, cosf(angle)), up, sinf(angle)));
    }
    for (int back = 0; back < hull->point_count; back++) {
        if (distances[back] > 0) continue;
        for (int front = 0; front < hull->point_count; front++) {
            if (distances[front] <= 0) continue;
            float t = distances[back] / (distances[back] - distances[front]);
            extremes_include(face, FACE_DIRECTIONS,
                             v3_lerp(hull->points[back], hull->points[front], t));
        }
    }
    extremes_list(face, FACE_DIRECTIONS, points);
}

/// The plane in the bind pose that `skin` carries onto `plane`.
static Plane unpose(Plane plane, const Mat4 *skin) {
    Vec3 normal =
        v3(v3_dot(plane.normal, m4_column(skin, 0)), v3_dot(plane.normal, m4_column(skin, 1)),
           v3_dot(plane.normal, m4_column(skin, 2)));
    float length = v3_length(normal), offset = -plane_distance(plane, m4_column(skin, 3));
    if (!(length > 1e-12f)) return (Plane){plane.normal, copysignf(INFINITY, offset)};
    return (Plane){v3_scale(normal, 1 / length), offset / length};
}

static bool split_hull(Carving *carving, int index, int front, Plane plane) {
    ChunkHull whole = carving->hulls.items[index];
    const Hull *hull = whole.hull;
    if (carving->skin) plane = unpose(plane, &carving->skin[whole.bone]);
    float distances[HULL_MAX_POINTS], low = INFINITY, high = -INFINITY;
    for (int i = 0; i < hull->point_count; i++) {
        distances[i] = plane_distance(plane, hull->points[i]);
        low = distances[i] < low ? distances[i] : low;
        high = distances[i] > high ? distances[i] : high;
    }
    if (!(high > thinnest_share * hull->radius && low < -thinnest_share * hull->radius)) {
        if (high > -low) carving->hulls.items[index].chunk = front;
        return true;
    }
    Vec3 points[FACE_POINTS + HULL_MAX_POINTS];
    find_face(hull, distances, plane.normal, points);
    ChunkHull halves[2];
    for (int side = 0; side < 2; side++) {
        int count = FACE_POINTS;
        for (int i = 0; i < hull->point_count; i++) {
            if ((distances[i] > 0) == side) points[count++] = hull->points[i];
        }
        halves[side] = (ChunkHull){build(carving, points, count), carving->store,
                                   side ? front : whole.chunk, whole.bone};
        if (!halves[side].hull) return false;
    }
    carving->hulls.items[index] = halves[0];
    return ARRAY_PUSH(carving->scratch->allocator, &carving->hulls, halves[1]);
}

bool carving_split_hulls(Carving *carving, int chunk, int front, Plane plane) {
    for (int i = 0, count = carving->hulls.count; i < count; i++) {
        if (carving->hulls.items[i].chunk != chunk) continue;
        if (!split_hull(carving, i, front, plane)) return false;
    }
    return true;
}

bool carving_wrap_chunk(Carving *carving, int chunk) {
    static const float directions[][3] = {
        {1, 0, 0},  {0, 1, 0}, {0, 0, 1},  {1, 1, 0},  {1, -1, 0}, {1, 0, 1},   {1, 0, -1},
        {0, 1, -1}, {0, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, 1, 1},  {1, -1, -1},
    };
    const Chunk *solid = &carving->chunks.items[chunk];
    if (solid->vertex_count == 0) return true;
    Extremes extremes[COUNT_OF(directions)];
    for (int i = 0; i < COUNT_OF(directions); i++) {
        extremes[i] = extremes_along(v3(directions[i][0], directions[i][1], directions[i][2]));
    }
    const GoreVertex *vertices = chunk_vertices(solid);
    for (uint32_t i = 0; i < solid->vertex_count; i++) {
        extremes_include(extremes, COUNT_OF(extremes), v3_from_public(vertices[i].position));
    }
    Vec3 points[2 * COUNT_OF(extremes)];
    const Hull *hull = build(carving, points, extremes_list(extremes, COUNT_OF(extremes), points));
    int kept = 0;
    for (int i = 0; i < carving->hulls.count; i++) {
        ChunkHull other = carving->hulls.items[i];
        if (other.chunk != chunk) carving->hulls.items[kept++] = other;
    }
    carving->hulls.count = kept;
    ChunkHull wrap = {hull, carving->store, chunk, solid->bone};
    return hull && ARRAY_PUSH(carving->scratch->allocator, &carving->hulls, wrap);
}

float carving_hull_volume(const Carving *carving, int chunk) {
    float volume = 0;
    for (int i = 0; i < carving->hulls.count; i++) {
        if (carving->hulls.items[i].chunk == chunk) volume += carving->hulls.items[i].hull->volume;
    }
    return volume;
}

bool carving_settle_volume(Carving *carving, int chunk) {
    Chunk *solid = &carving->chunks.items[chunk];
    if (solid->host != chunk) return true;
    if (carving_hull_volume(carving, chunk) == 0 && !carving_wrap_chunk(carving, chunk))
        return false;
    if (solid->open) solid->volume = carving_hull_volume(carving, chunk);
    return true;
}
