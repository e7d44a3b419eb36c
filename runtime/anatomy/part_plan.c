#include "anatomy/part_plan.h"

#include "anatomy/limbs.h"

enum { MAX_NECK_PARTS = 3, MAX_TAIL_PARTS = 4, MAX_SERPENT_TAIL_PARTS = 8, MAX_TAILS = 3 };

// Shares of the body's size.
static const float LEAST_TAIL = 0.12f;
static const float LEAST_NECK = 0.1f;
static const float CHAIN_PART_LENGTH = 0.14f; ///< For a link of a neck or a tail.

/// How far the waist is from the hips towards the shoulders.
static const float UPRIGHT_WAIST = 0.33f, LEVEL_WAIST = 0.45f;

/// The nodes from the pelvis to the head, and where along them things start.
typedef struct Spine {
    Chain chain;
    int hip, shoulder;     ///< Where the hindmost and foremost limbs grow; -1 with no such limbs.
    int waist, neck, head; ///< `chain.count` for any that is missing.
} Spine;

static int add_part(PartPlan *plan, PlannedPart part) {
    if (plan->count == ANATOMY_MAX_PARTS) return NO_PART;
    part.override = &plan->no_override;
    if (part.role != ROLE_SHOULDER && part.role != ROLE_HIP) part.girdle = NO_PART;
    plan->parts[plan->count] = part;
    return plan->count++;
}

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

