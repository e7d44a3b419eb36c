#include "world/systems.h"

const System glory_system = {0};
