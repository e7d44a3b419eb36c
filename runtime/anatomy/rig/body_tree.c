// The body tree: the file's hierarchy where it follows the flesh, and touch where it does not, as
// with feet that hang on the root or deforming bones that hang on controls.
#include "anatomy/rig/rig_analysis.h"

static const float STRAY_AREA = 0.002f; ///< Of the body's: less is a slip of the weight brush.
static const float TORN_GAP = 0.15f;    ///< Of the body's size: too far from a parent to join it.
static const float TOUCH_GAP = 0.04f;   ///< Of the body's size.

bool figure_descends(const Figure *figure, int node, int ancestor) {
    while (node != NO_NODE && node != ancestor) node = figure->nodes[node].parent;
    return node == ancestor;
}

Chain figure_chain_from(const Figure *figure, int node) {
    Chain chain = {0};
    for (; node != NO_NODE && chain.count < CHAIN_MAX_NODES; node = figure->nodes[node].heir) {
        chain.nodes[chain.count++] = node;
    }
    return chain;
}

float figure_drop(const Figure *figure, int node, Vec3 up) {
    float highest = v3_dot(figure->nodes[node].pivot, up);
    while (figure->nodes[node].heir != NO_NODE) {
        node = figure->nodes[node].heir;
        highest = fmaxf(highest, v3_dot(figure->nodes[node].pivot, up));
    }
    return highest - v3_dot(figure->nodes[node].end, up);
}

/// Links each bone to its parent in the file, from the first that moves real flesh downwards.
/// Bones with no flesh stay as joints: many rigs give a limb's skin to its twist bones.
static void copy_hierarchy(Figure *figure) {
    const Bone *bones = figure->anatomy->skeleton.bones;
    Node *nodes = figure->nodes;
    for (int i = 0; i < figure->node_count; i++) {
        int parent = bones[i].parent;
        bool linked = parent >= 0 && (nodes[parent].parent != NO_NODE ||
                                      nodes[parent].own.area > STRAY_AREA * figure->body.area);
        nodes[i].parent = linked ? parent : NO_NODE;
        nodes[i].pivot = nodes[i].joint;
        nodes[i].branch = nodes[i].own;
        nodes[i].adopted = nodes[i].in_tree = false;
    }
    for (int i = figure->node_count - 1; i >= 0; i--) {
        if (nodes[i].parent == NO_NODE) continue;
        nodes[nodes[i].parent].branch = patch_merge(nodes[nodes[i].parent].branch, nodes[i].branch);
    }
}

/// Whether the bone is far from the flesh that the file hangs it on, and touches other flesh.
static bool is_misplaced(const Figure *figure, int index) {
    const Node *nodes = figure->nodes, *node = &nodes[index];
    if (node->parent == NO_NODE || node->own.area <= 0) return false;
    int holder = node->parent;
    while (nodes[holder].own.area <= 0) {
        if (nodes[holder].branch.area > node->branch.area) return false;
        if (nodes[holder].parent == NO_NODE) return false;
        holder = nodes[holder].parent;
    }
    if (figure->contacts[index * figure->node_count + holder] > 0) return false;
    if (bounds_gap(nodes[holder].own.bounds, node->joint) < TORN_GAP * figure->size) return false;
    bool touches = false;
    for (int other = 0; other < figure->node_count; other++) {
        if (nodes[other].own.area <= 0 || figure_descends(figure, other, index)) continue;
        if (bounds_gap(nodes[other].own.bounds, node->joint) > TOUCH_GAP * figure->size) continue;
        bool twist = nodes[other].parent == node->parent &&
                     v3_distance(nodes[other].joint, nodes[holder].joint) <
                         v3_distance(node->joint, nodes[holder].joint) &&
                     nodes[other].branch.area == nodes[other].own.area;
        if (twist) return false;
        touches = true;
    }
    return touches;
}

/// The top of the piece of hierarchy that holds the middle of the body.
static int choose_root(const Figure *figure) {
    int best = 0;
    float best_score = -1;
    for (int i = 0; i < figure->node_count; i++) {
        const Node *node = &figure->nodes[i];
        if (node->parent != NO_NODE || node->own.area <= 0) continue;
        float aside = fabsf(plane_distance(figure->mirror, node->branch.center));
        float away = v3_distance(node->branch.center, figure->body.center);
        float score = node->branch.area / (0.05f + (10 * aside + away) / figure->size);
        if (score > best_score) best = i, best_score = score;
    }
    return best;
}

/// Shared skin beats any nearness.
static float attachment(const Figure *figure, int child, int parent) {
    float contact = figure->contacts[child * figure->node_count + parent];
    if (contact > 0) return contact;
    const Node *node = &figure->nodes[child];
    const Patch *flesh = &figure->nodes[parent].own;
    return -bounds_gap(flesh->bounds, node->joint) - bounds_gap(flesh->bounds, node->own.center) -
           0.1f * v3_distance(flesh->center, node->joint);
}

