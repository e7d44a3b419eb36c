#include "anatomy/classify/spine_trace.h"

#include "anatomy/classify/limbs.h"

static const float LEAST_NECK =
    0.1f; ///< Of the body's size; a shorter neck is a piece of the head.
/// How far the waist is from the hips towards the shoulders.
static const float UPRIGHT_WAIST = 0.33f, LEVEL_WAIST = 0.45f;

/// From tail to head.
static Vec3 heading(const Figure *figure) {
    return figure->upright ? v3(0, 1, 0) : v3(0, 0.45f, 0.9f);
}

/// The used limb that is furthest along `direction`, or null.
static const Limb *extreme_limb(const Figure *figure, Vec3 direction, bool legs_only) {
    const Limb *best = NULL;
    for (int i = 0; i < figure->limb_count; i++) {
        const Limb *limb = &figure->limbs[i];
        if (!limb->used || (legs_only && limb->zone != ZONE_LEG)) continue;
        Vec3 pivot = figure->nodes[limb->root].pivot;
        if (!best || v3_dot(v3_sub(pivot, figure->nodes[best->root].pivot), direction) > 0) {
            best = limb;
        }
    }
    return best;
}

static int choose_pelvis(const Figure *figure, const Limb *hind, const Limb *fore) {
    const Node *nodes = figure->nodes;
    int root = figure->order[0];
    if (hind) {
        // Some rigs hang the thighs on the first bone of the spine, above the pelvis.
        int pelvis = hind->anchor;
        bool towards_root = fore && !figure_descends(figure, fore->anchor, pelvis);
        while (!towards_root && nodes[pelvis].parent != NO_NODE && !nodes[pelvis].adopted) {
            const Node *above = &nodes[nodes[pelvis].parent];
            Vec3 shift = v3_sub(above->branch.center, nodes[pelvis].branch.center);
            bool near = v3_distance(above->joint, nodes[hind->root].pivot) < 0.2f * figure->size;
            if (!near || v3_dot(shift, heading(figure)) > 0) break;
            pelvis = nodes[pelvis].parent;
        }
        return pelvis;
    }
    if (figure->upright) return root;
    // A snake or a fish pivots about its middle, wherever its root bone is.
    int best = root;
    for (int k = 0; k < figure->order_count; k++) {
        const Node *node = &nodes[figure->order[k]];
        if (node->lateral || node->own.area <= 0) continue;
        if (node->branch.area > 0.5f * figure->body.area) best = figure->order[k];
    }
    return best;
}

/// The child on the body's axis that leads furthest towards the head, or NO_NODE.
static int step_to_head(const Figure *figure, int node, bool past_start) {
    const Node *nodes = figure->nodes;
    int best = NO_NODE;
    float best_score = 0;
    for (int i = nodes[node].first_child; i != NO_NODE; i = nodes[i].next_sibling) {
        if (nodes[i].lateral || nodes[i].hint.tag == TAG_TAIL) continue;
        float progress =
            v3_dot(v3_sub(nodes[i].branch.center, nodes[node].own.center), heading(figure));
        bool only_way =
            past_start && nodes[node].first_child == i && nodes[i].next_sibling == NO_NODE;
        if (only_way) return i;
        if (progress * nodes[i].branch.area > best_score) {
            best = i, best_score = progress * nodes[i].branch.area;
        }
    }
    return best;
}

static int find_named_head(const Figure *figure) {
    for (int k = 1; k < figure->order_count; k++) {
        const Node *node = &figure->nodes[figure->order[k]];
        if (node->hint.tag == TAG_HEAD && !node->lateral) return figure->order[k];
    }
    return NO_NODE;
}

int chain_index_of(const Chain *chain, const Figure *figure, int node) {
    int index = chain->count - 1;
    while (index > 0 && !figure_descends(figure, node, chain->nodes[index])) index--;
    return index;
}

static Chain trace_spine(const Figure *figure, const Limb *fore) {
    int named = find_named_head(figure);
    int goal = named != NO_NODE ? named : fore ? fore->anchor : figure->order[0];
    Chain chain = {0};
    for (int at = goal; at != NO_NODE; at = figure->nodes[at].parent) chain.count++;
    for (; chain.count > CHAIN_MAX_NODES; chain.count--) goal = figure->nodes[goal].parent;
    for (int i = chain.count - 1, at = goal; i >= 0; i--, at = figure->nodes[at].parent) {
        chain.nodes[i] = at;
    }
    while (named == NO_NODE && chain.count < CHAIN_MAX_NODES) {
        goal = step_to_head(figure, goal, chain.count > 1);
        if (goal == NO_NODE) break;
        chain.nodes[chain.count++] = goal;
    }
    return chain;
}

static const Node *spine_node(const Figure *figure, const Spine *spine, int index) {
    return &figure->nodes[spine->chain.nodes[index]];
}

float chain_length(const Figure *figure, const Chain *chain, int from, int to) {
    float length = 0;
    for (int i = from; i < to; i++) {
        const Node *node = &figure->nodes[chain->nodes[i]];
        length += i + 1 < chain->count
                      ? v3_distance(node->pivot, figure->nodes[chain->nodes[i + 1]].pivot)
                      : node->reach;
    }
    return length;
}

