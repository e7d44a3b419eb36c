#include "world/systems.h"

const System chain_system = {0};
