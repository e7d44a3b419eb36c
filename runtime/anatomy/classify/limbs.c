// Finds the long branches that lie to one side of the body.
#include "anatomy/classify/limbs.h"

#include "anatomy/rig/known_bones.h"

// Shares of the body's size or area.
static const float LEAST_LATERAL_OFFSET = 0.015f;
static const float LEAST_LIMB_REACH = 0.1f;
static const float LEAST_LIMB_AREA = 0.004f;

static const float NAMED_LENIENCY = 0.4f; ///< A stub is a limb if it is called one.

static const float TWIN_DISTANCE = 0.05f; ///< Of the body's size, from a pivot's mirror image.
/// The greatest ratios between twins: of their own skins, or else of their reaches and subtrees.
static const float TWIN_SKIN_RATIO = 1.25f, TWIN_REACH_RATIO = 3, TWIN_SUBTREE_RATIO = 4;
/// Of a subtree's half-width: a centre nearer to the plane than this straddles it.
static const float STRADDLE = 0.3f;
/// Shares of the reach: how much must be left at a fork, and how long each of its prongs is.
static const float FORK_REACH = 0.75f, PRONG_REACH = 0.55f;

static float lateral_offset(const RigAnalysis *rig, Vec3 point) {
    return plane_distance(rig->mirror, point);
}

static bool is_alike(float a, float b, float ratio) {
    return a < b * ratio && b < a * ratio;
}

static bool has_twin(const RigAnalysis *rig, int index) {
    const Node *node = &rig->nodes[index];
    Vec3 image =
        v3_add_scaled(node->pivot, rig->mirror.normal, -2 * lateral_offset(rig, node->pivot));
    for (int k = 1; k < rig->order_count; k++) {
        const Node *other = &rig->nodes[rig->order[k]];
        if (lateral_offset(rig, other->subtree.center) *
                    lateral_offset(rig, node->subtree.center) >=
                0 ||
            v3_distance(other->pivot, image) > TWIN_DISTANCE * rig->size ||
            rig_descends(rig, index, rig->order[k]) || rig_descends(rig, rig->order[k], index)) {
            continue;
        }
        // A long prop in one hand makes the branches unlike, but not their first bones.
        if (is_alike(other->skin.area, node->skin.area, TWIN_SKIN_RATIO)) return true;
        if (is_alike(other->reach, node->reach, TWIN_REACH_RATIO) &&
            is_alike(other->subtree.area, node->subtree.area, TWIN_SUBTREE_RATIO)) {
            return true;
        }
    }
    return false;
}

/// A tail that curls to one side is not lateral: it starts on the axis and has no twin.
static bool starts_to_one_side(const RigAnalysis *rig, const Node *node) {
    if (!rig->symmetric) return node->hint.side != SIDE_CENTER;
    float offset = lateral_offset(rig, node->subtree.center);
    Vec3 inward = v3_scale(rig->mirror.normal, offset > 0 ? -1.0f : 1.0f);
    float half_width =
        bounds_support(node->subtree.bounds, inward) - v3_dot(inward, node->subtree.center);
    if (fabsf(offset) < fmaxf(LEAST_LATERAL_OFFSET * rig->size, STRADDLE * half_width))
        return false;
    if (has_twin(rig, (int)(node - rig->nodes))) return true;
    const Node *parent = &rig->nodes[node->parent];
    bool only_child = parent->first_child == node - rig->nodes && node->next_sibling == NO_NODE;
    return !only_child && node->hint.tag != TAG_TAIL &&
           (node->hint.side != SIDE_CENTER ||
            fabsf(lateral_offset(rig, node->pivot) - lateral_offset(rig, parent->pivot)) >
                LEAST_LATERAL_OFFSET * rig->size);
}

NameTag limb_named_kind(const RigAnalysis *rig, int root) {
    int arm = 0, leg = 0;
    for (int i = root; i != NO_NODE; i = rig->nodes[i].main_child) {
        NameTag tag = rig->nodes[i].hint.tag;
        if (tag == TAG_WING) return TAG_WING;
        arm += tag >= TAG_UPPER_ARM && tag <= TAG_ARM;
        leg += tag >= TAG_THIGH && tag <= TAG_LEG;
    }
    return arm > leg ? TAG_ARM : leg > arm ? TAG_LEG : TAG_NONE;
}

