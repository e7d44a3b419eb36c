// Turns the plan into the anatomy's parts, and gives every bone to one.
#include "anatomy/parts/part_plan.h"

/// The planned part that a limb joins, if it is still there and does not hang on the limb itself.
static int girdle_of(const Figure *figure, const PartPlan *plan, const PlannedPart *part) {
    if (part->girdle == NO_PART) return NO_PART;
    int node = plan->parts[part->girdle].node;
    bool usable = node != NO_NODE && figure_descends(figure, part->limb_root, node) &&
                  (part->node == NO_NODE || figure_descends(figure, part->node, part->limb_root));
    return usable ? part->girdle : NO_PART;
}

/// Whether a node branches off beside the start of a limb's segment and lies beyond that joint, as
/// fingers do on a rig with no hand bone.
static bool lies_past_joint(const Figure *figure, const PlannedPart *part, int index) {
    if (part->node == NO_NODE || part->role != ROLE_WRIST) return false;
    const Node *start = &figure->nodes[part->node], *node = &figure->nodes[index];
    if (node->parent != start->parent || node->parent == NO_NODE) return false;
    Vec3 elbow = figure->nodes[node->parent].pivot, along = v3_sub(start->pivot, elbow);
    return v3_dot(v3_sub(node->branch.center, elbow), along) > 0.9f * v3_length_squared(along);
}

/// Whether a node that hangs above a long segment lies along it, as the twist bones of some rigs
/// do.
static bool lies_alongside(const Figure *figure, const PartPlan *plan, int planned, int index) {
    const PlannedPart *part = &plan->parts[planned], *next = part + 1;
    const Node *node = &figure->nodes[index];
    if (!node->lateral || planned + 1 == plan->count || part->node == NO_NODE ||
        next->node == NO_NODE || part->side == SIDE_CENTER ||
        !figure_descends(figure, next->node, part->node) ||
        figure_descends(figure, part->node, index) ||
        !figure_descends(figure, part->node, node->parent)) {
        return false;
    }
    Vec3 start = figure->nodes[part->node].pivot;
    Vec3 along = v3_sub(figure->nodes[next->node].pivot, start);
    Vec3 flesh = v3_sub(node->branch.center, start), joint = v3_sub(node->pivot, start);
    float squared = v3_length_squared(along);
    return v3_length(v3_cross(flesh, along)) < 0.25f * squared &&
           node->reach < 1.3f * sqrtf(squared) && v3_dot(flesh, along) > 0.1f * squared &&
           v3_dot(flesh, along) < squared && v3_dot(joint, along) > -0.1f * squared &&
           v3_length(v3_cross(joint, along)) < 0.1f * squared;
}

/// Gives each node of the tree to a planned part, and finds each planned part's parent.
static void spread_parts(const Figure *figure, const PartPlan *plan, int *bone_parts,
                         int *parents) {
    for (int k = 0; k < figure->order_count; k++) {
        int node = figure->order[k];
        int part = k == 0 ? NO_PART : bone_parts[figure->nodes[node].parent];
        for (int i = 0; i < plan->count; i++) {
            if (plan->parts[i].girdle == NO_PART || plan->parts[i].limb_root != node) continue;
            int girdle = girdle_of(figure, plan, &plan->parts[i]);
            if (girdle != NO_PART && k > 0) part = girdle;
        }
        bone_parts[node] = part;
        for (int i = 0; i < plan->count; i++) {
            if (lies_past_joint(figure, &plan->parts[i], node) ||
                lies_alongside(figure, plan, i, node)) {
                bone_parts[node] = i;
            }
        }
        for (int i = 0; i < plan->count; i++) {
            if (plan->parts[i].node == node) parents[i] = part, bone_parts[node] = i;
        }
    }
}

static int nearest_node(const Figure *figure, Vec3 point) {
    int best = figure->order[0];
    float best_distance = INFINITY;
    for (int k = 0; k < figure->order_count; k++) {
        const Patch *own = &figure->nodes[figure->order[k]].own;
        float distance = bounds_gap(own->bounds, point) + 0.1f * v3_distance(own->center, point);
        if (own->area > 0 && distance < best_distance)
            best = figure->order[k], best_distance = distance;
    }
    return best;
}

/// A bone outside the tree goes with its parent. One that moves a prop from a control goes with the
/// nearest flesh, and the controls themselves with the first part.
static void place_other_bones(const Figure *figure, int *bone_parts, bool *placed) {
    const Anatomy *anatomy = figure->anatomy;
    for (uint32_t i = 0; i < anatomy->mesh.vertex_count; i++) {
        const GoreVertex *vertex = &figure->vertices[i];
        for (int k = 0; k < GORE_MAX_INFLUENCES && vertex->weights[k] > 0; k++) {
            placed[vertex->bones[k]] = true;
        }
    }
    for (int i = 0; i < figure->node_count; i++) {
        int parent = anatomy->skeleton.bones[i].parent;
        bool follows = parent >= 0 && placed[parent];
        if (!figure->nodes[i].in_tree) {
            bone_parts[i] = follows     ? bone_parts[parent]
                            : placed[i] ? bone_parts[nearest_node(figure, figure->nodes[i].joint)]
                                        : 0;
        }
        placed[i] |= follows || figure->nodes[i].in_tree;
    }
}

bool part_plan_commit(Figure *figure, PartPlan *plan, Error *error) {
    Anatomy *anatomy = figure->anatomy;
    anatomy->parts = ARENA_NEW(&anatomy->arena, Part, plan->count);
    anatomy->bone_parts = ARENA_NEW(&anatomy->arena, int, figure->node_count);
    bool *placed = ARENA_NEW(&figure->scratch, bool, figure->node_count);
    if (!anatomy->parts || !anatomy->bone_parts || !placed) return FAIL_MEMORY(error);
    int parents[ANATOMY_MAX_PARTS] = {0}, places[ANATOMY_MAX_PARTS];
    spread_parts(figure, plan, anatomy->bone_parts, parents);

    PartPlan unsorted = *plan;
    for (int i = 0; i < ANATOMY_MAX_PARTS; i++) places[i] = NO_PART;
    for (int round = 0; round < unsorted.count; round++) {
        for (int i = 0; i < unsorted.count; i++) {
            const PlannedPart *part = &unsorted.parts[i];
            int parent = i == 0 ? NO_PART : places[parents[i]];
            if (places[i] != NO_PART || part->node == NO_NODE || (i > 0 && parent == NO_PART))
                continue;
            places[i] = anatomy->part_count++;
            plan->parts[places[i]] = *part;
            anatomy->parts[places[i]] = (Part){.name = part->name,
                                               .zone = part->zone,
                                               .side = part->side,
                                               .parent = parent,
                                               .bone = part->node,
                                               .pivot = figure->nodes[part->node].pivot};
            figure_guess(figure, part->name,
                         FIGURE_PRINT(figure, "from %s", figure_bone_label(figure, part->node)),
                         part->reason);
        }
    }
    plan->count = anatomy->part_count;
    for (int k = 0; k < figure->order_count; k++) {
        int *part = &anatomy->bone_parts[figure->order[k]];
        *part = places[*part];
    }
    place_other_bones(figure, anatomy->bone_parts, placed);
    return true;
}
