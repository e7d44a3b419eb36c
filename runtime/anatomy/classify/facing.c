// Up and forward are each put to a vote, since any one clue fails on some creature.
#include "anatomy/classify/facing.h"

static const char FROM_SCRIPT[] = "set by the script";

/// Votes for a direction; negative ones are for its opposite.
typedef struct Ballot {
    float total;
    float strongest[2]; ///< For, and against.
    const char *reasons[2];
} Ballot;

static void vote(Ballot *ballot, float weight, float evidence, const char *reason) {
    if (isnan(evidence)) return;
    float amount = weight * glm_clamp(evidence, -1, 1);
    int side = amount < 0;
    ballot->total += amount;
    if (fabsf(amount) <= ballot->strongest[side]) return;
    ballot->strongest[side] = fabsf(amount);
    ballot->reasons[side] = reason;
}

static Patch tagged_flesh(const Figure *figure, NameTag tag) {
    Patch flesh = {0};
    for (int i = 0; i < figure->node_count; i++) {
        if (figure->nodes[i].hint.tag == tag) flesh = patch_merge(flesh, figure->nodes[i].own);
    }
    return flesh;
}

/// How far the flesh with a tag lies from the body's middle along `axis`, in body sizes.
static float tagged_offset(const Figure *figure, NameTag tag, Vec3 axis) {
    Patch flesh = tagged_flesh(figure, tag);
    if (flesh.area <= 0) return 0;
    return v3_dot(v3_sub(flesh.center, figure->body.center), axis) / figure->size;
}

static float lowest(Bounds bounds, Vec3 up) {
    return -bounds_support(bounds, v3_negate(up));
}

/// From 0 to 1: how squarely the limb would stand on the ground.
static float footing(const Figure *figure, const Limb *limb, Vec3 up) {
    const Node *root = &figure->nodes[limb->root];
    float low = lowest(root->branch.bounds, up);
    if (low - lowest(figure->body.bounds, up) > 0.15f * root->reach) return 0;
    return fmaxf(0, figure_drop(figure, limb->root, up)) / root->reach;
}

/// The limb's skin, less nearly all of its largest bone's, which may be a shield.
static float stoutness(const Figure *figure, const Limb *limb) {
    float largest = 0;
    for (int i = limb->root; i != NO_NODE; i = figure->nodes[i].heir) {
        largest = fmaxf(largest, figure->nodes[i].own.area);
    }
    return figure->nodes[limb->root].branch.area - 0.98f * largest;
}

/// From 0 to 1: how nearly the body's middle is over the limbs that would bear it.
static float balance(const Figure *figure, Vec3 up) {
    Bounds support = bounds_empty();
    for (int i = 0; i < figure->limb_count; i++) {
        const Limb *limb = &figure->limbs[i];
        if (footing(figure, limb, up) <= 0) continue;
        support = bounds_include(support, v3_without(figure->nodes[limb->root].branch.center, up));
    }
    float gap = bounds_gap(support, v3_without(figure->body.center, up));
    return fmaxf(0.4f, 1 - gap / (0.3f * figure->size));
}

static Ballot judge_up(const Figure *figure, Vec3 up) {
    Ballot ballot = {0};
    float largest = 0, stance = 0;
    int limbs = 0, standing = 0;
    for (int i = 0; i < figure->limb_count; i++) {
        const Limb *limb = &figure->limbs[i];
        const Patch *flesh = &figure->nodes[limb->root].branch;
        if (limb->named == TAG_WING || flesh->flatness > SHEET_FLATNESS) continue;
        largest = fmaxf(largest, stoutness(figure, limb));
        limbs++;
        standing += footing(figure, limb, up) > 0.2f;
        stance = fmaxf(stance, stoutness(figure, limb) * footing(figure, limb, up));
    }
    float floor = lowest(figure->body.bounds, up);
    float height = bounds_support(figure->body.bounds, up) - floor;
    vote(&ballot, 2, up.y > 0.9f, "the file's own up, and nothing speaks against it");
    if (largest > 0) {
        vote(&ballot, 3, stance / largest * balance(figure, up),
             "the legs reach the ground this way up");
        vote(&ballot, 3, standing >= 4 && 4 * standing >= 3 * limbs,
             "it stands on all its legs this way up");
        vote(&ballot, 1.6f, fabsf(floor) < 0.03f * height, "it stands on the origin this way up");
    }
    vote(&ballot, 1.5f, -3 * tagged_offset(figure, TAG_FOOT, up), "the feet are at the bottom");
    return ballot;
}

