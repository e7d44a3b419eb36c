// Tells legs from arms and wings, and from those the kind of body.
#include "anatomy/classify/limbs.h"

static const float FLATTEST_LEG = 0.82f; ///< A flipper, but not a panel of a skirt.
static const float GROUND_GAP = 0.2f;    ///< Of a leg's reach: how far its foot may be lifted.

int limbs_count_pairs(const Figure *figure, Zone zone) {
    int counts[SIDE_COUNT] = {0};
    for (int i = 0; i < figure->limb_count; i++) {
        const Limb *limb = &figure->limbs[i];
        counts[limb->side] += limb->used && limb->zone == zone;
    }
    return counts[SIDE_LEFT] > counts[SIDE_RIGHT] ? counts[SIDE_LEFT] : counts[SIDE_RIGHT];
}

static const Node *root_of(const Figure *figure, const Limb *limb) {
    return &figure->nodes[limb->root];
}

static bool is_sheet(const Figure *figure, const Limb *limb) {
    return root_of(figure, limb)->branch.flatness > SHEET_FLATNESS;
}

static bool reaches_ground(const Figure *figure, const Limb *limb) {
    const Node *root = root_of(figure, limb);
    float low = root->branch.bounds.low.y;
    return low - figure->body.bounds.low.y < GROUND_GAP * root->reach &&
           figure_drop(figure, limb->root, v3(0, 1, 0)) > 0.15f * root->reach;
}

static void use(Limb *limb, Zone zone) {
    limb->used = true;
    limb->zone = zone;
}

/// The leg against which others are judged: the one named so, or else the stoutest that stands.
static const Limb *find_main_leg(const Figure *figure) {
    const Limb *best = NULL;
    float best_score = 0;
    for (int i = 0; i < figure->limb_count; i++) {
        const Limb *limb = &figure->limbs[i];
        const Node *root = root_of(figure, limb);
        bool stands = reaches_ground(figure, limb) && root->branch.flatness < FLATTEST_LEG;
        if (limb->named == TAG_WING || (!stands && limb->named != TAG_LEG)) continue;
        if (limb->named == TAG_ARM) continue;
        float lift = (root->pivot.y - figure->body.bounds.low.y) / figure->size;
        float score = root->branch.area * (limb->named == TAG_LEG ? 10 : 1) / (0.01f + lift * lift);
        if (score > best_score) best = limb, best_score = score;
    }
    return best;
}

/// Whether `limb` grows from above `leg`, as an ape's arm does though it touches the ground.
static bool grows_above(const Figure *figure, const Limb *limb, const Limb *leg) {
    Vec3 offset = v3_sub(root_of(figure, limb)->pivot, root_of(figure, leg)->pivot);
    return offset.y > 0.8f * fabsf(offset.z) && offset.y > 0.25f * root_of(figure, leg)->reach;
}

static void choose_legs(Figure *figure) {
    const Limb *leg = find_main_leg(figure);
    if (!leg) return;
    const Node *model = root_of(figure, leg);
    // A raised leg counts only on a body that already has four on the ground.
    for (int raised = 0; raised <= (limbs_count_pairs(figure, ZONE_LEG) > 1); raised++) {
        for (int i = 0; i < figure->limb_count; i++) {
            Limb *limb = &figure->limbs[i];
            const Node *root = root_of(figure, limb);
            if (limb->named == TAG_WING || grows_above(figure, limb, leg)) continue;
            bool solid =
                !is_sheet(figure, limb) || root->branch.flatness < model->branch.flatness + 0.1f;
            bool alike = solid && root->reach > 0.5f * model->reach &&
                         root->branch.area > 0.25f * model->branch.area &&
                         (root->heir != NO_NODE || model->heir == NO_NODE);
            bool placed = raised ? limb->anchor == leg->anchor : reaches_ground(figure, limb);
            bool named = limb->named == TAG_LEG && root->reach > 0.6f * model->reach &&
                         (root->heir != NO_NODE || model->heir == NO_NODE);
            bool unnamed_extra =
                leg->named == TAG_LEG && limb->named == TAG_NONE && limb->anchor == leg->anchor;
            if (named || (alike && placed && !unnamed_extra)) use(limb, ZONE_LEG);
        }
    }
}

