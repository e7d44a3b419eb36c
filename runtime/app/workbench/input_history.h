// The last minute of play, from which the latest kill is copied so that it can be repeated.
#pragma once

#include "app/replay/recording.h"

#include <gore/gore.h>
#include <gore/internal/snapshot.h>

/// One input, or one tick. The history and a recorded kill share it.
typedef struct HistoryItem {
    int reference_count;
    Entry entry; ///< An update stands for exactly one tick.
    /// The world before an input that might kill or a scene's start, and after each tick that
    /// follows one. Otherwise null.
    GoreSnapshot *snapshot;
    double time; ///< On the history's clock.
    bool in_control;
    char text[];
} HistoryItem;

typedef struct RecordedKill {
    HistoryItem **items; ///< The first has a snapshot to start from.
    int item_count;
    bool plays_scene;  ///< No input made the kill, so the scene plays from its start.
    int ticks;         ///< Until the death.
    int decisive_tick; ///< Until the death, or the cam or the glory kill that led to it.
    uint32_t victim;
    char enemy[64], part[64], cause[64];
} RecordedKill;

/// Who was hit, where and with what.
typedef struct LastHit {
    uint32_t victim;
    char weapon[64], part[64];
} LastHit;

enum { HISTORY_CAPACITY = 3 * 60 * 60 };

typedef struct InputHistory {
    HistoryItem *items[HISTORY_CAPACITY];
    int count, first_with_snapshot;
    double clock;        ///< Game seconds for which the attacker has had control.
    double game_time;    ///< At the latest tick.
    HistoryItem *action; ///< The latest input that might kill, while it still might.
    uint32_t glory_victim;
    LastHit hit; ///< The latest on the living: its handler may kill with no further hit.
    bool attacker_has_killed; ///< In this scene. The scene's own kills then no longer count.
    RecordedKill kill;        ///< Has no cues before the first kill.
} InputHistory;

/// Call it before an input is applied, and pass what it returns to `history_add`.
GoreSnapshot *history_prepare(GoreWorld *world, const Entry *entry);
/// Takes over `snapshot`. An update must have made exactly one tick.
void history_add(InputHistory *history, GoreWorld *world, const Entry *entry,
                 GoreSnapshot *snapshot);
void history_on_event(InputHistory *history, const GoreEvent *event);
/// Before the world is destroyed.
void history_free(InputHistory *history);
