#include "anatomy/humanoid.h"

#include "base/text.h"

#include <string.h>

enum { BONES_ON_A_SIDE = HUMAN_RIGHT_EYE - HUMAN_LEFT_EYE };

const char *const human_finger_words[HUMAN_FINGERS] = {
    "thumb 親指", "index pointer 人指", "middle mid 中指", "ring 薬指", "little pinky pinkie 小指"};

#define FINGER(name) name "_proximal", name "_intermediate", name "_distal"
#define SIDE(side)                                                                                 \
    side "eye", side "shoulder", side "upper_arm", side "lower_arm", side "hand",                  \
        side "upper_leg", side "lower_leg", side "foot", side "toes", side "thumb_metacarpal",     \
        side "thumb_proximal", side "thumb_distal", FINGER(side "index"), FINGER(side "middle"),   \
        FINGER(side "ring"), FINGER(side "little")

// NOLINTBEGIN(bugprone-suspicious-missing-comma): the macros join strings on purpose.
const char *const human_bone_names[HUMAN_BONE_COUNT + 1] = {
    "hips", "spine", "chest",       "upper_chest",  "neck",
    "head", "jaw",   SIDE("left_"), SIDE("right_"), NULL};
// NOLINTEND(bugprone-suspicious-missing-comma)

HumanBone human_bone_named(const char *name, const char *field, Error *error) {
    Suggestion suggestion = {.word = name};
    for (HumanBone human = 0; human < HUMAN_BONE_COUNT; human++) {
        if (!strcmp(human_bone_names[human], name)) return human;
        suggestion_consider(&suggestion, human_bone_names[human]);
    }
    error_format(error, GORE_INVALID_ARGUMENT, "unknown humanoid bone \"%s\" in %s%s", name, field,
                 suggestion_phrase(&suggestion));
    return HUMAN_NONE;
}

HumanoidMap humanoid_map_empty(void) {
    HumanoidMap map;
    for (int i = 0; i < HUMAN_BONE_COUNT; i++) map.bones[i] = NO_BONE;
    return map;
}

bool humanoid_map_has(const HumanoidMap *map, int bone) {
    for (int i = 0; i < HUMAN_BONE_COUNT; i++) {
        if (map->bones[i] == bone) return true;
    }
    return false;
}

Side human_bone_side(HumanBone bone) {
    return bone < HUMAN_LEFT_EYE ? SIDE_CENTER : bone < HUMAN_RIGHT_EYE ? SIDE_LEFT : SIDE_RIGHT;
}

HumanBone human_bone(HumanBone bone, Side side) {
    if (bone < HUMAN_LEFT_EYE) return bone;
    HumanBone left = bone < HUMAN_RIGHT_EYE ? bone : bone - BONES_ON_A_SIDE;
    return side == SIDE_RIGHT ? left + BONES_ON_A_SIDE : left;
}

HumanBone human_finger(Side side, int finger, int joint) {
    return human_bone(HUMAN_LEFT_FINGERS + finger * HUMAN_FINGER_JOINTS + joint, side);
}

HumanBone human_bone_parent(HumanBone bone) {
    HumanBone left = human_bone(bone, SIDE_LEFT);
    if (left == HUMAN_LEFT_EYE) return HUMAN_HEAD;
    if (left == HUMAN_LEFT_SHOULDER) return HUMAN_UPPER_CHEST;
    if (left == HUMAN_LEFT_UPPER_LEG) return HUMAN_HIPS;
    bool knuckle =
        left >= HUMAN_LEFT_FINGERS && (left - HUMAN_LEFT_FINGERS) % HUMAN_FINGER_JOINTS == 0;
    return knuckle ? human_bone(HUMAN_LEFT_HAND, human_bone_side(bone)) : bone - 1;
}
