// Convex hulls for the chunks that a split leaves.
//
// A hull has planes, for ray tests, and points, for fitting collision shapes. Clipping adds the
// cutting plane to the planes, which is exact. The points become those on the kept side, plus the
// support points of the cut face in a few directions, which is approximate.
#include "anatomy/flesh/editor/chunk_editor.h"
#include "base/float4.h"

#include <string.h>

/// A plane that takes less than this share of a hull's radius off it leaves it whole.
static const float thinnest_share = 0.04f;
/// A clipped hull's planes reach a little beyond the points that it keeps.
static const float radius_slack = 1.1f;

/// A hull's cut face keeps its furthest point in this many directions.
enum { FACE_POINTS = 12, LANES = 4 };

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
        points[i] = extremes[i].lowest;
        points[count + i] = extremes[i].highest;
    }
    return 2 * count;
}

/// The points that are furthest along (x, y), and furthest against it. The lanes have no branch.
static void find_supports(const float *xs, const float *ys, int count, float x, float y,
                          int supports[2]) {
    Float4 greatest[2] = {_mm_set1_ps(-INFINITY), _mm_set1_ps(-INFINITY)}, places[2] = {0};
    for (int i = 0; i < count; i += LANES) {
        Float4 along = x * float4_load(xs + i) + y * float4_load(ys + i);
        for (int way = 0; way < 2; way++, along = -along) {
            // Places only grow, so the greater of the two is the later.
            Float4 further = _mm_cmpgt_ps(along, greatest[way]);
            places[way] = _mm_max_ps(places[way], _mm_and_ps(further, _mm_set1_ps((float)i)));
            greatest[way] = _mm_max_ps(along, greatest[way]);
        }
    }
    for (int way = 0; way < 2; way++) {
        int best = 0;
        for (int lane = 1; lane < LANES; lane++)
            best = greatest[way][lane] > greatest[way][best] ? lane : best;
        supports[way] = (int)places[way][best] + best;
    }
}

