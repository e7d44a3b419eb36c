// The sums that blobs and splashes add to. The liquid's outline is where the density is 1.
// Everything else is weighted by density, so that it blends smoothly where two of them meet.

uniform sampler2D scene_depth;

layout(location = 0) out vec4 field_sum; // density, the normal along the camera's axes, sunlight
layout(location = 1) out vec4 tint_sum;  // colour, opacity

// How much of something `ahead` metres away shows. It fades over `softness` behind the scene.
float unhidden(float ahead, float softness) {
    float scene = distance_ahead(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r);
    return saturate((scene - ahead) / softness + 1.0);
}

void add_liquid(float density, vec2 normal, float sunlight, vec4 tint) {
    field_sum = density * vec4(1.0, normal, sunlight);
    tint_sum = density * tint;
}
