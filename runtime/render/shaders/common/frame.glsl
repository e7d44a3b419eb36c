// What stays the same for a whole frame. It mirrors FrameView in frame_view.h.
//
// GLSL leaves some results undefined that most drivers happen to get right, so the shaders keep to
// these rules: smoothstep only has constant, rising edges; pow only has a positive base; a vector
// that may be zero is never normalized; and after a discard or in a branch that differs between
// pixels, a texture is read only with an explicit level or gradient.

layout(std140) uniform Frame {
    mat4 view_projection;
    vec4 eye;
    vec4 camera_right;   // w is half the view's width at 1 m
    vec4 camera_up;      // w is half its height
    vec4 camera_forward; // w is the size of a pixel at 1 m
    vec4 sun_direction;
    vec4 sun_across; // with sun_along, the axes of the shadow cascades
    vec4 sun_along;
    vec4 sun_color;
    vec4 sky_color;
    vec4 horizon_color;
    vec4 ground_color;
    float fog_density;
    float exposure;
    float near_distance;
    float shadow_depth_scale;
    vec4 cascades[4]; // the middle along both axes, 1 / radius, and the layer
};

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

// Rises from 0 at `start` to 1 at `end`, which may be the smaller but must differ.
float ramp(float start, float end, float value) {
    return saturate((value - start) / (end - start));
}

float square(float value) {
    return value * value;
}

// The unit vector along `v`, or `fallback` if `v` is too short to have a direction.
vec3 direction_of(vec3 v, vec3 fallback) {
    float squared = dot(v, v);
    return squared > 1e-36 ? v * inversesqrt(squared) : fallback;
}

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Metres ahead of the eye, from a value in the depth buffer.
float distance_ahead(float depth) {
    return near_distance / max(1.0 - depth, 1e-7);
}

// From linear light to sRGB. The curve has a toe and a long shoulder, and takes each channel alone,
// so that the toe deepens saturated darks such as blood.
vec3 tone_map(vec3 light) {
    vec3 x = max(light * exposure, 0.0);
    vec3 mapped = x * (x + 0.05) / (x * (x + 0.36) + 0.125);
    return 1.138 * sqrt(mapped) - 0.138 * mapped;
}

// The colour of distant air, which glows towards the sun.
vec3 haze_color(vec3 direction) {
    float glow = square(square(saturate(dot(direction, sun_direction.xyz))));
    return horizon_color.rgb + sun_color.rgb * (0.1 * glow * glow);
}
