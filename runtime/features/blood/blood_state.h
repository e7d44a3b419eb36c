// The blood system's state, for the files that feed it and report on it.
#pragma once

#include "base/archive.h"
#include "effects/surface/actor_blood.h"
#include "world/schema.h"
#include "world/systems.h"

typedef struct Blood {
    LevelBlood level;
    Fluid fluid;
    ActorBloods actors;
    GoreBloodBudgetDef budget;
    int64_t next_camera_step; ///< When the fluid next asks where the camera is.
    GoreBloodTotals totals;
} Blood;

extern const System blood_system;
extern const Field bleed_fields[], drain_fields[], tire_track_fields[], blood_budget_fields[];

static inline Blood *world_blood(GoreWorld *world) {
    return SYSTEM_STATE(world, blood);
}

/// Makes the parts keep to `blood->budget`.
void blood_apply_budget(Blood *blood);
/// Brings the fluid's idea of the camera up to date, if it is stale.
void blood_find_eye(GoreWorld *world);

/// The system's hooks, in blood_saving.c.
void blood_save(GoreWorld *world, void *state, Snapshot *snapshot);
void blood_restore(GoreWorld *world, void *state, Snapshot *snapshot);
void blood_snapshot_stain(Archive *archive, GoreStain *stain);

/// Starts an actor's wounds draining, by a definition that has been accepted.
bool blood_drain(GoreWorld *world, const Actor *actor, const GoreDrainDef *drain);
