// Levels and capsule creatures for the physics tests, and measurements of what they do.
#pragma once

#include "physics/physics.h"
#include "tests/support/testing.h"

#define TEST_GRAVITY 9.81f
enum { STEPS_PER_SECOND = 60 };

/// The one that scenes are made with.
extern GorePhysics scene_back_end;
/// A bound that differs between the back ends.
#define WIDE_OR_BULLET(wide, bullet) (scene_back_end == GORE_PHYSICS_WIDE ? (wide) : (bullet))
/// Runs the tests on each back end, and returns how many failed.
int scene_test_on_both(const struct CMUnitTest *tests, int count);

/// An empty world with Earth's gravity.
Physics *scene_create(void);
/// The same, with a box of ground whose top is at y = 0.
Physics *scene_with_ground(void);
void scene_run(Physics *physics, int steps);

Rigid scene_at(float x, float y, float z);
Shape scene_box_shape(float half_x, float half_y, float half_z);
/// A dynamic body weighs 10 kg.
Handle scene_add(Physics *physics, Shape shape, Motion motion, Rigid pose);
/// A flat square mesh of `cells` by `cells` quads in the XZ plane, wound to face +Y.
Shape scene_grid_shape(float half_size, int cells);
void scene_free_shape(const Shape *shape);
Handle scene_add_grid(Physics *physics, float half_size, int cells, Motion motion, Rigid pose);
RigidBodyState scene_state(const Physics *physics, Handle handle, int link);

typedef enum CreatureKind {
    CREATURE_HUMAN,
    CREATURE_QUADRUPED,
    CREATURE_SPIDER,
    CREATURE_CHIBI,
    CREATURE_SNAKE,
    CREATURE_HEAD,
    CREATURE_BOX_GIB,
    CREATURE_ROUND_GIB,
    CREATURE_KIND_COUNT,
} CreatureKind;

/// Some links of the human, which weighs 75 kg and stands 1.8 m tall.
enum { HUMAN_PELVIS, HUMAN_CHEST, HUMAN_HEAD, HUMAN_THIGH, HUMAN_SHIN, HUMAN_HAND = 8 };

typedef struct Creature {
    LinkDef links[RAGDOLL_MAX_LINKS];
    int link_count;
    Handle handle; ///< Once it is spawned.
} Creature;

/// It stands on the XZ plane of `pose`, facing +Z.
Creature creature_make(CreatureKind kind, float scale, Rigid pose);
void creature_set_velocity(Creature *creature, Vec3 velocity);
void creature_spawn(Physics *physics, Creature *creature);
/// Pushes a link through its centre.
void creature_push(Physics *physics, const Creature *creature, int link, Vec3 impulse);
/// Steps until it is asleep. Returns the seconds that took, or INFINITY after `most`.
float creature_settle(Physics *physics, const Creature *creature, float most);

/// The child's joint frame within its parent's, given the two links' rotations.
Quat link_joint_turn(const LinkDef *link, Quat child, Quat parent);
/// Radians past a hinge's limits, or past the wider of a cone's two swings.
float link_limit_excess(const LinkDef *link, Quat child, Quat parent);
float creature_joint_gap(const Creature *creature, int link, Rigid child, Rigid parent);

typedef struct CreatureReport {
    Vec3 center, momentum;
    Bounds bounds; ///< Of its shapes; a box counts as the ball inside it.
    float mass;
    float speed;     ///< Its fastest link's.
    float joint_gap; ///< The widest, in metres.
    float excess;    ///< The furthest that a hinge or a swing is past its limits, in radians.
} CreatureReport;

CreatureReport creature_report(const Physics *physics, const Creature *creature);
