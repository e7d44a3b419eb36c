// Finds up and forward by weighted voting, since any one clue fails on some creature.
//
// Each clue gives evidence from -1 to 1 for a direction, and the direction's total is the sum of
// weight * evidence. A measured clue is divided by the value at which it is fully convincing, and
// clamped. Up is the best of the six axes that lie in the plane of symmetry. Forward is then one of
// two opposite directions, so the sign of one total decides. The strongest vote on the winning side
// is the reason that `gore inspect` prints.
#include "anatomy/classify/facing.h"

#include "anatomy/classify/gait.h"
#include "anatomy/rig/known_bones.h"

static const char FROM_SCRIPT[] = "set by the script";

// The weights of the votes for up.
static const float FILE_UP_WEIGHT = 2;
static const float STANCE_WEIGHT = 3;
static const float ALL_LEGS_WEIGHT = 3;
static const float ON_ORIGIN_WEIGHT = 1.6f;
static const float NAMED_FEET_WEIGHT = 1.5f;
static const float ERECT_WEIGHT = 12; ///< It outweighs all the others together.

// The weights of the votes for forward.
static const float DEFAULT_FORWARD_WEIGHT = 0.1f;
static const float FORMAT_FORWARD_WEIGHT = 0.8f;
static const float TOES_WEIGHT = 3, PAWS_WEIGHT = 1.5f; ///< On two legs, and on more.
static const float KNEES_WEIGHT = 0.7f,
                   BENDING_KNEES_WEIGHT = 2; ///< In the bind pose, and in clips.
/// Riggers often name sides as they see them, from the front. So any one of the next three clues
/// outweighs this.
static const float SIDE_NAMES_WEIGHT = 2;
static const float FACE_WEIGHT = 3, GAIT_WEIGHT = 3, END_NAMES_WEIGHT = 4;
static const float NAMED_HEAD_WEIGHT = 4, NAMED_TAIL_WEIGHT = 3;
static const float EARS_WEIGHT = 1.5f;
static const float SPINE_WEIGHT = 1.5f;

// The measurements at which clues are fully convincing.
static const float FULL_FEET_OFFSET = 1.0f / 3, FULL_END_OFFSET = 0.3f; ///< Of the body's size.
static const float FULL_TOE_OFFSET = 0.06f, FULL_KNEE_OFFSET = 0.03f;   ///< Of the hip's height.
static const float FULL_HEAD_RISE = 0.2f;                               ///< Of the body's height.
static const float FULL_SPINE_OFFSET = 0.1f;                            ///< Of the body's length.
static const float FULL_EAR_COUNT = 2;
static const float FULL_FACE_OFFSET = 0.3f; ///< Of half the depth of the bone that bears the face.
static const float FULL_END_NAMES_OFFSET = 0.1f; ///< Of the body's size.

/// A forward total under this is doubtful, and so is an up that wins by less.
static const float SURE_MARGIN = 1;

static const float GROUND_GAP = 0.15f; ///< Of a limb's reach: a higher end is off the ground.
static const float ORIGIN_GAP = 0.03f; ///< Of the body's height.
/// The least support of a limb that stands at all, and of one whose foot shows a direction.
static const float STANDING_SUPPORT = 0.2f, FOOTED_SUPPORT = 0.5f;
static const float LEAST_HIP_HEIGHT = 0.4f;                  ///< Of a leg's reach.
static const float ANKLE_HEIGHT = 0.2f, KNEE_HEIGHT = 0.55f; ///< Of the hip's height.
static const float LARGEST_BONE_DISCOUNT = 0.98f;
/// Balance falls to its least as the body's middle leaves its support by this share of its size.
static const float LEAST_BALANCE = 0.4f, TOPPLING_OFFSET = 0.3f;
static const float END_LENGTH = 0.3f;   ///< Of the body's length: its head end, or its tail end.
static const float LONGEST_EAR = 0.15f; ///< Of the body's size.
/// Up cannot be this near to the normal of the plane of symmetry, or to the script's forward.
static const float LATERAL_COSINE = 0.6f, PARALLEL_COSINE = 0.9f;

