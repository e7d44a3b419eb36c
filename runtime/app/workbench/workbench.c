// Making the workbench, and the flow of inputs and events through it.
#include "app/commands/commands.h"
#include "app/workbench/workbench_state.h"
#include "platform/file.h"

#include <gore/internal/loaded_files.h>

static const float speeds[] = {0.02f, 0.05f, 0.1f, 0.25f, 0.5f, 1, 2};
static const double longest_update = 0.25, tick_seconds = 1.0 / TICKS_PER_SECOND;

static void show_event(Workbench *workbench, const GoreEvent *event) {
    if (event->type == GORE_EVENT_SCRIPT_ERROR) {
        print_script_error(event);
        console_print(&workbench->console, UI_RED, event->message);
    } else if (event->type == GORE_EVENT_LOG) {
        fprintf(stderr, "%s\n", event->message);
        bool failed = SDL_strncmp(event->message, "error: ", SDL_strlen("error: ")) == 0;
        console_print(&workbench->console, failed ? UI_RED : UI_TEXT, event->message);
    } else if (event->type == GORE_EVENT_HIT) {
        workbench->hit_arrows[workbench->hit_arrow_count++ % MAX_HIT_ARROWS] =
            (HitArrow){event->hit->point, event->hit->direction, event->hit->damage, event->time};
    }
    // No save could mend a mistake in a line that was typed.
    bool is_for_console = event->type == GORE_EVENT_LOG ||
                          (event->type == GORE_EVENT_SCRIPT_ERROR && event->line == 0);
    if (!is_for_console || !workbench->console.open) hud_on_event(workbench->hud, event);
}

static void on_repeat_event(void *context, const GoreEvent *event) {
    Workbench *workbench = context;
    show_event(workbench, event);
    if (!workbench->options->events) return;
    const char *json = gore_event_json(workbench->repeat.inputs.world, event);
    printf("{\"repeat\":%d,%s\n", workbench->repeat_count, json + 1);
}

/// Returns whether the scripts were reloaded.
static bool read_events(Workbench *workbench) {
    bool reloaded = false;
    for (const GoreEvent *event; (event = inputs_next_event(workbench->inputs));) {
        reloaded |= event->type == GORE_EVENT_RELOAD;
        if (event->type == GORE_EVENT_RELOAD)
            inputs_record(workbench->inputs, (Entry){.kind = ENTRY_RELOAD});
        if (!workbench->repeat.kill) history_on_event(&workbench->history, event);
        show_event(workbench, event);
        if (workbench->options->events) puts(gore_event_json(workbench->inputs->world, event));
    }
    return reloaded;
}

Workbench *workbench_create(const Options *options, Inputs *inputs, GoreWorld *spare_world,
                            Hud *hud, Overlay *overlay) {
    Workbench *workbench = SDL_calloc(1, sizeof *workbench);
    if (!workbench) {
        gore_world_destroy(spare_world);
        return NULL;
    }
    gore_workbench_hold_preloads(inputs->world);
    workbench->options = options;
    workbench->inputs = inputs;
    workbench->hud = hud;
    workbench->ui.overlay = overlay;
    workbench->repeats_on_save = true;
    workbench->time_scale = 1;
    workbench->repeat = (Repeat){.inputs = {.world = spare_world},
                                 .script = gore_script_def(),
                                 .on_event = on_repeat_event,
                                 .context = workbench,
                                 .speed = 1};
    workbench->repeat.script.path = options->file_count > 0 ? options->files[0] : NULL;
    workbench->repeat.script.fallback_scene = PLAY_FALLBACK_SCENE;
    if (spare_world) gore_workbench_hold_preloads(spare_world);
    workbench->debug_renderer = debug_renderer_create();
    if (workbench->debug_renderer && spare_world) return workbench;
    workbench_destroy(workbench);
    return NULL;
}

void workbench_destroy(Workbench *workbench) {
    if (!workbench) return;
    history_free(&workbench->history);
    gore_world_destroy(workbench->repeat.inputs.world);
    debug_renderer_destroy(workbench->debug_renderer);
    SDL_free(workbench);
}

bool workbench_apply(Workbench *workbench, Entry entry) {
    GoreWorld *world = workbench->inputs->world;
    GoreSnapshot *snapshot = history_prepare(world, &entry);
    bool applied = succeeded(world, inputs_apply(workbench->inputs, entry));
    if (applied && (entry.kind != ENTRY_TRIGGER || workbench->inputs->fired)) {
        history_add(&workbench->history, world, &entry, snapshot);
    } else {
        gore_snapshot_free(snapshot);
    }
    return applied;
}

void workbench_record(Workbench *workbench, Entry entry) {
    inputs_record(workbench->inputs, entry);
    history_add(&workbench->history, workbench->inputs->world, &entry, NULL);
}

bool workbench_apply_to_both(Workbench *workbench, Entry entry) {
    return workbench_apply(workbench, entry) && repeat_apply(&workbench->repeat, entry);
}

