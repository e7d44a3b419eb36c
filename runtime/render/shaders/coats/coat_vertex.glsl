// How much of a vertex lies on the bones that have each coat.

uniform float xray_depth;

// The texel that frame_items.c keeps for each bone, after the item's matrices.
vec4 bone_traits(uint bone) {
#if SKINNED
    return texelFetch(bone_rows, 3 * (bone_span.x + bone_span.y + 1) + min(int(bone), bone_span.y));
#else
    return vec4(4095.0, 0.0, 0.0, 0.0);
#endif
}

vec4 four_bits(int mask) {
    return vec4((ivec4(mask) >> ivec4(0, 1, 2, 3)) & 1);
}

void share_coats() {
    vec4 weights = heavy_weights.x > 0.0 ? heavy_weights : vec4(1.0, 0.0, 0.0, 0.0);
    weights /= dot(weights, vec4(1.0));
    coat_shares = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        int mask = int(bone_traits(heavy_bones[i]).x);
        coat_shares += weights[i] * mat3x4(four_bits(mask), four_bits(mask >> 4), four_bits(mask >> 8));
    }
}

// Nearer to the eye, but in the same place on the screen: in front of the skin that hid it.
vec3 seen_through_skin(vec3 place) {
    return mix(place, eye.xyz, min(xray_depth / max(distance(place, eye.xyz), 1e-4), 0.6));
}