/// Votes for a direction; negative ones are for its opposite.
typedef struct Tally {
    float total;
    float strongest[2]; ///< For, and against.
    const char *reasons[2];
} Tally;

static void vote(Tally *tally, float weight, float evidence, const char *reason) {
    if (isnan(evidence)) return;
    float amount = weight * glm_clamp(evidence, -1, 1);
    int side = amount < 0;
    tally->total += amount;
    if (fabsf(amount) <= tally->strongest[side]) return;
    tally->strongest[side] = fabsf(amount);
    tally->reasons[side] = reason;
}

static SkinRegion tagged_skin(const RigAnalysis *rig, NameTag tag) {
    SkinRegion skin = {0};
    for (int i = 0; i < rig->node_count; i++) {
        if (rig->nodes[i].hint.tag == tag) skin = skin_region_merge(skin, rig->nodes[i].skin);
    }
    return skin;
}

/// How far the skin with a tag lies from the body's middle along `axis`, in body sizes.
static float tagged_offset(const RigAnalysis *rig, NameTag tag, Vec3 axis) {
    SkinRegion skin = tagged_skin(rig, tag);
    if (skin.area <= 0) return 0;
    return v3_dot(v3_sub(skin.center, rig->body.center), axis) / rig->size;
}

static float lowest(Bounds bounds, Vec3 up) {
    return -bounds_support(bounds, v3_negate(up));
}

/// From 0 to 1: how squarely the limb would stand on the ground.
static float ground_support(const RigAnalysis *rig, const Limb *limb, Vec3 up) {
    const Node *root = &rig->nodes[limb->root];
    float low = lowest(root->subtree.bounds, up);
    if (low - lowest(rig->body.bounds, up) > GROUND_GAP * root->reach) return 0;
    return fmaxf(0, rig_chain_drop(rig, limb->root, up)) / root->reach;
}

/// The limb's skin, less nearly all of its largest bone's, which may be a shield.
static float limb_area(const RigAnalysis *rig, const Limb *limb) {
    float largest = 0;
    for (int i = limb->root; i != NO_NODE; i = rig->nodes[i].main_child) {
        largest = fmaxf(largest, rig->nodes[i].skin.area);
    }
    return rig->nodes[limb->root].subtree.area - LARGEST_BONE_DISCOUNT * largest;
}

/// From 0 to 1: how nearly the body's middle is over the limbs that would bear it.
static float balance(const RigAnalysis *rig, Vec3 up) {
    Bounds support = bounds_empty();
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        if (ground_support(rig, limb, up) <= 0) continue;
        support = bounds_include(support, v3_without(rig->nodes[limb->root].subtree.center, up));
    }
    float gap = bounds_gap(support, v3_without(rig->body.center, up));
    return fmaxf(LEAST_BALANCE, 1 - gap / (TOPPLING_OFFSET * rig->size));
}

static Tally vote_on_up(const RigAnalysis *rig, Vec3 up) {
    Tally tally = {0};
    float largest = 0, stance = 0;
    int limbs = 0, standing = 0;
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        const SkinRegion *skin = &rig->nodes[limb->root].subtree;
        if (limb->named == TAG_WING || skin->flatness > SHEET_FLATNESS) continue;
        largest = fmaxf(largest, limb_area(rig, limb));
        limbs++;
        standing += ground_support(rig, limb, up) > STANDING_SUPPORT;
        stance = fmaxf(stance, limb_area(rig, limb) * ground_support(rig, limb, up));
    }
    float floor = lowest(rig->body.bounds, up);
    float height = bounds_support(rig->body.bounds, up) - floor;
    vote(&tally, FILE_UP_WEIGHT, up.y > PARALLEL_COSINE,
         "the file's own up, and nothing speaks against it");
    if (largest > 0) {
        vote(&tally, STANCE_WEIGHT, stance / largest * balance(rig, up),
             "the legs reach the ground this way up");
        vote(&tally, ALL_LEGS_WEIGHT, standing >= 4 && 4 * standing >= 3 * limbs,
             "it stands on all its legs this way up");
        vote(&tally, ON_ORIGIN_WEIGHT, fabsf(floor) < ORIGIN_GAP * height,
             "it stands on the origin this way up");
    }
    if (rig->known.humanoid) {
        Posture posture = posture_of_limbs(rig, rig->known.limb_bones);
        Vec3 rise = v3_direction(v3_add(posture.trunk, posture.legs), v3(0, 0, 0));
        vote(&tally, posture_is_erect(posture) ? ERECT_WEIGHT : 0, v3_dot(rise, up),
             "the shoulders are above the feet this way up");
    }
    vote(&tally, NAMED_FEET_WEIGHT, -tagged_offset(rig, TAG_FOOT, up) / FULL_FEET_OFFSET,
         "the feet are at the bottom");
    return tally;
}

