#include "world/systems.h"

const System particle_system = {0};
