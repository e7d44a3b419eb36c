#include "app/options.h"

#include "app/app_defaults.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct CommandInfo {
    const char *name, *arguments, *summary;
    int min_files, max_files;
} CommandInfo;

static const CommandInfo commands[COMMAND_COUNT] = {
    [COMMAND_NEW] = {"new", "DIR", "Make a project with an enemy, a spec and editor completion", 1,
                     1},
    [COMMAND_PLAY] = {"play", "[FILE.lua]", "Play in a window, reloading scripts as they are saved",
                      0, 1},
    [COMMAND_RUN] = {"run", "FILE.lua",
                     "Run the scene with no display; print its events as JSON Lines", 1, 1},
    [COMMAND_RENDER] = {"render", "FILE --out OUT.png",
                        "Draw a scene or a recording: a still, a contact sheet or a GIF", 1, 1},
    [COMMAND_REPLAY] = {"replay", "RECORDING",
                        "Play a recording with no display; print its events and check them", 1, 1},
    [COMMAND_INSPECT] = {"inspect", "MODEL",
                         "Report the anatomy of a model file or an enemy, and every guess", 1, 1},
    [COMMAND_CHECK] = {"check", "FILE.lua...", "List every mistake that shows without playing", 1,
                       INT_MAX},
    [COMMAND_TEST] = {"test", "[FILE.lua|DIR]...", "Run specs (*_spec.lua) with no display", 0,
                      INT_MAX},
    [COMMAND_ODDS] = {"odds", "[FILE.lua]",
                      "Report how often the bullet-cam fires, and which rules refuse it", 0, 1},
};

typedef enum ValueKind {
    VALUE_NONE,
    VALUE_TEXT,
    VALUE_INTEGER,
    VALUE_SECONDS,
    VALUE_SIZE,
    VALUE_QUALITY,
    VALUE_PHYSICS
} ValueKind;

typedef struct Flag {
    const char *name, *placeholder;
    ValueKind kind;
    unsigned commands; ///< One bit for each command that takes it.
    size_t offset;
    const char *help;
} Flag;

enum {
    PLAY = 1U << COMMAND_PLAY,
    RUN = 1U << COMMAND_RUN,
    RENDER = 1U << COMMAND_RENDER,
    REPLAY = 1U << COMMAND_REPLAY,
    INSPECT = 1U << COMMAND_INSPECT,
    NEW = 1U << COMMAND_NEW,
    TEST = 1U << COMMAND_TEST,
    ODDS = 1U << COMMAND_ODDS,
    MAX_SIDE = 8192,
};

#define AT(member) offsetof(Options, member)
static const Flag flags[] = {
    {"--seed", "N", VALUE_INTEGER, PLAY | RUN | RENDER | TEST | ODDS, AT(seed),
     "the random seed (default 1)"},
    {"--threads", "N", VALUE_INTEGER, PLAY | RUN | RENDER | REPLAY, AT(threads),
     "how many threads share the work (default 1)"},
    {"--physics", "NAME", VALUE_PHYSICS, PLAY | RUN | RENDER | TEST | ODDS, AT(physics),
     "the physics back end: wide (the default) or bullet"},
    {"--seconds", "S", VALUE_SECONDS, RUN | RENDER | TEST, AT(seconds),
     "stop after this long, if the scene or the case has not ended"},
    {"--realtime", "", VALUE_NONE, RUN, AT(realtime),
     "keep to the wall clock, and flush events every tick"},
    {"--watch", "", VALUE_NONE, RUN, AT(watch),
     "reload saved scripts, and go on after script errors"},
    {"--export", "OUT.obj", VALUE_TEXT, RUN, AT(export_path),
     "write the posed bodies when the scene ends"},
    {"--save", "FILE", VALUE_TEXT, PLAY | RUN | RENDER, AT(save),
     "save the world here: at the end, or in play at each quick save"},
    {"--restore", "FILE", VALUE_TEXT, PLAY | RUN | RENDER, AT(restore),
     "start in this saved world"},
    {"--out", "OUT.png", VALUE_TEXT, RENDER, AT(out),
     "the picture to write; OUT.gif is an animation"},
    {"--size", "WxH", VALUE_SIZE, PLAY | RENDER, AT(size),
     "the size of the window, or of each frame"},
    {"--quality", "Q", VALUE_QUALITY, PLAY | RENDER, AT(quality), "auto, low or high"},
    {"--sheet", "COLUMNSxROWS", VALUE_SIZE, RENDER, AT(sheet),
     "draw a contact sheet of this many frames"},
    {"--from", "S", VALUE_SECONDS, RENDER, AT(from),
     "the time of a sheet's or a GIF's first frame (default 0)"},
    {"--every", "S", VALUE_SECONDS, RENDER, AT(every),
     "the time between frames (default 0.1 in a sheet, 0.05 in a GIF)"},
    {"--events", "", VALUE_NONE, PLAY, AT(events), "print events as JSON Lines"},
    {"--record", "FILE", VALUE_TEXT, PLAY, AT(record), "write a recording for gore replay"},
    {"--json", "", VALUE_NONE, INSPECT, AT(json), "report as JSON"},
    {"--png", "OUT.png", VALUE_TEXT, INSPECT, AT(png), "also draw the anatomy"},
    {"--script", "FILE.lua", VALUE_TEXT, INSPECT | REPLAY, AT(script),
     "the script that declares the enemy, or that replaces the recorded one"},
    {"--model", "FILE", VALUE_TEXT, NEW, AT(model), "the enemy's model, which is copied in"},
    {"--enemy", "NAME", VALUE_TEXT, ODDS, AT(enemy), "the target"},
    {"--weapon", "NAME", VALUE_TEXT, ODDS, AT(weapon), "the gun"},
    {"--shots", "N", VALUE_INTEGER, ODDS, AT(shots), "how many to try (default 20000)"},
    {0},
};
#undef AT

