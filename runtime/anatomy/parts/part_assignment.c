// Turns the plan into the anatomy's parts, and gives every bone to one.
#include "anatomy/parts/part_plan.h"

// Shares of a segment's length.
static const float PAST_JOINT = 0.9f; ///< Along the forearm, skin past this belongs to the hand.
/// A twist bone's skin and joint lie this near to its segment, and its reach is at most this.
static const float TWIST_SKIN_OFFSET = 0.25f, TWIST_JOINT_OFFSET = 0.1f, TWIST_REACH = 1.3f;

static const float CENTER_TIE_BREAK = 0.1f; ///< Decides between boxes that both hold a point.

/// The planned part that a limb joins, if it is still there and does not hang on the limb itself.
static int girdle_of(const RigAnalysis *rig, const PartPlan *plan, const PlannedPart *part) {
    if (part->girdle == NO_PART) return NO_PART;
    int node = plan->parts[part->girdle].node;
    bool usable = node != NO_NODE && rig_descends(rig, part->limb_root, node) &&
                  (part->node == NO_NODE || rig_descends(rig, part->node, part->limb_root));
    return usable ? part->girdle : NO_PART;
}

/// Whether a node branches off beside the start of a limb's segment and lies beyond that joint, as
/// fingers do on a rig with no hand bone.
static bool lies_past_joint(const RigAnalysis *rig, const PlannedPart *part, int index) {
    if (part->node == NO_NODE || part->role != JOINT_ROLE_WRIST) return false;
    const Node *start = &rig->nodes[part->node], *node = &rig->nodes[index];
    if (node->parent != start->parent || node->parent == NO_NODE) return false;
    Vec3 elbow = rig->nodes[node->parent].pivot, along = v3_sub(start->pivot, elbow);
    return v3_dot(v3_sub(node->subtree.center, elbow), along) >
           PAST_JOINT * v3_length_squared(along);
}

/// Whether a node that hangs above a long segment lies along it, as the twist bones of some rigs
/// do.
static bool lies_alongside(const RigAnalysis *rig, const PartPlan *plan, int planned, int index) {
    const PlannedPart *part = &plan->parts[planned], *next = part + 1;
    const Node *node = &rig->nodes[index];
    if (!node->lateral || planned + 1 == plan->count || part->node == NO_NODE ||
        next->node == NO_NODE || part->side == SIDE_CENTER ||
        !rig_descends(rig, next->node, part->node) || rig_descends(rig, part->node, index) ||
        !rig_descends(rig, part->node, node->parent)) {
        return false;
    }
    Vec3 start = rig->nodes[part->node].pivot;
    Vec3 along = v3_sub(rig->nodes[next->node].pivot, start);
    Vec3 skin = v3_sub(node->subtree.center, start), joint = v3_sub(node->pivot, start);
    float squared = v3_length_squared(along);
    return v3_length(v3_cross(skin, along)) < TWIST_SKIN_OFFSET * squared &&
           node->reach < TWIST_REACH * sqrtf(squared) &&
           v3_dot(skin, along) > TWIST_JOINT_OFFSET * squared && v3_dot(skin, along) < squared &&
           v3_dot(joint, along) > -TWIST_JOINT_OFFSET * squared &&
           v3_length(v3_cross(joint, along)) < TWIST_JOINT_OFFSET * squared;
}

/// Gives each node of the tree to a planned part, and finds each planned part's parent.
static void assign_tree_nodes(const RigAnalysis *rig, const PartPlan *plan, int *bone_parts,
                              int *parents) {
    for (int k = 0; k < rig->order_count; k++) {
        int node = rig->order[k];
        int part = k == 0 ? NO_PART : bone_parts[rig->nodes[node].parent];
        for (int i = 0; i < plan->count; i++) {
            if (plan->parts[i].girdle == NO_PART || plan->parts[i].limb_root != node) continue;
            int girdle = girdle_of(rig, plan, &plan->parts[i]);
            if (girdle != NO_PART && k > 0) part = girdle;
        }
        bone_parts[node] = part;
        for (int i = 0; i < plan->count; i++) {
            if (lies_past_joint(rig, &plan->parts[i], node) || lies_alongside(rig, plan, i, node)) {
                bone_parts[node] = i;
            }
        }
        for (int i = 0; i < plan->count; i++) {
            if (plan->parts[i].node == node) parents[i] = part, bone_parts[node] = i;
        }
    }
}

