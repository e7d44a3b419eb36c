#include "app/workbench/input_history.h"

#include "app/replay/inputs.h"

#include <stdlib.h>
#include <string.h>

/// Game seconds within which an input may kill: a grenade's throw and fuse, and some to spare.
static const double cause_window_seconds = 3;

static bool is_melee(const Entry *entry) {
    return entry->kind == ENTRY_SEND && entry->text && strcmp(entry->text, "input_melee") == 0;
}

static bool might_kill(const Entry *entry) {
    return entry->kind == ENTRY_TRIGGER || entry->kind == ENTRY_CONSOLE || is_melee(entry);
}

static void release(HistoryItem *item) {
    if (!item || --item->reference_count > 0) return;
    gore_snapshot_free(item->snapshot);
    free(item);
}

static void free_kill(RecordedKill *kill) {
    for (int i = 0; i < kill->item_count; i++) release(kill->items[i]);
    free((void *)kill->items);
    *kill = (RecordedKill){0};
}

static void drop_oldest(InputHistory *history, int count) {
    for (int i = 0; i < count; i++) release(history->items[i]);
    history->count -= count;
    memmove((void *)history->items, (void *)(history->items + count),
            (size_t)history->count * sizeof(HistoryItem *));
    history->first_with_snapshot = 0;
}

static void set_action(InputHistory *history, HistoryItem *action) {
    if (action) action->reference_count++;
    release(history->action);
    history->action = action;
}

void history_free(InputHistory *history) {
    set_action(history, NULL);
    drop_oldest(history, history->count);
    free_kill(&history->kill);
}

GoreSnapshot *history_prepare(GoreWorld *world, const Entry *entry) {
    if (entry->kind == ENTRY_TRIGGER && !gore_workbench_weapon_is_ready(world)) return NULL;
    return might_kill(entry) || entry->kind == ENTRY_SCENE ? gore_snapshot_take(world, NULL) : NULL;
}

/// Frees the snapshots that are too old to be the start of a kill.
static void drop_old_snapshots(InputHistory *history) {
    for (; history->first_with_snapshot < history->count; history->first_with_snapshot++) {
        HistoryItem *item = history->items[history->first_with_snapshot];
        if (history->clock - item->time <= cause_window_seconds) return;
        if (item->reference_count > 1 || item->entry.kind == ENTRY_SCENE) continue;
        gore_snapshot_free(item->snapshot);
        item->snapshot = NULL;
    }
}

/// Returns the snapshot to steer by after this tick, if one may be needed.
static GoreSnapshot *record_tick(InputHistory *history, GoreWorld *world) {
    if (gore_world_player_has_control(world))
        history->clock += gore_world_time(world) - history->game_time;
    history->game_time = gore_world_time(world);
    if (history->action && history->clock - history->action->time > cause_window_seconds)
        set_action(history, NULL);
    drop_old_snapshots(history);
    return history->action ? gore_snapshot_take(world, history->action->snapshot) : NULL;
}

static void make_room(InputHistory *history, const Entry *entry) {
    if (entry->kind == ENTRY_SCENE || entry_restores(entry)) {
        drop_oldest(history, history->count);
        set_action(history, NULL);
        history->attacker_has_killed = false;
    }
    if (history->count == HISTORY_CAPACITY) drop_oldest(history, HISTORY_CAPACITY / 2);
    // Frames may come faster than ticks, or in a pause.
    if (entry->kind != ENTRY_ATTACKER || history->count == 0) return;
    if (history->items[history->count - 1]->entry.kind == ENTRY_ATTACKER)
        release(history->items[--history->count]);
}

void history_add(InputHistory *history, GoreWorld *world, const Entry *entry,
                 GoreSnapshot *snapshot) {
    const char *text = entry->text ? entry->text : "";
    if (entry->kind == ENTRY_UPDATE) snapshot = record_tick(history, world);
    HistoryItem *item = malloc(sizeof *item + strlen(text) + 1);
    if (!item) {
        gore_snapshot_free(snapshot);
        return;
    }
    make_room(history, entry);
    if (entry_restores(entry)) history->game_time = gore_world_time(world);
    *item =
        (HistoryItem){1, *entry, snapshot, history->clock, gore_world_player_has_control(world)};
    item->entry.text = memcpy(item->text, text, strlen(text) + 1);
    history->items[history->count++] = item;
    if (snapshot && might_kill(entry)) set_action(history, item);
}

