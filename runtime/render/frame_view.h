// One frame's camera, environment and shadow cascades, and what each of them can see.
#pragma once

#include "render/render_context.h"

#include <cglm/struct.h>
#include <gore/gl.h>

/// The Frame block of frame.glsl, which describes the fields.
typedef struct FrameView {
    mat4s view_projection;
    vec4s eye, right, up, forward;
    vec4s sun_direction, sun_across, sun_along;
    vec4s sun_color, sky_color, horizon_color, ground_color;
    float fog_density, exposure, near_distance, shadow_depth_scale;
    vec4s cascades[MAX_CASCADES];
} FrameView;

static inline vec3s vec3_from_public(GoreVec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

bool frame_view_build(RenderContext *context, const GoreEnvironment *environment,
                      const GoreViewDef *view, FrameView *frame);
bool frame_view_sees(const FrameView *frame, vec3s center, float radius);
/// Bit `i` is set if something in the sphere can cast a shadow that is read from cascade `i`.
unsigned frame_view_cascades(const FrameView *frame, int cascade_count, vec3s center, float radius);
/// From world space to a cascade's clip space.
mat4s frame_view_cascade_matrix(const FrameView *frame, int cascade);
