// An item's wounds on the GPU: the two 3D textures of a GoreWoundImage.
#pragma once

#include "render/render_context.h"

#include <cglm/struct.h>
#include <gore/draw_list.h>

typedef struct WoundTextures {
    GLuint cells, bricks;
    vec3s origin; ///< In the mesh's units, as is the cell size.
    float cell_size;
    int size[3];    ///< In bricks.
    uint8_t *harms; ///< A GoreBrickHarm for each brick; null if the item is unhurt.
} WoundTextures;

/// Equal keys mean equal textures.
uint64_t wound_textures_key(const GoreDrawItem *item);
bool wound_textures_create(RenderContext *context, const GoreDrawItem *item,
                           WoundTextures *textures);
void wound_textures_destroy(RenderContext *context, const WoundTextures *textures);
/// The worst that can show in a box.
GoreBrickHarm wound_textures_harm(const WoundTextures *textures, vec3s low, vec3s high);
