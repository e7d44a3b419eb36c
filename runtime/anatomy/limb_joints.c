// Picks a limb's three main joints from a chain that may also hold a clavicle, twist bones, fingers
// and toes. Every choice is costed by proportion, straightness and names, and the cheapest wins.
#include "anatomy/limbs.h"

/// Each segment's share of the length from the first joint to the end of the flesh.
static const float ARM_SHARES[] = {0.38f, 0.35f, 0.27f};
static const float HUMAN_LEG_SHARES[] = {0.41f, 0.39f, 0.20f};
static const float ANIMAL_LEG_SHARES[] = {0.36f, 0.34f, 0.30f};

static const float NAME_REWARD = 1.5f;
static const float ANIMAL_NAME_REWARD = 0.1f; ///< Riggers disagree on where a horse's knee is.
static const float FINGERS_REWARD = 0.25f;
static const float MISSING_SEGMENT_COST = 2.0f;
static const float SKIPPED_COST = 1.5f; ///< For leaving the limb's whole length to the trunk.
static const float INBOARD_COST = 1.5f;
static const float GIRDLE_SHARE = 0.3f; ///< The most of a limb's length that a clavicle takes.
static const float CROOKED_COST = 6.0f; ///< For a segment that doubles back on itself.

typedef struct Candidates {
    const Figure *figure;
    Chain chain;
    Vec3 points[CHAIN_MAX_NODES + 1]; ///< The pivots, and then the end of the flesh.
    float along[CHAIN_MAX_NODES + 1];
    const float *shares;
    NameTag first_tag; ///< Of the upper segment; the other two follow it.
    float name_reward;
} Candidates;

static float name_cost(const Candidates *limb, int index, int segment) {
    const Node *nodes = limb->figure->nodes;
    NameTag tag = nodes[limb->chain.nodes[index]].hint.tag;
    // Mixamo's plain "Arm" and "Leg" are told by what follows them.
    int next = index + 1 < limb->chain.count ? limb->chain.nodes[index + 1] : NO_NODE;
    NameTag next_tag = next == NO_NODE ? TAG_NONE : nodes[next].hint.tag;
    if (tag == TAG_ARM && next_tag == TAG_FOREARM) tag = TAG_UPPER_ARM;
    if (tag == TAG_LEG && next_tag == TAG_FOOT && index > 0) tag = TAG_SHIN;
    if (tag == TAG_CLAVICLE) return limb->name_reward;
    if (tag < limb->first_tag || tag >= limb->first_tag + LIMB_MAX_SEGMENTS) return 0;
    if (tag != limb->first_tag + segment) return limb->name_reward;
    bool first = index == 0 || nodes[limb->chain.nodes[index - 1]].hint.tag != tag;
    return first ? -limb->name_reward : 0;
}

static float fingers_cost(const Candidates *limb, int index) {
    const Node *nodes = limb->figure->nodes;
    int fingers = 0;
    for (int i = nodes[limb->chain.nodes[index]].first_child; i != NO_NODE;
         i = nodes[i].next_sibling) {
        fingers += nodes[i].heir != NO_NODE;
    }
    return limb->first_tag == TAG_UPPER_ARM && fingers > 2 ? -FINGERS_REWARD : 0;
}

/// A shoulder or a hip is at the side of the trunk. A joint near the axis starts a clavicle.
static float inboard_cost(const Candidates *limb, int index) {
    float outermost = 0, aside = fabsf(limb->points[index].x);
    for (int i = index + 1; i < limb->chain.count; i++) {
        if (limb->along[i] > GIRDLE_SHARE * limb->along[limb->chain.count]) break;
        outermost = fabsf(limb->points[i].x);
    }
    return outermost > aside ? INBOARD_COST * fmaxf(0, 1 - 1.5f * aside / outermost) : 0;
}

static float choice_cost(const Candidates *limb, const int *starts, int count) {
    int end = limb->chain.count;
    float length = limb->along[end] - limb->along[starts[0]];
    float cost = SKIPPED_COST * limb->along[starts[0]] / limb->along[end] +
                 MISSING_SEGMENT_COST * (float)(LIMB_MAX_SEGMENTS - count) +
                 inboard_cost(limb, starts[0]);
    for (int segment = 0; segment < count; segment++) {
        bool last = segment + 1 == count;
        int from = starts[segment], to = last ? end : starts[segment + 1];
        float path = limb->along[to] - limb->along[from];
        if (!(path > 0)) return INFINITY;
        float share = limb->shares[segment];
        for (int rest = count; last && rest < LIMB_MAX_SEGMENTS; rest++)
            share += limb->shares[rest];
        float misfit = logf(path / (length * share));
        cost += misfit * misfit + name_cost(limb, from, segment);
        if (last) continue;
        cost += CROOKED_COST * (1 - v3_distance(limb->points[from], limb->points[to]) / path);
    }
    return count == LIMB_MAX_SEGMENTS ? cost + fingers_cost(limb, starts[2]) : cost;
}

static Candidates list_candidates(const Figure *figure, const Limb *limb) {
    bool leg = limb->zone == ZONE_LEG, humanoid = figure->anatomy->kind == BODY_HUMANOID;
    Candidates candidates = {
        .figure = figure,
        .chain = figure_chain_from(figure, limb->root),
        .shares = !leg       ? ARM_SHARES
                  : humanoid ? HUMAN_LEG_SHARES
                             : ANIMAL_LEG_SHARES,
        .first_tag = leg && limb->named != TAG_ARM ? TAG_THIGH : TAG_UPPER_ARM,
        .name_reward = humanoid ? NAME_REWARD : ANIMAL_NAME_REWARD,
    };
    const Chain *chain = &candidates.chain;
    for (int i = 0; i < chain->count; i++) {
        candidates.points[i] = figure->nodes[chain->nodes[i]].pivot;
        candidates.points[i + 1] = figure->nodes[chain->nodes[i]].end;
    }
    for (int i = 1; i <= chain->count; i++) {
        float step = v3_distance(candidates.points[i - 1], candidates.points[i]);
        candidates.along[i] = candidates.along[i - 1] + step;
    }
    return candidates;
}

LimbJoints limb_choose_joints(const Figure *figure, const Limb *limb) {
    Candidates candidates = list_candidates(figure, limb);
    int end = candidates.chain.count;
    LimbJoints best = {{limb->root}, 1};
    float best_cost = INFINITY;
    // An index of `end` leaves that segment out.
    for (int a = 0; a < end && candidates.along[a] < candidates.along[end] / 2; a++) {
        for (int b = a + 1; b <= end; b++) {
            for (int c = b < end ? b + 1 : end; c <= end; c++) {
                int starts[] = {a, b, c}, count = 1 + (b < end) + (c < end);
                float cost = choice_cost(&candidates, starts, count);
                if (!(cost < best_cost)) continue;
                best_cost = cost;
                best.count = count;
                for (int i = 0; i < count; i++) best.nodes[i] = candidates.chain.nodes[starts[i]];
            }
        }
    }
    return best;
}
