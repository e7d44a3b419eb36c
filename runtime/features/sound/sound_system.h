// What the bindings need of a world's sounds.
#pragma once

#include "effects/sound_bank.h"
#include "world/schema.h"
#include "world/systems.h"

extern const Field cue_fields[];

/// Adds a sound to the load that is under way. False if memory ran out.
bool world_declare_sound(GoreWorld *world, Sound sound);

extern const System sound_system;
