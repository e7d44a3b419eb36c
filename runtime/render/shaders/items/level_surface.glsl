// Concrete, tiles, brick, metal and wood: a tiling pattern under stains that hide its repeats.

uniform sampler2D cloud_noise;
uniform vec4 level_accent;  // colour and roughness
uniform vec2 level_pattern; // repeats in a metre, and the strength of the stains

const float STAIN_REPEAT = 17.3; // metres
const float BEVEL = 0.018;       // metres

// About 0 on average. Water runs down walls from their tops, and damp creeps up from their feet.
float find_dirt(vec4 stains, float brightness, vec2 from_low, vec2 from_high) {
    float wall = 1.0 - level_axis.y;
    float runs = wall * stains.b * (0.35 + 1.3 * ramp(2.2, 0.0, from_high.y));
    float foot = wall * square(ramp(0.9, 0.0, from_low.y + 1.2 * stains.a)) *
                 ramp(0.3, 1.5, from_low.y + from_high.y);
    float patches = ramp(0.04, 0.1, stains.r + 0.45 * stains.a + 0.35 * (1.0 - brightness)) - 0.33;
    return 0.8 * stains.r + 0.5 * stains.g + 0.35 * stains.a + runs + 0.4 * foot + 0.2 * patches;
}

void add_level_detail(inout Surface surface) {
    vec2 place = along_face(level_position);
    vec2 from_low = place - level_bounds.xy, from_high = level_bounds.zw - place;
    // A negative bias stands in for anisotropic filtering, which floors need and software lacks.
    vec4 detail = texture(normal_texture, from_low * level_pattern.x, -0.4 - 0.6 * level_axis.y);
    vec2 stain_place = place + 0.37 * dot(level_axis, level_position);
    vec4 stains = texture(cloud_noise, stain_place / STAIN_REPEAT) - 0.5;
    float brightness = 2.0 * detail.r;
    vec2 slope = 2.0 * detail.gb - 1.0;
#if HIGH_QUALITY
    brightness *= 0.84 + 0.32 * texture(cloud_noise, place * 2.3).a;
    stains.a += 0.35 * (texture(cloud_noise, stain_place * 0.41).g - 0.5);
#endif

    // Where the face meets the mesh's bounds, as it does all round a box, its edge is worn round.
    vec2 bevel = min(vec2(BEVEL * (1.0 + 2.0 * stains.a)), 0.2 * (from_low + from_high)) + 1e-4;
    vec2 rounding = clamp(from_high / bevel, 0.0, 1.0) - clamp(from_low / bevel, 0.0, 1.0);
    slope += rounding;

    float dirt = min(level_pattern.y * find_dirt(stains, brightness, from_low, from_high), 0.7);
    vec3 staining = 1.0 - dirt * vec3(0.92, 1.0, 1.1) + 0.35 * dot(rounding, rounding);
    surface.albedo = mix(surface.albedo, level_accent.rgb, detail.a) * staining * brightness;
    surface.roughness = mix(surface.roughness * (0.7 + 0.3 * brightness + 0.5 * stains.g),
                            level_accent.a, detail.a);
    surface.metallic *= 1.0 - detail.a;
    surface.normal = normalize(surface.normal - level_across * slope.x - level_up * slope.y);
}
