#include "app/workbench/repeat.h"

#include <gore/internal/workbench.h>

#include <SDL.h>

enum {
    LEAD_TICKS = 30,  ///< Shown before the decisive moment.
    TAIL_TICKS = 180, ///< Shown after the death, and after control comes back.
    LONGEST_TAIL_TICKS = 60 * TICKS_IN_A_SECOND,
    SEEK_MILLISECONDS = 250, ///< The window is drawn at least this often during a long seek.
};
static const float opening_seconds = 0.3f; ///< A take that starts with the shot waits this long.

static bool is_marked(GoreEventType type) {
    return type == GORE_EVENT_HIT || type == GORE_EVENT_DEATH || type == GORE_EVENT_SEVER ||
           type == GORE_EVENT_CUT || type == GORE_EVENT_GIB || type == GORE_EVENT_MELT ||
           type == GORE_EVENT_LAND || type == GORE_EVENT_EXPLOSION || type == GORE_EVENT_CUSTOM ||
           type == GORE_EVENT_GLORY_KILL || type == GORE_EVENT_BULLETCAM_START ||
           type == GORE_EVENT_SCRIPT_ERROR;
}

static void add_mark(Repeat *repeat, const GoreEvent *event) {
    bool is_anothers = event->actor_number != 0 && event->actor_number != repeat->take->victim;
    if (is_anothers || !is_marked(event->type) || repeat->mark_count == REPEAT_MOST_MARKS) return;
    for (int i = repeat->mark_count - 1; i >= 0 && repeat->marks[i].tick == repeat->tick; i--) {
        if (repeat->marks[i].type == event->type) return;
    }
    Mark *mark = &repeat->marks[repeat->mark_count++];
    *mark = (Mark){.tick = repeat->tick, .type = event->type};
    SDL_strlcpy(mark->name, event->name, sizeof mark->name);
}

static void read_events(Repeat *repeat, bool are_new) {
    for (const GoreEvent *event; (event = gore_world_next_event(repeat->inputs.world));) {
        if (!are_new) continue;
        if (event->type == GORE_EVENT_DEATH && event->actor_number == repeat->take->victim)
            repeat->victim_died = true;
        add_mark(repeat, event);
        repeat->notice(repeat->context, event);
    }
}

static void command_on_victim(const Repeat *repeat, const char *command, const char *more) {
    char argument[2 * REPEAT_NAME_CAPACITY];
    SDL_snprintf(argument, sizeof argument, "%u%s%s", repeat->take->victim, more[0] ? " " : "",
                 more);
    gore_workbench_command(repeat->inputs.world, command, argument);
    gore_world_update(repeat->inputs.world, 0);
}

/// A stand-in has another shape, so a gun is turned onto the part that was hit.
static bool takes_new_aim(const Repeat *repeat) {
    bool is_gun = false;
    gore_snapshot_weapon(repeat->take->cues[0]->snapshot, &is_gun);
    return repeat->enemy[0] && is_gun && repeat->take->cues[0]->entry.kind == ENTRY_TRIGGER;
}

bool repeat_is_forced_glory_kill(const Repeat *repeat) {
    return repeat->forces_glory_kill && repeat->take->cues[0]->entry.kind == ENTRY_TRIGGER;
}

static bool rewind_take(Repeat *repeat) {
    const Take *take = repeat->take;
    GoreRestoreDef staging = {.script = repeat->script,
                              .plays_scene = take->plays_scene,
                              .victim = take->victim,
                              .enemy = repeat->enemy[0] ? repeat->enemy : NULL,
                              .weapon = repeat->weapon[0] ? repeat->weapon : NULL};
    repeat->tick = 0;
    repeat->next_cue = take->plays_scene;
    if (gore_snapshot_restore(take->cues[0]->snapshot, repeat->inputs.world, &staging) != GORE_OK)
        return false;
    if (takes_new_aim(repeat)) command_on_victim(repeat, "aim", take->part);
    return true;
}

static bool is_wanted(const Repeat *repeat, const Entry *entry) {
    switch (entry->kind) {
    case ENTRY_ATTACKER:
        return gore_world_player_has_control(repeat->inputs.world) && !takes_new_aim(repeat);
    case ENTRY_WIELD:
        return !repeat->weapon[0];
    case ENTRY_SEND:
        return SDL_strcmp(entry->text, "input_skip") != 0;
    case ENTRY_LOAD:
    case ENTRY_RELOAD:
    case ENTRY_FORCE:
    case ENTRY_MODEL:
        return false;
    default:
        return true;
    }
}

