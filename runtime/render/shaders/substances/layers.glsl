// The item's substance, as item_substance.c packs it.

uniform vec4 substance_layers[4 * (MAX_LAYERS + 2)]; // then bone and organ
uniform int layer_count;
uniform float bleeds; // 1 or 0

const int BONE_LAYER = MAX_LAYERS, ORGAN_LAYER = MAX_LAYERS + 1;

struct Layer {
    vec3 color;
    float thickness;
    vec3 accent;
    float size;
    vec3 glow;
    float blood;
    int pattern;
    float roughness, metallic;
};

Layer unpack_layer(mat4 packed_layer) {
    return Layer(packed_layer[0].rgb, packed_layer[0].w, packed_layer[1].rgb, packed_layer[1].w,
                 packed_layer[2].rgb, packed_layer[2].w, int(packed_layer[3].x), packed_layer[3].y,
                 packed_layer[3].z);
}

mat4 packed_layer_at(int index) {
    return mat4(substance_layers[4 * index], substance_layers[4 * index + 1],
                substance_layers[4 * index + 2], substance_layers[4 * index + 3]);
}

Layer layer_at(int index) {
    return unpack_layer(packed_layer_at(index));
}
