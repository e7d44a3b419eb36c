// Turns a surface into tissue, or adds blood, wounds and melting to skin.

#include "tissue.glsl"
#if BLOODIED
#include "skin_wounds.glsl"
#endif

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

#if BLOODIED
#include "skin_stains.glsl"
#endif

#if TISSUE
Tissue own_tissue(Grain grain, Tissue meat, vec3 color) {
    float deepest = max(uv.y, 1e-4);
    if (surface_kind == SURFACE_FLESH) return cut_flesh(grain, meat, uv.x, deepest);
    if (surface_kind == SURFACE_MARROW) return cut_bone(grain, uv.x, deepest);
    if (surface_kind == SURFACE_BONE) return bone(grain, color);
    return organ(grain, color);
}
#endif

#if BLOODIED
void bloody_skin(inout Surface surface, Grain grain, Tissue meat, float ragged) {
    float lanes = volume_noise(lump_noise, bind_position * vec3(1.0, 0.06, 1.0), 0.011).w;
    Damage damage = find_damage(ragged, lanes);
    float from_stumps = blood_mask * (1.05 + 1.6 * (lanes - 0.5) * (1.0 - 0.6 * blood_mask));
    float amount = max(damage.blood, from_stumps);
    float spatter = 1.1 * (grain.broad.w - 0.5) + 0.6 * (grain.fine.w - 0.5) +
                    0.15 * (grain.fibres.w - 0.5);
    amount += spatter * 0.8 * ramp(0.0, 0.25, amount);

    float wet = ramp(0.46, 0.54, amount);
    vec3 skin = surface.albedo;
    surface.albedo = under_blood(skin, 0.25 * square(ramp(0.15, 0.5, amount)));
    float thickness = 0.5 + 0.5 * ramp(0.45, 1.0, amount + 0.6 * (lanes - 0.5));
    thickness = min(thickness, 0.55 + 0.7 * lanes); // even a soaked patch is streaky
    vec3 slope = 0.45 * grain.broad.xyz + 0.3 * grain.fine.xyz;
    slope -= damage.outward * 0.5 * ramp(1.7, 1.0, damage.opening); // the skin swells at the rim
    cover_with(surface, Tissue(under_blood(skin, thickness), 0.2, slope, 1.0), wet);
    cover_with(surface, open_wound(damage, grain, meat), ramp(1.06, 0.94, damage.opening));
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
#if CAVITIES
    bool blown_away = is_blown_away(place, ragged);
    Crater crater = find_crater();
    gl_FragDepth = gl_FragCoord.z;
    if (blown_away) {
        absent = absent || !gl_FrontFacing || goes_through(crater);
        place = crater.place;
        surface.position += normalize(world_position - eye.xyz) * crater.travel;
        gl_FragDepth = 1.0 - near_distance / dot(surface.position - eye.xyz, camera_forward.xyz);
    }
#endif
    Grain grain = grain_at(place, surface_kind == SURFACE_MARROW ? PORE_SIZE : BUNDLE_SIZE);
    Tissue meat = muscle(grain);
#if BLOODIED
    stain_skin(surface);
#endif
#if TISSUE
    cover_with(surface, own_tissue(grain, meat, surface.albedo), 1.0);
#elif BLOODIED
    bloody_skin(surface, grain, meat, ragged);
#endif
#if MELTING
    float left = left_after_melting(ragged);
    absent = absent || left < 0.0;
    blister(surface, grain, meat, left);
#endif
#if CAVITIES
    if (blown_away) {
        surface.smooth_normal = direction_of(bind_to_world * crater.normal, surface.smooth_normal);
        meat.slope *= 1.4;
        meat.openness = 1.4 - 0.5 * crater.depth;
        cover_with(surface, meat, 1.0);
    }
#endif
    surface.normal = direction_of(surface.normal, surface.smooth_normal);
}
