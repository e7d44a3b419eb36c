#include "effects/surface/actor_blood.h"

ActorBlood *actor_blood_find(const ActorBloods *all, Handle actor) {
    bool found = !handle_is_null(actor) && actor.index < (uint32_t)all->count &&
                 handle_equal(all->items[actor.index].actor, actor);
    return found ? &all->items[actor.index] : NULL;
}

ActorBlood *actor_blood_claim(ActorBloods *all, LevelBlood *level, const Actor *actor) {
    enum { FIRST_CAPACITY = 512 }; // Entries are large, so a blast should not have to move them.
    const GoreAllocator *pool = &level->sim->blocks.allocator;
    if (!ARRAY_RESERVE(pool, all, FIRST_CAPACITY)) return NULL;
    while (all->count <= (int)actor->id.index)
        if (!ARRAY_PUSH(pool, all, (ActorBlood){0})) return NULL;
    ActorBlood *blood = &all->items[actor->id.index];
    if (handle_equal(blood->actor, actor->id)) return blood;
    actor_blood_release(blood, level);
    blood->actor = actor->id;
    blood->viscosity = 1;
    blood->worn = (Liquid){actor->type->substances->blood_color, 1};
    return blood;
}

double actor_blood_volume(const ActorBlood *blood) {
    double volume = blood->dried + blood->soaked + blood->pending;
    for (int i = 0; i < blood->stain_count; i++) volume += blood->trickles[i].volume;
    return volume;
}

void actor_blood_release(ActorBlood *blood, LevelBlood *level) {
    level->lost += actor_blood_volume(blood);
    *blood = (ActorBlood){0};
}
