// A bounding-sphere hierarchy over a skinned mesh. It is built once, in the bind pose, and holds in
// any pose, so a query poses only the nodes that it visits and the triangles that it reaches.
#pragma once

#include "base/arena.h"
#include "base/math_types.h"

#include <gore/mesh.h>

/// A bone that moves some of a node's vertices.
typedef struct NodeBone {
    int bone;
    float greatest_weight;
} NodeBone;

typedef struct SkinNode {
    Sphere bounds;         ///< In the bind pose.
    const NodeBone *bones; ///< The first is the one that moves its triangles most.
    int bone_count;
    const struct SkinNode *children; ///< Two, or null for a leaf.
    const uint32_t *triangles;       ///< The place of each one's first index in the mesh.
    int triangle_count;
} SkinNode;

typedef struct SkinTree {
    const SkinNode *roots; ///< One for each bone that is the heaviest on some triangle.
    int root_count;
} SkinTree;

/// The result lives in `arena`. Null if memory ran out.
const SkinTree *skin_tree_build(const GoreMesh *mesh, int bone_count, Arena *arena, Arena *scratch);

/// An upper bound on how much any of the matrices lengthens a vector.
float skin_greatest_stretch(const Mat4 *skin, int bone_count);
/// A sphere that holds the node's triangles in a pose.
Sphere skin_node_bounds(const SkinNode *node, const Mat4 *skin, float stretch);
