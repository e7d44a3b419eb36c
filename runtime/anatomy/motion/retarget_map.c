#include "anatomy/motion/retarget_map.h"

#include "anatomy/motion/limb_motion.h"
#include "model/bone_matching.h"

/// What a bone of the target is to the humanoid.
typedef enum BoneKind {
    BONE_EXTRA, ///< A tail, a twist bone, a prop and so on.
    BONE_HUMAN,
    BONE_BETWEEN,    ///< It lies between a human bone and that bone's human parent.
    BONE_ABOVE_HIPS, ///< A root or an armature node.
} BoneKind;

/// The bone of the nearest human ancestor that the rig has.
static int human_parent(const Anatomy *anatomy, HumanBone bone) {
    do bone = human_bone_parent(bone);
    while (bone != HUMAN_NONE && !human_has(anatomy, bone));
    return bone == HUMAN_NONE ? NO_BONE : anatomy->humanoid.bones[bone];
}

/// A human bone is led through its parents in the file if they reach its human parent. Otherwise,
/// as with a foot on the root or a thigh on the spine, its human parent leads it directly.
static void lead_human_bones(const RetargetMap *map, BoneKind *kinds) {
    const Anatomy *target = map->target;
    const Bone *bones = target->skeleton.bones;
    for (int human = 0; human < HUMAN_BONE_COUNT; human++) {
        if (human_has(target, human)) kinds[target->humanoid.bones[human]] = BONE_HUMAN;
    }
    for (int human = HUMAN_HIPS + 1; human < HUMAN_BONE_COUNT; human++) {
        if (!human_has(target, human)) continue;
        int bone = target->humanoid.bones[human], wanted = human_parent(target, human);
        int above = bones[bone].parent;
        while (above >= 0 && kinds[above] != BONE_HUMAN) above = bones[above].parent;
        map->rules[bone].leader = wanted;
        for (; above == wanted && bone != wanted; bone = bones[bone].parent) {
            map->rules[bone].leader = bones[bone].parent;
            if (kinds[bone] != BONE_HUMAN) kinds[bone] = BONE_BETWEEN;
        }
    }
}

/// The nodes above the hips stay still, unless skin or the ragdoll's root goes with them.
static void lead_roots(const RetargetMap *map, int hips, BoneKind *kinds) {
    const Anatomy *target = map->target;
    bool moves_body[MODEL_MAX_BONES] = {0};
    moves_body[target->parts[0].bone] = true;
    for (uint32_t i = 0; i < target->mesh.vertex_count; i++) {
        const GoreVertex *vertex = &target->mesh.vertices[i];
        for (int k = 0; k < GORE_MAX_INFLUENCES && vertex->weights[k] > 0; k++)
            moves_body[vertex->bones[k]] = true;
    }
    for (int bone = target->skeleton.bones[hips].parent; bone >= 0;
         bone = target->skeleton.bones[bone].parent) {
        if (kinds[bone] != BONE_EXTRA) continue;
        kinds[bone] = BONE_ABOVE_HIPS;
        map->rules[bone].leader = moves_body[bone] ? hips : NO_BONE;
    }
}

/// Any other bone follows its parent, or its part if the file hangs it somewhere else.
static void lead_extra_bones(const RetargetMap *map, int hips, const BoneKind *kinds) {
    const Anatomy *target = map->target;
    for (int bone = 0; bone < target->skeleton.bone_count; bone++) {
        if (kinds[bone] != BONE_EXTRA) continue;
        int part = target->bone_parts[bone], leader = bone_joint_parent(target, bone);
        bool elsewhere =
            leader < 0 || kinds[leader] == BONE_ABOVE_HIPS || target->bone_parts[leader] != part;
        if (elsewhere && target->parts[part].bone != bone) leader = target->parts[part].bone;
        map->rules[bone].leader = leader < 0 || kinds[leader] == BONE_ABOVE_HIPS ? hips : leader;
    }
}

