// How coats look. The numbers are artwork; lengths are in metres. Where a surface's `wetness` is 1,
// it is blood or bare tissue.

struct CoatGrain {
    vec4 plates; // cells of 4 cm, whose borders are cracks
    vec4 lumps;
    vec4 grit;
};

// How far a coat of this amount has reached, from 0 to 1. It starts in patches that then join.
float reached(float amount, float patches, float softness) {
    return ramp(0.0, softness, amount * (1.0 + softness) - patches);
}

vec3 char_surface(inout Surface surface, vec4 coat, float patches, CoatGrain grain) {
    float scorched = reached(min(1.7 * coat.a, 1.0), patches, 0.5);
    float burnt = reached(coat.a, patches, 0.18);
    float crack = ramp(0.2, 0.06, grain.plates.w + 0.12 * (grain.grit.w - 0.5));
    float ash = ramp(0.52, 0.75, 0.6 * grain.lumps.w + 0.4 * grain.grit.w) * (1.0 - crack);
    vec3 coal = vec3(0.011, 0.01, 0.009) * (0.6 + grain.grit.w) + 0.05 * ash;
    coal = mix(coal, vec3(0.035, 0.008, 0.004), max(crack, 0.5 * surface.wetness));
    surface.albedo *= mix(vec3(1.0), vec3(0.36, 0.2, 0.11), scorched);
    surface.albedo = mix(surface.albedo, coal, burnt);
    surface.roughness = mix(surface.roughness, 0.8, burnt);
    surface.metallic *= 1.0 - 0.7 * burnt;
    surface.wetness *= 1.0 - burnt;
    surface.normal = tilt(surface.normal, burnt * (0.28 * grain.plates.xyz + 0.6 * grain.grit.xyz));
    float front = square(4.0 * burnt * (1.0 - burnt)) * (0.2 + 0.8 * grain.grit.w);
    return coat_color(coat) * (0.8 * front + burnt * crack * square(ramp(0.38, 0.7, grain.lumps.w)));
}

vec3 frost_surface(inout Surface surface, vec4 coat, float patches, CoatGrain grain, float edge_on) {
    float frozen = reached(coat.a, patches, 0.3), bare = surface.wetness;
    vec3 hue = coat_color(coat);
    // What was there shows dimly, as if from a depth.
    float shade = sqrt(max(luminance(surface.albedo), 0.0));
    float crack = ramp(0.1, 0.03, grain.plates.w) * ramp(0.35, 0.6, grain.lumps.w);
    vec3 ice = hue * (0.12 + 0.9 * shade + 0.15 * grain.plates.w) + 0.12 * surface.albedo * (1.0 - bare);
    float rime = ramp(0.55, 0.95, 0.55 * grain.lumps.w + 0.45 * grain.grit.w +
                                      0.2 * surface.smooth_normal.y + 0.3 * edge_on) * (1.0 - 0.8 * bare);
    vec3 white = mix(hue, vec3(0.85), 0.8);
    surface.albedo = mix(surface.albedo, mix(ice, white, max(rime, (0.35 + 0.5 * bare) * crack)), frozen);
    surface.roughness = mix(surface.roughness, mix(0.13, 0.6, rime), frozen);
    surface.metallic *= 1.0 - frozen;
    surface.openness = mix(surface.openness, 1.0, 0.7 * frozen);
    surface.wetness = mix(surface.wetness, 1.0 - rime, frozen);
    vec3 facets = 0.12 * grain.plates.xyz + 0.25 * grain.lumps.xyz + 0.5 * rime * grain.grit.xyz;
    surface.normal = direction_of(mix(surface.normal, tilt(surface.smooth_normal, facets), frozen),
                                  surface.smooth_normal);
    return hue * frozen * (0.03 + 0.06 * bare + 0.2 * square(edge_on)); // light scatters through ice
}

void wet_surface(inout Surface surface, vec4 coat, float patches, CoatGrain grain) {
    float wet = reached(coat.a, patches, 0.4) * (1.0 - surface.wetness);
    surface.albedo *= mix(vec3(1.0), coat_color(coat), wet);
    surface.roughness = mix(surface.roughness, 0.16, wet);
    surface.normal = tilt(surface.normal, wet * (0.15 * grain.lumps.xyz + 0.12 * grain.grit.xyz));
    surface.wetness += wet;
}

// Returns the light that the coats give off, and dims `emitted`, which is the material's own.
vec3 add_coats(inout Surface surface, inout vec3 emitted, Coating coating) {
    CoatGrain grain = CoatGrain(volume_noise(cell_noise, bind_position, 0.04),
                                volume_noise(lump_noise, bind_position, 0.06),
                                volume_noise(lump_noise, bind_position.yzx, 0.007));
    float edge_on = 1.0 - saturate(dot(surface.smooth_normal, normalize(eye.xyz - world_position)));
    surface.albedo *= mix(coating.tint.rgb + (1.0 - coating.tint.a), vec3(1.0), surface.wetness);
    // A glow keeps the texture's detail and the body's form.
    vec3 light = coating.glow.rgb * (0.25 + sqrt(max(luminance(surface.albedo), 0.0)) + 0.6 * square(edge_on));
    surface.albedo *= 1.0 - 0.7 * saturate(luminance(coating.glow.rgb));
    light += char_surface(surface, coating.burn, coating.patches, grain);
    wet_surface(surface, coating.wet, coating.patches, grain);
    light += frost_surface(surface, coating.frost, coating.patches, grain, edge_on);

    float left = (coating.patches - coating.dissolve.a) / max(min(4.0 * coating.dissolve.a, 1.0), 1e-4);
    surface.albedo *= ramp(0.05, 0.22, left);
    light += coat_color(coating.dissolve) * square(ramp(0.09, 0.0, left));

    float solid = 1.0 - coating.xray.a;
    surface.albedo *= solid;
    surface.openness *= solid;
    emitted *= solid * (1.0 - coating.burn.a);
    return light * solid + coating.xray.rgb * (0.008 + 0.7 * square(square(edge_on)));
}

// Bones and organs are brightest edge on, where a ray passes through more of them.
vec4 shade_xray(Coating coating, vec4 color, vec3 normal) {
    float edge_on = 1.0 - saturate(dot(normal, normalize(eye.xyz - world_position)));
    vec3 light = coat_color(coating.xray);
    light = mix(light, vec3(luminance(light)), 0.5) * color.rgb * (0.55 + 0.35 * normal.y + 1.5 * square(edge_on));
    return vec4(tone_map(light / max(exposure, 1e-4)), color.a * coating.xray.a);
}