/// Whether the limb grows from the head, as ears, horns and pigtails do.
static bool grows_from_head(const Figure *figure, const Limb *limb) {
    const Node *nodes = figure->nodes;
    for (int at = limb->anchor; at != NO_NODE; at = nodes[at].parent) {
        if (nodes[at].hint.tag == TAG_HEAD && nodes[at].parent != NO_NODE) return true;
    }
    // Otherwise the head is where the axis ends, past the other limbs.
    const Node *anchor = &nodes[limb->anchor];
    float beyond = 0;
    for (int i = anchor->first_child; i != NO_NODE; i = nodes[i].next_sibling) {
        if (!nodes[i].lateral) beyond += nodes[i].branch.area;
    }
    if (beyond > 1.5f * anchor->own.area) return false;
    bool past_arms = false, past_legs = false;
    for (int i = 0; i < figure->limb_count; i++) {
        const Limb *other = &figure->limbs[i];
        if (!other->used) continue;
        if (figure_descends(figure, other->anchor, limb->anchor)) return false;
        if (!figure_descends(figure, limb->anchor, other->anchor)) continue;
        *(other->zone == ZONE_LEG ? &past_legs : &past_arms) = true;
    }
    // Past four legs, a long limb may be a dragon's wing or a centaur's arm.
    bool is_short = root_of(figure, limb)->reach < 0.27f * figure->size;
    return past_arms || (past_legs && is_short && limbs_count_pairs(figure, ZONE_LEG) > 1);
}

/// How much an unused limb looks like an arm or a wing; 0 if it is a skirt, a breast or an ear.
static float upper_limb_score(const Figure *figure, const Limb *limb) {
    const Node *root = root_of(figure, limb);
    float reach = root->reach / figure->size;
    if (limb->named == TAG_ARM || limb->named == TAG_WING) {
        return (root->heir == NO_NODE ? 10 : 100) * reach;
    }
    if (limb->named == TAG_LEG || grows_from_head(figure, limb)) return 0;
    const Node *anchor = &figure->nodes[limb->anchor];
    float middle = figure->mirror.offset * figure->mirror.normal.x;
    float span = fmaxf(root->branch.bounds.high.x - middle, middle - root->branch.bounds.low.x);
    float flank = (anchor->own.bounds.high.x - anchor->own.bounds.low.x) / 2;
    bool spread = span > 0.6f * root->reach && span > 1.5f * flank;
    bool stub = root->heir == NO_NODE && reach < 0.25f;
    if (!spread && (stub || is_sheet(figure, limb))) return 0;
    for (int i = 0; i < figure->limb_count && !spread; i++) {
        const Limb *leg = &figure->limbs[i];
        if (leg->used && leg->zone == ZONE_LEG && leg->anchor == limb->anchor &&
            !grows_above(figure, limb, leg)) {
            return 0;
        }
    }
    // Ears and hair are further from the root than shoulders, and are judged after them.
    int depth = 0;
    for (int at = limb->anchor; at != NO_NODE; at = figure->nodes[at].parent) depth++;
    return reach * reach * (is_sheet(figure, limb) ? 0.5f : 1) / (float)(depth + 1);
}

