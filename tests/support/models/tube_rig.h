// Rigged models built in memory out of tubes, and a cast of bodies made that way.
#pragma once

#include "model/model.h"
#include "tests/support/testing.h"

/// Bones have no rotation, and the rest pose is the bind pose.
typedef struct TubeRig {
    Model model;
    GoreVertex *vertices;
    uint32_t *indices;
} TubeRig;

TubeRig *tube_rig_create(void);
void tube_rig_destroy(TubeRig *rig);
/// A bone with no flesh. Its name gains ".L" or ".R" by the sign of `side`.
int tube_rig_bone(TubeRig *rig, const char *name, float side, int parent, Vec3 joint);
/// A closed tube that follows `bone`; its first ring follows `neighbour`, if that is not -1.
/// `depth` is its radius along Z, or along Y for a tube that runs along Z.
void tube_rig_tube(TubeRig *rig, int bone, int neighbour, Vec3 from, Vec3 to, float radius,
                   float depth);

/// How a person is rigged. Every style has the joints below, and is 1.8 m tall.
typedef enum RigStyle {
    RIG_PLAIN,   ///< With clavicles and fingers.
    RIG_TWIST,   ///< Limbs' skin on twist bones, weightless IK bones, and feet on the root.
    RIG_BIPED,   ///< Thighs on the spine, clavicles on the neck, twist bones beside limbs.
    RIG_FLAT,    ///< Limbs split in two, and every bone on the root.
    RIG_DRESSED, ///< With a skirt, pigtails, a cape and a long sword.
    RIG_STYLE_COUNT,
} RigStyle;

#define PERSON_HIP v3(0.1f, 0.92f, 0)
#define PERSON_KNEE v3(0.1f, 0.5f, 0)
#define PERSON_ANKLE v3(0.1f, 0.09f, 0)
#define PERSON_SHOULDER v3(0.19f, 1.44f, 0)
#define PERSON_NECK v3(0, 1.5f, 0)
#define PERSON_SKULL v3(0, 1.69f, 0)
#define PERSON_UPPER_ARM 0.29f
#define PERSON_FOREARM 0.26f

/// `arm` is the direction of the straight left arm.
TubeRig *tube_rig_person(RigStyle style, Vec3 arm);
TubeRig *tube_rig_dog(bool wings);
TubeRig *tube_rig_spider(int pairs);
TubeRig *tube_rig_dinosaur(void);
TubeRig *tube_rig_bird(void);
/// A level chain rooted at its thick end, the head.
TubeRig *tube_rig_snake(int bones);
