// The workbench's way into bindings/workbench/commands.lua.
#pragma once

#include "bindings/api/api.h"

/// Script hooks; see world/scripts.h.
char *scripts_save_state(Scripts *scripts, const GoreActorId *actors, int count);
void scripts_restore_state(Scripts *scripts, const char *text, bool globals);
/// Loads the latest file again, and raises no event.
GoreResult workbench_load_again(GoreWorld *world);
