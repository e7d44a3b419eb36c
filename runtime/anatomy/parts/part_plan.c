#include "anatomy/parts/part_plan.h"

#include "anatomy/classify/humanoid_map.h"
#include "anatomy/classify/limbs.h"
#include "anatomy/classify/spine_trace.h"

enum { MAX_NECK_PARTS = 3, MAX_TAIL_PARTS = 4, MAX_SERPENT_TAIL_PARTS = 8, MAX_TAILS = 3 };

// Shares of the body's size.
static const float LEAST_TAIL = 0.12f;
static const float CHAIN_PART_LENGTH = 0.14f; ///< For a link of a neck or a tail.

static const float LEAST_TAIL_SWEEP = 0.2f; ///< Of a tail's reach: how far behind its centre lies.
static const float FLATTEST_TAIL = 0.6f;    ///< On a humanoid, anything flatter is a coat.
static const float RUMP_WIDTH = 0.4f;       ///< The least, as a share of the body's width.
static int add_part(PartPlan *plan, PlannedPart part) {
    if (plan->count == ANATOMY_MAX_PARTS) return NO_PART;
    part.override = &plan->no_override;
    if (part.role != JOINT_ROLE_SHOULDER && part.role != JOINT_ROLE_HIP) part.girdle = NO_PART;
    plan->parts[plan->count] = part;
    return plan->count++;
}

/// Cuts chain[from..to) into parts of about equal length: "tail", "tail_2" and so on.
static void add_links(RigAnalysis *rig, PartPlan *plan, const Chain *chain, int from, int to,
                      int most, PlannedPart link) {
    float length = chain_length(rig, chain, from, to);
    int count = (int)glm_clamp(roundf(length / (CHAIN_PART_LENGTH * rig->size)), 1, (float)most);
    const char *name = link.name;
    for (int i = from, made = 0; i < to && made < count; i++) {
        float middle =
            (chain_length(rig, chain, from, i) + chain_length(rig, chain, from, i + 1)) / 2;
        bool bare = made > 0 && rig->nodes[chain->nodes[i]].skin.area <= 0;
        if (bare || middle < length * (float)made / (float)count) continue;
        link.node = chain->nodes[i];
        link.name = ++made == 1 ? name : RIG_PRINT(rig, "%s_%d", name, made);
        add_part(plan, link);
    }
}

/// Why a part starts at `node`: `otherwise`, unless it is a known bone.
static const char *reason_for(const RigAnalysis *rig, int node, const char *otherwise) {
    for (HumanBone human = 0; human < HUMAN_BONE_COUNT && rig->known.humanoid; human++) {
        if (rig->known.map.bones[human] != node) continue;
        if (rig->known.from_script[human]) return "set by the script";
        if (human == HUMAN_HIPS) return "it carries the legs and the spine";
        return rig_has_roles(rig) ? "the file's humanoid map says so"
                                  : "its name follows the rig's convention";
    }
    return otherwise;
}

static void add_trunk(RigAnalysis *rig, PartPlan *plan, const Spine *spine) {
    const Chain *chain = &spine->chain;
    add_part(plan, (PlannedPart){"pelvis",
                                 spine->hip >= 0 ? "the hindmost legs grow from it"
                                                 : "the base of the body",
                                 ZONE_TORSO, .role = JOINT_ROLE_ROOT, .node = chain->nodes[0]});
    if (spine->waist < chain->count) {
        add_part(plan,
                 (PlannedPart){"chest", "the joint of the spine nearest to the waist", ZONE_TORSO,
                               .role = JOINT_ROLE_WAIST, .node = chain->nodes[spine->waist]});
    }
    add_links(rig, plan, chain, spine->neck, spine->head, MAX_NECK_PARTS,
              (PlannedPart){"neck", "a long stretch of spine before the head", ZONE_NECK,
                            .role = JOINT_ROLE_NECK});
    if (spine->head < chain->count) {
        add_part(plan, (PlannedPart){"head", "the end of the spine, past the shoulders", ZONE_HEAD,
                                     .role = JOINT_ROLE_NECK, .node = chain->nodes[spine->head]});
    }
}

static const char *segment_name(RigAnalysis *rig, const Limb *limb, int number, int segment) {
    static const char *const arm[] = {"upper_arm", "forearm", "hand"};
    static const char *const leg[] = {"thigh", "shin", "foot"};
    static const char *const wing[] = {"wing", "wing_middle", "wing_tip"};
    static const char *const numbered[] = {"upper", "lower", "tip"};
    int pairs = limbs_count_pairs(rig, limb->zone);
    const char *side = side_names[limb->side];
    const char *word = (limb->zone == ZONE_LEG   ? leg
                        : limb->zone == ZONE_ARM ? arm
                                                 : wing)[segment];
    if (pairs == 1) return RIG_PRINT(rig, "%s_%s", side, word);
    if (pairs == 2 && limb->zone == ZONE_LEG) {
        return RIG_PRINT(rig, "%s_%s_%s", number == 1 ? "front" : "hind", side, word);
    }
    return RIG_PRINT(rig, "%s_%s_%d_%s", side, zone_names[limb->zone], number, numbered[segment]);
}

static const char *segment_reason(const RigAnalysis *rig, const Limb *limb, int node, int segment) {
    static const char *const reasons[][LIMB_MAX_SEGMENTS] = {
        {"a limb that reaches the ground", "the leg's proportions put the knee here",
         "the leg's proportions put the ankle here"},
        {"a limb that bears no weight", "the limb's proportions put the elbow here",
         "the limb's proportions put the wrist here"},
    };
    NameTag first = limb->zone == ZONE_LEG ? TAG_THIGH : TAG_UPPER_ARM;
    if (rig->nodes[node].hint.tag == first + segment) return "the bone's name and place agree";
    return reasons[limb->zone != ZONE_LEG][segment];
}

