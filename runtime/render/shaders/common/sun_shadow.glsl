// How much of the sun a point sees, from cascaded shadow maps.

uniform sampler2DArrayShadow shadow_map;
uniform sampler2DArray shadow_depths;

const float CASCADE_EDGE = 0.97; // leaves room for the filter

vec3 to_sun_axes(vec3 v) {
    return vec3(dot(v, sun_across.xyz), dot(v, sun_along.xyz), dot(v, sun_direction.xyz));
}

// 0 in the middle of a cascade and 1 at its edge.
float cascade_extent(vec4 cascade, vec2 place) {
    vec2 offset = abs(place - cascade.xy);
    return max(offset.x, offset.y) * cascade.z;
}

// With explicit gradients, since callers may have branched or discarded.
float shadow_tap(vec4 place) {
    return textureGrad(shadow_map, place, vec2(0.0), vec2(0.0));
}

#if HIGH_QUALITY
const int BLOCKER_TAPS = 6;
const int FILTER_TAPS = 16;
const float WIDEST_PENUMBRA = 5.0; // texels of radius; the taps would show beyond that
const float SUN_RADIUS = 0.008;    // radians; somewhat more than the real one

// Vogel's spiral: even points over the unit disc, a golden angle apart.
vec2 disc_point(int index, int count) {
    float angle = 2.39996 * float(index);
    return vec2(cos(angle), sin(angle)) * sqrt((float(index) + 0.5) / float(count));
}

// Percentage-closer soft shadows: a search for blockers gives their mean distance, which sets the
// filter's radius. Taps follow the receiver's plane, against acne.
float filter_shadow(vec3 center, float layer, float texel, vec3 normal) {
    vec2 rise = normal.xy / max(normal.z, 0.25) * texel * shadow_depth_scale;
    float gap = 0.0, blockers = 1e-4;
    for (int i = 0; i < BLOCKER_TAPS; i++) {
        vec2 offset = disc_point(i, BLOCKER_TAPS) * WIDEST_PENUMBRA * 0.8;
        vec3 tap = vec3(center.xy + offset / SHADOW_SIZE, layer);
        float stored = textureLod(shadow_depths, tap, 0.0).r;
        float ahead = center.z + dot(offset, rise) - stored;
        gap += max(ahead, 0.0);
        blockers += float(ahead > 0.0);
    }
    float penumbra = gap / blockers / shadow_depth_scale * SUN_RADIUS / texel;
    float radius = clamp(penumbra, 1.5, WIDEST_PENUMBRA);
    float sum = 0.0;
    for (int i = 0; i < FILTER_TAPS; i++) {
        vec2 offset = disc_point(i, FILTER_TAPS) * radius;
        sum += shadow_tap(vec4(center.xy + offset / SHADOW_SIZE, layer, center.z + dot(offset, rise)));
    }
    return sum / float(FILTER_TAPS);
}
#else
float filter_shadow(vec3 center, float layer, float texel, vec3 normal) {
    return shadow_tap(vec4(center.xy, layer, center.z));
}
#endif

// `normal` is the smooth one, without bumps.
float sun_visibility(vec3 position, vec3 normal) {
    vec3 place = to_sun_axes(position);
    vec3 facing = to_sun_axes(normal);
    vec4 cascade = cascades[CASCADE_COUNT - 1];
    float beyond = ramp(0.85, CASCADE_EDGE, cascade_extent(cascade, place.xy));
#if HIGH_QUALITY
    float edge = CASCADE_EDGE - 0.1 * fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
#else
    float edge = CASCADE_EDGE;
#endif
    for (int i = CASCADE_COUNT - 2; i >= 0; i--)
        cascade = cascade_extent(cascades[i], place.xy) < edge ? cascades[i] : cascade;
    float texel = 2.0 / (SHADOW_SIZE * cascade.z);
    place += facing * (texel + 0.002); // normal-offset bias, in metres
    vec3 center = vec3((place.xy - cascade.xy) * cascade.z * 0.5 + 0.5,
                       0.5 - (place.z - dot(eye.xyz, sun_direction.xyz)) * shadow_depth_scale);
    float seen = max(filter_shadow(center, cascade.w, texel, facing), beyond);
    return seen * ramp(-0.02, 0.12, facing.z);
}