void workbench_repeat(Workbench *workbench, bool keeps_position) {
    const RecordedKill *kill = &workbench->history.kill;
    Repeat *repeat = &workbench->repeat;
    if (kill->item_count == 0) {
        hud_print(workbench->hud, UI_AMBER, "kill something first");
        return;
    }
    bool was_repeating = repeat->kill != NULL;
    workbench->repeat_count++;
    workbench->hit_arrow_count = 0;
    repeat->forces_glory_kill = workbench->picker.forced[LIST_GLORY][0] != '\0';
    if (!repeat_start(repeat, kill, keeps_position)) {
        hud_print(workbench->hud, UI_RED, "cannot repeat it: %s",
                  gore_world_error(repeat->inputs.world));
    } else if (workbench->orbit.active && !was_repeating) {
        orbit_begin(&workbench->orbit, repeat->inputs.world, kill->victim);
    }
}

void workbench_leave_repeat(Workbench *workbench) {
    repeat_stop(&workbench->repeat);
    workbench->hit_arrow_count = 0;
}

bool workbench_watch(Workbench *workbench) {
    gore_world_watch(workbench->inputs->world);
    bool reloaded = read_events(workbench);
    if (reloaded || workbench->repeat_is_due) {
        workbench->repeat_is_due =
            gore_workbench_refresh_models(workbench->repeat.inputs.world, reloaded);
        bool wanted =
            workbench->repeat.kill || (workbench->repeats_on_save && workbench->history.kill.items);
        if (wanted && !workbench->repeat_is_due) workbench_repeat(workbench, true);
    }
    return reloaded;
}

/// A tick at a time, so that the input history sees each.
static void update_game(Workbench *workbench, double seconds) {
    GoreWorld *world = workbench->inputs->world;
    if (gore_workbench_preload_is_ready(world))
        workbench_apply(workbench, (Entry){.kind = ENTRY_PRELOADED});
    do {
        Entry entry = {ENTRY_UPDATE, .numbers = {SDL_min(seconds, tick_seconds)}};
        int64_t before = gore_workbench_ticks(world);
        inputs_apply(workbench->inputs, entry);
        if (gore_workbench_ticks(world) > before) {
            history_add(&workbench->history, world, &entry, NULL);
            workbench->timings.ticks++;
        }
        read_events(workbench);
        seconds -= entry.numbers[0];
    } while (seconds > 0);
}

void workbench_update(Workbench *workbench, float seconds) {
    Repeat *repeat = &workbench->repeat;
    if (repeat->kill) {
        int before = repeat->tick;
        repeat_update(repeat, SDL_min(seconds, (float)longest_update));
        workbench->timings.ticks += repeat->tick >= before ? repeat->tick - before : repeat->tick;
    } else {
        double played = workbench->paused ? 0 : SDL_min(seconds, longest_update);
        update_game(workbench, workbench->steps ? tick_seconds : played);
    }
    if (repeat->kill)
        orbit_follow(&workbench->orbit, repeat->inputs.world, repeat->kill->victim, seconds);
    workbench->steps = false;
    fflush(stdout);
}

void workbench_shift_speed(Workbench *workbench, int direction) {
    float *speed = workbench->repeat.kill ? &workbench->repeat.speed : &workbench->time_scale;
    int last = (int)SDL_arraysize(speeds) - 1, index = direction > 0 ? 0 : last;
    while (index != (direction > 0 ? last : 0) && (speeds[index] - *speed) * (float)direction <= 0)
        index += direction;
    *speed = speeds[index];
    if (!workbench->repeat.kill)
        workbench_apply(workbench, (Entry){ENTRY_TIME_SCALE, .numbers = {*speed}});
}

void workbench_toggle_orbit(Workbench *workbench) {
    if (workbench->orbit.active) {
        workbench->orbit.active = false;
    } else {
        orbit_begin(&workbench->orbit, workbench->repeat.inputs.world,
                    workbench->repeat.kill->victim);
    }
}

void workbench_drop_model(Workbench *workbench, const char *path) {
    Entry entry = {ENTRY_MODEL, .text = path};
    if (!workbench_apply(workbench, entry)) {
        hud_print(workbench->hud, UI_RED, "%s", gore_world_error(workbench->inputs->world));
        return;
    }
    workbench_leave_repeat(workbench);
    gore_workbench_command(workbench->repeat.inputs.world, "add_model", path);
    workbench_apply(workbench, (Entry){ENTRY_SPAWN, .text = path_file_name(path)});
    hud_print(workbench->hud, UI_GREEN, "spawned %s", path_file_name(path));
}

GoreWorld *workbench_shown_world(const Workbench *workbench) {
    return workbench->repeat.kill ? workbench->repeat.inputs.world : workbench->inputs->world;
}

bool workbench_is_repeating(const Workbench *workbench) {
    return workbench->repeat.kill != NULL;
}

bool workbench_is_paused(const Workbench *workbench) {
    return workbench->repeat.kill ? workbench->repeat.paused : workbench->paused;
}

bool workbench_wants_mouse(const Workbench *workbench) {
    return workbench->repeat.kill || workbench->picker.open || workbench->console.open;
}

bool workbench_wants_keys(const Workbench *workbench) {
    return workbench->console.open;
}
