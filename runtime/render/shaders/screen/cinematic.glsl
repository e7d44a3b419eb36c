// The bullet-cam's post-processing: the wake, depth of field, grading and the scope.
// Each is a loop that runs no times when it is off, since a software rasteriser runs both sides of
// a branch. With every uniform at 0, nothing changes.

uniform sampler2D scene_depth;
uniform ivec4 lens_passes; // wake, blur taps, grading, scope
uniform vec4 lens_grade;   // vignette, saturation, contrast, blur
uniform vec4 lens_tint;    // w is the focus distance
uniform vec4 wake_tip;     // from the eye; w is its strength
uniform vec4 wake_axis;    // backwards from the bullet; w is its length

const float BLUR_RADIUS = 0.011; // of the picture's height
const float GOLDEN_ANGLE = 2.39996;

float aspect() {
    return camera_right.w / camera_up.w;
}

float distance_at(vec2 place) {
    return distance_ahead(textureLod(scene_depth, place, 0.0).r);
}

// How the wake bends this pixel's ray on the screen, and in z how much it shines.
vec3 wake_bend() {
    vec2 offset = screen_place * 2.0 - 1.0;
    vec3 ahead = camera_forward.xyz + camera_right.xyz * camera_right.w * offset.x +
                 camera_up.xyz * camera_up.w * offset.y;
    vec3 ray = normalize(ahead);
    // The closest points of the eye's ray and the bullet's path.
    float slant = dot(ray, wake_axis.xyz), spread = max(1.0 - slant * slant, 1e-4);
    float behind = (slant * dot(wake_tip.xyz, ray) - dot(wake_tip.xyz, wake_axis.xyz)) / spread;
    float reach = dot(wake_tip.xyz, ray) + behind * slant;
    vec3 across = ray * reach - wake_tip.xyz - wake_axis.xyz * behind;
    float gap = length(across);

    // A rippled tube of spent air, inside the thin cone of the shock wave.
    float ripple = sin(sqrt(max(behind, 0.0)) * 75.0 - wake_axis.w * 6.0 - wake_tip.w);
    float radius = (0.002 + 0.022 * sqrt(max(behind - 0.02, 0.0))) * (1.0 + 0.22 * ripple);
    float tube = gap / radius;
    float wall = ramp(0.3, 0.95, tube) * ramp(1.15, 0.95, tube) * ramp(0.03, 0.06, behind);
    float cone = gap / max(0.42 * (behind + 0.004), 1e-4);
    float shock = square(ramp(0.8, 1.0, cone)) * ramp(1.03, 1.0, cone) * ramp(0.16, 0.0, behind);
    float shown = wake_tip.w * ramp(wake_axis.w, 0.6 * wake_axis.w, behind) * ramp(0.03, 0.1, reach) *
                  step(reach, distance_at(screen_place) * length(ahead));
    vec2 outward = vec2(dot(across, camera_right.xyz) / aspect(), dot(across, camera_up.xyz));
    float bend = (wall * radius * 0.9 + shock * 0.004) / max(reach * camera_up.w, 0.01);
    return shown * vec3(-outward / max(gap, 1e-5) * min(bend, 0.08),
                        square(wall) * (0.17 + 0.11 * ripple) + shock * 0.16);
}

float blur_at(vec2 place) {
    return saturate(1.0 - 1.5 * lens_tint.w / distance_at(place));
}

vec4 through_the_lens(vec4 scene) {
    vec3 bend = vec3(0.0);
    for (int i = 0; i < lens_passes.x; i++) {
        bend = wake_bend();
        // The bullet is ahead of its wake, so it is not seen through it.
        bend.xy *= step(length(wake_tip.xyz) + 0.02, distance_at(screen_place + bend.xy));
        vec4 bent = textureLod(color_texture, screen_place + bend.xy, 0.0);
        scene = mix(scene, bent, saturate(length(bend.xy) * 2000.0));
    }
    vec4 sum = vec4(scene.rgb, 1.0);
    for (int i = 0; i < lens_passes.y; i++) {
        vec2 middle = screen_place + bend.xy;
        float angle = float(i) * GOLDEN_ANGLE;
        float radius = sqrt((float(i) + 0.5) / float(lens_passes.y)) * blur_at(middle);
        vec2 place = middle + vec2(cos(angle) / aspect(), sin(angle)) * radius * BLUR_RADIUS * lens_grade.w;
        // What is in focus must not bleed into what is behind it.
        sum += vec4(textureLod(color_texture, place, 0.0).rgb, 1.0) * saturate(4.0 * blur_at(place));
    }
    vec3 color = sum.rgb / sum.w;
    return vec4(mix(color, vec3(1.0), saturate(bend.z)), scene.a / sum.w);
}

// How much light gets through the scope: a round view, a cross with posts, and marks for the drop.
float scope_mask() {
    vec2 place = abs((screen_place - 0.5) * vec2(aspect(), 1.0));
    float pixel = 1.0 / float(textureSize(color_texture, 0).y);
    float along = max(place.x, place.y), aside = min(place.x, place.y);
    float mark = step(abs(fract(along / 0.05 + 0.5) - 0.5) * 0.05, pixel) * step(0.02, along);
    float half_width = max(along > 0.27 ? 0.005 : 0.5 * pixel, mark * 0.007);
    float lines = ramp(half_width - 0.5 * pixel, half_width + 0.8 * pixel, aside);
    float from_middle = length(place);
    return lines * ramp(0.48, 0.47, from_middle) * (1.0 - 0.5 * square(ramp(0.33, 0.48, from_middle)));
}

vec3 graded(vec3 color) {
    for (int i = 0; i < lens_passes.z; i++) {
        // Blood keeps its colour while the rest fades.
        float redness = saturate((color.r - 1.8 * max(color.g, color.b)) * 8.0);
        color = mix(vec3(luminance(color)), color, mix(lens_grade.y, max(lens_grade.y, 1.0), redness));
        color = ((color - 0.45) * lens_grade.z + 0.45) * lens_tint.rgb;
        color *= 1.0 - lens_grade.x * smoothstep(0.2, 0.75, length(screen_place - 0.5));
    }
    for (int i = 0; i < lens_passes.w; i++) color *= scope_mask();
    return color;
}
