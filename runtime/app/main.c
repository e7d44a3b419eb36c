// The `gore` app. It knows the runtime only through the headers in runtime/include/gore, and
// the system through runtime/platform.
#include "app/commands/commands.h"
#include "app/output_file.h"
#include "platform/disk.h"
#include "platform/installation.h"
#include "platform/terminal.h"

#include <stdlib.h>
#include <string.h>

static int command_inspect(const Options *options) {
    GoreWorld *world = open_world(options);
    const char *report = NULL;
    bool done =
        world && load_script(world, options->script, NULL) &&
        succeeded(world, gore_world_inspect(world, options->files[0], options->json, &report));
    if (done) fputs(report, stdout);
    done = done && (!options->png || write_anatomy_picture(world, options->files[0], options->png));
    gore_world_destroy(world);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

/// Lets `scripts/scenes/truck.lua` name that stock script from any folder that has no such file of
/// its own. `found` then holds the path that `options` points to.
static void find_stock_script(Options *options, char found[PATH_CAPACITY]) {
    static const char stock_scripts[] = "scripts/";
    bool runs_a_scene = options->command == COMMAND_PLAY || options->command == COMMAND_RUN ||
                        options->command == COMMAND_RENDER;
    if (!runs_a_scene || options->file_count == 0) return;
    const char *path = options->files[0];
    char stock[PATH_CAPACITY];
    DiskFacts facts;
    if (strncmp(path, stock_scripts, strlen(stock_scripts)) == 0 && !disk_facts(path, &facts) &&
        stock_folder_find(&(GoreAllocator){0}, stock) && path_join(found, stock, path) &&
        disk_facts(found, &facts))
        options->files[0] = found;
}

int main(int count, char **arguments) {
    static int (*const commands[COMMAND_COUNT])(const Options *) = {
        [COMMAND_PLAY] = command_play,     [COMMAND_RUN] = command_run,
        [COMMAND_RENDER] = command_render, [COMMAND_INSPECT] = command_inspect,
        [COMMAND_CHECK] = command_check,   [COMMAND_ODDS] = command_odds,
        [COMMAND_REPLAY] = command_replay, [COMMAND_NEW] = command_new,
        [COMMAND_TEST] = command_test,
    };
    arguments = terminal_start(&count, arguments);
    if (!arguments) return EXIT_FAILURE;
    Options options;
    int status = EXIT_SUCCESS;
    char stock_script[PATH_CAPACITY];
    if (options_parse(count, arguments, &options, &status)) {
        find_stock_script(&options, stock_script);
        status = commands[options.command](&options);
    }
    return output_flush(stdout, "standard output") || status != EXIT_SUCCESS ? status
                                                                             : EXIT_FAILURE;
}
