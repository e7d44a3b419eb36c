// The one way in which `gore play` and `gore replay` change a world, so that the two cannot differ.
#pragma once

#include "app/options.h"
#include "app/replay/recording.h"

#include <gore/gore.h>

enum { TICKS_PER_SECOND = 60 };

typedef struct Inputs {
    GoreWorld *world;
    bool fired;       ///< What came of the latest trigger.
    uint64_t digest;  ///< Of the events so far.
    char *quick_save; ///< Null until there is one. The owner of the inputs frees it.
    size_t quick_save_size;
    const char *losses; ///< Of the latest restore.

    FILE *file; ///< Null unless they are being recorded.
    const char *path;
    uint64_t checked_digest;
    uint32_t file_cursor;
} Inputs;

/// The scene of a script that has none.
#define PLAY_FALLBACK_SCENE "scenes.arena"

/// Applies an input, and records it if it succeeds.
GoreResult inputs_apply(Inputs *inputs, Entry entry);
/// Records what has been done to the world already.
void inputs_record(Inputs *inputs, Entry entry);
/// As gore_world_next_event. A recording gets the digest whenever the events have all been read.
const GoreEvent *inputs_next_event(Inputs *inputs);

/// These print the reason when they fail.
bool inputs_start_recording(Inputs *inputs, const char *path, const Options *options);
bool inputs_stop_recording(Inputs *inputs);

Entry attacker_entry(const GoreAttackerDef *attacker);
/// Whether an input's text is a path.
bool entry_names_file(const Entry *entry);
/// Whether an input replaces the world with a saved one.
bool entry_restores(const Entry *entry);

/// A hash of the app's executable; or 0 on a system that does not say where its file is.
uint64_t app_hash(void);
