// Picks a limb's three main joints from a chain that may also hold a clavicle, twist bones, fingers
// and toes. An exhaustive search costs each choice by proportion, straightness and names.
#include "anatomy/classify/limbs.h"

#include "anatomy/rig/known_bones.h"

/// Each segment's share of the length from the first joint to the end of the skin.
static const float ARM_SHARES[] = {0.38f, 0.35f, 0.27f};
static const float HUMAN_LEG_SHARES[] = {0.41f, 0.39f, 0.20f};
static const float ANIMAL_LEG_SHARES[] = {0.36f, 0.34f, 0.30f};

// Costs and rewards share one scale: a segment of e times its usual length costs about 1.
static const float NAME_REWARD = 1.5f;
static const float ANIMAL_NAME_REWARD = 0.1f; ///< Riggers disagree on where a horse's knee is.
static const float FINGERS_REWARD = 0.4f;     ///< For a wrist with several children.
static const float MISSING_SEGMENT_COST = 2.0f;
static const float SKIPPED_COST = 1.5f; ///< For leaving the limb's whole length to the trunk.
/// A wing's first joint is within this share of its length: its inner bones carry much membrane.
static const float WING_GIRDLE_SHARE = 0.15f;
static const float SLANT_COST = 3; ///< For a person's thigh or shin that lies level.
/// A first bone that is a small share of its segment is a socket in the trunk.
static const float STUB_SHARE = 0.32f, STUB_COST = 0.4f;
/// For a first joint that is this many times nearer to the axis than the end of a clavicle.
static const float INBOARD_COST = 1.5f, INBOARD_RATIO = 1.5f;
/// For each squared log of a ratio's error: upper to lower segment, and hand or foot to both.
static const float LONG_SEGMENTS_COST = 1.5f, END_SEGMENT_COST = 0.6f;
static const float GIRDLE_SHARE = 0.3f;      ///< The most of a limb's length that a clavicle takes.
static const float BENT_SEGMENT_COST = 6.0f; ///< For a segment that doubles back on itself.
/// For a segment of no length, and for each segment that starts elsewhere than at its known bone.
static const float LAST_RESORT_COST = 1e3f, UNKNOWN_BONE_COST = 1e4f;

typedef struct Candidates {
    const RigAnalysis *rig;
    Chain chain;
    Vec3 points[CHAIN_MAX_NODES + 1]; ///< The pivots, and then the end of the skin.
    float along[CHAIN_MAX_NODES + 1];
    NameTag tags[CHAIN_MAX_NODES];
    const float *shares;
    NameTag first_tag; ///< Of the upper segment; the other two follow it.
    float name_reward;
    /// For each segment, the index in the chain at which it must start, or -1. The chain's length
    /// means that the limb has no such segment.
    int fixed[LIMB_MAX_SEGMENTS];
} Candidates;

static float name_cost(const Candidates *limb, int index, int segment) {
    NameTag tag = limb->tags[index];
    if (tag == TAG_CLAVICLE) return limb->name_reward;
    if (tag < limb->first_tag || tag >= limb->first_tag + LIMB_MAX_SEGMENTS) return 0;
    if (tag != limb->first_tag + segment) return limb->name_reward;
    return index == 0 || limb->tags[index - 1] != tag ? -limb->name_reward : 0;
}

/// A plain "Arm" before a forearm is an upper arm, and a plain "Leg" after a thigh is a shin.
static void read_tags(Candidates *limb) {
    NameTag *tags = limb->tags;
    for (int i = 0; i < limb->chain.count; i++) {
        tags[i] = limb->rig->nodes[limb->chain.nodes[i]].hint.tag;
    }
    bool has_shin = false, before_elbow = false;
    for (int i = limb->chain.count - 1; i >= 0; i--) {
        if (tags[i] == TAG_ARM && before_elbow)
            tags[i] = TAG_UPPER_ARM;
        else
            before_elbow = tags[i] == TAG_FOREARM;
        has_shin |= tags[i] == TAG_SHIN;
    }
    for (int i = 1; i < limb->chain.count && !has_shin; i++) {
        if (tags[i] == TAG_LEG && (tags[i - 1] == TAG_THIGH || tags[i - 1] == TAG_SHIN))
            tags[i] = TAG_SHIN;
    }
}

static float fingers_cost(const Candidates *limb, int index) {
    const Node *nodes = limb->rig->nodes;
    int fingers = 0;
    for (int i = nodes[limb->chain.nodes[index]].first_child; i != NO_NODE;
         i = nodes[i].next_sibling) {
        fingers++;
    }
    return limb->first_tag == TAG_UPPER_ARM && fingers > 1 ? -FINGERS_REWARD : 0;
}

/// A shoulder or a hip is at the side of the trunk. A joint near the axis starts a clavicle.
static float inboard_cost(const Candidates *limb, int index) {
    float outermost = 0, aside = fabsf(limb->points[index].x);
    for (int i = index + 1; i < limb->chain.count; i++) {
        if (limb->along[i] > GIRDLE_SHARE * limb->along[limb->chain.count]) break;
        outermost = fabsf(limb->points[i].x);
    }
    return outermost > aside ? INBOARD_COST * fmaxf(0, 1 - INBOARD_RATIO * aside / outermost) : 0;
}

static float squared_log(float ratio) {
    return logf(ratio) * logf(ratio);
}

/// The two long segments are of like length on nearly any body; hands and feet vary far more.
static float proportion_cost(const Candidates *limb, const float *lengths, int count) {
    const float *shares = limb->shares;
    if (count == 1) return 0;
    if (count == 2) return squared_log(lengths[1] / lengths[0] * shares[0] / (1 - shares[0]));
    float end = lengths[2] / (lengths[0] + lengths[1]) * (1 - shares[2]) / shares[2];
    return LONG_SEGMENTS_COST * squared_log(lengths[1] / lengths[0] * shares[0] / shares[1]) +
           END_SEGMENT_COST * squared_log(end);
}

