// The workbench's life, and the flow of inputs and events through it.
#include "app/commands/commands.h"
#include "app/workbench/workbench_state.h"

static const float speeds[] = {0.02f, 0.05f, 0.1f, 0.25f, 0.5f, 1, 2};
static const double longest_update = 0.25, tick_seconds = 1.0 / TICKS_IN_A_SECOND;

static void show_event(Workbench *bench, const GoreEvent *event) {
    if (event->type == GORE_EVENT_SCRIPT_ERROR) {
        print_script_error(event);
        console_print(&bench->console, UI_RED, event->message);
    } else if (event->type == GORE_EVENT_LOG) {
        fprintf(stderr, "%s\n", event->message);
        bool failed = SDL_strncmp(event->message, "error: ", SDL_strlen("error: ")) == 0;
        console_print(&bench->console, failed ? UI_RED : UI_TEXT, event->message);
    } else if (event->type == GORE_EVENT_HIT) {
        bench->blows[bench->blow_count++ % MOST_BLOWS] =
            (Blow){event->hit->point, event->hit->direction, event->hit->damage, event->time};
    }
    // No save could mend a mistake in a line that was typed.
    bool is_for_console = event->type == GORE_EVENT_LOG ||
                          (event->type == GORE_EVENT_SCRIPT_ERROR && event->line == 0);
    if (!is_for_console || !bench->console.open) hud_notice(bench->hud, event);
}

static void notice_repeat(void *context, const GoreEvent *event) {
    Workbench *bench = context;
    show_event(bench, event);
    if (!bench->options->events) return;
    const char *json = gore_event_json(bench->repeat.inputs.world, event);
    printf("{\"repeat\":%d,%s\n", bench->repeat_count, json + 1);
}

/// Returns whether the scripts were reloaded.
static bool read_events(Workbench *bench) {
    bool reloaded = false;
    for (const GoreEvent *event; (event = inputs_next_event(bench->inputs));) {
        reloaded |= event->type == GORE_EVENT_RELOAD;
        if (event->type == GORE_EVENT_RELOAD)
            inputs_note(bench->inputs, (Entry){.kind = ENTRY_RELOAD});
        if (!bench->repeat.take) tape_notice(&bench->tape, event);
        show_event(bench, event);
        if (bench->options->events) puts(gore_event_json(bench->inputs->world, event));
    }
    return reloaded;
}

Workbench *workbench_create(const Options *options, Inputs *inputs, GoreWorld *spare_world,
                            Hud *hud, Overlay *overlay) {
    Workbench *bench = SDL_calloc(1, sizeof *bench);
    if (!bench) {
        gore_world_destroy(spare_world);
        return NULL;
    }
    bench->options = options;
    bench->inputs = inputs;
    bench->hud = hud;
    bench->ui.overlay = overlay;
    bench->repeats_on_save = true;
    bench->time_scale = 1;
    bench->repeat = (Repeat){.inputs = {.world = spare_world},
                             .script = gore_script_def(),
                             .notice = notice_repeat,
                             .context = bench,
                             .speed = 1};
    bench->repeat.script.path = options->file_count > 0 ? options->files[0] : NULL;
    bench->repeat.script.fallback_scene = PLAY_FALLBACK_SCENE;
    bench->easel = easel_create();
    if (bench->easel && spare_world) return bench;
    workbench_destroy(bench);
    return NULL;
}

void workbench_destroy(Workbench *bench) {
    if (!bench) return;
    tape_free(&bench->tape);
    gore_world_destroy(bench->repeat.inputs.world);
    easel_destroy(bench->easel);
    SDL_free(bench);
}

bool workbench_give(Workbench *bench, Entry entry) {
    GoreWorld *world = bench->inputs->world;
    GoreSnapshot *snapshot = tape_prepare(world, &entry);
    bool given = succeeded(world, inputs_give(bench->inputs, entry));
    if (given && (entry.kind != ENTRY_TRIGGER || bench->inputs->fired)) {
        tape_add(&bench->tape, world, &entry, snapshot);
    } else {
        gore_snapshot_free(snapshot);
    }
    return given;
}

void workbench_note(Workbench *bench, Entry entry) {
    inputs_note(bench->inputs, entry);
    tape_add(&bench->tape, bench->inputs->world, &entry, NULL);
}

bool workbench_give_both(Workbench *bench, Entry entry) {
    return workbench_give(bench, entry) && repeat_give(&bench->repeat, entry);
}

