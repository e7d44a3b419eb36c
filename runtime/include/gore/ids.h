/// Names for the things in a world. All zeros is null, and an id goes stale when its thing is gone.
#ifndef GORE_IDS_H
#define GORE_IDS_H

#include <gore/types.h>

typedef struct GoreWorld GoreWorld;

/// An enemy, its corpse, or a piece that has come off it.
typedef struct GoreActorId {
    uint32_t index, generation;
} GoreActorId;

/// A piece of the level, or a loose prop.
typedef struct GoreBodyId {
    uint32_t index, generation;
} GoreBodyId;

typedef struct GoreConstraintId {
    uint32_t index, generation;
} GoreConstraintId;

#endif
