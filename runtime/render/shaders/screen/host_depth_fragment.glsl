// Writes the scene's depth in the host's terms, wherever we have drawn in front of it.

#include "host_common.glsl"

uniform sampler2D scene_depth;

const float ROUNDING = 3.0 / 16777216.0; // of our 24 bits

void main() {
    float depth = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    if (depth > backdrop_depth() - ROUNDING) discard;
    gl_FragDepth = ramp(host_nearness.x, host_nearness.y, 1.0 / distance_ahead(depth));
}
