// Turns a surface into tissue, or adds blood, wounds and melting to skin.

#include "tissue.glsl"

const float BUNDLE_SIZE = 0.022; // metres
const float PORE_SIZE = 0.003;

vec3 tilt(vec3 normal, vec3 bind_slope) {
    vec3 slope = bind_to_world * bind_slope;
    return normalize(normal - slope + normal * dot(normal, slope));
}

void cover_with(inout Surface surface, Tissue tissue, float amount) {
    surface.albedo = mix(surface.albedo, tissue.albedo, amount);
    surface.roughness = mix(surface.roughness, tissue.roughness, amount);
    surface.metallic *= 1.0 - amount;
    surface.openness = mix(surface.openness, tissue.openness, amount);
    surface.wetness = mix(surface.wetness, 1.0, amount);
    surface.normal = mix(surface.normal, tilt(surface.smooth_normal, tissue.slope), amount);
}

#if SUBSTANCE
#include "substance.glsl"
#else
#include "flesh.glsl"
#endif
#if BLOODIED
#include "skin_stains.glsl"
#endif
#if BLOODIED || CAVITIES
#include "skin_wounds.glsl"
#endif

#if BLOODIED
void bloody_skin(inout Surface surface, Grain grain, Tissue meat, Harm harm, float to_edge) {
    float lanes = volume_noise(lump_noise, bind_position * vec3(1.0, 0.06, 1.0), 0.011).w;
    float cloth = tear_clothes(surface, grain, harm, to_edge);
    mark_skin(surface, grain, harm, cloth);
    soak_cloth(surface, grain, harm, to_edge, lanes, cloth);
    float from_stumps = blood_mask * (1.05 + 1.6 * (lanes - 0.5) * (1.0 - 0.6 * blood_mask));
    float amount = bleeds * max(blood_from_wounds(harm, to_edge, lanes), from_stumps);
    float spatter = 1.1 * (grain.broad.w - 0.5) + 0.6 * (grain.fine.w - 0.5) +
                    0.15 * (grain.fibres.w - 0.5);
    amount += spatter * 0.8 * ramp(0.0, 0.25, amount);

    float wet = ramp(0.46, 0.54, amount);
    vec3 skin = surface.albedo;
    surface.albedo = under_blood(skin, 0.25 * square(ramp(0.15, 0.5, amount)));
    float thickness = 0.5 + 0.5 * ramp(0.45, 1.0, amount + 0.6 * (lanes - 0.5));
    thickness = min(thickness, 0.55 + 0.7 * lanes); // even a soaked patch is streaky
    float clotted = ramp(2.0, 1.0, to_edge / wound_origin.w);
    vec3 slope = mix(0.45, 1.3, clotted) * grain.broad.xyz + mix(0.3, 0.9, clotted) * grain.fine.xyz;
    cover_with(surface, Tissue(under_blood(skin, thickness), 0.2, slope, 1.0), wet);
}
#endif

#if MELTING
void blister(inout Surface surface, Grain grain, Tissue meat, float left) {
    float onset = ramp(0.0, 0.15, melt);
#if !TISSUE
    float scalded = onset * ramp(0.5, 0.25, left);
    float dome = ramp(0.45, 0.85, grain.cells.w) * ramp(0.35, 0.55, grain.broad.w);
    vec3 raw = mix(under_blood(surface.albedo, 0.55), vec3(0.36, 0.2, 0.09), 0.6 * dome);
    vec3 slope = 1.4 * dome * grain.cells.xyz + grain.broad.xyz;
    cover_with(surface, Tissue(raw, 0.24, slope, 1.0), scalded);
#endif
    meat.albedo = mix(meat.albedo, 0.4 * blood_color, ramp(0.05, 0.0, left));
    meat.openness = gl_FrontFacing ? 1.0 : 0.6;
    cover_with(surface, meat, onset * (gl_FrontFacing ? ramp(0.15, 0.09, left) : 1.0));
}
#endif

// Sets `absent` if there is nothing to draw here.
void add_gore(inout Surface surface, inout bool absent) {
    vec3 place = bind_position;
#if BLOODIED || CAVITIES || MELTING
    float ragged = raggedness(place);
#endif
#if BLOODIED || CAVITIES
    Harm harm = harm_at(place);
    float to_edge = distance_to_opening(harm, ragged);
#endif
#if CAVITIES
    bool blown_away = to_edge < 0.0;
    Crater crater = find_crater(harm, blown_away, bind_view_direction());
    gl_FragDepth = gl_FragCoord.z;
    if (blown_away) {
        absent = absent || !gl_FrontFacing || crater.goes_through;
        surface.position += normalize(world_position - eye.xyz) * crater.travel;
        gl_FragDepth = 1.0 - near_distance / dot(surface.position - eye.xyz, camera_forward.xyz);
    }
    place = !blown_away ? place : SUBSTANCE != 0 ? crater.place : along_the_grain(crater.place);
#endif
    Grain grain = grain_at(place, surface_kind == SURFACE_MARROW ? PORE_SIZE : BUNDLE_SIZE);
    Tissue meat = muscle(grain);
#if BLOODIED
    stain_skin(surface);
#endif
#if TISSUE
    cover_with(surface, own_tissue(grain, meat, surface.albedo), 1.0);
    show_last_tissue(1.0);
#elif BLOODIED
    bloody_skin(surface, grain, meat, harm, to_edge);
#endif
#if MELTING
    float left = left_after_melting(ragged);
    absent = absent || left < 0.0;
    blister(surface, grain, meat, left);
#endif
#if CAVITIES
    open_wound(surface, grain, meat, crater, to_edge);
#endif
    surface.normal = direction_of(surface.normal, surface.smooth_normal);
}