/// Gives the inputs of the coming tick, and returns its cue; or null past the last.
static const Cue *give_inputs(Repeat *repeat) {
    const Take *take = repeat->take;
    if (repeat->tick == 0 && repeat_is_forced_glory_kill(repeat)) {
        command_on_victim(repeat, "glory_kill", "");
        repeat->next_cue = take->cue_count;
    }
    while (repeat->next_cue < take->cue_count) {
        const Cue *cue = take->cues[repeat->next_cue++];
        if (cue->entry.kind == ENTRY_UPDATE) return cue;
        if (is_wanted(repeat, &cue->entry)) inputs_give(&repeat->inputs, cue->entry);
    }
    gore_world_set_time_scale(repeat->inputs.world, 1);
    return NULL;
}

static void play_tick(Repeat *repeat) {
    GoreWorld *world = repeat->inputs.world;
    const Cue *cue = give_inputs(repeat);
    gore_world_tick(world);
    if (cue && cue->snapshot && !repeat->take->plays_scene)
        gore_snapshot_restore_motion(cue->snapshot, world);
    bool is_new = ++repeat->tick > repeat->furthest_tick, had_died = repeat->victim_died;
    read_events(repeat, is_new);
    if (is_new) repeat->furthest_tick = repeat->tick;
    bool goes_on = had_died != repeat->victim_died || !gore_world_player_has_control(world);
    if (goes_on && repeat->tick < repeat->take->ticks + LONGEST_TAIL_TICKS)
        repeat->length = SDL_max(repeat->length, repeat->tick + TAIL_TICKS);
}

static void go_to_opening(Repeat *repeat) {
    repeat->position = SDL_max(repeat->take->decisive_tick - LEAD_TICKS, 0);
    repeat->hold = repeat->take->decisive_tick < LEAD_TICKS ? opening_seconds : 0;
    repeat->paused = false;
}

bool repeat_start(Repeat *repeat, const Take *take, bool keeps_place) {
    keeps_place &= repeat->take == take && repeat->paused && repeat->position < repeat->length;
    repeat->take = take;
    repeat->furthest_tick = repeat->mark_count = 0;
    repeat->victim_died = false;
    gore_workbench_command(repeat->inputs.world, "forget_decisions", NULL);
    if (!keeps_place) {
        go_to_opening(repeat);
        repeat->length = take->ticks + TAIL_TICKS;
    }
    if (rewind_take(repeat)) return true;
    repeat_stop(repeat);
    return false;
}

void repeat_stop(Repeat *repeat) {
    repeat->take = NULL;
    repeat->enemy[0] = repeat->weapon[0] = '\0';
}

void repeat_update(Repeat *repeat, float seconds) {
    bool is_there = repeat->tick == (int)SDL_ceil(repeat->position);
    if (is_there && !repeat->paused) {
        float played = SDL_max(seconds - repeat->hold, 0);
        repeat->hold = SDL_max(repeat->hold - seconds, 0);
        repeat->position += played * repeat->speed * TICKS_IN_A_SECOND;
    }
    if (repeat->position >= repeat->length) repeat_seek(repeat, repeat->length);
    int wanted = (int)SDL_ceil(repeat->position);
    if (wanted < repeat->tick && !rewind_take(repeat)) {
        repeat_stop(repeat);
        return;
    }
    Uint64 deadline = SDL_GetTicks64() + SEEK_MILLISECONDS;
    while (repeat->tick < wanted && SDL_GetTicks64() < deadline) play_tick(repeat);
    // What was skipped or scrubbed through is not heard.
    while ((!is_there || repeat->paused) && gore_world_next_cue(repeat->inputs.world)) continue;
    gore_workbench_set_interpolation(repeat->inputs.world, 1 - (float)(wanted - repeat->position));
}

void repeat_seek(Repeat *repeat, double tick) {
    repeat->position = SDL_clamp(SDL_round(tick), 0, repeat->length);
    repeat->paused = true;
    repeat->hold = 0;
}

void repeat_toggle_pause(Repeat *repeat) {
    repeat->paused = !repeat->paused;
    if (!repeat->paused && repeat->position >= repeat->length) go_to_opening(repeat);
}

bool repeat_give(Repeat *repeat, Entry entry) {
    bool given = inputs_give(&repeat->inputs, entry) == GORE_OK;
    if (given && repeat->take) {
        gore_world_update(repeat->inputs.world, 0);
        read_events(repeat, true);
    }
    return given;
}
