#include "body/ragdolls/landing.h"

#include "body/props/props.h"
#include "body/ragdolls/power.h"

enum {
    MOST_TOUCHES = 64,
    MOST_LANDINGS_IN_A_STEP = 3,
    STEPS_BETWEEN_LANDINGS = 15, ///< Of one actor.
};
static const float softest_landing = 1.2f, hard_landing = 3; ///< m/s
/// A link with less than this share of its body's heaviest one, such as a hand, lands unreported
/// at up to this speed.
static const float lightest_share = 0.12f, fastest_unreported = 8;
/// A living actor is hurt by its landings, so a worse one is reported at once: one whose severity
/// is greater by this much. That is its speed (m/s), of which a limb's counts by a share.
static const float worse_landing = 1.5f, limb_share = 0.6f;

static const Part *part_of(const Actor *actor, const LinkContact *touch) {
    return &actor_anatomy(actor)->parts[actor->flesh->parts[touch->link].part];
}

static float severity_of(const Actor *actor, const LinkContact *touch) {
    return touch->speed * (part_of(actor, touch)->zone > ZONE_TORSO ? limb_share : 1);
}

void landing_report(Simulation *sim, Actor *actor, const LinkContact *touch) {
    if (touch->speed <= softest_landing) return;
    const Prop *prop = prop_of_body(sim, touch->body);
    GoreEvent event = actor_event(actor, GORE_EVENT_LAND);
    if (prop) event.body = ID_OF(GoreBodyId, prop->id);
    event.part = part_of(actor, touch)->name;
    event.point = v3_to_public(touch->point);
    event.normal = v3_to_public(touch->normal);
    event.speed = touch->speed;
    event.impulse = v3_to_public(v3_scale(touch->normal, touch->impulse));
    events_push(&sim->events, event);
    actor->next_landing_step = sim->step + STEPS_BETWEEN_LANDINGS;
    actor->landing_severity = severity_of(actor, touch);
    if (touch->speed > hard_landing) actor->topples = 0;
}

static const LinkContact *hardest_touch(const Flesh *flesh, const LinkContact *touches, int count) {
    int slow = 0;
    while (slow < count && touches[slow].speed <= softest_landing) slow++;
    if (slow == count) return NULL;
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
        bool is_due = sim->step >= actor->next_landing_step;
        bool may_report = actor->alive || (is_due && reported < MOST_LANDINGS_IN_A_STEP);
        if (!actor->limp || !(may_report || actor->power)) continue;
        LinkContact touches[MOST_TOUCHES];
        int count = physics_ragdoll_contacts(sim->physics, actor->ragdoll, touches, MOST_TOUCHES);
        if (actor->power) power_handle_contacts(sim, actor, touches, count);
        const LinkContact *hardest =
            may_report ? hardest_touch(actor->flesh, touches, count) : NULL;
        if (!hardest ||
            (!is_due && severity_of(actor, hardest) < actor->landing_severity + worse_landing))
            continue;
        // Its impulse is all that this body gave the actor along that normal.
        LinkContact landing = *hardest;
        landing.impulse = 0;
        for (const LinkContact *touch = touches; touch < touches + count; touch++) {
            if (handle_equal(touch->body, landing.body))
                landing.impulse += touch->impulse * fmaxf(v3_dot(touch->normal, landing.normal), 0);
        }
        landing_report(sim, actor, &landing);
        reported += !actor->alive;
    }
}
