// What a model is as a body: its size and facing, parts, hit hulls and ragdoll.
//
// Everything here is in body space: the bind pose in metres, standing on y = 0 over the origin and
// facing +Z. The character's left is +X.
#pragma once

#include "anatomy/humanoid.h"
#include "model/model.h"
#include "physics/hull.h"
#include "physics/physics.h"

enum { ANATOMY_MAX_PARTS = 40, NO_PART = -1 };

typedef enum BodyKind { BODY_HUMANOID, BODY_QUADRUPED, BODY_CREATURE, BODY_KIND_COUNT } BodyKind;

typedef enum Zone {
    ZONE_HEAD,
    ZONE_NECK, ///< Only on long-necked creatures; a humanoid's neck is a piece of its head.
    ZONE_TORSO,
    ZONE_ARM,
    ZONE_LEG,
    ZONE_TAIL,
    ZONE_WING,
    ZONE_COUNT,
} Zone;

/// Lower-case names in enum order; each list ends with null.
extern const char *const body_kind_names[];
extern const char *const zone_names[];
extern const char *const side_names[];

/// A severable segment, and one link of the ragdoll.
///
/// A humanoid has pelvis, chest, head and, each with left_ and right_ in front, upper_arm, forearm,
/// hand, thigh, shin and foot; less any that the rig lacks, plus any tail or wings.
typedef struct Part {
    const char *name;
    Zone zone;
    Side side;
    int parent;      ///< An earlier part; NO_PART for the first.
    int bone;        ///< The bone whose motion the part follows.
    Vec3 center;     ///< A point well inside the part's flesh, and inside one of its hulls.
    int center_bone; ///< The bone of that hull.
    float volume, mass;

    Rigid frame; ///< The capsule's centre, with its axis along local Y.
    float radius, half_length;

    Vec3 pivot; ///< Where it joins its parent.
    Vec3 tip;   ///< Its far end: the next joint along the limb, or the end of the flesh.
    /// The joint frame (see JointLimits) as the parent and the child carry it, in body space. They
    /// differ where the bind pose is not the middle of a cone, or the zero of a hinge.
    Quat parent_joint_frame, child_joint_frame;
    JointLimits limits;
} Part;

/// The flesh that one bone moves, for hit tests.
typedef struct BoneHull {
    Hull hull;
    int bone, part;
} BoneHull;

/// One decision, for `gore inspect`.
typedef struct Guess {
    const char *subject; ///< "scale", "forward", "left_forearm" and so on.
    const char *value;
    const char *reason;
} Guess;

typedef struct Anatomy {
    Arena arena;
    const Model *model;
    /// The model's skeleton and visible sections, moved into body space. Bone indices are the
    /// model's, so its clips play unchanged.
    Skeleton skeleton;
    GoreMesh mesh;
    Section *sections;
    int section_count;

    BodyKind kind;
    HumanoidMap humanoid; ///< Empty unless the kind is BODY_HUMANOID.
    float scale;          ///< Metres for each unit of the model.
    float height, mass;
    Part *parts;
    int part_count;
    int hull_count;
    BoneHull *hulls; ///< In order of part.
    int *bone_parts; ///< The part that carries each bone; never NO_PART.
    Guess *guesses;
    int guess_count;
    /// What is doubtful or was left out. Each ends with the line of Lua that settles it.
    const char **warnings;
    int warning_count;
} Anatomy;

/// Corrects the part called `name`, or adds one if there is none and `bone` is given.
/// Null, NaN and -1 leave a guess as it is.
typedef struct PartOverride {
    const char *name;
    const char *bone; ///< The bone at which the part starts.
    bool remove;      ///< Merges it into its parent.
    int zone, side;   ///< A Zone and a Side.
    int joint;        ///< A JointKind.
    float mass, radius, length;
    Vec3 bend;       ///< The way that a hinge swings the part's tip as it bends, in body space.
    float low, high; ///< A hinge's range, from straight.
    float swing, twist;
} PartOverride;

PartOverride part_override_default(void);

/// Says which of the rig's bones is a HumanBone.
typedef struct BoneOverride {
    HumanBone human;
    const char *bone; ///< Null if the rig has no such bone, whatever its names suggest.
} BoneOverride;

/// Null, NaN, -1 and zero vectors leave a guess as it is.
typedef struct AnatomyOverrides {
    float height; ///< Standing height; it beats `scale`.
    float scale;
    Vec3 forward, up; ///< In the model's space.
    int kind;         ///< A BodyKind.
    float mass;
    const PartOverride *parts;
    int part_count;
    const char *const *ignored_bones; ///< With all below them: no parts or hulls, only carried.
    int ignored_bone_count;
    const char *const *hidden_meshes; ///< Section names.
    int hidden_mesh_count;
    const char *const
        *kept_meshes; ///< Sections that belong to the body, though they look like scenery.
    int kept_mesh_count;
    const BoneOverride *bones; ///< Any at all make the kind BODY_HUMANOID.
    int bone_count;
} AnatomyOverrides;

AnatomyOverrides anatomy_overrides_default(void);

/// `model` must outlive the result; `overrides` need not, and may be null. Null on failure, with a
/// message that names the file or the override at fault.
Anatomy *anatomy_build(const GoreAllocator *allocator, const Model *model,
                       const AnatomyOverrides *overrides, Error *error);
/// The same for a model with a skeleton and no mesh, such as a file of clips. A rod along each bone
/// stands in for the skin, so sizes and masses are rough.
Anatomy *anatomy_build_from_skeleton(const GoreAllocator *allocator, const Model *model,
                                     Error *error);
void anatomy_destroy(Anatomy *anatomy);

/// The part called just `name`, or NO_PART.
int anatomy_part_named(const Anatomy *anatomy, const char *name);
/// The part called `name`, or else the largest part of the zone called `name`, or else NO_PART.
int anatomy_find_part(const Anatomy *anatomy, const char *name);
