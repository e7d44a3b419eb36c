// Saving and restoring, as a host does it.
#pragma once

#include "tests/support/worlds/host_world.h"

typedef struct Save {
    unsigned char *bytes; ///< The caller frees them.
    size_t size;
} Save;

Save save_world(GoreWorld *world);
Save save_actor(GoreWorld *world, GoreActorId actor);
Save save_read(const char *path);
/// Expects nothing to be lost.
void restore_world(GoreWorld *world, Save save);

/// A world that has loaded tests/lua/saved_scene.lua. `def` may be null.
GoreWorld *saved_scene_open(const GoreWorldDef *def);
/// The greatest distance between any vertex that one world draws and its twin in the other. Both
/// must draw the same meshes, with the same wounds and stains.
float drawn_difference(GoreWorld *a, GoreWorld *b);
