// The C API of the rigid-body simulation: a world of level colliders, props, ragdolls and
// constraints. common/ implements it, and holds the rules that make a ragdoll look heavy. A back
// end finds contact points, solves and answers casts: bullet/ with Bullet, wide/ with Gore's own
// code.
//
// Handles are checked: a call with a stale one does nothing, or returns false or zeros. Callers
// pass finite numbers. Nothing here calls back, and no C++ exception leaves it. Between steps, any
// number of threads may make the calls that take a const world.
#pragma once

#include "base/error.h"
#include "base/jobs.h"
#include "base/math_types.h"
#include "base/pool.h"

#define PHYSICS_STEP_SECONDS (1.0f / 60)

typedef struct Physics Physics;

/// By GorePhysics, and then null.
extern const char *const physics_names[];

typedef struct PhysicsDef {
    const GoreAllocator *allocator;
    Vec3 gravity;
    uint32_t max_bodies, max_ragdolls, max_constraints;
    const Jobs *jobs; ///< Copied. Null for the calling thread alone.
    int max_lanes;    ///< Of SIMD: 4, 8 or 16, with the same results. 0 is all that there are.
    GorePhysics back_end;
} PhysicsDef;

/// Null if memory ran out.
Physics *physics_create(const PhysicsDef *def);
void physics_destroy(Physics *physics);
/// For saves, and for making another like it. Nothing else is to depend on it.
GorePhysics physics_back_end(const Physics *physics);
/// Advances by PHYSICS_STEP_SECONDS.
void physics_step(Physics *physics);
/// Moves everything by `offset`, and changes nothing else: what sleeps goes on sleeping.
void physics_translate(Physics *physics, Vec3 offset);

typedef struct PhysicsCounts {
    int bodies, constraints;
    int ragdolls, awake_ragdolls;
    int links; ///< Rigid bodies that ragdolls hold, awake or asleep.
} PhysicsCounts;

PhysicsCounts physics_counts(const Physics *physics);

// Shapes

typedef enum ShapeKind {
    SHAPE_BOX,
    SHAPE_SPHERE,
    SHAPE_CAPSULE,
    SHAPE_MESH,
    SHAPE_COMPOUND, ///< Only for a body. Its origin is its centre of mass.
} ShapeKind;

enum { COMPOUND_MAX_BOXES = 16 };

typedef struct ChildBox {
    Rigid pose;
    Vec3 half_extents;
} ChildBox;

/// A mesh that has been checked, with its bounding-volume tree. Bodies in any world can share it.
typedef struct CollisionMesh CollisionMesh;

typedef struct Shape {
    ShapeKind kind;
    Vec3 half_extents; ///< Of a box.
    float radius;      ///< Of a sphere or capsule.
    float half_length; ///< From a capsule's centre to each end sphere's centre, along local Y.
    /// A mesh's triangles, solid from both sides. They are copied. A mesh cannot be dynamic.
    const Vec3 *vertices;
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
    CollisionMesh *prepared; ///< Optional: made from this mesh, to save each body the time.
    const ChildBox *boxes;   ///< A compound's. They are copied, and may overlap.
    int box_count;
} Shape;

/// It needs no world, so any thread may call it. Null on failure.
CollisionMesh *collision_mesh_create(const GoreAllocator *allocator, const Shape *shape,
                                     Error *error);
/// It is freed once no body uses it either. Null is allowed.
void collision_mesh_release(const GoreAllocator *allocator, CollisionMesh *mesh);

// Bodies: the level and props

typedef enum Motion {
    MOTION_STATIC,
    MOTION_KINEMATIC, ///< Moved by the caller; pushes and wakes what it meets.
    MOTION_DYNAMIC,
} Motion;

typedef struct BodyDef {
    Shape shape;
    Motion motion;
    Rigid pose;
    Vec3 velocity; ///< Of a dynamic body.
    /// A pair's friction is the geometric mean of its two, and its restitution is the greater.
    /// Ragdolls have a friction of 0.8, and never bounce.
    float mass, friction, restitution;
    /// The GoreLayer bits on which it is not solid. A ragdoll meets bodies on GORE_LAYER_CORPSES,
    /// and a dynamic body meets those on GORE_LAYER_PROPS.
    uint32_t ignored_layers;
} BodyDef;

bool physics_body_create(Physics *physics, const BodyDef *def, Handle *body, Error *error);
/// Also destroys its constraints, and wakes what rested on it.
void physics_body_destroy(Physics *physics, Handle body);
/// A kinematic body travels to `pose` during the next step, at the speed that this implies. Any
/// other body jumps there at once.
void physics_body_move(Physics *physics, Handle body, Rigid pose);
/// Lists, by their numbers, the triangles of a mesh body that may touch a box in the body's own
/// space, and returns how many it wrote.
int physics_body_triangles(const Physics *physics, Handle body, Vec3 low, Vec3 high,
                           uint32_t *triangles, int capacity);

