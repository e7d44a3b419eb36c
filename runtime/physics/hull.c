// Convex hulls by Quickhull, with a cap on the number of corners.
//
// It starts from a tetrahedron. Each point outside the hull is assigned to a face that it is above.
// The furthest of them becomes a corner: the faces that it sees are removed, and their horizon is
// joined to it. This repeats until no point is outside or the hull is full, so the corners that are
// left out are those that matter least. Points are snapped to an integer grid first, so every side
// test is exact and the hull stays convex.
#include "physics/hull.h"

#include "base/math.h"

enum {
    MAX_FACES = 2 * HULL_MAX_POINTS - 4,
    GRID_CELLS = 1 << 19, ///< Across the points; a determinant of such numbers fits 64 bits.
    NO_FACE = -1,
};

static const float MIN_THICKNESS_METRES = 0.001f;
/// Keeps a huge flat hull many grid cells thick.
static const float MIN_THICKNESS_OF_SIZE = 1e-4f;
/// A point nearer to the hull than this is rounding noise, and not a corner.
static const float NOISE_CELLS = 3;

typedef struct Candidate {
    Vec3 point;
    int32_t cell[3];
    int face;     ///< A face that it lies outside.
    float height; ///< Above that face, in cells.
} Candidate;

typedef struct Face {
    uint8_t corners[3]; ///< Counter-clockwise from outside.
    bool used;
    uint64_t corner_bits;
    int64_t normal[3], offset;
    float inverse_length;
} Face;

typedef struct Builder {
    Candidate *candidates; ///< The points that are still outside.
    int candidate_count;
    Candidate corners[HULL_MAX_POINTS];
    int corner_count;
    Face faces[MAX_FACES];
} Builder;

/// Four extreme points of the input, the axes that they give, longest first, and the widths.
typedef struct Simplex {
    int corners[4];
    Vec3 axes[3];
    float widths[3];
} Simplex;

/// The point furthest from the point, line or plane through `origin` along the first `rank` axes.
static int furthest(const Candidate *points, int count, Vec3 origin, const Vec3 *axes, int rank,
                    Vec3 *away) {
    int best = 0;
    float max_squared = -1;
    *away = v3(0, 0, 0);
    for (int i = 0; i < count; i++) {
        Vec3 offset = v3_sub(points[i].point, origin);
        for (int a = 0; a < rank; a++)
            offset = v3_add_scaled(offset, axes[a], -v3_dot(offset, axes[a]));
        if (v3_length_squared(offset) <= max_squared) continue;
        max_squared = v3_length_squared(offset);
        *away = offset;
        best = i;
    }
    return best;
}

static Simplex find_simplex(const Candidate *points, int count) {
    Simplex simplex = {0};
    Vec3 away;
    simplex.corners[0] = furthest(points, count, points[0].point, NULL, 0, &away);
    Vec3 origin = points[simplex.corners[0]].point;
    for (int a = 0; a < 3; a++) {
        simplex.corners[a + 1] = furthest(points, count, origin, simplex.axes, a, &away);
        simplex.widths[a] = v3_length(away);
        if (a == 0) simplex.axes[0] = v3_direction(away, v3(1, 0, 0));
        if (a != 1) continue;
        simplex.axes[2] =
            v3_direction(v3_cross(simplex.axes[0], away), v3_perpendicular(simplex.axes[0]));
        simplex.axes[1] = v3_cross(simplex.axes[2], simplex.axes[0]);
    }
    return simplex;
}

/// Doubles the points along each axis in which they have no thickness.
static bool thicken(Builder *builder, const GoreAllocator *allocator, Simplex *simplex) {
    float thickness = fmaxf(MIN_THICKNESS_METRES, simplex->widths[0] * MIN_THICKNESS_OF_SIZE);
    int original_count = builder->candidate_count;
    for (int a = 0; a < 3; a++) {
        if (simplex->widths[a] >= thickness / 2) continue;
        int count = builder->candidate_count;
        Candidate *points =
            memory_resize(allocator, builder->candidates, 2 * (size_t)count, sizeof *points);
        if (!points) return false;
        for (int i = 0; i < count; i++) {
            points[i].point = v3_add_scaled(points[i].point, simplex->axes[a], -thickness / 2);
            points[count + i].point = v3_add_scaled(points[i].point, simplex->axes[a], thickness);
        }
        builder->candidates = points;
        builder->candidate_count *= 2;
    }
    if (builder->candidate_count > original_count)
        *simplex = find_simplex(builder->candidates, builder->candidate_count);
    return true;
}

static void snap_to_grid(Builder *builder, const Simplex *simplex) {
    Vec3 origin = builder->candidates[simplex->corners[0]].point;
    float scale = GRID_CELLS / 2.0f / simplex->widths[0];
    for (int i = 0; i < builder->candidate_count; i++) {
        Candidate *candidate = &builder->candidates[i];
        Vec3 cell = v3_scale(v3_sub(candidate->point, origin), scale);
        for (int a = 0; a < 3; a++) candidate->cell[a] = (int32_t)lrintf(cell.raw[a]);
        candidate->face = NO_FACE;
    }
}

