// The patterns of substances other than flesh. The numbers are artwork.

// As GorePattern.
const int PATTERN_FAT = 1, PATTERN_MUSCLE = 2, PATTERN_ORGAN = 3, PATTERN_BONE = 4,
          PATTERN_SPONGE = 5, PATTERN_PLATING = 6, PATTERN_MACHINERY = 7, PATTERN_ROCK = 8,
          PATTERN_GEL = 9, PATTERN_HOLLOW = 10;

// A tissue, with what flesh has no need of.
struct Stuff {
    Tissue tissue;
    float metallic;
    vec3 light;
};

// Where a pattern is looked up, in units of its size.
struct Face {
    vec2 place;      // along the two axes that the surface faces least
    mat2x3 axes;     // those two, in the bind pose
    vec4 cells;      // at that place
    vec4 deep_cells; // further along the eye's ray
    vec4 lumps;
    float blur; // the size of a pixel
};

// Dave Hoskins's hash without sine.
vec3 hash_of(vec2 cell) {
    vec3 mixed = fract(cell.xyx * vec3(0.1031, 0.103, 0.0973));
    mixed += dot(mixed, mixed.yxz + 33.33);
    return fract((mixed.xxy + mixed.yzz) * mixed.zyx);
}

// 1 where a signed distance is negative.
float within(float signed_distance, float blur) {
    return saturate(0.5 - signed_distance / blur);
}

Stuff plain_pattern(Grain grain, Layer layer) {
    vec3 albedo = layer.color * (0.85 + 0.3 * grain.fine.w);
    return Stuff(Tissue(albedo, layer.roughness, 0.15 * grain.fine.xyz, 1.0), layer.metallic, layer.glow);
}

Stuff sponge_pattern(Grain grain, Layer layer, Face face) {
    float pore = ramp(0.2, 0.5, face.cells.w * (0.5 + grain.broad.w));
    vec3 albedo = mix(layer.color * (0.7 + 0.5 * grain.fine.w), layer.accent, pore);
    return Stuff(Tissue(albedo, layer.roughness, -face.cells.xyz, 1.0 - 0.5 * pore), layer.metallic,
                 layer.glow * pore);
}

// Staggered panels, with a rivet in each corner.
Stuff plating_pattern(Grain grain, Layer layer, Face face) {
    vec2 place = face.place * vec2(1.0, 0.7);
    place.x += hash_of(vec2(floor(place.y))).x;
    vec2 local = fract(place) - 0.5, inset = 0.5 - abs(local);
    float seam = within(min(inset.x, inset.y) - 0.018, face.blur);
    float rivet = within(length((inset - 0.1) * vec2(1.0, 1.43)) - 0.03, face.blur);
    vec3 random = hash_of(floor(place));
    vec3 albedo = layer.color * (0.7 + 0.35 * random.x + 0.3 * grain.broad.w) * (1.0 - 0.5 * rivet);
    vec3 slope = face.axes * (0.2 * (random.yz - 0.5)) + 0.04 * grain.fine.xyz;
    return Stuff(Tissue(mix(albedo, layer.accent, seam), layer.roughness + 0.25 * (grain.broad.w - 0.5),
                        slope, 1.0), layer.metallic * (1.0 - seam), layer.glow * seam);
}

// Sawn-through cables: copper in coloured sleeves, three by three.
void add_cables(inout Stuff stuff, Layer layer, Face face, vec2 local, vec2 cell) {
    vec2 strand = floor(local * 3.4 + 0.5), offset = local * 3.4 - strand;
    vec3 random = hash_of(cell * 7.0 + strand);
    vec3 sleeve = random.x < 0.35 ? layer.accent : random.x < 0.5 ? 0.4 * (layer.accent.bgr + layer.accent.ggg)
                                                                  : 0.1 * layer.color;
    float across = length(offset + 0.1 * (random.yz - 0.5)), blur = 3.4 * face.blur;
    float cable = within(across - 0.46, blur) * float(max(abs(strand.x), abs(strand.y)) < 1.5);
    float core = cable * within(across - 0.2, blur);
    stuff.tissue.albedo = mix(mix(stuff.tissue.albedo, sleeve, cable), vec3(0.6, 0.27, 0.1), core);
    stuff.tissue.slope = face.axes * offset * -cable;
    stuff.metallic = 0.5 * core;
}

