// The working picture of a rig from which an anatomy is derived: the flesh that each bone moves,
// how that flesh hangs together, its plane of symmetry and its limbs.
#pragma once

#include "anatomy/anatomy.h"
#include "anatomy/rig/bone_names.h"
#include "base/math.h"

enum { NO_NODE = -1, FIGURE_MAX_LIMBS = 32, CHAIN_MAX_NODES = 128 };

/// A patch of skin.
typedef struct Patch {
    float area;
    Vec3 center;
    Bounds bounds;
    float flatness; ///< 1 for a sheet, 1/2 for a tube, 1/3 for a ball.
} Patch;

#define SHEET_FLATNESS 0.68f ///< Between a tube's and a sheet's.

/// What is known about one bone; nodes and bones share their indices.
typedef struct Node {
    NameHint hint;
    int owner; ///< Itself, or for a node that only holds a rigid mesh, the bone that it hangs on.
    Vec3 joint;
    Patch own; ///< The body's skin that follows this bone more than any other.
    Vec3 end;  ///< The point of that skin farthest from the joint.

    /// The body tree follows the flesh, so it may differ from the file's hierarchy. It leaves out
    /// controls, and bones that move only what is carried.
    bool in_tree;
    bool adopted; ///< Its parent was found by touch.
    int parent, first_child, next_sibling;
    Vec3 pivot;   ///< Where it turns against its parent.
    Patch branch; ///< With all below it.
    float reach;  ///< From the pivot along the longest way down the tree to the end of the skin.
    int heir;     ///< The child on that way.
    bool lateral; ///< It lies to one side, on a limb or an ear, and not on the body's axis.
} Node;

/// Nodes in a row, each the parent of the next.
typedef struct Chain {
    int nodes[CHAIN_MAX_NODES];
    int count;
} Chain;

typedef struct Limb {
    int root;   ///< Its first node.
    int anchor; ///< The node on the body's axis from which it grows.
    Side side;
    NameTag named; ///< TAG_ARM, TAG_LEG, TAG_WING or TAG_NONE: what its bones' names say.
    bool used;     ///< It gets parts of its own.
    Zone zone;
} Limb;

typedef struct Figure {
    Anatomy *anatomy;
    const AnatomyOverrides *overrides;
    Arena scratch;
    bool out_of_memory; ///< A guess or a name could not be stored.

    GoreVertex *vertices; ///< Those of `anatomy->mesh`.
    int *vertex_nodes;    ///< The node that each vertex follows most; NO_NODE if it is carried.
    Node *nodes;
    int node_count;
    float *contacts; ///< For each pair of nodes, the area of skin that they share.
    mat3s *facing;   ///< For each node, working space for its flatness.
    int *order;      ///< The body tree, parents first.
    int order_count;

    Patch body;
    float size;     ///< The body's greatest extent.
    Plane mirror;   ///< Its plane of symmetry.
    bool symmetric; ///< False if there are no mirrored bones to show that plane.
    Limb limbs[FIGURE_MAX_LIMBS];
    int limb_count;
    bool upright; ///< The trunk stands on end.
} Figure;

/// The steps of studying the mesh as it now lies, in order. The last two need some flesh.
void figure_measure(Figure *figure);
void figure_find_mirror(Figure *figure);
void figure_grow_tree(Figure *figure);

/// Makes `node` the root of the body tree.
void figure_reroot(Figure *figure, int node);
/// `node` and its heirs.
Chain figure_chain_from(const Figure *figure, int node);
/// From the highest joint on the way from `node` to its last heir, down to the end of the flesh.
float figure_drop(const Figure *figure, int node, Vec3 up);
/// Whether `node` is `ancestor` or lies below it in the body tree.
bool figure_descends(const Figure *figure, int node, int ancestor);
/// The bone's name in quotes, or its number if it has none.
const char *figure_bone_label(Figure *figure, int bone);

/// A formatted string that lives as long as the anatomy.
#define FIGURE_PRINT(figure, ...)                                                                  \
    figure_keep(figure, arena_print(&(figure)->anatomy->arena, __VA_ARGS__))
/// `text`, or an empty string and a note of the failure if it is null.
const char *figure_keep(Figure *figure, const char *text);
/// Records a decision. The strings must live as long as the anatomy.
void figure_guess(Figure *figure, const char *subject, const char *value, const char *reason);

Patch patch_merge(Patch a, Patch b);
/// How far the box reaches along `direction`.
float bounds_support(Bounds bounds, Vec3 direction);
/// The distance from `point` to the box; 0 inside it.
float bounds_gap(Bounds bounds, Vec3 point);
