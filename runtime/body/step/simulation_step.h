// Making a simulation, and the order of the work in one of its steps.
#pragma once

#include "body/simulation.h"

bool simulation_create(Simulation *sim, const GoreAllocator *allocator, const GoreWorldDef *def);
/// An empty physics world that suits the simulation. Null if memory ran out.
Physics *simulation_create_physics(const Simulation *sim, GorePhysics back_end);
/// Also for a simulation whose creation failed.
void simulation_destroy(Simulation *sim);
/// Removes every actor and prop.
void simulation_clear(Simulation *sim);
/// Advances by PHYSICS_STEP_SECONDS.
void simulation_step(Simulation *sim);
