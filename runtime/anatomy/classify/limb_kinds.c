// Tells legs from arms and wings, and from those the kind of body. First the likeliest leg is
// found, and every limb that resembles it and reaches the ground is a leg. Then the other limbs are
// taken as arms or wings, likeliest first. What is left (ears, skirts) gets no parts.
#include "anatomy/classify/limbs.h"

#include "anatomy/rig/known_bones.h"

static const float FLATTEST_LEG = 0.82f;     ///< A flipper, but not a panel of a skirt.
static const float GROUND_GAP = 0.2f;        ///< Of a leg's reach: how far its foot may be lifted.
static const float LEAST_LEG_DROP = 0.15f;   ///< Of a leg's reach: how far down it must lead.
static const float NAMED_LEG_WEIGHT = 10;    ///< For the main leg's score.
static const float HIP_HEIGHT_SLACK = 0.01f; ///< Squared body sizes; keeps that score finite.
/// A limb is above a leg if it rises by this much for each unit along the body, and by this share
/// of the leg's reach.
static const float ABOVE_SLOPE = 0.8f, ABOVE_RISE = 0.25f;

// Another leg, against the main one.
static const float LEG_FLATNESS_MARGIN = 0.1f;
static const float LEG_REACH_RATIO = 0.5f, NAMED_LEG_REACH_RATIO = 0.6f, LEG_AREA_RATIO = 0.25f;
// A further arm, against the first on its side.
static const float ARM_REACH_RATIO = 0.7f, ARM_AREA_RATIO = 0.5f;

/// A bone with this many times its own skin further along the axis is not the head.
static const float SKIN_PAST_HEAD = 1.5f;
static const float LONGEST_EAR = 0.27f, LONGEST_STUB = 0.25f; ///< Of the body's size.
/// A spread limb spans this share of its reach, and this many half-widths of the trunk.
static const float SPREAD_REACH = 0.6f, SPREAD_FLANKS = 1.5f;
/// Multipliers of an arm's score. A shape alone scores less than 1.
static const float NAMED_BONE_SCORE = 10, NAMED_CHAIN_SCORE = 100, SHEET_SCORE = 0.5f;
static const float UPRIGHT_ASPECT = 1.2f;      ///< The trunk's height over its depth.
static const float COINCIDENT_JOINTS = 0.01f;  ///< Of the body's size.
static const float KNOWN_UPRIGHT_SLOPE = 0.4f; ///< A known humanoid may stoop by 68 degrees.
/// Of the body's size: how far a further leg or arm lies from the known ones.
static const float FURTHER_LEG_DISTANCE = 0.2f, FURTHER_ARM_DISTANCE = 0.05f;

int limbs_count_pairs(const RigAnalysis *rig, Zone zone) {
    int counts[SIDE_COUNT] = {0};
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        counts[limb->side] += limb->used && limb->zone == zone;
    }
    return counts[SIDE_LEFT] > counts[SIDE_RIGHT] ? counts[SIDE_LEFT] : counts[SIDE_RIGHT];
}

static const Node *root_of(const RigAnalysis *rig, const Limb *limb) {
    return &rig->nodes[limb->root];
}

static bool is_sheet(const RigAnalysis *rig, const Limb *limb) {
    return root_of(rig, limb)->subtree.flatness > SHEET_FLATNESS;
}

static bool reaches_ground(const RigAnalysis *rig, const Limb *limb) {
    const Node *root = root_of(rig, limb);
    float low = root->subtree.bounds.low.y;
    return low - rig->body.bounds.low.y < GROUND_GAP * root->reach &&
           rig_chain_drop(rig, limb->root, v3(0, 1, 0)) > LEAST_LEG_DROP * root->reach;
}

static void assign_zone(Limb *limb, Zone zone) {
    limb->used = true;
    limb->zone = zone;
}

/// A humanoid with known limbs has more only if they are plainly separate, as a centaur's are, and
/// not helpers or a garment's copy of the skeleton.
static bool may_add_limb(const RigAnalysis *rig, const Limb *limb, Zone zone) {
    if (!rig->known.humanoid || zone == ZONE_WING) return true;
    if (rig->known.required || (zone == ZONE_ARM && limb->named != TAG_ARM)) return false;
    float least = (zone == ZONE_LEG ? FURTHER_LEG_DISTANCE : FURTHER_ARM_DISTANCE) * rig->size;
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *other = &rig->limbs[i];
        if (other->known && other->zone == zone &&
            v3_distance(root_of(rig, other)->subtree.center, root_of(rig, limb)->subtree.center) <
                least) {
            return false;
        }
    }
    return true;
}

