/// Crowds that walk without a script, and the controls that steer a vehicle through them.
#ifndef GORE_HORDE_H
#define GORE_HORDE_H

#include <gore/ids.h>

typedef struct GoreWalkDef {
    uint32_t size;
    bool has_to, has_speed;
    bool animate;   ///< Whether it plays its walk and idle clips to match. True by default.
    GoreVec3 to;    ///< Without `has_to` it follows the attacker, and waits while there is none.
    float speed;    ///< Without `has_speed`, the enemy's `walk_speed`.
    float turn;     ///< The most that it turns in a second.
    float distance; ///< It stops this far from its goal, measured along the ground.
} GoreWalkDef;

GORE_DEFAULTS(GoreWalkDef, gore_walk_def);
/// Walks a living enemy at its goal, at no cost in scripts. It keeps to the floor, clear of other
/// enemies and along walls, but finds no paths. It raises an `arrive` event whenever it gets there.
/// It waits while it is staggered or plays a clip that ends; at other times, gore_actor_move ends
/// the walk.
GORE_API GoreResult gore_actor_walk(GoreWorld *world, GoreActorId actor, const GoreWalkDef *def);

/// Sets a control that scripts read with `gore.input(name)`, until it is set again. A world holds
/// 32, with names of up to 31 bytes. The stock scenes read "ahead" and "right", from -1 to 1.
GORE_API GoreResult gore_world_set_input(GoreWorld *world, const char *name, float value);

#endif
