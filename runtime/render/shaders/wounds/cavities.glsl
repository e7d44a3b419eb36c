// Cavities subtract ellipsoids from a body that is only a shell.
//
// A pixel of skin that has been blown away follows its ray on to where it leaves the cavities, and
// draws the crater's wall there, at that depth, so bones and organs in front of the wall show. The
// wall exists only if that point is inside the body: that is, if the ray has entered the skin more
// often than it has left it. An earlier pass adds up those crossings in a float texture, with one
// signed base-64 digit for each of 16 slots, which the frame's cavities take in turn.

uniform int first_crossing_slot;

// An exit outweighs an entry, so a negative sum means "through", and no record means "solid".
const float ENTRY_WEIGHT = 4.0;
const float EXIT_WEIGHT = -5.0;

bool is_blown_away(vec3 place, float ragged) {
    float nearest = 1.0;
    for (int i = 0; i < cavity_count; i++) {
        Wound wound = wound_at(i);
        vec3 local = to_wound(wound, place - wound.center);
        nearest = min(nearest, dot(local, local));
    }
    return nearest < square(opening_size(ragged));
}

struct Crater {
    int cavity;
    float travel; // metres from the skin, along the ray
    vec3 place;
    vec3 normal;
    float depth; // 0 level with the cavity's centre, and 1 at either end of its Z axis
};

// Follows the eye's ray from this pixel through any cavities that overlap.
Crater find_crater() {
    // A bone that is scaled to nothing has no inverse.
    vec3 direction = normalize(world_position - eye.xyz);
    if (abs(determinant(bind_to_world)) > 1e-12) direction = inverse(bind_to_world) * direction;
    Crater crater = Crater(0, 0.0, bind_position, vec3(0.0, 0.0, 1.0), 0.0);
    int steps = cavity_count * min(cavity_count, 3);
    for (int i = 0, index = 0; i < steps; i++, index = index + 1 < cavity_count ? index + 1 : 0) {
        Wound wound = wound_at(index);
        vec3 start = to_wound(wound, crater.place - wound.center), ray = to_wound(wound, direction);
        float a = dot(ray, ray), b = dot(start, ray), c = dot(start, start) - 1.0;
        // Inside the unit sphere, the ray leaves at the greater root of |start + t * ray| = 1.
        if (c < -1e-3) {
            float travel = (sqrt(b * b - a * c) - b) / a;
            vec3 end = start + ray * travel;
            crater = Crater(index, crater.travel + travel, crater.place + direction * travel,
                            -(wound.axes * (end / wound.radii)), abs(end.z));
        }
    }
    return crater;
}

// The value of one unit of a cavity's digit, in the channel that holds it.
vec4 crossing_digit(int cavity) {
    int slot = first_crossing_slot + cavity;
    return vec4(equal(ivec4(slot & 3), ivec4(0, 1, 2, 3))) * float(1 << (6 * ((slot >> 2) & 3)));
}

#if LIT
uniform sampler2D crossings;

bool goes_through(Crater crater) {
    vec4 digit = crossing_digit(crater.cavity);
    float sum = dot(texelFetch(crossings, ivec2(gl_FragCoord.xy), 0), digit) / dot(digit, digit);
    return mod(floor(sum + 0.5), 64.0) >= 32.0;
}
#endif
