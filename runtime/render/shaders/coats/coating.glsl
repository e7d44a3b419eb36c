// Adds up an item's coats at one pixel, as gore/substance.h describes.

uniform int coat_count;
uniform vec4 coats[3 * MAX_COATS]; // centre and radius; colour and amount; kind, opacity and edge
uniform float xray_depth;

// As GoreCoatKind.
const int COAT_TINT = 0, COAT_GLOW = 1, COAT_CHAR = 2, COAT_FROST = 3, COAT_WET = 4,
          COAT_DISSOLVE = 5, COAT_XRAY = 6;

// Each has a colour, premultiplied, and an amount.
struct Coating {
    vec4 tint, glow, burn, frost, wet, dissolve, xray;
    float patches; // noise from 0 to 1, which decides what a partial coat has reached
};

Coating coating_here() {
    vec4 none = vec4(0.0);
    float broad = textureLod(lump_noise, NOISE_TURN * bind_position * 1.3, 0.0).w;
    float patches = clamp(0.5 + 1.3 * (broad - 0.5) + 0.7 * (raggedness(bind_position) - 0.5), 0.02, 0.98);
    Coating sum = Coating(none, none, none, none, none, none, none, patches);
    mat3x4 shares = coat_shares;
    for (int i = 0; i < coat_count; i++) {
        vec4 sphere = coats[3 * i], paint = coats[3 * i + 1], how = coats[3 * i + 2];
        float cover = how.y * shares[i >> 2][i & 3] *
                      saturate((sphere.w - distance(bind_position, sphere.xyz)) / how.z);
        int kind = int(how.x);
        paint.rgb *= paint.a;
        sum.tint = mix(sum.tint, paint, kind == COAT_TINT ? cover : 0.0);
        sum.glow = mix(sum.glow, paint, kind == COAT_GLOW ? cover : 0.0);
        sum.burn = mix(sum.burn, paint, kind == COAT_CHAR ? cover : 0.0);
        sum.frost = mix(sum.frost, paint, kind == COAT_FROST ? cover : 0.0);
        sum.wet = mix(sum.wet, paint, kind == COAT_WET ? cover : 0.0);
        sum.dissolve = mix(sum.dissolve, paint, kind == COAT_DISSOLVE ? cover : 0.0);
        sum.xray = mix(sum.xray, paint, kind == COAT_XRAY ? cover : 0.0);
    }
    return sum;
}

vec3 coat_color(vec4 coat) {
    return coat.rgb / max(coat.a, 1e-4);
}

bool is_dissolved(Coating coating) {
    return coating.dissolve.a > coating.patches;
}
