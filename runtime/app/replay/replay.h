// Plays a recording into a new world, and says on stderr where things differ from when it was made.
#pragma once

#include "app/replay/inputs.h"

typedef struct Replay {
    const Options *options;
    char *bytes;
    RecordingReader reader;
    Inputs inputs; ///< Holds the world.
    bool prints_events;
    double seconds; ///< Of play so far, as the clock on the wall had it.
    double length;  ///< Of all of it.
    bool ended, diverged;
} Replay;

/// Whether the file starts as a recording does.
bool file_is_recording(const char *path);
/// Opens the options' file and checks all its lines. Close a replay even if this fails.
bool replay_open(Replay *replay, const Options *options);
/// Plays on until `seconds`, or to the end.
void replay_until(Replay *replay, double seconds);
void replay_close(Replay *replay);
