// Averages ambient occlusion over one tile of its pattern.

#include "frame.glsl"

uniform sampler2D occlusion;
uniform sampler2D scene_depth;
in vec2 screen_place;
layout(location = 0) out vec4 result;

#if HIGH_QUALITY
const float DEPTH_TOLERANCE = 0.04; // of the distance; beyond it, a neighbour is another surface

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(occlusion, 0) - 1;
    float ahead = distance_ahead(texelFetch(scene_depth, pixel, 0).r);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        ivec2 tap = clamp(pixel + ivec2(i & 3, i >> 2) - 2, ivec2(0), last);
        float gap = abs(distance_ahead(texelFetch(scene_depth, tap, 0).r) / ahead - 1.0);
        sum += vec2(texelFetch(occlusion, tap, 0).r, 1.0) * ramp(DEPTH_TOLERANCE, 0.02, gap);
    }
    result = vec4(sum.x / sum.y);
}
#else
void main() {
    vec2 texel = 1.0 / vec2(textureSize(occlusion, 0));
    float sum = 0.0;
    for (int i = 0; i < 4; i++)
        sum += texture(occlusion, screen_place + (vec2(i & 1, i >> 1) * 2.0 - 1.5) * texel).r;
    result = vec4(sum / 4.0);
}
#endif
