// A quad for each cloud, lit once at its middle.

#include "particle_vertex.glsl"

out vec2 cloud_place;  // -1 to 1
out vec4 noise_places; // two that slide past each other, so that it billows
out vec4 scene_place;  // in clip space
flat out vec4 cloud_color; // lit, and its opacity
flat out vec4 cloud_glow;  // and its radius
flat out vec3 cloud_light; // the way to the sun across the quad, and its age

const float QUAD_REACH = 1.25; // radii
const float NOISE_SCALE = 0.17; // repeats of the noise in a radius

void main() {
    int first = gl_VertexID / 6 * 4;
    vec4 body = texelFetch(records, first), motion = texelFetch(records, first + 1);
    vec4 color = texelFetch(records, first + 2), glow = texelFetch(records, first + 3);
    Billboard board = billboard(body.xyz, motion.xyz);
    cloud_place = quad_corner() * 2.0 - 1.0;
    vec2 place = cloud_place * (vec2(board.half_length, 0.0) + QUAD_REACH * body.w);

    // The noise keeps to the view's axes, or it would spin whenever the cloud changed course.
    mat2 to_view = mat2(board.along, -board.along.y, board.along.x);
    vec2 noise_place = to_view * cloud_place * NOISE_SCALE;
    noise_places = vec4(noise_place * (1.0 - 0.3 * glow.w) + motion.w * vec2(17.0, 31.0),
                        noise_place * 1.7 + motion.w * vec2(43.0, 7.0) - vec2(0.03, 0.12) * glow.w);

    vec3 light = mix(horizon_color.rgb, sky_color.rgb, 0.5) * 0.6 +
                 sun_color.rgb * (0.08 + 0.24 * sunlight_at(body.xyz));
    // One that engulfs the eye fades, which also spares filling the whole view.
    float opacity = color.a * ramp(0.5, 1.5, board.ahead / max(body.w, 1e-6)) *
                    ramp(1.0, 3.0, board.ahead / near_distance);
    cloud_color = vec4(color.rgb * light, opacity);
    cloud_glow = vec4(glow.rgb, body.w);
    vec2 to_sun =
        vec2(dot(sun_direction.xyz, camera_right.xyz), dot(sun_direction.xyz, camera_up.xyz));
    cloud_light = vec3(to_sun * to_view, glow.w);
    scene_place = billboard_vertex(board, body.xyz, place);
    gl_Position = opacity > 0.0 ? scene_place : vec4(2.0, 2.0, 2.0, 1.0);
}
