// The inside of an actor's chains, for the files that implement them.
#pragma once

#include "animation/chain_trail.h"
#include "animation/spline.h"
#include "body/chains/chains.h"

/// Link i runs from joint i to joint i + 1.
typedef struct ChainJoint {
    int bone;
    int link;              ///< The one that this bone lies along.
    Quat basis;            ///< The bone's rotation within a frame of the trail.
    Transform before, now; ///< Relative to its parent, at the last two layings.
} ChainJoint;

/// A bone that hangs on a joint and moves by itself.
typedef struct ChainChild {
    int bone;
    Vec3 axis; ///< Along the chain, in its parent's space.
    float angle, spin;
    Spline path;
    int64_t path_start; ///< A step.
} ChainChild;

typedef struct Chains {
    uint64_t character_key;
    int head_bone, tail_bone; ///< As asked for. `joints` leaves out any lost from the front.
    ChainJoint joints[GORE_MAX_CHAIN_JOINTS];
    int joint_count;
    int top;                   ///< The joint that the others descend from.
    Rigid top_before, top_now; ///< In the world.
    Vec3 anchor;               ///< The first joint at rest, in body space: the actor's position.
    float fitted_mass;         ///< Of the flesh that `joints` was chosen for.

    ChainTrail trail;
    Vec3 lead;    ///< From the actor's position to where a clip left the head.
    int64_t step; ///< Of the last laying,
    Rigid stood;  ///< and the actor's placement then.
    float weight_from, weight_to, fade, fade_age;

    Spline path;
    int64_t path_start;
    ARRAY(ChainChild) children;
} Chains;

Rigid chains_placement(const Actor *actor);
/// Takes the pose `skin` for the trail, and for both of the last layings.
void chains_start_from(Simulation *sim, Actor *actor, const Mat4 *skin);
/// Catches up with an actor that has been placed since the last laying.
void chains_follow_teleport(Simulation *sim, Actor *actor);
/// Drops the joints that the actor has lost from its front, and leads from the first one left.
void chains_refit(Simulation *sim, Actor *actor);
/// The way that the chain runs past `bone`, in its parent's space. False unless it hangs on a joint
/// and is not one itself. Joints that have been lost count.
bool chains_axis_under(const Actor *actor, int bone, Vec3 *axis);
void chains_pose_children(const Actor *actor, float steps_ago, Transform *pose);
/// The bone called `name`; or -1, with an error about `field` that suggests one.
int chains_find_bone(const Actor *actor, const char *field, const char *name, Error *error);