static bool is_set(Vec3 v) {
    return v3_length_squared(v) > 0;
}

/// A direction as a script writes it.
static const char *vector_literal(RigAnalysis *rig, Vec3 direction) {
    const char *numbers[3];
    // Adding zero turns -0 into 0.
    for (int i = 0; i < 3; i++)
        numbers[i] = rig_number(rig, roundf(100 * direction.raw[i]) / 100 + 0.0f, 2);
    return RIG_PRINT(rig, "{ %s, %s, %s }", numbers[0], numbers[1], numbers[2]);
}

static Vec3 find_up(RigAnalysis *rig, const char **reason) {
    static const Vec3 axes[] = {{{0, 1, 0}},  {{0, 0, 1}}, {{0, 0, -1}},
                                {{0, -1, 0}}, {{1, 0, 0}}, {{-1, 0, 0}}};
    const AnatomyOverrides *overrides = rig->overrides;
    Vec3 best = axes[0], forward = v3_direction(overrides->forward, v3(0, 0, 0));
    *reason = FROM_SCRIPT;
    if (is_set(overrides->up)) return v3_direction(overrides->up, best);
    float best_total = -INFINITY, file_total = -INFINITY;
    for (int i = 0; i < COUNT_OF(axes); i++) {
        if (rig->symmetric && fabsf(v3_dot(axes[i], rig->mirror.normal)) > LATERAL_COSINE) continue;
        if (fabsf(v3_dot(axes[i], forward)) > PARALLEL_COSINE) continue;
        Tally tally = vote_on_up(rig, axes[i]);
        if (i == 0) file_total = tally.total;
        if (tally.total <= best_total) continue;
        best = axes[i], best_total = tally.total;
        *reason = tally.reasons[0] ? tally.reasons[0] : "square to the mirrored limbs";
    }
    if (best.y != 1 && best_total - file_total < SURE_MARGIN) {
        rig_warn(rig, RIG_PRINT(rig,
                                "it is turned to stand, on weak evidence. If it lies down, set up "
                                "= { 0, 1, 0 }; if not, up = %s",
                                vector_literal(rig, best)));
    }
    return best;
}

/// Where the limb passes a height, or its last joint if it never does.
static Vec3 limb_at_height(const RigAnalysis *rig, const Chain *chain, Vec3 up, float height) {
    Vec3 above = rig->nodes[chain->nodes[0]].pivot;
    for (int i = 1; i < chain->count; i++) {
        Vec3 below = rig->nodes[chain->nodes[i]].pivot;
        float top = v3_dot(above, up), bottom = v3_dot(below, up);
        if (bottom < height && top > height) {
            return v3_lerp(above, below, (top - height) / (top - bottom));
        }
        above = below;
    }
    return above;
}

/// The middle of the limb's skin below a height. A foot need not have a bone of its own.
static Vec3 limb_skin_below(const RigAnalysis *rig, const Limb *limb, Vec3 up, float height) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < rig->anatomy->mesh.vertex_count; i++) {
        Vec3 point = v3_from_public(rig->vertices[i].position);
        if (v3_dot(point, up) <= height && rig_descends(rig, rig->vertex_nodes[i], limb->root))
            bounds = bounds_include(bounds, point);
    }
    return bounds_center(bounds);
}