static void add_limbs(RigAnalysis *rig, PartPlan *plan, const Spine *spine, Zone zone,
                      int segments) {
    bool has_chest = spine->waist < spine->chain.count;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        for (int i = 0, number = 0; i < rig->limb_count; i++) {
            const Limb *limb = &rig->limbs[i];
            if (!limb->used || limb->zone != zone || limb->side != side) continue;
            number++;
            int place = chain_index_of(&spine->chain, rig, limb->anchor);
            bool hind = zone == ZONE_LEG && place <= spine->hip && spine->hip < spine->shoulder;
            LimbJoints joints = limb_choose_joints(rig, limb);
            for (int k = 0; k < joints.count && k < segments; k++) {
                add_part(plan,
                         (PlannedPart){
                             .name = segment_name(rig, limb, number, k),
                             .reason = segment_reason(rig, limb, joints.nodes[k], k),
                             .zone = zone,
                             .side = side,
                             .role = (zone == ZONE_LEG ? JOINT_ROLE_HIP : JOINT_ROLE_SHOULDER) + k,
                             .node = joints.nodes[k],
                             .girdle = has_chest && place >= spine->waist && !hind,
                             .limb_root = limb->root,
                         });
            }
        }
    }
}

static bool is_tail(const RigAnalysis *rig, const Node *node) {
    if (node->lateral || node->hint.face) return false;
    if (node->hint.tag == TAG_TAIL) return node->reach > LEAST_TAIL * rig->size / 2;
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        if (limb->used && rig_descends(rig, limb->root, (int)(node - rig->nodes))) return false;
    }
    if (node->reach < LEAST_TAIL * rig->size) return false;
    if (limbs_count_pairs(rig, ZONE_LEG) == 0) return true;
    Vec3 sweep = v3_sub(node->subtree.center, rig->nodes[node->parent].skin.center);
    bool behind = sweep.z < -LEAST_TAIL_SWEEP * node->reach;
    bool may_wear_cloth = rig->anatomy->kind == BODY_HUMANOID;
    return behind && (!may_wear_cloth ||
                      (node->subtree.flatness < FLATTEST_TAIL && node->main_child != NO_NODE));
}

/// The index of the first bone of a chain behind the pelvis that is not named as a piece of trunk.
static int skip_rump(const RigAnalysis *rig, const Chain *chain) {
    // Rigify calls a tail's bones "spine" too, so only thick ones are passed over.
    float trunk = rig->body.bounds.high.x - rig->body.bounds.low.x;
    int first = 0;
    for (; first < chain->count; first++) {
        const Node *node = &rig->nodes[chain->nodes[first]];
        float width = node->skin.bounds.high.x - node->skin.bounds.low.x;
        if (!node->hint.trunk || width < RUMP_WIDTH * trunk) break;
    }
    return first;
}

static void add_tails(RigAnalysis *rig, PartPlan *plan, const Spine *spine) {
    static const char *const names[MAX_TAILS] = {"tail", "second_tail", "third_tail"};
    const Node *nodes = rig->nodes;
    int most = spine->hip < 0 ? MAX_SERPENT_TAIL_PARTS : MAX_TAIL_PARTS, count = 0;
    for (int k = 0; k < spine->chain.count && k <= (spine->hip > 0 ? spine->hip : 0); k++) {
        int next = k + 1 < spine->chain.count ? spine->chain.nodes[k + 1] : NO_NODE;
        for (int i = nodes[spine->chain.nodes[k]].first_child; i != NO_NODE;
             i = nodes[i].next_sibling) {
            if (i == next || count == MAX_TAILS || !is_tail(rig, &nodes[i])) continue;
            Chain chain = rig_chain_from(rig, i);
            while (nodes[chain.nodes[chain.count - 1]].lateral) chain.count--;
            bool serpent = spine->hip < 0 && rig_is_elongated(rig);
            int first = serpent ? 0 : skip_rump(rig, &chain);
            if (first == chain.count) continue;
            add_links(rig, plan, &chain, first, chain.count, most,
                      (PlannedPart){names[count++], "a chain of bones behind the pelvis", ZONE_TAIL,
                                    .role = JOINT_ROLE_TAIL});
        }
    }
}

void part_plan_make(RigAnalysis *rig, PartPlan *plan) {
    *plan = (PartPlan){.no_override = part_override_default()};
    Spine spine = spine_find(rig);
    humanoid_map_complete(rig, &spine);
    add_trunk(rig, plan, &spine);
    // A centipede has too many legs for three parts each.
    int limbs = 0, segments = LIMB_MAX_SEGMENTS;
    for (int i = 0; i < rig->limb_count; i++) limbs += rig->limbs[i].used;
    while (segments > 1 && plan->count + limbs * segments >= ANATOMY_MAX_PARTS) segments--;
    add_limbs(rig, plan, &spine, ZONE_ARM, segments);
    add_limbs(rig, plan, &spine, ZONE_LEG, segments);
    add_limbs(rig, plan, &spine, ZONE_WING, segments);
    add_tails(rig, plan, &spine);
    for (int i = 0; i < plan->count; i++)
        plan->parts[i].reason = reason_for(rig, plan->parts[i].node, plan->parts[i].reason);
}
