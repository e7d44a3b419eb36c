// What the X-ray's shaders share: the window, and the cavity that opens behind the bullet.

#include "frame.glsl"

uniform vec4 xray_window; // its centre and radius
uniform vec4 xray_entry;  // w is the length of the bullet's way through
uniform vec4 xray_axis;   // w is how far the bullet is beyond the entry
uniform vec4 xray_state;  // strength, the body's size, the pull towards the eye, the layer

const int LAYER_SKIN = 0, LAYER_ORGAN = 1, LAYER_BRAIN = 2, LAYER_BONE = 3,
          LAYER_BULLET = 4, LAYER_CAVITY = 5;

int layer() {
    return int(xray_state.w);
}

// The cavity's radius at a distance beyond the entry. It swells long after the bullet has passed.
float cavity_radius(float along) {
    float since = max(xray_axis.w - along, 0.0) / xray_state.y;
    float share = saturate(along / xray_entry.w);
    float profile = sqrt(saturate(share * 1.6)) * sqrt(saturate((1.15 - share) * 2.0));
    return xray_state.y * (0.004 * saturate(since * 60.0) + 0.042 * profile * since / (since + 0.09));
}

// From the nearest point of the bullet's way through; w is that point's distance beyond the entry.
vec4 from_track(vec3 place) {
    float along = clamp(dot(place - xray_entry.xyz, xray_axis.xyz), 0.0, xray_entry.w);
    return vec4(place - xray_entry.xyz - xray_axis.xyz * along, along);
}

// Nearer to the eye, but in the same place on the screen: in front of the skin that hid it.
vec4 pulled_forward(vec3 place) {
    return view_projection * vec4(mix(eye.xyz, place, xray_state.z), 1.0);
}
