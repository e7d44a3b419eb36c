// What wounds do to the skin around them. The numbers are artwork; lengths are in metres.

struct Damage {
    float blood;   // about 0.5 at the edge of a stain, and 1 where it lies thick
    float opening; // in radii from the nearest wound's middle, so below 1 inside it
    float size;    // that wound's lesser radius
    float pit;     // how dark its middle is
    vec3 outward;  // the direction away from that middle
};

// Blood that has run down from a wound. `lanes` is noise that varies only across the runs.
float runs_below(Wound wound, vec3 offset, float lanes) {
    vec3 extent = vec3(wound.radii.xy, 0.0);
    vec3 level = direction_of(cross(vec3(0.0, 1.0, 0.0), wound.axes[2]) + vec3(1e-4, 0.0, 0.0),
                              vec3(1.0, 0.0, 0.0));
    float half_width = length(level * wound.axes * extent);
    float aside = dot(offset, level);
    // Runs start from a slanting gash's line, not from its middle.
    float slant = dot(level * wound.axes * extent, vec3(0.0, 1.0, 0.0) * wound.axes * extent);
    float below = slant * aside / square(half_width) - offset.y;
    float longest = min(0.13 + 3.0 * half_width, 0.3);
    float off_skin = abs(dot(offset, cross(level, vec3(0.0, 1.0, 0.0))));
    float reach = ramp(1.15, 0.6, abs(aside) / (half_width + 0.004)) * ramp(-0.01, 0.01, below) *
                  ramp(0.085, 0.05, off_skin - 0.3 * half_width) *
                  ramp(0.36, 0.28, -offset.y); // mesh_clusters.c relies on these limits
    float middle = ramp(0.012, 0.0, abs(aside + 0.02 * (lanes - 0.5)));
    return reach * saturate(0.72 + 1.7 * (lanes - 0.5) + 0.25 * middle - 0.62 * below / longest);
}

Damage find_damage(float ragged, float lanes) {
    Damage damage = Damage(0.0, 9.0, 0.01, 0.0, vec3(0.0));
    for (int i = 0; i < wound_count; i++) {
        Wound wound = wound_at(i);
        vec3 offset = bind_position - wound.center;
        bool cavity = i < cavity_count;
        float size = min(wound.radii.x, wound.radii.y);
        // A mark on the skin reaches some way in and out, as the skin may curve away from it.
        if (!cavity) wound.radii.z = max(wound.radii.z, 0.035);
        vec3 local = to_wound(wound, offset);
        if (!cavity) local.z *= abs(local.z);
        if (wound.kind == WOUND_GASH) local.y /= max(sqrt(saturate(1.0 - square(local.x))), 0.3);
        float radii_out = length(local) + 1e-5;
        vec3 gradient = local / wound.radii;
        float metres_out = (radii_out - 1.0) * radii_out / (length(gradient) + 1e-5);
        vec3 beyond_slit = abs(offset * wound.axes) - wound.radii * vec3(0.85, 0.7, 0.7);
        if (wound.kind == WOUND_GASH) metres_out = length(max(beyond_slit, 0.0));
        float halo = wound.kind == WOUND_GASH ? 0.014 : 0.022 + 0.25 * size;
        damage.blood = max(damage.blood, max(saturate(1.0 - 0.62 * metres_out / halo),
                                             runs_below(wound, offset, lanes)));

        float opening = cavity ? 0.8 + (radii_out - opening_size(ragged)) * size / 0.03
                               : radii_out * (1.5 - ragged);
        if (opening < damage.opening)
            damage = Damage(damage.blood, opening, size,
                            cavity ? 0.0 : wound.kind == WOUND_HOLE ? 1.0 : 0.9,
                            wound.axes * gradient / (length(gradient) + 1e-5));
    }
    return damage;
}

// The inside of a hole or a gash, or the torn lip of a cavity.
Tissue open_wound(Damage damage, Grain grain, Tissue meat) {
    float lip = ramp(0.66, 0.88, damage.opening) * ramp(0.88, 1.24, grain.fine.w + grain.broad.w);
    meat.albedo = mix(1.6 * meat.albedo, vec3(0.34, 0.15, 0.08), 0.6 * lip);
    meat.slope = 0.6 * meat.slope + damage.outward * (damage.pit > 0.0 ? 0.9 : 0.5);
    meat.openness = 1.0 - damage.pit * 0.96 * ramp(0.85, 0.5, damage.opening);
    return meat;
}
