// Lights a surface with the sun, the sky, the ground and point lights, and adds the air before it.

#include "sun_shadow.glsl"

struct Surface {
    vec3 position;
    vec3 smooth_normal;
    vec3 normal;
    vec3 albedo;
    float metallic;
    float roughness;
    float openness; // baked occlusion: the share of light that reaches into a crevice
    float wetness;
};

const float CLEAR_AIR = 3.0; // metres with no fog, which would grey the blood in a close-up

uniform int light_count;
uniform vec4 lights[2 * MAX_LIGHTS]; // position and 1 / range squared, then colour

// The light that arrives from one of them. Its falloff is inverse-square, windowed to reach 0 at
// its range, and capped within 0.3 m.
vec3 point_light(int index, vec3 position, out vec3 to_light) {
    vec4 light = lights[2 * index];
    to_light = light.xyz - position;
    float squared = dot(to_light, to_light) + 1e-4;
    to_light *= inversesqrt(squared);
    return lights[2 * index + 1].rgb * square(saturate(1.0 - square(squared * light.w))) /
           max(squared, 0.09);
}

float ambient_occlusion = 1.0; // from a material's texture: the share of ambient light that arrives

// The share of a surface's light that comes through the fog.
float air_clarity(float range) {
    return exp(-fog_density * max(range - CLEAR_AIR, 0.0));
}

// A GGX lobe with Kelemen's visibility term, scaled so that a white matt surface reflects 1.
float highlight(vec3 normal, float roughness, vec3 to_eye, vec3 to_light) {
    vec3 halfway = to_eye + to_light;
    float length_squared = max(dot(halfway, halfway), 0.02);
    float aligned = min(square(max(dot(normal, halfway), 0.0)) / length_squared, 1.0);
    float spread = square(square(roughness));
    return spread / (square(aligned * (spread - 1.0) + 1.0) * max(length_squared, 0.12));
}

// Lambert's diffuse term plus the GGX lobe with Schlick's Fresnel term, times the cosine.
vec3 reflected_light(Surface surface, vec3 diffuse, vec3 specular, vec3 to_eye, vec3 to_light) {
    float grazing = 1.0 - sqrt(saturate(0.5 + 0.5 * dot(to_eye, to_light)));
    vec3 fresnel = specular + (1.0 - specular) * (square(square(grazing)) * grazing);
    return (diffuse + fresnel * highlight(surface.normal, surface.roughness, to_eye, to_light)) *
           saturate(dot(surface.normal, to_light));
}

// Hemisphere lighting: the light from all around that falls on a surface. The sky is brighter on the sun's side.
vec3 ambient_light(vec3 normal) {
    vec3 above = mix(horizon_color.rgb, sky_color.rgb, 0.55 + 0.15 * normal.y);
    return mix(ground_color.rgb, above, 0.5 + 0.5 * normal.y) *
           (1.0 + 0.2 * dot(normal.xz, sun_direction.xz));
}

vec3 ambient_reflection(Surface surface, vec3 specular, vec3 to_eye, vec3 ambient) {
    vec3 mirrored = reflect(-to_eye, surface.normal);
    vec3 above = mix(horizon_color.rgb, sky_color.rgb, saturate(mirrored.y));
    vec3 seen = mix(mix(ground_color.rgb, above, ramp(-0.1, 0.3, mirrored.y)), ambient,
                    surface.roughness);
    float grazing = square(square(1.0 - saturate(dot(surface.normal, to_eye))));
    vec3 reflection = seen * (specular + grazing * 0.6 * square(1.0 - surface.roughness));
#if GORY
    // An even sky would grey a wet surface over and give it no glints in the shade, so it sees the
    // same light gathered into a bright patch above the viewer.
    vec3 to_patch = direction_of(to_eye + vec3(0.0, 1.1, 0.0) + 0.4 * sun_direction.xyz, to_eye);
    float patch_seen = highlight(surface.normal, max(surface.roughness, 0.2), to_eye, to_patch);
    vec3 glint = 0.25 * reflection + vec3(0.014 * luminance(ambient) * max(patch_seen - 2.0, 0.0));
    reflection = mix(reflection, glint, surface.wetness);
#endif
    return reflection;
}

// Returns sRGB. Alpha is how far ambient occlusion may darken it later.
vec4 shade(Surface surface, vec3 emitted) {
    vec3 to_eye = eye.xyz - surface.position;
    float range = length(to_eye);
    to_eye /= range;
    surface.roughness = clamp(surface.roughness, 0.12, 1.0);
    vec3 diffuse = surface.albedo * (1.0 - surface.metallic);
    vec3 specular = mix(vec3(0.04 - 0.018 * surface.wetness), surface.albedo, surface.metallic);

    vec3 direct = sun_color.rgb * sun_visibility(surface.position, surface.smooth_normal) *
                  reflected_light(surface, diffuse, specular, to_eye, sun_direction.xyz);
#if POINT_LIGHTS
    for (int i = 0; i < light_count; i++) {
        vec3 to_light;
        vec3 color = point_light(i, surface.position, to_light);
        direct += color * reflected_light(surface, diffuse, specular, to_eye, to_light);
    }
#endif
    vec3 ambient = ambient_light(surface.normal);
    ambient = diffuse * ambient + ambient_reflection(surface, specular, to_eye, ambient);
    ambient *= ambient_occlusion;

    float clarity = air_clarity(range);
    vec3 light = (direct + ambient) * surface.openness + emitted;
    light = mix(haze_color(-to_eye), light, clarity);
    // Some of the sun counts as ambient, so that things sit on sunlit ground too.
    float occludable = luminance(ambient + 0.45 * direct) * surface.openness * clarity;
    return vec4(tone_map(light), occludable / (luminance(light) + 1e-5));
}