void workbench_repeat(Workbench *bench, bool keeps_place) {
    const Take *take = &bench->tape.take;
    Repeat *repeat = &bench->repeat;
    if (take->cue_count == 0) {
        hud_say(bench->hud, UI_AMBER, "kill something first");
        return;
    }
    bool was_repeating = repeat->take != NULL;
    bench->repeat_count++;
    bench->blow_count = 0;
    repeat->forces_glory_kill = bench->picker.forced[LIST_GLORY][0] != '\0';
    if (!repeat_start(repeat, take, keeps_place)) {
        hud_say(bench->hud, UI_RED, "cannot repeat it: %s", gore_world_error(repeat->inputs.world));
    } else if (bench->orbit.active && !was_repeating) {
        orbit_begin(&bench->orbit, repeat->inputs.world, take->victim);
    }
}

void workbench_leave_repeat(Workbench *bench) {
    repeat_stop(&bench->repeat);
    bench->blow_count = 0;
}

bool workbench_watch(Workbench *bench) {
    gore_world_watch(bench->inputs->world);
    bool reloaded = read_events(bench);
    if (reloaded && (bench->repeat.take || (bench->repeats_on_save && bench->tape.take.cues)))
        workbench_repeat(bench, true);
    return reloaded;
}

/// A tick at a time, so that the tape sees each.
static void update_game(Workbench *bench, double seconds) {
    GoreWorld *world = bench->inputs->world;
    do {
        Entry entry = {ENTRY_UPDATE, .numbers = {SDL_min(seconds, tick_seconds)}};
        int64_t before = gore_workbench_ticks(world);
        inputs_give(bench->inputs, entry);
        if (gore_workbench_ticks(world) > before) {
            tape_add(&bench->tape, world, &entry, NULL);
            bench->timings.ticks++;
        }
        read_events(bench);
        seconds -= entry.numbers[0];
    } while (seconds > 0);
}

void workbench_update(Workbench *bench, float seconds) {
    Repeat *repeat = &bench->repeat;
    if (repeat->take) {
        int before = repeat->tick;
        repeat_update(repeat, SDL_min(seconds, (float)longest_update));
        bench->timings.ticks += repeat->tick >= before ? repeat->tick - before : repeat->tick;
    } else {
        double played = bench->paused ? 0 : SDL_min(seconds, longest_update);
        update_game(bench, bench->steps ? tick_seconds : played);
    }
    if (repeat->take)
        orbit_follow(&bench->orbit, repeat->inputs.world, repeat->take->victim, seconds);
    bench->steps = false;
    fflush(stdout);
}

void workbench_shift_speed(Workbench *bench, int way) {
    float *speed = bench->repeat.take ? &bench->repeat.speed : &bench->time_scale;
    int last = (int)SDL_arraysize(speeds) - 1, place = way > 0 ? 0 : last;
    while (place != (way > 0 ? last : 0) && (speeds[place] - *speed) * (float)way <= 0)
        place += way;
    *speed = speeds[place];
    if (!bench->repeat.take) workbench_give(bench, (Entry){ENTRY_TIME_SCALE, .numbers = {*speed}});
}

void workbench_toggle_orbit(Workbench *bench) {
    if (bench->orbit.active) {
        bench->orbit.active = false;
    } else {
        orbit_begin(&bench->orbit, bench->repeat.inputs.world, bench->repeat.take->victim);
    }
}

void workbench_drop_model(Workbench *bench, const char *path) {
    Entry entry = {ENTRY_MODEL, .text = path};
    if (!workbench_give(bench, entry)) {
        hud_say(bench->hud, UI_RED, "%s", gore_world_error(bench->inputs->world));
        return;
    }
    workbench_leave_repeat(bench);
    gore_workbench_command(bench->repeat.inputs.world, "add_model", path);
    workbench_give(bench, (Entry){ENTRY_SPAWN, .text = file_name(path)});
    hud_say(bench->hud, UI_GREEN, "spawned %s", file_name(path));
}

GoreWorld *workbench_shown_world(const Workbench *bench) {
    return bench->repeat.take ? bench->repeat.inputs.world : bench->inputs->world;
}

bool workbench_is_repeating(const Workbench *bench) {
    return bench->repeat.take != NULL;
}

bool workbench_is_paused(const Workbench *bench) {
    return bench->repeat.take ? bench->repeat.paused : bench->paused;
}

bool workbench_wants_mouse(const Workbench *bench) {
    return bench->repeat.take || bench->picker.open || bench->console.open;
}

bool workbench_wants_keys(const Workbench *bench) {
    return bench->console.open;
}
