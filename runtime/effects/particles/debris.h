// The solid shapes that particles can take: the meshes of a model, or built-in shards.
#pragma once

#include "assets/level_mesh.h"

enum { DEBRIS_MAX_SHAPES = 32, SHARD_SHAPES = 6, SHARD_CORNERS = 5 * 4 * 3 };

/// Some ranges of a mesh that fly as one piece.
typedef struct DebrisShape {
    int first_range, range_count;
    Vec3 center;
    float radius;
    int thin_axis;        ///< It comes to rest with this one upright.
    float half_thickness; ///< Along that, in radii.
} DebrisShape;

/// A zeroed one is empty.
typedef struct Debris {
    ModelAsset *model;
    LevelMesh *level;
    DebrisShape shapes[DEBRIS_MAX_SHAPES];
    int shape_count;
} Debris;

/// If `separate`, each mesh of the file is a shape; otherwise the whole file is one.
bool debris_load(Debris *debris, Assets *assets, const char *path, bool separate, Error *error);
void debris_clear(Debris *debris, Assets *assets);

/// Angular flakes with flat faces. Shape `i` is the `i`th run of SHARD_CORNERS indices.
typedef struct Shards {
    GoreVertex vertices[SHARD_SHAPES * SHARD_CORNERS];
    uint32_t indices[SHARD_SHAPES * SHARD_CORNERS];
    GoreMesh mesh;
    DebrisShape shapes[SHARD_SHAPES];
} Shards;

void shards_build(Shards *shards);
