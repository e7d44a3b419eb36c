// The overlay's glyphs, packed into one picture.
#pragma once

#include "app/window/overlay.h"

#include <stb_truetype.h>
#include <stdbool.h>

enum { FONT_COUNT = OVERLAY_LARGE + 1, FONT_GLYPH_COUNT = 256, FONT_ATLAS_SIZE = 1024 };

typedef struct Font {
    bool loaded; ///< If not, there is no such font on the system, and only `line_height` is set.
    float ascent, line_height;
    stbtt_packedchar glyphs[FONT_GLYPH_COUNT];
} Font;

/// Fills `fonts` and the zeroed `atlas`, which has a byte of coverage for each pixel.
void fonts_load(Font fonts[FONT_COUNT], uint8_t *atlas);
/// Moves `*utf8` past one character and returns the index of its glyph. Printable ASCII characters
/// keep their codes, and those with no glyph become a question mark.
int fonts_next_glyph(const char **utf8);