static float choice_cost(const Candidates *limb, const int *starts, int count) {
    int end = limb->chain.count;
    float lengths[LIMB_MAX_SEGMENTS] = {0};
    float cost = SKIPPED_COST * limb->along[starts[0]] / limb->along[end] +
                 MISSING_SEGMENT_COST * (float)(LIMB_MAX_SEGMENTS - count) +
                 inboard_cost(limb, starts[0]);
    for (int segment = 0; segment < count; segment++) {
        bool last = segment + 1 == count;
        int from = starts[segment], to = last ? end : starts[segment + 1];
        float path = lengths[segment] = limb->along[to] - limb->along[from];
        if (!(path > 0)) return LAST_RESORT_COST;
        cost += name_cost(limb, from, segment);
        if (last) continue;
        Vec3 chord = v3_sub(limb->points[to], limb->points[from]);
        cost += BENT_SEGMENT_COST * (1 - v3_length(chord) / path);
        if (limb->shares == HUMAN_LEG_SHARES) cost += SLANT_COST * (1 + chord.y / path);
    }
    cost += proportion_cost(limb, lengths, count);
    if (starts[0] == 0 && limb->along[1] < STUB_SHARE * lengths[0]) cost += STUB_COST;
    return count == LIMB_MAX_SEGMENTS ? cost + fingers_cost(limb, starts[2]) : cost;
}

/// The chain from the limb's root through its known bones to its end.
static void trace_chain(const RigAnalysis *rig, const Limb *limb, Candidates *candidates) {
    HumanBone first = human_bone(
        limb->zone == ZONE_LEG ? HUMAN_LEFT_UPPER_LEG : HUMAN_LEFT_UPPER_ARM, limb->side);
    int known[LIMB_MAX_SEGMENTS], last = limb->root;
    for (int i = 0; i < LIMB_MAX_SEGMENTS; i++) {
        known[i] = limb->known ? known_node(rig, first + i) : NO_NODE;
        if (known[i] != NO_NODE && rig_descends(rig, known[i], last)) last = known[i];
    }
    Chain *chain = &candidates->chain;
    for (int at = limb->root; at != NO_NODE && chain->count < CHAIN_MAX_NODES;) {
        chain->nodes[chain->count++] = at;
        int next = rig->nodes[at].main_child;
        for (int i = rig->nodes[at].first_child; i != NO_NODE; i = rig->nodes[i].next_sibling) {
            if (rig_descends(rig, last, i)) next = i;
        }
        at = next;
    }
    for (int i = 0; i < LIMB_MAX_SEGMENTS; i++) {
        bool absent =
            i > 0 && limb->known && known[i] == NO_NODE &&
            (rig->known.from_script[first + i] || rig->known.map.bones[first + i] != NO_BONE);
        candidates->fixed[i] = absent ? chain->count : -1;
        for (int k = 0; k < chain->count; k++) {
            if (chain->nodes[k] == known[i]) candidates->fixed[i] = k;
        }
    }
}

static Candidates list_candidates(const RigAnalysis *rig, const Limb *limb) {
    bool leg = limb->zone == ZONE_LEG, humanoid = rig->anatomy->kind == BODY_HUMANOID;
    Candidates candidates = {
        .rig = rig,

        .shares = !leg       ? ARM_SHARES
                  : humanoid ? HUMAN_LEG_SHARES
                             : ANIMAL_LEG_SHARES,
        .first_tag = leg && limb->named != TAG_ARM ? TAG_THIGH : TAG_UPPER_ARM,
        .name_reward = humanoid ? NAME_REWARD : ANIMAL_NAME_REWARD,
    };
    trace_chain(rig, limb, &candidates);
    const Chain *chain = &candidates.chain;
    for (int i = 0; i < chain->count; i++) {
        candidates.points[i] = rig->nodes[chain->nodes[i]].pivot;
        candidates.points[i + 1] = rig->nodes[chain->nodes[i]].skin_end;
    }
    for (int i = 1; i <= chain->count; i++) {
        float step = v3_distance(candidates.points[i - 1], candidates.points[i]);
        candidates.along[i] = candidates.along[i - 1] + step;
    }
    read_tags(&candidates);
    return candidates;
}

LimbJoints limb_choose_joints(const RigAnalysis *rig, const Limb *limb) {
    Candidates candidates = list_candidates(rig, limb);
    int end = candidates.chain.count;
    LimbJoints best = {{limb->root}, 1};
    float best_cost = INFINITY;
    // An index of `end` leaves that segment out.
    float girdle = candidates.along[end] * (limb->zone == ZONE_WING ? WING_GIRDLE_SHARE : 0.5f);
    for (int a = 0; a < end && (candidates.along[a] < girdle || a <= candidates.fixed[0]); a++) {
        for (int b = a + 1; b <= end; b++) {
            for (int c = b < end ? b + 1 : end; c <= end; c++) {
                int starts[] = {a, b, c}, count = 1 + (b < end) + (c < end);
                float cost = choice_cost(&candidates, starts, count);
                for (int i = 0; i < LIMB_MAX_SEGMENTS; i++) {
                    if (candidates.fixed[i] >= 0 && starts[i] != candidates.fixed[i])
                        cost += UNKNOWN_BONE_COST;
                }
                if (!(cost < best_cost)) continue;
                best_cost = cost;
                best.count = count;
                for (int i = 0; i < count; i++) best.nodes[i] = candidates.chain.nodes[starts[i]];
            }
        }
    }
    return best;
}
