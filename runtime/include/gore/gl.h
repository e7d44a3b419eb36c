/// Draws a GoreDrawList with OpenGL 3.3 core. Link `libgore-gl`.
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
    GoreLog log; ///< Is warned of each frame that had to compile a shader or upload a texture.
} GoreRendererDef;

/// Where a frame is seen from, and where it goes.
typedef struct GoreViewDef {
    uint32_t size; ///< Set by `gore_view_def`.
    GoreCamera camera;
    int width, height; ///< Pixels, from the framebuffer's bottom left corner.
    /// The GL name of the framebuffer that receives sRGB-encoded colours; 0 is the window's.
    uint32_t framebuffer;
    /// Draws among what the host has drawn there with the same camera, in place of a sky. The
    /// framebuffer's depths hide what lies behind them, and receive those of what is drawn.
    bool over_host;
    bool full_detail; ///< Draws every mesh whole, however small it is in the picture.
    /// For `over_host`: the distances that the host stores as depths 0 and 1; by default 0.1 and
    /// 1000. For reversed depths, swap them. The greater may be INFINITY.
    float near_plane, far_plane;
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

/// Draws a whole frame. Nothing in `list` is used after the call returns.
GORE_API GoreResult gore_renderer_draw(GoreRenderer *renderer, const GoreDrawList *list,
                                       const GoreViewDef *view);

/// What to make ready before the first frame.
typedef struct GoreRendererPreloadDef {
    uint32_t size; ///< Set by `gore_renderer_preload_def`.
    /// Or null. Its meshes and textures are uploaded, in view or not, and its materials' shaders
    /// are compiled. To have an enemy ready, spawn one, and remove it afterwards.
    const GoreDrawList *list;
    /// True by default. Each needs shaders of its own, which a game without it can save the time
    /// of. `melting` includes coats.
    bool cavities, melting, xrays;
} GoreRendererPreloadDef;

GORE_DEFAULTS(GoreRendererPreloadDef, gore_renderer_preload_def);
/// Does now what a frame would otherwise wait for: it compiles the shaders for wounds, blood and
/// particles, and readies `def->list`. `view` is the one that frames will use; its framebuffer
/// keeps its contents. Call it again for each level; what is ready already costs little.
GORE_API GoreResult gore_renderer_preload(GoreRenderer *renderer, const GoreRendererPreloadDef *def,
                                          const GoreViewDef *view);

/// What the items of the last frame came to.
typedef struct GoreDrawCounts {
    uint32_t items, visible_items;
    uint32_t draw_calls, triangles; ///< Over all passes, shadows included.
} GoreDrawCounts;

/// Null for a null renderer, and otherwise valid for as long as the renderer is.
GORE_API const GoreDrawCounts *gore_renderer_counts(const GoreRenderer *renderer);

/// Takes up the `.glsl` files in `folder` in place of the compiled-in ones of the same names,
/// whenever one has been saved. Call it every frame or so. If one does not compile, nothing changes
/// and the call fails, once for each save. `reloaded`, which may be null, tells of a success.
GORE_API GoreResult gore_renderer_watch(GoreRenderer *renderer, const char *folder, bool *reloaded);

#endif
