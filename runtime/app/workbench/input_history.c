#include "app/workbench/input_history.h"

#include <stdlib.h>
#include <string.h>

/// Game seconds within which an input may kill: a grenade's throw and fuse, and some to spare.
static const double reach_seconds = 3;

static bool is_melee(const Entry *entry) {
    return entry->kind == ENTRY_SEND && entry->text && strcmp(entry->text, "input_melee") == 0;
}

static bool might_kill(const Entry *entry) {
    return entry->kind == ENTRY_TRIGGER || entry->kind == ENTRY_CONSOLE || is_melee(entry);
}

static void release(Cue *cue) {
    if (!cue || --cue->holders > 0) return;
    gore_snapshot_free(cue->snapshot);
    free(cue);
}

static void drop_take(Take *take) {
    for (int i = 0; i < take->cue_count; i++) release(take->cues[i]);
    free((void *)take->cues);
    *take = (Take){0};
}

static void drop_oldest(Tape *tape, int count) {
    for (int i = 0; i < count; i++) release(tape->cues[i]);
    tape->count -= count;
    memmove((void *)tape->cues, (void *)(tape->cues + count), (size_t)tape->count * sizeof(Cue *));
    tape->first_with_snapshot = 0;
}

static void set_action(Tape *tape, Cue *action) {
    if (action) action->holders++;
    release(tape->action);
    tape->action = action;
}

void tape_free(Tape *tape) {
    set_action(tape, NULL);
    drop_oldest(tape, tape->count);
    drop_take(&tape->take);
}

GoreSnapshot *tape_prepare(GoreWorld *world, const Entry *entry) {
    return might_kill(entry) || entry->kind == ENTRY_SCENE ? gore_snapshot_take(world, NULL) : NULL;
}

/// No take can need these any more.
static void drop_old_snapshots(Tape *tape) {
    for (; tape->first_with_snapshot < tape->count; tape->first_with_snapshot++) {
        Cue *cue = tape->cues[tape->first_with_snapshot];
        if (tape->clock - cue->time <= reach_seconds) return;
        if (cue->holders > 1 || cue->entry.kind == ENTRY_SCENE) continue;
        gore_snapshot_free(cue->snapshot);
        cue->snapshot = NULL;
    }
}

/// Returns the snapshot to steer by after this tick, if one may be needed.
static GoreSnapshot *pass_tick(Tape *tape, GoreWorld *world) {
    if (gore_world_player_has_control(world))
        tape->clock += gore_world_time(world) - tape->game_time;
    tape->game_time = gore_world_time(world);
    if (tape->action && tape->clock - tape->action->time > reach_seconds) set_action(tape, NULL);
    drop_old_snapshots(tape);
    return tape->action ? gore_snapshot_take(world, tape->action->snapshot) : NULL;
}

static void make_room(Tape *tape, const Entry *entry) {
    if (entry->kind == ENTRY_SCENE) {
        drop_oldest(tape, tape->count);
        set_action(tape, NULL);
        tape->player_has_killed = false;
    }
    if (tape->count == TAPE_CAPACITY) drop_oldest(tape, TAPE_CAPACITY / 2);
    // Frames may come faster than ticks, or in a pause.
    if (entry->kind != ENTRY_ATTACKER || tape->count == 0) return;
    if (tape->cues[tape->count - 1]->entry.kind == ENTRY_ATTACKER)
        release(tape->cues[--tape->count]);
}

void tape_add(Tape *tape, GoreWorld *world, const Entry *entry, GoreSnapshot *snapshot) {
    const char *text = entry->text ? entry->text : "";
    if (entry->kind == ENTRY_UPDATE) snapshot = pass_tick(tape, world);
    Cue *cue = malloc(sizeof *cue + strlen(text) + 1);
    if (!cue) {
        gore_snapshot_free(snapshot);
        return;
    }
    make_room(tape, entry);
    *cue = (Cue){1, *entry, snapshot, tape->clock, gore_world_player_has_control(world)};
    cue->entry.text = memcpy(cue->text, text, strlen(text) + 1);
    tape->cues[tape->count++] = cue;
    if (snapshot && might_kill(entry)) set_action(tape, cue);
}

