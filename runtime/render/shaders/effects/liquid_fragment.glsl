// Turns the liquid's density into a wet surface; see liquid_field.glsl.

#include "frame.glsl"

uniform sampler2D field;
uniform sampler2D color_texture;
uniform sampler2D palette;

in vec2 screen_place;
layout(location = 0) out vec4 result;

const float THICKEST = 9.0; // the density at the palette's end
const float REFLECTANCE = 0.02;

// A highlight that is 1 where the normal is halfway to the light, and 0 beyond about `size`.
float glint(vec3 normal, vec3 to_eye, vec3 to_light, float size) {
    float aligned = dot(normal, direction_of(to_eye + to_light, vec3(0.0)));
    return square(saturate(1.0 - (1.0 - aligned) / size));
}

void main() {
    vec4 sums = texelFetch(field, ivec2(gl_FragCoord.xy), 0);
    // Its root falls off about evenly, which gives an outline one pixel soft.
    float level = sqrt(max(sums.x, 0.0));
    float coverage = saturate((level - 1.0) / clamp(fwidth(level), 0.02, 0.6) + 0.5);
    vec2 tilt = sums.yz / max(sums.x, 1e-3);
    // On a thread a pixel or two wide, a highlight would be all that showed.
    float smoothness = ramp(1.0, 0.25, length(fwidth(tilt)));
    if (coverage <= 0.0) discard;

    vec4 tint = texelFetch(color_texture, ivec2(gl_FragCoord.xy), 0) / sums.x;
    vec4 layer = textureLod(palette, vec2((sums.x - 1.0) / (THICKEST - 1.0), 0.5), 0.0);
    float sunlight = sums.w / sums.x;
    tilt /= max(1.0, length(tilt) * 1.02);
    float facing = sqrt(saturate(1.0 - dot(tilt, tilt)));
    vec2 view_place = screen_place * 2.0 - 1.0;
    vec3 to_eye = -normalize(camera_forward.xyz + camera_right.xyz * camera_right.w * view_place.x +
                             camera_up.xyz * camera_up.w * view_place.y);
    vec3 normal = normalize(camera_right.xyz * tilt.x + camera_up.xyz * tilt.y + to_eye * facing);

    // Light scatters within it, so the side away from the sun still glows.
    vec3 sky = mix(horizon_color.rgb, sky_color.rgb, 0.5);
    vec3 ambient = mix(ground_color.rgb, sky, 0.55 + 0.45 * normal.y);
    float lit = 0.2 + 0.6 * saturate(0.4 + 0.6 * dot(normal, sun_direction.xyz));
    vec3 light = tint.rgb * (4.0 * layer.r) * (0.42 + 0.3 * facing) *
                 (ambient + sun_color.rgb * (lit * (0.25 + 0.75 * sunlight)));

    // The sky is gathered into a bright patch above the viewer, so that it glints in the shade too.
    vec3 to_patch = direction_of(to_eye + vec3(0.0, 1.1, 0.0) + 0.4 * sun_direction.xyz, to_eye);
    vec3 shine = sun_color.rgb * sunlight * 0.3 * glint(normal, to_eye, sun_direction.xyz, 0.005) +
                 luminance(sky) * 0.45 * glint(normal, to_eye, to_patch, 0.006) +
                 sky * REFLECTANCE * saturate(2.0 * normal.y) * (1.0 - facing);
    light += shine * layer.g * square(tint.a) * (0.12 + 0.88 * smoothness);

    float opacity = coverage * layer.a * saturate(tint.a);
    result = vec4(tone_map(light), 1.0) * opacity;
}
