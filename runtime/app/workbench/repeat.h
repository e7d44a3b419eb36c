// Plays a take in a world of its own, while the game waits. Going back plays it again from the
// start, which comes out the same every time.
#pragma once

#include "app/replay/inputs.h"
#include "app/workbench/input_history.h"

enum { REPEAT_MOST_MARKS = 64, REPEAT_NAME_CAPACITY = 64 };

/// An event, for the timeline.
typedef struct Mark {
    int tick;
    GoreEventType type;
    char name[24];
} Mark;

typedef struct Repeat {
    Inputs inputs; ///< Holds its world.
    GoreScriptDef script;
    /// Hears each event once, however often its tick is played.
    void (*notice)(void *context, const GoreEvent *event);
    void *context;

    const Take *take;                                               ///< Null unless one is playing.
    char enemy[REPEAT_NAME_CAPACITY], weapon[REPEAT_NAME_CAPACITY]; ///< Stand-ins, or empty.
    bool forces_glory_kill;
    int next_cue;
    int tick, furthest_tick, length;
    double position; ///< In ticks: where it should be. It may take a few frames to get there.
    float hold;      ///< Seconds for which the first frame still stands.
    float speed;
    bool paused, victim_died;
    Mark marks[REPEAT_MOST_MARKS];
    int mark_count;
} Repeat;

/// Plays the take with the scripts as they are now on disk. Paused in the middle of the same take,
/// it comes back to that moment if `keeps_place`. On failure, the reason is its world's error.
bool repeat_start(Repeat *repeat, const Take *take, bool keeps_place);
void repeat_stop(Repeat *repeat);
void repeat_update(Repeat *repeat, float seconds);
/// Whether a forced glory kill plays in place of the take's shot.
bool repeat_is_forced_glory_kill(const Repeat *repeat);
/// Pauses at that tick.
void repeat_seek(Repeat *repeat, double tick);
/// At the end, it plays from the start.
void repeat_toggle_pause(Repeat *repeat);
/// Gives its world an input, whose effects last until it goes back.
bool repeat_give(Repeat *repeat, Entry entry);
