// `gore run`: a scene with no display, its events on stdout.
#include "app/commands/commands.h"
#include "app/saved_games.h"

#include <SDL.h>
#include <stdlib.h>

/// Prints the new events. False if one of them ends the run.
static bool print_events(GoreWorld *world, const Options *options) {
    const GoreEvent *event = NULL;
    bool keep_running = true;
    while (keep_running && (event = gore_world_next_event(world))) {
        puts(gore_event_json(world, event));
        if (event->type != GORE_EVENT_SCRIPT_ERROR) continue;
        print_script_error(event);
        keep_running = options->watch;
    }
    if (options->realtime) fflush(stdout);
    return keep_running && !ferror(stdout);
}

static bool run_scene(GoreWorld *world, const Options *options) {
    uint64_t start = SDL_GetTicks64();
    for (uint64_t tick = 1; print_events(world, options); tick++) {
        if (!gore_world_scene_is_running(world) || (double)tick > options->seconds * 60)
            return true;
        uint64_t due = start + tick * 1000 / 60, now = SDL_GetTicks64();
        if (options->realtime && due > now) SDL_Delay((Uint32)(due - now));
        if (options->watch) gore_world_watch(world);
        gore_world_tick(world);
    }
    return false;
}

int command_run(const Options *options) {
    GoreWorld *world = open_world(options);
    bool done =
        world && load_script(world, options->files[0], "scenes.showcase") &&
        start_scene(world, options) && run_scene(world, options) && save_if_asked(world, options) &&
        (!options->export_path || succeeded(world, gore_world_export(world, options->export_path)));
    gore_world_destroy(world);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
