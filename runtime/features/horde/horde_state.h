// The horde system's state, for its binding.
#pragma once

#include "body/crowds/walking.h"
#include "world/schema.h"
#include "world/systems.h"

enum { MOST_INPUTS = 32, INPUT_NAME_CAPACITY = 32 };

typedef struct Input {
    char name[INPUT_NAME_CAPACITY];
    float value;
} Input;

typedef struct Horde {
    Crowd crowd;
    Walkers walkers;
    Input inputs[MOST_INPUTS];
    int input_count;
    /// The scene's camera as each of the last two ticks found it, the later first.
    GoreCamera past_cameras[2];
    int past_camera_count;
} Horde;

extern const Field walk_fields[];

/// Null if the host has never set it.
Input *world_input(GoreWorld *world, const char *name);

extern const System horde_system;
