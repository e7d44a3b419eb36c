#include "app/workbench/repeat.h"

#include <gore/internal/workbench.h>

#include <SDL.h>

enum {
    LEAD_TICKS = 30,  ///< Shown before the decisive moment.
    TAIL_TICKS = 180, ///< Shown after the death, and after control comes back.
    MAX_TAIL_TICKS = 60 * TICKS_PER_SECOND,
    SEEK_MILLISECONDS = 250, ///< The window is drawn at least this often during a long seek.
};
static const float start_delay_seconds =
    0.3f; ///< A kill that starts with the shot waits this long.

static bool gets_marker(GoreEventType type) {
    return type == GORE_EVENT_HIT || type == GORE_EVENT_DEATH || type == GORE_EVENT_SEVER ||
           type == GORE_EVENT_CUT || type == GORE_EVENT_GIB || type == GORE_EVENT_MELT ||
           type == GORE_EVENT_LAND || type == GORE_EVENT_EXPLOSION || type == GORE_EVENT_CUSTOM ||
           type == GORE_EVENT_GLORY_KILL || type == GORE_EVENT_BULLETCAM_START ||
           type == GORE_EVENT_MARKER || type == GORE_EVENT_SCRIPT_ERROR;
}

static void add_marker(Repeat *repeat, const GoreEvent *event) {
    bool is_other_actor = event->actor_number != 0 && event->actor_number != repeat->kill->victim;
    if (is_other_actor || !gets_marker(event->type) || repeat->marker_count == REPEAT_MAX_MARKERS)
        return;
    for (int i = repeat->marker_count - 1; i >= 0 && repeat->markers[i].tick == repeat->tick; i--) {
        if (repeat->markers[i].type == event->type && event->type != GORE_EVENT_MARKER) return;
    }
    Marker *marker = &repeat->markers[repeat->marker_count++];
    *marker = (Marker){.tick = repeat->tick, .type = event->type};
    SDL_strlcpy(marker->name, event->type == GORE_EVENT_MARKER ? event->label : event->name,
                sizeof marker->name);
}

static void read_events(Repeat *repeat, bool are_new) {
    for (const GoreEvent *event; (event = gore_world_next_event(repeat->inputs.world));) {
        if (!are_new) continue;
        if (event->type == GORE_EVENT_DEATH && event->actor_number == repeat->kill->victim)
            repeat->victim_died = true;
        add_marker(repeat, event);
        repeat->on_event(repeat->context, event);
    }
}

static void command_on_victim(const Repeat *repeat, const char *command, const char *more) {
    char argument[2 * REPEAT_NAME_CAPACITY];
    SDL_snprintf(argument, sizeof argument, "%u%s%s", repeat->kill->victim, more[0] ? " " : "",
                 more);
    gore_workbench_command(repeat->inputs.world, command, argument);
    gore_world_update(repeat->inputs.world, 0);
}

/// A substitute has another shape, so a gun is turned onto the part that was hit.
static bool needs_new_aim(const Repeat *repeat) {
    bool is_gun = false;
    gore_snapshot_weapon(repeat->kill->items[0]->snapshot, &is_gun);
    return repeat->enemy[0] && is_gun && repeat->kill->items[0]->entry.kind == ENTRY_TRIGGER;
}

bool repeat_is_forced_glory_kill(const Repeat *repeat) {
    return repeat->forces_glory_kill && repeat->kill->items[0]->entry.kind == ENTRY_TRIGGER;
}

static bool rewind_kill(Repeat *repeat) {
    const RecordedKill *kill = repeat->kill;
    GoreRepeatDef staging = {.script = repeat->script,
                             .plays_scene = kill->plays_scene,
                             .victim = kill->victim,
                             .enemy = repeat->enemy[0] ? repeat->enemy : NULL,
                             .weapon = repeat->weapon[0] ? repeat->weapon : NULL};
    repeat->tick = 0;
    repeat->next_item = kill->plays_scene;
    if (gore_snapshot_restore(kill->items[0]->snapshot, repeat->inputs.world, &staging) != GORE_OK)
        return false;
    if (needs_new_aim(repeat)) command_on_victim(repeat, "aim", kill->part);
    return true;
}

static bool is_wanted(const Repeat *repeat, const Entry *entry) {
    switch (entry->kind) {
    case ENTRY_ATTACKER:
        return gore_world_player_has_control(repeat->inputs.world) && !needs_new_aim(repeat);
    case ENTRY_WIELD:
        return !repeat->weapon[0];
    case ENTRY_SEND:
        return SDL_strcmp(entry->text, "input_skip") != 0;
    case ENTRY_LOAD:
    case ENTRY_RELOAD:
    case ENTRY_FORCE:
    case ENTRY_MODEL:
    case ENTRY_QUICK_SAVE:
        return false;
    default:
        return true;
    }
}

