// How wounds look: on the skin around them, and in their walls. The numbers are artwork; lengths
// are in metres.

#if BLOODIED
uniform vec3 skin_color;

// Clothes tear more widely than the flesh, and bare a ring of skin. No model says what is cloth:
// it is whatever differs from the skin's colour. Returns the share of this pixel that is still cloth.
float tear_clothes(inout Surface surface, Grain grain, Harm harm, float to_edge) {
    float clothed = ramp(0.1, 0.22, distance(sqrt(surface.albedo), sqrt(skin_color))) *
                    float(SUBSTANCE == 0 && skin_color != vec3(0.0));
    float torn = torn_share(harm), worn = worn_share(harm);
    float tatters = 1.3 * (grain.broad.w - 0.5) + 0.8 * (grain.fine.w - 0.5) + 0.5 * (grain.fibres.w - 0.5);
    float hem = mix(0.55, mix(1.0, 1.75, worn), torn) + torn * tatters;
    // In cells. A heavy bruise or a burn wears the cloth through by itself.
    float to_hem = min(to_edge / wound_origin.w - min(hem, 2.3), 6.0 * (0.5 + 0.4 * tatters - abs(harm.mark)));
    float bare = ramp(0.04, -0.04, to_hem) * clothed;
    vec3 skin = skin_color * (0.75 + 0.25 * (grain.broad.w + grain.fine.w));
    // The cloth shades the skin beside it, and its own edge is frayed pale.
    surface.albedo *= 1.0 + 0.9 * clothed * ramp(0.3, 0.05, to_hem) * grain.fibres.w;
    surface.albedo = mix(surface.albedo, skin * mix(0.2, 1.0, ramp(0.0, -0.4, to_hem)), bare);
    surface.normal = mix(surface.normal, surface.smooth_normal, bare);
    surface.roughness = mix(surface.roughness, 0.5, bare);
    surface.metallic *= 1.0 - bare;
    return clothed - bare;
}

// Bruises and burns. Little of a bruise shows through `cloth`.
void mark_skin(inout Surface surface, Grain grain, Harm harm, float cloth) {
    float mottle = 1.5 * grain.broad.w + 0.7 * grain.fine.w - 0.1;
    float bruise = max(harm.mark - 0.12, 0.0) * mottle * (1.0 - 0.5 * cloth);
    float burn = max(-harm.mark, 0.0) * mottle;
#if SUBSTANCE
    burn += 0.5 * bruise; // Only flesh bruises, and the rest is scuffed.
    bruise = 0.0;
#endif
    vec3 tint = mix(vec3(1.0), vec3(0.4, 0.16, 0.24), ramp(0.0, 0.25, bruise));
    surface.albedo = mix(surface.albedo * tint, vec3(0.016, 0.008, 0.028) + 0.08 * blood_color,
                         0.85 * ramp(0.2, 0.7, bruise));
    surface.albedo = mix(surface.albedo * mix(vec3(1.0), vec3(0.45, 0.27, 0.12), ramp(0.0, 0.3, burn)),
                         vec3(0.012, 0.01, 0.008), ramp(0.25, 0.8, burn));
    surface.roughness = mix(surface.roughness, 0.45, saturate(bruise));
}

// Cloth soaks blood up, and stays matt.
void soak_cloth(inout Surface surface, Grain grain, Harm harm, float to_edge, float lanes, float cloth) {
    float near = ramp(2.5, 1.4, to_edge / wound_origin.w) * ramp(-0.3, 0.0, harm.mark);
    float soaked = max(near * mix(0.6, 1.0, torn_share(harm)), harm.blood * (0.3 + 1.6 * lanes));
    soaked = ramp(0.1, 0.9, soaked * (0.4 + 1.2 * grain.broad.w));
    surface.albedo = mix(surface.albedo, 0.55 * under_blood(surface.albedo, 0.5), soaked * mix(0.3, 0.92, cloth));
}

// About 0.5 at the edge of a stain. `lanes` is noise that varies only across the runs.
float blood_from_wounds(Harm harm, float to_edge, float lanes) {
    float reach = mix(0.8, mix(2.6, 1.5, worn_share(harm)), torn_share(harm)); // in cells
    float welling = 0.85 * ramp(reach, 0.3 * reach, to_edge / wound_origin.w);
    float run = min(1.5 * harm.blood, 1.0) * (0.42 + 2.4 * (lanes - 0.5));
    return max(welling * ramp(-0.6, 0.0, harm.mark), run);
}
#endif

