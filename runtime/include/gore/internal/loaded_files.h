/// What recordings need to know of a world's scripts. This header is not installed, and may change.
#ifndef GORE_INTERNAL_LOADED_FILES_H
#define GORE_INTERNAL_LOADED_FILES_H

#include <gore/world.h>

/// The path of a script, model or sound that the world has read, or null past the last. `*place`
/// starts at 0 after each load, and is moved on; files that are first used later go on the end.
const char *gore_workbench_next_file(const GoreWorld *world, uint32_t *place);
/// A hash of a file's bytes, or 0 if it cannot be read.
uint64_t gore_workbench_hash_file(const char *path);
/// Pass one result as `seed` to chain several texts.
uint64_t gore_workbench_hash_text(const char *text, uint64_t seed);
/// Does what gore_world_watch does on a save, whether or not there has been one.
void gore_workbench_reload(GoreWorld *world);
/// Loads saved models in the background, as gore_world_watch does, but reloads nothing. Call it
/// with true after a save, and then with false until it gives false.
bool gore_workbench_refresh_models(GoreWorld *world, bool after_a_save);

/// From now on, a preload in the background raises its event only at the call below, which makes
/// that moment an input.
void gore_workbench_hold_preloads(GoreWorld *world);
/// Whether the oldest could be announced without waiting for another thread.
bool gore_workbench_preload_is_ready(GoreWorld *world);
/// Finishes loading the oldest if need be, and raises its event.
GoreResult gore_workbench_announce_preload(GoreWorld *world);

#endif
