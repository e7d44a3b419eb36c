// Flesh, bone, marrow and organs. The numbers are artwork; lengths are in metres.

#include "layers.glsl"

uniform vec3 blood_color;

// The noise at one place, shared by everything that a pixel might turn out to be.
struct Grain {
    vec3 place;
    vec4 broad;  // lumps of 3 cm
    vec4 fine;   // lumps of 6 mm
    vec4 cells;  // muscle bundles, pores or veins
    vec4 fibres; // finer still, and long
};

struct Tissue {
    vec3 albedo;
    float roughness;
    vec3 slope; // in the bind pose
    float openness;
};

Grain grain_at(vec3 place, float cell_size) {
    vec4 broad = volume_noise(lump_noise, place, 0.03);
    vec4 fine = volume_noise(lump_noise, place * vec3(1.0, 0.6, 1.0) + 0.004 * broad.xyz, 0.006);
    // Bundles run along the limbs and trunk, and wander.
    vec3 warped = place * vec3(0.7, 0.45, 1.0) + (0.6 * broad.xyz + 0.2 * fine.xyz) * cell_size;
    vec4 cells = volume_noise(cell_noise, warped, cell_size);
#if HIGH_QUALITY
    vec3 combed = place + 0.014 * (broad.w - 0.5) + 0.003 * cells.xyz;
    vec4 fibres = volume_noise(lump_noise, combed * vec3(0.25, 0.2, 1.0), 0.0022);
#else
    vec4 fibres = fine;
#endif
    return Grain(place, broad, fine, cells, fibres);
}

Tissue mix_tissue(Tissue a, Tissue b, float amount) {
    return Tissue(mix(a.albedo, b.albedo, amount), mix(a.roughness, b.roughness, amount),
                  mix(a.slope, b.slope, amount), mix(a.openness, b.openness, amount));
}

// A film of blood. A thin one stains what is beneath, and a thick one hides it.
vec3 under_blood(vec3 albedo, float thickness) {
    vec3 hue = blood_color / max(max(blood_color.r, blood_color.g), max(blood_color.b, 1e-4));
    vec3 stained = albedo * mix(vec3(1.0), 0.05 + 0.6 * hue, ramp(0.0, 0.45, thickness));
    return mix(stained, blood_color * (1.0 - 0.72 * thickness), ramp(0.2, 0.85, thickness));
}

Tissue muscle_pattern(Grain grain, Layer layer) {
    vec3 meat = mix(layer.color, blood_color, layer.blood);
    meat *= 0.1 + 0.45 * grain.fine.w + 0.9 * grain.fibres.w + 0.35 * grain.cells.w;
    float seam = ramp(0.26, 0.08, grain.cells.w);
    float sinew = ramp(0.52, 0.66, 0.6 * grain.broad.w + 0.4 * grain.fibres.w + 0.05 * seam);
    float marbling = sinew * max(seam, 0.6 * ramp(0.66, 0.8, grain.fibres.w));
    vec3 albedo = mix(meat * (1.0 - 0.7 * seam), layer.accent, 0.7 * marbling);
    float pooled = ramp(0.44, 0.32, grain.broad.w + 0.12 * grain.cells.w - 0.05) * ramp(0.0, 0.3, layer.blood);
    vec3 texture_slope = 0.7 * grain.cells.xyz + 0.9 * grain.fine.xyz + 0.9 * grain.fibres.xyz;
    return Tissue(mix(albedo, blood_color * 0.25, pooled), mix(layer.roughness, 0.16, pooled),
                  1.3 * grain.broad.xyz + texture_slope * (1.0 - 0.85 * pooled), 1.0);
}

vec3 fat_color(Grain grain, Layer layer) {
    return layer.color * (0.5 + 0.5 * grain.fine.w + 0.5 * grain.fibres.w);
}

// A colour with as much blood smeared on it as the layer has.
Tissue smeared(Grain grain, vec3 color, Layer layer) {
    float smear = ramp(0.66, 0.3, 0.6 * grain.broad.w + 0.2 * (grain.fibres.w + grain.cells.w));
    return Tissue(under_blood(color, layer.blood * (0.086 + square(smear))), layer.roughness,
                  grain.broad.xyz + 1.3 * grain.fine.xyz, 1.0);
}

Tissue bone(Grain grain, Layer layer, vec3 shade) {
    float film = ramp(0.4, 0.76, 0.6 * grain.broad.w + 0.2 * (grain.fine.w + grain.fibres.w));
    return Tissue(under_blood(shade * layer.color * (0.52 + 0.25 * grain.fine.w), layer.blood * (0.07 + film)),
                  mix(layer.roughness, 0.22, film * ramp(0.0, 0.5, layer.blood)), 0.35 * (grain.broad.xyz + grain.fine.xyz), 1.0);
}

// Blood has run off what stands `proud` metres out of the flesh.
Tissue splintered_bone(Grain grain, Layer layer, vec3 shade, float proud) {
    Tissue tissue = bone(grain, layer, shade);
    vec3 clean = shade * layer.color * (0.6 + 0.3 * grain.fine.w);
    tissue.albedo = mix(tissue.albedo, clean, 0.7 * ramp(0.0, 0.04, proud));
    return tissue;
}

Tissue cut_bone(Grain grain, Layer layer, float depth, float deepest) {
    vec3 sponge = mix(layer.accent, 0.4 * mix(layer.accent, blood_color, bleeds), ramp(0.1, 0.5, grain.cells.w));
    float wall = min(0.005, 0.4 * deepest) * (0.5 + grain.fine.w);
    vec3 ivory = under_blood(vec3(0.56, 0.49, 0.37) * layer.color, layer.blood * (0.06 + 0.57 * ramp(0.45, 0.8, grain.fine.w)));
    return mix_tissue(Tissue(ivory, 0.4, grain.fine.xyz, 1.0),
                      Tissue(sponge, 0.3, -grain.cells.xyz, 1.0), ramp(0.7, 1.3, depth / wall));
}

Tissue organ(Grain grain, Layer layer, vec3 shade) {
    vec3 color = shade * layer.color;
    float vein = ramp(0.26, 0.08, grain.cells.w) * ramp(0.3, 0.55, grain.broad.w);
    vec3 albedo = color * (0.3 + 0.35 * grain.broad.w + 0.2 * grain.fine.w);
    albedo = mix(albedo, 0.06 * color + 0.25 * blood_color + vec3(0.0, 0.0, 0.008), 0.8 * vein);
    float film = ramp(0.56, 0.22, 0.8 * grain.broad.w + 0.2 * grain.fine.w);
    vec3 slope = 0.8 * grain.broad.xyz + 0.35 * grain.fine.xyz - 0.3 * vein * grain.cells.xyz;
    return Tissue(under_blood(albedo, layer.blood * (0.09 + film)), layer.roughness, slope, 1.0);
}
