// A blob's density: a capsule with a thin tail and a lumpy side.

#include "frame.glsl"
#include "liquid_field.glsl"

in vec3 blob_place;
flat in vec4 blob_shape;
flat in vec4 blob_tint;
flat in vec4 blob_extras;

const float REACH = 1.8; // radii at which the density ends
const float PEAK = 3.03; // makes the density 1 at one radius
const float TAIL_GIRTH = 0.45;
const float WOBBLE = 0.2; // radii

// Like a sine of `turns`, made of parabolas.
vec2 wave(vec2 turns) {
    vec2 offset = fract(turns) - 0.5;
    return 16.0 * offset * (0.5 - abs(offset));
}

void main() {
    float half_length = blob_shape.z, phase = blob_extras.x, lumpy = blob_extras.y;
    float along = clamp(blob_place.x, -half_length, half_length);
    float behind_head = (half_length - along) / (2.0 * half_length + 1.0);
    vec2 offset = vec2(blob_place.x - along, blob_place.y);
    offset += WOBBLE * lumpy * wave(blob_place.yx * vec2(0.23, 0.13) + phase * vec2(1.0, 0.71));
    offset /= mix(1.0, TAIL_GIRTH, behind_head * lumpy);
    float falloff = saturate(1.0 - dot(offset, offset) / (REACH * REACH));
    float density = PEAK * falloff * falloff * falloff * unhidden(blob_place.z, 1.5 * blob_shape.w);
    vec2 normal = blob_shape.xy * offset.x + vec2(-blob_shape.y, blob_shape.x) * offset.y;
    add_liquid(density, normal, blob_extras.z, blob_tint);
}
