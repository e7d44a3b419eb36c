// The static checker behind `gore check`.
#pragma once

#include "bindings/vm/vm.h"

/// See gore_world_check.
bool scripts_check(Scripts *scripts, const char *path, Error *error);
