#include "app/window/overlay.h"

#include "app/window/overlay_fonts.h"

#include <SDL.h>
#include <epoxy/gl.h>
#include <stb_easy_font.h>

enum { BATCH_VERTICES = 6 * 1024 };

/// The height of a line of stb_easy_font, in its own pixels.
static const float fallback_line_height = 12;

typedef struct OverlayVertex {
    float x, y;
    float u, v; ///< In the atlas. With a negative `u`, there is no glyph and `v` is the coverage.
    uint8_t color[4];
} OverlayVertex;

struct Overlay {
    Font fonts[FONT_COUNT];
    GLuint program, vertex_array, buffer, atlas;
    int width, height;
    OverlayVertex vertices[BATCH_VERTICES];
    int vertex_count;
};

static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 place;\n"
    "layout(location = 1) in vec4 tint;\n"
    "uniform vec2 size;\n"
    "out vec2 uv;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    uv = place.zw;\n"
    "    color = tint;\n"
    "    gl_Position = vec4((place.xy / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);\n"
    "}\n";

static const char fragment_shader[] =
    "#version 330 core\n"
    "uniform sampler2D atlas;\n"
    "in vec2 uv;\n"
    "in vec4 color;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    float glyph = pow(texture(atlas, uv).r, 0.8);\n"
    "    result = vec4(color.rgb, color.a * (uv.x < 0.0 ? min(uv.y, 1.0) : glyph));\n"
    "}\n";

