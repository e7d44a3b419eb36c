// Post-processing: applies ambient occlusion and a faint vignette, and smooths edges that were not multisampled.

#include "frame.glsl"

uniform sampler2D color_texture;
uniform sampler2D occlusion;
uniform sampler2D host_color;
in vec2 screen_place;
layout(location = 0) out vec4 result;

const float DARKEST_OCCLUSION = 0.15;
const float VIGNETTE = OVER_HOST != 0 ? 0.0 : 0.1; // the darkening in the corners

#if HIGH_QUALITY
vec4 scene_color() {
    return texelFetch(color_texture, ivec2(gl_FragCoord.xy), 0);
}

float openness() {
    return texelFetch(occlusion, ivec2(gl_FragCoord.xy), 0).r;
}
#else
float brightness_at(ivec2 offset) {
    ivec2 last = textureSize(color_texture, 0) - 1;
    return texelFetch(color_texture, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), last), 0).g;
}

// As in FXAA: blurs along edges, which the diagonal neighbours' brightness finds.
vec4 scene_color() {
    float falling = brightness_at(ivec2(1, -1)) - brightness_at(ivec2(-1, 1));
    float rising = brightness_at(ivec2(1, 1)) - brightness_at(ivec2(-1, -1));
    vec2 along = vec2(falling - rising, falling + rising);
    float contrast = max(abs(along.x), abs(along.y));
    along *= 0.7 * ramp(0.08, 0.25, contrast) / (contrast + 1e-4);
    along /= vec2(textureSize(color_texture, 0));
    return 0.5 * (texture(color_texture, screen_place + along) +
                  texture(color_texture, screen_place - along));
}

float openness() {
    // The blur's taps are half a texel off centre.
    return texture(occlusion, screen_place + 0.5 / vec2(textureSize(occlusion, 0))).r;
}
#endif

#include "cinematic.glsl"

void main() {
    vec4 scene = scene_color();
#if OVER_HOST
    vec4 host = vec4(texelFetch(host_color, ivec2(gl_FragCoord.xy), 0).rgb, 0.0);
    if (texelFetch(color_texture, ivec2(gl_FragCoord.xy), 0) == host) scene = host;
#endif
    scene = through_the_lens(scene);
    float light = 1.0 - scene.a * (1.0 - DARKEST_OCCLUSION) * (1.0 - openness());
    vec2 from_middle = screen_place - 0.5;
    float vignette = 1.0 - VIGNETTE * 2.0 * dot(from_middle, from_middle);
    result = vec4(graded(scene.rgb * sqrt(light) * vignette), 1.0); // the root, as the scene is sRGB
#if OVER_HOST
    // What we have left alone keeps the host's own samples and alpha.
    if (distance(result.rgb, host.rgb) < 0.5 / 255.0) discard;
#endif
}
