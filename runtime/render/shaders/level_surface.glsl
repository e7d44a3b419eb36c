// Concrete, tiles, brick, metal and wood: a tiling pattern under stains that hide its repeats.

uniform sampler2D cloud_noise;
uniform vec4 level_accent;  // colour and roughness
uniform vec2 level_pattern; // repeats in a metre, and the strength of the stains

const float STAIN_REPEAT = 17.3; // metres

void add_level_detail(inout Surface surface) {
    vec2 place = vec2(level_axis.x > 0.0 ? level_position.z : level_position.x,
                      level_axis.y > 0.0 ? level_position.z : level_position.y);
    // A negative bias stands in for anisotropic filtering, which floors need and software lacks.
    vec4 detail = texture(normal_texture, place * level_pattern.x, -0.4 - 0.6 * level_axis.y);
    vec4 stains = texture(cloud_noise, place / STAIN_REPEAT + 0.37 * dot(level_axis, level_position) /
                                                                  STAIN_REPEAT) - 0.5;
    float brightness = 2.0 * detail.r;
    vec2 slope = 2.0 * detail.gb - 1.0;
#if HIGH_QUALITY
    vec4 grain = texture(cloud_noise, place * 2.3) - 0.5;
    brightness *= 1.0 + 0.22 * grain.a;
#endif

    float runs = mix(stains.b, stains.a * 0.6, level_axis.y); // water runs down walls
    float dirt = level_pattern.y * (0.9 * stains.r + 0.45 * stains.g + 0.6 * runs);
    dirt += level_pattern.y * 0.25 * (ramp(0.03, 0.12, stains.r + 0.4 * stains.a + 0.2 * (brightness - 1.0)) - 0.33);
    vec3 staining = 1.0 - dirt * vec3(0.86, 1.0, 1.16);
    surface.albedo = mix(surface.albedo, level_accent.rgb, detail.a) * staining * brightness;
    surface.roughness = mix(surface.roughness * (0.7 + 0.3 * brightness + 0.5 * stains.g),
                            level_accent.a, detail.a);
    surface.metallic *= 1.0 - detail.a;
    surface.normal = normalize(surface.normal - level_across * slope.x - level_up * slope.y);
}
