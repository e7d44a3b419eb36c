#include "world/systems.h"

const System held_weapon_system = {0};
