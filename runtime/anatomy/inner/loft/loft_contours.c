// Sections the skin with each station's plane, and casts spokes against the segments. A spoke
// counts the shells that it enters and leaves, so overlapping shells need no union.
#include "anatomy/inner/loft/loft_contours.h"

#include <stdlib.h>

/// Both triangles on an edge get the same bits, so outlines have no cracks.
static vec2s cross_edge(Vec3 below, Vec3 above, float y) {
    float t = (y - below.y) / (above.y - below.y);
    return (vec2s){{glm_lerp(below.x, above.x, t), glm_lerp(below.z, above.z, t)}};
}

static Segment section_triangle(const Vec3 *corners, float y, int triangle) {
    Segment segment = {.triangle = triangle};
    for (int i = 0; i < 3; i++) {
        Vec3 a = corners[i], b = corners[(i + 1) % 3];
        if (a.y < y && b.y >= y) segment.from = cross_edge(a, b, y);
        if (b.y < y && a.y >= y) segment.to = cross_edge(b, a, y);
    }
    return segment;
}

bool loft_find_contours(const GoreAllocator *allocator, const Loft *loft, const BodySurface *skin,
                        PartMask parts, SectionContour *contours) {
    float heights[LOFT_MAX_STATIONS];
    for (int i = 0; i < loft->station_count; i++) heights[i] = loft_station_y(loft, i);
    float base = v3_dot(loft->origin, loft->axis), per_metre = 1 / loft_station_y(loft, 1);
    for (int triangle = 0; triangle < skin->triangle_count; triangle++) {
        if (!(skin->triangle_parts[triangle] & parts)) continue;
        const uint32_t *indices = skin->anatomy->mesh.indices + 3 * triangle;
        float y[3];
        for (int i = 0; i < 3; i++) y[i] = v3_dot(skin->positions[indices[i]], loft->axis) - base;
        float low = glm_min(y[0], glm_min(y[1], y[2])), high = glm_max(y[0], glm_max(y[1], y[2]));
        if (!(high >= 0 && low < loft->length)) continue;
        for (int station = (int)glm_max(low * per_metre, 0);
             station < loft->station_count && heights[station] <= high; station++) {
            if (heights[station] <= low) continue;
            Vec3 corners[3];
            for (int i = 0; i < 3; i++) {
                corners[i] = loft_from_body(loft, skin->positions[indices[i]]);
                corners[i].y = y[i];
            }
            if (!ARRAY_PUSH(allocator, &contours[station],
                            section_triangle(corners, heights[station], triangle)))
                return false;
        }
    }
    return true;
}

enum { MAX_CROSSINGS = 24 };

/// The nearest surfaces that a ray crosses, in order.
typedef struct Crossings {
    struct {
        float distance;
        bool leaves;
        int triangle;
    } items[MAX_CROSSINGS + 1];
    int count;
} Crossings;

static void add_crossing(Crossings *crossings, float distance, bool leaves, int triangle) {
    int slot = crossings->count;
    for (; slot > 0 && crossings->items[slot - 1].distance > distance; slot--)
        crossings->items[slot] = crossings->items[slot - 1];
    crossings->items[slot].distance = distance;
    crossings->items[slot].leaves = leaves;
    crossings->items[slot].triangle = triangle;
    if (crossings->count < MAX_CROSSINGS) crossings->count++;
}

/// With `hollow`, a gap between two stretches of flesh does not count as open air.
static SpokeHit read_crossings(const Crossings *crossings, bool hollow) {
    SpokeHit hit = {.triangle = -1};
    int shells_left = 0, most_left = 0;
    for (int i = 0; i < crossings->count; i++) {
        shells_left += crossings->items[i].leaves ? 1 : -1;
        if (!crossings->items[i].leaves) continue;
        if (hit.triangle < 0) {
            hit.inner = crossings->items[i].distance;
            hit.triangle = crossings->items[i].triangle;
        }
        if (shells_left > most_left || (hollow && shells_left == most_left))
            hit.outer = crossings->items[i].distance;
        if (shells_left > most_left) most_left = shells_left;
    }
    hit.enclosed = most_left > 0 || (hollow && hit.outer > 0);
    return hit;
}

int contour_cast_spokes(const SectionContour *contour, const Loft *loft, vec2s center,
                        bool has_mouth, SpokeHit *hits) {
    enum { LINES = LOFT_SPOKES / 2 };
    Crossings crossings[LOFT_SPOKES];
    for (int i = 0; i < LOFT_SPOKES; i++) crossings[i].count = 0;
    for (int i = 0; i < contour->count; i++) {
        const Segment *segment = &contour->items[i];
        vec2s from = glms_vec2_sub(segment->from, center), to = glms_vec2_sub(segment->to, center);
        for (int line = 0; line < LINES; line++) {
            vec2s direction = loft->spokes[line];
            float before = glms_vec2_cross(direction, from), after = glms_vec2_cross(direction, to);
            if ((before < 0) == (after < 0)) continue;
            float distance = glms_vec2_cross(from, to) / (after - before);
            add_crossing(&crossings[distance < 0 ? line + LINES : line], fabsf(distance),
                         (before < 0) != (distance < 0), segment->triangle);
        }
    }
    int enclosed = 0;
    for (int i = 0; i < LOFT_SPOKES; i++) {
        bool faces_front = abs(i - FRONT_SPOKE) <= 1;
        hits[i] = read_crossings(&crossings[i], has_mouth && faces_front);
        enclosed += hits[i].enclosed;
    }
    return enclosed;
}