// A gear on its shaft, or with no teeth a pipe.
void add_wheel(inout Stuff stuff, Layer layer, Face face, vec2 local, bool is_gear) {
    float radius = length(local), angle = atan(local.y, local.x + 1e-9);
    float rim = is_gear ? 0.37 + 0.06 * clamp(3.0 * sin(11.0 * angle), -1.0, 1.0) : 0.38;
    float hole = is_gear ? max(abs(radius - 0.2) - 0.06, 0.06 * (0.2 - sin(5.0 * angle) - 0.6)) : radius - 0.24;
    float solid = within(max(radius - rim, -hole), face.blur);
    vec3 metal = is_gear ? layer.color * vec3(1.1, 0.8, 0.4) : layer.color;
    stuff.tissue.albedo = mix(stuff.tissue.albedo, metal * (0.85 + 0.15 * sin(90.0 * radius)), solid);
    stuff.tissue.slope = face.axes * local * (0.6 * solid);
    stuff.metallic = layer.metallic * solid;
}

// A circuit board, with a row of lamps.
void add_board(inout Stuff stuff, Layer layer, Face face, vec2 local) {
    float board = within(max(abs(local.x), abs(local.y)) - 0.38, face.blur);
    float track = within(abs(fract(local.x * 9.0) - 0.5) - 0.15, 9.0 * face.blur);
    float chip = within(max(abs(local.x) - 0.24, abs(local.y + 0.12) - 0.13), face.blur);
    float lamp = board * within(length(vec2(fract(local.x * 4.0 + 0.5) - 0.5, 4.0 * local.y - 0.85)) - 0.36, 4.0 * face.blur);
    vec3 color = mix(mix(vec3(0.005, 0.035, 0.015), vec3(0.12, 0.11, 0.04), 0.6 * track), vec3(0.012), max(chip, lamp));
    stuff.tissue.albedo = mix(stuff.tissue.albedo, color, board);
    stuff.light = layer.glow * lamp;
}

// A frame of struts, with one thing in each bay.
Stuff machinery_pattern(Grain grain, Layer layer, Face face) {
    vec2 place = face.place + vec2(0.5 * floor(face.place.y), 0.0), cell = floor(place);
    vec2 local = fract(place) - 0.5;
    Stuff stuff = Stuff(Tissue(0.02 * layer.color, layer.roughness, vec3(0.0), 1.0), 0.0, vec3(0.0));
    // Neighbours differ, so that even a narrow cut shows several kinds.
    float kind = mod(cell.x + 2.0 * cell.y + step(0.8, hash_of(cell).x), 5.0);
    if (kind < 0.5 || abs(kind - 2.0) < 0.5) add_cables(stuff, layer, face, local, cell);
    else if (kind < 3.5) add_wheel(stuff, layer, face, local, kind < 1.5);
    else add_board(stuff, layer, face, local);
    float strut = within(0.46 - max(abs(local.x) - 0.015, abs(local.y)), face.blur);
    stuff.tissue.albedo = mix(stuff.tissue.albedo, 0.35 * layer.color, strut) * (0.75 + 0.5 * grain.fine.w);
    stuff.metallic = mix(stuff.metallic, layer.metallic, strut);
    return stuff;
}