/// Makes a dynamic body the mirror of one in another engine, and overwrites its state. It then has
/// weight only while it stands on the level or on a mirror. At rest, it wakes nothing.
void physics_body_mirror(Physics *physics, Handle body, Rigid pose, Vec3 velocity, Vec3 spin);

#define PHYSICS_MAX_RECEIVED 1e9f

/// The angular part is about the body's centre.
typedef struct Impulse {
    Vec3 linear, angular;
} Impulse;

/// The sum of the impulses on a mirror or a kinematic body: those that were applied to it, and
/// those from dynamic bodies that are not mirrors.
Impulse physics_body_received(const Physics *physics, Handle body);
void physics_body_set_received(Physics *physics, Handle body, Impulse impulse);

// Ragdolls

enum { RAGDOLL_MAX_LINKS = 64 };

typedef enum JointKind { JOINT_CONE, JOINT_HINGE } JointKind;

/// Limits on how the child's joint frame turns within the parent's. In both frames, X runs along
/// the child limb. A hinge turns about Z; a cone swings about Y and Z and twists about X.
typedef struct JointLimits {
    JointKind kind;
    float low, high;               ///< A hinge's range, counter-clockwise about Z.
    float swing_y, swing_z, twist; ///< A cone's half-ranges, either side of zero.
} JointLimits;

typedef struct LinkDef {
    int parent;  ///< An earlier link, or -1 for the first link, which has no joint.
    Shape shape; ///< A capsule; or a box, for a chunk that is not round.
    float mass;  ///< Its true mass. The simulation evens out a ragdoll's masses to keep it stable.
    Rigid pose;  ///< In the world; the shape is centred on it.
    Vec3 velocity, spin;
    Vec3 pivot;                           ///< The joint's place in the world.
    Quat frame_in_parent, frame_in_child; ///< The joint frame, relative to each link's pose.
    JointLimits limits;
} LinkDef;

/// Takes a ragdoll from the pool and puts it exactly in the given pose. That pose may break the
/// limits, overlap itself or be partly inside the level: the ragdoll eases out, and is not thrown.
/// Creating and destroying take microseconds, however many ragdolls there are.
bool physics_ragdoll_create(Physics *physics, const LinkDef *links, int link_count, Handle *ragdoll,
                            Error *error);
/// Returns it to the pool, destroys its constraints, and wakes what rested on it.
void physics_ragdoll_destroy(Physics *physics, Handle ragdoll);
/// A ragdoll falls asleep once it has come to rest. It then costs almost nothing, others still
/// collide with it, and an impulse, a constraint, a hard collision or a moving collider wakes it.
bool physics_ragdoll_is_asleep(const Physics *physics, Handle ragdoll);
/// A box that holds all its links. It is empty for a stale handle.
Bounds physics_ragdoll_bounds(const Physics *physics, Handle ragdoll);
/// Whether any link's centre is within `distance` of the segment between two points.
bool physics_ragdoll_is_near(const Physics *physics, Handle ragdoll, Vec3 from, Vec3 to,
                             float distance);
void physics_ragdoll_wake(Physics *physics, Handle ragdoll);
/// Applies `motion` to all its links at once, and turns their velocities with them. It wakes, and
/// so does what rested on it.
void physics_ragdoll_move(Physics *physics, Handle ragdoll, Rigid motion);
/// For a ragdoll that nobody sees well. A low-detail ragdoll passes through itself and through
/// other low-detail ones that are awake, and gets fewer solver iterations, as does an island that
/// is mostly low-detail. Its joints still close, and the level still holds it. Switching moves and
/// wakes nothing; links that overlap at the switch ignore each other until they have separated.
void physics_ragdoll_set_low_detail(Physics *physics, Handle ragdoll, bool low_detail);

// One rigid body: a prop or a ragdoll's link

enum { NO_LINK = -1 };

/// A body (`link` is NO_LINK) or a ragdoll's link. A null handle stands for the fixed world.
typedef struct Target {
    Handle handle;
    int link;
} Target;

typedef struct RigidBodyState {
    Rigid pose;
    Rigid previous_pose; ///< One step earlier; for a new target, worked back from its velocity.
    Vec3 velocity, spin;
    float mass; ///< As simulated; 0 for the level. A ragdoll's links sum to its true mass.
} RigidBodyState;

