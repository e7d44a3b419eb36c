// `gore render`: a scene or a recording, as its last frame, a contact sheet or an animation.
#include "app/commands/commands.h"
#include "app/commands/gif_writer.h"
#include "app/replay/replay.h"
#include "app/window/screen.h"

#include <errno.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHANNELS = 3, LARGEST_PICTURE_SIDE = 16384 };
static const Size still_size = {1280, 720}, sheet_frame_size = {480, 360},
                  animation_size = {640, 360};
static const double sheet_interval = 0.1, animation_interval = 0.05; // seconds
/// Seconds. Viewers slow down a GIF that asks for less, and the format cannot say much more.
static const double shortest_interval = 0.02, longest_interval = 600;
/// An animation of a scene that never ends stops here, unless --seconds says otherwise.
static const double longest_animation = 60;
/// Work that takes less than this is silent. After it, a log gets a line this often.
static const Uint64 quiet_milliseconds = 3000, terminal_milliseconds = 200;

/// What is being drawn, and the camera on it.
typedef struct Shoot {
    const Options *options;
    GoreWorld *world;
    Replay *replay; ///< Null for a scene.
    long ticks;
    Screen screen;
    Size size;
    uint8_t *pixels;
    Uint64 report_due;
    bool has_reported;
} Shoot;

static bool has_ended(const Shoot *shoot) {
    return shoot->replay ? shoot->replay->ended : !gore_world_scene_is_running(shoot->world);
}

/// `total` is 0 if it is not known.
static void report_progress(Shoot *shoot, const char *unit, double done, double total) {
    if (SDL_GetTicks64() < shoot->report_due) return;
    bool terminal = isatty(STDERR_FILENO);
    fprintf(stderr, "%s%s: %s %.0f", terminal ? "\r\033[K" : "", shoot->options->out, unit, done);
    if (total > 0) fprintf(stderr, " of %.0f", total);
    if (!terminal) fputc('\n', stderr);
    shoot->report_due = SDL_GetTicks64() + (terminal ? terminal_milliseconds : quiet_milliseconds);
    shoot->has_reported = true;
}

/// Plays until `seconds`, or until the end if `stop_at_end`. False on a scene's script error.
static bool advance(Shoot *shoot, double seconds, bool stop_at_end) {
    if (shoot->replay) replay_until(shoot->replay, seconds);
    for (; !shoot->replay; shoot->ticks++) {
        for (const GoreEvent *event; (event = gore_world_next_event(shoot->world));) {
            if (event->type == GORE_EVENT_LOG) fprintf(stderr, "%s\n", event->message);
            if (event->type != GORE_EVENT_SCRIPT_ERROR) continue;
            print_script_error(event);
            return false;
        }
        if ((double)shoot->ticks >= round(seconds * TICKS_IN_A_SECOND) ||
            (stop_at_end && has_ended(shoot)))
            break;
        gore_world_tick(shoot->world);
    }
    return true;
}

static bool take_frame(Shoot *shoot, double seconds, bool stop_at_end) {
    if (!advance(shoot, seconds, stop_at_end) || !screen_draw(&shoot->screen, shoot->world))
        return false;
    display_read(shoot->screen.display, shoot->pixels);
    return true;
}

bool write_picture(const char *path, Size size, const uint8_t *rgb) {
    if (stbi_write_png(path, size.width, size.height, CHANNELS, rgb, 0)) return true;
    fprintf(stderr, "%s: %s\n", path, strerror(errno));
    return false;
}

static bool render_still(Shoot *shoot) {
    const Options *options = shoot->options;
    for (int second = 0; second < options->seconds && !has_ended(shoot); second++) {
        if (!advance(shoot, second, true)) return false;
        report_progress(shoot, "second", second, 0);
    }
    return take_frame(shoot, options->seconds, true) &&
           write_picture(options->out, shoot->size, shoot->pixels);
}

void paste_frame(uint8_t *sheet, int columns, int cell, const uint8_t *frame, Size size) {
    size_t row_size = (size_t)size.width * CHANNELS;
    size_t top = (size_t)(cell / columns) * (size_t)size.height;
    for (size_t y = 0; y < (size_t)size.height; y++) {
        memcpy(sheet + ((top + y) * (size_t)columns + (size_t)(cell % columns)) * row_size,
               frame + y * row_size, row_size);
    }
}

