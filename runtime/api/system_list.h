// The systems that every world has.
#pragma once

#include "world/systems.h"

/// In the order in which their hooks are called. It ends with null.
extern const System *const system_list[];
