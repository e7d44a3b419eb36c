#include "world/systems.h"

const System steering_system = {0};
