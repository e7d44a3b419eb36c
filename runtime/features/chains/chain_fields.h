// The fields of the definitions in gore/chain.h.
#pragma once

#include "world/schema.h"

extern const Field chain_fields[], follow_fields[], guts_fields[];
