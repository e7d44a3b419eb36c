// The state of an actor's chains, and the pose that it gives. body/chains/ advances it.
#pragma once

#include "animation/chain_trail.h"
#include "animation/spline.h"
#include "body/actor.h"

#include <gore/chain.h>

/// Link i runs from joint i to joint i + 1.
typedef struct ChainJoint {
    int bone;
    int link;              ///< The one that this bone lies along.
    Quat basis;            ///< The bone's rotation within a frame of the trail.
    Transform before, now; ///< Relative to its parent, at the last two updates.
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
    Vec3 head_offset;     ///< From the actor's position to where a clip left the head.
    int64_t step;         ///< Of the last update,
    Rigid last_placement; ///< and the actor's placement then.
    float weight_from, weight_to, fade, fade_age;

    Spline path;
    int64_t path_start;
    ARRAY(ChainChild) children;
} Chains;

/// Whether it has chains, made for the body that it has now.
bool chains_exist(const Actor *actor);
/// Blends the actor's chains over its animated `pose` of `steps_ago`. Only for an actor with
/// chains.
void chains_pose(Simulation *sim, const Actor *actor, float steps_ago, const Mat4 *placement,
                 Transform *pose);
/// The actor's position and facing.
Rigid chains_placement(const Actor *actor);
/// How far the chain overrides the animation, from 0 to 1.
float chains_weight(const Chains *chains, float seconds_ago);
/// Whether the actor has been teleported since the last update, and the motion that took it there.
bool chains_were_teleported(const Simulation *sim, const Actor *actor, Rigid *motion);

/// The seconds from one step to another.
static inline double seconds_since(int64_t start, int64_t step) {
    return (double)(step - start) * PHYSICS_STEP_SECONDS;
}
