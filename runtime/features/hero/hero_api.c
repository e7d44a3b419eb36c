// The public calls about the hero. api/definitions_api.c declares one.
#include "features/hero/hero.h"
#include "world/world_state.h"

GoreActorId gore_world_hero(const GoreWorld *world) {
    return world && world->sim.hero ? ID_OF(GoreActorId, HERO_ID) : (GoreActorId){0};
}

GoreResult gore_world_set_third_person(GoreWorld *world, bool third_person) {
    if (!world) return GORE_INVALID_ARGUMENT;
    const Hero *hero = world_hero(world);
    if (third_person && !(hero && hero->model.rig.has_body)) {
        error_format(&world->error, GORE_INVALID_ARGUMENT, "%s to see in third person",
                     hero ? "a pair of arms has no body" : "there is no hero");
        return world->error.code;
    }
    world->scenery.third_person = third_person;
    return GORE_OK;
}

bool gore_world_third_person(const GoreWorld *world) {
    return world && world->scenery.third_person;
}
