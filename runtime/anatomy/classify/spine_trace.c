#include "anatomy/classify/spine_trace.h"

#include "anatomy/classify/limbs.h"
#include "anatomy/rig/known_bones.h"

/// Of the body's size; a shorter neck belongs to the head.
static const float LEAST_NECK = 0.1f;
/// How far the waist is from the hips towards the shoulders.
static const float UPRIGHT_WAIST = 0.33f, LEVEL_WAIST = 0.45f;
static const float PELVIS_TO_HIP = 0.2f;     ///< The greatest distance, in body sizes.
static const float LONGEST_HEAD = 0.3f;      ///< Of the body's size.
static const float LEAST_SKULL_AREA = 0.3f;  ///< Of the largest bone's past the shoulders.
static const float WIDEST_NECK = 0.6f;       ///< Of the distance between the shoulder joints.
static const float LEAST_CHEST_AREA = 0.05f; ///< Of the skin below the waist.
/// Just under a half, so that rounding does not decide on a spine of equal links.
static const float TRUNK_SHARE = 0.499f;
static const float LEAST_BLOB_BODY = 0.04f; ///< Of the body's area.

/// The direction from tail to head. A level body usually carries its head raised.
static Vec3 heading(const RigAnalysis *rig) {
    return rig->upright ? v3(0, 1, 0) : v3(0, 0.45f, 0.9f);
}

/// The used limb that is furthest along `direction`, or null.
static const Limb *extreme_limb(const RigAnalysis *rig, Vec3 direction, bool legs_only) {
    const Limb *best = NULL;
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        if (!limb->used || (legs_only && limb->zone != ZONE_LEG)) continue;
        Vec3 pivot = rig->nodes[limb->root].pivot;
        if (!best || v3_dot(v3_sub(pivot, rig->nodes[best->root].pivot), direction) > 0) {
            best = limb;
        }
    }
    return best;
}

static int choose_pelvis(const RigAnalysis *rig, const Limb *hind, const Limb *fore) {
    const Node *nodes = rig->nodes;
    int root = rig->order[0];
    if (known_node(rig, HUMAN_HIPS) != NO_NODE) return known_node(rig, HUMAN_HIPS);
    if (hind) {
        // Some rigs hang the thighs on the first bone of the spine, above the pelvis.
        int pelvis = hind->anchor;
        bool towards_root = fore && !rig_descends(rig, fore->anchor, pelvis);
        while (!towards_root && nodes[pelvis].parent != NO_NODE && !nodes[pelvis].reattached) {
            const Node *above = &nodes[nodes[pelvis].parent];
            Vec3 shift = v3_sub(above->subtree.center, nodes[pelvis].subtree.center);
            bool near =
                v3_distance(above->joint, nodes[hind->root].pivot) < PELVIS_TO_HIP * rig->size;
            if (!near || v3_dot(shift, heading(rig)) > 0) break;
            pelvis = nodes[pelvis].parent;
        }
        return pelvis;
    }
    // A blob may be mostly head, and still have a bone for its body.
    for (int k = 0; k < rig->order_count && !rig_is_elongated(rig); k++) {
        const Node *node = &nodes[rig->order[k]];
        if (node->hint.trunk && node->skin.area > LEAST_BLOB_BODY * rig->body.area)
            return rig->order[k];
    }
    if (rig->upright) return root;
    // A snake or a fish pivots about its middle, wherever its root bone is.
    int best = root;
    for (int k = 0; k < rig->order_count; k++) {
        const Node *node = &nodes[rig->order[k]];
        if (node->lateral || node->skin.area <= 0) continue;
        if (node->subtree.area > 0.5f * rig->body.area) best = rig->order[k];
    }
    return best;
}

/// The child on the body's axis that leads furthest towards the head, or NO_NODE.
static int step_to_head(const RigAnalysis *rig, int node, bool past_start) {
    const Node *nodes = rig->nodes;
    int best = NO_NODE;
    float best_score = 0;
    for (int i = nodes[node].first_child; i != NO_NODE; i = nodes[i].next_sibling) {
        if (nodes[i].lateral || nodes[i].hint.tag == TAG_TAIL || nodes[i].hint.tag == TAG_CREST ||
            nodes[i].hint.face) {
            continue;
        }
        float progress =
            v3_dot(v3_sub(nodes[i].subtree.center, nodes[node].skin.center), heading(rig));
        bool only_child =
            past_start && nodes[node].first_child == i && nodes[i].next_sibling == NO_NODE;
        if (only_child) return i;
        if (progress * nodes[i].subtree.area > best_score) {
            best = i, best_score = progress * nodes[i].subtree.area;
        }
    }
    return best;
}

