// The textures that the renderer generates for itself, each when it is first needed.
#pragma once

#include "render/render_context.h"

#include <gore/mesh.h>

typedef struct LevelTexture {
    GLuint name;
    float accent_share; ///< The mean of PatternPoint.accent.
} LevelTexture;

typedef struct DetailTextures {
    LevelTexture levels[GORE_SURFACE_WOOD + 1];
    GLuint clouds, lumps, cells;
} DetailTextures;

/// Binds a level surface's texture to UNIT_NORMAL. Red is half its brightness, with a mean of 0.5;
/// green and blue are its slopes; alpha is its accent. Null on failure.
const LevelTexture *detail_textures_bind_level(RenderContext *context, DetailTextures *textures,
                                               GoreSurface surface);
/// Binds four channels of unrelated flat noise to UNIT_CLOUDS.
bool detail_textures_bind_clouds(RenderContext *context, DetailTextures *textures);
/// Binds the noise volumes to UNIT_LUMPS and UNIT_CELLS.
bool detail_textures_bind_volumes(RenderContext *context, DetailTextures *textures);
void detail_textures_destroy(DetailTextures *textures);
