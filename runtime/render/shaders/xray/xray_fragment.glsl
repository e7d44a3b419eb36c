// The inside of a body, under a light of its own: glassy skin, ivory bone and wet organs.

#include "xray_common.glsl"

uniform sampler3D lump_noise;
uniform vec4 base_color;
uniform vec3 blood_color, body_color, rim_color, bone_color;

in vec3 world_position, world_normal, bind_position, vertex_color;
in vec4 track_offset;
layout(location = 0) out vec4 result;

float lumps(float size) {
    return textureLod(lump_noise, bind_position / size, 0.0).w;
}

// 1 in the middle of the window as the eye sees it, and 0 outside.
float window_at(vec3 place) {
    vec3 axis = direction_of(xray_window.xyz - eye.xyz, camera_forward.xyz);
    vec3 offset = place - xray_window.xyz;
    float from_middle = length(offset - axis * dot(offset, axis));
    float radius = max(xray_window.w * (0.3 + 0.7 * xray_state.x), 1e-4);
    return smoothstep(0.0, 1.0, ramp(radius, 0.7 * radius, from_middle)) *
           saturate(xray_state.x * 1.6);
}

// Bump mapping by the surface gradient: tilts the normal as if the surface stood `height` metres out.
vec3 bumped(vec3 normal, float height) {
    vec3 across = dFdx(world_position), up = dFdy(world_position);
    vec3 a = cross(up, normal), b = cross(normal, across);
    float area = dot(across, a);
    return direction_of(abs(area) * normal - sign(area) * (dFdx(height) * a + dFdy(height) * b), normal);
}

vec3 lit(vec3 albedo, vec3 normal, vec3 to_eye, float wetness) {
    vec3 key = normalize(0.75 * camera_up.xyz - 0.45 * camera_right.xyz - 0.55 * camera_forward.xyz);
    float grazing = 1.0 - saturate(dot(normal, to_eye)), rim = grazing * grazing * grazing;
    float highlight = pow(max(dot(normal, normalize(key + to_eye)), 1e-4), 70.0);
    return albedo * (vec3(0.05, 0.07, 0.1) + 1.25 * square(0.5 + 0.5 * dot(normal, key)) * ramp(-0.6, 0.6, dot(normal, key))) +
           rim_color * rim * 0.5 * sqrt(max(luminance(albedo), 0.0)) + highlight * wetness;
}

// From 0 to 1: how near this is to where the bullet has been, within `reach` cavities.
float near_channel(float reach, float ragged) {
    float radius = cavity_radius(track_offset.w) * reach * (0.55 + 0.9 * ragged);
    return radius < 1e-4 ? 0.0 : ramp(radius, 0.6 * radius, length(track_offset.xyz));
}

void main() {
    vec3 to_eye = normalize(eye.xyz - world_position);
    vec3 normal = direction_of(world_normal, to_eye);
    bool inside = !gl_FrontFacing && layer() != LAYER_CAVITY;
    if (inside) normal = -normal;
    float edge = saturate(1.0 - abs(dot(normal, to_eye))), ragged = lumps(0.11);
    float alpha = window_at(world_position);
    vec3 blood = blood_color * 1.7, color;
    // Deeper things sink into the dark.
    float beyond = dot(xray_window.xyz - world_position, to_eye) / xray_state.y;
    float dimmed = mix(1.0, 0.25, ramp(-0.04, 0.2, beyond));

    if (layer() == LAYER_SKIN) {
        color = body_color + rim_color * (0.015 + 0.1 * edge * edge + 0.9 * square(square(edge)) * edge);
        alpha *= 0.96;
    } else if (layer() == LAYER_BULLET) {
        color = lit(vec3(0.9, 0.42, 0.14), normal, to_eye, 2.0) + vec3(0.1, 0.035, 0.008);
        alpha = xray_state.x;
    } else if (layer() == LAYER_CAVITY) {
        // Dark and wet where it has opened, and hot just behind the bullet.
        float fresh = square(ramp(0.07, 0.0, (xray_axis.w - track_offset.w) / xray_state.y));
        color = lit(blood * (0.08 + 0.7 * ragged * ragged), bumped(normal, 0.004 * lumps(0.13)), to_eye, 0.35);
        color += blood * (0.35 * edge + 1.5 * fresh) + vec3(0.5, 0.12, 0.02) * fresh * fresh;
        alpha *= 0.88 * ramp(0.0, 0.5, 1.0 - edge - 0.5 * (ragged - 0.3));
    } else if (layer() == LAYER_BONE) {
        // Its vertices are red in breaks and hollows, which suits only red blood.
        float redness = ramp(0.5, 0.75, 1.0 - blood_color.g / max(blood_color.r, 1e-4));
        vec3 albedo = bone_color * mix(vertex_color.rrr, vertex_color, redness) * (0.72 + 0.5 * lumps(0.3));
        albedo = mix(albedo, blood, max(inside ? 0.75 : 0.0, 0.85 * near_channel(2.0, ragged)));
        color = lit(albedo, normal, to_eye, 0.15) * dimmed;
        // Bone that lies between the eye and the bullet's way is seen through.
        vec3 sideways = track_offset.xyz - to_eye * dot(track_offset.xyz, to_eye);
        float in_the_way = ramp(0.07, 0.025, length(sideways) / xray_state.y) * ramp(-0.01, -0.03, beyond);
        alpha *= 1.0 - 0.88 * in_the_way * ramp(0.75, 0.3, edge);
    } else {
        float fold = layer() == LAYER_BRAIN ? sqrt(saturate(abs(lumps(0.16) - 0.5) * 7.0)) : 0.5 + ragged * 0.6;
        vec3 albedo = base_color.rgb * vertex_color * mix(vec3(0.3, 0.03, 0.03), vec3(0.75, 0.48, 0.46), fold);
        albedo = mix(albedo, blood * 0.6, max(inside ? 0.9 : 0.0, 0.9 * near_channel(2.8, ragged)));
        color = lit(albedo, bumped(normal, 0.0015 * fold), to_eye, 0.6) * dimmed;
        alpha *= 1.0 - near_channel(1.3, lumps(0.06)); // it ruptures
    }
    if (alpha < 0.02) discard;
    result = vec4(tone_map(color / max(exposure, 1e-4)), alpha);
}
