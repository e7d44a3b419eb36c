/// Posing an actor on top of its clips, and ragdolls whose muscles follow that pose.
///
/// Parts are named as in actor.h. Each call blends from what was there over `fade` seconds.
#ifndef GORE_POSE_H
#define GORE_POSE_H

#include <gore/ids.h>

// Posing. An actor holds up to GORE_MAX_POSES of these: one of each kind for each bone.

enum { GORE_MAX_POSES = 24 };

/// Its axes are the body's, as the parent carries them: +X to its left, +Y up and +Z ahead.
typedef struct GorePoseDef {
    uint32_t size;
    GoreQuat rotation; ///< About the joint.
    GoreVec3 offset;
    float fade;
} GorePoseDef;

GORE_DEFAULTS(GorePoseDef, gore_pose_def);
/// Turns and moves a part, or a bone by its name in the model, with all that hangs on it.
GORE_API GoreResult gore_actor_pose(GoreWorld *world, GoreActorId actor, const char *bone,
                                    const GorePoseDef *def);

typedef struct GoreAimDef {
    uint32_t size;
    bool has_target;
    GoreVec3 target;    ///< In the world. Without one, the part stays as the clips have it.
    const char *follow; ///< A part of the same actor, which carries the target from now on.
    float weight;       ///< From 0, which lets go, to 1.
    float fade;
} GoreAimDef;

GORE_DEFAULTS(GoreAimDef, gore_aim_def);
/// Two-bone IK: bends the two parts above `part` (a hand or a foot) to bring its joint to the
/// target, or as near as they reach.
GORE_API GoreResult gore_actor_reach(GoreWorld *world, GoreActorId actor, const char *part,
                                     const GoreAimDef *def);
/// Turns the head towards the target, as far as a neck goes. It needs a head that is not the root.
GORE_API GoreResult gore_actor_look_at(GoreWorld *world, GoreActorId actor, const GoreAimDef *def);
/// Lets go of every pose, reach and look.
GORE_API GoreResult gore_actor_relax(GoreWorld *world, GoreActorId actor, float fade);

/// Where a bone or a part's joint is in the world, and how it has turned from the bind pose. Both
/// results are optional.
GORE_API GoreResult gore_actor_bone(GoreWorld *world, GoreActorId actor, const char *bone,
                                    GoreVec3 *position, GoreQuat *rotation);

// Powered ragdolls

typedef struct GorePowerDef {
    uint32_t size;
    bool has_strength, has_balance;
    /// From 0 to 1: how hard joint motors follow the clips and poses.
    float strength;
    const char *part; ///< Only the parts that answer to this name or zone take `strength`.
    /// From 0 to 1: how firmly strong parts are held where the clips have them in the world. It is
    /// lost at once when the body runs into something, lands, or has nothing under its feet.
    float balance;
    float fade;
} GorePowerDef;

GORE_DEFAULTS(GorePowerDef, gore_power_def);
/// Makes the actor a ragdoll that still plays clips. One that stood starts at full strength and
/// balance, and one that was limp with none. A living enemy dies of it, without its death handler,
/// unless it lies knocked down.
/// Power drains two seconds after the last fade ends; gore_actor_ragdoll ends it at once.
GORE_API GoreResult gore_actor_power(GoreWorld *world, GoreActorId actor, const GorePowerDef *def);

#endif
