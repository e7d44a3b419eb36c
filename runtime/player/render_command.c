// `gore render`: the scene's last frame, or a contact sheet of it, as a PNG file.
#include "player/commands.h"
#include "player/screen.h"

#include <errno.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 3, LARGEST_PICTURE_SIDE = 16384 };
static const Size still_size = {1280, 720}, sheet_frame_size = {480, 360};

typedef struct Sheet {
    Size frame, cells;
    uint8_t *pixels, *frame_pixels;
} Sheet;

/// Ticks until `seconds`, or until the scene ends if `stop_at_end`. False on a script error.
static bool advance(GoreWorld *world, long *ticks, double seconds, bool stop_at_end) {
    for (;; ++*ticks) {
        const GoreEvent *event = NULL;
        while ((event = gore_world_next_event(world))) {
            if (event->type == GORE_EVENT_LOG) fprintf(stderr, "%s\n", event->message);
            if (event->type != GORE_EVENT_SCRIPT_ERROR) continue;
            print_script_error(event);
            return false;
        }
        if ((double)*ticks >= round(seconds * 60) ||
            (stop_at_end && !gore_world_scene_is_running(world)))
            return true;
        gore_world_tick(world);
    }
}

static void paste_frame(const Sheet *sheet, int cell) {
    size_t row_size = (size_t)sheet->frame.width * CHANNELS;
    size_t column = (size_t)(cell % sheet->cells.width),
           top = (size_t)(cell / sheet->cells.width) * (size_t)sheet->frame.height;
    for (size_t y = 0; y < (size_t)sheet->frame.height; y++) {
        memcpy(sheet->pixels + ((top + y) * (size_t)sheet->cells.width + column) * row_size,
               sheet->frame_pixels + y * row_size, row_size);
    }
}

static bool fill_sheet(const Sheet *sheet, Screen *screen, GoreWorld *world,
                       const Options *options) {
    bool still = options->sheet.width == 0;
    long ticks = 0;
    for (int cell = 0; cell < sheet->cells.width * sheet->cells.height; cell++) {
        double seconds = still ? options->seconds : options->from + options->every * cell;
        if (!advance(world, &ticks, seconds, still) || !screen_draw(screen, world)) return false;
        display_read(screen->display, sheet->frame_pixels);
        paste_frame(sheet, cell);
    }
    return true;
}

static bool render(GoreWorld *world, const Options *options) {
    bool still = options->sheet.width == 0;
    Sheet sheet = {.frame = options->size.width ? options->size
                            : still             ? still_size
                                                : sheet_frame_size,
                   .cells = still ? (Size){1, 1} : options->sheet};
    Size whole = {sheet.frame.width * sheet.cells.width, sheet.frame.height * sheet.cells.height};
    if (whole.width > LARGEST_PICTURE_SIDE || whole.height > LARGEST_PICTURE_SIDE) {
        fprintf(stderr, "gore: a picture can be at most %d pixels each way\n",
                LARGEST_PICTURE_SIDE);
        return false;
    }
    sheet.pixels = calloc((size_t)whole.width * (size_t)whole.height, CHANNELS);
    sheet.frame_pixels = calloc((size_t)sheet.frame.width * (size_t)sheet.frame.height, CHANNELS);
    Screen screen = {0};
    GoreQuality quality =
        options->quality == GORE_QUALITY_AUTO ? GORE_QUALITY_HIGH : options->quality;
    bool done = sheet.pixels && sheet.frame_pixels;
    if (!done) fprintf(stderr, "gore: out of memory\n");
    done = done && screen_open(&screen, sheet.frame, quality, false) &&
           fill_sheet(&sheet, &screen, world, options);
    if (done &&
        !stbi_write_png(options->out, whole.width, whole.height, CHANNELS, sheet.pixels, 0)) {
        fprintf(stderr, "%s: %s\n", options->out, strerror(errno));
        done = false;
    }
    screen_close(&screen);
    free(sheet.pixels);
    free(sheet.frame_pixels);
    return done;
}

int command_render(const Options *options) {
    GoreWorld *world = open_world(options);
    bool done = world && load_script(world, options->files[0], "scenes.showcase") &&
                succeeded(world, gore_world_start_scene(world)) && render(world, options);
    gore_world_destroy(world);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
