// The sky: a gradient, a layer of cloud and the sun.

#include "frame.glsl"

uniform sampler2D cloud_noise;
in vec2 screen_place;
layout(location = 0) out vec4 result;

void main() {
    vec2 aside = (screen_place * 2.0 - 1.0) * vec2(camera_right.w, camera_up.w);
    vec3 direction =
        normalize(camera_forward.xyz + camera_right.xyz * aside.x + camera_up.xyz * aside.y);
    float height = max(direction.y, 0.0);
    float from_sun = 1.0 - dot(direction, sun_direction.xyz);
    vec3 haze = haze_color(direction);
    vec3 color = mix(sky_color.rgb, haze, square(square(1.0 - height)));

    vec2 overhead = direction.xz / (height + 0.18) * 0.11;
    vec4 clouds = texture(cloud_noise, overhead);
    float thickness = clouds.r + 0.25 * (clouds.a - 0.5);
#if HIGH_QUALITY
    thickness += 0.1 * (texture(cloud_noise, overhead * 5.3).g - 0.5);
#endif
    float cover = smoothstep(0.46, 0.72, thickness) * ramp(0.0, 0.25, height);
    vec3 lit = haze + sun_color.rgb * 0.07;
    vec3 cloud = mix(lit, 0.4 * (haze + sky_color.rgb), ramp(0.58, 0.9, thickness));
    color = mix(color, cloud, 0.85 * cover);

    float glow = 0.0012 / (from_sun + 0.0012) + 0.003 / (from_sun + 0.03);
    float disc = 8.0 * ramp(0.00016, 0.0001, from_sun);
    color += sun_color.rgb * (glow + disc) * (1.0 - 0.6 * cover) * ramp(0.0, 0.03, height);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    result = vec4(tone_map(color) + dither / 255.0, 0.0);
}