/// The skull: the bone named so, or the first that bears ears or jaws, or the last with much flesh.
static int find_head(const Figure *figure, const Spine *spine, int first) {
    int last = spine->chain.count - 1;
    if (first > last || spine_node(figure, spine, last)->hint.tag == TAG_HEAD) {
        return first > last ? last + 1 : last;
    }
    float most = 0;
    for (int i = first; i <= last; i++) {
        const Node *node = spine_node(figure, spine, i);
        bool forks = node->first_child != NO_NODE &&
                     figure->nodes[node->first_child].next_sibling != NO_NODE;
        if (forks && node->reach < 0.3f * figure->size) return i;
        most = fmaxf(most, node->own.area);
    }
    while (last > first && spine_node(figure, spine, last)->own.area < 0.3f * most) last--;
    return last;
}

/// On an upright body, the first bone whose flesh is above the shoulder joints.
static int find_upright_neck(const Figure *figure, const Spine *spine, const Limb *arm) {
    Vec3 shoulder = figure->nodes[limb_choose_joints(figure, arm).nodes[0]].pivot;
    int last = spine->chain.count - 1;
    for (int i = spine->shoulder > 1 ? spine->shoulder : spine->shoulder + 1; i < last; i++) {
        const Node *node = spine_node(figure, spine, i);
        if (node->hint.tag == TAG_NECK) return i;
        float half_width = (node->own.bounds.high.x - node->own.bounds.low.x) / 2;
        bool narrow = i > spine->shoulder || half_width < 0.6f * fabsf(shoulder.x);
        if (narrow && node->own.center.y > shoulder.y) return i;
    }
    return last > spine->shoulder ? last : last + 1;
}

static int find_waist(const Figure *figure, const Spine *spine, Vec3 hips, Vec3 shoulders) {
    Vec3 trunk = v3_sub(shoulders, hips);
    float goal = figure->upright ? UPRIGHT_WAIST : LEVEL_WAIST, best_miss = INFINITY;
    int best = spine->chain.count;
    int last =
        spine->shoulder > 0 && spine->shoulder < spine->neck ? spine->shoulder : spine->neck - 1;
    for (int i = 1; i <= last; i++) {
        Vec3 offset = v3_sub(spine_node(figure, spine, i)->pivot, hips);
        float miss = fabsf(v3_dot(offset, trunk) - goal * v3_length_squared(trunk));
        if (miss < best_miss) best = i, best_miss = miss;
    }
    // A torso that is one rigid piece cannot bend or tear, whatever bones are in it.
    float below = 0, above = 0;
    for (int i = 0; i < spine->neck; i++) {
        *(i < best ? &below : &above) += spine_node(figure, spine, i)->own.area;
    }
    return above > 0.05f * below ? best : spine->chain.count;
}

static Vec3 on_axis(Vec3 point) {
    return v3(0, point.y, point.z);
}

Spine spine_find(Figure *figure) {
    const Limb *hind = extreme_limb(figure, v3_negate(heading(figure)), true);
    const Limb *fore = extreme_limb(figure, heading(figure), false);
    for (int i = 0; i < figure->limb_count && figure->upright; i++) {
        const Limb *limb = &figure->limbs[i];
        if (limb->used && limb->zone == ZONE_ARM && fore && fore->zone != ZONE_ARM) fore = limb;
    }
    bool only_hind = fore && fore->zone == ZONE_LEG && limbs_count_pairs(figure, ZONE_LEG) == 1;
    if (only_hind) fore = NULL;
    figure_reroot(figure, choose_pelvis(figure, hind, fore));

    Spine spine = {.chain = trace_spine(figure, fore)};
    int count = spine.chain.count;
    spine.hip = hind ? chain_index_of(&spine.chain, figure, hind->anchor) : -1;
    spine.shoulder = fore ? chain_index_of(&spine.chain, figure, fore->anchor) : -1;
    spine.head = find_head(figure, &spine, (fore ? spine.shoulder : hind ? spine.hip : 0) + 1);
    if (fore && figure->upright) {
        spine.neck = spine.head = find_upright_neck(figure, &spine, fore);
    } else if (fore) {
        spine.neck = spine.shoulder + 1;
    } else {
        // With no shoulders to go by, the trunk is the first half of the way to the head.
        float trunk = chain_length(figure, &spine.chain, 0, spine.head) / 2;
        spine.neck = spine.head < 2 ? spine.head : 2;
        while (spine.neck < spine.head &&
               chain_length(figure, &spine.chain, 0, spine.neck) < trunk &&
               spine_node(figure, &spine, spine.neck)->hint.tag != TAG_NECK) {
            spine.neck++;
        }
    }
    if (chain_length(figure, &spine.chain, spine.neck, spine.head) < LEAST_NECK * figure->size) {
        spine.head = spine.neck;
    }
    const Node *top = spine_node(figure, &spine, spine.neck < count ? spine.neck : count - 1);
    Vec3 hips = figure->nodes[hind ? hind->root : figure->order[0]].pivot;
    Vec3 shoulders = fore ? figure->nodes[fore->root].pivot : top->pivot;
    spine.waist = find_waist(figure, &spine, on_axis(hips), on_axis(shoulders));
    return spine;
}
