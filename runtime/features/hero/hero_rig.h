// What posing a hero needs to know of its skeleton, found from its anatomy. All of it is in body
// space.
#pragma once

#include "anatomy/anatomy.h"
#include "animation/limb_ik.h"
#include "features/hero/limb_pose.h"

/// The hero's limbs are the attacker's, and one more.
enum { HERO_LEFT_LEG = ATTACKER_LIMB_COUNT, HERO_LIMB_COUNT, HERO_ARM_COUNT = 2 };

/// Bones that are posed as one. Each limb has four, from its girdle to its hand or foot.
typedef enum Segment {
    SEGMENT_HIPS,
    SEGMENT_SPINE,
    SEGMENT_CHEST,
    SEGMENT_HEAD,
    SEGMENT_LIMBS,
    SEGMENT_COUNT = SEGMENT_LIMBS + 4 * HERO_LIMB_COUNT,
} Segment;

typedef enum LimbSegment { LIMB_GIRDLE, LIMB_UPPER, LIMB_LOWER, LIMB_END } LimbSegment;

static inline int limb_segment(int limb, LimbSegment segment) {
    return SEGMENT_LIMBS + 4 * limb + (int)segment;
}

/// A point, and the bone that carries it; with NO_BONE, only the body's placement does.
typedef struct RigPoint {
    int bone;
    Vec3 point;
} RigPoint;

typedef struct FingerJoint {
    int bone;
    int parent; ///< An earlier joint, or -1 on the hand.
    int depth;  ///< 0 at the knuckle.
    bool is_thumb;
    Vec3 pivot, axis; ///< It closes the positive way about the axis.
    float length;
    float bound_angle; ///< By which the bind pose has it closed already.
    float share;       ///< Above 1 where the finger has fewer than three joints.
} FingerJoint;

enum { HAND_MOST_JOINTS = HUMAN_FINGERS * HUMAN_FINGER_JOINTS };

typedef struct HeroLimb {
    /// Bones. A limb with no elbow or wrist repeats the bone before, and a pair of arms has NO_BONE
    /// for its legs.
    int upper, lower, end;
    RigPoint girdle; ///< Where the clavicle turns; its bone is NO_BONE if there is none.
    LimbJoints bound;
    Vec3 hinge;    ///< The elbow or knee bends the positive way about this.
    Rigid contact; ///< The palm or sole; see LimbPose.
    FingerJoint fingers[HAND_MOST_JOINTS];
    int finger_count;
    Rigid hanging; ///< For a pair of arms: from where this one is bound to beside the trunk.
} HeroLimb;

typedef struct HeroRig {
    /// False for a pair of arms, which hang on the trunk and legs of an unseen person.
    bool has_body;
    RigPoint joints[SEGMENT_LIMBS]; ///< Where each segment of the trunk turns.
    bool has_segment[SEGMENT_LIMBS];
    HeroLimb limbs[HERO_LIMB_COUNT];
    RigPoint head; ///< Its middle.
    float head_radius;
    /// Its size beside a 1.8 m person's, by its arms and by its legs.
    float arm_scale, leg_scale;
    uint8_t segments[MODEL_MAX_BONES];
    int8_t finger_joints[MODEL_MAX_BONES]; ///< Of the bone's hand; -1 off the fingers.
} HeroRig;

/// The lengths of that person's arm, to the wrist, and leg, to the ankle. Metres.
#define USUAL_ARM_LENGTH 0.59f
#define USUAL_LEG_LENGTH 0.85f

static inline float limb_length(LimbJoints joints) {
    return v3_distance(joints.root, joints.middle) + v3_distance(joints.middle, joints.end);
}

/// 1 for a limb on the left, which is +X, and otherwise -1.
static inline float limb_outward(int limb) {
    return limb == ATTACKER_LEFT_HAND || limb == HERO_LEFT_LEG ? 1 : -1;
}

/// Whether it is a humanoid with both arms and both legs.
bool anatomy_is_whole_humanoid(const Anatomy *anatomy);
/// Takes such a humanoid, or else the arms in `arms`, which is then not null.
void hero_rig_build(const Anatomy *anatomy, const HumanoidMap *arms, HeroRig *rig);

// A pair of arms (hero_arms.c)

/// Finds each side's upper arm, forearm, hand and fingers by their names, less those that `given`
/// names. Fails, saying what is missing, unless both arms are whole.
bool hero_find_arms(const Anatomy *anatomy, const AnatomyOverrides *given, HumanoidMap *arms,
                    Error *error);

// Hands (hero_hands.c)

/// Fills in an arm's palm and fingers. Returns the direction of its thumb's side.
Vec3 hero_measure_hand(const Anatomy *anatomy, const HumanoidMap *map, Side side, HeroLimb *arm);
/// Each finger joint's motion from the bind pose, for a LimbPose's `curl`. With a `girth` above 0,
/// they close round something of that radius instead.
void hero_curl_fingers(const HeroLimb *arm, float curl, float girth, Rigid *motions);
