#include "world/systems.h"

const System blade_system = {0};