/// The node near the start of a branch at which it forks into several limbs, if it does.
static int find_fork(const RigAnalysis *rig, int root) {
    const Node *nodes = rig->nodes;
    float reach = nodes[root].reach;
    for (int at = root; at != NO_NODE && nodes[at].reach > FORK_REACH * reach;
         at = nodes[at].main_child) {
        int prongs = 0;
        for (int i = nodes[at].first_child; i != NO_NODE; i = nodes[i].next_sibling) {
            prongs += nodes[i].main_child != NO_NODE &&
                      nodes[i].reach > PRONG_REACH * nodes[at].reach &&
                      nodes[i].subtree.flatness < SHEET_FLATNESS;
        }
        if (prongs > 1) return at;
    }
    return NO_NODE;
}

static void add_limbs(RigAnalysis *rig, int root, int anchor) {
    const Node *nodes = rig->nodes;
    NameTag named = limb_named_kind(rig, root);
    float leniency = named == TAG_NONE ? 1 : NAMED_LENIENCY;
    if (nodes[root].reach < leniency * LEAST_LIMB_REACH * rig->size ||
        nodes[root].subtree.area < leniency * LEAST_LIMB_AREA * rig->body.area) {
        return;
    }
    // A fin that is long enough for a limb is not a leg, however low it hangs.
    if (name_has_word(rig->anatomy->skeleton.bones[root].name, "fin")) named = TAG_ARM;
    int fork = named == TAG_WING ? NO_NODE : find_fork(rig, root);
    if (fork != NO_NODE) {
        for (int i = nodes[fork].first_child; i != NO_NODE; i = nodes[i].next_sibling) {
            add_limbs(rig, i, anchor);
        }
    } else if (rig->limb_count < RIG_MAX_LIMBS - KNOWN_LIMB_COUNT * rig->known.humanoid) {
        rig->limbs[rig->limb_count++] = (Limb){.root = root, .anchor = anchor, .named = named};
    }
}

/// Settles a node that leads to a known limb or to the known head, and returns whether it does. A
/// limb starts at its known bone, or before it at a clavicle or a hip helper that leads nowhere
/// else.
static bool place_by_known_bones(RigAnalysis *rig, int index) {
    if (!rig->known.humanoid) return false;
    Node *node = &rig->nodes[index];
    int count = 0;
    KnownLimb limb = 0;
    for (KnownLimb i = 0; i < KNOWN_LIMB_COUNT; i++) {
        int bone = rig->known.limb_bones[i];
        if (rig->nodes[bone].in_tree && rig_descends(rig, bone, index)) count++, limb = i;
    }
    bool to_head = rig_descends(rig, known_node(rig, HUMAN_HEAD), index) ||
                   rig_descends(rig, known_node(rig, HUMAN_NECK), index);
    if (count == 0 && !to_head) return false;
    bool aside = node->hint.side != SIDE_CENTER ||
                 fabsf(lateral_offset(rig, node->skin.center)) > LEAST_LATERAL_OFFSET * rig->size;
    node->lateral = count == 1 && !to_head && (aside || index == rig->known.limb_bones[limb]);
    if (!node->lateral) return true;
    bool arm = limb < KNOWN_LEFT_LEG;
    rig->limbs[rig->limb_count++] = (Limb){.root = index,
                                           .anchor = node->parent,
                                           .named = arm ? TAG_ARM : TAG_LEG,
                                           .used = true,
                                           .known = true,
                                           .zone = arm ? ZONE_ARM : ZONE_LEG};
    return true;
}

void limbs_find(RigAnalysis *rig) {
    rig->limb_count = 0;
    rig->nodes[rig->order[0]].lateral = false;
    for (int k = 1; k < rig->order_count; k++) {
        Node *node = &rig->nodes[rig->order[k]];
        node->lateral = rig->nodes[node->parent].lateral;
        if (node->lateral || place_by_known_bones(rig, rig->order[k])) continue;
        node->lateral = starts_to_one_side(rig, node);
        if (node->lateral) add_limbs(rig, rig->order[k], node->parent);
    }
}
