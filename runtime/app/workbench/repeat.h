// Plays a recorded kill in a world of its own, while the game waits. Going back plays it again from
// the start, which comes out the same every time.
#pragma once

#include "app/replay/inputs.h"
#include "app/workbench/input_history.h"

enum { REPEAT_MAX_MARKERS = 64, REPEAT_NAME_CAPACITY = 64 };

/// An event, for the timeline.
typedef struct Marker {
    int tick;
    GoreEventType type;
    char name[24];
} Marker;

typedef struct Repeat {
    Inputs inputs; ///< Holds its world.
    GoreScriptDef script;
    /// Called for each event once, however often its tick is played.
    void (*on_event)(void *context, const GoreEvent *event);
    void *context;

    const RecordedKill *kill;                                       ///< Null unless one is playing.
    char enemy[REPEAT_NAME_CAPACITY], weapon[REPEAT_NAME_CAPACITY]; ///< Substitutes, or empty.
    bool forces_glory_kill;
    int next_item;
    int tick, furthest_tick, length;
    double position; ///< In ticks: where it should be. It may take a few frames to get there.
    float delay;     ///< Seconds for which the first frame still stands.
    float speed;
    bool paused, victim_died;
    Marker markers[REPEAT_MAX_MARKERS];
    int marker_count;
} Repeat;

/// Plays the kill with the scripts as they are now on disk. Paused in the middle of the same kill,
/// it comes back to that moment if `keeps_position`. On failure, the reason is its world's error.
bool repeat_start(Repeat *repeat, const RecordedKill *kill, bool keeps_position);
void repeat_stop(Repeat *repeat);
void repeat_update(Repeat *repeat, float seconds);
/// Whether a forced glory kill plays in place of the recorded shot.
bool repeat_is_forced_glory_kill(const Repeat *repeat);
/// Pauses at that tick.
void repeat_seek(Repeat *repeat, double tick);
/// At the end, it plays from the start.
void repeat_toggle_pause(Repeat *repeat);
/// Applies an input to its world, whose effects last until it goes back.
bool repeat_apply(Repeat *repeat, Entry entry);
