// A blob's density: a capsule with a thin tail and a lumpy side. Close to, a fast one frays into
// ligaments that run along it.

#include "frame.glsl"
#include "liquid_field.glsl"

uniform sampler2D cloud_noise;

in vec3 blob_place;
flat in vec4 blob_shape;
flat in vec4 blob_tint;
flat in vec4 blob_extras;
flat in float blob_oncoming;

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
    float gap = gap_to_scene(blob_place.z), frayed = blob_extras.w;
    float density = PEAK * falloff * falloff * falloff * unhidden(gap, 1.5 * blob_shape.w);
    vec4 grain = textureLod(cloud_noise, blob_place.xy * vec2(0.022, 0.11) + floor(phase) * 0.37 + 0.03 * phase, 0.0) - 0.5;
    density *= mix(1.0, 0.2 + 1.1 * ramp(-0.12, 0.12, grain.g), frayed);
    // A ribbon is flatter than a tube, and wrinkled.
    offset = mix(offset, 0.5 * offset + 2.2 * grain.ra, frayed);
    vec2 normal = blob_shape.xy * offset.x + vec2(-blob_shape.y, blob_shape.x) * offset.y;
    add_liquid(density, normal, blob_extras.z,
               vec4(blob_tint.rgb, blob_tint.a * mix(1.0, veiling(gap, blob_oncoming), frayed)));
}