static bool is_set(Vec3 v) {
    return v3_length_squared(v) > 0;
}

static Vec3 find_up(const Figure *figure, const char **reason) {
    static const Vec3 axes[] = {{{0, 1, 0}},  {{0, 0, 1}}, {{0, 0, -1}},
                                {{0, -1, 0}}, {{1, 0, 0}}, {{-1, 0, 0}}};
    const AnatomyOverrides *overrides = figure->overrides;
    Vec3 best = axes[0], forward = v3_direction(overrides->forward, v3(0, 0, 0));
    *reason = FROM_SCRIPT;
    if (is_set(overrides->up)) return v3_direction(overrides->up, best);
    float best_total = -INFINITY;
    for (int i = 0; i < COUNT_OF(axes); i++) {
        if (figure->symmetric && fabsf(v3_dot(axes[i], figure->mirror.normal)) > 0.6f) continue;
        if (fabsf(v3_dot(axes[i], forward)) > 0.9f) continue;
        Ballot ballot = judge_up(figure, axes[i]);
        if (ballot.total <= best_total) continue;
        best = axes[i], best_total = ballot.total;
        *reason = ballot.reasons[0] ? ballot.reasons[0] : "square to the mirrored limbs";
    }
    return best;
}

/// Where the limb passes a height, or its last joint if it never does.
static Vec3 limb_at_height(const Figure *figure, const Chain *chain, Vec3 up, float height) {
    Vec3 above = figure->nodes[chain->nodes[0]].pivot;
    for (int i = 1; i < chain->count; i++) {
        Vec3 below = figure->nodes[chain->nodes[i]].pivot;
        float top = v3_dot(above, up), bottom = v3_dot(below, up);
        if (bottom < height && top > height) {
            return v3_lerp(above, below, (top - height) / (top - bottom));
        }
        above = below;
    }
    return above;
}

static void vote_by_feet(const Figure *figure, Vec3 up, Vec3 axis, Ballot *ballot) {
    float toes = 0, knees = 0, legs = 0;
    for (int i = 0; i < figure->limb_count; i++) {
        const Limb *limb = &figure->limbs[i];
        if (footing(figure, limb, up) < 0.5f) continue;
        const Node *root = &figure->nodes[limb->root];
        Chain chain = figure_chain_from(figure, limb->root);
        float floor = lowest(root->branch.bounds, up), drop = v3_dot(root->pivot, up) - floor;
        if (drop < 0.4f * root->reach) continue;
        Vec3 ankle = limb_at_height(figure, &chain, up, floor + 0.2f * drop);
        Vec3 knee = limb_at_height(figure, &chain, up, floor + 0.55f * drop);
        Vec3 foot = figure->nodes[chain.nodes[chain.count - 1]].own.center;
        toes += v3_dot(v3_sub(foot, ankle), axis) / drop;
        knees += v3_dot(v3_sub(knee, v3_lerp(root->pivot, ankle, 0.55f)), axis) / drop;
        legs++;
    }
    if (legs == 0) return;
    vote(ballot, legs > 2 ? 1.5f : 3, toes / legs / 0.06f, "the toes point this way");
    if (legs <= 2) vote(ballot, 0.7f, knees / legs / 0.03f, "the knees point this way");
}

static void vote_by_names(const Figure *figure, Vec3 up, Vec3 axis, Ballot *ballot) {
    Vec3 left = v3_cross(up, axis);
    float agreement = 0, total = 0;
    for (int i = 0; i < figure->node_count; i++) {
        const Node *node = &figure->nodes[i];
        if (node->hint.side == SIDE_CENTER) continue;
        float offset = v3_dot(v3_sub(node->own.center, figure->body.center), left) * node->own.area;
        agreement += node->hint.side == SIDE_LEFT ? offset : -offset;
        total += fabsf(offset);
    }
    if (total > 0) {
        vote(ballot, 2.5f, agreement / total, "this puts the bones named left on its left");
    }
    vote(ballot, 4, tagged_offset(figure, TAG_HEAD, axis) / 0.3f, "the head is at this end");
    vote(ballot, 3, -tagged_offset(figure, TAG_TAIL, axis) / 0.3f, "the tail is at the other end");
}