static bool create_program(Overlay *overlay) {
    const char *sources[] = {vertex_shader, fragment_shader};
    overlay->program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(overlay->program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(overlay->program);
    GLint linked = GL_FALSE;
    glGetProgramiv(overlay->program, GL_LINK_STATUS, &linked);
    return linked;
}

static bool create_atlas(Overlay *overlay) {
    uint8_t *pixels = SDL_calloc(FONT_ATLAS_SIZE, FONT_ATLAS_SIZE);
    if (!pixels) return false;
    fonts_load(overlay->fonts, pixels);
    glGenTextures(1, &overlay->atlas);
    glBindTexture(GL_TEXTURE_2D, overlay->atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, FONT_ATLAS_SIZE, FONT_ATLAS_SIZE, 0, GL_RED,
                 GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    SDL_free(pixels);
    return true;
}

Overlay *overlay_create(void) {
    Overlay *overlay = SDL_calloc(1, sizeof *overlay);
    if (!overlay) return NULL;
    if (!create_program(overlay) || !create_atlas(overlay)) {
        overlay_destroy(overlay);
        return NULL;
    }
    glGenVertexArrays(1, &overlay->vertex_array);
    glGenBuffers(1, &overlay->buffer);
    glBindVertexArray(overlay->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(OverlayVertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(OverlayVertex),
                          (const void *)offsetof(OverlayVertex, color));
    return overlay;
}

void overlay_destroy(Overlay *overlay) {
    if (!overlay) return;
    glDeleteProgram(overlay->program);
    glDeleteVertexArrays(1, &overlay->vertex_array);
    glDeleteBuffers(1, &overlay->buffer);
    glDeleteTextures(1, &overlay->atlas);
    SDL_free(overlay);
}

void overlay_start_frame(Overlay *overlay, int width, int height) {
    overlay->width = width;
    overlay->height = height;
    overlay->vertex_count = 0;
}

void overlay_end(Overlay *overlay) {
    if (!overlay->vertex_count) return;
    glViewport(0, 0, overlay->width, overlay->height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(overlay->program);
    glUniform2f(glGetUniformLocation(overlay->program, "size"), (float)overlay->width,
                (float)overlay->height);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, overlay->atlas);
    glBindVertexArray(overlay->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(overlay->vertex_count * sizeof(OverlayVertex)),
                 overlay->vertices, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, overlay->vertex_count);
    glDisable(GL_BLEND);
    overlay->vertex_count = 0;
}

/// Each corner is x, y, u and v, in order round the quad.
static void add_quad(Overlay *overlay, const float corners[4][4], uint32_t rgba) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    if (overlay->vertex_count == BATCH_VERTICES) overlay_end(overlay);
    for (int i = 0; i < 6; i++) {
        const float *corner = corners[order[i]];
        overlay->vertices[overlay->vertex_count++] = (OverlayVertex){
            corner[0],
            corner[1],
            corner[2],
            corner[3],
            {(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8), (uint8_t)rgba}};
    }
}

static void add_box(Overlay *overlay, stbtt_aligned_quad box, uint32_t rgba) {
    const float corners[4][4] = {{box.x0, box.y0, box.s0, box.t0},
                                 {box.x1, box.y0, box.s1, box.t0},
                                 {box.x1, box.y1, box.s1, box.t1},
                                 {box.x0, box.y1, box.s0, box.t1}};
    add_quad(overlay, corners, rgba);
}

void overlay_rectangle(Overlay *overlay, float x, float y, float width, float height,
                       uint32_t rgba) {
    add_box(overlay, (stbtt_aligned_quad){x, y, -1, 1, x + width, y + height, -1, 1}, rgba);
}

void overlay_polygon(Overlay *overlay, const float *corners, int count, uint32_t rgba) {
    for (int i = 1; i + 1 < count; i += 2) {
        const int fan[4] = {0, i, i + 1, i + 2 < count ? i + 2 : 0};
        float quad[4][4];
        for (int j = 0; j < 4; j++) {
            const float *corner = corners + 2 * (size_t)fan[j];
            SDL_memcpy(quad[j], (const float[]){corner[0], corner[1], -1, 1}, sizeof quad[j]);
        }
        add_quad(overlay, (const float(*)[4])quad, rgba);
    }
}

void overlay_line(Overlay *overlay, float x0, float y0, float x1, float y1, float width,
                  uint32_t rgba) {
    float length = SDL_sqrtf((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
    if (!(length > 0)) return;
    // Coverage is the distance, in pixels, from an outline half a pixel beyond the line's own.
    float reach = width / 2 + 0.5f;
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * (y0 - y1) * reach / length;
        float y = (float)side * (x1 - x0) * reach / length;
        const float corners[4][4] = {{x0, y0, -1, reach},
                                     {x1, y1, -1, reach},
                                     {x1 + x, y1 + y, -1, 0},
                                     {x0 + x, y0 + y, -1, 0}};
        add_quad(overlay, corners, rgba);
    }
}

/// Draws a character from stb_easy_font, unless `rgba` is 0, and returns its width.
static float add_fallback_glyph(Overlay *overlay, const Font *font, int glyph, float x, float top,
                                uint32_t rgba) {
    char text[] = {glyph >= ' ' && glyph <= '~' ? (char)glyph : '?', 0};
    float scale = SDL_roundf(font->line_height / fallback_line_height);
    float quads[32][4][4];
    int count = rgba ? stb_easy_font_print(0, 0, text, NULL, quads, sizeof quads) : 0;
    for (int i = 0; i < count; i++) {
        const float *low = quads[i][0], *high = quads[i][2];
        overlay_rectangle(overlay, x + low[0] * scale, top + low[1] * scale,
                          (high[0] - low[0]) * scale, (high[1] - low[1]) * scale, rgba);
    }
    return (float)stb_easy_font_width(text) * scale;
}

/// Draws the text, unless `rgba` is 0, and returns the width of its widest line.
static float add_text(Overlay *overlay, const Font *font, float left, float top, uint32_t rgba,
                      const char *utf8) {
    float x = left, widest = 0;
    while (*utf8) {
        if (*utf8 == '\n') {
            utf8++;
            x = left;
            top += font->line_height;
            continue;
        }
        int glyph = fonts_next_glyph(&utf8);
        if (font->loaded) {
            float baseline = top + font->ascent;
            stbtt_aligned_quad box;
            stbtt_GetPackedQuad(font->glyphs, FONT_ATLAS_SIZE, FONT_ATLAS_SIZE, glyph, &x,
                                &baseline, &box, true);
            x = SDL_roundf(x); // whole pixels keep the spacing even
            if (rgba) add_box(overlay, box, rgba);
        } else {
            x += add_fallback_glyph(overlay, font, glyph, x, top, rgba);
        }
        widest = SDL_max(widest, x - left);
    }
    return widest;
}

void overlay_text(Overlay *overlay, float x, float y_top, OverlayFont font, uint32_t rgba,
                  const char *utf8) {
    add_text(overlay, &overlay->fonts[font], SDL_roundf(x), SDL_roundf(y_top), rgba, utf8);
}

float overlay_text_width(Overlay *overlay, OverlayFont font, const char *utf8) {
    return add_text(overlay, &overlay->fonts[font], 0, 0, 0, utf8);
}

float overlay_line_height(Overlay *overlay, OverlayFont font) {
    return overlay->fonts[font].line_height;
}
