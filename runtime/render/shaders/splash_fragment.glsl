// A splash's density: a veined sheet that ends in fingers, and tears into lace as it thins.

#include "frame.glsl"
#include "liquid_field.glsl"

uniform sampler2D cloud_noise;

in vec4 sheet_place;
in vec3 sheet_normal;
flat in vec4 sheet_tint;
flat in vec2 sheet_extras;

// 1 along the noise's middle contour, which winds and branches as veins do.
float vein(float noise) {
    return saturate(1.0 - 7.0 * abs(noise - 0.5));
}

void main() {
    float rise = sheet_place.y, seed = sheet_extras.x;
    vec4 noise = textureLod(cloud_noise, vec2(sheet_place.x + seed * 7.0, rise * 0.11 + seed), 2.0);
    float veins = square(vein(noise.r));
    float thickness = sheet_tint.a * (2.3 - 2.5 * rise) + 1.6 * veins * sqrt(sheet_tint.a) + 2.5 * (noise.g - 0.5) * sheet_tint.a;
    float density = max(thickness, 0.0) * ramp(1.0, 0.85, rise);

    // The sheet bulges where it is thick.
    vec2 slope = vec2(dFdx(density), dFdy(density));
    float pixels = sheet_extras.y / (camera_forward.w * sheet_place.z);
    vec2 bulge = -slope * pixels * 0.02;
    bulge /= max(1.0, length(bulge));
    vec2 normal = 0.6 * normalize(sheet_normal).xy * sign(sheet_normal.z) + 0.7 * bulge;
    density *= unhidden(sheet_place.z, 0.02) * ramp(0.1, 0.35, sheet_place.z);
    add_liquid(density, normal, sheet_place.w, vec4(sheet_tint.rgb, 1.0));
}
