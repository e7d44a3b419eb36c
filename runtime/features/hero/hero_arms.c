// Finds the bones of a pair of first-person arms, which has no body to tell them by.
#include "anatomy/rig/bone_names.h"
#include "features/hero/hero_rig.h"

#include <string.h>

static const char helper_words[] = "ik ctrl control pole target mch org twist roll end nub tip";
static const char palm_words[] = "metacarpal carpal palm inhand";

/// Whether each bone, or one below it, moves some of the mesh.
typedef struct Skinned {
    const Skeleton *skeleton;
    bool moves[MODEL_MAX_BONES];
} Skinned;

static void find_skinned(const Anatomy *anatomy, Skinned *skinned) {
    *skinned = (Skinned){.skeleton = &anatomy->skeleton};
    for (uint32_t i = 0; i < anatomy->mesh.vertex_count; i++) {
        const GoreVertex *vertex = &anatomy->mesh.vertices[i];
        for (int k = 0; k < GORE_MAX_INFLUENCES; k++)
            skinned->moves[vertex->bones[k]] |= vertex->weights[k] > 0;
    }
    for (int bone = anatomy->skeleton.bone_count - 1; bone >= 0; bone--) {
        int parent = anatomy->skeleton.bones[bone].parent;
        if (parent >= 0) skinned->moves[parent] |= skinned->moves[bone];
    }
}

static bool descends(const Skeleton *skeleton, int bone, int ancestor) {
    while (bone > ancestor) bone = skeleton->bones[bone].parent;
    return bone == ancestor;
}

/// The first bone that moves skin and is so named, on that side.
static int find_tagged(const Skinned *skinned, Side side, NameTag tag) {
    for (int i = 0; i < skinned->skeleton->bone_count; i++) {
        const Bone *bone = &skinned->skeleton->bones[i];
        const char *name = bone->role ? bone->role : bone->name;
        NameHint hint = name_hint(name);
        if (skinned->moves[i] && bone->is_joint && hint.side == side && hint.tag == tag &&
            !name_has_word(name, helper_words))
            return i;
    }
    return NO_BONE;
}

/// The first joint that moves skin below `above`, and is named with one of `words` if given.
static int find_below(const Skinned *skinned, int above, const char *words) {
    for (int i = above + 1; i < skinned->skeleton->bone_count; i++) {
        const char *name = skinned->skeleton->bones[i].name;
        if (skinned->moves[i] && descends(skinned->skeleton, i, above) &&
            (!words || name_has_word(name, words)) && !name_has_word(name, helper_words) &&
            !name_has_word(name, palm_words))
            return i;
    }
    return NO_BONE;
}

/// Fingers go by their names. If those say nothing, they are the hand's children in the file's
/// order, thumb first.
static void find_fingers(const Skinned *skinned, Side side, HumanoidMap *arms) {
    int hand = arms->bones[human_bone(HUMAN_LEFT_HAND, side)], roots[HUMAN_FINGERS], named = 0;
    for (int finger = 0; finger < HUMAN_FINGERS; finger++) {
        roots[finger] = find_below(skinned, hand, human_finger_words[finger]);
        named += roots[finger] != NO_BONE;
    }
    for (int i = hand + 1, finger = 0; named < 2 && i < skinned->skeleton->bone_count; i++) {
        if (finger < HUMAN_FINGERS && skinned->moves[i] &&
            skinned->skeleton->bones[i].parent == hand)
            roots[finger++] = i;
    }
    for (int finger = 0; finger < HUMAN_FINGERS; finger++) {
        for (int joint = 0, bone = roots[finger]; joint < HUMAN_FINGER_JOINTS && bone != NO_BONE;
             joint++, bone = find_below(skinned, bone, NULL)) {
            int *slot = &arms->bones[human_finger(side, finger, joint)];
            if (*slot == NO_BONE && !humanoid_map_has(arms, bone)) *slot = bone;
        }
    }
}

static bool apply_given(const Anatomy *anatomy, const AnatomyOverrides *given, HumanoidMap *arms,
                        Error *error) {
    for (int i = 0; i < given->bone_count; i++) {
        const char *name = given->bones[i].bone;
        int bone = name ? anatomy->skeleton.bone_count - 1 : NO_BONE;
        while (bone >= 0 && strcmp(anatomy->skeleton.bones[bone].name, name) != 0) bone--;
        if (name && bone < 0) {
            return FAIL(error, GORE_INVALID_ARGUMENT, "bones.%s: %s has no bone \"%s\"",
                        human_bone_names[given->bones[i].human], anatomy->model->path, name);
        }
        arms->bones[given->bones[i].human] = bone;
    }
    return true;
}

bool hero_find_arms(const Anatomy *anatomy, const AnatomyOverrides *given, HumanoidMap *arms,
                    Error *error) {
    Skinned skinned;
    find_skinned(anatomy, &skinned);
    *arms = humanoid_map_empty();
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        int *bones = &arms->bones[human_bone(HUMAN_LEFT_UPPER_ARM, side)];
        bones[0] = find_tagged(&skinned, side, TAG_UPPER_ARM);
        bones[1] = find_tagged(&skinned, side, TAG_FOREARM);
        bones[2] = find_tagged(&skinned, side, TAG_HAND);
        // Whatever it is called, an upper arm is what a forearm hangs on.
        if (bones[0] == NO_BONE) bones[0] = find_tagged(&skinned, side, TAG_ARM);
        if (bones[0] == NO_BONE && bones[1] != NO_BONE)
            bones[0] = anatomy->skeleton.bones[bones[1]].parent;
    }
    if (!apply_given(anatomy, given, arms, error)) return false;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        HumanBone first = human_bone(HUMAN_LEFT_UPPER_ARM, side);
        for (int i = 2; i >= 0; i--) {
            const int *bone = &arms->bones[(int)first + i];
            const Bone *bones = anatomy->skeleton.bones;
            if (*bone != NO_BONE && (i == 2 || v3_distance(m4_column(&bones[bone[0]].bind, 3),
                                                           m4_column(&bones[bone[1]].bind, 3)) > 0))
                continue;
            const char *name = human_bone_names[(int)first + i];
            return FAIL(error, GORE_BAD_FILE,
                        "%s is neither a humanoid nor a pair of arms: no bone is its %s. Name that "
                        "one, as in bones = { %s = \"...\" }",
                        anatomy->model->path, name, name);
        }
        find_fingers(&skinned, side, arms);
    }
    return true;
}
