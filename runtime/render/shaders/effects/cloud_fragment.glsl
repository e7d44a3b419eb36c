// A ragged puff that frays as it ages, and fades where it meets the scene.

#include "frame.glsl"

uniform sampler2D cloud_noise;
uniform sampler2D scene_depth;

in vec2 cloud_place;
in vec4 noise_places;
in vec4 scene_place;
flat in vec4 cloud_color;
flat in vec4 cloud_glow;
flat in vec3 cloud_light;
layout(location = 0) out vec4 result;

void main() {
    float middle = saturate(1.0 - dot(cloud_place, cloud_place));
    vec4 coarse = textureLod(cloud_noise, noise_places.xy, 0.0) - 0.5;
    vec4 fine = textureLod(cloud_noise, noise_places.zw, 0.0) - 0.5;
    float noise = 0.7 * coarse.r + 0.55 * fine.g + 0.15 * fine.a;
    float thickness = saturate(middle * (1.15 + (3.5 + 2.0 * cloud_light.z) * noise) - 0.25);

    float scene =
        distance_ahead(textureLod(scene_depth, scene_place.xy / scene_place.w * 0.5 + 0.5, 0.0).r);
    float unhidden = saturate((scene - scene_place.w) / max(cloud_glow.w, 1e-6) + 0.5);
    float opacity = cloud_color.a * unhidden * smoothstep(0.0, 0.8, thickness);
    float lit = max(1.0 + 0.6 * dot(cloud_place, cloud_light.xy) + 1.2 * noise, 0.2);
    float heat = sqrt(thickness) * max(0.75 + 1.3 * coarse.g + 0.9 * fine.r + 0.3 * fine.a, 0.0);
    vec3 light = cloud_color.rgb * lit + cloud_glow.rgb * square(square(heat));
    result = vec4(tone_map(light), 1.0) * opacity;
}
