// Any substance but flesh: it answers for the same functions as flesh.glsl, layer by layer.

#include "patterns.glsl"

uniform sampler2D layer_texture_0, layer_texture_1, layer_texture_2, layer_texture_3;
uniform bool covers_skin;
uniform bool shows_inside; // the material has no back of its own
uniform vec3 item_tint;

const float OUTER_SHARE = 0.4; // of the depth of a thin limb, at most, for all but the last layer

// What a Tissue has no room for: the light that it gives off and how metallic it is. These are of the
// last one that was worked out, and of all that shows.
vec4 last_finish = vec4(0.0), shown_finish = vec4(0.0);
float shown_share = 0.0;
bool tissue_is_hollow = false;

// Follows `cover_with`.
void show_last_tissue(float amount) {
    shown_finish = mix(shown_finish, last_finish, amount);
    shown_share = mix(shown_share, 1.0, amount);
}

Face face_at(vec3 place, float size) {
    vec3 facing = abs(world_normal * bind_to_world) * vec3(1.0, 1.04, 1.02);
    vec3 axis = step(facing.yzx, facing) * step(facing.zxy, facing);
    mat2x3 axes = mat2x3(axis.x > 0.0 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0),
                         axis.y > 0.0 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0));
    vec3 inward = direction_of((world_position - eye.xyz) * bind_to_world, vec3(0.0));
    float pixel = camera_forward.w * distance(world_position, eye.xyz);
    return Face(place * axes / size, axes, volume_noise(cell_noise, place, size),
                volume_noise(cell_noise, place + 1.5 * size * inward + 0.37, 0.7 * size),
                volume_noise(lump_noise, place + 0.3 * size * inward, 1.6 * size), 1.5 * pixel / size);
}

vec3 layer_texture(int index, vec2 place) {
    place.y = -place.y;
    vec3 texels[4] = vec3[](srgb_texture(layer_texture_0, place).rgb, srgb_texture(layer_texture_1, place).rgb,
                            srgb_texture(layer_texture_2, place).rgb, srgb_texture(layer_texture_3, place).rgb);
    return index == 0 ? texels[0] : index == 1 ? texels[1] : index == 2 ? texels[2] : index == 3 ? texels[3] : vec3(1.0);
}

Tissue layer_tissue(Grain grain, Layer layer, int index, vec3 shade) {
    Face face = face_at(grain.place, layer.size);
    vec3 picture = layer_texture(index, face.place);
    Stuff stuff = pattern_of(grain, layer, face, shade);
    stuff.tissue.albedo *= picture;
    last_finish = vec4(stuff.light * picture, stuff.metallic);
    return stuff.tissue;
}

// The layer at a depth beneath the skin. `beneath` is how far into that layer the depth lies.
Layer layer_by_depth(Grain grain, float depth, float deepest, out int index, out float beneath) {
    float outer = 1e-6;
    for (int i = 0; i + 1 < layer_count; i++) outer += layer_at(i).thickness;
    float scale = min(OUTER_SHARE * deepest / outer, 1.0);
    mat4 chosen = packed_layer_at(0);
    index = 0;
    beneath = 1.0;
    for (int i = 1; i < layer_count; i++) {
        Layer above = layer_at(i - 1);
        float uneven = above.pattern == PATTERN_PLATING ? 1.0 : 0.4 + 0.9 * grain.broad.w + 0.3 * grain.fine.w;
        depth -= above.thickness * scale * uneven;
        if (depth < 0.0) break;
        chosen = packed_layer_at(i);
        index = i;
        beneath = depth;
    }
    Layer layer = unpack_layer(chosen);
    if (layer.pattern == PATTERN_MACHINERY) layer.size = min(layer.size, max(0.8 * deepest, 0.012));
    return layer;
}

Tissue muscle(Grain grain) {
    Layer inmost = layer_at(layer_count - 1);
    return Tissue(mix(inmost.color, blood_color, inmost.blood), inmost.roughness, grain.broad.xyz, 1.0);
}

Tissue cut_flesh(Grain grain, Tissue meat, float depth, float deepest) {
    int index;
    float beneath;
    Layer layer = layer_by_depth(grain, depth, deepest, index, beneath);
    Tissue tissue = layer_tissue(grain, layer, index, vec3(1.0));
    tissue.openness *= layer.pattern == PATTERN_HOLLOW ? 0.15 : 0.5 + 0.5 * ramp(0.0, 0.003, beneath);
    return tissue;
}

#if TISSUE
Tissue own_tissue(Grain grain, Tissue meat, vec3 color) {
    int index;
    float beneath;
    Layer layer = layer_by_depth(grain, uv.x, max(uv.y, 1e-4), index, beneath);
    tissue_is_hollow = surface_kind == SURFACE_FLESH && layer.pattern == PATTERN_HOLLOW;
    float openness = 0.5 + 0.5 * ramp(0.0, 0.003, beneath);
    if (surface_kind != SURFACE_FLESH) {
        index = surface_kind == SURFACE_ORGAN ? ORGAN_LAYER : BONE_LAYER;
        layer = layer_at(index);
        // Their vertices are dark in hollows, and red there from the blood that flesh has.
        bool keeps_color = layer.pattern == PATTERN_ORGAN || layer.pattern == PATTERN_BONE;
        openness = keeps_color ? 1.0 : max(vertex_color.r, vertex_color.b);
        if (layer.pattern == PATTERN_BONE) color = mix(vec3(0.82, 0.76, 0.62) * color.r / 0.82, color, bleeds);
    }
    Tissue tissue = layer_tissue(grain, layer, index, surface_kind == SURFACE_FLESH ? vec3(1.0) : color);
    if (surface_kind == SURFACE_MARROW && layer.pattern == PATTERN_BONE)
        tissue = cut_bone(grain, layer, uv.x, max(uv.y, 1e-4));
    tissue.openness *= openness;
    return tissue;
}
#endif

// Comes before wounds and blood.
void cover_skin(inout Surface surface, inout vec3 emitted) {
#if !TISSUE
    if (covers_skin) {
        Tissue skin = layer_tissue(grain_at(bind_position, 0.022), layer_at(0), 0, vec3(1.0));
        float edge_on = 1.0 - saturate(dot(surface.smooth_normal, normalize(eye.xyz - world_position)));
        surface.albedo = skin.albedo * item_tint;
        surface.roughness = skin.roughness;
        surface.metallic = last_finish.w;
        surface.normal = tilt(surface.normal, skin.slope);
        emitted = last_finish.rgb * (1.0 + 3.0 * square(edge_on));
    }
    Layer inmost = layer_at(layer_count - 1);
    if (inmost.pattern == PATTERN_HOLLOW && !gl_FrontFacing && shows_inside) surface.albedo = inmost.color;
#endif
}

// Comes after them. Tissue has been taken to be wet, but metal and rough stuff are dry.
void finish_substance(inout Surface surface, inout vec3 emitted, inout bool absent) {
    absent = absent || tissue_is_hollow;
    emitted += shown_finish.rgb;
    surface.metallic += shown_finish.w;
    surface.wetness *= 1.0 - max(shown_finish.w, shown_share * ramp(0.35, 0.6, surface.roughness));
}
