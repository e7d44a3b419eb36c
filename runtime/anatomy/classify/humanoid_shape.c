// A pair of limbs is two like subtrees that branch off near each other. The two best pairs are the
// arms and the legs. Beyond the arms lies the head, while the legs themselves lead away from the
// arms.
#include "anatomy/classify/humanoid_shape.h"

#include "anatomy/classify/limbs.h"
#include "anatomy/rig/known_bones.h"

static const float LEAST_REACH = 0.06f;     ///< Of the body's size.
static const float ANCHOR_DISTANCE = 0.25f; ///< Of the body's size, between a pair's parents.
static const float NAMED_PAIR_SCORE = 4;    ///< Multiplies the score of a pair named as limbs.
/// The same for a pair whose centres mirror each other to within this share of their distance.
static const float MIRRORED_PAIR_SCORE = 4, MIRROR_TOLERANCE = 0.3f;
static const float RIVAL_SCORE = 0.4f; ///< Of the second pair's score: a third pair of limbs.
static const float FILE_UP_WEIGHT =
    0.5f; ///< For the higher pair being the arms; other clues have 1.
static const float PARALLEL_COSINE = 0.7f; ///< A pose may twist the shoulders by 45 degrees.
static const float LEAST_LEG_AREA = 0.3f;  ///< Of an arm's. Less is a dinosaur, taken upside down.
static const float VERTICAL_COSINE = 0.8f; ///< The trunk is within 37 degrees of the file's up.

typedef struct Pair {
    int nodes[2];
    float score;
} Pair;

static bool overlaps(const RigAnalysis *rig, int a, int b) {
    return rig_descends(rig, a, b) || rig_descends(rig, b, a);
}

static bool may_start_limb(const RigAnalysis *rig, int index, const Pair *taken, int taken_count) {
    const Node *node = &rig->nodes[index];
    if (rig->nodes[node->parent].first_child == index && node->next_sibling == NO_NODE)
        return false;
    if (node->reach < LEAST_REACH * rig->size) return false;
    for (int i = 0; i < taken_count; i++) {
        if (overlaps(rig, index, taken[i].nodes[0]) || overlaps(rig, index, taken[i].nodes[1]))
            return false;
    }
    NameTag named = limb_named_kind(rig, index);
    if (named != TAG_NONE) return named != TAG_WING;
    return node->subtree.flatness < SHEET_FLATNESS && !node->hint.face &&
           node->hint.tag != TAG_TAIL && node->hint.tag != TAG_NECK && node->hint.tag != TAG_HEAD;
}

/// size * similarity, where the size is the lesser reach times the root of the lesser area.
static float pair_score(const RigAnalysis *rig, int first, int second) {
    const Node *a = &rig->nodes[first], *b = &rig->nodes[second];
    float nearness = 1 - v3_distance(rig->nodes[a->parent].joint, rig->nodes[b->parent].joint) /
                             (ANCHOR_DISTANCE * rig->size);
    if (nearness <= 0 || overlaps(rig, first, second) ||
        (a->hint.side != SIDE_CENTER && a->hint.side == b->hint.side)) {
        return 0;
    }
    float reach = fminf(a->reach, b->reach), area = fminf(a->subtree.area, b->subtree.area);
    float reach_ratio = reach / fmaxf(a->reach, b->reach);
    float area_ratio = area / fmaxf(a->subtree.area, b->subtree.area);
    NameTag named = limb_named_kind(rig, first);
    bool named_alike =
        named != TAG_NONE && named == limb_named_kind(rig, second) && a->hint.side != b->hint.side;
    Vec3 image = v3_add_scaled(a->subtree.center, rig->mirror.normal,
                               -2 * plane_distance(rig->mirror, a->subtree.center));
    bool mirrored =
        rig->symmetric && v3_distance(image, b->subtree.center) <
                              MIRROR_TOLERANCE * v3_distance(a->subtree.center, b->subtree.center);
    return (mirrored ? MIRRORED_PAIR_SCORE : 1) * nearness * nearness * reach * sqrtf(area) *
           reach_ratio * reach_ratio * area_ratio * (named_alike ? NAMED_PAIR_SCORE : 1);
}

static Pair find_pair(const RigAnalysis *rig, const Pair *taken, int taken_count) {
    int candidates[2 * RIG_MAX_LIMBS], count = 0;
    for (int k = 1; k < rig->order_count && count < COUNT_OF(candidates); k++) {
        if (may_start_limb(rig, rig->order[k], taken, taken_count))
            candidates[count++] = rig->order[k];
    }
    Pair best = {0};
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count; j++) {
            float score = pair_score(rig, candidates[i], candidates[j]);
            if (score > best.score) best = (Pair){{candidates[i], candidates[j]}, score};
        }
    }
    return best;
}

static Vec3 middle_of(const RigAnalysis *rig, const Pair *pair) {
    return v3_lerp(rig->nodes[pair->nodes[0]].pivot, rig->nodes[pair->nodes[1]].pivot, 0.5f);
}

