// The `gore` app. It knows the runtime only through the headers in runtime/include/gore, and
// the system through runtime/platform.
#include "app/commands/commands.h"
#include "app/output_file.h"
#include "platform/terminal.h"

#include <stdlib.h>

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
    if (options_parse(count, arguments, &options, &status))
        status = commands[options.command](&options);
    return output_flush(stdout, "standard output") || status != EXIT_SUCCESS ? status
                                                                             : EXIT_FAILURE;
}
