// Triangles that fill an outline.
//
// Every step is a combinatorial one that keeps the boundary, and geometry only chooses among steps.
// So the triangles' boundary is exactly the outline's loops, however tangled those are.
#pragma once

#include "anatomy/flesh/polygons/outline.h"

typedef struct Triangulation {
    Point2 *points; ///< The outline's, and then the interior ones.
    /// For each interior point, the two earlier points that it lies midway between.
    OutlineEdge *parents;
    int rim_count, point_count;
    int *corners; ///< Three for each triangle. Edge i runs from corner i to the triangle's next.
    int *twins;   ///< The same edge in the neighbouring triangle, or -1 on the outline.
    int corner_count;
} Triangulation;

/// Interior points are no closer than about `finest_spacing`. False if memory ran out.
bool triangulate(Arena *arena, const Outline *outline, double finest_spacing,
                 Triangulation *triangulation);

/// The first step: adds triangles between the points of one loop and its holes.
bool triangulation_clip_ears(Arena *arena, const Outline *outline, int loop,
                             Triangulation *triangulation);