/// The cut face is the convex hull of the places where the plane crosses segments from a point
/// behind it to a point in front. Keeps the support points of those, in order round the face.
static void find_face(const Hull *hull, const float *distances, Plane plane, Vec3 *points) {
    Vec3 across = v3_perpendicular(plane.normal), up = v3_cross(plane.normal, across);
    // Each side's points, as x and y in the plane and distance from it.
    Vec3 sides[2][HULL_MAX_POINTS];
    int counts[2] = {0, 0}, count = 0;
    for (int i = 0; i < hull->point_count; i++) {
        int side = distances[i] > 0;
        sides[side][counts[side]++] =
            v3(v3_dot(hull->points[i], across), v3_dot(hull->points[i], up), distances[i]);
    }
    // The crossings, padded to a multiple of four with copies of the last.
    enum { MOST_CROSSINGS = HULL_MAX_POINTS * HULL_MAX_POINTS / 4 };
    float xs[MOST_CROSSINGS + LANES], ys[MOST_CROSSINGS + LANES];
    xs[0] = ys[0] = 0;
    for (const Vec3 *back = sides[0]; back < sides[0] + counts[0]; back++) {
        for (const Vec3 *front = sides[1]; front < sides[1] + counts[1]; front++, count++) {
            float t = back->z / (back->z - front->z);
            xs[count] = back->x + t * (front->x - back->x);
            ys[count] = back->y + t * (front->y - back->y);
        }
    }
    for (; count % LANES != 0; count++) xs[count] = xs[count - 1], ys[count] = ys[count - 1];
    // Cosines of the directions, which are 30 degrees apart.
    static const float cosines[FACE_POINTS] = {1,  0.866f,  0.5f,  0, -0.5f, -0.866f,
                                               -1, -0.866f, -0.5f, 0, 0.5f,  0.866f};
    Vec3 origin = v3_scale(plane.normal, plane.offset);
    for (int i = 0; i < FACE_POINTS / 2; i++) {
        int best[2];
        find_supports(xs, ys, count, cosines[i], cosines[(i + 3 * FACE_POINTS / 4) % FACE_POINTS],
                      best);
        for (int way = 0; way < 2; way++)
            points[i + way * FACE_POINTS / 2] =
                v3_add_scaled(v3_add_scaled(origin, across, xs[best[way]]), up, ys[best[way]]);
    }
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

/// A hull against a plane.
typedef struct HullSection {
    Plane plane;
    float distances[HULL_MAX_POINTS];
    float depths[2]; ///< How far the hull reaches behind, and in front.
    Vec3 face[FACE_POINTS];
} HullSection;

/// An estimate: in proportion to depth, but the shallower side is no more than a prism on the face.
static float volume_of_side(const Hull *hull, const HullSection *section, int side) {
    Vec3 twice_area = v3(0, 0, 0);
    for (int i = 2; i < FACE_POINTS; i++) {
        twice_area = v3_add(twice_area, v3_cross(v3_sub(section->face[i - 1], section->face[0]),
                                                 v3_sub(section->face[i], section->face[0])));
    }
    int shallower = section->depths[1] < section->depths[0];
    float mean_area = hull->volume / (section->depths[0] + section->depths[1]);
    float area = fmaxf(fminf(mean_area, v3_length(twice_area) / 2), thinnest_share * mean_area);
    float volume = area * section->depths[shallower];
    return side == shallower ? volume : hull->volume - volume;
}

/// The face, and as many of the side's points as fit, by choice those far from the face.
static int gather_points(const Hull *hull, const HullSection *section, int side, Vec3 *points) {
    for (float margin = 0;; margin += section->depths[side] / 8) {
        int count = 0;
        for (; count < FACE_POINTS; count++) points[count] = section->face[count];
        for (int i = 0; i < hull->point_count; i++) {
            if ((side ? 1.0f : -1.0f) * section->distances[i] > margin)
                points[count++] = hull->points[i];
        }
        if (count <= HULL_MAX_POINTS) return count;
    }
}

/// Adding the plane to the hull's own is exact, and much faster than wrapping the points anew.
static const Hull *clip(Arena *arena, const Hull *hull, const HullSection *section, int side) {
    Vec3 points[FACE_POINTS + HULL_MAX_POINTS];
    int count = gather_points(hull, section, side, points);
    Hull half = {
        .points = ARENA_COPY(arena, Vec3, points, count),
        .planes = ARENA_NEW(arena, Plane, hull->plane_count + 1),
        .point_count = count,
        .plane_count = hull->plane_count + 1,
        .volume = volume_of_side(hull, section, side),
    };
    if (!half.points || !half.planes) return NULL;
    Plane plane = section->plane;
    half.planes[0] = side ? (Plane){v3_negate(plane.normal), -plane.offset} : plane;
    memcpy(half.planes + 1, hull->planes, hull->plane_count * sizeof(Plane));
    for (int i = 0; i < count; i++) {
        int peers = i < FACE_POINTS ? FACE_POINTS : count - FACE_POINTS;
        float share = count > FACE_POINTS ? 0.5f : 1;
        half.center = v3_add_scaled(half.center, points[i], share / (float)peers);
    }
    for (int i = 0; i < count; i++) {
        half.radius = glm_max(half.radius, radius_slack * v3_distance(points[i], half.center));
    }
    return ARENA_COPY(arena, Hull, &half, 1);
}

static bool split_hull(ChunkEditor *editor, int index, int front, Plane plane) {
    ChunkHull whole = editor->hulls.items[index];
    const Hull *hull = whole.hull;
    HullSection section = {.plane =
                               editor->skin ? unpose(plane, &editor->skin[whole.bone]) : plane};
    for (int i = 0; i < hull->point_count; i++) {
        float distance = section.distances[i] = plane_distance(section.plane, hull->points[i]);
        section.depths[distance > 0] = glm_max(section.depths[distance > 0], fabsf(distance));
    }
    if (!(glm_min(section.depths[0], section.depths[1]) > thinnest_share * hull->radius)) {
        if (section.depths[1] > section.depths[0]) editor->hulls.items[index].chunk = front;
        return true;
    }
    find_face(hull, section.distances, section.plane, section.face);
    ChunkHull halves[2];
    for (int side = 0; side < 2; side++) {
        halves[side] = (ChunkHull){clip(&editor->store->arena, hull, &section, side), editor->store,
                                   side ? front : whole.chunk, whole.bone};
        if (!halves[side].hull) return false;
    }
    editor->hulls.items[index] = halves[0];
    return ARRAY_PUSH(editor->scratch->allocator, &editor->hulls, halves[1]);
}

bool editor_split_hulls(ChunkEditor *editor, int chunk, int front, Plane plane) {
    for (int i = 0, count = editor->hulls.count; i < count; i++) {
        if (editor->hulls.items[i].chunk != chunk) continue;
        if (!split_hull(editor, i, front, plane)) return false;
    }
    return true;
}

/// Wraps the support points in the 26 directions of a cube's faces, edges and corners.
bool editor_wrap_chunk(ChunkEditor *editor, int chunk) {
    static const float directions[][3] = {
        {1, 0, 0},  {0, 1, 0}, {0, 0, 1},  {1, 1, 0},  {1, -1, 0}, {1, 0, 1},   {1, 0, -1},
        {0, 1, -1}, {0, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, 1, 1},  {1, -1, -1},
    };
    const Chunk *solid = &editor->chunks.items[chunk];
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
    int count = extremes_list(extremes, COUNT_OF(extremes), points);
    Hull *hull = ARENA_NEW(&editor->store->arena, Hull, 1);
    if (!hull || !hull_build(&editor->store->arena, points, count, hull)) return false;
    int kept = 0;
    for (int i = 0; i < editor->hulls.count; i++) {
        ChunkHull other = editor->hulls.items[i];
        if (other.chunk != chunk) editor->hulls.items[kept++] = other;
    }
    editor->hulls.count = kept;
    ChunkHull wrap = {hull, editor->store, chunk, solid->bone};
    return ARRAY_PUSH(editor->scratch->allocator, &editor->hulls, wrap);
}

float editor_hull_volume(const ChunkEditor *editor, int chunk) {
    float volume = 0;
    for (int i = 0; i < editor->hulls.count; i++) {
        if (editor->hulls.items[i].chunk == chunk) volume += editor->hulls.items[i].hull->volume;
    }
    return volume;
}

bool editor_ensure_volume(ChunkEditor *editor, int chunk) {
    Chunk *solid = &editor->chunks.items[chunk];
    if (solid->container != chunk) return true;
    if (editor_hull_volume(editor, chunk) == 0 && !editor_wrap_chunk(editor, chunk)) return false;
    if (solid->open) solid->volume = editor_hull_volume(editor, chunk);
    return true;
}
