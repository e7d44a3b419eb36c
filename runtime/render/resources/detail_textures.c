#include "render/resources/detail_textures.h"

#include "render/resources/level_patterns.h"
#include "render/resources/tiling_noise.h"

enum { CLOUDS_SIZE = 256 };

static GLuint upload(RenderContext *context, TextureUnit unit, int size, const uint8_t *texels) {
    GLuint name;
    GLenum target = texture_unit_target(unit);
    context->textures_uploaded++;
    glGenTextures(1, &name);
    texture_bind(unit, name);
    if (target == GL_TEXTURE_3D)
        glTexImage3D(target, 0, GL_RGBA8, size, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    else
        glTexImage2D(target, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    texture_make_mipmaps(context, target, (GoreSampler){0});
    return name;
}

/// Returns the accent's share of the surface. `size` is a power of two.
static float paint_level(const LevelPattern *pattern, int size, PatternPoint *points,
                         uint8_t *texels) {
    double brightness = 0, accent = 0;
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) {
            PatternPoint point =
                pattern->point(((float)x + 0.5f) / (float)size, ((float)y + 0.5f) / (float)size);
            points[y * size + x] = point;
            brightness += point.brightness;
            accent += point.accent * point.brightness;
        }
    float to_red = (float)(0.5 * size * size / brightness);
    float to_slope = 0.5f * (float)size / (2 * pattern->repeat);
    int wrap = size - 1;
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) {
            const PatternPoint *row = &points[y * size], *column = &points[x];
            float across = row[(x + 1) & wrap].height - row[(x - 1) & wrap].height;
            float up =
                column[((y + 1) & wrap) * size].height - column[((y - 1) & wrap) * size].height;
            uint8_t *texel = &texels[4 * (y * size + x)];
            texel[0] = noise_to_byte(row[x].brightness * to_red);
            texel[1] = noise_to_byte(0.5f + across * to_slope);
            texel[2] = noise_to_byte(0.5f + up * to_slope);
            texel[3] = noise_to_byte(row[x].accent);
        }
    return (float)(accent / brightness);
}

const LevelTexture *detail_textures_bind_level(RenderContext *context, DetailTextures *textures,
                                               GoreSurface surface) {
    LevelTexture *level = &textures->levels[surface];
    if (!level->name) {
        int size = context->quality.level_texture_size;
        size_t count = (size_t)size * (size_t)size;
        HeapBuffer scratch = {0};
        PatternPoint *points = render_reserve(context, &scratch, count * (sizeof *points + 4));
        if (!points) return NULL;
        uint8_t *texels = (uint8_t *)(points + count);
        level->accent_share = paint_level(level_pattern(surface), size, points, texels);
        level->name = upload(context, UNIT_NORMAL, size, texels);
        heap_buffer_free(&context->allocator, &scratch);
    }
    texture_bind(UNIT_NORMAL, level->name);
    return level;
}

/// Red and green are cloudy, blue runs in streaks along `v`, and alpha is fine.
static void fill_clouds(uint8_t *texels) {
    for (int y = 0; y < CLOUDS_SIZE; y++)
        for (int x = 0; x < CLOUDS_SIZE; x++, texels += 4) {
            float u = (float)x / CLOUDS_SIZE, v = (float)y / CLOUDS_SIZE;
            texels[0] = noise_to_byte(0.5f + 0.5f * noise_fractal(u, v, 5, 5, 6, 31));
            texels[1] = noise_to_byte(0.5f + 0.5f * noise_fractal(u, v, 9, 9, 5, 32));
            texels[2] = noise_to_byte(0.5f + 0.5f * noise_fractal(u, v, 32, 4, 3, 33));
            texels[3] = noise_to_byte(0.5f + 0.5f * noise_fractal(u, v, 32, 32, 3, 34));
        }
}

static bool bind_noise_texture(RenderContext *context, TextureUnit unit, int size,
                               void (*fill)(uint8_t *), GLuint *name) {
    if (!*name) {
        size_t layers = texture_unit_target(unit) == GL_TEXTURE_3D ? (size_t)size : 1;
        HeapBuffer scratch = {0};
        uint8_t *texels = render_reserve(context, &scratch, 4 * layers * size * size);
        if (!texels) return false;
        fill(texels);
        *name = upload(context, unit, size, texels);
        heap_buffer_free(&context->allocator, &scratch);
    }
    texture_bind(unit, *name);
    return true;
}

bool detail_textures_bind_clouds(RenderContext *context, DetailTextures *textures) {
    return bind_noise_texture(context, UNIT_CLOUDS, CLOUDS_SIZE, fill_clouds, &textures->clouds);
}

bool detail_textures_bind_volumes(RenderContext *context, DetailTextures *textures) {
    return bind_noise_texture(context, UNIT_LUMPS, NOISE_VOLUME_SIZE, noise_fill_lumps,
                              &textures->lumps) &&
           bind_noise_texture(context, UNIT_CELLS, NOISE_VOLUME_SIZE, noise_fill_cells,
                              &textures->cells);
}

void detail_textures_destroy(DetailTextures *textures) {
    for (int i = 0; i < LENGTH_OF(textures->levels); i++)
        glDeleteTextures(1, &textures->levels[i].name);
    glDeleteTextures(1, &textures->clouds);
    glDeleteTextures(1, &textures->lumps);
    glDeleteTextures(1, &textures->cells);
}
