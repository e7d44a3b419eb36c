// The workbench's way into bindings/workbench/commands.lua.
#pragma once

#include "bindings/vm/vm.h"

/// What the scripts remember, as text that the "recall" commands take: `gore.state`, the latest
/// choices, and the `data` of these actors. The caller frees it. Null on failure.
char *workbench_remember(GoreWorld *world, const GoreActorId *actors, int count);
/// Loads the latest file again, and raises no event.
GoreResult workbench_load_again(GoreWorld *world);
/// Ends the scene and every handler, and forgets the actors.
void workbench_silence_scripts(GoreWorld *world);
/// Null if no actor has that number.
Actor *workbench_actor(const GoreWorld *world, uint32_t number);
