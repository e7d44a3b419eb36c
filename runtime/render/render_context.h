// What every part of the renderer needs: memory, the quality settings and a place for errors.
#pragma once

#include "render/render_memory.h"

#include <epoxy/gl.h>
#include <gore/mesh.h>

enum { MAX_CASCADES = 4, MAX_ITEM_LIGHTS = 8, MAX_INSTANCES = 64 };

/// Everything that differs between the qualities, apart from the shaders' HIGH_QUALITY branches.
typedef struct QualitySettings {
    bool high;
    int max_scene_pixels;  ///< A larger view is drawn smaller and stretched.
    int samples;           ///< 1 leaves anti-aliasing to an edge filter.
    int occlusion_divisor; ///< Scene pixels, each way, to one pixel of ambient occlusion.
    int shadow_size;       ///< Texels along each side of a cascade.
    int cascade_count;
    float cascade_radii[MAX_CASCADES]; ///< Metres.
    int level_texture_size;
    int item_lights;
    float lod_pixels;  ///< The error that a simplified mesh may show.
    bool splits_items; ///< Spends draw calls to keep gore shading to the triangles that show it.
} QualitySettings;

/// Each sampler in the shaders has a texture unit of its own.
typedef enum TextureUnit {
    UNIT_COLOR,
    UNIT_NORMAL,
    UNIT_ORM,
    UNIT_EMISSIVE,
    UNIT_BONES,
    UNIT_SHADOW,
    UNIT_SHADOW_DEPTH,
    UNIT_CLOUDS,
    UNIT_LUMPS,
    UNIT_CELLS,
    UNIT_WOUND_CELLS,
    UNIT_WOUND_BRICKS,
    UNIT_LAYER_0, ///< A substance has one for each layer.
    UNIT_LAYER_3 = UNIT_LAYER_0 + 3,
    UNIT_SCENE_DEPTH,
    UNIT_OCCLUSION,
    UNIT_BLOOD,
    UNIT_BLOOD_COLOR,
    UNIT_HOST_COLOR,
    UNIT_HOST_DEPTH,
    UNIT_COUNT,
} TextureUnit;

enum { FRAME_BLOCK_BINDING = 0 };

/// What this GL has beyond 3.3 core that a host may have left set.
typedef struct GlLimits {
    int draw_buffers;
    int viewports; ///< 1 without viewport arrays.
    bool has_clip_control, has_indexed_blending, has_sample_shading;
    bool is_compatibility_profile;
} GlLimits;

typedef struct RenderContext {
    GoreAllocator allocator;
    QualitySettings quality;
    GoreLog log;
    // For this frame.
    bool full_detail;
    bool preloading;         ///< Nothing is culled or put off, and no pixel is written.
    bool preloading_distant; ///< And wounds are shaded as they are from afar.
    int programs_compiled, textures_uploaded;

    int largest_texture;
    GlLimits gl;
    float anisotropy; ///< 1 where it is missing or too slow.
    GoreResult result;
    char message[1024];
} RenderContext;

/// Records a failure and returns false.
__attribute__((format(printf, 3, 4))) bool render_fail(RenderContext *context, GoreResult result,
                                                       const char *format, ...);
/// As `heap_buffer_reserve`, but records a failure.
void *render_reserve(RenderContext *context, HeapBuffer *buffer, size_t size);

/// The one kind of texture that the renderer binds to `unit`.
GLenum texture_unit_target(TextureUnit unit);
/// Makes `unit` the active one and binds `texture` to it.
void texture_bind(TextureUnit unit, GLuint texture);
/// Builds mipmaps for the texture that is bound to `target`, and sets its filters and wrapping.
void texture_make_mipmaps(const RenderContext *context, GLenum target, GoreSampler sampler);
