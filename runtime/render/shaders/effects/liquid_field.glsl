// The sums that blobs and splashes add to. The liquid's outline is where the density is 1.
// Everything else is weighted by density, so that it blends smoothly where two of them meet.

uniform sampler2D scene_depth;

layout(location = 0) out vec4 field_sum; // density, the normal along the camera's axes, sunlight
layout(location = 1) out vec4 tint_sum;  // colour, opacity

// Metres from something `ahead` metres away to the scene behind it; negative if that hides it.
float gap_to_scene(float ahead) {
    return distance_ahead(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r) - ahead;
}

// How much of it shows. It fades over `softness` behind the scene.
float unhidden(float gap, float softness) {
    return saturate(gap / softness + 1.0);
}

// Liquid that has only just left a surface is drawn as a film, so that a wound shows through its
// own spray. What flies at the eye stays in line with its wound, and so stays a film for longer:
// `oncoming` is 1 for that. This multiplies its opacity.
float veiling(float gap, float oncoming) {
    return mix(mix(0.4, 0.16, oncoming), 1.0, ramp(0.03 + 0.2 * oncoming, 0.22 + 0.6 * oncoming, gap));
}

void add_liquid(float density, vec2 normal, float sunlight, vec4 tint) {
    field_sum = density * vec4(1.0, normal, sunlight);
    tint_sum = density * tint;
}
