// Spring bones: hair and cloth that swing behind the animation, and drape over body and floor.
#pragma once

#include "model/model.h"

enum { SPRING_MAX_NEIGHBOURS = 2 };

/// One swinging bone. Points are in the bind pose, and everything is in metres.
typedef struct SpringJoint {
    int bone;
    int parent; ///< The nearest joint above it, which is an earlier one; or -1.
    int strand;
    Vec3 head, tail;
    int center; ///< As in DeclaredSpring.
    SpringSettings settings;
    int first_contact, contact_count;
    /// Its settings were made for VRM's rules, which it follows exactly while it is upright. Any
    /// other joint returns to the animation's direction whatever those above it do, so that a long
    /// strand does not curl, and feels less of the wind.
    bool declared;
    int neighbours[SPRING_MAX_NEIGHBOURS]; ///< Joints of other strands in the same cloth, or -1.
} SpringJoint;

/// A joint's tail keeps `clearance` from a collider's axis.
typedef struct SpringContact {
    int collider;
    float clearance;
} SpringContact;

/// A joint that hangs on the body, with all the joints below it.
typedef struct SpringStrand {
    int root, tip; ///< Joints: the first, and the one that ends furthest from it.
    int anchor;    ///< The bone whose flesh it hangs on.
    float length;
    float drape; ///< From 0 for one that keeps its shape to 1 for one that falls slack when tipped.
} SpringStrand;

/// Shared by all of a character's actors.
typedef struct SpringRig {
    SpringJoint *joints;
    SpringStrand *strands;
    SpringCollider *colliders; ///< Their ends are in the bind pose.
    SpringContact *contacts;
    int joint_count, strand_count, collider_count;
    int *joint_of_bone; ///< The nearest joint at or above each bone, or -1.
    float longest;      ///< Of the strands.
} SpringRig;

typedef struct SpringState {
    Vec3 tail, previous_tail; ///< In the world.
    /// The joint's turn from the animation, as a rotation vector in the bind pose's space.
    Vec3 bend, previous_bend;
} SpringState;

/// What one strand meets in a step.
typedef struct StrandInput {
    bool attached; ///< The body has the flesh that it hangs on. If not, it does not swing.
    Plane floor;   ///< Its normal is zero if there is none.
    Vec3 carried;  ///< How far its center bone has travelled.
} StrandInput;

typedef struct SpringStep {
    const Mat4 *skin; ///< The pose without springs.
    const StrandInput *strands;
    const SpringCollider *colliders; ///< The rig's, in the world. A `bone` of -1 switches one off.
    Vec3 gravity;
    Vec3 travel; ///< Of the body, in this step.
    float seconds;
    bool restart; ///< The tails are out of date, and start at rest from the bends.
} SpringStep;

/// Advances `states`, one for each joint. Returns how far the fastest tail moved.
float spring_bones_step(const SpringRig *rig, const SpringStep *step, SpringState *states);
/// Bends `skin` as the springs were `steps_ago`.
void spring_bones_apply(const SpringRig *rig, const SpringState *states, float steps_ago,
                        int bone_count, Mat4 *skin);
/// The point of a collider's axis that is nearest to `point`.
Vec3 spring_collider_nearest(const SpringCollider *collider, Vec3 point);
