// Wounds and blood on a body that is too small in the picture to show their grain: no noise, no
// depth, and a few long steps to find what goes right through.

uniform vec3 blood_color;
uniform int stain_count;
uniform vec4 stains[3 * MAX_STAINS]; // as in skin_stains.glsl
uniform vec3 stain_color;

void add_distant_wounds(inout Surface surface, inout bool absent) {
    Harm harm = harm_at(bind_position);
    float cells_out = harm.gap / wound_origin.w;
    bool is_open = cells_out < -0.2;
    Crater crater = find_crater(harm, is_open, bind_view_direction());
    absent = absent || (is_open && (crater.goes_through || !gl_FrontFacing));

    float stained = 0.0;
    for (int i = 0; i < stain_count; i++)
        stained = max(stained, ramp(1.3, 0.9, distance(bind_position, stains[3 * i].xyz) / stains[3 * i].w));
    surface.albedo = mix(surface.albedo, 0.5 * stain_color, 0.85 * stained);
    surface.albedo = mix(surface.albedo, vec3(0.03, 0.01, 0.03), ramp(0.15, 0.6, abs(harm.mark)));
    float wet = ramp(0.3, 0.6, max(blood_mask, max(0.6 * harm.blood, ramp(2.4, 0.3, cells_out))));
    surface.albedo = mix(surface.albedo, blood_color * (is_open ? 0.4 : 0.55), wet);
    surface.roughness = mix(surface.roughness, 0.35, wet);
    surface.metallic *= 1.0 - wet;
    surface.openness = is_open ? 0.5 : surface.openness;
    surface.wetness = wet;
}
