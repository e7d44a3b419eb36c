// Screen-space ambient occlusion: each tap on a spiral hides the sky by the sine of its angle above
// the tangent plane. The spiral is rotated from pixel to pixel in a tile of TILE by TILE, which
// occlusion_blur_fragment.glsl averages away.

#include "frame.glsl"

uniform sampler2D scene_depth;
in vec2 screen_place;
layout(location = 0) out vec4 result;

#if HIGH_QUALITY
const int TAPS = 14;
#else
const int TAPS = 6;
#endif
const int TILE = 4;
const float REACH = 1.2;        // metres
const float WIDEST_REACH = 0.25;// of the view's height
const float STRENGTH = 3.6;

// In the camera's axes, with z ahead.
vec3 point_at(ivec2 pixel, ivec2 size) {
    float ahead = distance_ahead(texelFetch(scene_depth, clamp(pixel, ivec2(0), size - 1), 0).r);
    vec2 place = (vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0;
    return vec3(place * vec2(camera_right.w, camera_up.w), 1.0) * ahead;
}

// The step to whichever neighbour is more likely to be on the same surface.
vec3 surface_step(vec3 center, ivec2 pixel, ivec2 size, ivec2 offset) {
    vec3 after = point_at(pixel + offset, size) - center;
    vec3 before = center - point_at(pixel - offset, size);
    return abs(after.z) < abs(before.z) ? after : before;
}

void main() {
    ivec2 size = textureSize(scene_depth, 0);
    ivec2 pixel = clamp(ivec2(screen_place * vec2(size)), ivec2(1), max(size - 2, 1));
    vec3 center = point_at(pixel, size);
    vec3 normal = direction_of(cross(surface_step(center, pixel, size, ivec2(0, 1)),
                                     surface_step(center, pixel, size, ivec2(1, 0))),
                               vec3(0.0, 0.0, -1.0));
    float pixel_size = camera_forward.w * center.z;
    float reach = min(REACH / pixel_size, WIDEST_REACH * float(size.y));

    ivec2 cell = ivec2(gl_FragCoord.xy) & (TILE - 1);
    float turn = float((cell.x * 5 + cell.y * 4) & 15) / 16.0;
    float stagger = (float(((cell.x + cell.y * 2) & 3) * 4 + cell.y) + 0.5) / 16.0;
    vec2 direction = vec2(cos(6.2832 * turn), sin(6.2832 * turn));
    const mat2 golden_turn = mat2(-0.7374, 0.6755, -0.6755, -0.7374);
    float hidden = 0.0;
    for (int i = 0; i < TAPS; i++) {
        float share = (float(i) + stagger) / float(TAPS);
        ivec2 tap = pixel + ivec2(direction * (1.5 + reach * share * (0.15 + 0.85 * share)));
        vec3 offset = point_at(clamp(tap, ivec2(0), size - 1), size) - center;
        float squared = dot(offset, offset) + 1e-8;
        float rise = (dot(offset, normal) - 0.3 * pixel_size) * inversesqrt(squared);
        // Something far in front of a near tap is more likely to be thin than to wall the pixel in.
        float limit = REACH * (0.3 + 1.1 * share);
        hidden += max(rise - 0.1, 0.0) * saturate(1.0 - squared / square(limit));
        direction = golden_turn * direction;
    }
    result = vec4(saturate(1.0 - STRENGTH * hidden / float(TAPS)));
}
