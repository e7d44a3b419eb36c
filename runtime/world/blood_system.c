#include "world/systems.h"

const System blood_system = {0};
