// Each frame has a palette of its own, and holds only the pixels that have visibly changed. Nothing
// is dithered: that would flicker, and would not compress.
#include "app/commands/gif_writer.h"

#include "app/commands/palette.h"
#include "app/output_file.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum { UNCHANGED = PALETTE_MAX_COLORS, TABLE_SIZE = 256, CHANNELS = 3 };

/// These are in the units of color_distance: 9 times the square of a step in every channel.
enum {
    CHANGE_THRESHOLD = 9 * 4 * 4, ///< A pixel this near to what is shown is left as it is.
    RUN_TOLERANCE = 9 * 3 * 3,    ///< A pixel accepts this much more error to match its neighbour.
};

struct GifWriter {
    const char *path;
    FILE *file;
    GifFileType *gif;
    Size size;
    bool has_frame;
    uint8_t *shown; ///< What a viewer has on screen.
    uint8_t *row;
    Palette palette;
};

typedef struct Region {
    int left, top, right, bottom; ///< Inclusive.
} Region;

static bool report(const char *path, int error) {
    const char *reason = GifErrorString(error);
    fprintf(stderr, "%s: cannot write it: %s\n", path, reason ? reason : "out of memory");
    return false;
}

/// giflib's own file writing ignores some errors, and makes a file that only its owner can read.
static int write_gif_bytes(GifFileType *gif, const GifByteType *bytes, int size) {
    return (int)fwrite(bytes, 1, (size_t)size, gif->UserData);
}

static bool write_header(GifFileType *gif, Size size) {
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t loop_for_ever[] = {1, 0, 0};
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, size.width, size.height, 8, 0, NULL) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, (int)strlen(application), application) &&
           EGifPutExtensionBlock(gif, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(gif);
}

GifWriter *gif_writer_open(const char *path, Size size) {
    int error = 0;
    FILE *file = output_open(path, DISK_WRITE);
    if (!file) return NULL;
    GifWriter *writer = calloc(1, sizeof *writer);
    if (!writer) {
        fclose(file);
    } else {
        writer->file = file;
        writer->path = path;
        writer->size = size;
        writer->shown = calloc((size_t)size.width * (size_t)size.height, CHANNELS);
        writer->row = malloc((size_t)size.width);
        if (writer->shown && writer->row) writer->gif = EGifOpen(file, write_gif_bytes, &error);
        if (writer->gif && write_header(writer->gif, size)) return writer;
        if (writer->gif) error = writer->gif->Error;
    }
    report(path, error);
    gif_writer_close(writer);
    return NULL;
}

bool gif_writer_close(GifWriter *writer) {
    if (!writer) return false;
    int error = 0;
    bool closed =
        writer->gif && (EGifCloseFile(writer->gif, &error) || report(writer->path, error));
    closed &= output_close(writer->file, writer->path);
    free(writer->shown);
    free(writer->row);
    free(writer);
    return closed;
}

/// Chooses the palette for the pixels that have changed, and returns the region that holds them.
static Region find_changes(GifWriter *writer, const uint8_t *rgb) {
    Size size = writer->size;
    Region region = {size.width, size.height, -1, -1};
    const uint8_t *shown = writer->shown;
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++, rgb += CHANNELS, shown += CHANNELS) {
            if (writer->has_frame && color_distance(rgb, shown) <= CHANGE_THRESHOLD) continue;
            palette_add(&writer->palette, rgb);
            region = (Region){x < region.left ? x : region.left, y < region.top ? y : region.top,
                              x > region.right ? x : region.right, y};
        }
    }
    palette_choose(&writer->palette);
    return region.right < 0 ? (Region){0} : region;
}

static int choose_index(GifWriter *writer, const uint8_t *wanted, const uint8_t *shown,
                        int neighbour) {
    Palette *palette = &writer->palette;
    if (palette->count == 0) return UNCHANGED;
    int best = palette_nearest(palette, wanted);
    int least = color_distance(wanted, palette->colors[best]);
    // Runs of one index are what compresses.
    if (neighbour != UNCHANGED &&
        color_distance(wanted, palette->colors[neighbour]) <= least + RUN_TOLERANCE)
        return neighbour;
    int shown_error = color_distance(wanted, shown);
    return writer->has_frame && (shown_error <= CHANGE_THRESHOLD || shown_error <= least)
               ? UNCHANGED
               : best;
}

static bool write_row(GifWriter *writer, const uint8_t *rgb, Region region, int y) {
    int index = UNCHANGED, width = region.right - region.left + 1;
    size_t at = ((size_t)y * (size_t)writer->size.width + (size_t)region.left) * CHANNELS;
    for (int x = 0; x < width; x++, at += CHANNELS) {
        index = choose_index(writer, rgb + at, writer->shown + at, index);
        writer->row[x] = (uint8_t)index;
        if (index != UNCHANGED) memcpy(writer->shown + at, writer->palette.colors[index], CHANNELS);
    }
    return EGifPutLine(writer->gif, writer->row, width);
}

bool gif_writer_add(GifWriter *writer, const uint8_t *rgb, int hundredths) {
    Region region = find_changes(writer, rgb);
    GifColorType colors[TABLE_SIZE] = {0};
    memcpy(colors, writer->palette.colors, (size_t)writer->palette.count * CHANNELS);
    ColorMapObject table = {.ColorCount = TABLE_SIZE, .BitsPerPixel = 8, .Colors = colors};
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = hundredths, .TransparentColor = UNCHANGED};
    GifByteType extension[4];
    GifFileType *gif = writer->gif;
    bool written = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE,
                                    (int)EGifGCBToExtension(&control, extension), extension) &&
                   EGifPutImageDesc(gif, region.left, region.top, region.right - region.left + 1,
                                    region.bottom - region.top + 1, false, &table);
    for (int y = region.top; written && y <= region.bottom; y++)
        written = write_row(writer, rgb, region, y);
    writer->has_frame = true;
    return written || report(writer->path, gif->Error);
}
