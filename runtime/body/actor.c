#include "body/actor.h"

void actor_set_type(Simulation *sim, Actor *actor, EnemyType *type) {
    // It keeps the share of its health that it had, so that a new figure shows at once.
    if (type->health != actor->type->health) actor->health *= type->health / actor->type->health;
    type->ref_count++;
    enemy_type_release(&sim->assets, actor->type);
    actor->type = type;
}

void actor_keep_momentum(Actor *actor) {
    if (actor->chains) return; // A chain keeps to its path.
    actor->carried_velocity = actor_velocity(actor);
    actor->velocity = v3(0, 0, 0);
}

void actor_die(Simulation *sim, Actor *actor, const char *cause, const GoreHit *hit) {
    if (!actor->alive) return;
    actor->alive = false;
    actor->health = actor->stagger_left = 0;
    actor->died_step = sim->step;
    actor_keep_momentum(actor);
    GoreEvent event = actor_event(actor, GORE_EVENT_DEATH);
    event.cause = cause;
    event.hit = hit;
    events_push(&sim->events, event);
}

const FleshBatch *actor_batches(const Actor *actor, FleshBatch *plain, int *count) {
    const Anatomy *anatomy = actor_anatomy(actor);
    *plain = (FleshBatch){.mesh = &anatomy->mesh,
                          .ranges = actor_character(actor)->ranges,
                          .range_count = anatomy->section_count};
    *count = actor->damaged ? actor->flesh->batch_count : 1;
    return actor->damaged ? actor->flesh->batches : plain;
}

GoreEvent actor_event(const Actor *actor, GoreEventType type) {
    return (GoreEvent){.type = type,
                       .actor = ID_OF(GoreActorId, actor->id),
                       .actor_number = actor->number,
                       .enemy = actor->type->name,
                       .user_data = actor->user_data};
}

void actor_stagger(Simulation *sim, Actor *actor, float seconds) {
    bool was_staggered = actor->stagger_left > 0;
    if (!actor->alive) return;
    actor->stagger_left = seconds;
    if (was_staggered == (seconds > 0)) return;
    events_push(&sim->events,
                actor_event(actor, was_staggered ? GORE_EVENT_RECOVER : GORE_EVENT_STAGGER));
}