static int index_in(const Chain *chain, const Figure *figure, int node) {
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

static float spine_length(const Figure *figure, const Chain *chain, int from, int to) {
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

static Spine find_spine(Figure *figure) {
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
    spine.hip = hind ? index_in(&spine.chain, figure, hind->anchor) : -1;
    spine.shoulder = fore ? index_in(&spine.chain, figure, fore->anchor) : -1;
    spine.head = find_head(figure, &spine, (fore ? spine.shoulder : hind ? spine.hip : 0) + 1);
    if (fore && figure->upright) {
        spine.neck = spine.head = find_upright_neck(figure, &spine, fore);
    } else if (fore) {
        spine.neck = spine.shoulder + 1;
    } else {
        // With no shoulders to go by, the trunk is the first half of the way to the head.
        float trunk = spine_length(figure, &spine.chain, 0, spine.head) / 2;
        spine.neck = spine.head < 2 ? spine.head : 2;
        while (spine.neck < spine.head &&
               spine_length(figure, &spine.chain, 0, spine.neck) < trunk &&
               spine_node(figure, &spine, spine.neck)->hint.tag != TAG_NECK) {
            spine.neck++;
        }
    }
    if (spine_length(figure, &spine.chain, spine.neck, spine.head) < LEAST_NECK * figure->size) {
        spine.head = spine.neck;
    }
    const Node *top = spine_node(figure, &spine, spine.neck < count ? spine.neck : count - 1);
    Vec3 hips = figure->nodes[hind ? hind->root : figure->order[0]].pivot;
    Vec3 shoulders = fore ? figure->nodes[fore->root].pivot : top->pivot;
    spine.waist = find_waist(figure, &spine, on_axis(hips), on_axis(shoulders));
    return spine;
}

/// Cuts chain[from..to) into parts of about equal length: "tail", "tail_2" and so on.
static void add_links(Figure *figure, PartPlan *plan, const Chain *chain, int from, int to,
                      int most, PlannedPart link) {
    float length = spine_length(figure, chain, from, to);
    int count = (int)glm_clamp(roundf(length / (CHAIN_PART_LENGTH * figure->size)), 1, (float)most);
    const char *name = link.name;
    for (int i = from, made = 0; i < to && made < count; i++) {
        float middle =
            (spine_length(figure, chain, from, i) + spine_length(figure, chain, from, i + 1)) / 2;
        bool bare = made > 0 && figure->nodes[chain->nodes[i]].own.area <= 0;
        if (bare || middle < length * (float)made / (float)count) continue;
        link.node = chain->nodes[i];
        link.name = ++made == 1 ? name : FIGURE_PRINT(figure, "%s_%d", name, made);
        add_part(plan, link);
    }
}

static void add_trunk(Figure *figure, PartPlan *plan, const Spine *spine) {
    const Chain *chain = &spine->chain;
    add_part(plan, (PlannedPart){"pelvis",
                                 spine->hip >= 0 ? "the hindmost legs grow from it"
                                                 : "the base of the body",
                                 ZONE_TORSO, .role = ROLE_ROOT, .node = chain->nodes[0]});
    if (spine->waist < chain->count) {
        add_part(plan,
                 (PlannedPart){"chest", "the joint of the spine nearest to the waist", ZONE_TORSO,
                               .role = ROLE_WAIST, .node = chain->nodes[spine->waist]});
    }
    add_links(figure, plan, chain, spine->neck, spine->head, MAX_NECK_PARTS,
              (PlannedPart){"neck", "a long stretch of spine before the head", ZONE_NECK,
                            .role = ROLE_NECK});
    if (spine->head < chain->count) {
        add_part(plan, (PlannedPart){"head", "the end of the spine, past the shoulders", ZONE_HEAD,
                                     .role = ROLE_NECK, .node = chain->nodes[spine->head]});
    }
}

static const char *segment_name(Figure *figure, const Limb *limb, int number, int segment) {
    static const char *const arm[] = {"upper_arm", "forearm", "hand"};
    static const char *const leg[] = {"thigh", "shin", "foot"};
    static const char *const wing[] = {"wing", "wing_middle", "wing_tip"};
    static const char *const numbered[] = {"upper", "lower", "tip"};
    int pairs = limbs_count_pairs(figure, limb->zone);
    const char *side = side_names[limb->side];
    const char *word = (limb->zone == ZONE_LEG   ? leg
                        : limb->zone == ZONE_ARM ? arm
                                                 : wing)[segment];
    if (pairs == 1) return FIGURE_PRINT(figure, "%s_%s", side, word);
    if (pairs == 2 && limb->zone == ZONE_LEG) {
        return FIGURE_PRINT(figure, "%s_%s_%s", number == 1 ? "front" : "hind", side, word);
    }
    return FIGURE_PRINT(figure, "%s_%s_%d_%s", side, zone_names[limb->zone], number,
                        numbered[segment]);
}

static const char *segment_reason(const Figure *figure, const Limb *limb, int node, int segment) {
    static const char *const reasons[][LIMB_MAX_SEGMENTS] = {
        {"a limb that reaches the ground", "the leg's proportions put the knee here",
         "the leg's proportions put the ankle here"},
        {"a limb that bears no weight", "the limb's proportions put the elbow here",
         "the limb's proportions put the wrist here"},
    };
    NameTag first = limb->zone == ZONE_LEG ? TAG_THIGH : TAG_UPPER_ARM;
    if (figure->nodes[node].hint.tag == first + segment) return "the bone's name and place agree";
    return reasons[limb->zone != ZONE_LEG][segment];
}

static void add_limbs(Figure *figure, PartPlan *plan, const Spine *spine, Zone zone, int segments) {
    bool has_chest = spine->waist < spine->chain.count;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        for (int i = 0, number = 0; i < figure->limb_count; i++) {
            const Limb *limb = &figure->limbs[i];
            if (!limb->used || limb->zone != zone || limb->side != side) continue;
            number++;
            int place = index_in(&spine->chain, figure, limb->anchor);
            bool hind = zone == ZONE_LEG && place <= spine->hip && spine->hip < spine->shoulder;
            LimbJoints joints = limb_choose_joints(figure, limb);
            for (int k = 0; k < joints.count && k < segments; k++) {
                add_part(plan, (PlannedPart){
                                   .name = segment_name(figure, limb, number, k),
                                   .reason = segment_reason(figure, limb, joints.nodes[k], k),
                                   .zone = zone,
                                   .side = side,
                                   .role = (zone == ZONE_LEG ? ROLE_HIP : ROLE_SHOULDER) + k,
                                   .node = joints.nodes[k],
                                   .girdle = has_chest && place >= spine->waist && !hind,
                                   .limb_root = limb->root,
                               });
            }
        }
    }
}

static bool is_tail(const Figure *figure, const Node *node) {
    if (node->lateral) return false;
    if (node->hint.tag == TAG_TAIL) return node->reach > LEAST_TAIL * figure->size / 2;
    for (int i = 0; i < figure->limb_count; i++) {
        const Limb *limb = &figure->limbs[i];
        if (limb->used && figure_descends(figure, limb->root, (int)(node - figure->nodes)))
            return false;
    }
    if (node->reach < LEAST_TAIL * figure->size) return false;
    if (limbs_count_pairs(figure, ZONE_LEG) == 0) return true;
    Vec3 sweep = v3_sub(node->branch.center, figure->nodes[node->parent].own.center);
    bool behind = sweep.z < -0.2f * node->reach;
    return behind && (!figure->upright || (node->branch.flatness < 0.6f && node->heir != NO_NODE));
}

static void add_tails(Figure *figure, PartPlan *plan, const Spine *spine) {
    static const char *const names[MAX_TAILS] = {"tail", "second_tail", "third_tail"};
    const Node *nodes = figure->nodes;
    int most = spine->hip < 0 ? MAX_SERPENT_TAIL_PARTS : MAX_TAIL_PARTS, count = 0;
    for (int k = 0; k < spine->chain.count && k <= (spine->hip > 0 ? spine->hip : 0); k++) {
        int next = k + 1 < spine->chain.count ? spine->chain.nodes[k + 1] : NO_NODE;
        for (int i = nodes[spine->chain.nodes[k]].first_child; i != NO_NODE;
             i = nodes[i].next_sibling) {
            if (i == next || count == MAX_TAILS || !is_tail(figure, &nodes[i])) continue;
            Chain chain = figure_chain_from(figure, i);
            while (nodes[chain.nodes[chain.count - 1]].lateral) chain.count--;
            add_links(figure, plan, &chain, 0, chain.count, most,
                      (PlannedPart){names[count++], "a chain of bones behind the pelvis", ZONE_TAIL,
                                    .role = ROLE_TAIL});
        }
    }
}

void part_plan_make(Figure *figure, PartPlan *plan) {
    *plan = (PartPlan){.no_override = part_override_default()};
    Spine spine = find_spine(figure);
    add_trunk(figure, plan, &spine);
    // A centipede has too many legs for three parts each.
    int limbs = 0, segments = LIMB_MAX_SEGMENTS;
    for (int i = 0; i < figure->limb_count; i++) limbs += figure->limbs[i].used;
    while (segments > 1 && plan->count + limbs * segments >= ANATOMY_MAX_PARTS) segments--;
    add_limbs(figure, plan, &spine, ZONE_ARM, segments);
    add_limbs(figure, plan, &spine, ZONE_LEG, segments);
    add_limbs(figure, plan, &spine, ZONE_WING, segments);
    add_tails(figure, plan, &spine);
}
