// Builds the body tree, whose links follow the skin. A file's hierarchy often does not: feet hang
// on the root for inverse kinematics, and deforming bones hang on controls. So:
//   1. Copy the hierarchy, less the controls at its top, which leaves a forest.
//   2. Cut each link whose child is far from its parent's skin and touches other skin.
//   3. Join the forest into one tree by Prim's algorithm, from the tree at the body's middle. The
//      weight of a link is the area of skin that it shares, or else minus the gap that it spans.
#include "anatomy/rig/rig_analysis.h"

static const float STRAY_AREA = 0.002f; ///< Of the body's: less comes from stray weights.
static const float TORN_GAP = 0.15f;    ///< Of the body's size: too far from a parent to join it.
static const float TOUCH_GAP = 0.04f;   ///< Of the body's size.
/// A root's score is its area / (ROOT_SLACK + distance in body sizes). Distance from the plane of
/// symmetry counts many times over, so that a large limb cannot win.
static const float ROOT_SLACK = 0.05f, ROOT_LATERAL_WEIGHT = 10;
static const float CENTER_TIE_BREAK = 0.1f; ///< Decides between boxes that both hold a joint.
/// Of the body's size. Skin whose centre is further from the plane of symmetry is on one side.
static const float SIDE_OFFSET = 0.015f;
/// A bone with no skin is a pelvis or a chest if it lies this share of the body's extents inside
/// its box, and this share of its size from a bone on the axis and one on each side.
static const float HUB_DEPTH = 0.1f, HUB_RADIUS = 0.25f;

bool rig_descends(const RigAnalysis *rig, int node, int ancestor) {
    while (node != NO_NODE && node != ancestor) node = rig->nodes[node].parent;
    return node == ancestor;
}

Chain rig_chain_from(const RigAnalysis *rig, int node) {
    Chain chain = {0};
    for (; node != NO_NODE && chain.count < CHAIN_MAX_NODES; node = rig->nodes[node].main_child) {
        chain.nodes[chain.count++] = node;
    }
    return chain;
}

float rig_chain_drop(const RigAnalysis *rig, int node, Vec3 up) {
    float highest = v3_dot(rig->nodes[node].pivot, up);
    while (rig->nodes[node].main_child != NO_NODE) {
        node = rig->nodes[node].main_child;
        highest = fmaxf(highest, v3_dot(rig->nodes[node].pivot, up));
    }
    return highest - v3_dot(rig->nodes[node].skin_end, up);
}

/// 1 or -1 for a bone whose joint and skin both lie on one side of the plane of symmetry; else 0.
static int side_of(const RigAnalysis *rig, int index) {
    const Node *node = &rig->nodes[index];
    float least = SIDE_OFFSET * rig->size, skin = plane_distance(rig->mirror, node->skin.center);
    bool joint_aside =
        fabsf(plane_distance(rig->mirror, node->joint)) > least || node->hint.side != SIDE_CENTER;
    return !rig->symmetric || !joint_aside ? 0 : (skin > least) - (skin < -least);
}

static bool is_near_hub(const RigAnalysis *rig, int child, int hub) {
    return v3_distance(rig->nodes[child].joint, rig->nodes[hub].joint) < HUB_RADIUS * rig->size;
}

/// Whether a bone joins a pair of limbs to the spine from inside the body, as no control does.
static bool is_hub(const RigAnalysis *rig, int index) {
    Bounds body = rig->body.bounds;
    Bounds core = {v3_lerp(body.low, body.high, HUB_DEPTH),
                   v3_lerp(body.high, body.low, HUB_DEPTH)};
    if (!rig->anatomy->skeleton.bones[index].is_joint ||
        bounds_gap(core, rig->nodes[index].joint) > 0)
        return false;
    bool sides[3] = {0};
    for (int i = index + 1; i < rig->node_count; i++) {
        if (rig->anatomy->skeleton.bones[i].parent != index || !is_near_hub(rig, i, index))
            continue;
        int side = side_of(rig, i);
        sides[1 + side] |= side == 0 || rig->nodes[i].skin.area > 0;
    }
    return sides[0] && sides[1] && sides[2];
}

/// Whether a bone at the top of the hierarchy is a piece of the body, and not a control.
static bool is_body(const Node *node) {
    return node->skin.area > 0 || (node->joins_skin && node->subtree.area > 0);
}

