// The noise that all gore shading shares. Everything here is in the bind
// pose, so it stays put on the skin.

uniform sampler3D lump_noise;
uniform sampler3D cell_noise;
uniform int surface_kind;

const float NOISE_FEATURES = 8.0; // across one repeat of a volume
// Keeps the noise's grid from lining up with the body, or with itself at another size.
const mat3 NOISE_TURN = mat3(0.64, 0.48, 0.6, -0.6, 0.8, 0.0, -0.48, -0.36, 0.8);

// Features about `size` metres across: a gradient in xyz, and a height from 0 to 1 in w.
vec4 volume_noise(sampler3D volume, vec3 place, float size) {
    vec4 texel = texture(volume, NOISE_TURN * place / (size * NOISE_FEATURES));
    return vec4((texel.xyz * 2.0 - 1.0) * NOISE_TURN, texel.w);
}

// From 0 to 1: what tears the edges of wounds. It ignores distance, so every pass agrees on it.
float raggedness(vec3 place) {
    vec3 turned = NOISE_TURN * place / NOISE_FEATURES;
    return 0.68 * textureLod(lump_noise, turned / 0.024, 0.0).w +
           0.32 * textureLod(lump_noise, turned.yzx / 0.007, 0.0).w;
}
