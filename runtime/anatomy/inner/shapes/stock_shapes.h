// The kinds of bone and organ that Gore knows, and what each is made of.
#pragma once

#include "anatomy/inner.h"
#include "anatomy/inner/shapes/inner_shapes.h"

typedef struct Tissue {
    InnerKind kind;
    float density; ///< kg/m³
    GoreMaterial material;
} Tissue;

extern const Tissue bone_tissue;

typedef struct StockShape {
    const char *name;
    ShapeFunction *shape;
    const Tissue *tissue;
    bool mirrored;
} StockShape;

/// The organs, ending with one that has no name.
extern const StockShape stock_organs[];

/// The stock organ called `name`, with or without its side; or null.
const StockShape *stock_find_organ(const char *name);
/// The tail of `name` that follows "left_" or "right_", or else all of it.
const char *name_without_side(const char *name);
