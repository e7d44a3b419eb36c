// Where the rows of a grid's cells cross a mesh, along each of the three axes.
#pragma once

#include "anatomy/grid/flesh_grid.h"

typedef struct GridTriangle {
    Vec3 corners[3];
    uint8_t owners[3];
} GridTriangle;

typedef struct RowCrossing {
    float place;  ///< Along the row, in cells.
    float cosine; ///< Between the row and the outward normal, so negative where the row enters.
    int owner;
    int next; ///< The crossing after it in its row, or 0.
} RowCrossing;

typedef struct GridRays {
    /// For each axis, the first crossing of each row; see `row_cell`. Crossing 0 stands for none.
    int *firsts[3];
    RowCrossing *crossings;
    int count, capacity;
} GridRays;

/// Needs only the grid's origin, cell size and size. False if memory ran out.
bool grid_rays_cast(GridRays *rays, const FleshGrid *grid, const GridTriangle *triangles, int count,
                    Arena *scratch);

static inline int grid_row_count(const FleshGrid *grid, int axis) {
    return grid->size[(axis + 1) % 3] * grid->size[(axis + 2) % 3] * GORE_BRICK_SIDE *
           GORE_BRICK_SIDE;
}

/// The first cell of a row.
static inline GridCell row_cell(const FleshGrid *grid, int axis, int row) {
    int width = grid->size[(axis + 1) % 3] * GORE_BRICK_SIDE;
    GridCell cell = {0};
    cell.at[(axis + 1) % 3] = row % width;
    cell.at[(axis + 2) % 3] = row / width;
    return cell;
}

/// A run of cells in a row that is inside the body.
typedef struct RowSpan {
    int first, last;
} RowSpan;

enum { MOST_ROW_SPANS = 64 };

/// Lists the spans of the row that starts at crossing `first`, and returns how many there are.
int row_spans(const GridRays *rays, int first, RowSpan spans[MOST_ROW_SPANS]);
