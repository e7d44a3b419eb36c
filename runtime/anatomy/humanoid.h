// The bones that humanoids have in common, as the VRM 1.0 specification lists them, and which of a
// rig's bones each one is.
#pragma once

#include "base/error.h"

typedef enum Side { SIDE_CENTER, SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT } Side;

enum { HUMAN_FINGERS = 5, HUMAN_FINGER_JOINTS = 3, NO_BONE = -1 };

/// Parents come first. The right side's bones follow the left's, in the same order.
typedef enum HumanBone {
    HUMAN_NONE = -1,
    HUMAN_HIPS,
    HUMAN_SPINE,
    HUMAN_CHEST,
    HUMAN_UPPER_CHEST,
    HUMAN_NECK,
    HUMAN_HEAD,
    HUMAN_JAW,
    HUMAN_LEFT_EYE,
    HUMAN_LEFT_SHOULDER, ///< The clavicle.
    HUMAN_LEFT_UPPER_ARM,
    HUMAN_LEFT_LOWER_ARM,
    HUMAN_LEFT_HAND,
    HUMAN_LEFT_UPPER_LEG,
    HUMAN_LEFT_LOWER_LEG,
    HUMAN_LEFT_FOOT,
    HUMAN_LEFT_TOES,
    HUMAN_LEFT_FINGERS, ///< The first of them; see human_finger.
    HUMAN_RIGHT_EYE = HUMAN_LEFT_FINGERS + HUMAN_FINGERS * HUMAN_FINGER_JOINTS,
    HUMAN_BONE_COUNT = 2 * HUMAN_RIGHT_EYE - HUMAN_LEFT_EYE,
} HumanBone;

/// An index into the skeleton for each HumanBone, or NO_BONE. A bone need not descend from its
/// human parent in the file: feet often hang on the root.
typedef struct HumanoidMap {
    int bones[HUMAN_BONE_COUNT];
} HumanoidMap;

/// "hips", "left_upper_arm", "right_index_distal" and so on, in enum order, ending with null.
extern const char *const human_bone_names[];

/// For each finger from the thumb, the words that name it in rigs, with spaces between them.
extern const char *const human_finger_words[HUMAN_FINGERS];

/// HUMAN_NONE if there is none, with an error that says it is in `field` and suggests a name.
HumanBone human_bone_named(const char *name, const char *field, Error *error);

HumanoidMap humanoid_map_empty(void);
bool humanoid_map_has(const HumanoidMap *map, int bone);

/// The same bone on `side`. A bone on the body's axis is itself.
HumanBone human_bone(HumanBone bone, Side side);
/// `finger` counts from the thumb, and `joint` from the hand.
HumanBone human_finger(Side side, int finger, int joint);
Side human_bone_side(HumanBone bone);
/// HUMAN_NONE for the hips. A rig may lack the parent, and have one further up.
HumanBone human_bone_parent(HumanBone bone);
