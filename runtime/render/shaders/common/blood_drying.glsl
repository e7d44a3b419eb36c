// Blood darkens and browns as its wetness falls from 1 to 0.
vec3 dried(vec3 color, float wetness) {
    return mix(0.27 * color + luminance(color) * vec3(0.1, 0.17, 0.1), color, wetness);
}
