// What the particles' vertex shaders share. Each fetches its particle from `records`.

#include "frame.glsl"

// One tap of the shadow is enough for a particle, and the soft filter needs a fragment.
#undef HIGH_QUALITY
#define HIGH_QUALITY 0
#include "sun_shadow.glsl"

uniform samplerBuffer records;

// This vertex's corner of a quad of two triangles, from 0 to 1 each way.
vec2 quad_corner() {
    int index = gl_VertexID % 6;
    return vec2((0x32 >> index) & 1, (0x2C >> index) & 1);
}

float sunlight_at(vec3 position) {
    return sun_visibility(position, sun_direction.xyz);
}

// From 0 to 1: how nearly `way` lies along the line of sight to `position`.
float oncoming_at(vec3 position, vec3 way) {
    return ramp(0.6, 0.92, abs(dot(direction_of(way, vec3(0.0)), direction_of(eye.xyz - position, vec3(0.0)))));
}

// A particle that is drawn out from `position - stretch` to `position + stretch`, as the eye sees
// it.
struct Billboard {
    float ahead; // metres
    vec2 along;  // the way that it is drawn out, in the camera's axes
    float half_length;
};

Billboard billboard(vec3 position, vec3 stretch) {
    vec3 offset = position - eye.xyz;
    float ahead = dot(offset, camera_forward.xyz);
    vec3 seen = stretch - offset * dot(stretch, camera_forward.xyz) / max(ahead, near_distance);
    vec2 along = vec2(dot(seen, camera_right.xyz), dot(seen, camera_up.xyz));
    // Far to the side of the eye, perspective would draw it out right across the view.
    return Billboard(ahead, direction_of(vec3(along, 0.0), vec3(1.0, 0.0, 0.0)).xy,
                     min(length(along), 2.0 * length(stretch)));
}

// `place` is in metres along it and across it.
vec4 billboard_vertex(Billboard board, vec3 position, vec2 place) {
    vec2 offset = board.along * place.x + vec2(-board.along.y, board.along.x) * place.y;
    return view_projection *
           vec4(position + camera_right.xyz * offset.x + camera_up.xyz * offset.y, 1.0);
}
