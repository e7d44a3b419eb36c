// The fields of the definitions in gore/chain.h.
#pragma once

#include "world/schema.h"
#include "world/systems.h"

extern const Field chain_fields[], follow_fields[], guts_fields[];

extern const System chain_system;
