// Tracers, muzzle flashes and fireballs in the world.
#include "effects/flashes.h"
#include "features/weapons/held_weapon.h"

static void reset(GoreWorld *world, void *state) {
    (void)world;
    *(Flashes *)state = (Flashes){0};
}

static void on_event(GoreWorld *world, void *state, const GoreEvent *event) {
    Vec3 muzzle;
    bool held = event->type == GORE_EVENT_SHOT && held_weapon_muzzle(world, event, &muzzle);
    flashes_notice(state, event, held ? &muzzle : NULL);
}

static bool draw(GoreWorld *world, void *state, Frame *frame) {
    (void)world;
    for (int i = 0; i < FLASHES_CAPACITY; i++) {
        GoreLight light;
        GoreStreak streak;
        if (flashes_light(state, i, frame->time, &light) && !frame_add_light(frame, &light))
            return false;
        if (flashes_streak(state, i, frame->time, &streak) && !frame_add_streak(frame, &streak))
            return false;
    }
    return true;
}

static void translate(GoreWorld *world, void *state, Vec3 offset) {
    (void)world;
    Flashes *flashes = state;
    for (int i = 0; i < FLASHES_CAPACITY; i++) {
        translate_point(&flashes->items[i].point, offset);
        translate_point(&flashes->items[i].end, offset);
    }
}

const System flash_system = {.name = "flash",
                             .state_size = sizeof(Flashes),
                             .translate = translate,
                             .reset = reset,
                             .on_event = on_event,
                             .draw = draw};
