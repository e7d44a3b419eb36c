#include "world/systems.h"

const System bulletcam_system = {0};
