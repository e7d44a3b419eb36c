// An actor's feet: which parts they are, where a stumble holds them, and when they land.
#pragma once

#include "animation/ramp.h"
#include "body/actor.h"

enum { MAX_FEET = 8, NO_GROUP = -1, MOST_STUMBLE_STEPS = 100 };

/// The ends of the legs that the anatomy has, from front to back. Returns how many.
int feet_find(const Anatomy *anatomy, int parts[MAX_FEET]);
/// In metres, of the joint that the foot's leg hangs from, in the bind pose.
float foot_hip_height(const Actor *actor, int part);
void foot_report_fall(Simulation *sim, const Actor *actor, int part, Vec3 point, float speed);

typedef enum StumblePhase {
    STUMBLE_NONE,
    STUMBLE_CATCHING, ///< It steps towards the capture point.
    STUMBLE_SETTLING, ///< It has its balance, and steps back into its clip's stance.
    STUMBLE_FADING,   ///< It is over, and the clips take the legs back.
} StumblePhase;

/// Each pose is the ankle's place, and the foot's turn from the bind pose.
typedef struct Foot {
    int part;
    int group;         ///< 0 or 1. The feet of a group swing together.
    Rigid before, now; ///< A step ago, and at the latest.
    Rigid from, to;    ///< The ends of its swing.
} Foot;

/// See knockdown/stumble.h. It is all in stance space: metres from the actor's position, turned
/// with its facing. So whatever carries or places the actor takes its feet along.
typedef struct Stumble {
    StumblePhase phase;
    Foot feet[MAX_FEET];
    int foot_count;
    Vec3 hips;           ///< Level. A clip need not stand over the actor's position.
    Vec3 velocity;       ///< Level, and over the floor.
    float floor_height;  ///< What its position rises or sinks to.
    int swinging, swung; ///< The group in the air and the one that last was, or NO_GROUP.
    float swing_age, swing_seconds;
    bool lacks_foothold; ///< The swing will end over a drop.
    int steps_left;
    Ramp weight, crouch;
    Vec3 resumed_velocity; ///< In the world: how it was told to move, and will once it recovers.
    float resumed_turn;
} Stumble;

/// Fills in each foot's part and group. False unless the actor has two or more, and has lost none.
bool stumble_find_feet(const Actor *actor, Stumble *stumble);
/// Ends it with no fade, and lets the actor move as it was told to.
void stumble_drop(Actor *actor, Stumble *stumble);
/// Sinks the body until each leg reaches its foot.
void stumble_lower_hips(const Actor *actor, float steps_ago, Mat4 *skin);
void stumble_place_feet(const Actor *actor, float steps_ago, Mat4 *skin);

/// What footfalls_step remembers of a foot, in the space of a stumble.
typedef struct FootTrack {
    Vec3 ankle;
    float travel; ///< How far it has gone forwards or up since it last bore weight.
    float fastest_descent;
} FootTrack;

typedef struct Footfalls {
    bool reported, tracking;
    FootTrack feet[MAX_FEET];
} Footfalls;

/// After each step, for an actor that has `posing`.
void footfalls_step(Simulation *sim, Actor *actor);
