// The host's depth buffer. In any perspective projection, depth is linear in 1 / distance.

#include "frame.glsl"

uniform sampler2D host_depth;
uniform vec2 host_nearness; // 1 / distance, at its depths of 0 and 1

// What the host has drawn at this pixel, as a depth of ours.
float backdrop_depth() {
    float stored = texelFetch(host_depth, ivec2(gl_FragCoord.xy), 0).r;
    bool is_clear = stored == float(host_nearness.y < host_nearness.x);
    return is_clear ? 1.0 : saturate(1.0 - near_distance * mix(host_nearness.x, host_nearness.y, stored));
}