/// On a body that lies level, the head end is higher and stouter, has ears and jaws, and is further
/// from the root bone than the tail end.
static void vote_by_ends(const Figure *figure, Vec3 up, Vec3 axis, Ballot *ballot) {
    const Bounds *bounds = &figure->body.bounds;
    float back = lowest(*bounds, axis), length = bounds_support(*bounds, axis) - back;
    float height = bounds_support(*bounds, up) - lowest(*bounds, up);
    float level = glm_clamp(2 * length / height - 1, 0, 1);
    Patch ends[2] = {0};
    float forks = 0;
    for (int k = 0; k < figure->order_count; k++) {
        const Node *node = &figure->nodes[figure->order[k]];
        float place = (v3_dot(node->own.center, axis) - back) / length;
        if (node->lateral || (place > 0.3f && place < 0.7f)) continue;
        ends[place > 0.5f] = patch_merge(ends[place > 0.5f], node->own);
        for (int i = node->first_child; i != NO_NODE; i = figure->nodes[i].next_sibling) {
            bool small = figure->nodes[i].reach < 0.15f * figure->size;
            if (i != node->heir && small) forks += place > 0.5f ? 1 : -1;
        }
    }
    vote(ballot, 1.5f * level, forks / 2, "the end with ears or jaws is the head");
    if (ends[0].area > 0 && ends[1].area > 0) {
        float rise = v3_dot(v3_sub(ends[1].center, ends[0].center), up) / height;
        vote(ballot, level, rise / 0.2f, "the higher end is the head");
        vote(ballot, level, logf(ends[1].area / ends[0].area), "the thinner end is the tail");
    }
    Vec3 shoulders = v3(0, 0, 0), root = figure->nodes[figure->order[0]].joint;
    for (int i = 0; i < figure->limb_count; i++) {
        shoulders = v3_add(shoulders, v3_sub(figure->nodes[figure->limbs[i].root].pivot, root));
    }
    if (figure->limb_count > 2) {
        float lead = v3_dot(shoulders, axis) / (float)figure->limb_count / length;
        vote(ballot, 1.5f * level, lead / 0.1f, "the spine runs this way from the root bone");
    }
}

static Vec3 find_forward(const Figure *figure, Vec3 up, const char **reason) {
    Vec3 fallback = v3_direction(v3_without(v3(0, 0, 1), up), v3(0, -1, 0));
    *reason = FROM_SCRIPT;
    if (is_set(figure->overrides->forward)) {
        return v3_direction(v3_without(figure->overrides->forward, up), fallback);
    }
    Vec3 axis = v3_direction(v3_cross(figure->mirror.normal, up), fallback);
    Ballot ballot = {.reasons = {"nothing shows a front", "nothing shows a front"}};
    vote(&ballot, 0.1f, v3_dot(axis, fallback), "nothing shows a front, and most models face +Z");
    vote(&ballot, 0.8f, v3_dot(axis, figure->anatomy->model->declared_forward),
         "the file's format says so, and the shape does not say otherwise");
    vote_by_feet(figure, up, axis, &ballot);
    vote_by_names(figure, up, axis, &ballot);
    vote_by_ends(figure, up, axis, &ballot);
    *reason = ballot.reasons[ballot.total < 0];
    return ballot.total < 0 ? v3_negate(axis) : axis;
}

static const char *direction_label(Figure *figure, Vec3 direction) {
    for (int axis = 0; axis < 3; axis++) {
        float along = direction.raw[axis];
        if (fabsf(along) < 0.9999f) continue;
        return FIGURE_PRINT(figure, "%c%c", along > 0 ? '+' : '-', 'X' + axis);
    }
    return FIGURE_PRINT(figure, "(%.2f, %.2f, %.2f)", direction.x, direction.y, direction.z);
}

Mat4 facing_find_rotation(Figure *figure) {
    const char *reason = NULL;
    Vec3 up = find_up(figure, &reason);
    figure_guess(figure, "up", direction_label(figure, up), reason);
    Vec3 forward = find_forward(figure, up, &reason);
    figure_guess(figure, "forward", direction_label(figure, forward), reason);
    Vec3 left = v3_cross(up, forward);
    Mat4 rotation = m4_identity();
    for (int axis = 0; axis < 3; axis++) {
        rotation.raw[axis][0] = left.raw[axis];
        rotation.raw[axis][1] = up.raw[axis];
        rotation.raw[axis][2] = forward.raw[axis];
    }
    return rotation;
}
