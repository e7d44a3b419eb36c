// The script hooks that put the runtime's events and questions to the scripts; see world/scripts.h.
#pragma once

#include "bindings/api/api.h"

// event_handlers.c

bool scripts_start_scene(Scripts *scripts, bool restored, Error *error);
bool scripts_scene_is_running(const Scripts *scripts);
void scripts_run(Scripts *scripts);
void scripts_stop(Scripts *scripts);
/// Ends the handlers that the actor owns, as its removal would.
void scripts_cancel_handlers(Scripts *scripts, Handle actor);

// script_saving.c

bool scripts_save(Scripts *scripts, Snapshot *snapshot, Error *error);
void scripts_restore(Scripts *scripts, Snapshot *snapshot);

// damage_rules.c. The context is a world's Scripts.

float scripts_weigh(void *context, const Actor *actor, const GoreHit *hit);
Thresholds scripts_thresholds(void *context, const Actor *actor, int part, const char *damage_type);
float scripts_cut_depth(void *context, const Actor *actor, const GoreHit *hit, float bite);