/// The mean of the directions in which the two limbs lead.
static Vec3 direction_of(const RigAnalysis *rig, const Pair *pair) {
    Vec3 mean = v3(0, 0, 0);
    for (int i = 0; i < 2; i++) {
        const Node *root = &rig->nodes[pair->nodes[i]];
        mean = v3_add_scaled(
            mean, v3_direction(v3_sub(root->subtree.center, root->pivot), v3(0, 0, 0)), 0.5f);
    }
    return mean;
}

/// The skin on neither pair that lies beyond `pair` as seen from `other`, times how far beyond.
static float skin_beyond(const RigAnalysis *rig, const Pair *pair, const Pair *other) {
    Vec3 middle = middle_of(rig, pair), outward = v3_sub(middle, middle_of(rig, other));
    float moment = 0;
    for (int k = 0; k < rig->order_count; k++) {
        int node = rig->order[k];
        bool on_limb = false;
        for (int i = 0; i < 2; i++) {
            on_limb |=
                rig_descends(rig, node, pair->nodes[i]) || rig_descends(rig, node, other->nodes[i]);
        }
        const SkinRegion *skin = &rig->nodes[node].skin;
        if (on_limb || rig->nodes[node].hint.tag == TAG_TAIL) continue;
        moment += skin->area * fmaxf(0, v3_dot(v3_sub(skin->center, middle), outward));
    }
    return moment;
}

/// 1 for arms, -1 for legs, and 0 if the names do not say.
static int named_as_arms(const RigAnalysis *rig, const Pair *pair) {
    NameTag named = limb_named_kind(rig, pair->nodes[0]);
    if (named == TAG_NONE) named = limb_named_kind(rig, pair->nodes[1]);
    return (named == TAG_ARM) - (named == TAG_LEG);
}

static bool are_arms(const RigAnalysis *rig, const Pair *pair, const Pair *other) {
    int names = named_as_arms(rig, pair) - named_as_arms(rig, other);
    if (names != 0) return names > 0;
    Vec3 outward = v3_direction(v3_sub(middle_of(rig, pair), middle_of(rig, other)), v3(0, 0, 0));
    float beyond = skin_beyond(rig, pair, other), before = skin_beyond(rig, other, pair);
    float head = beyond + before > 0 ? (beyond - before) / (beyond + before) : 0;
    float legs =
        v3_dot(direction_of(rig, pair), outward) + v3_dot(direction_of(rig, other), outward);
    return head - legs + FILE_UP_WEIGHT * outward.y > 0;
}

/// Puts the pair at `left` and the place after it, so that each holds any bone known to be on it.
static void place_pair(const RigAnalysis *rig, const Pair *pair, KnownLimb left, int *limb_bones) {
    bool swap = false;
    for (int side = 0; side < 2; side++) {
        const int *bones = &rig->known.map.bones[known_limb_first_bone(left + side)];
        for (int i = 0; i < LIMB_MAX_SEGMENTS; i++)
            swap |= bones[i] != NO_BONE && rig_descends(rig, bones[i], pair->nodes[!side]);
    }
    limb_bones[left] = pair->nodes[swap];
    limb_bones[left + 1] = pair->nodes[!swap];
}

static Vec3 across_pair(const RigAnalysis *rig, const int *pair) {
    return v3_direction(v3_sub(rig->nodes[pair[0]].pivot, rig->nodes[pair[1]].pivot), v3(0, 0, 0));
}

/// Whether the limbs stand erect along the file's up, with the shoulders parallel to the hips.
static bool look_human(const RigAnalysis *rig, const int *limb_bones) {
    const int *arms = &limb_bones[KNOWN_LEFT_ARM], *legs = &limb_bones[KNOWN_LEFT_LEG];
    Posture posture = posture_of_limbs(rig, limb_bones);
    return posture_is_erect(posture) &&
           posture.trunk.y > VERTICAL_COSINE * v3_length(posture.trunk) &&
           fabsf(v3_dot(across_pair(rig, arms), across_pair(rig, legs))) > PARALLEL_COSINE &&
           rig->nodes[legs[0]].subtree.area > LEAST_LEG_AREA * rig->nodes[arms[0]].subtree.area;
}

bool humanoid_shape_find_limbs(RigAnalysis *rig) {
    Pair pairs[2] = {0};
    for (int i = 0; i < 2; i++) {
        pairs[i] = find_pair(rig, pairs, i);
        if (!(pairs[i].score > 0)) return false;
    }
    int legs = are_arms(rig, &pairs[0], &pairs[1]), limb_bones[KNOWN_LIMB_COUNT];
    place_pair(rig, &pairs[!legs], KNOWN_LEFT_ARM, limb_bones);
    place_pair(rig, &pairs[legs], KNOWN_LEFT_LEG, limb_bones);
    if (!rig->known.required && (!look_human(rig, limb_bones) ||
                                 find_pair(rig, pairs, 2).score > RIVAL_SCORE * pairs[1].score)) {
        return false;
    }
    known_bones_set_limbs(rig, limb_bones);
    return true;
}
