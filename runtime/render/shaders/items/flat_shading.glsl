// Unlit and toon materials. Their colours are what the artist wants on the screen, so they are not
// tone mapped. A toon material follows MToon: a sharp step from its shade colour to its own.

uniform vec4 toon_shade; // w is 1 for toon shading, and 0 for an unlit material
uniform vec2 toon_range; // the cosines of the light's angle at which it is fully shaded and lit

const float SUN_SHARE = 0.6; // of the sun's light, in how bright a toon material's surroundings are
const float SKY_SHARE = 0.1; // of the lit colour, in the shade

vec3 to_srgb(vec3 color) {
    color = clamp(color, 0.0, 1.0);
    return mix(1.055 * pow(max(color, 1e-4), vec3(1.0 / 2.4)) - 0.055, 12.92 * color,
               lessThan(color, vec3(0.0031308)));
}

// What multiplies a toon material's colour: 1 in full daylight, and less at dusk.
vec3 toon_light(Surface surface) {
    // Only cast shadows count, so look one up as for a surface that faces the sun, a little nearer
    // to it: the shaded side of a head must not be in the head's own shadow.
    const float SELF_SHADOW_DEPTH = 0.2; // metres
    float sunlit = sun_visibility(surface.position + sun_direction.xyz * SELF_SHADOW_DEPTH,
                                  sun_direction.xyz) *
                   ramp(toon_range.x, toon_range.y, dot(surface.normal, sun_direction.xyz));
    vec3 light = SUN_SHARE * sun_color.rgb + ambient_light(vec3(0.0, 1.0, 0.0));
    light = min(light * exposure, 1.0) * mix(toon_shade.rgb, vec3(1.0), max(sunlit, SKY_SHARE));
    for (int i = 0; i < light_count; i++) {
        vec3 to_light;
        vec3 color = point_light(i, surface.position, to_light);
        light += exposure * color * ramp(toon_range.x, toon_range.y, dot(surface.normal, to_light));
    }
    return light;
}

// As `shade`. Ambient occlusion leaves it alone.
vec4 shade_flat(Surface surface, vec3 emitted) {
    vec3 color = surface.albedo * mix(vec3(1.0), toon_light(surface), toon_shade.w) + emitted;
    vec3 from_eye = surface.position - eye.xyz;
    float range = length(from_eye);
    return vec4(mix(tone_map(haze_color(from_eye / range)), to_srgb(color), air_clarity(range)), 0.0);
}
