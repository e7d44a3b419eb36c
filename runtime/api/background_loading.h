// Loading while frames go on: what scripts and hosts preload, and what a hot reload will need.
//
// Requests load one at a time, in order, each in a staging (assets/staging.h). Gameplay sees only
// the moment at which a preload is announced, so that moment is all that a recording has to keep.
#pragma once

#include "world/schema.h"
#include "world/systems.h"

#include <gore/world.h>

extern const System loading_system;
extern const Field preload_fields[];

void background_loading_set_up(GoreWorld *world, const GoreWorldDef *def);
/// Waits for the load that is running, which reads strings that belong to the scripts.
void background_loading_stop(GoreWorld *world);

/// See gore_world_preload_in_background. `label` is the name in the event.
GoreResult background_preload(GoreWorld *world, const char *name, const char *label,
                              const GorePreloadDef *def);

/// Starts on whatever was made from a model that has been saved. True until that is loaded, or has
/// failed; a reload then takes no time over it. Always false in a world that loads in its frames.
bool background_reload_is_loading(GoreWorld *world);
/// Whether the above has been called since the last load.
bool background_reload_has_started(const GoreWorld *world);
