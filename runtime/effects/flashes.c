#include "effects/flashes.h"

static const float muzzle_seconds = 0.06f, fireball_seconds = 0.35f, tracer_seconds = 0.07f;
/// Without a known muzzle, a tracer starts this far below and to the right of the line of fire.
/// Seen from the eye, a tracer along the line itself would be a dot.
static const float muzzle_drop = 0.16f, muzzle_reach = 0.7f;

static Vec3 guess_muzzle(Vec3 origin, Vec3 direction, float length) {
    Vec3 right = v3_direction(v3_cross(direction, v3(0, 1, 0)), v3(1, 0, 0));
    Vec3 aside = v3_scale(v3_add(right, v3_cross(direction, right)), muzzle_drop);
    return v3_add(v3_add_scaled(origin, direction, fminf(muzzle_reach, length)), aside);
}

void flashes_notice(Flashes *flashes, const GoreEvent *event, const Vec3 *muzzle) {
    if (event->type != GORE_EVENT_SHOT && event->type != GORE_EVENT_EXPLOSION) return;
    Vec3 point = v3_from_public(event->point), direction = v3_from_public(event->direction);
    Flash flash = {event->time, point, v3_add_scaled(point, direction, event->distance),
                   event->distance, event->size};
    if (event->type == GORE_EVENT_SHOT)
        flash.point = muzzle ? *muzzle : guess_muzzle(point, direction, event->distance);
    flashes->items[flashes->count++ % FLASHES_CAPACITY] = flash;
}

/// From 1 as the flash starts down to 0 after `seconds`.
static float strength(const Flashes *flashes, int index, double now, float seconds) {
    if ((uint64_t)index >= flashes->count) return 0;
    return glm_clamp_zo(1 - (float)(now - flashes->items[index].time) / seconds);
}

bool flashes_light(const Flashes *flashes, int index, double now, GoreLight *light) {
    const Flash *flash = &flashes->items[index];
    bool blast = flash->radius > 0;
    float left = strength(flashes, index, now, blast ? fireball_seconds : muzzle_seconds);
    float power = left * left * (blast ? 8 * flash->radius : 5);
    *light = (GoreLight){v3_to_public(blast ? v3_add(flash->point, v3(0, 0.4f, 0)) : flash->point),
                         {power, power * 0.6f, power * 0.25f},
                         blast ? flash->radius * 3 : 7};
    return left > 0;
}

bool flashes_streak(const Flashes *flashes, int index, double now, GoreStreak *streak) {
    const Flash *flash = &flashes->items[index];
    float left = strength(flashes, index, now, tracer_seconds);
    *streak = (GoreStreak){v3_to_public(v3_lerp(flash->end, flash->point, left)),
                           v3_to_public(flash->end),
                           0.012f,
                           {6 * left, 3.6f * left, 1.4f * left}};
    return left > 0 && flash->radius == 0 && flash->length > 0;
}
