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

#endif
