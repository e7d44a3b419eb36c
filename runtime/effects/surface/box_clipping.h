// Trimming the level's triangles to what a stain or a decal covers.
#pragma once

#include "base/math.h"

enum { MOST_CLIPPED_CORNERS = 3 + 6 };

typedef struct ClippedCorner {
    Vec3 position, normal;
} ClippedCorner;

typedef struct ClippedPolygon {
    ClippedCorner corners[MOST_CLIPPED_CORNERS];
    int count;
} ClippedPolygon;

/// Keeps the part of a triangle, given as the first three corners, that is inside `bounds`. False
/// if there is none, or if the cosine between its normal and `facing` is below `least_facing`.
bool triangle_clip_to_box(ClippedPolygon *polygon, Bounds bounds, Vec3 facing, float least_facing);

/// Corner `index` of the triangles that fan out from its first corner.
static inline ClippedCorner clipped_fan_corner(const ClippedPolygon *polygon, int index) {
    return polygon->corners[index % 3 ? index / 3 + index % 3 : 0];
}
