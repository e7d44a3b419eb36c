// Modelling tools. Each adds one closed, manifold shell to a growing mesh.
#pragma once

#include "anatomy/inner/influences.h"
#include "base/array.h"
#include "base/math.h"

enum { NO_HULL = -1, SCULPT_MAX_HULLS = 3 };

typedef struct SculptVertex {
    Vec3 position;
    Vec3 color;
    int hull; ///< Which of its owner's hit hulls wraps it, or NO_HULL.
    Influences skin;
} SculptVertex;

/// When memory runs out, `failed` is set and the tools do nothing, so one check is enough.
typedef struct Sculpt {
    const GoreAllocator *allocator;
    ARRAY(SculptVertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(int) shell_ends; ///< The index count after each shell.
    bool failed;

    // These apply to the shells that follow.
    Vec3 tint;
    int hull;
    bool mirrored; ///< Negates x, so that a left shape makes the right one.
} Sculpt;

/// Clears the tint, the hull and mirroring.
void sculpt_reset_style(Sculpt *sculpt);
void sculpt_free(Sculpt *sculpt);

/// Rings of `sides` points, joined in order. An end is drawn to its pole, or else closed flat.
typedef struct Rings {
    int count, sides;
    bool first_pole, last_pole;
} Rings;

/// Adds the vertices of a shell for the caller to place: first pole, rings, last pole. Null if
/// memory ran out; otherwise sculpt_close must follow.
SculptVertex *sculpt_open(Sculpt *sculpt, Rings rings);
void sculpt_close(Sculpt *sculpt, Rings rings);
/// Places a vertex. `shadow` darkens it, from 0 in the open to 1 deep in a hollow.
void sculpt_place(SculptVertex *vertex, Vec3 position, float shadow);

/// An elliptical cross-section. The first or last of a sweep may have no size, to end in a point.
typedef struct Knot {
    float x, y, z;
    float width, depth; ///< Half extents.
    float shadow;
} Knot;

typedef struct Sweep {
    int sides;
    int steps;   ///< Rings from one knot to the next, along a spline; 0 means 1.
    Vec3 across; ///< The direction of the first knot's width; zero means X.
    Vec3 normal; ///< Keeps every ring at right angles to this; zero lets them follow the path.
} Sweep;

void sculpt_sweep(Sculpt *sculpt, const Knot *knots, int count, Sweep sweep);
#define SCULPT_SWEEP(sculpt, knots, ...)                                                           \
    sculpt_sweep(sculpt, knots, COUNT_OF(knots), (Sweep){__VA_ARGS__})

/// An ellipsoid with its poles along Y.
void sculpt_ball(Sculpt *sculpt, Vec3 center, Vec3 radii, int sides);

typedef struct PlatePoint {
    float x, y, z;
    float thickness, shadow;
} PlatePoint;

/// A curved sheet through `rows` rows of `columns` points; at least two of each.
void sculpt_plate(Sculpt *sculpt, const PlatePoint *points, int rows, int columns);

/// Winds every shell outwards. Fitting can turn a small one over, so this comes after it.
void sculpt_orient(Sculpt *sculpt);
/// The volume that a run of the indices encloses; negative if they are wound inwards.
float sculpt_volume(const Sculpt *sculpt, int first_index, int index_count);
