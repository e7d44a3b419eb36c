// Builds each splash: a flaring, pleated crown, with no vertex data.

#include "particle_vertex.glsl"

out vec4 sheet_place; // turns round it, 0 to 1 from foot to rim, metres ahead, and sunlight
out vec3 sheet_normal; // along the camera's axes
flat out vec4 sheet_tint;
flat out float sheet_seed;
flat out float sheet_oncoming;

const int SIDES = 30, RINGS = 5;
const float TURN = 6.2831853;

vec3 crown_point(vec2 place, vec3 axis, float radius, float seed) {
    vec3 way = direction_of(axis, vec3(0.0, 1.0, 0.0));
    vec3 right =
        normalize(cross(way, abs(way.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    float angle = place.x * TURN, phase = seed * 100.0;
    float lobes = 0.17 * sin(2.0 * angle + phase) + 0.13 * sin(3.0 * angle + 1.7 * phase);
    float pleats = 0.06 * sin(7.0 * angle + 2.3 * phase + 3.0 * place.y) +
                   0.1 * sin(4.0 * angle + 3.1 * phase);
    float rise = place.y * (1.0 + lobes);
    float flare = 0.03 + rise * (0.45 + 0.52 * rise) * (1.0 + pleats);
    return axis * rise + (right * cos(angle) + cross(way, right) * sin(angle)) * (radius * flare);
}

void main() {
    int quad = gl_VertexID / 6, first = quad / (SIDES * RINGS) * 3;
    vec4 foot = texelFetch(records, first), axis = texelFetch(records, first + 1);
    vec2 place = (vec2(quad % SIDES, quad / SIDES % RINGS) + quad_corner()) / vec2(SIDES, RINGS);
    vec3 offset = crown_point(place, axis.xyz, foot.w, axis.w);
    vec3 around = crown_point(place + vec2(0.004, 0.0), axis.xyz, foot.w, axis.w) - offset;
    vec3 up = crown_point(place + vec2(0.0, 0.02), axis.xyz, foot.w, axis.w) - offset;
    vec3 position = foot.xyz + offset;
    vec3 normal = direction_of(cross(around, up), camera_forward.xyz);

    sheet_place = vec4(place, dot(position - eye.xyz, camera_forward.xyz), sunlight_at(position));
    sheet_normal = normal * mat3(camera_right.xyz, camera_up.xyz,
                                 direction_of(eye.xyz - position, -camera_forward.xyz));
    sheet_tint = texelFetch(records, first + 2);
    sheet_seed = axis.w;
    sheet_oncoming = oncoming_at(foot.xyz, axis.xyz);
    gl_Position = view_projection * vec4(position, 1.0);
}
