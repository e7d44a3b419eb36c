// The fields of the definitions in gore/pose.h.
#pragma once

#include "world/schema.h"

extern const Field pose_fields[], aim_fields[], power_fields[];
