#include "render/resources/blood_atlas.h"

#include <string.h>

typedef struct SlotKeys {
    uint64_t shape, colors;
} SlotKeys;

static void size_texture(TextureUnit unit, GLuint *texture, int picture_size, int rows) {
    if (!*texture) glGenTextures(1, texture);
    texture_bind(unit, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ATLAS_COLUMNS * picture_size, rows * picture_size, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

bool blood_atlas_fit(RenderContext *context, BloodAtlas *atlas, uint32_t slot_count) {
    if (context->largest_texture < ATLAS_COLUMNS * GORE_BLOOD_SHAPE_SIZE)
        return render_fail(context, GORE_LIMIT_REACHED, "blood needs textures %d texels wide",
                           ATLAS_COLUMNS * GORE_BLOOD_SHAPE_SIZE);
    int rows = atlas->rows ? atlas->rows : 4;
    while ((uint32_t)rows * ATLAS_COLUMNS < slot_count) rows *= 2;
    if (rows != atlas->rows) {
        size_t size = (size_t)rows * ATLAS_COLUMNS * sizeof(SlotKeys);
        if (!render_reserve(context, &atlas->keys, size)) return false;
        memset(atlas->keys.memory, 0, size);
        size_texture(UNIT_BLOOD, &atlas->shapes, GORE_BLOOD_SHAPE_SIZE, rows);
        size_texture(UNIT_BLOOD_COLOR, &atlas->colors, GORE_BLOOD_COLOR_SIZE, rows);
        atlas->rows = rows;
    }
    texture_bind(UNIT_BLOOD, atlas->shapes);
    texture_bind(UNIT_BLOOD_COLOR, atlas->colors);
    return true;
}

static void upload(TextureUnit unit, uint32_t slot, int size, const uint8_t *texels) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glTexSubImage2D(GL_TEXTURE_2D, 0, (int)(slot % ATLAS_COLUMNS) * size,
                    (int)(slot / ATLAS_COLUMNS) * size, size, size, GL_RGBA, GL_UNSIGNED_BYTE,
                    texels);
}

void blood_atlas_update(BloodAtlas *atlas, const GoreBloodPatch *patch) {
    SlotKeys *keys = (SlotKeys *)atlas->keys.memory + patch->slot;
    if (!keys->shape || keys->shape != patch->shape_key)
        upload(UNIT_BLOOD, patch->slot, GORE_BLOOD_SHAPE_SIZE, patch->shape);
    if (!keys->colors || keys->colors != patch->color_key)
        upload(UNIT_BLOOD_COLOR, patch->slot, GORE_BLOOD_COLOR_SIZE, patch->colors);
    *keys = (SlotKeys){patch->shape_key, patch->color_key};
}

void blood_atlas_destroy(RenderContext *context, BloodAtlas *atlas) {
    glDeleteTextures(1, &atlas->shapes);
    glDeleteTextures(1, &atlas->colors);
    heap_buffer_free(&context->allocator, &atlas->keys);
}
