// An amount of blood on the move, and the noise that makes surfaces uneven.
#pragma once

#include "base/math.h"

#define MILLILITRE 1e-6f ///< Cubic metres.
#define LITRE 1e-3f

typedef struct Liquid {
    Vec3 color;
    float viscosity; ///< A multiple of fresh human blood's.
} Liquid;

typedef struct Drop {
    Vec3 position, velocity;
    float volume;
    Liquid liquid;
} Drop;

/// The radius of a ball of this volume.
static inline float drop_radius(float volume) {
    return cbrtf(volume * 3 / (4 * PI));
}

/// Smooth noise from -1 to 1, with features `size` metres across.
float surface_noise(Vec3 point, float size);
