// The attacker's kinematic character controller: mouse look, collide-and-slide, and step climbing.
#pragma once

#include <cglm/struct.h>
#include <gore/gore.h>

typedef struct Controller {
    vec3s position; ///< The feet.
    vec3s velocity;
    float yaw, pitch; ///< At 0 and 0 it looks along -Z.
    float eye_height;
    float eye_lag; ///< How far the eye still trails the feet after a step up or down.
    bool grounded;
    GoreBodyId floor; ///< What it stands on while `grounded`, and how that stood then.
    vec3s floor_position;
    versors floor_rotation;
    GoreAttackerDef sent; ///< What the world was last told.
} Controller;

typedef struct ControllerInput {
    float ahead, right; ///< From -1 to 1.
    bool sprint, jump;
} ControllerInput;

/// Where the attacker starts in a scene that does not say.
Controller controller_start(void);
void controller_turn(Controller *controller, float right_radians, float down_radians);
/// Moves, and tells the world. If a script has put the attacker elsewhere, it goes there first.
void controller_move(Controller *controller, GoreWorld *world, ControllerInput input,
                     float seconds);
