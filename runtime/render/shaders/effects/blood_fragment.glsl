// Shades blood on the level. Thin blood tints what is under it, and thick blood hides it. The
// numbers are artwork. See GoreBloodPatch for the two maps.

#define GORY 1
#include "frame.glsl"
#include "lighting.glsl"
#include "blood_drying.glsl"

uniform sampler2D blood_map;
uniform sampler2D blood_color_map;
uniform sampler2D cloud_noise;
uniform sampler2D color_texture; // with scene_depth, the scene before any blood; in high quality
uniform sampler2D scene_depth;

in vec3 world_position;
in vec3 world_normal;
flat in vec3 world_across;
flat in vec3 world_along;
in vec4 atlas_places;
flat in vec2 atlas_cell;
in vec2 face_place;

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 let_through;

const float TEXEL = 0.006; // metres
const float CELL_TEXELS = 32.0, CELL_MARGIN = 2.0; // of a shape in the atlas

// A multisampled pixel's middle can lie beyond its patch, and would then read another's cell.
vec4 places_in_cell() {
    vec2 cell_size = CELL_TEXELS / vec2(textureSize(blood_map, 0));
    vec4 low = (floor(atlas_cell / cell_size) * cell_size).xyxy;
    vec4 inset = vec4(cell_size * (CELL_MARGIN / CELL_TEXELS), 0.5 / vec2(textureSize(blood_color_map, 0)));
    return clamp(atlas_places, low + inset, low + cell_size.xyxy - inset);
}

// An even sky would make a pool look matt, so it mirrors a broken one, which slides over it as the
// eye moves and bends at its rim.
vec3 mirrored_sky(vec3 way) {
    // Its clouds are small, so that some fall within a pool from any side.
    float cloud = textureLod(cloud_noise, way.xz * (1.3 / (abs(way.y) + 0.45)), 2.0).r;
    vec3 sky = mix(0.2 * mix(horizon_color.rgb, sky_color.rgb, 0.5), 1.7 * horizon_color.rgb,
                   smoothstep(0.48, 0.6, cloud));
    return mix(0.3 * ground_color.rgb, sky, ramp(-0.1, 0.15, way.y));
}

#if HIGH_QUALITY
// A screen-space reflection. Steps lengthen along the ray until one is just behind the scene, and
// bisection then finds the place. Returns the light from there, and in w how sure that is.
vec4 mirrored_scene(vec3 way) {
    const int STEPS = 14, BISECTIONS = 4;
    vec4 start = view_projection * vec4(world_position, 1.0), onward = view_projection * vec4(way, 0.0);
    float before = 0.0, after = 0.03, behind = 0.0;
    vec2 place = vec2(0.0);
    bool found = false;
    for (int i = 0; i < STEPS && !found; i++) {
        vec4 at = start + onward * after;
        place = at.xy / max(at.w, near_distance) * 0.5 + 0.5;
        behind = at.w - distance_ahead(textureLod(scene_depth, place, 0.0).r);
        found = behind > 0.0 && behind < 0.12 + 1.3 * (after - before);
        if (found) break;
        before = after;
        after = after * 1.42 + 0.02;
    }
    if (!found) return vec4(0.0);
    for (int i = 0; i < BISECTIONS; i++) {
        float middle = 0.5 * (before + after);
        vec4 at = start + onward * middle;
        vec2 there = at.xy / max(at.w, near_distance) * 0.5 + 0.5;
        bool is_behind = at.w > distance_ahead(textureLod(scene_depth, there, 0.0).r);
        place = is_behind ? there : place;
        after = is_behind ? middle : after;
        before = is_behind ? before : middle;
    }
    vec3 seen = textureLod(color_texture, place, 0.0).rgb;
    vec2 inset = min(place, 1.0 - place);
    // About the inverse of the tone map.
    return vec4(seen * seen * (0.7 + 1.6 * seen * seen) / exposure, ramp(0.0, 0.06, min(inset.x, inset.y)));
}
#endif

