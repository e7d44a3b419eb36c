// The proportions here are artwork, apart from the law of length to width.
#include "effects/surface/splats.h"

#include "effects/surface/stain_brush.h"

/// Anything finer falls between the texels.
static const float finest_radius = 0.55f * TEXEL_SIZE;
static const float widest_radius = 0.075f, greatest_elongation = 4.5f;
/// Metres a second. A slower drop does not throw off others.
static const float splashing_speed = 1.5f;
enum { MOST_SPINES = 11 };

typedef struct Splat {
    StainMap *map;
    const Spot *spot;
    Random *random;
    Vec3 color;
    Vec3 forward, side;
    float radius, elongation, thickness;
} Splat;

float splat_radius(Drop drop, float impact_speed) {
    float spread = 1.9f + 1.15f * sqrtf(impact_speed / sqrtf(drop.liquid.viscosity));
    return glm_clamp(drop_radius(drop.volume) * spread, finest_radius, widest_radius);
}

/// The point that is so many radii ahead of the impact, and to its side.
static Vec3 splat_point(const Splat *splat, float ahead, float aside) {
    return v3_add_scaled(v3_add_scaled(splat->spot->point, splat->forward, ahead * splat->radius),
                         splat->side, aside * splat->radius);
}

/// The widths are in radii.
static void draw_line(const Splat *splat, Vec3 from, Vec3 to, float from_width, float to_width) {
    Stroke stroke = {from, to, fmaxf(from_width * splat->radius, finest_radius),
                     fmaxf(to_width * splat->radius, 0.7f * finest_radius), splat->thickness};
    stain_stroke(splat->map, splat->spot, stroke, splat->color);
}

static void draw_body(const Splat *splat) {
    float extra = splat->elongation - 1;
    Vec3 middle = splat->spot->point;
    draw_line(splat, middle, splat_point(splat, 1.3f * extra, 0), 1, 1 / splat->elongation);
    if (extra < 0.2f) return;
    draw_line(splat, middle, splat_point(splat, -0.6f * extra, 0), 1, 0.65f);
    if (extra < 0.5f) return;
    float ahead = (1.5f + 1.4f * extra) * random_between(splat->random, 1.1f, 1.5f);
    float aside = random_between(splat->random, -0.25f, 0.25f);
    draw_line(splat, splat_point(splat, ahead, aside),
              splat_point(splat, ahead + 0.5f * extra, aside), 0.28f, 0.12f);
}

/// Lobes and spines round the rim, and the droplets that fly off them. They lean forward.
static void draw_splash(const Splat *splat, float speed) {
    Random *random = splat->random;
    float splashing = glm_clamp_zo((speed - splashing_speed) / 6);
    float lean = 1 - 1 / splat->elongation;
    int count = (int)fminf(splat->radius / TEXEL_SIZE * (1 + 1.5f * splashing) - 1, MOST_SPINES);
    for (int i = 0; i < count; i++) {
        float angle = random_between(random, -PI, PI) * (1 - 0.75f * lean);
        float ahead = cosf(angle) * (1 + lean * splat->elongation * 0.6f), aside = sinf(angle);
        float chance = random_between(random, 0, 1), width = random_between(random, 0.2f, 0.45f);
        float reach = 0.8f + (0.25f + 1.4f * splashing) * chance * chance;
        draw_line(splat, splat_point(splat, 0.7f * ahead, 0.7f * aside),
                  splat_point(splat, reach * ahead, reach * aside), width,
                  width * (1 - 0.9f * chance));
        if (speed < splashing_speed || i % 2) continue;
        reach += random_between(random, 0.5f, 1.2f + 2.5f * splashing);
        float end = reach + 0.5f * splashing;
        draw_line(splat, splat_point(splat, reach * ahead, reach * aside),
                  splat_point(splat, end * ahead, end * aside), 0.45f * width, 0.2f * width);
    }
}

float splat_paint(StainMap *map, Random *random, const Spot *spot, Drop drop, bool with_spines) {
    Vec3 velocity = spot_direction(map, spot, drop.velocity);
    float speed = v3_length(velocity), into = fabsf(v3_dot(velocity, spot->normal));
    // A drop that is barely moving lands round, whatever its direction.
    float elongation = fminf((speed + 0.3f) / (into + 0.3f), greatest_elongation);
    Splat splat = {
        .map = map,
        .spot = spot,
        .random = random,
        .color = drop.liquid.color,
        .forward = v3_direction(v3_without(velocity, spot->normal), v3_perpendicular(spot->normal)),
        .radius = splat_radius(drop, into) / sqrtf(sqrtf(elongation)),
        .elongation = elongation};
    splat.side = v3_cross(spot->normal, splat.forward);
    splat.thickness =
        glm_clamp(0.45f + 14 * splat.radius, 0, 0.8f) * random_between(random, 0.8f, 1.1f);
    draw_body(&splat);
    if (with_spines) draw_splash(&splat, speed / sqrtf(drop.liquid.viscosity));
    return PI * splat.radius * splat.radius * elongation;
}
