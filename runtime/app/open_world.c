// Setting up a world for any command, and reporting what goes wrong in it.
#include "app/commands/commands.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SEARCH_PATHS = 32, MAX_THREADS = 64 };

GoreWorld *open_world(const Options *options) {
    const char *paths[MAX_SEARCH_PATHS];
    GoreWorldDef def = gore_world_def();
    def.seed = options->seed;
    def.threads = (uint32_t)SDL_clamp(options->threads, 1, MAX_THREADS);
    def.search_paths = paths;

    const char *listed = getenv("GORE_PATH");
    char *extra = SDL_strdup(listed ? listed : ""), *rest = NULL;
    for (char *path = extra ? strtok_r(extra, ":", &rest) : NULL;
         path && def.search_path_count < MAX_SEARCH_PATHS; path = strtok_r(NULL, ":", &rest)) {
        paths[def.search_path_count++] = path;
    }

    GoreWorld *world = NULL;
    if (gore_world_create(&def, &world) != GORE_OK)
        fprintf(stderr, "gore: cannot make a world: %s\n", gore_world_error(NULL));
    SDL_free(extra);
    return world;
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
