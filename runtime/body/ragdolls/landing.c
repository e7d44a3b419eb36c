#include "body/ragdolls/landing.h"

#include "body/ragdolls/power.h"

enum {
    MOST_TOUCHES = 64,
    MOST_LANDINGS_IN_A_STEP = 3,
    STEPS_BETWEEN_LANDINGS = 15, ///< Of one actor.
};
static const float softest_landing = 1.2f; ///< m/s
/// A link with less than this share of its body's heaviest one, such as a hand, lands unreported
/// at up to this speed.
static const float lightest_share = 0.12f, fastest_unreported = 8;

static const LinkContact *hardest_touch(const Flesh *flesh, const LinkContact *touches, int count) {
    float heaviest = 0;
    for (int link = 0; link < flesh->part_count; link++)
        heaviest = fmaxf(heaviest, flesh->parts[link].mass);
    const LinkContact *hardest = NULL;
    for (const LinkContact *touch = touches; touch < touches + count; touch++) {
        bool slight = touch->link > 0 &&
                      flesh->parts[touch->link].mass < lightest_share * heaviest &&
                      touch->speed < fastest_unreported;
        if (!slight && touch->speed > (hardest ? hardest->speed : softest_landing)) hardest = touch;
    }
    return hardest;
}

void landings_step(Simulation *sim) {
    int reported = 0;
    FOR_EACH_ACTOR(sim, actor) {
        bool may_report =
            reported < MOST_LANDINGS_IN_A_STEP && sim->step >= actor->next_landing_step;
        if (!actor->limp || !(may_report || actor->power)) continue;
        LinkContact touches[MOST_TOUCHES];
        int count = physics_ragdoll_contacts(sim->physics, actor->ragdoll, touches, MOST_TOUCHES);
        if (actor->power) power_handle_contacts(sim, actor, touches, count);
        const LinkContact *landing =
            may_report && count > 0 ? hardest_touch(actor->flesh, touches, count) : NULL;
        if (!landing) continue;
        GoreEvent event = actor_event(actor, GORE_EVENT_LAND);
        event.point = v3_to_public(landing->point);
        event.normal = v3_to_public(landing->normal);
        event.speed = landing->speed;
        events_push(&sim->events, event);
        actor->next_landing_step = sim->step + STEPS_BETWEEN_LANDINGS;
        reported++;
    }
}