/// Links each bone to its parent in the file, from the first that moves real skin downwards.
/// Bones with no skin stay as joints: many rigs give a limb's skin to its twist bones.
static void copy_hierarchy(RigAnalysis *rig) {
    const Bone *bones = rig->anatomy->skeleton.bones;
    Node *nodes = rig->nodes;
    for (int i = 0; i < rig->node_count; i++) {
        int parent = bones[i].parent;
        bool linked = parent >= 0 && (nodes[parent].parent != NO_NODE || nodes[parent].known ||
                                      nodes[parent].skin.area > STRAY_AREA * rig->body.area ||
                                      (nodes[parent].joins_skin && is_near_hub(rig, i, parent)));
        nodes[i].joins_skin = nodes[i].known || (!linked && is_hub(rig, i));
        nodes[i].parent = linked ? parent : NO_NODE;
        nodes[i].pivot = nodes[i].joint;
        nodes[i].subtree = nodes[i].skin;
        nodes[i].reattached = nodes[i].in_tree = false;
    }
    for (int i = rig->node_count - 1; i >= 0; i--) {
        if (nodes[i].parent == NO_NODE) continue;
        nodes[nodes[i].parent].subtree =
            skin_region_merge(nodes[nodes[i].parent].subtree, nodes[i].subtree);
    }
}

/// Whether the bone is far from the skin that the file hangs it on, and touches other skin.
static bool is_misplaced(const RigAnalysis *rig, int index) {
    const Node *nodes = rig->nodes, *node = &nodes[index];
    if (node->parent == NO_NODE || node->skin.area <= 0) return false;
    if (node->known && nodes[node->parent].known) return false;
    // Find the nearest ancestor with skin.
    int ancestor = node->parent;
    while (nodes[ancestor].skin.area <= 0) {
        if (nodes[ancestor].subtree.area > node->subtree.area) return false;
        if (nodes[ancestor].parent == NO_NODE) return false;
        ancestor = nodes[ancestor].parent;
    }
    if (rig->shared_areas[index * rig->node_count + ancestor] > 0) return false;
    if (bounds_gap(nodes[ancestor].skin.bounds, node->joint) < TORN_GAP * rig->size) return false;
    bool touches = false;
    for (int other = 0; other < rig->node_count; other++) {
        if (nodes[other].skin.area <= 0 || rig_descends(rig, other, index)) continue;
        if (bounds_gap(nodes[other].skin.bounds, node->joint) > TOUCH_GAP * rig->size) continue;
        // A leaf between the parent and this joint is a twist bone, which bridges the gap.
        bool twist = nodes[other].parent == node->parent &&
                     v3_distance(nodes[other].joint, nodes[ancestor].joint) <
                         v3_distance(node->joint, nodes[ancestor].joint) &&
                     nodes[other].subtree.area == nodes[other].skin.area;
        if (twist) return false;
        touches = true;
    }
    return touches;
}

/// The top of the tree of the forest that holds the middle of the body.
static int choose_root(const RigAnalysis *rig) {
    int best = 0;
    float best_score = -1;
    for (int i = 0; i < rig->node_count; i++) {
        const Node *node = &rig->nodes[i];
        if (node->parent != NO_NODE || !is_body(node)) continue;
        if (i == rig->known.map.bones[HUMAN_HIPS] && node->known) return i;
        float aside = fabsf(plane_distance(rig->mirror, node->subtree.center));
        float away = v3_distance(node->subtree.center, rig->body.center);
        float score =
            node->subtree.area / (ROOT_SLACK + (ROOT_LATERAL_WEIGHT * aside + away) / rig->size);
        if (score > best_score) best = i, best_score = score;
    }
    return best;
}

/// The weight of a link: positive where the two share skin, and negative across a gap. The trunk
/// does not hang on a limb, nor one side on the other, while there is any other choice.
static float link_weight(const RigAnalysis *rig, int child, int parent) {
    bool wrong_side = side_of(rig, parent) != 0 && side_of(rig, parent) != side_of(rig, child);
    float contact = rig->shared_areas[child * rig->node_count + parent];
    if (contact > 0 && !wrong_side) return contact;
    const Node *node = &rig->nodes[child];
    const SkinRegion *skin = &rig->nodes[parent].skin;
    return (wrong_side ? -rig->size : 0) - bounds_gap(skin->bounds, node->joint) -
           bounds_gap(skin->bounds, node->skin.center) -
           CENTER_TIE_BREAK * v3_distance(skin->center, node->joint);
}

static bool is_orphan(const Node *node) {
    return !node->in_tree && node->parent == NO_NODE && is_body(node);
}

