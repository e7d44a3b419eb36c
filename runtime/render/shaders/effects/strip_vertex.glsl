// Rectangles of the view, each a record of its left, bottom, right and top from 0 to 1.

#include "particle_vertex.glsl"

out vec2 screen_place;

void main() {
    vec4 strip = texelFetch(records, gl_VertexID / 6);
    screen_place = mix(strip.xy, strip.zw, greaterThan(quad_corner(), vec2(0.5)));
    gl_Position = vec4(screen_place * 2.0 - 1.0, 0.0, 1.0);
}