static int find_named_head(const RigAnalysis *rig) {
    if (known_node(rig, HUMAN_HEAD) != NO_NODE) return known_node(rig, HUMAN_HEAD);
    for (int k = 1; k < rig->order_count; k++) {
        const Node *node = &rig->nodes[rig->order[k]];
        if (node->hint.tag == TAG_HEAD && !node->lateral) return rig->order[k];
    }
    return NO_NODE;
}

int chain_index_of(const Chain *chain, const RigAnalysis *rig, int node) {
    int index = chain->count - 1;
    while (index > 0 && !rig_descends(rig, node, chain->nodes[index])) index--;
    return index;
}

static Chain trace_spine(const RigAnalysis *rig, const Limb *fore) {
    int named = find_named_head(rig);
    int goal = named != NO_NODE ? named : known_node(rig, HUMAN_NECK);
    if (goal == NO_NODE) goal = fore ? fore->anchor : rig->order[0];
    Chain chain = {0};
    for (int at = goal; at != NO_NODE; at = rig->nodes[at].parent) chain.count++;
    for (; chain.count > CHAIN_MAX_NODES; chain.count--) goal = rig->nodes[goal].parent;
    for (int i = chain.count - 1, at = goal; i >= 0; i--, at = rig->nodes[at].parent) {
        chain.nodes[i] = at;
    }
    while (named == NO_NODE && chain.count < CHAIN_MAX_NODES) {
        goal = step_to_head(rig, goal, chain.count > 1);
        if (goal == NO_NODE) break;
        chain.nodes[chain.count++] = goal;
    }
    return chain;
}

static const Node *spine_node(const RigAnalysis *rig, const Spine *spine, int index) {
    return &rig->nodes[spine->chain.nodes[index]];
}

float chain_length(const RigAnalysis *rig, const Chain *chain, int from, int to) {
    float length = 0;
    for (int i = from; i < to; i++) {
        const Node *node = &rig->nodes[chain->nodes[i]];
        length += i + 1 < chain->count
                      ? v3_distance(node->pivot, rig->nodes[chain->nodes[i + 1]].pivot)
                      : node->reach;
    }
    return length;
}

/// The skull: the bone named so, or the first that bears ears or jaws, or the last with much skin.
static int find_head(const RigAnalysis *rig, const Spine *spine, int first) {
    int last = spine->chain.count - 1;
    if (last > 0 && spine_node(rig, spine, last)->hint.tag == TAG_HEAD) return last;
    if (first > last) return last + 1;
    float most = 0;
    for (int i = first; i <= last; i++) {
        const Node *node = spine_node(rig, spine, i);
        bool forks =
            node->first_child != NO_NODE && rig->nodes[node->first_child].next_sibling != NO_NODE;
        if (forks && node->reach < LONGEST_HEAD * rig->size) return i;
        most = fmaxf(most, node->skin.area);
    }
    while (last > first && spine_node(rig, spine, last)->skin.area < LEAST_SKULL_AREA * most)
        last--;
    return last;
}

/// On an upright body, the first bone whose skin is above the shoulder joints.
static int find_upright_neck(const RigAnalysis *rig, const Spine *spine, const Limb *arm) {
    Vec3 shoulder = rig->nodes[limb_choose_joints(rig, arm).nodes[0]].pivot;
    int last = spine->chain.count - 1;
    for (int i = 1; i <= last; i++) {
        if (spine->chain.nodes[i] == known_node(rig, HUMAN_NECK)) return i;
    }
    for (int i = spine->shoulder > 1 ? spine->shoulder : spine->shoulder + 1; i < last; i++) {
        const Node *node = spine_node(rig, spine, i);
        if (node->hint.tag == TAG_NECK) return i;
        float half_width = (node->skin.bounds.high.x - node->skin.bounds.low.x) / 2;
        bool narrow = i > spine->shoulder || half_width < WIDEST_NECK * fabsf(shoulder.x);
        if (narrow && node->skin.center.y > shoulder.y) return i;
    }
    bool named = last > 0 && spine_node(rig, spine, last)->hint.tag == TAG_HEAD;
    return last > spine->shoulder || named ? last : last + 1;
}

/// On a level body, the first bone past the forelegs. Some rigs hang all four legs on one bone, and
/// then a name tells where the trunk ends.
static int find_level_neck(const RigAnalysis *rig, const Spine *spine) {
    for (int i = spine->shoulder + 1; i < spine->head; i++) {
        const NameHint *hint = &spine_node(rig, spine, i)->hint;
        if (hint->tag == TAG_NECK) return i;
        if (!hint->trunk) break;
    }
    return spine->shoulder < spine->head ? spine->shoulder + 1 : spine->head;
}