/// Takes arms and wings on one side, the likeliest first.
static void choose_upper_limbs(Figure *figure, Side side) {
    const Limb *first = NULL;
    for (;;) {
        Limb *best = NULL;
        float best_score = 0;
        for (int i = 0; i < figure->limb_count; i++) {
            Limb *limb = &figure->limbs[i];
            if (limb->used || limb->side != side) continue;
            const Node *root = root_of(figure, limb);
            if (first && limb->named != TAG_WING &&
                (root->reach < 0.7f * root_of(figure, first)->reach ||
                 root->branch.area < 0.5f * root_of(figure, first)->branch.area) &&
                first->zone != ZONE_WING) {
                continue;
            }
            float score = upper_limb_score(figure, limb);
            if (score > best_score) best = limb, best_score = score;
        }
        if (!best) return;
        bool wing = best->named == TAG_WING || (best->named != TAG_ARM && is_sheet(figure, best));
        use(best, wing ? ZONE_WING : ZONE_ARM);
        if (!first || first->zone == ZONE_WING) first = best;
    }
}

static bool stands_upright(const Figure *figure) {
    Patch axis = {0};
    for (int k = 0; k < figure->order_count; k++) {
        const Node *node = &figure->nodes[figure->order[k]];
        if (!node->lateral) axis = patch_merge(axis, node->own);
    }
    if (limbs_count_pairs(figure, ZONE_LEG) > 1) return false;
    for (int i = 0; i < figure->limb_count; i++) {
        for (int j = 0; j < figure->limb_count; j++) {
            const Limb *arm = &figure->limbs[i], *leg = &figure->limbs[j];
            if (!arm->used || !leg->used || arm->zone != ZONE_ARM || leg->zone != ZONE_LEG)
                continue;
            return grows_above(figure, arm, leg);
        }
    }
    Vec3 extent = v3_sub(axis.bounds.high, axis.bounds.low);
    return extent.y > 1.2f * extent.z;
}

static void sort_front_to_back(Figure *figure) {
    for (int i = 1; i < figure->limb_count; i++) {
        Limb limb = figure->limbs[i];
        int place = i;
        for (; place > 0; place--) {
            const Node *before = root_of(figure, &figure->limbs[place - 1]);
            if (before->branch.center.z >= root_of(figure, &limb)->branch.center.z) break;
            figure->limbs[place] = figure->limbs[place - 1];
        }
        figure->limbs[place] = limb;
    }
}

/// Makes the limbs fit a kind that the script insists on.
static void impose_kind(Figure *figure, BodyKind kind) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        bool front = true;
        for (int i = 0; i < figure->limb_count; i++) {
            Limb *limb = &figure->limbs[i];
            if (!limb->used || limb->side != side || limb->zone == ZONE_WING) continue;
            if (kind == BODY_QUADRUPED) limb->zone = ZONE_LEG;
            if (kind == BODY_HUMANOID && front && !figure->upright && limb->zone == ZONE_LEG) {
                int later = 0;
                for (int j = i + 1; j < figure->limb_count; j++) {
                    later += figure->limbs[j].used && figure->limbs[j].side == side;
                }
                if (later > 0) limb->zone = ZONE_ARM;
            }
            front = false;
        }
    }
}

void limbs_classify(Figure *figure) {
    sort_front_to_back(figure);
    for (int i = 0; i < figure->limb_count; i++) {
        Limb *limb = &figure->limbs[i];
        bool left = plane_distance(figure->mirror, root_of(figure, limb)->branch.center) *
                        figure->mirror.normal.x >
                    0;
        limb->side = left ? SIDE_LEFT : SIDE_RIGHT;
    }
    choose_legs(figure);
    choose_upper_limbs(figure, SIDE_LEFT);
    choose_upper_limbs(figure, SIDE_RIGHT);
    figure->upright = stands_upright(figure);

    int legs = limbs_count_pairs(figure, ZONE_LEG), arms = limbs_count_pairs(figure, ZONE_ARM);
    BodyKind kind = BODY_CREATURE;
    if (figure->upright && arms == 1) kind = BODY_HUMANOID;
    if (legs == 2 && arms == 0) kind = BODY_QUADRUPED;
    if (figure->overrides->kind >= 0 && figure->overrides->kind != (int)kind) {
        kind = (BodyKind)figure->overrides->kind;
        impose_kind(figure, kind);
    }
    figure->anatomy->kind = kind;
}
