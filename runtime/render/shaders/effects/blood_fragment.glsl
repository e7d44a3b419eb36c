// Shades blood on the level. Thin blood tints what is under it, and thick blood hides it. The
// numbers are artwork. See GoreBloodPatch for the two maps.

#define GORY 1
#include "frame.glsl"
#include "lighting.glsl"
#include "blood_drying.glsl"

uniform sampler2D blood_map;
uniform sampler2D blood_color_map;
uniform sampler2D cloud_noise;

in vec3 world_position;
in vec3 world_normal;
flat in vec3 world_across;
flat in vec3 world_along;
centroid in vec4 atlas_places;
in vec2 face_place;

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 let_through;

const float TEXEL = 0.006; // metres

// An even sky would make a pool look matt, so it mirrors a broken one, which slides over it as the
// eye moves and bends at its rim.
vec3 mirrored_sky(vec3 normal) {
    vec3 to_eye = normalize(eye.xyz - world_position), mirrored = reflect(-to_eye, normal);
    float cloud = textureLod(cloud_noise, mirrored.xz * (0.55 / (abs(mirrored.y) + 0.6)), 2.0).r;
    float grazing = 1.0 - saturate(dot(normal, to_eye));
    float share = 0.03 + 0.08 * square(square(grazing));
    return horizon_color.rgb * (share * square(ramp(0.46, 0.62, cloud)) * ramp(-0.15, 0.15, mirrored.y));
}

void main() {
    vec4 shape = textureLod(blood_map, atlas_places.xy, 0.0);
    vec4 noise = texture(cloud_noise, face_place * 1.7) - 0.5;
    float pixel = (length(dFdx(face_place)) + length(dFdy(face_place))) * (0.5 / TEXEL);
    float inside = (shape.r - 0.5) * 4.0 + 0.7 * noise.a; // texels
    float blur = clamp(0.6 * pixel, 0.03, 1.0);
    float cover = ramp(-blur, blur, inside + 0.3 * blur);
    if (cover <= 0.0) discard;

    vec4 dye = textureLod(blood_color_map, atlas_places.zw, 0.0);
    float rim = ramp(1.9, 0.0, inside);
    float wetness = ramp(0.05, 0.85, dye.a * (1.0 + 0.6 * (noise.g - 0.3 * rim) * (1.0 - dye.a)));
    float thickness = saturate(shape.g * (1.0 - 0.22 * rim + 0.45 * noise.g * (1.15 - shape.g)));
    vec3 color = dried(dye.rgb * dye.rgb, wetness);

    vec2 slope = (shape.ba - 0.502) * (0.6 + 3.4 * rim) * thickness * (0.3 + 0.7 * wetness);
    slope += noise.rg * 0.16 + noise.ag * mix(0.5, 0.035, wetness * thickness);
    vec3 flat_normal = direction_of(world_normal, vec3(0.0, 1.0, 0.0));
    vec3 normal = normalize(flat_normal - slope.x * world_across - slope.y * world_along);
    vec3 albedo = color * (0.85 - 0.64 * thickness * (1.0 - 0.5 * noise.r));
    Surface surface = Surface(world_position, flat_normal, normal, albedo, 0.0,
                              mix(0.75, 0.13, wetness * ramp(0.1, 0.5, thickness)), 1.0, 1.0);

    vec3 sheen = mirrored_sky(normal) * (wetness * ramp(0.3, 0.8, thickness));
    // Light that scatters inside it keeps wet blood red in the shade.
    sheen += color * (0.22 * wetness * luminance(horizon_color.rgb));

    float hiding = ramp(0.05, 0.8, thickness) * mix(0.88, 0.97, wetness);
    vec3 hue = color / max(max(color.r, color.g), max(color.b, 1e-4));
    vec3 tint = mix(vec3(1.0), 0.12 + mix(0.4, 0.62, wetness) * hue, ramp(0.0, 0.35, thickness));
    added = vec4(shade(surface, sheen).rgb * (hiding * cover), 0.0);
    let_through = vec4(mix(vec3(1.0), tint * (1.0 - hiding), cover), 1.0);
}