/// A topological sort. Where leaders form a loop, the hips take over one of its bones.
static void order_by_leader(const RetargetMap *map, int hips) {
    enum { UNSEEN, ON_STACK, LISTED };
    unsigned char states[MODEL_MAX_BONES] = {0};
    int stack[MODEL_MAX_BONES], count = 0;
    map->order[count++] = hips;
    states[hips] = LISTED;
    for (int first = 0; first < map->target->skeleton.bone_count; first++) {
        int depth = 0, bone = first;
        for (; bone != NO_BONE && states[bone] == UNSEEN; bone = map->rules[bone].leader) {
            states[bone] = ON_STACK;
            stack[depth++] = bone;
        }
        if (depth > 0 && bone != NO_BONE && states[bone] == ON_STACK)
            map->rules[stack[depth - 1]].leader = hips;
        while (depth > 0) {
            states[stack[--depth]] = LISTED;
            map->order[count++] = stack[depth];
        }
    }
}

/// The highest spine bone that the rig has, at or below `bone`; or the hips.
static HumanBone spine_at_or_below(const Anatomy *anatomy, HumanBone bone) {
    while (bone > HUMAN_HIPS && !human_has(anatomy, bone)) bone--;
    return bone;
}

/// The source's human bone that drives this one of the target. Spines differ in their number of
/// bones, so the target's highest takes the source's highest, and the shoulders turn alike.
static HumanBone driver_of(const RetargetMap *map, HumanBone bone) {
    if (bone < HUMAN_SPINE || bone > HUMAN_UPPER_CHEST) return bone;
    bool highest = bone == spine_at_or_below(map->target, HUMAN_UPPER_CHEST);
    return spine_at_or_below(map->source, highest ? HUMAN_UPPER_CHEST : bone);
}

static void pair_human_bones(const RetargetMap *map) {
    Quat alignments[HUMAN_BONE_COUNT];
    retarget_align(map->source, map->target, alignments);
    for (int human = 0; human < HUMAN_BONE_COUNT; human++) {
        if (!human_has(map->target, human)) continue;
        BoneRule *rule = &map->rules[map->target->humanoid.bones[human]];
        HumanBone driver = driver_of(map, human);
        rule->source = map->source->humanoid.bones[driver];
        rule->alignment = alignments[driver];
    }
}

static bool descends_from(const Skeleton *skeleton, int bone, int ancestor) {
    do bone = skeleton->bones[bone].parent;
    while (bone > ancestor);
    return bone == ancestor;
}

static bool is_human(const Anatomy *anatomy, int bone) {
    for (int human = 0; human < HUMAN_BONE_COUNT; human++) {
        if (anatomy->humanoid.bones[human] == bone) return true;
    }
    return false;
}

/// Tails, wings and the like are paired by name, if they hang on the same human bone in both.
static void pair_extra_bones(const RetargetMap *map, const BoneKind *kinds, const int *matches) {
    for (int bone = 0; bone < map->target->skeleton.bone_count; bone++) {
        if (kinds[bone] != BONE_EXTRA || matches[bone] < 0 || is_human(map->source, matches[bone]))
            continue;
        int human = bone;
        while (human != NO_BONE && kinds[human] != BONE_HUMAN) human = map->rules[human].leader;
        if (human == NO_BONE || map->rules[human].source == NO_BONE ||
            !descends_from(&map->target->skeleton, bone, human) ||
            !descends_from(&map->source->skeleton, matches[bone], map->rules[human].source))
            continue;
        map->rules[bone].source = matches[bone];
        map->rules[bone].relative_to = human;
        map->rules[bone].alignment = map->rules[human].alignment;
    }
}

bool retarget_map_build(RetargetMap *map, const Anatomy *source, const Anatomy *target,
                        Arena *arena) {
    int count = target->skeleton.bone_count, hips = target->humanoid.bones[HUMAN_HIPS];
    *map = (RetargetMap){source, target, ARENA_NEW(arena, BoneRule, count),
                         ARENA_NEW(arena, int, count)};
    BoneKind *kinds = ARENA_NEW(arena, BoneKind, count);
    int *matches = ARENA_NEW(arena, int, count);
    if (!map->rules || !map->order || !kinds || !matches ||
        !bones_match(&source->skeleton, &target->skeleton, arena, matches))
        return false;
    for (int bone = 0; bone < count; bone++) {
        map->rules[bone] = (BoneRule){NO_BONE, NO_BONE, NO_BONE, quat_identity(),
                                      m4_column(&target->skeleton.bones[bone].bind, 3)};
    }
    lead_human_bones(map, kinds);
    lead_roots(map, hips, kinds);
    lead_extra_bones(map, hips, kinds);
    order_by_leader(map, hips);
    pair_human_bones(map);
    pair_extra_bones(map, kinds, matches);
    return true;
}
