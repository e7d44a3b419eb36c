// Blades in a world, for the list of systems and the bindings.
#pragma once

#include "combat/blade.h"
#include "world/schema.h"
#include "world/systems.h"

extern const System blade_system;
/// All but "from" and "to", which it only names.
extern const Field slash_fields[];
