#include "effects/trail.h"

static const float rib_spacing = 0.012f, rib_width = 0.04f; ///< Metres, at the tip.
static const float fade_seconds = 0.1f;
static const float faintest_speed = 3, brightest_speed = 12; ///< m/s
static const float bare_share = 0.35f; ///< Of the blade, from the hilt: it leaves no trail.
static const Vec3 steel_light = {{0.055f, 0.06f, 0.07f}};

void trail_add(Trail *trail, const Sweep *sweep, float seconds, double now) {
    float brightness = glm_smoothstep(faintest_speed, brightest_speed, sweep->travel / seconds);
    if (brightness <= 0) return;
    float wanted = sweep->travel / rib_spacing;
    int count = (int)fminf(ceilf(wanted), TRAIL_CAPACITY);
    // Ribs that are closer together are dimmer, so that the sheet is even at any frame rate.
    brightness *= fminf(wanted / (float)count, 1);
    for (int i = 0; i < count; i++) {
        float share = ((float)i + 0.5f) / (float)count;
        Blade blade = sweep_blade(sweep, share);
        blade.hilt = v3_lerp(blade.hilt, blade.tip, bare_share);
        trail->ribs[trail->count++ % TRAIL_CAPACITY] =
            (TrailRib){blade, now - (1 - share) * seconds, brightness};
    }
}

bool trail_streak(const Trail *trail, int index, double now, GoreStreak *streak) {
    const TrailRib *rib = &trail->ribs[index];
    float left = 1 - (float)(now - rib->time) / fade_seconds;
    if (rib->brightness == 0 || left <= 0 || left > 1) return false;
    Vec3 color = v3_scale(steel_light, rib->brightness * left * left);
    // The sheet narrows towards the tip's arc as it fades.
    *streak = (GoreStreak){v3_to_public(v3_lerp(rib->blade.tip, rib->blade.hilt, left)),
                           v3_to_public(rib->blade.tip),
                           rib_width,
                           {color.r, color.g, color.b}};
    return true;
}
