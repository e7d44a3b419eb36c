// The fields of the definitions in gore/pose.h.
#pragma once

#include "world/schema.h"

enum { FASTEST_CLIP_SPEED = 100 };

extern const Field pose_fields[], aim_fields[], power_fields[], stumble_fields[];
