#include "world/systems.h"

const System sound_system = {0};
