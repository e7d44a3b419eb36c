// Blood that has landed on a body and run down it. The numbers are artwork; lengths are in metres.

#include "blood_drying.glsl"

uniform int stain_count;
uniform vec4 stains[3 * MAX_STAINS]; // start and radius; the way to the end and wetness; normal
uniform vec3 stain_color;

// A stain reaches some way in and out, as the skin is not just where the hulls are.
float distance_on_skin(vec3 offset, vec3 normal) {
    return length(offset - normal * clamp(dot(offset, normal), -0.06, 0.04));
}

void stain_skin(inout Surface surface) {
    vec4 broad = volume_noise(lump_noise, bind_position, 0.035);
    vec4 fine = volume_noise(lump_noise, bind_position.yzx, 0.009);
    vec3 place = bind_position + 0.008 * broad.xyz;
    float amount = 0.0, wetness = 0.0; // the amount is 0.5 at the outline of a stain
    for (int i = 0; i < stain_count; i++) {
        vec4 start = stains[3 * i], run = stains[3 * i + 1];
        vec3 normal = stains[3 * i + 2].xyz, offset = place - start.xyz;
        float share = saturate(dot(offset, run.xyz) / (dot(run.xyz, run.xyz) + 1e-8));
        float width = min(start.w, 0.012 - 0.003 * share);
        float splash = 1.0 - 0.5 * distance_on_skin(offset, normal) / start.w;
        float trail = 1.3 - 0.8 * distance_on_skin(offset - share * run.xyz, normal) / width;
        float here = max(splash, trail);
        wetness = here > amount ? run.w : wetness;
        amount = max(amount, here);
    }
    amount += (1.1 * (fine.w - 0.5) + 0.7 * (broad.w - 0.5)) * ramp(0.0, 0.2, amount);
    float thickness = ramp(0.4, 0.95, amount);
    vec3 color = dried(stain_color, wetness) * (0.95 - 0.55 * thickness);
    Tissue blood = Tissue(color, mix(0.6, 0.2, wetness), 0.3 * (broad.xyz + fine.xyz), 1.0);
    cover_with(surface, blood, ramp(0.44, 0.54, amount) * (0.82 + 0.18 * thickness));
}