// What wet blood reflects, by Schlick's Fresnel term.
vec3 mirrored(vec3 normal) {
    vec3 to_eye = normalize(eye.xyz - world_position), way = reflect(-to_eye, normal);
    vec3 seen = mirrored_sky(way);
#if HIGH_QUALITY
    vec4 scene = mirrored_scene(way);
    seen = mix(seen, scene.rgb, scene.w);
#endif
    float grazing = 1.0 - saturate(dot(normal, to_eye));
    return seen * (0.026 + 0.2 * square(square(grazing)));
}

void main() {
    vec4 places = places_in_cell();
    vec4 shape = textureLod(blood_map, places.xy, 0.0);
    vec4 noise = texture(cloud_noise, face_place * 1.7) - 0.5;
    float clots = texture(cloud_noise, face_place * 0.55 + 0.37).g - 0.5;
    float pixel = (length(dFdx(face_place)) + length(dFdy(face_place))) * (0.5 / TEXEL);
    float inside = (shape.r - 0.5) * 4.0 + 0.7 * noise.a; // texels
    float blur = clamp(0.6 * pixel, 0.03, 1.0);
    float cover = ramp(-blur, blur, inside + 0.3 * blur);
    if (cover <= 0.0) discard;

    vec4 dye = textureLod(blood_color_map, places.zw, 0.0);
    float rim = ramp(1.9, 0.0, inside);
    float wetness = ramp(0.05, 0.85, dye.a * (1.0 + 0.6 * (noise.g - 0.3 * rim) * (1.0 - dye.a)));
    float thickness = saturate(shape.g * (1.0 - 0.22 * rim + 0.45 * noise.g * (1.15 - shape.g)));
    vec3 color = dried(dye.rgb * dye.rgb, wetness);

    vec2 slope = (shape.ba - 0.502) * (0.6 + 3.4 * rim) * thickness * (0.3 + 0.7 * wetness);
    // Deep, wet blood levels the floor's grain, and is left with only a slow swell.
    float level = wetness * ramp(0.45, 0.85, shape.g);
    slope += noise.rg * mix(0.16, 0.045, level) + noise.ag * mix(0.5 - 0.45 * wetness * thickness, 0.006, level);
    vec3 flat_normal = direction_of(world_normal, vec3(0.0, 1.0, 0.0));
    vec3 normal = normalize(flat_normal - slope.x * world_across - slope.y * world_along);
    // Beer-Lambert: it is bright at its meniscus, and nearly black where it is deep or has clotted.
    float depth = square(thickness) * (1.0 - 0.55 * rim) * (1.0 + 1.1 * noise.r + 1.6 * clots * level);
    vec3 albedo = color * (0.13 + 0.8 * exp(-2.9 * depth));
    Surface surface = Surface(world_position, flat_normal, normal, albedo, 0.0,
                              mix(0.75, 0.13, wetness * ramp(0.1, 0.5, thickness)), 1.0, 1.0);

    float gloss = wetness * ramp(0.3, 0.6, thickness);
    vec3 sheen = gloss > 0.0 ? mirrored(normal) * gloss : vec3(0.0);
    // Light that scatters inside it keeps wet blood red in the shade.
    sheen += (0.35 * color + albedo) * (0.45 * wetness * luminance(horizon_color.rgb));

    float hiding = ramp(0.05, 0.8, thickness) * mix(0.88, 0.97, max(wetness, square(thickness)));
    vec3 hue = color / max(max(color.r, color.g), max(color.b, 1e-4));
    vec3 tint = mix(vec3(1.0), 0.12 + mix(0.4, 0.62, wetness) * hue, ramp(0.0, 0.35, thickness));
    added = vec4(shade(surface, sheen).rgb * (hiding * cover), 0.0);
    let_through = vec4(mix(vec3(1.0), tint * (1.0 - hiding), cover), 1.0);
}
