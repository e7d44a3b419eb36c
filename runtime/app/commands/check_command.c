// `gore check`: every mistake that shows without playing, one on each line. Warnings of doubtful
// models are printed too, but do not fail the check.
#include "app/commands/commands.h"

#include <stdlib.h>

static bool check_file(const Options *options, const char *path) {
    GoreWorld *world = open_world_with_warnings(options);
    if (!world) return false;
    GoreResult result = gore_world_check(world, path);
    int count = 0;
    for (const GoreEvent *event; (event = gore_world_next_event(world));) {
        if (event->type != GORE_EVENT_SCRIPT_ERROR) continue;
        fprintf(stderr, "%s\n", event->message);
        count++;
    }
    if (count == 0) succeeded(world, result);
    gore_world_destroy(world);
    return result == GORE_OK;
}

int command_check(const Options *options) {
    int status = EXIT_SUCCESS;
    for (int i = 0; i < options->file_count; i++) {
        if (!check_file(options, options->files[i])) status = EXIT_FAILURE;
    }
    return status;
}