/// Adds the hierarchy under `top` to the tree, and updates the best parent of each orphan. An
/// orphan keeps that parent in `main_child` until it is added.
static void add_to_tree(RigAnalysis *rig, int top) {
    Node *nodes = rig->nodes;
    int first = rig->order_count;
    for (int i = top; i < rig->node_count; i++) {
        bool below = nodes[i].parent != NO_NODE && nodes[nodes[i].parent].in_tree;
        if (nodes[i].in_tree || (i != top && !below)) continue;
        nodes[i].in_tree = true;
        rig->order[rig->order_count++] = i;
    }
    for (int i = 0; i < rig->node_count; i++) {
        for (int k = first; is_orphan(&nodes[i]) && k < rig->order_count; k++) {
            int candidate = rig->order[k], best = nodes[i].main_child;
            if (nodes[candidate].skin.area <= 0) continue;
            if (best == NO_NODE || link_weight(rig, i, candidate) > link_weight(rig, i, best)) {
                nodes[i].main_child = candidate;
            }
        }
    }
}

static void attach_orphans(RigAnalysis *rig) {
    Node *nodes = rig->nodes;
    for (;;) {
        int best = NO_NODE;
        for (int i = 0; i < rig->node_count; i++) {
            if (!is_orphan(&nodes[i]) || nodes[i].main_child == NO_NODE) continue;
            if (best == NO_NODE || link_weight(rig, i, nodes[i].main_child) >
                                       link_weight(rig, best, nodes[best].main_child)) {
                best = i;
            }
        }
        if (best == NO_NODE) return;
        nodes[best].parent = nodes[best].main_child;
        nodes[best].reattached = true;
        add_to_tree(rig, best);
    }
}

static void list_parents_first(RigAnalysis *rig, int root) {
    Node *nodes = rig->nodes;
    for (int i = 0; i < rig->node_count; i++) {
        nodes[i].first_child = nodes[i].next_sibling = NO_NODE;
    }
    for (int i = rig->node_count - 1; i >= 0; i--) {
        if (!nodes[i].in_tree || i == root) continue;
        nodes[i].next_sibling = nodes[nodes[i].parent].first_child;
        nodes[nodes[i].parent].first_child = i;
    }
    rig->order[0] = root;
    rig->order_count = 1;
    for (int k = 0; k < rig->order_count; k++) {
        int child = nodes[rig->order[k]].first_child;
        for (; child != NO_NODE; child = nodes[child].next_sibling) {
            rig->order[rig->order_count++] = child;
        }
    }
}

/// Sums up every subtree, and drops those with no skin.
static void sum_subtrees(RigAnalysis *rig, int root) {
    Node *nodes = rig->nodes;
    list_parents_first(rig, root);
    for (int k = rig->order_count - 1; k >= 0; k--) {
        Node *node = &nodes[rig->order[k]];
        node->subtree = node->skin;
        node->main_child = NO_NODE;
        float longest = 0;
        for (int i = node->first_child; i != NO_NODE; i = nodes[i].next_sibling) {
            if (!nodes[i].in_tree) continue;
            node->subtree = skin_region_merge(node->subtree, nodes[i].subtree);
            float path = v3_distance(node->pivot, nodes[i].pivot) + nodes[i].reach;
            if (path > longest) longest = path, node->main_child = i;
        }
        node->reach = fmaxf(longest, v3_distance(node->pivot, node->skin_end));
        node->in_tree = node->subtree.area > 0 || k == 0;
    }
    list_parents_first(rig, root);
}

void rig_build_body_tree(RigAnalysis *rig) {
    copy_hierarchy(rig);
    for (int i = 0; i < rig->node_count; i++) {
        if (is_misplaced(rig, i)) rig->nodes[i].parent = NO_NODE;
        rig->nodes[i].main_child = NO_NODE;
    }
    int root = choose_root(rig);
    rig->order_count = 0;
    add_to_tree(rig, root);
    attach_orphans(rig);
    sum_subtrees(rig, root);
}

void rig_relink(RigAnalysis *rig, int node, int parent) {
    Node *moved = &rig->nodes[node];
    moved->parent = parent;
    moved->pivot = moved->joint;
    moved->in_tree = moved->reattached = true;
}

void rig_reroot(RigAnalysis *rig, int node) {
    Node *nodes = rig->nodes;
    int new_parent = NO_NODE;
    Vec3 pivot = nodes[node].joint;
    bool reattached = false;
    for (int at = node; at != NO_NODE;) {
        Node old = nodes[at];
        nodes[at].parent = new_parent;
        // A link that the file made still turns where it did. One found by touch turns at
        // whichever of its two joints is nearer to where the skin meets.
        if (reattached) {
            Vec3 seam = v3_lerp(old.skin.center, nodes[new_parent].skin.center, 0.5f);
            if (v3_distance(old.joint, seam) < v3_distance(pivot, seam)) pivot = old.joint;
        }
        nodes[at].pivot = pivot;
        nodes[at].reattached = reattached;
        new_parent = at, pivot = old.pivot, reattached = old.reattached;
        at = old.parent;
    }
    sum_subtrees(rig, node);
}