/// The weapon of a trigger that might have hit the victim; or null.
static const char *weapon_of(const HistoryItem *item, uint32_t victim, bool *is_gun) {
    bool fits = item->entry.kind == ENTRY_TRIGGER && item->snapshot &&
                gore_snapshot_holds(item->snapshot, victim);
    return fits ? gore_snapshot_weapon(item->snapshot, is_gun) : NULL;
}

static bool could_have_caused(const InputHistory *history, const HistoryItem *item,
                              const GoreEvent *death) {
    if (!might_kill(&item->entry) || !item->snapshot ||
        !gore_snapshot_holds(item->snapshot, death->actor_number))
        return false;
    if (item->entry.kind == ENTRY_CONSOLE) return true;
    if (death->actor_number == history->glory_victim) return is_melee(&item->entry);
    bool is_gun = false;
    const char *weapon = weapon_of(item, death->actor_number, &is_gun);
    bool was_hit = history->hit.victim == death->actor_number;
    return weapon && (was_hit ? strcmp(history->hit.weapon, weapon) == 0 : !is_gun);
}

/// The item that a repeat of this death starts from, or -1. A bullet comes from the latest trigger,
/// but any grenade that is still in the air may be the one.
static int find_cause(const InputHistory *history, const GoreEvent *death) {
    int cause = -1;
    for (int i = history->count - 1; i >= 0; i--) {
        const HistoryItem *item = history->items[i];
        if (history->clock - item->time > cause_window_seconds) break;
        bool is_gun = true;
        bool has_fuse = weapon_of(item, death->actor_number, &is_gun) && !is_gun;
        if (!could_have_caused(history, item, death) || (cause >= 0 && !has_fuse)) continue;
        cause = i;
        if (!has_fuse) break;
    }
    return cause;
}

static void record_kill(InputHistory *history, int first, const GoreEvent *death) {
    RecordedKill kill = {
        .items = (HistoryItem **)calloc((size_t)(history->count - first), sizeof(HistoryItem *)),
        .plays_scene = history->items[first]->entry.kind == ENTRY_SCENE,
        .victim = death->actor_number};
    if (!kill.items) return;
    for (int i = first; i < history->count; i++) {
        HistoryItem *item = kill.items[kill.item_count++] = history->items[i];
        item->reference_count++;
        kill.ticks += item->entry.kind == ENTRY_UPDATE;
        if (item->in_control) kill.decisive_tick = kill.ticks;
    }
    LastHit hit = history->hit.victim == death->actor_number ? history->hit : (LastHit){0};
    snprintf(kill.enemy, sizeof kill.enemy, "%s", death->enemy);
    snprintf(kill.part, sizeof kill.part, "%s", hit.part);
    snprintf(kill.cause, sizeof kill.cause, "%s",
             death->actor_number == history->glory_victim                          ? "glory kill"
             : hit.weapon[0] && history->items[first]->entry.kind != ENTRY_CONSOLE ? hit.weapon
                                                                                   : death->cause);
    free_kill(&history->kill);
    history->kill = kill;
}

void history_on_event(InputHistory *history, const GoreEvent *event) {
    if (event->type == GORE_EVENT_GLORY_KILL) history->glory_victim = event->actor_number;
    if (event->hit && event->hit->on_living) {
        history->hit.victim = event->actor_number;
        snprintf(history->hit.weapon, sizeof history->hit.weapon, "%s", event->hit->weapon);
        snprintf(history->hit.part, sizeof history->hit.part, "%s", event->hit->part);
    }
    if (event->type != GORE_EVENT_DEATH) return;
    int cause = find_cause(history, event);
    history->attacker_has_killed |= cause >= 0;
    bool holds_scene = history->count > 0 && history->items[0]->entry.kind == ENTRY_SCENE &&
                       history->items[0]->snapshot;
    if (cause < 0 && holds_scene && !history->attacker_has_killed) cause = 0;
    if (cause >= 0) record_kill(history, cause, event);
}
