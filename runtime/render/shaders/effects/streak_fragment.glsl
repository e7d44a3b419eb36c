// A bright core in a soft glow, fading towards the tail.

#include "frame.glsl"

in vec3 ribbon_place;
flat in vec4 glow;
layout(location = 0) out vec4 result;

void main() {
    float core = square(saturate(1.0 - square(ribbon_place.x / ribbon_place.y)));
    float strength = square(core) * saturate(ribbon_place.z) * saturate(glow.a / ribbon_place.y);
    vec3 color = tone_map(glow.rgb * strength);
    result = vec4(color, luminance(color));
}
