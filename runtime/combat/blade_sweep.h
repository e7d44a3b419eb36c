// A blade's movement, and where it first touches an actor that moves too.
#pragma once

#include "body/posing/actor_pose.h"

typedef struct Blade {
    Vec3 hilt, tip;
} Blade;

/// The screw motion between two places of a blade. It is exact for a blade that slides, and for one
/// that turns about any fixed point, such as a shoulder.
typedef struct Sweep {
    Blade from, to;
    Vec3 axis;
    float angle;
    float travel; ///< No point of the blade goes further than this.
} Sweep;

Sweep sweep_between(Blade from, Blade to);
/// The blade after `share` of the movement.
Blade sweep_blade(const Sweep *sweep, float share);
/// The velocity, for a movement that takes a second, of the point `along` from hilt (0) to tip (1).
Vec3 sweep_velocity(const Sweep *sweep, float share, float along);

typedef struct Touch {
    const FleshHull *hull;
    float share, along;
    Vec3 point; ///< Where the flesh that was touched is now.
    const struct Attachment
        *worn; ///< The armour or weak point that was touched, on `hull`; or null.
} Touch;

/// The first touch that the level does not cover, while the actor goes from its pose `steps_ago` to
/// its present one.
bool sweep_touches(Simulation *sim, const Sweep *sweep, Actor *actor, float steps_ago,
                   const char *damage_type, Touch *touch);
