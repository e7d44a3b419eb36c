#include "effects/surface/box_clipping.h"

/// Sutherland-Hodgman clipping: keeps what is on the `side` (1 or -1) of `limit` along `axis`.
static ClippedPolygon clip_polygon(const ClippedPolygon *polygon, int axis, float limit,
                                   float side) {
    ClippedPolygon kept = {0};
    for (int i = 0; i < polygon->count && kept.count < MOST_CLIPPED_CORNERS; i++) {
        const ClippedCorner *here = &polygon->corners[i];
        const ClippedCorner *next = &polygon->corners[(i + 1) % polygon->count];
        bool here_kept = side * (here->position.raw[axis] - limit) >= 0;
        if (here_kept) kept.corners[kept.count++] = *here;
        if (here_kept == (side * (next->position.raw[axis] - limit) >= 0)) continue;
        // Always from the inside out, so that two triangles agree about the edge they share.
        const ClippedCorner *in = here_kept ? here : next, *out = here_kept ? next : here;
        float share =
            (limit - in->position.raw[axis]) / (out->position.raw[axis] - in->position.raw[axis]);
        ClippedCorner cut = {v3_lerp(in->position, out->position, share),
                             v3_lerp(in->normal, out->normal, share)};
        cut.position.raw[axis] = limit;
        if (kept.count < MOST_CLIPPED_CORNERS) kept.corners[kept.count++] = cut;
    }
    return kept;
}

bool triangle_clip_to_box(ClippedPolygon *polygon, Bounds bounds, Vec3 facing, float least_facing) {
    Vec3 a = polygon->corners[0].position, b = polygon->corners[1].position,
         c = polygon->corners[2].position;
    Vec3 low = v3_min(a, v3_min(b, c)), high = v3_max(a, v3_max(b, c));
    for (int axis = 0; axis < 3; axis++) {
        if (low.raw[axis] > bounds.high.raw[axis] || high.raw[axis] < bounds.low.raw[axis])
            return false;
    }
    Vec3 normal = v3_direction(v3_cross(v3_sub(b, a), v3_sub(c, a)), v3(0, 0, 0));
    if (v3_dot(normal, facing) < least_facing) return false;
    polygon->count = 3;
    for (int axis = 0; axis < 3; axis++) {
        *polygon = clip_polygon(polygon, axis, bounds.low.raw[axis], 1);
        *polygon = clip_polygon(polygon, axis, bounds.high.raw[axis], -1);
    }
    return polygon->count >= 3;
}
