// Finds the long branches that lie to one side of the body.
#include "anatomy/classify/limbs.h"

// Shares of the body's size or area.
static const float LEAST_ASIDE = 0.015f;
static const float LEAST_LIMB_REACH = 0.1f;
static const float LEAST_LIMB_AREA = 0.004f;

static const float NAMED_LENIENCY = 0.4f; ///< A stub is a limb if it is called one.

static float aside(const Figure *figure, Vec3 point) {
    return plane_distance(figure->mirror, point);
}

static bool is_alike(float a, float b, float ratio) {
    return a < b * ratio && b < a * ratio;
}

static bool has_twin(const Figure *figure, int index) {
    const Node *node = &figure->nodes[index];
    Vec3 image = v3_add_scaled(node->pivot, figure->mirror.normal, -2 * aside(figure, node->pivot));
    for (int k = 1; k < figure->order_count; k++) {
        const Node *other = &figure->nodes[figure->order[k]];
        if (aside(figure, other->branch.center) * aside(figure, node->branch.center) >= 0 ||
            v3_distance(other->pivot, image) > 0.05f * figure->size ||
            figure_descends(figure, index, figure->order[k]) ||
            figure_descends(figure, figure->order[k], index)) {
            continue;
        }
        // A long prop in one hand makes the branches unlike, but not their first bones.
        if (is_alike(other->own.area, node->own.area, 1.25f)) return true;
        if (is_alike(other->reach, node->reach, 3) &&
            is_alike(other->branch.area, node->branch.area, 4)) {
            return true;
        }
    }
    return false;
}

/// A tail that curls to one side is not lateral: it starts on the axis and has no twin.
static bool starts_to_one_side(const Figure *figure, const Node *node) {
    if (!figure->symmetric) return node->hint.side != SIDE_CENTER;
    float offset = aside(figure, node->branch.center);
    Vec3 inward = v3_scale(figure->mirror.normal, offset > 0 ? -1.0f : 1.0f);
    float inner = bounds_support(node->branch.bounds, inward) - v3_dot(inward, node->branch.center);
    if (fabsf(offset) < fmaxf(LEAST_ASIDE * figure->size, 0.3f * inner)) return false;
    if (has_twin(figure, (int)(node - figure->nodes))) return true;
    const Node *parent = &figure->nodes[node->parent];
    bool only_child = parent->first_child == node - figure->nodes && node->next_sibling == NO_NODE;
    return !only_child && node->hint.tag != TAG_TAIL &&
           (node->hint.side != SIDE_CENTER ||
            fabsf(aside(figure, node->pivot) - aside(figure, parent->pivot)) >
                LEAST_ASIDE * figure->size);
}

static NameTag named_kind(const Figure *figure, int root) {
    int arm = 0, leg = 0;
    for (int i = root; i != NO_NODE; i = figure->nodes[i].heir) {
        NameTag tag = figure->nodes[i].hint.tag;
        if (tag == TAG_WING) return TAG_WING;
        arm += tag >= TAG_UPPER_ARM && tag <= TAG_ARM;
        leg += tag >= TAG_THIGH && tag <= TAG_LEG;
    }
    return arm > leg ? TAG_ARM : leg > arm ? TAG_LEG : TAG_NONE;
}

/// The node near the start of a branch at which it forks into several limbs, if it does.
static int find_fork(const Figure *figure, int root) {
    const Node *nodes = figure->nodes;
    float reach = nodes[root].reach;
    for (int at = root; at != NO_NODE && nodes[at].reach > 0.75f * reach; at = nodes[at].heir) {
        int prongs = 0;
        for (int i = nodes[at].first_child; i != NO_NODE; i = nodes[i].next_sibling) {
            prongs += nodes[i].heir != NO_NODE && nodes[i].reach > 0.55f * nodes[at].reach &&
                      nodes[i].branch.flatness < SHEET_FLATNESS;
        }
        if (prongs > 1) return at;
    }
    return NO_NODE;
}

static void add_limbs(Figure *figure, int root, int anchor) {
    const Node *nodes = figure->nodes;
    NameTag named = named_kind(figure, root);
    float leniency = named == TAG_NONE ? 1 : NAMED_LENIENCY;
    if (nodes[root].reach < leniency * LEAST_LIMB_REACH * figure->size ||
        nodes[root].branch.area < leniency * LEAST_LIMB_AREA * figure->body.area) {
        return;
    }
    int fork = named == TAG_WING ? NO_NODE : find_fork(figure, root);
    if (fork != NO_NODE) {
        for (int i = nodes[fork].first_child; i != NO_NODE; i = nodes[i].next_sibling) {
            add_limbs(figure, i, anchor);
        }
    } else if (figure->limb_count < FIGURE_MAX_LIMBS) {
        figure->limbs[figure->limb_count++] =
            (Limb){.root = root, .anchor = anchor, .named = named};
    }
}

void limbs_find(Figure *figure) {
    figure->limb_count = 0;
    figure->nodes[figure->order[0]].lateral = false;
    for (int k = 1; k < figure->order_count; k++) {
        Node *node = &figure->nodes[figure->order[k]];
        bool inherited = figure->nodes[node->parent].lateral;
        node->lateral = inherited || starts_to_one_side(figure, node);
        if (node->lateral && !inherited) add_limbs(figure, figure->order[k], node->parent);
    }
}
