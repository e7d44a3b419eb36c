// Flesh, bone, marrow and organs. The numbers are artwork; lengths are in metres.

uniform vec3 blood_color;

// The noise at one place, shared by everything that a pixel might turn out to be.
struct Grain {
    vec4 broad; // lumps of 3 cm
    vec4 fine;  // lumps of 6 mm
    vec4 cells; // muscle bundles, pores or veins
};

struct Tissue {
    vec3 albedo;
    float roughness;
    vec3 slope; // in the bind pose
    float openness;
};

Grain grain_at(vec3 place, float cell_size) {
    vec4 broad = volume_noise(lump_noise, place, 0.03);
    vec4 fine = volume_noise(lump_noise, place.zxy * vec3(1.0, 1.0, 0.55), 0.006);
    fine.xyz = fine.yzx;
    // Bundles run along the limbs and trunk, and wander.
    vec3 warped = place * vec3(1.0, 0.6, 1.0) + (0.7 * broad.xyz + 0.15 * fine.xyz) * cell_size;
    return Grain(broad, fine, volume_noise(cell_noise, warped, cell_size));
}

Tissue mix_tissue(Tissue a, Tissue b, float amount) {
    return Tissue(mix(a.albedo, b.albedo, amount), mix(a.roughness, b.roughness, amount),
                  mix(a.slope, b.slope, amount), mix(a.openness, b.openness, amount));
}

// A film of blood. A thin one stains what is beneath, and a thick one hides it.
vec3 under_blood(vec3 albedo, float thickness) {
    vec3 hue = blood_color / max(max(blood_color.r, blood_color.g), max(blood_color.b, 1e-4));
    vec3 stained = albedo * mix(vec3(1.0), 0.04 + 0.86 * hue, ramp(0.0, 0.5, thickness));
    return mix(stained, blood_color * (1.2 - 0.8 * thickness), ramp(0.15, 0.7, thickness));
}

Tissue muscle(Grain grain) {
    vec3 meat = blood_color * 0.95 + vec3(0.035, 0.016, 0.014);
    meat *= 0.35 + 0.75 * grain.fine.w + 0.45 * grain.cells.w;
    float seam = ramp(0.3, 0.1, grain.cells.w);
    float marbling = seam * ramp(0.46, 0.62, 0.7 * grain.broad.w + 0.3 * grain.fine.w);
    vec3 albedo = mix(meat * (1.0 - 0.6 * seam), vec3(0.5, 0.27, 0.2), 0.75 * marbling);
    float pooled = ramp(0.42, 0.3, grain.broad.w + 0.12 * grain.cells.w - 0.05);
    vec3 slope = 1.3 * grain.broad.xyz + (0.8 * grain.cells.xyz + 0.8 * grain.fine.xyz) * (1.0 - 0.8 * pooled);
    return Tissue(mix(albedo, blood_color * 0.45, pooled), mix(0.3, 0.16, pooled), slope, 1.0);
}

// Skin, fat and muscle, by the depth beneath the skin. `deepest` is the most that this cut has.
Tissue cut_flesh(Grain grain, float depth, float deepest) {
    float skin_depth = min(0.0025, 0.08 * deepest);
    float fat_depth = skin_depth + min(0.009, 0.14 * deepest) * (2.4 * grain.broad.w - 0.3);
    fat_depth *= 0.7 + 0.6 * grain.fine.w;
    vec3 fat = vec3(0.62, 0.42, 0.15) * (0.55 + 0.8 * grain.fine.w);
    vec3 outer = mix(vec3(0.3, 0.13, 0.1), fat, ramp(0.7, 1.2, depth / skin_depth));
    float smear = ramp(0.62, 0.3, 0.5 * (grain.fine.w + grain.broad.w) + 0.15 * grain.cells.w - 0.05);
    Tissue rim = Tissue(under_blood(outer, 0.08 + 0.6 * smear), 0.33,
                        grain.broad.xyz + 1.3 * grain.fine.xyz, 1.0);
    Tissue inner = muscle(grain);
    inner.albedo *= 0.5 + 0.5 * ramp(1.0, 1.6, depth / fat_depth);
    return mix_tissue(rim, inner, ramp(0.85, 1.1, depth / fat_depth));
}

Tissue bone(Grain grain, vec3 ivory) {
    float film = ramp(0.42, 0.74, 0.65 * grain.broad.w + 0.35 * grain.fine.w + 0.1 * (0.6 - grain.cells.w));
    return Tissue(under_blood(ivory * (0.8 + 0.3 * grain.fine.w), 0.06 + 0.7 * film),
                  mix(0.42, 0.22, film), 0.35 * (grain.broad.xyz + grain.fine.xyz), 1.0);
}

Tissue cut_bone(Grain grain, float depth, float deepest) {
    Tissue shell = Tissue(under_blood(vec3(0.7, 0.6, 0.44), 0.5 * ramp(0.5, 0.8, grain.fine.w) + 0.03),
                          0.42, 0.6 * grain.fine.xyz, 1.0);
    vec3 sponge = mix(vec3(0.4, 0.16, 0.09), blood_color * 0.7, ramp(0.1, 0.5, grain.cells.w));
    Tissue core = Tissue(sponge, 0.3, -grain.cells.xyz, 1.0);
    float wall = min(0.005, 0.36 * deepest) * (0.6 + 0.8 * grain.fine.w);
    return mix_tissue(shell, core, ramp(0.8, 1.2, depth / wall));
}

Tissue organ(Grain grain, vec3 color) {
    float vein = ramp(0.24, 0.08, grain.cells.w) * ramp(0.3, 0.6, grain.broad.w);
    vec3 albedo = color * (0.6 + 0.5 * grain.broad.w + 0.3 * grain.fine.w);
    albedo = mix(albedo, 0.2 * color + 0.35 * blood_color + vec3(0.0, 0.0, 0.012), 0.8 * vein);
    float film = ramp(0.52, 0.25, 0.75 * grain.broad.w + 0.25 * grain.fine.w);
    return Tissue(under_blood(albedo, 0.04 + 0.6 * film), 0.2,
                  0.6 * grain.broad.xyz + 0.2 * grain.fine.xyz - 0.3 * vein * grain.cells.xyz, 1.0);
}
