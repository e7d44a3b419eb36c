#include "anatomy/parts/part_plan.h"

#include "anatomy/classify/limbs.h"
#include "anatomy/classify/spine_trace.h"

enum { MAX_NECK_PARTS = 3, MAX_TAIL_PARTS = 4, MAX_SERPENT_TAIL_PARTS = 8, MAX_TAILS = 3 };

// Shares of the body's size.
static const float LEAST_TAIL = 0.12f;
static const float CHAIN_PART_LENGTH = 0.14f; ///< For a link of a neck or a tail.

static int add_part(PartPlan *plan, PlannedPart part) {
    if (plan->count == ANATOMY_MAX_PARTS) return NO_PART;
    part.override = &plan->no_override;
    if (part.role != ROLE_SHOULDER && part.role != ROLE_HIP) part.girdle = NO_PART;
    plan->parts[plan->count] = part;
    return plan->count++;
}

/// Cuts chain[from..to) into parts of about equal length: "tail", "tail_2" and so on.
static void add_links(Figure *figure, PartPlan *plan, const Chain *chain, int from, int to,
                      int most, PlannedPart link) {
    float length = chain_length(figure, chain, from, to);
    int count = (int)glm_clamp(roundf(length / (CHAIN_PART_LENGTH * figure->size)), 1, (float)most);
    const char *name = link.name;
    for (int i = from, made = 0; i < to && made < count; i++) {
        float middle =
            (chain_length(figure, chain, from, i) + chain_length(figure, chain, from, i + 1)) / 2;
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
            int place = chain_index_of(&spine->chain, figure, limb->anchor);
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
    bool dressed = figure->anatomy->kind == BODY_HUMANOID;
    return behind && (!dressed || (node->branch.flatness < 0.6f && node->heir != NO_NODE));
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
    Spine spine = spine_find(figure);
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
