// Flesh: three layers, which are known to be skin, fat and muscle. The numbers are artwork.

Tissue muscle(Grain grain) {
    return muscle_pattern(grain, layer_at(2));
}

// The tissue at a depth beneath the skin. `deepest` is the most that this cut has.
Tissue cut_flesh(Grain grain, Tissue meat, float depth, float deepest) {
    Layer skin = layer_at(0), fat = layer_at(1);
    float most = min(deepest / 0.058, 1.0); // thin limbs have thin layers
    float skin_depth = skin.thickness * min(1.75 * most, 1.0);
    float fat_depth = fat.thickness * most * max(2.4 * grain.broad.w - 0.2, 0.3);
    fat_depth = skin_depth + fat_depth * (0.6 + 0.8 * grain.fine.w);
    vec3 outer = mix(skin.color, fat_color(grain, fat), ramp(0.7, 1.3, depth / skin_depth));
    Tissue rim = smeared(grain, outer, fat);
    meat.albedo *= 0.45 + 0.55 * ramp(1.0, 1.8, depth / fat_depth);
    return mix_tissue(rim, meat, ramp(0.75, 1.1, depth / fat_depth));
}

void show_last_tissue(float amount) {} // as in substance.glsl; flesh has nothing more to show

#if TISSUE
Tissue own_tissue(Grain grain, Tissue meat, vec3 color) {
    float deepest = max(uv.y, 1e-4);
    Layer ivory = layer_at(BONE_LAYER);
    if (surface_kind == SURFACE_FLESH) return cut_flesh(grain, meat, uv.x, deepest);
    if (surface_kind == SURFACE_MARROW) return cut_bone(grain, ivory, uv.x, deepest);
    if (surface_kind == SURFACE_BONE) return splintered_bone(grain, ivory, color, uv.x);
    return organ(grain, layer_at(ORGAN_LAYER), color);
}
#endif