static int nearest_node(const RigAnalysis *rig, Vec3 point) {
    int best = rig->order[0];
    float best_distance = INFINITY;
    for (int k = 0; k < rig->order_count; k++) {
        const SkinRegion *skin = &rig->nodes[rig->order[k]].skin;
        float distance =
            bounds_gap(skin->bounds, point) + CENTER_TIE_BREAK * v3_distance(skin->center, point);
        if (skin->area > 0 && distance < best_distance)
            best = rig->order[k], best_distance = distance;
    }
    return best;
}

/// A bone outside the tree goes with its parent. One that moves a prop from a control goes with the
/// nearest skin, and the controls themselves with the first part.
static void place_other_bones(const RigAnalysis *rig, int *bone_parts, bool *placed) {
    const Anatomy *anatomy = rig->anatomy;
    for (uint32_t i = 0; i < anatomy->mesh.vertex_count; i++) {
        const GoreVertex *vertex = &rig->vertices[i];
        for (int k = 0; k < GORE_MAX_INFLUENCES && vertex->weights[k] > 0; k++) {
            placed[vertex->bones[k]] = true;
        }
    }
    for (int i = 0; i < rig->node_count; i++) {
        int parent = anatomy->skeleton.bones[i].parent;
        bool follows = parent >= 0 && placed[parent];
        if (!rig->nodes[i].in_tree) {
            bone_parts[i] = follows     ? bone_parts[parent]
                            : placed[i] ? bone_parts[nearest_node(rig, rig->nodes[i].joint)]
                                        : 0;
        }
        placed[i] |= follows || rig->nodes[i].in_tree;
    }
}

bool part_plan_commit(RigAnalysis *rig, PartPlan *plan, Error *error) {
    Anatomy *anatomy = rig->anatomy;
    anatomy->parts = ARENA_NEW(&anatomy->arena, Part, plan->count);
    anatomy->bone_parts = ARENA_NEW(&anatomy->arena, int, rig->node_count);
    bool *placed = ARENA_NEW(&rig->scratch, bool, rig->node_count);
    if (!anatomy->parts || !anatomy->bone_parts || !placed) return FAIL_MEMORY(error);
    int parents[ANATOMY_MAX_PARTS] = {0}, sorted_index[ANATOMY_MAX_PARTS];
    assign_tree_nodes(rig, plan, anatomy->bone_parts, parents);

    // Sort the parts topologically: each round sorted_index those whose parents are placed.
    PartPlan unsorted = *plan;
    for (int i = 0; i < ANATOMY_MAX_PARTS; i++) sorted_index[i] = NO_PART;
    for (int round = 0; round < unsorted.count; round++) {
        for (int i = 0; i < unsorted.count; i++) {
            const PlannedPart *part = &unsorted.parts[i];
            int parent = i == 0 ? NO_PART : sorted_index[parents[i]];
            if (sorted_index[i] != NO_PART || part->node == NO_NODE || (i > 0 && parent == NO_PART))
                continue;
            sorted_index[i] = anatomy->part_count++;
            plan->parts[sorted_index[i]] = *part;
            anatomy->parts[sorted_index[i]] = (Part){.name = part->name,
                                                     .zone = part->zone,
                                                     .side = part->side,
                                                     .parent = parent,
                                                     .bone = part->node,
                                                     .pivot = rig->nodes[part->node].pivot};
            rig_record_guess(rig, part->name,
                             RIG_PRINT(rig, "from %s", rig_bone_label(rig, part->node)),
                             part->reason);
        }
    }
    plan->count = anatomy->part_count;
    for (int k = 0; k < rig->order_count; k++) {
        int *part = &anatomy->bone_parts[rig->order[k]];
        *part = sorted_index[*part];
    }
    place_other_bones(rig, anatomy->bone_parts, placed);
    return true;
}
