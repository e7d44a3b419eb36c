/// Queries that list everything they find. None of them changes the world.
#ifndef GORE_QUERY_H
#define GORE_QUERY_H

#include <gore/level.h>

/// One for each body and each actor. Valid until the next cast or overlap query.
typedef struct GoreCastHits {
    const GoreCastHit *const *items;
    uint32_t count;
} GoreCastHits;

/// As gore_world_cast, but nothing stops it: lists where it first meets each thing, nearest first.
GORE_API GoreResult gore_world_cast_all(GoreWorld *world, const GoreCastDef *def,
                                        GoreCastHits *hits);

/// A point; with `radius`, a sphere; with `length` too, a capsule along Y; with `extents`, a box.
typedef struct GoreOverlapDef {
    uint32_t size;
    GoreVec3 position;
    GoreQuat rotation;
    float radius;
    float length; ///< Between the centres of the capsule's ends.
    GoreVec3 extents;
    bool actors; ///< Whether it finds actors too.
    GoreActorId ignore;
    uint32_t layers; ///< GoreLayer bits; GORE_LAYER_CASTS by default.
} GoreOverlapDef;

GORE_DEFAULTS(GoreOverlapDef, gore_overlap_def);
/// Lists what the shape touches or is inside, by the distance of each hit's point from `position`.
/// That point is on the thing that was found: for an actor, on the nearest part that the shape
/// touches. `fraction` is 0. A model's triangles have no inside.
GORE_API GoreResult gore_world_overlap(GoreWorld *world, const GoreOverlapDef *def,
                                       GoreCastHits *hits);

/// One rigid part of an actor. This struct may gain fields.
typedef struct GoreCapsule {
    const char *part;
    GoreVec3 position; ///< Its centre.
    GoreQuat rotation; ///< It lies along its own Y axis.
    float radius;
    float length; ///< Between the centres of its ends.
    GoreVec3 velocity, spin;
    float mass; ///< As simulated: a ragdoll's are evened out, and sum to the actor's.
} GoreCapsule;

typedef struct GoreCapsules {
    const GoreCapsule *const *items;
    uint32_t count;
} GoreCapsules;

/// An actor's ragdoll as of the latest step, or the one that it would have if it fell now. A chunk
/// that is simulated as a box is given as a capsule along its longest side.
GORE_API GoreResult gore_actor_capsules(GoreWorld *world, GoreActorId actor,
                                        GoreCapsules *capsules);

#endif
