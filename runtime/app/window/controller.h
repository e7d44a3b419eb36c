// The player's body: mouse look, and walking that slides along walls and climbs steps.
#pragma once

#include <cglm/struct.h>
#include <gore/gore.h>

typedef struct Walker {
    vec3s position; ///< The feet.
    vec3s velocity;
    float yaw, pitch; ///< At 0 and 0 it looks along -Z.
    float eye_height;
    float eye_lag; ///< How far the eye still trails the feet after a step up or down.
    bool grounded;
    GoreAttackerDef sent; ///< What the world was last told.
} Walker;

typedef struct WalkerInput {
    float ahead, right; ///< From -1 to 1.
    bool sprint, jump;
} WalkerInput;

/// Where the player starts in a scene that does not say.
Walker walker_start(void);
void walker_turn(Walker *walker, float right_radians, float down_radians);
/// Moves, and tells the world. If a script has put the attacker elsewhere, it goes there first.
void walker_move(Walker *walker, GoreWorld *world, WalkerInput input, float seconds);