static int find_waist(const RigAnalysis *rig, const Spine *spine, Vec3 hips, Vec3 shoulders) {
    Vec3 trunk = v3_sub(shoulders, hips);
    float goal = rig->upright ? UPRIGHT_WAIST : LEVEL_WAIST, best_miss = INFINITY;
    float pelvis_area = 0;
    int best = spine->chain.count;
    int last =
        spine->shoulder > 0 && spine->shoulder < spine->neck ? spine->shoulder : spine->neck - 1;
    for (int i = 1; i <= last; i++) {
        Vec3 offset = v3_sub(spine_node(rig, spine, i)->pivot, hips);
        float miss = fabsf(v3_dot(offset, trunk) - goal * v3_length_squared(trunk));
        // A waist with no skin below it is the last resort.
        pelvis_area += spine_node(rig, spine, i - 1)->skin.area;
        if (pelvis_area <= 0) miss += v3_length_squared(trunk);
        if (miss < best_miss) best = i, best_miss = miss;
    }
    // A torso that is one rigid piece cannot bend or tear, whatever bones are in it.
    float below = 0, above = 0;
    for (int i = 0; i < spine->neck; i++) {
        *(i < best ? &below : &above) += spine_node(rig, spine, i)->skin.area;
    }
    return above > LEAST_CHEST_AREA * below ? best : spine->chain.count;
}

static Vec3 on_axis(Vec3 point) {
    return v3(0, point.y, point.z);
}

Spine spine_find(RigAnalysis *rig) {
    // 1. Find the hindmost and foremost limbs, and root the tree at the pelvis.
    const Limb *hind = extreme_limb(rig, v3_negate(heading(rig)), true);
    const Limb *fore = extreme_limb(rig, heading(rig), false);
    for (int i = 0; i < rig->limb_count && rig->upright; i++) {
        const Limb *limb = &rig->limbs[i];
        if (limb->used && limb->zone == ZONE_ARM && fore && fore->zone != ZONE_ARM) fore = limb;
    }
    bool only_hind = fore && fore->zone == ZONE_LEG && limbs_count_pairs(rig, ZONE_LEG) == 1;
    if (only_hind) fore = NULL;
    rig_reroot(rig, choose_pelvis(rig, hind, fore));

    // 2. Trace the spine, and place the limbs, the head and the neck along it.
    Spine spine = {.chain = trace_spine(rig, fore)};
    int count = spine.chain.count;
    spine.hip = hind ? chain_index_of(&spine.chain, rig, hind->anchor) : -1;
    spine.shoulder = fore ? chain_index_of(&spine.chain, rig, fore->anchor) : -1;
    spine.skull = spine.head = find_head(rig, &spine,
                                         (fore   ? spine.shoulder
                                          : hind ? spine.hip
                                                 : 0) +
                                             1);
    if (fore && rig->upright) {
        spine.neck = spine.head = find_upright_neck(rig, &spine, fore);
        if (spine.skull < spine.head || spine.skull == count) spine.skull = spine.head;
    } else if (fore) {
        spine.neck = find_level_neck(rig, &spine);
    } else {
        // With no shoulders to go by, the trunk is the first half of the way to the head.
        float trunk = chain_length(rig, &spine.chain, 0, spine.head) * TRUNK_SHARE;
        spine.neck = spine.head < 2 ? spine.head : 2;
        while (spine.neck < spine.head && chain_length(rig, &spine.chain, 0, spine.neck) < trunk &&
               spine_node(rig, &spine, spine.neck)->hint.tag != TAG_NECK) {
            spine.neck++;
        }
    }
    if (chain_length(rig, &spine.chain, spine.neck, spine.head) < LEAST_NECK * rig->size) {
        spine.head = spine.neck;
    }
    if (rig->known.from_script[HUMAN_HEAD] && rig->known.map.bones[HUMAN_HEAD] == NO_BONE)
        spine.neck = spine.head = spine.skull = count;

    // 3. Place the waist between the hips and the shoulders.
    const Node *top = spine_node(rig, &spine, spine.neck < count ? spine.neck : count - 1);
    Vec3 hips = rig->nodes[hind ? hind->root : rig->order[0]].pivot;
    Vec3 shoulders = fore ? rig->nodes[fore->root].pivot : top->pivot;
    spine.waist = find_waist(rig, &spine, on_axis(hips), on_axis(shoulders));
    return spine;
}