/// The leg against which others are judged: the one named so, or else the largest that stands.
static const Limb *find_main_leg(const RigAnalysis *rig) {
    const Limb *best = NULL;
    float best_score = 0;
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        const Node *root = root_of(rig, limb);
        if (limb->known && limb->zone == ZONE_LEG) return limb;
        bool stands = reaches_ground(rig, limb) && root->subtree.flatness < FLATTEST_LEG;
        if (limb->named == TAG_WING || (!stands && limb->named != TAG_LEG)) continue;
        if (limb->named == TAG_ARM) continue;
        float hip_height = (root->pivot.y - rig->body.bounds.low.y) / rig->size;
        float score = root->subtree.area * (limb->named == TAG_LEG ? NAMED_LEG_WEIGHT : 1) /
                      (HIP_HEIGHT_SLACK + hip_height * hip_height);
        if (score > best_score) best = limb, best_score = score;
    }
    return best;
}

/// Whether `limb` grows from above `leg`, as an ape's arm does though it touches the ground.
static bool grows_above(const RigAnalysis *rig, const Limb *limb, const Limb *leg) {
    Vec3 offset = v3_sub(root_of(rig, limb)->pivot, root_of(rig, leg)->pivot);
    return offset.y > ABOVE_SLOPE * fabsf(offset.z) &&
           offset.y > ABOVE_RISE * root_of(rig, leg)->reach;
}

static void choose_legs(RigAnalysis *rig) {
    const Limb *leg = find_main_leg(rig);
    if (!leg) return;
    const Node *main_leg = root_of(rig, leg);
    // A raised leg counts only on a body that already has four on the ground.
    for (int raised = 0; raised <= (limbs_count_pairs(rig, ZONE_LEG) > 1); raised++) {
        for (int i = 0; i < rig->limb_count; i++) {
            Limb *limb = &rig->limbs[i];
            const Node *root = root_of(rig, limb);
            if (limb->known || limb->named == TAG_WING || grows_above(rig, limb, leg) ||
                !may_add_limb(rig, limb, ZONE_LEG)) {
                continue;
            }
            bool solid = !is_sheet(rig, limb) ||
                         root->subtree.flatness < main_leg->subtree.flatness + LEG_FLATNESS_MARGIN;
            bool alike = solid && root->reach > LEG_REACH_RATIO * main_leg->reach &&
                         root->subtree.area > LEG_AREA_RATIO * main_leg->subtree.area &&
                         (root->main_child != NO_NODE || main_leg->main_child == NO_NODE);
            bool placed = raised ? limb->anchor == leg->anchor : reaches_ground(rig, limb);
            bool named = limb->named == TAG_LEG &&
                         root->reach > NAMED_LEG_REACH_RATIO * main_leg->reach &&
                         (root->main_child != NO_NODE || main_leg->main_child == NO_NODE);
            bool unnamed_extra =
                leg->named == TAG_LEG && limb->named == TAG_NONE && limb->anchor == leg->anchor;
            if (named || (alike && placed && !unnamed_extra)) assign_zone(limb, ZONE_LEG);
        }
    }
}

/// Whether the limb grows from the head, as ears, horns and pigtails do.
static bool grows_from_head(const RigAnalysis *rig, const Limb *limb) {
    const Node *nodes = rig->nodes;
    for (int at = limb->anchor; at != NO_NODE; at = nodes[at].parent) {
        if (nodes[at].hint.tag == TAG_HEAD && nodes[at].parent != NO_NODE) return true;
    }
    // Otherwise the head is where the axis ends, past the other limbs.
    const Node *anchor = &nodes[limb->anchor];
    float beyond = 0;
    for (int i = anchor->first_child; i != NO_NODE; i = nodes[i].next_sibling) {
        if (!nodes[i].lateral) beyond += nodes[i].subtree.area;
    }
    if (beyond > SKIN_PAST_HEAD * anchor->skin.area) return false;
    bool past_arms = false, past_legs = false;
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *other = &rig->limbs[i];
        if (!other->used) continue;
        if (rig_descends(rig, other->anchor, limb->anchor)) return false;
        if (!rig_descends(rig, limb->anchor, other->anchor)) continue;
        *(other->zone == ZONE_LEG ? &past_legs : &past_arms) = true;
    }
    // Past four legs, a long limb may be a dragon's wing or a centaur's arm.
    bool is_short = root_of(rig, limb)->reach < LONGEST_EAR * rig->size;
    return past_arms || (past_legs && is_short && limbs_count_pairs(rig, ZONE_LEG) > 1);
}

