// A splash's density: a sheet in which holes open and run together, from the rim down, until only
// lace and drops are left.

#include "frame.glsl"
#include "liquid_field.glsl"

uniform sampler2D cloud_noise;

in vec4 sheet_place;
in vec3 sheet_normal;
flat in vec4 sheet_tint;
flat in float sheet_seed;
flat in float sheet_oncoming;

const vec2 CELLS = vec2(13.0, 4.5); // round it and up it; each holds one hole
const float RIM_WIDTH = 0.45;       // in units of `holes`

// Near 0 between the holes, and about 1 in the middle of one.
float holes(vec2 place, float seed) {
    vec2 first = floor(place - 0.5);
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 cell = first + vec2(i & 1, i >> 1);
        float key = mod(cell.x, CELLS.x) + 17.0 * cell.y + 50.0 * seed;
        vec3 chance = fract(square(key + 3.0) * vec3(0.7549, 0.5698, 0.3819));
        vec2 offset = place - cell - (0.28 + 0.44 * chance.xy);
        sum += (0.35 + chance.z) * square(saturate(1.0 - dot(offset, offset) / 0.6));
    }
    return sum;
}

void main() {
    float rise = sheet_place.y, seed = sheet_seed, torn = 1.0 - sheet_tint.a;
    vec4 noise =
        textureLod(cloud_noise, vec2(sheet_place.x + seed * 7.0, rise * 0.3 + seed), 3.0) - 0.5;
    float hole = holes(sheet_place.xy * CELLS + 1.3 * noise.rg, seed);
    // Ligaments run up it, and end in fingers at its rim.
    float ribs = textureLod(cloud_noise, vec2(3.0 * sheet_place.x + seed, 0.12 * rise + 5.0 * seed), 0.0).g - 0.5;
    hole -= 3.0 * rise * ribs;
    float inside = 1.75 * (1.0 - torn) * (1.0 - 0.8 * rise) + 0.25 - 0.35 * torn - hole -
                   square(ramp(0.6, 1.0, rise));
    float density = max(1.0 + 3.0 * inside, 0.0) * ramp(1.0, 0.95, rise);

    // Its edges are rounded.
    vec2 outward = -direction_of(vec3(dFdx(inside), dFdy(inside), 0.0), vec3(0.0)).xy;
    vec3 sheet = direction_of(sheet_normal, vec3(0.0)) * sign(sheet_normal.z);
    vec2 normal = mix(0.7 * sheet.xy + 0.5 * outward * hole + noise.rg, outward,
                      ramp(RIM_WIDTH, 0.0, inside));
    // Seen down its axis it has an open throat, which frames the wound.
    density *= mix(1.0, ramp(0.1, 0.5, rise), sheet_oncoming);
    // Seen edge on it thins away, so that its outline is never that of the mesh.
    float gap = gap_to_scene(sheet_place.z);
    density *= ramp(0.0, 0.45, sheet.z) * unhidden(gap, 0.02) * ramp(0.1, 0.35, sheet_place.z);
    // The film thins as it rises and tears, until only its rims are opaque.
    float film = mix(0.95, 0.5, max(rise, torn));
    float opacity = mix(film, 1.0, ramp(RIM_WIDTH, 0.1, inside)) * veiling(gap, sheet_oncoming);
    add_liquid(density, normal, sheet_place.w, vec4(sheet_tint.rgb, opacity));
}
