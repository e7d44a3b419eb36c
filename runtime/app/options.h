// The command line.
#pragma once

#include <gore/gl.h>

#include <stdio.h>

enum { EXIT_USAGE = 2 };

typedef enum Command {
    COMMAND_NEW,
    COMMAND_PLAY,
    COMMAND_RUN,
    COMMAND_RENDER,
    COMMAND_REPLAY,
    COMMAND_INSPECT,
    COMMAND_CHECK,
    COMMAND_TEST,
    COMMAND_ODDS,
    COMMAND_COUNT
} Command;

typedef struct Size {
    int width, height;
} Size;

typedef struct Options {
    Command command;
    char **files; ///< The arguments that are not flags.
    int file_count;
    uint64_t seed, threads, shots;
    double seconds;     ///< The longest that a scene may run, in unslowed time.
    double from, every; ///< `every` is 0 unless it is given.
    bool realtime, watch, json, events;
    const char *export_path, *save, *restore, *out, *record, *png, *script, *enemy, *weapon, *model;
    Size size, sheet;
    GoreQuality quality;
    GorePhysics physics;
} Options;

/// False unless `name` is a back end's, as `physics_name` gives it.
bool physics_parse(const char *name, GorePhysics *physics);
const char *physics_name(GorePhysics physics);

/// False if the app should exit with `*status`: after a mistake, --help or --version.
/// Reorders `arguments`.
bool options_parse(int count, char **arguments, Options *options, int *status);
