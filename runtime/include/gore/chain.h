/// Chains: bodies that follow their head's path through the world, and guts that trail from wounds.
///
/// Bones are named as the model names them. Only `gore_actor_revive` and `gore_actor_trail_guts`
/// do anything to a limp corpse. One that lies knocked down takes all but `gore_actor_follow`.
#ifndef GORE_CHAIN_H
#define GORE_CHAIN_H

#include <gore/ids.h>

enum { GORE_MAX_CHAIN_JOINTS = 128, GORE_MAX_PATH_POINTS = 1024 };

typedef struct GoreChainDef {
    uint32_t size;
    const char *head, *tail; ///< The bones at its ends. Either may be the other's ancestor.
    bool has_turn_radius;
    /// The tightest curve that it lies on; in a tighter turn it skids. Without `has_turn_radius`,
    /// a twelfth of its length.
    float turn_radius;
} GoreChainDef;

GORE_DEFAULTS(GoreChainDef, gore_chain_def);
/// Makes the bones from head to tail follow the head's path, starting from the pose that they are
/// in. From now on the actor's position is its head: `gore_actor_move` leads the body, and
/// `gore_actor_place` carries all of it. It replaces any chain that the actor had.
GORE_API GoreResult gore_actor_chain(GoreWorld *world, GoreActorId actor, const GoreChainDef *def);

/// Fades the chain's weight over `seconds`. At 1 the body lies on the path. At 0 its clips pose
/// it, and the path is kept where they put the joints, so that it can take over again at any time.
GORE_API GoreResult gore_actor_blend_chain(GoreWorld *world, GoreActorId actor, float weight,
                                           float seconds);

typedef struct GoreFollowDef {
    uint32_t size;
    /// In the world. For `bone`, they are measured from its parent's joint in the bind pose, and
    /// move with that parent. With none, it stops following.
    const GoreVec3 *points;
    uint32_t point_count;
    const char *bone; ///< A child of one of the chain's joints; null for the head.
    float speed;
    float ease; ///< Seconds to reach `speed`, and to halt.
    bool loop;  ///< It goes round the points for ever.
    bool stop;  ///< It halts at the last point. Otherwise it flies straight on.
} GoreFollowDef;

GORE_DEFAULTS(GoreFollowDef, gore_follow_def);
/// Sends the head, or a child joint, along a smooth curve from where it is through the points.
/// `seconds` (optional) receives how long it takes to reach the end. The head's path steers a
/// living actor until then, or until it is placed.
GORE_API GoreResult gore_actor_follow(GoreWorld *world, GoreActorId actor, const GoreFollowDef *def,
                                      float *seconds);

/// Keeps `bone`, a child of one of the chain's joints, circling the chain at `speed` radians a
/// second, on top of its animation.
GORE_API GoreResult gore_actor_orbit(GoreWorld *world, GoreActorId actor, const char *bone,
                                     float speed);

/// Makes a piece of a chained enemy a living enemy of its own, in the same pose, led by the first
/// joint that it holds. It keeps its id and raises no spawn event. `revived` (optional) is false
/// if it holds too little of the chain, or the enemy that it came from is gone or has no chain.
GORE_API GoreResult gore_actor_revive(GoreWorld *world, GoreActorId piece, float health,
                                      bool *revived);

typedef struct GoreGutsDef {
    uint32_t size;
    GoreVec3 point; ///< In the world. They hang from a stump or cavity near it, or else from there.
    float length, radius;
    GoreVec3 color; ///< Linear RGB.
} GoreGutsDef;

GORE_DEFAULTS(GoreGutsDef, gore_guts_def);
/// Spills a rope of intestine that trails from the actor and lies on the level. It only shows,
/// and only at GORE_LEVEL_FULL. A world keeps its newest 24.
GORE_API GoreResult gore_actor_trail_guts(GoreWorld *world, GoreActorId actor,
                                          const GoreGutsDef *def);

#endif