/// The weapon of a trigger that might have hit the victim; or null.
static const char *weapon_of(const Cue *cue, uint32_t victim, bool *is_gun) {
    bool fits = cue->entry.kind == ENTRY_TRIGGER && cue->snapshot &&
                gore_snapshot_holds(cue->snapshot, victim);
    return fits ? gore_snapshot_weapon(cue->snapshot, is_gun) : NULL;
}

static bool explains(const Tape *tape, const Cue *cue, const GoreEvent *death) {
    if (!might_kill(&cue->entry) || !cue->snapshot ||
        !gore_snapshot_holds(cue->snapshot, death->actor_number))
        return false;
    if (cue->entry.kind == ENTRY_CONSOLE) return true;
    if (death->actor_number == tape->glory_victim) return is_melee(&cue->entry);
    bool is_gun = false;
    const char *weapon = weapon_of(cue, death->actor_number, &is_gun);
    bool was_hit = tape->hit.victim == death->actor_number;
    return weapon && (was_hit ? strcmp(tape->hit.weapon, weapon) == 0 : !is_gun);
}

/// The cue that a take of this death starts from, or -1. A bullet comes from the latest trigger,
/// but any grenade that is still in the air may be the one.
static int find_cause(const Tape *tape, const GoreEvent *death) {
    int cause = -1;
    for (int i = tape->count - 1; i >= 0; i--) {
        const Cue *cue = tape->cues[i];
        if (tape->clock - cue->time > reach_seconds) break;
        bool is_gun = true;
        bool lingers = weapon_of(cue, death->actor_number, &is_gun) && !is_gun;
        if (!explains(tape, cue, death) || (cause >= 0 && !lingers)) continue;
        cause = i;
        if (!lingers) break;
    }
    return cause;
}

static void cut_take(Tape *tape, int first, const GoreEvent *death) {
    Take take = {.cues = (Cue **)calloc((size_t)(tape->count - first), sizeof(Cue *)),
                 .plays_scene = tape->cues[first]->entry.kind == ENTRY_SCENE,
                 .victim = death->actor_number};
    if (!take.cues) return;
    for (int i = first; i < tape->count; i++) {
        Cue *cue = take.cues[take.cue_count++] = tape->cues[i];
        cue->holders++;
        take.ticks += cue->entry.kind == ENTRY_UPDATE;
        if (cue->in_control) take.decisive_tick = take.ticks;
    }
    TapedHit hit = tape->hit.victim == death->actor_number ? tape->hit : (TapedHit){0};
    snprintf(take.enemy, sizeof take.enemy, "%s", death->enemy);
    snprintf(take.part, sizeof take.part, "%s", hit.part);
    snprintf(take.means, sizeof take.means, "%s",
             death->actor_number == tape->glory_victim                         ? "glory kill"
             : hit.weapon[0] && tape->cues[first]->entry.kind != ENTRY_CONSOLE ? hit.weapon
                                                                               : death->cause);
    drop_take(&tape->take);
    tape->take = take;
}

void tape_notice(Tape *tape, const GoreEvent *event) {
    if (event->type == GORE_EVENT_GLORY_KILL) tape->glory_victim = event->actor_number;
    if (event->hit && event->hit->on_living) {
        tape->hit.victim = event->actor_number;
        snprintf(tape->hit.weapon, sizeof tape->hit.weapon, "%s", event->hit->weapon);
        snprintf(tape->hit.part, sizeof tape->hit.part, "%s", event->hit->part);
    }
    if (event->type != GORE_EVENT_DEATH) return;
    int cause = find_cause(tape, event);
    tape->player_has_killed |= cause >= 0;
    bool holds_scene =
        tape->count > 0 && tape->cues[0]->entry.kind == ENTRY_SCENE && tape->cues[0]->snapshot;
    if (cause < 0 && holds_scene && !tape->player_has_killed) cause = 0;
    if (cause >= 0) cut_take(tape, cause, event);
}