/// The joint below the hip that is nearest to a height, or NO_NODE.
static int joint_near_height(const RigAnalysis *rig, const Chain *chain, Vec3 up, float height) {
    int best = NO_NODE;
    float least = INFINITY;
    for (int i = 1; i < chain->count; i++) {
        float miss = fabsf(v3_dot(rig->nodes[chain->nodes[i]].pivot, up) - height);
        if (miss < least) best = chain->nodes[i], least = miss;
    }
    return best;
}

static void vote_by_feet(RigAnalysis *rig, Vec3 up, Vec3 axis, Tally *tally) {
    float toes = 0, knees = 0, bends = 0, legs = 0;
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        if (ground_support(rig, limb, up) < FOOTED_SUPPORT) continue;
        const Node *root = &rig->nodes[limb->root];
        Chain chain = rig_chain_from(rig, limb->root);
        float floor = lowest(root->subtree.bounds, up), drop = v3_dot(root->pivot, up) - floor;
        if (drop < LEAST_HIP_HEIGHT * root->reach) continue;
        Vec3 ankle = limb_at_height(rig, &chain, up, floor + ANKLE_HEIGHT * drop);
        Vec3 knee = limb_at_height(rig, &chain, up, floor + KNEE_HEIGHT * drop);
        Vec3 foot = limb_skin_below(rig, limb, up, floor + ANKLE_HEIGHT * drop);
        toes += v3_dot(v3_sub(foot, ankle), axis) / drop;
        knees += v3_dot(v3_sub(knee, v3_lerp(root->pivot, ankle, KNEE_HEIGHT)), axis) / drop;
        int joint = joint_near_height(rig, &chain, up, floor + KNEE_HEIGHT * drop);
        if (joint != NO_NODE && legs < 2) bends += gait_knee_direction(rig, joint, up, axis);
        legs++;
    }
    if (legs == 0) return;
    vote(tally, legs > 2 ? PAWS_WEIGHT : TOES_WEIGHT, toes / legs / FULL_TOE_OFFSET,
         "the toes point this way");
    if (legs <= 2)
        vote(tally, KNEES_WEIGHT, knees / legs / FULL_KNEE_OFFSET, "the knees point this way");
    if (legs <= 2)
        vote(tally, BENDING_KNEES_WEIGHT, bends / legs, "its clips bend the knees this way");
}

static void vote_by_names(const RigAnalysis *rig, Vec3 up, Vec3 axis, Tally *tally) {
    Vec3 left = v3_cross(up, axis);
    float agreement = 0, total = 0;
    for (int i = 0; i < rig->node_count; i++) {
        const Node *node = &rig->nodes[i];
        if (node->hint.side == SIDE_CENTER) continue;
        float offset = v3_dot(v3_sub(node->skin.center, rig->body.center), left) * node->skin.area;
        agreement += node->hint.side == SIDE_LEFT ? offset : -offset;
        total += fabsf(offset);
    }
    if (total > 0) {
        vote(tally, SIDE_NAMES_WEIGHT, agreement / total,
             "this puts the bones named left on its left");
    }
    vote(tally, NAMED_HEAD_WEIGHT, tagged_offset(rig, TAG_HEAD, axis) / FULL_END_OFFSET,
         "the head is at this end");
    vote(tally, NAMED_TAIL_WEIGHT, -tagged_offset(rig, TAG_TAIL, axis) / FULL_END_OFFSET,
         "the tail is at the other end");
}

/// Legs named front lie ahead of those named back.
static void vote_by_end_names(const RigAnalysis *rig, Vec3 axis, Tally *tally) {
    SkinRegion ends[2] = {0};
    for (int i = 0; i < rig->node_count; i++) {
        const Node *node = &rig->nodes[i];
        if (node->hint.end == 0 || node->hint.tag < TAG_CLAVICLE) continue;
        ends[node->hint.end > 0] = skin_region_merge(ends[node->hint.end > 0], node->skin);
    }
    if (ends[0].area <= 0 && ends[1].area <= 0) return;
    Vec3 front = ends[1].area > 0 ? ends[1].center : rig->body.center;
    Vec3 back = ends[0].area > 0 ? ends[0].center : rig->body.center;
    vote(tally, END_NAMES_WEIGHT,
         v3_dot(v3_sub(front, back), axis) / rig->size / FULL_END_NAMES_OFFSET,
         "the legs named front are at this end");
}