/// Applies the inputs of the coming tick, and returns its item; or null past the last.
static const HistoryItem *apply_inputs(Repeat *repeat) {
    const RecordedKill *kill = repeat->kill;
    if (repeat->tick == 0 && repeat_is_forced_glory_kill(repeat)) {
        command_on_victim(repeat, "glory_kill", "");
        repeat->next_item = kill->item_count;
    }
    while (repeat->next_item < kill->item_count) {
        const HistoryItem *item = kill->items[repeat->next_item++];
        if (item->entry.kind == ENTRY_UPDATE) return item;
        if (is_wanted(repeat, &item->entry)) inputs_apply(&repeat->inputs, item->entry);
    }
    gore_world_set_time_scale(repeat->inputs.world, 1);
    return NULL;
}

static void play_tick(Repeat *repeat) {
    GoreWorld *world = repeat->inputs.world;
    const HistoryItem *item = apply_inputs(repeat);
    gore_world_tick(world);
    if (item && item->snapshot && !repeat->kill->plays_scene)
        gore_snapshot_restore_motion(item->snapshot, world);
    bool is_new = ++repeat->tick > repeat->furthest_tick, had_died = repeat->victim_died;
    read_events(repeat, is_new);
    if (is_new) repeat->furthest_tick = repeat->tick;
    bool goes_on = had_died != repeat->victim_died || !gore_world_player_has_control(world);
    if (goes_on && repeat->tick < repeat->kill->ticks + MAX_TAIL_TICKS)
        repeat->length = SDL_max(repeat->length, repeat->tick + TAIL_TICKS);
}

static void go_to_start(Repeat *repeat) {
    repeat->position = SDL_max(repeat->kill->decisive_tick - LEAD_TICKS, 0);
    repeat->delay = repeat->kill->decisive_tick < LEAD_TICKS ? start_delay_seconds : 0;
    repeat->paused = false;
}

bool repeat_start(Repeat *repeat, const RecordedKill *kill, bool keeps_position) {
    keeps_position &= repeat->kill == kill && repeat->paused && repeat->position < repeat->length;
    repeat->kill = kill;
    repeat->furthest_tick = repeat->marker_count = 0;
    repeat->victim_died = false;
    gore_workbench_command(repeat->inputs.world, "forget_decisions", NULL);
    if (!keeps_position) {
        go_to_start(repeat);
        repeat->length = kill->ticks + TAIL_TICKS;
    }
    if (rewind_kill(repeat)) return true;
    repeat_stop(repeat);
    return false;
}

void repeat_stop(Repeat *repeat) {
    repeat->kill = NULL;
    repeat->enemy[0] = repeat->weapon[0] = '\0';
}

void repeat_update(Repeat *repeat, float seconds) {
    bool has_caught_up = repeat->tick == (int)SDL_ceil(repeat->position);
    if (has_caught_up && !repeat->paused) {
        float played = SDL_max(seconds - repeat->delay, 0);
        repeat->delay = SDL_max(repeat->delay - seconds, 0);
        repeat->position += played * repeat->speed * TICKS_PER_SECOND;
    }
    if (repeat->position >= repeat->length) repeat_seek(repeat, repeat->length);
    int wanted = (int)SDL_ceil(repeat->position);
    if (wanted < repeat->tick && !rewind_kill(repeat)) {
        repeat_stop(repeat);
        return;
    }
    Uint64 deadline = SDL_GetTicks64() + SEEK_MILLISECONDS;
    while (repeat->tick < wanted && SDL_GetTicks64() < deadline) play_tick(repeat);
    // What was skipped or scrubbed through is not heard.
    while ((!has_caught_up || repeat->paused) && gore_world_next_cue(repeat->inputs.world))
        continue;
    gore_workbench_set_interpolation(repeat->inputs.world, 1 - (float)(wanted - repeat->position));
}

void repeat_seek(Repeat *repeat, double tick) {
    repeat->position = SDL_clamp(SDL_round(tick), 0, repeat->length);
    repeat->paused = true;
    repeat->delay = 0;
}

void repeat_toggle_pause(Repeat *repeat) {
    repeat->paused = !repeat->paused;
    if (!repeat->paused && repeat->position >= repeat->length) go_to_start(repeat);
}

bool repeat_apply(Repeat *repeat, Entry entry) {
    bool applied = inputs_apply(&repeat->inputs, entry) == GORE_OK;
    if (applied && repeat->kill) {
        gore_world_update(repeat->inputs.world, 0);
        read_events(repeat, true);
    }
    return applied;
}
