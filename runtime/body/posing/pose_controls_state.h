// An actor's pose controls, and applying them to its skin matrices.
#pragma once

#include "animation/ramp.h"
#include "body/posing/feet.h"
#include "body/posing/flops.h"

#include <gore/pose.h>

/// In the order that they are applied.
typedef enum ControlKind { CONTROL_TURN, CONTROL_LOOK, CONTROL_REACH, CONTROL_KINDS } ControlKind;

enum { IN_WORLD = NO_PART, AS_ANIMATED = -2 };

typedef struct Goal {
    Rigid change; ///< A turn and its offset; or, in its position, a target.
    int space;    ///< Of a target: IN_WORLD, AS_ANIMATED, or the part that carries it.
} Goal;

typedef struct Control {
    ControlKind kind;
    int bone;
    Goal from, to; ///< Blended by the progress of `weight`.
    Ramp weight;
} Control;

typedef struct Posing {
    Control controls[GORE_MAX_POSES];
    int count;
    Stumble stumble;
    Footfalls footfalls;
    Flops flops;
} Posing;

/// Applies the controls of an actor that has some to its animated `skin` of `steps_ago`.
void pose_controls_apply(const Simulation *sim, const Actor *actor, float steps_ago, Mat4 *skin);
