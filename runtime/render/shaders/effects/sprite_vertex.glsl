// A quad for each sprite, lit once at its middle. See SpriteRecord in sprite_pass.c.

#include "particle_vertex.glsl"

out vec4 picture_places; // in this frame of the flipbook, and in the next
out vec4 scene_place;    // in clip space
out vec4 sprite_light; // and its opacity
flat out vec3 sprite_style; // the blend of frames, 1 if it is additive, and the metres over which it meets the scene

void main() {
    int first = gl_VertexID / 6 * 6;
    vec4 body = texelFetch(records, first), motion = texelFetch(records, first + 1);
    vec4 frame = texelFetch(records, first + 2), next = texelFetch(records, first + 3);
    vec4 color = texelFetch(records, first + 4), glow = texelFetch(records, first + 5);

    vec3 back = direction_of(eye.xyz - body.xyz, -camera_forward.xyz);
    vec3 right = direction_of(cross(camera_up.xyz, back), camera_right.xyz);
    right = right * cos(next.w) + cross(back, right) * sin(next.w);
    vec3 along = direction_of(motion.xyz - back * dot(motion.xyz, back), right);
    vec2 corner = quad_corner(), side = corner * 2.0 - 1.0;
    vec3 place = body.xyz + side.x * (motion.xyz + along * body.w);
    // Never so thin that it falls between pixels; it is fainter to match.
    float half_height = max(motion.w, 1.5 * camera_forward.w * distance(place, eye.xyz));
    scene_place = view_projection * vec4(place - cross(back, along) * (side.y * half_height), 1.0);

    vec2 within = (frame.zw - frame.xy) * corner;
    picture_places = vec4(frame.xy + within, next.xy + within);
    vec3 light = mix(horizon_color.rgb, sky_color.rgb, 0.5) * 0.8 +
                 sun_color.rgb * (0.08 + 0.32 * sunlight_at(body.xyz));
    // One that engulfs the eye fades, which also spares filling the whole view.
    float opacity = color.a * motion.w / half_height *
                    ramp(0.5, 1.5, distance(body.xyz, eye.xyz) / max(motion.w, 1e-6));
    sprite_light = vec4(color.rgb * light + glow.rgb, opacity);
    sprite_style = vec3(next.z, glow.w, max(0.5 * motion.w, 1e-3));
    gl_Position = scene_place;
}