// Broken into flat facets, and speckled with minerals.
Stuff rock_pattern(Grain grain, Layer layer, Face face) {
    float crack = ramp(0.11, 0.03, face.cells.w + 0.1 * (grain.fine.w - 0.5)) * ramp(0.4, 0.55, face.lumps.w);
    float speckle = ramp(0.62, 0.72, grain.fine.w) - ramp(0.4, 0.3, grain.fine.w);
    vec3 albedo = layer.color * (0.45 + 0.7 * face.lumps.w + 0.4 * grain.broad.w) * (1.0 + 0.4 * speckle);
    vec3 slope = 0.9 * face.cells.xyz + 0.7 * grain.broad.xyz + 0.5 * grain.fine.xyz;
    return Stuff(Tissue(mix(albedo, layer.accent, crack), layer.roughness, slope, 1.0), layer.metallic,
                 layer.glow * crack);
}

// It is opaque, but bubbles at two depths and the light that it scatters make it look clear.
// The light that comes through jelly: of the ground and the sky along the refracted ray, and of the
// sun if that is behind it. By Beer-Lambert, more comes through at the edges, where it is thin.
vec3 seen_through(vec3 color, Face face) {
    vec3 inward = direction_of(world_position - eye.xyz, vec3(0.0));
    vec3 normal = direction_of(world_normal, -inward);
    float facing = abs(dot(normal, inward));
    vec3 way = direction_of(inward - 0.8 * normal + 0.25 * (bind_to_world * face.lumps.xyz), inward);
    vec3 behind = mix(0.5 * ground_color.rgb, horizon_color.rgb, smoothstep(-0.12, 0.12, way.y)) +
                  0.4 * sun_color.rgb * square(square(saturate(dot(way, sun_direction.xyz))));
    return behind * pow(max(color, 1e-4), vec3(0.3 + 1.1 * facing));
}

Stuff gel_pattern(Layer layer, Face face) {
    float near = ramp(0.72, 0.77, face.cells.w), far = ramp(0.62, 0.8, face.deep_cells.w);
    float bubble = max(0.7 * near * (1.0 - 0.8 * ramp(0.78, 0.88, face.cells.w)), 0.12 * far);
    vec3 albedo = mix(layer.color * (0.1 + 1.5 * square(face.lumps.w)), layer.accent, bubble);
    vec3 light = layer.glow * albedo * (0.4 + 2.0 * square(face.lumps.w)) + 0.8 * seen_through(layer.color, face);
    return Stuff(Tissue(0.4 * albedo, layer.roughness, 0.7 * face.lumps.xyz + 0.5 * near * face.cells.xyz, 1.0),
                 layer.metallic, light);
}

// `shade` multiplies bone and organs.
Stuff pattern_of(Grain grain, Layer layer, Face face, vec3 shade) {
    if (layer.pattern == PATTERN_MUSCLE) return Stuff(muscle_pattern(grain, layer), layer.metallic, layer.glow);
    if (layer.pattern == PATTERN_FAT)
        return Stuff(smeared(grain, fat_color(grain, layer), layer), layer.metallic, layer.glow);
    if (layer.pattern == PATTERN_ORGAN) return Stuff(organ(grain, layer, shade), layer.metallic, layer.glow);
    if (layer.pattern == PATTERN_BONE) return Stuff(bone(grain, layer, shade), layer.metallic, layer.glow);
    if (layer.pattern == PATTERN_GEL) {
        layer.color = mix(layer.color, blood_color, layer.blood);
        return gel_pattern(layer, face);
    }
    Stuff stuff;
    if (layer.pattern == PATTERN_SPONGE) stuff = sponge_pattern(grain, layer, face);
    else if (layer.pattern == PATTERN_PLATING) stuff = plating_pattern(grain, layer, face);
    else if (layer.pattern == PATTERN_MACHINERY) stuff = machinery_pattern(grain, layer, face);
    else if (layer.pattern == PATTERN_ROCK) stuff = rock_pattern(grain, layer, face);
    else stuff = plain_pattern(grain, layer);
    float smear = ramp(0.0, 0.25, 1.25 * layer.blood - ramp(0.25, 0.75, grain.broad.w));
    stuff.tissue.albedo = under_blood(stuff.tissue.albedo, 0.8 * smear);
    stuff.tissue.roughness = mix(stuff.tissue.roughness, 0.2, smear);
    return stuff;
}
