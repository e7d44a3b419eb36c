// Procedural modelling: sweeps, ellipsoids and plates. Each adds one closed, manifold shell to a
// growing mesh.
#pragma once

#include "anatomy/inner/influences.h"
#include "base/array.h"
#include "base/math.h"

enum { NO_HULL = -1, SHELL_MAX_HULLS = 3 };

typedef struct ShellVertex {
    Vec3 position;
    Vec3 color;
    float uv[2];
    int hull; ///< Which of its owner's hit hulls wraps it, or NO_HULL.
    Influences skin;
} ShellVertex;

/// When memory runs out, `failed` is set and the tools do nothing, so one check is enough.
typedef struct ShellBuilder {
    const GoreAllocator *allocator;
    ARRAY(ShellVertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(int) shell_ends; ///< The index count after each shell.
    bool failed;

    // These apply to the shells that follow.
    Vec3 tint;
    int hull;
    bool mirrored; ///< Negates x, so that a left shape makes the right one.
} ShellBuilder;

/// Clears the tint, the hull and mirroring.
void shell_reset_style(ShellBuilder *shells);
void shell_free(ShellBuilder *shells);

/// Rings of `sides` points, joined in order. An end is drawn to its pole, or else closed flat.
typedef struct Rings {
    int count, sides;
    bool first_pole, last_pole;
} Rings;

/// Adds the vertices of a shell for the caller to place: first pole, rings, last pole. Null if
/// memory ran out; otherwise shell_end must follow.
ShellVertex *shell_begin(ShellBuilder *shells, Rings rings);
void shell_end(ShellBuilder *shells, Rings rings);
/// Places a vertex. `shadow` darkens it, from 0 in the open to 1 deep in a hollow.
void shell_place(ShellVertex *vertex, Vec3 position, float shadow);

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

void shell_sweep(ShellBuilder *shells, const Knot *knots, int count, Sweep sweep);
#define SHELL_SWEEP(shells, knots, ...)                                                            \
    shell_sweep(shells, knots, COUNT_OF(knots), (Sweep){__VA_ARGS__})

/// An ellipsoid with its poles along Y.
void shell_ball(ShellBuilder *shells, Vec3 center, Vec3 radii, int sides);

typedef struct PlatePoint {
    float x, y, z;
    float thickness, shadow;
} PlatePoint;

/// A curved sheet through `rows` rows of `columns` points; at least two of each.
void shell_plate(ShellBuilder *shells, const PlatePoint *points, int rows, int columns);

/// Winds every shell outwards. Fitting can turn a small one over, so this comes after it.
void shell_orient(ShellBuilder *shells);
/// The volume that a run of the indices encloses; negative if they are wound inwards.
float shell_volume(const ShellBuilder *shells, int first_index, int index_count);
