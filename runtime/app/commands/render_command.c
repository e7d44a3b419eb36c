// `gore render`: a scene or a recording, as its last frame, a contact sheet or an animation.
#include "app/commands/commands.h"
#include "app/commands/gif_writer.h"
#include "app/output_file.h"
#include "app/replay/replay.h"
#include "app/saved_games.h"
#include "app/window/screen.h"
#include "platform/terminal.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 3, MAX_PICTURE_SIDE = 16384 };
static const Size still_size = {1280, 720}, sheet_frame_size = {480, 360}, gif_size = {640, 360};
static const double sheet_interval = 0.1, gif_interval = 0.05; // seconds
/// Seconds. Viewers slow down a GIF that asks for less, and the format cannot say much more.
static const double shortest_interval = 0.02, longest_interval = 600;
/// An animation of a scene that never ends stops here, unless --seconds says otherwise.
static const double max_gif_seconds = 60;
/// Work that takes less than this is silent. After it, a log gets a line this often.
static const Uint64 quiet_milliseconds = 3000, terminal_milliseconds = 200;

/// The state of one `gore render`.
typedef struct Capture {
    const Options *options;
    GoreWorld *world;
    Replay *replay; ///< Null for a scene.
    long ticks;
    Screen screen;
    Size size;
    uint8_t *pixels;
    Uint64 report_due;
    bool has_reported;
} Capture;

static bool has_ended(const Capture *capture) {
    return capture->replay ? capture->replay->ended : !gore_world_scene_is_running(capture->world);
}

/// `total` is 0 if it is not known.
static void report_progress(Capture *capture, const char *unit, double done, double total) {
    if (SDL_GetTicks64() < capture->report_due) return;
    bool terminal = terminal_shows_errors();
    fprintf(stderr, "%s%s: %s %.0f", terminal ? "\r\033[K" : "", capture->options->out, unit, done);
    if (total > 0) fprintf(stderr, " of %.0f", total);
    if (!terminal) fputc('\n', stderr);
    capture->report_due =
        SDL_GetTicks64() + (terminal ? terminal_milliseconds : quiet_milliseconds);
    capture->has_reported = true;
}

/// Plays until `seconds`, or until the end if `stop_at_end`. False on a scene's script error.
static bool advance(Capture *capture, double seconds, bool stop_at_end) {
    if (capture->replay) replay_until(capture->replay, seconds);
    for (; !capture->replay; capture->ticks++) {
        for (const GoreEvent *event; (event = gore_world_next_event(capture->world));) {
            if (event->type == GORE_EVENT_LOG) fprintf(stderr, "%s\n", event->message);
            if (event->type != GORE_EVENT_SCRIPT_ERROR) continue;
            print_script_error(event);
            return false;
        }
        if ((double)capture->ticks >= round(seconds * TICKS_PER_SECOND) ||
            (stop_at_end && has_ended(capture)))
            break;
        gore_world_tick(capture->world);
    }
    return true;
}

static bool capture_frame(Capture *capture, double seconds, bool stop_at_end) {
    if (!advance(capture, seconds, stop_at_end) || !screen_draw(&capture->screen, capture->world))
        return false;
    display_read(capture->screen.display, capture->pixels);
    return true;
}

static void write_png_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

bool write_picture(const char *path, Size size, const uint8_t *rgb) {
    FILE *file = output_open(path, DISK_WRITE);
    if (!file) return false;
    // stb's own file writing ignores errors.
    bool encoded =
        stbi_write_png_to_func(write_png_bytes, file, size.width, size.height, CHANNELS, rgb, 0);
    if (!encoded) fprintf(stderr, "%s: out of memory\n", path);
    return output_close(file, path) && encoded;
}

static bool render_still(Capture *capture) {
    const Options *options = capture->options;
    for (int second = 0; second < options->seconds && !has_ended(capture); second++) {
        if (!advance(capture, second, true)) return false;
        report_progress(capture, "second", second, 0);
    }
    return capture_frame(capture, options->seconds, true) &&
           write_picture(options->out, capture->size, capture->pixels);
}

void paste_frame(uint8_t *sheet, int columns, int cell, const uint8_t *frame, Size size) {
    size_t row_size = (size_t)size.width * CHANNELS;
    size_t top = (size_t)(cell / columns) * (size_t)size.height;
    for (size_t y = 0; y < (size_t)size.height; y++) {
        memcpy(sheet + ((top + y) * (size_t)columns + (size_t)(cell % columns)) * row_size,
               frame + y * row_size, row_size);
    }
}

