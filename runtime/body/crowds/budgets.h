// Keeping the dead within the budgets: which of them are simulated roughly, and which leave.
#pragma once

#include "base/array.h"

#include <gore/types.h>

struct Simulation;

typedef struct Candidate {
    struct Actor *actor;
    float worth;
} Candidate;

typedef struct BudgetState {
    ARRAY(Candidate) candidates;
    int64_t next_step; ///< When the awake ragdolls are next ranked.
    uint32_t awake;    ///< How many there were last time.
    bool any_low_detail;
    uint32_t kills, pieces_torn; ///< By hits, since the last physics step.
} BudgetState;

/// Before each physics step: makes cheap the least visible of the ragdolls that are over budget.
void budgets_limit_awake(struct Simulation *sim);
/// Sends the oldest and least visible corpses and pieces away, until their budgets hold.
void budgets_evict(struct Simulation *sim);
/// False once hits have torn off so many pieces in this step that more would only be evicted.
bool budgets_allow_tearing(const struct Simulation *sim);
