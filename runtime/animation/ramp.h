// A number that eases from one value to another.
#pragma once

#include "base/math.h"

typedef struct Ramp {
    float from, to;
    float age, seconds;
} Ramp;

/// From 0 to 1.
static inline float ramp_progress(const Ramp *ramp, float seconds_ago) {
    return ramp->seconds > 0 ? glm_smoothstep(0, ramp->seconds, ramp->age - seconds_ago) : 1;
}

static inline float ramp_value(const Ramp *ramp, float seconds_ago) {
    return glm_lerp(ramp->from, ramp->to, ramp_progress(ramp, seconds_ago));
}

/// Heads for `to` from wherever it is now.
static inline void ramp_set_target(Ramp *ramp, float to, float seconds) {
    *ramp = (Ramp){ramp_value(ramp, 0), to, 0, seconds};
}

/// Whether it has come to 0, to stay.
static inline bool ramp_is_off(const Ramp *ramp) {
    return ramp->to == 0 && (ramp->from == 0 || ramp->age >= ramp->seconds);
}
