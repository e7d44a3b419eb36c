#include "anatomy/classify/humanoid_map.h"

#include "anatomy/classify/limbs.h"
#include "anatomy/rig/known_bones.h"

static const char not_finger_joint_words[] =
    "metacarpal carpal palm inhand end nub tip ik ctrl mch";

/// A bone that starts this near to the wrist, for the next one's distance, lies in the palm.
static const float METACARPAL_START = 0.5f;
/// Of the hand's reach: fingers that are shorter are sockets or helpers.
static const float LEAST_FINGER = 0.2f;

/// Fills a gap in the map, unless the script says that there is no such bone.
static void fill(RigAnalysis *rig, HumanBone human, int bone) {
    HumanoidMap *map = &rig->anatomy->humanoid;
    if (bone == NO_NODE || map->bones[human] != NO_BONE || rig->known.from_script[human]) return;
    if (!humanoid_map_has(map, bone)) map->bones[human] = bone;
}

static const char *name_of(const RigAnalysis *rig, int bone) {
    const Bone *named = &rig->anatomy->skeleton.bones[bone];
    return named->role ? named->role : named->name;
}

static void fill_spine(RigAnalysis *rig, const Spine *spine) {
    const int *nodes = spine->chain.nodes;
    fill(rig, HUMAN_HIPS, nodes[0]);
    // Where the file hangs the pelvis on another bone, clips move the body by that one.
    int *hips = &rig->anatomy->humanoid.bones[HUMAN_HIPS];
    if (rig->known.humanoid && rig->known.moving_hips != NO_BONE) {
        if (!humanoid_map_has(&rig->known.map, rig->known.moving_hips))
            *hips = rig->known.moving_hips;
    } else if (spine->neck > 1 && rig_bone_descends(rig, nodes[0], nodes[1]) &&
               !rig->known.from_script[HUMAN_HIPS] &&
               !humanoid_map_has(&rig->known.map, nodes[1])) {
        *hips = nodes[1];
    }
    int first = spine->neck > 1 && nodes[1] == *hips ? 2 : 1;
    if (spine->head < spine->chain.count) {
        fill(rig, HUMAN_HEAD, nodes[spine->skull]);
        fill(rig, HUMAN_NECK, nodes[spine->head]);
    }
    // Of more than three bones between the hips and the neck, take the first, middle and last.
    int count = spine->neck - first;
    if (count >= 1) fill(rig, HUMAN_SPINE, nodes[first]);
    if (count >= 2) fill(rig, HUMAN_CHEST, nodes[first + count / 2]);
    if (count >= 3) fill(rig, HUMAN_UPPER_CHEST, nodes[first + count - 1]);
}

/// Fills one finger from the bones below `wrist` in the file that are named for it. True if any is.
static bool fill_named_finger(RigAnalysis *rig, int wrist, Side side, int finger) {
    const HumanoidMap *map = &rig->anatomy->humanoid;
    int hand = map->bones[human_bone(HUMAN_LEFT_HAND, side)], joint = 0;
    for (int i = wrist + 1, above = wrist; i < rig->node_count && joint < HUMAN_FINGER_JOINTS;
         i++) {
        const char *name = name_of(rig, i);
        bool thumb_base = finger == 0 && name_has_word(name, "metacarpal");
        if (i == hand || rig->nodes[i].owner != i || !rig_bone_descends(rig, i, above) ||
            !name_has_word(name, human_finger_words[finger]) ||
            (name_has_word(name, not_finger_joint_words) && !thumb_base)) {
            continue;
        }
        fill(rig, human_finger(side, finger, joint++), i);
        above = i;
    }
    return joint > 0;
}

/// Removes and returns the one of `roots` that is nearest to `point`.
static int take_nearest(const RigAnalysis *rig, int *roots, int *count, Vec3 point) {
    int best = 0;
    for (int i = 1; i < *count; i++) {
        if (v3_distance(rig->nodes[roots[i]].subtree.center, point) <
            v3_distance(rig->nodes[roots[best]].subtree.center, point)) {
            best = i;
        }
    }
    int root = roots[best];
    roots[best] = roots[--*count];
    return root;
}

