// Any bytes as a saved world and as a saved actor.
#pragma once

#include "base/text.h"
#include "tests/support/worlds/saved_world.h"

/// Fails the test unless each restore is refused with a message, or leaves a world that plays,
/// draws finite poses and can be saved again. Returns whether either was taken.
bool fuzz_save(GoreWorld *world, const uint8_t *bytes, size_t size);

/// Changes `size` bytes within `capacity`, and returns how many there are then.
typedef size_t Mutator(uint8_t *bytes, size_t size, size_t capacity, void *context);

/// Changes a save's sections and packs them again, so that its checksum lets them through to the
/// readers. False if `bytes` are no save.
bool mutate_save(const uint8_t *bytes, size_t size, Mutator *mutate, void *context, Text *mutated);
