#include "app/window/overlay_fonts.h"

#include "platform/installation.h"

#include <SDL.h>

/// Glyphs are numbered as in Latin-1, with these in the place of its first control characters.
static const int extra_characters[] = {
    0x2013, 0x2014, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2026, 0x2190, 0x2191, 0x2192, 0x2193, 0x2713,
};

static const struct {
    const char *file;
    float height; ///< Pixels from the ascent to the descent.
} faces[FONT_COUNT] = {
    [OVERLAY_TINY] = {"DejaVuSans.ttf", 14},  [OVERLAY_BOLD] = {"DejaVuSans-Bold.ttf", 14},
    [OVERLAY_SMALL] = {"DejaVuSans.ttf", 16}, [OVERLAY_MONO] = {"DejaVuSansMono.ttf", 16},
    [OVERLAY_LARGE] = {"DejaVuSans.ttf", 32},
};

static const float line_spacing = 1.2f;

/// From the stock folder, where the archives have it, or else from a distribution's usual folder.
static uint8_t *read_font(const char *file) {
    char stock[PATH_CAPACITY], path[2 * PATH_CAPACITY];
    uint8_t *data = NULL;
    if (stock_folder_find(&(GoreAllocator){0}, stock)) {
        SDL_snprintf(path, sizeof path, "%s/fonts/%s", stock, file);
        data = SDL_LoadFile(path, NULL);
    }
    static const char *const folders[] = {"truetype/dejavu",   "TTF",
                                          "truetype",          "dejavu",
                                          "dejavu-sans-fonts", "dejavu-sans-mono-fonts"};
    for (size_t i = 0; !data && i < SDL_arraysize(folders); i++) {
        SDL_snprintf(path, sizeof path, "/usr/share/fonts/%s/%s", folders[i], file);
        data = SDL_LoadFile(path, NULL);
    }
    return data;
}

static bool pack_font(stbtt_pack_context *packer, const uint8_t *data, float height, Font *font) {
    stbtt_fontinfo info;
    if (!data || !stbtt_InitFont(&info, data, 0)) return false;
    int ascent, characters[FONT_GLYPH_COUNT];
    stbtt_GetFontVMetrics(&info, &ascent, NULL, NULL);
    font->ascent = SDL_roundf((float)ascent * stbtt_ScaleForPixelHeight(&info, height) +
                              (font->line_height - height) / 2);
    for (int i = 0; i < FONT_GLYPH_COUNT; i++)
        characters[i] = i < (int)SDL_arraysize(extra_characters) ? extra_characters[i] : i;
    stbtt_pack_range range = {.font_size = height,
                              .array_of_unicode_codepoints = characters,
                              .num_chars = FONT_GLYPH_COUNT,
                              .chardata_for_range = font->glyphs};
    return stbtt_PackFontRanges(packer, data, 0, &range, 1);
}

void fonts_load(Font fonts[FONT_COUNT], uint8_t *atlas) {
    for (int i = 0; i < FONT_COUNT; i++)
        fonts[i] = (Font){.line_height = SDL_roundf(faces[i].height * line_spacing)};
    stbtt_pack_context packer;
    if (!stbtt_PackBegin(&packer, atlas, FONT_ATLAS_SIZE, FONT_ATLAS_SIZE, 0, 1, NULL)) return;
    for (int i = 0; i < FONT_COUNT; i++) {
        uint8_t *data = read_font(faces[i].file);
        fonts[i].loaded = pack_font(&packer, data, faces[i].height, &fonts[i]);
        SDL_free(data);
    }
    stbtt_PackEnd(&packer);
}

int fonts_next_glyph(const char **utf8) {
    const unsigned char *bytes = (const unsigned char *)*utf8;
    int character = *bytes++;
    int more = character >= 0xF0 ? 3 : character >= 0xE0 ? 2 : character >= 0xC0 ? 1 : 0;
    if (more) character &= 0x3F >> more;
    for (; more && (*bytes & 0xC0) == 0x80; more--) character = character << 6 | (*bytes++ & 0x3F);
    *utf8 = (const char *)bytes;
    if (more) return '?';
    if (character < ' ') return ' ';
    if (character < FONT_GLYPH_COUNT) return character;
    for (int i = 0; i < (int)SDL_arraysize(extra_characters); i++)
        if (extra_characters[i] == character) return i;
    return '?';
}