static int64_t face_height(const Face *face, const int32_t *cell) {
    return face->normal[0] * cell[0] + face->normal[1] * cell[1] + face->normal[2] * cell[2] -
           face->offset;
}

static Vec3 face_normal(const Face *face) {
    return v3((float)face->normal[0], (float)face->normal[1], (float)face->normal[2]);
}

static Face make_face(const Builder *builder, int first, int second, int third) {
    Face face = {.corners = {(uint8_t)first, (uint8_t)second, (uint8_t)third}, .used = true};
    const int32_t *a = builder->corners[first].cell, *b = builder->corners[second].cell,
                  *c = builder->corners[third].cell;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        face.normal[i] =
            (int64_t)(b[j] - a[j]) * (c[k] - a[k]) - (int64_t)(b[k] - a[k]) * (c[j] - a[j]);
    }
    face.corner_bits = 1ULL << first | 1ULL << second | 1ULL << third;
    face.offset = face_height(&face, a);
    face.inverse_length = 1 / fmaxf(v3_length(face_normal(&face)), 1);
    return face;
}

static void consider_face(const Builder *builder, int index, Candidate *candidate) {
    const Face *face = &builder->faces[index];
    float height = (float)face_height(face, candidate->cell) * face->inverse_length;
    if (!face->used || height <= candidate->height) return;
    candidate->height = height;
    candidate->face = index;
}

/// Gives each point whose face has gone to the new face that it is furthest above, or drops it.
/// Returns the point that is now furthest outside.
static int reassign(Builder *builder, const bool *removed, const int *new_faces, int new_count) {
    int kept = 0, best = 0;
    for (int i = 0; i < builder->candidate_count; i++) {
        Candidate candidate = builder->candidates[i];
        if (candidate.face == NO_FACE || removed[candidate.face]) {
            candidate.height = -INFINITY;
            for (int f = 0; f < new_count; f++) consider_face(builder, new_faces[f], &candidate);
            // A point that is level with a new face may yet be far above an old one.
            if (candidate.height >= 0 && candidate.height <= NOISE_CELLS)
                for (int f = 0; f < MAX_FACES; f++) consider_face(builder, f, &candidate);
            if (candidate.height <= 0) continue;
        }
        builder->candidates[kept] = candidate;
        if (candidate.height > builder->candidates[best].height) best = kept;
        kept++;
    }
    builder->candidate_count = kept;
    return best;
}

static int start_tetrahedron(Builder *builder, const Simplex *simplex) {
    for (int i = 0; i < 4; i++) builder->corners[i] = builder->candidates[simplex->corners[i]];
    builder->corner_count = 4;
    Face base = make_face(builder, 0, 1, 2);
    int b = face_height(&base, builder->corners[3].cell) > 0 ? 2 : 1, c = 3 - b;
    builder->faces[0] = make_face(builder, 0, b, c);
    builder->faces[1] = make_face(builder, b, 0, 3);
    builder->faces[2] = make_face(builder, c, b, 3);
    builder->faces[3] = make_face(builder, 0, c, 3);
    return reassign(builder, (bool[MAX_FACES]){0}, (int[]){0, 1, 2, 3}, 4);
}

/// Replaces the faces that a point sees with a cone from their horizon. Returns the next point to
/// add.
static int add_corner(Builder *builder, int index) {
    int apex = builder->corner_count++;
    builder->corners[apex] = builder->candidates[index];
    bool removed[MAX_FACES] = {0};
    uint64_t edges[HULL_MAX_POINTS] = {0}; // Bit b of edges[a]: a removed face ran from a to b.
    for (int f = 0; f < MAX_FACES; f++) {
        Face *face = &builder->faces[f];
        if (!face->used || face_height(face, builder->corners[apex].cell) < 0) continue;
        removed[f] = true;
        face->used = false;
        for (int e = 0; e < 3; e++) edges[face->corners[e]] |= 1ULL << face->corners[(e + 1) % 3];
    }
    // An edge is on the horizon if its reverse belongs to no removed face.
    int new_faces[MAX_FACES], new_count = 0, slot = 0;
    for (int a = 0; a < apex; a++) {
        for (uint64_t ends = edges[a]; ends; ends &= ends - 1) {
            int b = __builtin_ctzll(ends);
            if (edges[b] >> a & 1) continue;
            while (slot < MAX_FACES - 1 && builder->faces[slot].used) slot++;
            builder->faces[slot] = make_face(builder, a, b, apex);
            new_faces[new_count++] = slot;
        }
    }
    return reassign(builder, removed, new_faces, new_count);
}

