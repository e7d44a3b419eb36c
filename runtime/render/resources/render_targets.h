// The pictures that a frame passes through on its way to the host's framebuffer.
#pragma once

#include "render/render_context.h"

typedef struct Target {
    GLuint framebuffer, color;
    int width, height;
} Target;

/// Those that follow the size of the view.
typedef struct ViewTargets {
    Target scene; ///< sRGB. Alpha is how far ambient occlusion may darken the pixel.
    GLuint scene_depth;
    /// With several samples, the scene is drawn here and then resolved.
    GLuint multisample_framebuffer, multisample_buffers[2];
    Target occlusion, blurred_occlusion;
    Target before_upscale; ///< Only for a picture that is then stretched.
    Target host;           ///< Only for drawing over a host: a copy of its picture.
    GLuint host_depth;
    Target host_resolved; ///< Only for a multisampled host whose colours are not RGBA8.
    GLint host_color_format, host_depth_format;
    // Only once there are particles.
    Target liquid; ///< With `liquid_tint`, the sums that liquid_field.glsl describes.
    GLuint liquid_tint;
    Target clouds;              ///< sRGB, premultiplied. It may be smaller than the scene.
    GLuint overlay_framebuffer; ///< The scene without its depth, which can then be read.
} ViewTargets;

typedef struct ShadowTargets {
    GLuint depths; ///< One layer for each cascade.
    GLuint comparison_sampler;
    GLuint framebuffers[MAX_CASCADES];
} ShadowTargets;

/// Fits the scene and occlusion targets to a view of this size; if it `may_shrink`, to a smaller
/// one.
bool view_targets_fit(RenderContext *context, ViewTargets *targets, int width, int height,
                      bool may_shrink);
void view_targets_destroy(ViewTargets *targets);
/// Starts drawing into `target`, which is first created at the scene's size if it does not exist.
bool view_targets_bind_extra(RenderContext *context, const ViewTargets *targets, Target *target,
                             GLint format);
/// Resolves the scene's samples, if it has several. From here on, drawing goes to `scene`.
void view_targets_resolve(const ViewTargets *targets);
/// Creates the targets for particles, unless they exist.
bool view_targets_add_particles(RenderContext *context, ViewTargets *targets);
/// Creates the copy of the host's picture, unless it exists for these formats.
bool view_targets_add_host(RenderContext *context, ViewTargets *targets, GLint color_format,
                           GLint depth_format);
void target_bind(const Target *target);

bool shadow_targets_create(RenderContext *context, ShadowTargets *targets);
void shadow_targets_destroy(ShadowTargets *targets);