bool physics_state(const Physics *physics, Target target, RigidBodyState *state);
/// Applies `impulse` (N·s) at a world point, and wakes the target. Speed and spin are capped at
/// what the simulation can carry; what is too much for one link goes to its whole ragdoll.
void physics_apply_impulse(Physics *physics, Target target, Vec3 impulse, Vec3 point);
/// Changes this one body's velocity and spin, whatever its mass, and wakes it.
void physics_add_velocity(Physics *physics, Target target, Vec3 velocity, Vec3 spin);

/// For the next step, a motor turns the link against its parent at `spin` (in the world). At a
/// `strength` of 1 it has several times the torque that holds the limb out level.
void physics_drive_joint(Physics *physics, Target link, Vec3 spin, float strength);

typedef struct LinkContact {
    int link;
    Vec3 point, normal; ///< The normal points at the link.
    float speed;        ///< At which they were closing.
    Handle body;
    float impulse; ///< N·s, along the normal.
} LinkContact;

/// Lists where the level or a prop pressed on the ragdoll in the last step, and returns how many.
/// Call it before anything is destroyed.
int physics_ragdoll_contacts(const Physics *physics, Handle ragdoll, LinkContact *contacts,
                             int capacity);

// Constraints

typedef enum ConstraintKind {
    CONSTRAINT_BALL,
    CONSTRAINT_HINGE,
    CONSTRAINT_FIXED,
    CONSTRAINT_ROPE,
} ConstraintKind;

/// Points and the axis are in the world, as the targets stand now.
typedef struct ConstraintDef {
    ConstraintKind kind;
    Target a, b;
    Vec3 point;       ///< The pivot; for a rope, its end on `a`.
    Vec3 other_point; ///< A rope's end on `b`.
    Vec3 axis;        ///< A hinge's.
    float length;     ///< The furthest that a rope's ends can part.
    float strength;   ///< The force (N) that breaks it, making its handle stale; INFINITY for none.
} ConstraintDef;

bool physics_constraint_create(Physics *physics, const ConstraintDef *def, Handle *constraint,
                               Error *error);
void physics_constraint_destroy(Physics *physics, Handle constraint);
bool physics_constraint_exists(const Physics *physics, Handle constraint);
/// Moves every constraint on `from` over to `to`, keeping its handle and its place in the world.
void physics_constraints_transfer(Physics *physics, Target from, Target to);

// Saved games

/// For a prop, or the whole ragdoll of a link.
bool physics_is_asleep(const Physics *physics, Target target);
/// Puts it to sleep where it is, as if it had long been at rest.
void physics_put_to_sleep(Physics *physics, Target target);

typedef struct ConstraintState {
    ConstraintKind kind;
    Target targets[2];
    Rigid frames[2]; ///< Of its ends, in the world. A hinge turns about Z.
    float length, strength;
} ConstraintState;

/// The pool that gives constraints their handles. Its items are private.
Pool *physics_constraint_ids(Physics *physics);
bool physics_constraint_state(const Physics *physics, Handle constraint, ConstraintState *state);
bool physics_constraint_restore(Physics *physics, const ConstraintState *state, Handle *constraint,
                                Error *error);

// Casts: against bodies only. Characters are hit through their hulls.

typedef struct CastHit {
    Handle body;
    float fraction;
    Vec3 point, normal;
} CastHit;

typedef struct CastDef {
    const Shape *shape; ///< A box, sphere or capsule; null for a ray.
    Rigid from;
    Vec3 to;
    uint32_t layers; ///< GoreLayer bits.
} CastDef;

/// Lists the first hit on each of the nearest `capacity` bodies, nearest first, and returns how
/// many. It sees bodies as they stand now, even those made or moved since the last step.
int physics_cast(const Physics *physics, const CastDef *def, CastHit *hits, int capacity);
/// Lists up to `capacity` bodies that a box, sphere or capsule overlaps, by their handles' indices.
/// Each hit has the body's deepest point in the shape. A mesh has a surface but no inside.
int physics_overlap(const Physics *physics, const Shape *shape, Rigid pose, uint32_t layers,
                    CastHit *hits, int capacity);

/// The nearest hit on GORE_LAYER_CORPSES. A ray does not hit a body that it starts inside.
bool physics_cast_ray(const Physics *physics, Vec3 from, Vec3 to, CastHit *hit);
/// Sweeps a box, sphere or capsule. A surface that it touches but is leaving does not stop it.
bool physics_cast_shape(const Physics *physics, const Shape *shape, Rigid from, Vec3 to,
                        CastHit *hit);
/// The same sweep against one body alone.
bool physics_cast_shape_at(const Physics *physics, Handle body, const Shape *shape, Rigid from,
                           Vec3 to, CastHit *hit);
