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

// Clips and footfalls

/// The clip that it was last told to play, other than additive ones: its role if it has one, or
/// else its name. `phase` runs from 0 to 1 through its `duration`. With no clip, or while the host
/// animates it, the name is empty and the numbers are 0. Every result is optional.
GORE_API GoreResult gore_actor_clip(GoreWorld *world, GoreActorId actor, const char **name,
                                    float *phase, float *duration, float *speed);
/// Changes that clip's speed from where it is now. 0 holds it there.
GORE_API GoreResult gore_actor_set_clip_speed(GoreWorld *world, GoreActorId actor, float speed);
/// Whether a living enemy raises `footfall` as each foot lands, whatever animates it. It is off at
/// first, since the enemy must then be posed in every step.
GORE_API GoreResult gore_actor_report_footfalls(GoreWorld *world, GoreActorId actor, bool report);

// Stumbling

typedef struct GoreStumbleDef {
    uint32_t size;
    GoreVec3 velocity; ///< Added to its own. Only the level part counts.
    uint32_t steps;    ///< It falls if it needs more than these to stop.
} GoreStumbleDef;

GORE_DEFAULTS(GoreStumbleDef, gore_stumble_def);
/// Throws a living enemy off balance, and raises `stumble`. It steps to catch itself, raising
/// `footfall` each time, and then moves as it was last told to. Meanwhile it does not attack, and
/// further calls add to its velocity. Walls stop it. It is knocked down if it runs out of steps or
/// of floor. Nothing happens to one that is down, is animated by the host, is in a glory kill, has
/// no floor, or lacks legs with knees and feet on both sides.
GORE_API GoreResult gore_actor_stumble(GoreWorld *world, GoreActorId actor,
                                       const GoreStumbleDef *def);
/// Whether it is stumbling, and its velocity over the floor if so. Both results are optional.
GORE_API GoreResult gore_actor_stumbling(GoreWorld *world, GoreActorId actor, bool *stumbling,
                                         GoreVec3 *velocity);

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