static bool render_sheet(Shoot *shoot) {
    const Options *options = shoot->options;
    Size whole = {shoot->size.width * options->sheet.width,
                  shoot->size.height * options->sheet.height};
    if (whole.width > LARGEST_PICTURE_SIDE || whole.height > LARGEST_PICTURE_SIDE) {
        fprintf(stderr, "gore: a picture can be at most %d pixels each way\n",
                LARGEST_PICTURE_SIDE);
        return false;
    }
    uint8_t *sheet = calloc((size_t)whole.width * (size_t)whole.height, CHANNELS);
    if (!sheet) fprintf(stderr, "gore: out of memory\n");
    double interval = options->every > 0 ? options->every : sheet_interval;
    int cells = options->sheet.width * options->sheet.height;
    bool done = sheet != NULL;
    for (int cell = 0; done && cell < cells; cell++) {
        done = take_frame(shoot, options->from + interval * cell, false);
        paste_frame(sheet, options->sheet.width, cell, shoot->pixels, shoot->size);
        report_progress(shoot, "frame", cell + 1, cells);
    }
    done = done && write_picture(options->out, whole, sheet);
    free(sheet);
    return done;
}

static bool render_animation(Shoot *shoot) {
    const Options *options = shoot->options;
    double interval = options->every > 0 ? options->every : animation_interval;
    interval = fmin(fmax(interval, shortest_interval), longest_interval);
    double end = fmin(options->seconds, shoot->replay ? shoot->replay->length : INFINITY);
    bool end_is_known = isfinite(end);
    if (!end_is_known) end = options->from + longest_animation;
    double frames = fmax(round((end - options->from) / interval), 1);
    AnimationFile *animation = animation_open(options->out, shoot->size);
    bool done = animation != NULL;
    for (int frame = 0; done && frame < frames && (frame == 0 || !has_ended(shoot)); frame++) {
        // Whole hundredths, which add up to the true time.
        double hundredths = round((frame + 1) * interval * 100) - round(frame * interval * 100);
        done = take_frame(shoot, options->from + interval * frame, true) &&
               animation_add(animation, shoot->pixels, (int)hundredths);
        report_progress(shoot, "frame", frame + 1, end_is_known ? frames : 0);
    }
    return animation_close(animation) && done;
}

static bool names_animation(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && SDL_strcasecmp(extension, ".gif") == 0;
}

static bool render(const Options *options, GoreWorld *world, Replay *replay) {
    bool animated = names_animation(options->out), sheet = options->sheet.width > 0;
    Shoot shoot = {.options = options,
                   .world = world,
                   .replay = replay,
                   .size = options->size.width ? options->size
                           : animated          ? animation_size
                           : sheet             ? sheet_frame_size
                                               : still_size,
                   .report_due = SDL_GetTicks64() + quiet_milliseconds};
    shoot.pixels = calloc((size_t)shoot.size.width * (size_t)shoot.size.height, CHANNELS);
    if (!shoot.pixels) fprintf(stderr, "gore: out of memory\n");
    GoreQuality quality =
        options->quality == GORE_QUALITY_AUTO ? GORE_QUALITY_HIGH : options->quality;
    bool done = shoot.pixels && screen_open(&shoot.screen, shoot.size, quality, false) &&
                (animated ? render_animation(&shoot)
                 : sheet  ? render_sheet(&shoot)
                          : render_still(&shoot));
    if (shoot.has_reported && isatty(STDERR_FILENO)) fputs("\r\033[K", stderr);
    screen_close(&shoot.screen);
    free(shoot.pixels);
    return done;
}

int command_render(const Options *options) {
    if (names_animation(options->out) && options->sheet.width > 0) {
        fprintf(stderr, "gore render: --sheet makes a PNG, and not a GIF\n");
        return EXIT_USAGE;
    }
    bool done = false;
    if (file_is_recording(options->files[0])) {
        Replay replay;
        done = replay_open(&replay, options) && render(options, replay.inputs.world, &replay);
        replay_close(&replay);
    } else {
        GoreWorld *world = open_world(options);
        done = world && load_script(world, options->files[0], "scenes.showcase") &&
               succeeded(world, gore_world_start_scene(world)) && render(options, world, NULL);
        gore_world_destroy(world);
    }
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