/// The volume and the centroid, as sums over tetrahedra from one corner to each face.
static void measure_volume(const Builder *builder, Hull *hull) {
    Vec3 origin = builder->corners[0].point, moment = v3(0, 0, 0);
    float total = 0;
    for (int f = 0; f < MAX_FACES; f++) {
        const Face *face = &builder->faces[f];
        if (!face->used) continue;
        Vec3 edges[3];
        for (int e = 0; e < 3; e++)
            edges[e] = v3_sub(builder->corners[face->corners[e]].point, origin);
        float volume = fabsf(v3_dot(edges[0], v3_cross(edges[1], edges[2]))) / 6;
        moment = v3_add_scaled(moment, v3_add(v3_add(edges[0], edges[1]), edges[2]), volume / 4);
        total += volume;
    }
    hull->volume = total;
    hull->center = total > 0 ? v3_add_scaled(origin, moment, 1 / total) : origin;
}

static bool lies_on(const Builder *builder, const Face *face, const Face *larger) {
    for (int e = 0; e < 3; e++) {
        float height = (float)face_height(larger, builder->corners[face->corners[e]].cell);
        if (height * larger->inverse_length < -NOISE_CELLS) return false;
    }
    return v3_dot(face_normal(face), face_normal(larger)) > 0;
}

/// Whether a face adds nothing to the plane of a larger neighbour.
static bool is_redundant(const Builder *builder, const Face *face) {
    for (const Face *other = builder->faces; other < builder->faces + MAX_FACES; other++) {
        if (!(other->corner_bits & face->corner_bits)) continue;
        bool larger = other->inverse_length < face->inverse_length ||
                      (other->inverse_length == face->inverse_length && other < face);
        if (larger && other->used && lies_on(builder, face, other)) return true;
    }
    return false;
}

/// One plane for each flat side, moved out over the points that did not fit.
static int gather_planes(const Builder *builder, Plane *planes) {
    int count = 0;
    for (int f = 0; f < MAX_FACES; f++) {
        const Face *face = &builder->faces[f];
        if (!face->used || is_redundant(builder, face)) continue;
        Plane plane = {v3_direction(face_normal(face), v3(0, 1, 0)), -INFINITY};
        for (int e = 0; e < 3; e++)
            plane.offset = glm_max(plane.offset,
                                   v3_dot(plane.normal, builder->corners[face->corners[e]].point));
        for (int i = 0; i < builder->candidate_count; i++)
            plane.offset =
                glm_max(v3_dot(plane.normal, builder->candidates[i].point), plane.offset);
        planes[count++] = plane;
    }
    return count;
}

static bool finish(const Builder *builder, Arena *arena, Hull *hull) {
    uint64_t used = 0;
    for (int f = 0; f < MAX_FACES; f++)
        if (builder->faces[f].used) used |= builder->faces[f].corner_bits;
    Vec3 points[HULL_MAX_POINTS];
    for (int i = 0; i < builder->corner_count; i++)
        if (used >> i & 1) points[hull->point_count++] = builder->corners[i].point;
    Plane planes[MAX_FACES];
    hull->plane_count = gather_planes(builder, planes);
    hull->points = ARENA_COPY(arena, Vec3, points, hull->point_count);
    hull->planes = ARENA_COPY(arena, Plane, planes, hull->plane_count);
    measure_volume(builder, hull);
    for (int i = 0; i < hull->point_count; i++)
        hull->radius = glm_max(hull->radius, v3_distance(points[i], hull->center));
    for (int i = 0; i < builder->candidate_count; i++)
        hull->radius =
            glm_max(hull->radius, v3_distance(builder->candidates[i].point, hull->center));
    return hull->points && hull->planes;
}

bool hull_build(Arena *arena, const Vec3 *points, int count, Hull *hull) {
    *hull = (Hull){0};
    Builder builder = {.candidates = MEMORY_NEW(arena->allocator, Candidate, count + 1)};
    if (!builder.candidates) return false;
    for (int i = 0; i < count; i++)
        if (isfinite(4 * v3_length_squared(points[i])))
            builder.candidates[builder.candidate_count++].point = points[i];
    if (builder.candidate_count == 0) builder.candidate_count = 1;
    // Find four extreme points, and give a flat set some thickness.
    Simplex simplex = find_simplex(builder.candidates, builder.candidate_count);
    bool built = thicken(&builder, arena->allocator, &simplex);
    if (built) {
        simplex.widths[0] = fmaxf(simplex.widths[0], MIN_THICKNESS_METRES);
        snap_to_grid(&builder, &simplex);
        // Grow the hull from their tetrahedron, furthest point first.
        int next = start_tetrahedron(&builder, &simplex);
        while (builder.candidate_count > 0 && builder.candidates[next].height > NOISE_CELLS &&
               builder.corner_count < HULL_MAX_POINTS)
            next = add_corner(&builder, next);
        built = finish(&builder, arena, hull);
    }
    memory_free(arena->allocator, builder.candidates);
    return built;
}