/// How much an unused limb looks like an arm or a wing; 0 if it is a skirt, a breast or an ear.
static float upper_limb_score(const RigAnalysis *rig, const Limb *limb) {
    const Node *root = root_of(rig, limb);
    float reach = root->reach / rig->size;
    if (limb->named == TAG_ARM || limb->named == TAG_WING) {
        return (root->main_child == NO_NODE ? NAMED_BONE_SCORE : NAMED_CHAIN_SCORE) * reach;
    }
    if (grows_from_head(rig, limb)) return 0;
    const Node *anchor = &rig->nodes[limb->anchor];
    float middle = rig->mirror.offset * rig->mirror.normal.x;
    float span = fmaxf(root->subtree.bounds.high.x - middle, middle - root->subtree.bounds.low.x);
    float flank = (anchor->skin.bounds.high.x - anchor->skin.bounds.low.x) / 2;
    // Arms are often called front legs, or are copies of the legs that kept their names.
    bool spread =
        limb->named != TAG_LEG && span > SPREAD_REACH * root->reach && span > SPREAD_FLANKS * flank;
    bool stub = root->main_child == NO_NODE && reach < LONGEST_STUB;
    if (!spread && (stub || is_sheet(rig, limb))) return 0;
    for (int i = 0; i < rig->limb_count && !spread; i++) {
        const Limb *leg = &rig->limbs[i];
        if (leg->used && leg->zone == ZONE_LEG && leg->anchor == limb->anchor &&
            !grows_above(rig, limb, leg)) {
            return 0;
        }
    }
    // Ears and hair are further from the root than shoulders, and are judged after them.
    int depth = 0;
    for (int at = limb->anchor; at != NO_NODE; at = rig->nodes[at].parent) depth++;
    return reach * reach * (is_sheet(rig, limb) ? SHEET_SCORE : 1) / (float)(depth + 1);
}

static Zone upper_zone(const RigAnalysis *rig, const Limb *limb) {
    bool wing = limb->named == TAG_WING || (limb->named != TAG_ARM && is_sheet(rig, limb));
    return wing ? ZONE_WING : ZONE_ARM;
}

/// Takes arms and wings on one side, the likeliest first.
static void choose_upper_limbs(RigAnalysis *rig, Side side) {
    const Limb *first = NULL;
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        if (limb->known && limb->zone == ZONE_ARM && limb->side == side) first = limb;
    }
    for (;;) {
        Limb *best = NULL;
        float best_score = 0;
        for (int i = 0; i < rig->limb_count; i++) {
            Limb *limb = &rig->limbs[i];
            if (limb->used || limb->side != side || !may_add_limb(rig, limb, upper_zone(rig, limb)))
                continue;
            const Node *root = root_of(rig, limb);
            if (first && limb->named != TAG_WING &&
                (root->reach < ARM_REACH_RATIO * root_of(rig, first)->reach ||
                 root->subtree.area < ARM_AREA_RATIO * root_of(rig, first)->subtree.area) &&
                first->zone != ZONE_WING) {
                continue;
            }
            float score = upper_limb_score(rig, limb);
            if (score > best_score) best = limb, best_score = score;
        }
        if (!best) return;
        assign_zone(best, upper_zone(rig, best));
        if (!first || first->zone == ZONE_WING) first = best;
    }
}

static bool stands_upright(const RigAnalysis *rig) {
    SkinRegion axis = {0};
    for (int k = 0; k < rig->order_count; k++) {
        const Node *node = &rig->nodes[rig->order[k]];
        if (!node->lateral) axis = skin_region_merge(axis, node->skin);
    }
    if (limbs_count_pairs(rig, ZONE_LEG) > 1) return false;
    if (rig->known.humanoid) {
        Vec3 trunk = posture_of_limbs(rig, rig->known.limb_bones).trunk;
        return trunk.y > KNOWN_UPRIGHT_SLOPE * fabsf(trunk.z);
    }
    for (int i = 0; i < rig->limb_count; i++) {
        for (int j = 0; j < rig->limb_count; j++) {
            const Limb *arm = &rig->limbs[i], *leg = &rig->limbs[j];
            if (!arm->used || !leg->used || arm->zone != ZONE_ARM || leg->zone != ZONE_LEG)
                continue;
            return grows_above(rig, arm, leg);
        }
    }
    Vec3 extent = v3_sub(axis.bounds.high, axis.bounds.low);
    return extent.y > UPRIGHT_ASPECT * extent.z;
}

static void sort_front_to_back(RigAnalysis *rig) {
    for (int i = 1; i < rig->limb_count; i++) {
        Limb limb = rig->limbs[i];
        int place = i;
        for (; place > 0; place--) {
            const Node *before = root_of(rig, &rig->limbs[place - 1]);
            if (before->subtree.center.z >= root_of(rig, &limb)->subtree.center.z) break;
            rig->limbs[place] = rig->limbs[place - 1];
        }
        rig->limbs[place] = limb;
    }
}

