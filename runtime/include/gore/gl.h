/// Draws a GoreDrawList with OpenGL 3.3 core. Link `libgore-gl` and libepoxy.
///
/// A renderer belongs to the GL context that was current when it was created: that context must be
/// current for every call. Each call leaves the GL state as it found it.
#ifndef GORE_GL_H
#define GORE_GL_H

#include <gore/draw_list.h>

typedef struct GoreRenderer GoreRenderer;

typedef enum GoreQuality {
    GORE_QUALITY_AUTO, ///< Low if GL_RENDERER names a software rasteriser, and otherwise high.
    GORE_QUALITY_LOW,  ///< For software rasterisers.
    GORE_QUALITY_HIGH, ///< For GPUs, and for still pictures.
} GoreQuality;

typedef struct GoreRendererDef {
    uint32_t size; ///< Set by `gore_renderer_def`.
    GoreAllocator allocator;
    GoreQuality quality;
} GoreRendererDef;

/// Where a frame is seen from, and where it goes.
typedef struct GoreViewDef {
    uint32_t size; ///< Set by `gore_view_def`.
    GoreCamera camera;
    int width, height; ///< Pixels, from the framebuffer's bottom left corner.
    /// The GL name of the framebuffer that receives sRGB-encoded colours; 0 is the window's.
    uint32_t framebuffer;
} GoreViewDef;

GORE_DEFAULTS(GoreRendererDef, gore_renderer_def);
GORE_DEFAULTS(GoreViewDef, gore_view_def);

/// On GORE_GRAPHICS_ERROR, `*renderer` is still set, so that `gore_renderer_error` can say why, and
/// must be destroyed. On other failures it is null.
GORE_API GoreResult gore_renderer_create(const GoreRendererDef *def, GoreRenderer **renderer);
/// Null is allowed.
GORE_API void gore_renderer_destroy(GoreRenderer *renderer);
/// Explains the latest failure. The text is never null, and lasts until the next call.
GORE_API const char *gore_renderer_error(const GoreRenderer *renderer);

/// Low or high: what GORE_QUALITY_AUTO came to, if that was asked for.
GORE_API GoreQuality gore_renderer_quality(const GoreRenderer *renderer);

/// Draws a whole frame, sky included. Nothing in `list` is used after the call returns.
GORE_API GoreResult gore_renderer_draw(GoreRenderer *renderer, const GoreDrawList *list,
                                       const GoreViewDef *view);

#endif