/// How far `point` lies along `axis` from the middle of the skin that bears it, in half-depths.
static float face_offset(const RigAnalysis *rig, int bone, Vec3 point, Vec3 axis) {
    while (bone >= 0 && (rig->nodes[bone].hint.face || rig->nodes[bone].skin.area <= 0))
        bone = rig->anatomy->skeleton.bones[bone].parent;
    if (bone < 0) return 0;
    Bounds head = rig->nodes[bone].skin.bounds;
    float half_depth = (bounds_support(head, axis) - lowest(head, axis)) / 2;
    return half_depth > 0
               ? glm_clamp(v3_dot(v3_sub(point, bounds_center(head)), axis) / half_depth, -1, 1)
               : 0;
}

/// Bones and meshes that are named as eyes, jaws and the like lie at the front of the head.
static void vote_by_face(const RigAnalysis *rig, Vec3 axis, Tally *tally) {
    const Anatomy *anatomy = rig->anatomy;
    float sum = 0, count = 0;
    for (int i = 0; i < rig->node_count; i++) {
        const Node *node = &rig->nodes[i];
        if (!node->hint.face || node->skin.area <= 0) continue;
        sum += face_offset(rig, i, node->skin.center, axis);
        count++;
    }
    for (int s = 0; s < anatomy->section_count; s++) {
        const Section *section = &anatomy->sections[s];
        const GoreMaterial *material = section->range.material;
        bool face = name_hint(section->name).face ||
                    (material && material->name && name_hint(material->name).face);
        if (!face || section->range.index_count == 0) continue;
        const uint32_t *indices = anatomy->mesh.indices + section->range.first_index;
        Bounds bounds = bounds_empty();
        for (uint32_t i = 0; i < section->range.index_count; i++)
            bounds = bounds_include(bounds, v3_from_public(rig->vertices[indices[i]].position));
        sum += face_offset(rig, rig->vertices[indices[0]].bones[0], bounds_center(bounds), axis);
        count++;
    }
    if (count > 0)
        vote(tally, FACE_WEIGHT, sum / count / FULL_FACE_OFFSET, "the face is on this side");
}

static void vote_by_gait(RigAnalysis *rig, Vec3 up, Vec3 axis, Tally *tally) {
    int feet[RIG_MAX_LIMBS], count = 0;
    for (int i = 0; i < rig->limb_count; i++) {
        if (ground_support(rig, &rig->limbs[i], up) < STANDING_SUPPORT) continue;
        Chain chain = rig_chain_from(rig, rig->limbs[i].root);
        feet[count++] = chain.nodes[chain.count - 1];
    }
    vote(tally, GAIT_WEIGHT, gait_direction(rig, feet, count, up, axis), "its walk goes this way");
}

