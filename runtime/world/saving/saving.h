// Saving and restoring, as sections with no envelope; see gore/save.h and save_file.h.
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "body/actor.h"

/// Saves `actor` and its pieces, or with null the whole world. `focus` is null, or as in Snapshot.
/// The caller frees `sections`.
bool world_save_sections(GoreWorld *world, Actor *actor, const Vec3 *focus, Text *sections,
                         Error *error);
/// These two replace the contents of `losses`. On failure, nothing else has changed.
bool world_restore_sections(GoreWorld *world, const void *sections, size_t size, Text *losses,
                            Error *error);
/// Restores in place of `replaced`, or with null as a new actor. Null on failure.
Actor *actor_restore_sections(GoreWorld *world, const void *sections, size_t size, Actor *replaced,
                              Text *losses, Error *error);
