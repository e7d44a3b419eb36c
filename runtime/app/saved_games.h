// Saved games as files. Each function prints the reason when it fails.
#pragma once

#include "app/options.h"

#include <gore/gore.h>

/// Starts the scene: in the world that --restore names, or else in an empty one.
bool start_scene(GoreWorld *world, const Options *options);
/// Saves the world if --save names a file.
bool save_if_asked(GoreWorld *world, const Options *options);
bool write_save(const char *path, const void *bytes, size_t size);
/// Prints each line of a restore's losses as a warning.
void print_losses(const char *losses);
