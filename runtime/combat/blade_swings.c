#include "combat/blade_swings.h"

enum {
    LONGEST_PAUSE_STEPS = 30,
    MOST_SWINGS = 256, ///< Beyond this many at once, the one that has waited longest is forgotten.
};
static const float same_place = 0.001f; ///< Metres.

static bool is_over(const Swing *swing, const Simulation *sim) {
    return sim->step - swing->step > LONGEST_PAUSE_STEPS;
}

static bool carries_on(const Swing *swing, uint32_t number, const Sweep *sweep) {
    if (number || swing->number) return number == swing->number;
    return v3_distance(swing->blade.hilt, sweep->from.hilt) < same_place &&
           v3_distance(swing->blade.tip, sweep->from.tip) < same_place &&
           v3_dot(swing->heading, sweep_velocity(sweep, 0, 1)) >= 0;
}

Swing *swings_find(Swings *swings, const Simulation *sim, uint32_t number, const Sweep *sweep) {
    Swing *oldest = NULL;
    for (int i = 0; i < swings->count; i++) {
        Swing *swing = &swings->items[i];
        if (!is_over(swing, sim) && carries_on(swing, number, sweep)) return swing;
        if (!oldest || swing->step < oldest->step) oldest = swing;
    }
    if (!oldest || (!is_over(oldest, sim) && swings->count < MOST_SWINGS)) {
        if (!ARRAY_PUSH(sim->allocator, swings, (Swing){0})) return NULL;
        oldest = &swings->items[swings->count - 1];
    }
    oldest->number = number;
    oldest->has_met_level = oldest->is_stopped = false;
    oldest->heading = v3(0, 0, 0);
    oldest->slash_count = oldest->victims.count = 0;
    return oldest;
}

void swings_free(Swings *swings, const GoreAllocator *allocator) {
    for (int i = 0; i < swings->count; i++) ARRAY_FREE(allocator, &swings->items[i].victims);
    ARRAY_FREE(allocator, swings);
}

void swing_advance(Swing *swing, const Simulation *sim, const Sweep *sweep) {
    swing->blade = sweep->to;
    swing->heading = v3_direction(sweep_velocity(sweep, 1, 1), swing->heading);
    swing->step = sim->step;
    swing->slash_count++;
}

bool swing_has_hit(const Swing *swing, const Actor *actor) {
    for (int i = 0; i < swing->victims.count; i++) {
        const SwingVictim *victim = &swing->victims.items[i];
        if (handle_equal(victim->actor, actor->id) ||
            (handle_equal(victim->origin, actor->origin) && actor->number > victim->newest)) {
            return true;
        }
    }
    return false;
}

bool swing_add_victim(Swing *swing, const Simulation *sim, const Actor *actor) {
    return ARRAY_PUSH(sim->allocator, &swing->victims,
                      (SwingVictim){actor->id, actor->origin, sim->actors_made});
}
