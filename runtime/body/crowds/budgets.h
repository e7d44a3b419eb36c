// Keeping the dead within the budgets: which are simulated in low detail, and which are removed.
#pragma once

#include "body/simulation.h"

/// Before each physics step: puts the least visible ragdolls over the budget in low detail.
void budgets_limit_awake(Simulation *sim);
/// Despawns the oldest and least visible corpses and pieces, until their budgets hold.
void budgets_evict(Simulation *sim);
/// False once hits have torn off so many pieces in this step that more would only be evicted.
bool budgets_allow_tearing(const Simulation *sim);
