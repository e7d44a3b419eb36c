// The last minute of play, from which each kill is cut as a take that can be played again.
#pragma once

#include "app/replay/recording.h"

#include <gore/gore.h>
#include <gore/internal/snapshot.h>

/// One input, or one tick. The tape and a take share it.
typedef struct Cue {
    int holders;
    Entry entry; ///< An update stands for exactly one tick.
    /// The world before an input that might kill or a scene's start, and after each tick that
    /// follows one. Otherwise null.
    GoreSnapshot *snapshot;
    double time; ///< On the tape's clock.
    bool in_control;
    char text[];
} Cue;

typedef struct Take {
    Cue **cues; ///< The first has a snapshot to start from.
    int cue_count;
    bool plays_scene;  ///< No input made the kill, so the scene plays from its start.
    int ticks;         ///< Until the death.
    int decisive_tick; ///< Until the death, or the cam or the glory kill that led to it.
    uint32_t victim;
    char enemy[64], part[64], means[64];
} Take;

/// Who was hit, where and with what.
typedef struct TapedHit {
    uint32_t victim;
    char weapon[64], part[64];
} TapedHit;

enum { TAPE_CAPACITY = 3 * 60 * 60 };

typedef struct Tape {
    Cue *cues[TAPE_CAPACITY];
    int count, first_with_snapshot;
    double clock;     ///< Game seconds for which the player has had control.
    double game_time; ///< At the latest tick.
    Cue *action;      ///< The latest input that might kill, while it still might.
    uint32_t glory_victim;
    TapedHit hit;           ///< The latest on the living: its handler may kill with no further hit.
    bool player_has_killed; ///< In this scene. The scene's own kills then no longer count.
    Take take;              ///< Has no cues before the first kill.
} Tape;

/// Call it before an input is given, and pass what it returns to `tape_add`.
GoreSnapshot *tape_prepare(GoreWorld *world, const Entry *entry);
/// Takes over `snapshot`. An update must have made exactly one tick.
void tape_add(Tape *tape, GoreWorld *world, const Entry *entry, GoreSnapshot *snapshot);
void tape_notice(Tape *tape, const GoreEvent *event);
/// Before the world is destroyed.
void tape_free(Tape *tape);
