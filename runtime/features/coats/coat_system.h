// Coats in the world: their public calls, and their section of a save.
#pragma once

#include "world/schema.h"
#include "world/systems.h"

extern const System coat_system;
extern const Field coat_fields[], spot_fields[];