/// Makes the limbs fit a kind that the script insists on.
static void impose_kind(RigAnalysis *rig, BodyKind kind) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        bool front = true;
        for (int i = 0; i < rig->limb_count; i++) {
            Limb *limb = &rig->limbs[i];
            if (!limb->used || limb->side != side || limb->zone == ZONE_WING) continue;
            if (kind == BODY_QUADRUPED) limb->zone = ZONE_LEG;
            if (kind == BODY_HUMANOID && front && !rig->upright && limb->zone == ZONE_LEG) {
                int later = 0;
                for (int j = i + 1; j < rig->limb_count; j++) {
                    later += rig->limbs[j].used && rig->limbs[j].side == side;
                }
                if (later > 0) limb->zone = ZONE_ARM;
            }
            front = false;
        }
    }
}

/// Swaps a known pair's sides, with all their bones, if the one called left is on the right.
static void order_known_pair(RigAnalysis *rig, KnownLimb left) {
    KnownBones *known = &rig->known;
    int *pair = &known->limb_bones[left];
    const Node *a = &rig->nodes[pair[0]], *b = &rig->nodes[pair[1]];
    // Posed limbs may cross, so the joints decide unless they lie together.
    float lead = a->joint.x - b->joint.x;
    if (fabsf(lead) < COINCIDENT_JOINTS * rig->size)
        lead = a->subtree.center.x - b->subtree.center.x;
    if (lead >= 0) return;
    int first = pair[0];
    pair[0] = pair[1], pair[1] = first;
    for (HumanBone human = HUMAN_LEFT_EYE; human < HUMAN_RIGHT_EYE; human++) {
        bool on_leg = human >= HUMAN_LEFT_UPPER_LEG && human <= HUMAN_LEFT_TOES;
        if (on_leg != (left == KNOWN_LEFT_LEG)) continue;
        HumanBone twin = human_bone(human, SIDE_RIGHT);
        int bone = known->map.bones[human];
        bool from_script = known->from_script[human];
        known->map.bones[human] = known->map.bones[twin], known->map.bones[twin] = bone;
        known->from_script[human] = known->from_script[twin],
        known->from_script[twin] = from_script;
    }
}

bool limbs_are_a_humanoids(const RigAnalysis *rig) {
    int counts[2][SIDE_COUNT] = {0};
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        if (limb->used && limb->zone != ZONE_WING) counts[limb->zone == ZONE_LEG][limb->side]++;
    }
    return rig->upright && counts[0][SIDE_LEFT] == 1 && counts[0][SIDE_RIGHT] == 1 &&
           counts[1][SIDE_LEFT] == 1 && counts[1][SIDE_RIGHT] == 1;
}

void limbs_classify(RigAnalysis *rig) {
    if (rig->known.humanoid) {
        order_known_pair(rig, KNOWN_LEFT_ARM);
        order_known_pair(rig, KNOWN_LEFT_LEG);
    }
    sort_front_to_back(rig);
    for (int i = 0; i < rig->limb_count; i++) {
        Limb *limb = &rig->limbs[i];
        bool left =
            plane_distance(rig->mirror, root_of(rig, limb)->subtree.center) * rig->mirror.normal.x >
            0;
        if (limb->known) {
            KnownLimb named_left = limb->zone == ZONE_ARM ? KNOWN_LEFT_ARM : KNOWN_LEFT_LEG;
            left = rig_descends(rig, rig->known.limb_bones[named_left], limb->root);
        }
        limb->side = left ? SIDE_LEFT : SIDE_RIGHT;
    }
    choose_legs(rig);
    choose_upper_limbs(rig, SIDE_LEFT);
    choose_upper_limbs(rig, SIDE_RIGHT);
    rig->upright = stands_upright(rig);

    int legs = limbs_count_pairs(rig, ZONE_LEG), arms = limbs_count_pairs(rig, ZONE_ARM);
    BodyKind kind = BODY_CREATURE;
    if (rig->upright && arms == 1) kind = BODY_HUMANOID;
    if (legs == 2 && arms == 0) kind = BODY_QUADRUPED;
    int wanted = rig->known.required ? BODY_HUMANOID : rig->overrides->kind;
    if (wanted >= 0 && wanted != (int)kind) {
        kind = (BodyKind)wanted;
        if (!rig->known.humanoid) impose_kind(rig, kind);
    }
    rig->anatomy->kind = kind;
}
