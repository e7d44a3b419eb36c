// Turns a streak into a ribbon that faces the eye.

#include "frame.glsl"

layout(location = 0) in vec3 tail;
layout(location = 1) in vec3 head;
layout(location = 2) in float width;
layout(location = 3) in vec3 color;

out vec3 ribbon_place; // metres from the middle line, metres to the edge, and 0 to 1 along
flat out vec4 glow;    // colour and true width

void main() {
    float along = float(gl_VertexID >> 1), side = float(gl_VertexID & 1) * 2.0 - 1.0;
    vec3 place = mix(tail, head, along);
    vec3 across = cross(head - tail, place - eye.xyz);
    across *= inversesqrt(max(dot(across, across), 1e-20));
    // Never so thin that it falls between pixels; the fragment shader dims it to match.
    float reach = max(width, 1.5 * camera_forward.w * max(distance(place, eye.xyz), near_distance));
    ribbon_place = vec3(side * reach, reach, along);
    glow = vec4(color, width);
    gl_Position = view_projection * vec4(place + across * side * reach, 1.0);
}