/// On a body that lies level, the head end is higher and thicker, has ears and jaws, and is further
/// from the root bone than the tail end.
static void vote_by_ends(const RigAnalysis *rig, Vec3 up, Vec3 axis, Tally *tally) {
    const Bounds *bounds = &rig->body.bounds;
    float back = lowest(*bounds, axis), length = bounds_support(*bounds, axis) - back;
    float height = bounds_support(*bounds, up) - lowest(*bounds, up);
    // These votes count fully on a body as long as it is tall, and not at all at half of that.
    float level = glm_clamp(2 * length / height - 1, 0, 1);
    SkinRegion ends[2] = {0};
    float forks = 0;
    for (int k = 0; k < rig->order_count; k++) {
        const Node *node = &rig->nodes[rig->order[k]];
        float place = (v3_dot(node->skin.center, axis) - back) / length;
        if (node->lateral || (place > END_LENGTH && place < 1 - END_LENGTH)) continue;
        ends[place > 0.5f] = skin_region_merge(ends[place > 0.5f], node->skin);
        for (int i = node->first_child; i != NO_NODE; i = rig->nodes[i].next_sibling) {
            bool small = rig->nodes[i].reach < LONGEST_EAR * rig->size;
            if (i != node->main_child && small) forks += place > 0.5f ? 1 : -1;
        }
    }
    vote(tally, EARS_WEIGHT * level, forks / FULL_EAR_COUNT,
         "the end with ears or jaws is the head");
    if (ends[0].area > 0 && ends[1].area > 0) {
        float rise = v3_dot(v3_sub(ends[1].center, ends[0].center), up) / height;
        vote(tally, level, rise / FULL_HEAD_RISE, "the higher end is the head");
        vote(tally, level, logf(ends[1].area / ends[0].area), "the thinner end is the tail");
    }
    Vec3 shoulders = v3(0, 0, 0), root = rig->nodes[rig->order[0]].joint;
    for (int i = 0; i < rig->limb_count; i++) {
        shoulders = v3_add(shoulders, v3_sub(rig->nodes[rig->limbs[i].root].pivot, root));
    }
    if (rig->limb_count > 2) {
        float lead = v3_dot(shoulders, axis) / (float)rig->limb_count / length;
        vote(tally, SPINE_WEIGHT * level, lead / FULL_SPINE_OFFSET,
             "the spine runs this way from the root bone");
    }
}

static Vec3 find_forward(RigAnalysis *rig, Vec3 up, const char **reason) {
    Vec3 fallback = v3_direction(v3_without(v3(0, 0, 1), up), v3(0, -1, 0));
    *reason = FROM_SCRIPT;
    if (is_set(rig->overrides->forward)) {
        return v3_direction(v3_without(rig->overrides->forward, up), fallback);
    }
    Vec3 axis = v3_direction(v3_cross(rig->mirror.normal, up), fallback);
    Tally tally = {.reasons = {"nothing shows a front", "nothing shows a front"}};
    vote(&tally, DEFAULT_FORWARD_WEIGHT, v3_dot(axis, fallback),
         "nothing shows a front, and most models face +Z");
    vote(&tally, FORMAT_FORWARD_WEIGHT, v3_dot(axis, rig->anatomy->model->declared_forward),
         "the file's format says so, and the shape does not say otherwise");
    vote_by_feet(rig, up, axis, &tally);
    vote_by_names(rig, up, axis, &tally);
    vote_by_ends(rig, up, axis, &tally);
    vote_by_end_names(rig, axis, &tally);
    vote_by_face(rig, axis, &tally);
    vote_by_gait(rig, up, axis, &tally);
    *reason = tally.reasons[tally.total < 0];
    Vec3 forward = tally.total < 0 ? v3_negate(axis) : axis;
    if (fabsf(tally.total) < SURE_MARGIN) {
        rig_warn(rig,
                 RIG_PRINT(rig,
                           "which way it faces is a guess. If it goes backwards, set forward = %s; "
                           "if not, forward = %s",
                           vector_literal(rig, v3_negate(forward)), vector_literal(rig, forward)));
    }
    return forward;
}

static const char *direction_label(RigAnalysis *rig, Vec3 direction) {
    for (int axis = 0; axis < 3; axis++) {
        float along = direction.raw[axis];
        if (fabsf(along) < 0.9999f) continue;
        return RIG_PRINT(rig, "%c%c", along > 0 ? '+' : '-', 'X' + axis);
    }
    return RIG_PRINT(rig, "(%.2f, %.2f, %.2f)", direction.x, direction.y, direction.z);
}

Mat4 facing_find_rotation(RigAnalysis *rig) {
    const char *reason = NULL;
    Vec3 up = find_up(rig, &reason);
    rig_record_guess(rig, "up", direction_label(rig, up), reason);
    Vec3 forward = find_forward(rig, up, &reason);
    rig_record_guess(rig, "forward", direction_label(rig, forward), reason);
    Vec3 left = v3_cross(up, forward);
    Mat4 rotation = m4_identity();
    for (int axis = 0; axis < 3; axis++) {
        rotation.raw[axis][0] = left.raw[axis];
        rotation.raw[axis][1] = up.raw[axis];
        rotation.raw[axis][2] = forward.raw[axis];
    }
    return rotation;
}