/// The thumb is the chain nearest to the wrist, and each other finger is nearest to the last.
static void fill_fingers_by_shape(RigAnalysis *rig, int hand, Side side) {
    const Node *nodes = rig->nodes;
    int roots[2 * HUMAN_FINGERS], count = 0;
    for (int i = nodes[hand].first_child; i != NO_NODE; i = nodes[i].next_sibling) {
        if (count < COUNT_OF(roots) && nodes[i].reach > LEAST_FINGER * nodes[hand].reach)
            roots[count++] = i;
    }
    if (count < 2) return;
    Vec3 wrist = nodes[hand].pivot, last = wrist;
    for (int finger = 0; finger < HUMAN_FINGERS && count > 0; finger++) {
        Chain chain = rig_chain_from(rig, take_nearest(rig, roots, &count, last));
        last = nodes[chain.nodes[0]].subtree.center;
        int first = finger > 0 && chain.count > HUMAN_FINGER_JOINTS &&
                    v3_distance(nodes[chain.nodes[0]].pivot, wrist) <
                        METACARPAL_START * v3_distance(nodes[chain.nodes[1]].pivot, wrist);
        for (int joint = 0; joint < HUMAN_FINGER_JOINTS && first + joint < chain.count; joint++)
            fill(rig, human_finger(side, finger, joint), chain.nodes[first + joint]);
    }
}

static void fill_fingers(RigAnalysis *rig, Side side) {
    const HumanoidMap *map = &rig->anatomy->humanoid;
    int hand = map->bones[human_bone(HUMAN_LEFT_HAND, side)];
    int forearm = map->bones[human_bone(HUMAN_LEFT_LOWER_ARM, side)];
    // Some rigs hang the thumb beside the hand.
    bool on_forearm =
        forearm != NO_BONE && (hand == NO_BONE || rig_bone_descends(rig, hand, forearm));
    int wrist = on_forearm ? forearm : hand, named = 0;
    for (int finger = 0; finger < HUMAN_FINGERS && wrist != NO_BONE; finger++)
        named += fill_named_finger(rig, wrist, side, finger);
    if (named < 2 && hand != NO_BONE && rig->nodes[hand].in_tree)
        fill_fingers_by_shape(rig, hand, side);
}

static void fill_limb(RigAnalysis *rig, const Limb *limb) {
    bool arm = limb->zone == ZONE_ARM;
    HumanBone first = human_bone(arm ? HUMAN_LEFT_UPPER_ARM : HUMAN_LEFT_UPPER_LEG, limb->side);
    LimbJoints joints = limb_choose_joints(rig, limb);
    for (int i = 0; i < joints.count; i++) {
        // On a rig with no hand bone, the hand's part starts at a finger.
        if (arm && i == 2 &&
            name_has_word(name_of(rig, joints.nodes[i]), "finger thumb index middle"))
            continue;
        fill(rig, first + i, joints.nodes[i]);
    }
    if (arm && joints.nodes[0] != limb->root)
        fill(rig, human_bone(HUMAN_LEFT_SHOULDER, limb->side), rig->nodes[joints.nodes[0]].parent);
    if (!arm && joints.count == LIMB_MAX_SEGMENTS)
        fill(rig, human_bone(HUMAN_LEFT_TOES, limb->side), rig->nodes[joints.nodes[2]].main_child);
    if (arm) fill_fingers(rig, limb->side);
}

void humanoid_map_complete(RigAnalysis *rig, const Spine *spine) {
    Anatomy *anatomy = rig->anatomy;
    anatomy->humanoid = humanoid_map_empty();
    if (anatomy->kind != BODY_HUMANOID) return;
    anatomy->humanoid = rig->known.map;
    fill_spine(rig, spine);
    for (int i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        if (limb->used && limb->zone != ZONE_WING) fill_limb(rig, limb);
    }
}
