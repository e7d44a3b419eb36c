// Setting up a world for any command, and reporting what goes wrong in it.
#include "app/commands/commands.h"
#include "platform/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_THREADS = 64 };

static GoreWorld *open_logged_world(const Options *options, GoreLog log) {
    GoreWorldDef def = gore_world_def();
    def.log = log;
    def.seed = options->seed;
    def.physics = options->physics;
    def.background_loading.enabled = options->command == COMMAND_PLAY;
    def.threads = options->threads > MAX_THREADS ? MAX_THREADS : (uint32_t)options->threads;
    if (def.threads == 0) def.threads = 1;

    char *folders = terminal_variable("GORE_PATH"), *rest = NULL;
    // Each folder takes at least one character and a separator.
    const char **paths =
        folders ? (const char **)calloc(strlen(folders) / 2 + 1, sizeof *paths) : NULL;
    def.search_paths = paths;
    for (char *path = paths ? strtok_r(folders, path_list_separator, &rest) : NULL; path;
         path = strtok_r(NULL, path_list_separator, &rest))
        paths[def.search_path_count++] = path;

    GoreWorld *world = NULL;
    if (!paths) {
        fprintf(stderr, "gore: out of memory\n");
    } else if (gore_world_create(&def, &world) != GORE_OK) {
        fprintf(stderr, "gore: cannot make a world: %s\n", gore_world_error(NULL));
    }
    free((void *)paths);
    free(folders);
    return world;
}

GoreWorld *open_world(const Options *options) {
    return open_logged_world(options, (GoreLog){0});
}

static void print_warning(void *context, GoreLogLevel level, const char *message) {
    (void)context;
    if (level == GORE_LOG_WARNING) fprintf(stderr, "warning: %s\n", message);
}

GoreWorld *open_world_with_warnings(const Options *options) {
    return open_logged_world(options, (GoreLog){.write = print_warning});
}

bool load_script(GoreWorld *world, const char *path, const char *fallback_scene) {
    GoreScriptDef def = gore_script_def();
    def.path = path;
    def.fallback_scene = fallback_scene;
    return succeeded(world, gore_world_load(world, &def));
}

bool succeeded(const GoreWorld *world, GoreResult result) {
    if (result != GORE_OK) fprintf(stderr, "%s\n", gore_world_error(world));
    return result == GORE_OK;
}

void print_script_error(const GoreEvent *event) {
    fprintf(stderr, "%s\n", event->message);
    // One frame would only repeat the message's own file and line.
    const char *line = strchr(event->traceback, '\n') ? event->traceback : "";
    while (*line) {
        int length = (int)strcspn(line, "\n");
        fprintf(stderr, "  at %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}
