// The working state from which an anatomy is derived: the skin that each bone moves, how that skin
// is connected, its plane of symmetry and its limbs. "Skin" is any of the mesh that is not carried.
#pragma once

#include "anatomy/anatomy.h"
#include "anatomy/rig/bone_names.h"
#include "base/math.h"

enum { NO_NODE = -1, RIG_MAX_LIMBS = 32, CHAIN_MAX_NODES = 128 };

/// The statistics of a set of triangles.
typedef struct SkinRegion {
    float area;
    Vec3 center;
    Bounds bounds;
    /// The squared Frobenius norm of the area-weighted mean of n nT over its normals n: 1 for a
    /// sheet, 1/2 for a tube, 1/3 for a ball.
    float flatness;
} SkinRegion;

#define SHEET_FLATNESS 0.68f ///< Between a tube's and a sheet's.

/// What is known about one bone; nodes and bones share their indices.
typedef struct Node {
    NameHint hint;
    bool known; ///< It is among the rig's KnownBones.
    int owner;  ///< Itself, or for a node that only holds a rigid mesh, the bone that it hangs on.
    Vec3 joint;
    SkinRegion skin; ///< The body's skin that follows this bone more than any other.
    Vec3 skin_end;   ///< The point of that skin farthest from the joint.

    /// The body tree follows the skin, so it may differ from the file's hierarchy. It leaves out
    /// controls, and bones that move only what is carried.
    bool in_tree;
    bool joins_skin; ///< It belongs in the tree even if it has no skin of its own.
    bool reattached; ///< Its parent is the skin that it touches, not its parent in the file.
    int parent, first_child, next_sibling;
    Vec3 pivot;         ///< Where it turns against its parent.
    SkinRegion subtree; ///< Its own skin and that of all below it.
    float reach;    ///< From the pivot along the longest path down the tree to the end of the skin.
    int main_child; ///< The child on that path.
    bool lateral;   ///< It lies to one side, on a limb or an ear, and not on the body's axis.
} Node;

/// Nodes in a row, each the parent of the next.
typedef struct Chain {
    int nodes[CHAIN_MAX_NODES];
    int count;
} Chain;

typedef enum KnownLimb {
    KNOWN_LEFT_ARM,
    KNOWN_RIGHT_ARM,
    KNOWN_LEFT_LEG,
    KNOWN_RIGHT_LEG,
    KNOWN_LIMB_COUNT
} KnownLimb;

/// See known_bones.h. Left and right are as the names say until the limbs are classified.
typedef struct KnownBones {
    HumanoidMap map;
    bool from_script[HUMAN_BONE_COUNT]; ///< With NO_BONE, the script says that there is none.
    bool required;                      ///< The script or the file says that it is a humanoid.
    bool humanoid;                      ///< Its four limbs are known.
    int limb_bones[KNOWN_LIMB_COUNT];   ///< Then, a bone near the start of each.
    int moving_hips; ///< Then, the bone by which clips move the hips, which may lie above them; or
                     ///< NO_BONE.
} KnownBones;

typedef struct Limb {
    int root;   ///< Its first node.
    int anchor; ///< The node on the body's axis from which it grows.
    Side side;
    NameTag named; ///< TAG_ARM, TAG_LEG, TAG_WING or TAG_NONE: what its bones' names say.
    bool used;     ///< It gets parts of its own.
    bool known;    ///< It is one of the KnownBones' four.
    Zone zone;
} Limb;

typedef struct RigAnalysis {
    Anatomy *anatomy;
    const AnatomyOverrides *overrides;
    Arena scratch;
    bool out_of_memory; ///< A guess or a name could not be stored.

    GoreVertex *vertices; ///< Those of `anatomy->mesh`.
    int *vertex_nodes;    ///< The node that each vertex follows most; NO_NODE if it is carried.
    Node *nodes;
    int node_count;
    float *shared_areas;   ///< For each pair of nodes, the area of skin that they share.
    mat3s *normal_tensors; ///< For each node, the sum of area * n nT, for its flatness.
    int *order;            ///< The body tree, parents first.
    int order_count;

    SkinRegion body;
    float size;     ///< The body's greatest extent.
    Plane mirror;   ///< Its plane of symmetry.
    bool symmetric; ///< False if there are no mirrored bones to show that plane.
    Limb limbs[RIG_MAX_LIMBS];
    int limb_count;
    bool upright; ///< The trunk stands on end.
    KnownBones known;
    bool size_in_doubt; ///< A warning already says so.
} RigAnalysis;

/// The steps of analysing the mesh as it now lies, in order. The last two need some skin.
void rig_measure(RigAnalysis *rig);
void rig_find_symmetry(RigAnalysis *rig);
void rig_build_body_tree(RigAnalysis *rig);

/// Hangs `node` on `parent`, which must not lie below it. The tree is out of date until rig_reroot.
void rig_relink(RigAnalysis *rig, int node, int parent);
/// Makes `node` the root of the body tree.
void rig_reroot(RigAnalysis *rig, int node);
/// `node`, its main child, that child's main child, and so on.
Chain rig_chain_from(const RigAnalysis *rig, int node);
/// The height from the highest joint of `node`'s chain down to the end of the chain's skin.
float rig_chain_drop(const RigAnalysis *rig, int node, Vec3 up);
/// Whether `node` is `ancestor` or lies below it in the body tree.
bool rig_descends(const RigAnalysis *rig, int node, int ancestor);
/// The same in the file's hierarchy.
bool rig_bone_descends(const RigAnalysis *rig, int bone, int ancestor);
/// Whether the body is much longer or taller than it is wide. It must face +Z.
bool rig_is_elongated(const RigAnalysis *rig);
/// Whether the file says which bones are a humanoid's, as VRM does.
bool rig_has_roles(const RigAnalysis *rig);
/// The bone's name in quotes, or its number if it has none.
const char *rig_bone_label(RigAnalysis *rig, int bone);

/// A formatted string that lives as long as the anatomy.
#define RIG_PRINT(rig, ...) rig_check_string(rig, arena_print(&(rig)->anatomy->arena, __VA_ARGS__))
/// `text`, or an empty string and a note of the failure if it is null.
const char *rig_check_string(RigAnalysis *rig, const char *text);
/// Records a decision. The strings must live as long as the anatomy.
void rig_record_guess(RigAnalysis *rig, const char *subject, const char *value, const char *reason);
/// Records a doubt. The string must live as long as the anatomy.
void rig_warn(RigAnalysis *rig, const char *warning);
/// A number as Lua reads it in any locale, with up to `digits` significant digits.
const char *rig_number(RigAnalysis *rig, float number, int digits);

SkinRegion skin_region_merge(SkinRegion a, SkinRegion b);
/// How far the box reaches along `direction`.
float bounds_support(Bounds bounds, Vec3 direction);
/// The distance from `point` to the box; 0 inside it.
float bounds_gap(Bounds bounds, Vec3 point);
/// Makes a unit vector that is nearly along an axis that axis, in its positive sense. True if so.
bool direction_snap_to_axis(Vec3 *direction);