static bool is_orphan(const Node *node) {
    return !node->in_tree && node->parent == NO_NODE && node->own.area > 0;
}

/// Takes in the piece of hierarchy under `top`, and offers its flesh to the pieces still outside.
/// Until it is taken in, a piece keeps its best offer in `heir`.
static void take_in(Figure *figure, int top) {
    Node *nodes = figure->nodes;
    int first = figure->order_count;
    for (int i = top; i < figure->node_count; i++) {
        bool below = nodes[i].parent != NO_NODE && nodes[nodes[i].parent].in_tree;
        if (nodes[i].in_tree || (i != top && !below)) continue;
        nodes[i].in_tree = true;
        figure->order[figure->order_count++] = i;
    }
    for (int i = 0; i < figure->node_count; i++) {
        for (int k = first; is_orphan(&nodes[i]) && k < figure->order_count; k++) {
            int offer = figure->order[k], held = nodes[i].heir;
            if (nodes[offer].own.area <= 0) continue;
            if (held == NO_NODE || attachment(figure, i, offer) > attachment(figure, i, held)) {
                nodes[i].heir = offer;
            }
        }
    }
}

static void adopt_orphans(Figure *figure) {
    Node *nodes = figure->nodes;
    for (;;) {
        int best = NO_NODE;
        for (int i = 0; i < figure->node_count; i++) {
            if (!is_orphan(&nodes[i]) || nodes[i].heir == NO_NODE) continue;
            if (best == NO_NODE ||
                attachment(figure, i, nodes[i].heir) > attachment(figure, best, nodes[best].heir)) {
                best = i;
            }
        }
        if (best == NO_NODE) return;
        nodes[best].parent = nodes[best].heir;
        nodes[best].adopted = true;
        take_in(figure, best);
    }
}

static void list_parents_first(Figure *figure, int root) {
    Node *nodes = figure->nodes;
    for (int i = 0; i < figure->node_count; i++) {
        nodes[i].first_child = nodes[i].next_sibling = NO_NODE;
    }
    for (int i = figure->node_count - 1; i >= 0; i--) {
        if (!nodes[i].in_tree || i == root) continue;
        nodes[i].next_sibling = nodes[nodes[i].parent].first_child;
        nodes[nodes[i].parent].first_child = i;
    }
    figure->order[0] = root;
    figure->order_count = 1;
    for (int k = 0; k < figure->order_count; k++) {
        int child = nodes[figure->order[k]].first_child;
        for (; child != NO_NODE; child = nodes[child].next_sibling) {
            figure->order[figure->order_count++] = child;
        }
    }
}

/// Sums up every branch, and drops those with no flesh.
static void total_branches(Figure *figure, int root) {
    Node *nodes = figure->nodes;
    list_parents_first(figure, root);
    for (int k = figure->order_count - 1; k >= 0; k--) {
        Node *node = &nodes[figure->order[k]];
        node->branch = node->own;
        node->heir = NO_NODE;
        float longest = 0;
        for (int i = node->first_child; i != NO_NODE; i = nodes[i].next_sibling) {
            if (!nodes[i].in_tree) continue;
            node->branch = patch_merge(node->branch, nodes[i].branch);
            float way = v3_distance(node->pivot, nodes[i].pivot) + nodes[i].reach;
            if (way > longest) longest = way, node->heir = i;
        }
        node->reach = fmaxf(longest, v3_distance(node->pivot, node->end));
        node->in_tree = node->branch.area > 0 || k == 0;
    }
    list_parents_first(figure, root);
}

void figure_grow_tree(Figure *figure) {
    copy_hierarchy(figure);
    for (int i = 0; i < figure->node_count; i++) {
        if (is_misplaced(figure, i)) figure->nodes[i].parent = NO_NODE;
        figure->nodes[i].heir = NO_NODE;
    }
    int root = choose_root(figure);
    figure->order_count = 0;
    take_in(figure, root);
    adopt_orphans(figure);
    total_branches(figure, root);
}

void figure_reroot(Figure *figure, int node) {
    Node *nodes = figure->nodes;
    int new_parent = NO_NODE;
    Vec3 pivot = nodes[node].joint;
    bool adopted = false;
    for (int at = node; at != NO_NODE;) {
        Node old = nodes[at];
        nodes[at].parent = new_parent;
        // A link that the file made still turns where it did. One found by touch turns at
        // whichever of its two joints is nearer to where the flesh meets.
        if (adopted) {
            Vec3 seam = v3_lerp(old.own.center, nodes[new_parent].own.center, 0.5f);
            if (v3_distance(old.joint, seam) < v3_distance(pivot, seam)) pivot = old.joint;
        }
        nodes[at].pivot = pivot;
        nodes[at].adopted = adopted;
        new_parent = at, pivot = old.pivot, adopted = old.adopted;
        at = old.parent;
    }
    total_branches(figure, node);
}