static bool render_sheet(Capture *capture) {
    const Options *options = capture->options;
    Size whole = {capture->size.width * options->sheet.width,
                  capture->size.height * options->sheet.height};
    if (whole.width > MAX_PICTURE_SIDE || whole.height > MAX_PICTURE_SIDE) {
        fprintf(stderr, "gore: a picture can be at most %d pixels each way\n", MAX_PICTURE_SIDE);
        return false;
    }
    uint8_t *sheet = calloc((size_t)whole.width * (size_t)whole.height, CHANNELS);
    if (!sheet) fprintf(stderr, "gore: out of memory\n");
    double interval = options->every > 0 ? options->every : sheet_interval;
    int cells = options->sheet.width * options->sheet.height;
    bool done = sheet != NULL;
    for (int cell = 0; done && cell < cells; cell++) {
        done = capture_frame(capture, options->from + interval * cell, false);
        paste_frame(sheet, options->sheet.width, cell, capture->pixels, capture->size);
        report_progress(capture, "frame", cell + 1, cells);
    }
    done = done && write_picture(options->out, whole, sheet);
    free(sheet);
    return done;
}

static bool render_gif(Capture *capture) {
    const Options *options = capture->options;
    double interval = options->every > 0 ? options->every : gif_interval;
    interval = fmin(fmax(interval, shortest_interval), longest_interval);
    double end = fmin(options->seconds, capture->replay ? capture->replay->length : INFINITY);
    bool end_is_known = isfinite(end);
    if (!end_is_known) end = options->from + max_gif_seconds;
    double frames = fmax(round((end - options->from) / interval), 1);
    GifWriter *writer = gif_writer_open(options->out, capture->size);
    bool done = writer != NULL;
    for (int frame = 0; done && frame < frames && (frame == 0 || !has_ended(capture)); frame++) {
        // Whole hundredths, which add up to the true time.
        double hundredths = round((frame + 1) * interval * 100) - round(frame * interval * 100);
        done = capture_frame(capture, options->from + interval * frame, true) &&
               gif_writer_add(writer, capture->pixels, (int)hundredths);
        report_progress(capture, "frame", frame + 1, end_is_known ? frames : 0);
    }
    return gif_writer_close(writer) && done;
}

static bool is_gif_path(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && SDL_strcasecmp(extension, ".gif") == 0;
}

static bool render(const Options *options, GoreWorld *world, Replay *replay) {
    bool animated = is_gif_path(options->out), sheet = options->sheet.width > 0;
    Capture capture = {.options = options,
                       .world = world,
                       .replay = replay,
                       .size = options->size.width ? options->size
                               : animated          ? gif_size
                               : sheet             ? sheet_frame_size
                                                   : still_size,
                       .report_due = SDL_GetTicks64() + quiet_milliseconds};
    capture.pixels = calloc((size_t)capture.size.width * (size_t)capture.size.height, CHANNELS);
    if (!capture.pixels) fprintf(stderr, "gore: out of memory\n");
    GoreQuality quality =
        options->quality == GORE_QUALITY_AUTO ? GORE_QUALITY_HIGH : options->quality;
    bool done = capture.pixels && screen_open(&capture.screen, capture.size, quality, false) &&
                (animated ? render_gif(&capture)
                 : sheet  ? render_sheet(&capture)
                          : render_still(&capture));
    if (capture.has_reported && terminal_shows_errors()) fputs("\r\033[K", stderr);
    screen_close(&capture.screen);
    free(capture.pixels);
    return done;
}

int command_render(const Options *options) {
    if (is_gif_path(options->out) && options->sheet.width > 0) {
        fprintf(stderr, "gore render: --sheet makes a PNG, and not a GIF\n");
        return EXIT_USAGE;
    }
    bool done = false;
    if (file_is_recording(options->files[0])) {
        if (options->restore) {
            fprintf(stderr,
                    "gore render: a recording has its own start, so it takes no --restore\n");
            return EXIT_USAGE;
        }
        Replay replay;
        done = replay_open(&replay, options) && render(options, replay.inputs.world, &replay) &&
               save_if_asked(replay.inputs.world, options);
        replay_close(&replay);
    } else {
        GoreWorld *world = open_world(options);
        done = world && load_script(world, options->files[0], "scenes.showcase") &&
               start_scene(world, options) && render(options, world, NULL) &&
               save_if_asked(world, options);
        gore_world_destroy(world);
    }
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