#if CAVITIES
// A place for `grain_at`, such that the bundles and fibres of muscle run along the limb.
vec3 along_the_grain(vec3 place) {
    vec3 texel = textureLod(wound_bricks, (place - wound_origin.xyz) * wound_scale, 0.0).xyz;
    vec3 axis = direction_of(texel * 255.0 - 128.0, vec3(0.0, 1.0, 0.0));
    vec3 across = normalize(cross(axis, abs(axis.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
    return place * mat3(2.0 * across, 0.4 * axis, 1.4 * cross(across, axis));
}

// Points out of a wall, by the differences of the gap over a tetrahedron.
vec3 wall_normal(vec3 place) {
    vec2 way = vec2(1.0, -1.0);
    float reach = 0.45 * wound_origin.w;
    return -direction_of(way.xyy * harm_at(place + reach * way.xyy).gap +
                             way.yyx * harm_at(place + reach * way.yyx).gap +
                             way.yxy * harm_at(place + reach * way.yxy).gap +
                             way.xxx * harm_at(place + reach * way.xxx).gap,
                         vec3(0.0));
}

// Each layer is torn wider than the one beneath, so the wall's layers carry on as rings round the
// opening.
void open_wound(inout Surface surface, Grain grain, Tissue meat, Crater crater, float to_edge) {
    bool is_wall = to_edge < 0.0;
    float torn = torn_share(crater.harm);
    float rim = wound_origin.w * mix(0.14, 0.05 + 0.8 * square(grain.broad.w + 0.2), torn);
    float depth = is_wall ? max(crater.harm.depth, 0.0) * 0.45 + 0.0028 : 0.0036 * (1.0 - to_edge / rim);
    Tissue tissue = cut_flesh(grain, meat, max(depth, 0.0), 0.08);

    // A narrow wound is full of blood. Little light reaches its floor, or that of a deep one.
    vec3 normal = wall_normal(crater.place);
    float room = -harm_at(crater.place + normal * (1.8 * wound_origin.w)).gap / wound_origin.w;
    float filled = max(ramp(1.5, 0.4, room) * (is_wall ? 1.0 : 0.4), 1.0 - worn_share(crater.harm));
    filled = max(filled, 0.85 * ramp(0.5, 0.64, 0.7 * grain.broad.w + 0.3 * grain.fine.w));
#if SUBSTANCE
    tissue.albedo = mix(tissue.albedo, meat.albedo, 0.88 * filled * layer_at(layer_count - 1).blood);
#else
    tissue.albedo = mix(tissue.albedo * vec3(0.8, 0.72, 0.8), meat.albedo, 0.88 * filled);
#endif
    tissue.albedo = mix(tissue.albedo, vec3(0.02, 0.012, 0.008),
                        ramp(0.5, 1.3, -crater.harm.mark * (0.3 + 1.4 * grain.broad.w)));
    tissue.slope *= mix(0.5, 1.0, torn);
    // Many small holes together make a wide wound, though no gap in it is wide.
    float narrowest = mix(0.55, mix(0.12, 1.25, worn_share(crater.harm)), torn);
    float shade = mix(narrowest, 1.8, square(ramp(0.1, 1.6, room))) * mix(1.0, 0.7, ramp(0.03, 0.12, crater.harm.depth));
    tissue.openness = is_wall ? mix(1.0, shade, ramp(0.0, 0.012, crater.harm.depth)) : 1.0;
    // Light scatters through flesh, so a wall in the shade is not as dark as a solid one would be.
    ambient_occlusion = is_wall ? 2.2 : ambient_occlusion;
    if (is_wall) surface.smooth_normal = direction_of(bind_to_world * normal, surface.smooth_normal);

#if TISSUE
    depth = is_wall ? depth : -1.0; // A cap has its layers already.
#endif
    cover_with(surface, tissue, ramp(-0.0003, 0.0003, depth));
    show_last_tissue(ramp(-0.0003, 0.0003, depth));
}
#endif
