#include "render/resources/wound_textures.h"

#include "render/frame_view.h"

enum { CHANNELS = 4 };

/// FNV-1a.
static uint64_t mix_in(uint64_t key, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) key = (key ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    return key;
}

uint64_t wound_textures_key(const GoreDrawItem *item) {
    if (item->wound_volume) return item->wound_volume->key;
    if (item->wound_count == 0) return 0;
    uint32_t count = item->wound_count < GORE_MAX_WOUNDS ? item->wound_count : GORE_MAX_WOUNDS;
    uint64_t key = mix_in(item->mesh->key, item->wounds, count * sizeof *item->wounds);
    return mix_in(key, item->ranges, item->range_count * sizeof *item->ranges);
}

static GLuint upload(TextureUnit unit, const int size[3], int scale, const uint8_t *texels) {
    GLuint texture = 0;
    GLint filter = unit == UNIT_WOUND_CELLS ? GL_LINEAR : GL_NEAREST;
    glGenTextures(1, &texture);
    texture_bind(unit, texture);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, scale * size[0], scale * size[1], scale * size[2], 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MAX_LEVEL, 0);
    static const GLenum wraps[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    for (int i = 0; i < LENGTH_OF(wraps); i++)
        glTexParameteri(GL_TEXTURE_3D, wraps[i], GL_CLAMP_TO_EDGE);
    return texture;
}

static void create_unharmed(WoundTextures *textures) {
    static const uint8_t cell[] = {255, 0, 128, 0}, brick[] = {128, 255, 128, GORE_BRICK_UNHARMED};
    const float usual_cell_size = 0.01f;
    *textures = (WoundTextures){.cell_size = usual_cell_size, .size = {1, 1, 1}};
    textures->cells = upload(UNIT_WOUND_CELLS, textures->size, 1, cell);
    textures->bricks = upload(UNIT_WOUND_BRICKS, textures->size, 1, brick);
}

bool wound_textures_create(RenderContext *context, const GoreDrawItem *item,
                           WoundTextures *textures) {
    GoreWoundImage *image = gore_draw_item_wound_image(item, &context->allocator);
    if (!image) {
        create_unharmed(textures);
        return true;
    }
    const int *size = image->size;
    size_t count = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
    uint8_t *harms = render_reallocate(&context->allocator, NULL, count);
    if (harms) {
        for (size_t i = 0; i < count; i++) harms[i] = image->bricks[CHANNELS * i + CHANNELS - 1];
        *textures = (WoundTextures){upload(UNIT_WOUND_CELLS, size, GORE_BRICK_SIDE, image->cells),
                                    upload(UNIT_WOUND_BRICKS, size, 1, image->bricks),
                                    vec3_from_public(image->origin),
                                    image->cell_size,
                                    {size[0], size[1], size[2]},
                                    harms};
    }
    render_reallocate(&context->allocator, image, 0);
    return harms || render_fail(context, GORE_OUT_OF_MEMORY, "out of memory");
}

void wound_textures_destroy(RenderContext *context, const WoundTextures *textures) {
    glDeleteTextures(1, &textures->cells);
    glDeleteTextures(1, &textures->bricks);
    render_reallocate(&context->allocator, textures->harms, 0);
}

GoreBrickHarm wound_textures_harm(const WoundTextures *textures, vec3s low, vec3s high) {
    if (!textures->harms) return GORE_BRICK_UNHARMED;
    const float reach = 1.5f; // Cells: interpolation, and the rim round an opening.
    const int *size = textures->size;
    int first[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        float from = (low.raw[axis] - textures->origin.raw[axis]) / textures->cell_size - reach;
        float to = (high.raw[axis] - textures->origin.raw[axis]) / textures->cell_size + reach;
        if (!(to >= 0 && from < (float)(GORE_BRICK_SIDE * size[axis]))) return GORE_BRICK_UNHARMED;
        first[axis] = (int)fmaxf(from / GORE_BRICK_SIDE, 0);
        last[axis] = (int)fminf(to / GORE_BRICK_SIDE, (float)size[axis] - 1);
    }
    uint8_t worst = GORE_BRICK_UNHARMED;
    for (int z = first[2]; z <= last[2] && worst < GORE_BRICK_CARVED; z++) {
        for (int y = first[1]; y <= last[1]; y++) {
            const uint8_t *row = textures->harms + (size_t)size[0] * (size_t)(y + size[1] * z);
            for (int x = first[0]; x <= last[0]; x++) worst = row[x] > worst ? row[x] : worst;
        }
    }
    return (GoreBrickHarm)worst;
}