static void print_usage(FILE *out) {
    fprintf(out, "Gore: death and gore for any rigged character, scripted in Lua.\n\n"
                 "usage: gore COMMAND [ARGUMENTS]\n\n");
    for (int i = 0; i < COMMAND_COUNT; i++)
        fprintf(out, "  %-9s%s\n", commands[i].name, commands[i].summary);
    fprintf(out,
            "\ngore COMMAND --help describes a command, and gore --version gives the version.\n"
            "GORE_PATH lists more folders, between colons, to search for modules and models.\n");
}

static void print_command_help(Command command) {
    const CommandInfo *info = &commands[command];
    printf("usage: gore %s %s\n\n%s.\n\n", info->name, info->arguments, info->summary);
    for (const Flag *flag = flags; flag->name; flag++) {
        if (!(flag->commands & 1U << command)) continue;
        printf("  %s %-*s%s", flag->name, 22 - (int)strlen(flag->name), flag->placeholder,
               flag->help);
        AppDefault usual = app_default(flag->name);
        if (usual.text[0]) printf(" (default %s)", usual.text);
        printf("\n");
    }
}

static bool parse_size(const char *text, Size *size) {
    char *end = NULL;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE) return false;
    *size = (Size){(int)width, (int)height};
    return true;
}

const char *physics_name(GorePhysics physics) {
    return physics == GORE_PHYSICS_BULLET ? "bullet" : "wide";
}

bool physics_parse(const char *name, GorePhysics *physics) {
    *physics = strcmp(name, "bullet") == 0 ? GORE_PHYSICS_BULLET : GORE_PHYSICS_WIDE;
    return strcmp(name, physics_name(*physics)) == 0;
}

static bool parse_value(const Flag *flag, const char *text, Options *options) {
    static const char *const qualities[] = {
        [GORE_QUALITY_AUTO] = "auto", [GORE_QUALITY_LOW] = "low", [GORE_QUALITY_HIGH] = "high"};
    void *value = (char *)options + flag->offset;
    char *end = NULL;
    errno = 0;
    switch (flag->kind) {
    case VALUE_INTEGER:
        *(uint64_t *)value = strtoull(text, &end, 10);
        return text[0] >= '0' && text[0] <= '9' && !*end && errno == 0;
    case VALUE_SECONDS:
        *(double *)value = strtod(text, &end);
        return end != text && !*end && *(double *)value >= 0;
    case VALUE_SIZE:
        return parse_size(text, value);
    case VALUE_QUALITY:
        for (int i = GORE_QUALITY_AUTO; i <= GORE_QUALITY_HIGH; i++) {
            *(GoreQuality *)value = (GoreQuality)i;
            if (strcmp(text, qualities[i]) == 0) return true;
        }
        return false;
    case VALUE_PHYSICS:
        return physics_parse(text, value);
    default:
        *(const char **)value = text;
        return true;
    }
}

/// Reads the flag at `*next`, and its value, which follows a space or an equals sign.
static bool parse_flag(char ***next, Options *options) {
    const char *word = **next, *command = commands[options->command].name;
    size_t length = strcspn(word, "=");
    const Flag *flag = flags;
    while (flag->name && (strlen(flag->name) != length || strncmp(flag->name, word, length) != 0))
        flag++;
    if (!(flag->commands & 1U << options->command) || (flag->kind == VALUE_NONE && word[length])) {
        fprintf(stderr, "gore %s: unknown flag %s\n", command, word);
        return false;
    }
    if (flag->kind == VALUE_NONE) {
        ((bool *)options)[flag->offset] = true;
        return true;
    }
    const char *value = word[length] ? word + length + 1 : *++*next;
    if (value && parse_value(flag, value, options)) return true;
    fprintf(stderr, "gore %s: expected %s %s: %s\n", command, flag->name, flag->placeholder,
            flag->help);
    return false;
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool parse_command(char **arguments, Options *options, int *status) {
    const CommandInfo *info = &commands[options->command];
    bool understood = true;
    options->files = arguments;
    for (char **next = arguments; understood && *next; next++) {
        if (is_help(*next)) {
            print_command_help(options->command);
            *status = EXIT_SUCCESS;
            return false;
        }
        if ((*next)[0] == '-') {
            understood = parse_flag(&next, options);
        } else {
            options->files[options->file_count++] = *next;
        }
    }
    if (understood && options->file_count >= info->min_files &&
        options->file_count <= info->max_files &&
        (options->out || options->command != COMMAND_RENDER)) {
        return true;
    }
    fprintf(stderr, "usage: gore %s %s (see gore %s --help)\n", info->name, info->arguments,
            info->name);
    return false;
}

bool options_parse(int count, char **arguments, Options *options, int *status) {
    *options = (Options){.seed = 1, .threads = 1, .seconds = INFINITY, .shots = 20000};
    const char *word = count > 1 ? arguments[1] : "";
    *status = EXIT_SUCCESS;
    if (strcmp(word, "--version") == 0) {
        printf("gore %s\n", GORE_VERSION);
        return false;
    }
    if (is_help(word) || strcmp(word, "help") == 0) {
        print_usage(stdout);
        return false;
    }
    *status = EXIT_USAGE;
    for (int i = 0; i < COMMAND_COUNT; i++) {
        options->command = (Command)i;
        if (strcmp(word, commands[i].name) == 0)
            return parse_command(arguments + 2, options, status);
    }
    if (word[0]) fprintf(stderr, "gore: unknown command \"%s\"\n\n", word);
    print_usage(stderr);
    return false;
}
