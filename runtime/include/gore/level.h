/// The level and its props; mirrors of the host's bodies; casts; constraints.
#ifndef GORE_LEVEL_H
#define GORE_LEVEL_H

#include <gore/actor.h>
#include <gore/mesh.h>

typedef enum GoreShape { GORE_SHAPE_BOX, GORE_SHAPE_SPHERE, GORE_SHAPE_MODEL } GoreShape;

typedef struct GoreBodyDef {
    uint32_t size;
    int shape;         ///< A GoreShape.
    GoreVec3 extents;  ///< A box's full size.
    float radius;      ///< A sphere's.
    const char *model; ///< A file whose triangles are solid, and drawn with its own materials.
    float scale;       ///< The model's.
    GoreVec3 position; ///< The centre, or the model's origin.
    GoreQuat rotation;
    GoreVec3 velocity;
    float mass;  ///< Above 0, it is a loose prop. A few boxes are then fitted to a model.
    bool moving; ///< It will be moved with gore_body_move, and pushes what it meets.
    float friction, restitution;
    bool visible, solid;
    int surface;          ///< A GoreSurface.
    GoreVec3 color, glow; ///< Linear RGB.
    /// A `moving` body strikes the standing enemies in its way with "blunt" damage: this much for
    /// each metre a second at which it meets them. At 0 it only shoves them.
    float damage;
    const char *weapon; ///< The name on those hits, whose weights and handlers apply; or null.
    uint32_t layers; ///< The GoreLayer bits on which it is solid; GORE_LAYERS_DEFAULT by default.
    /// Only this mesh of `model`, about the mesh's own origin and with boxes fitted to it; or null.
    const char *mesh;
} GoreBodyDef;

GORE_DEFAULTS(GoreBodyDef, gore_body_def);
GORE_API GoreResult gore_body_create(GoreWorld *world, const GoreBodyDef *def, GoreBodyId *body);
GORE_API GoreResult gore_body_remove(GoreWorld *world, GoreBodyId body);
/// A `moving` body travels there during the next physics step; any other jumps.
GORE_API GoreResult gore_body_move(GoreWorld *world, GoreBodyId body, GoreVec3 position,
                                   GoreQuat rotation);
/// Pushes a loose prop. `def->part` does not apply.
GORE_API GoreResult gore_body_push(GoreWorld *world, GoreBodyId body, const GorePushDef *def);

/// This struct may gain fields. It is valid until the next call that returns one.
typedef struct GoreBodyState {
    GoreVec3 position;
    GoreQuat rotation;
    GoreVec3 velocity;
    float mass;
    GoreVec3 spin;   ///< Radians a second.
    GoreVec3 center; ///< Of its mass. `velocity` is this point's.
} GoreBodyState;

GORE_API GoreResult gore_body_state(GoreWorld *world, GoreBodyId body, const GoreBodyState **state);

/// How one of the host's dynamic bodies stands and moves now.
typedef struct GoreMirrorDef {
    uint32_t size;
    GoreVec3 position;
    GoreQuat rotation;
    GoreVec3 velocity; ///< Of the point at `position`.
    GoreVec3 spin;     ///< Radians a second, in the world.
} GoreMirrorDef;

GORE_DEFAULTS(GoreMirrorDef, gore_mirror_def);
/// Makes a loose prop the mirror of one of the host's bodies, and copies that body's state to it.
/// Call it before each step. A mirror meets ragdolls and props with its own mass, and strikes
/// standing enemies as a `moving` body does. One that is at rest wakes nothing.
GORE_API GoreResult gore_body_mirror(GoreWorld *world, GoreBodyId body, const GoreMirrorDef *def);

/// This struct may gain fields.
typedef struct GoreImpulse {
    GoreVec3 linear;  ///< N·s.
    GoreVec3 angular; ///< N·m·s, about the body's position.
} GoreImpulse;

/// What a mirror or a `moving` body has received since this was last called: from actors, loose
/// props and constraints to those; and for a mirror, from shots, blasts and pushes. Gravity, the
/// level and mirrors are left out, since the host's own engine has them.
GORE_API GoreResult gore_body_take_impulse(GoreWorld *world, GoreBodyId body,
                                           const GoreImpulse **impulse);

/// A ray; with `radius`, a sphere; with `length` too, an upright capsule; with `extents`, a box.
typedef struct GoreCastDef {
    uint32_t size;
    GoreVec3 from, to;
    float radius;
    float length; ///< Between the centres of the capsule's ends.
    GoreVec3 extents;
    bool actors; ///< Whether actors stop it too.
    GoreActorId ignore;
    uint32_t layers; ///< GoreLayer bits; GORE_LAYER_CASTS by default.
} GoreCastDef;

/// This struct may gain fields. It is valid until the next cast.
typedef struct GoreCastHit {
    GoreVec3 point, normal;
    float fraction; ///< Of the way from `from` to `to`.
    GoreBodyId body;
    GoreActorId actor;
    const char *part;  ///< Null unless an actor was hit.
    const char *armor; ///< Null unless a cast met its armour there.
} GoreCastHit;

GORE_DEFAULTS(GoreCastDef, gore_cast_def);
/// Finds the first thing in the way, and changes nothing. `*hit` is null for a miss. A cast of no
/// length finds what it touches; see also gore/query.h.
GORE_API GoreResult gore_world_cast(GoreWorld *world, const GoreCastDef *def,
                                    const GoreCastHit **hit);

typedef enum GoreConstraintKind {
    GORE_CONSTRAINT_BALL,
    GORE_CONSTRAINT_HINGE,
    GORE_CONSTRAINT_FIXED,
    GORE_CONSTRAINT_ROPE,
} GoreConstraintKind;

/// A body, or a part of a limp actor; all zeros stands for the fixed world.
typedef struct GoreAnchor {
    GoreBodyId body;
    GoreActorId actor;
    const char *part;
} GoreAnchor;

typedef struct GoreConstraintDef {
    uint32_t size;
    int kind; ///< A GoreConstraintKind.
    GoreAnchor a, b;
    bool has_point, has_other_point, has_length;
    GoreVec3 point;       ///< The pivot, or a rope's end on `a`; by default the middle of `a`.
    GoreVec3 other_point; ///< A rope's end on `b`; by default the middle of `b`.
    float length;         ///< A rope's; by default the distance between its ends.
    GoreVec3 axis;        ///< A hinge's.
    float strength;       ///< The force that breaks it, or INFINITY.
} GoreConstraintDef;

GORE_DEFAULTS(GoreConstraintDef, gore_constraint_def);
/// A constraint on a part stays with that part when it is severed.
GORE_API GoreResult gore_constraint_create(GoreWorld *world, const GoreConstraintDef *def,
                                           GoreConstraintId *constraint);
GORE_API GoreResult gore_constraint_remove(GoreWorld *world, GoreConstraintId constraint);
/// False once it has broken, been removed, or lost one of its ends.
GORE_API bool gore_constraint_exists(const GoreWorld *world, GoreConstraintId constraint);

#endif
