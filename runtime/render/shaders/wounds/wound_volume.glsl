// An item's wounds, from the textures of gore/draw_list.h. Lengths are metres in the bind pose.
//
// A body is only a shell. A pixel of skin that is gone follows its ray on through the wound, by
// sphere tracing, and draws the wall where the wound ends, at that depth, so bones and organs in
// front of the wall show. If the wound ends outside the body, the ray has gone right through.

uniform sampler3D wound_cells;
uniform sampler3D wound_bricks;
uniform vec4 wound_origin; // w is the size of a cell
uniform vec3 wound_scale;  // 1 / the textures' extent

struct Harm {
    float gap;   // to the nearest lost flesh, and negative in it
    float depth; // beneath the skin
    float mark;  // up to 1 for a bruise, and down to -1 for a burn
    float blood; // 1 at a wound, and less the further it has run
};

Harm harm_at(vec3 place) {
    vec4 texel = textureLod(wound_cells, (place - wound_origin.xyz) * wound_scale, 0.0);
    vec3 steps = texel.xyz * 255.0 - 128.0;
    return Harm(steps.x * (wound_origin.w / GAP_STEPS), steps.y * (wound_origin.w / DEPTH_STEPS),
                steps.z / 127.0, texel.w);
}

// 1 at a torn edge, and 0 at a clean cut.
float torn_share(Harm harm) {
    return ramp(0.5, 3.5, 127.0 * abs(harm.mark));
}

// 0 round one small hole, and 1 round a large wound or several.
float worn_share(Harm harm) {
    return ramp(0.035, 0.09, abs(harm.mark));
}

// Negative where the surface is gone. Torn skin survives in small flaps that overhang a wound.
float distance_to_opening(Harm harm, float ragged) {
    return harm.gap + wound_origin.w * mix(0.12, max(1.1 * ragged - 0.42, 0.0), torn_share(harm));
}

struct Crater {
    bool goes_through;
    float travel; // from the skin, along the ray
    vec3 place;
    Harm harm; // at its wall
};

uniform int stump_count;
uniform vec4 stumps[2 * MAX_STUMPS]; // centre and radius; normal

bool is_beyond_a_stump(vec3 place) {
    bool beyond = false;
    for (int i = 0; i < stump_count; i++) {
        vec3 offset = place - stumps[2 * i].xyz;
        float ahead = dot(offset, stumps[2 * i + 1].xyz);
        beyond = beyond || (ahead > 0.0 && length(offset) < 1.3 * stumps[2 * i].w + 0.6 * ahead);
    }
    return beyond;
}

// `harm` is this pixel's. Only one that `is_open` looks any further, along `way` in the bind pose.
Crater find_crater(Harm harm, bool is_open, vec3 way) {
#if DISTANT_WOUNDS
    const int MOST_STEPS = 10;
    float least_step = 2.5 * wound_origin.w;
#else
    const int MOST_STEPS = 48;
    float least_step = 0.5 * wound_origin.w;
#endif
    vec3 direction = direction_of(way, vec3(0.0, 0.0, 1.0));
    float travel = 0.0, stride = 0.0;
    Harm before = harm;
    for (int i = 0; i < MOST_STEPS && is_open && harm.gap < 0.0; i++) {
        before = harm;
        stride = max(-1.2 * harm.gap, least_step);
        travel += stride;
        harm = harm_at(bind_position + direction * travel);
    }
    // The wall lies where the gap was 0 in the last step.
    float back = saturate(harm.gap / max(harm.gap - before.gap, 1e-6));
    travel -= stride * back;
    harm.depth = mix(harm.depth, before.depth, back);
    vec3 place = bind_position + direction * travel;
    // The cells only come near the skin's shape, so a wall may stand a little outside it.
    bool is_outside = harm.depth < -0.45 * wound_origin.w;
    return Crater(is_outside || is_beyond_a_stump(place), travel, place, harm);
}

#if LIT
// The transpose undoes a rotation, and a bone's other distortions are small.
vec3 bind_view_direction() {
    return (world_position - eye.xyz) * bind_to_world;
}
#endif
