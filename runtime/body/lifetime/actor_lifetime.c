#include "body/lifetime/actor_lifetime.h"

#include "anatomy/grid/wound_volume.h"
#include "body/attachments/armor.h"
#include "body/chains/chains.h"
#include "body/history.h"
#include "body/posing/actor_springs.h"
#include "body/posing/host_pose.h"
#include "body/props/props.h"
#include "body/wounds/coats.h"

#include <string.h>

static Actor *last_in_family(Actor *first) {
    Actor *last = first;
    while (last->next_in_family != first) last = last->next_in_family;
    return last;
}

Actor *actor_create(Simulation *sim, EnemyType *type, Error *error) {
    Handle id;
    Actor *actor = pool_acquire(&sim->actors, &id);
    if (!actor) {
        error_format(error, GORE_LIMIT_REACHED, "the world already holds its limit of %u actors",
                     sim->actors.capacity);
        return NULL;
    }
    type->ref_count++;
    *actor = (Actor){.id = id,
                     .origin = id,
                     .next_in_family = actor,
                     .number = ++sim->actors_made,
                     .type = type};
    actor->skin =
        MEMORY_NEW(&sim->blocks.allocator, Mat4, actor_anatomy(actor)->skeleton.bone_count);
    if (actor->skin) return actor;
    actor_destroy(sim, actor);
    (void)FAIL_MEMORY(error);
    return NULL;
}

static void start_idling(Simulation *sim, Actor *actor) {
    // Each starts somewhere else in the clip, so that a crowd does not sway in unison.
    const Clip *idle = actor->type->roles[ROLE_IDLE];
    float start = random_between(&sim->random, 0, idle ? idle->duration : 0);
    actor->animator = (Animator){0};
    animator_play(&actor->animator,
                  (Playback){.clip = idle, .time = start, .speed = 1, .loop = true});
}

Actor *actor_spawn(Simulation *sim, EnemyType *type, const GorePlaceDef *def, Error *error) {
    Actor *actor = actor_create(sim, type, error);
    if (!actor) return NULL;
    actor->flesh = type->character->sliced->whole;
    actor->alive = true;
    actor->health = type->health;
    actor->position = v3_from_public(def->position);
    actor->facing = def->facing;
    if (!actor_wear_armor(sim, actor)) {
        actor_destroy(sim, actor);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    start_idling(sim, actor);
    GoreEvent event = actor_event(actor, GORE_EVENT_SPAWN);
    event.point = def->position;
    events_push(&sim->events, event);
    return actor;
}

Actor *actor_create_piece(Simulation *sim, Actor *from, Error *error) {
    Actor *piece = actor_create(sim, from->type, error);
    if (!piece) return NULL;
    piece->origin = from->origin;
    last_in_family(from)->next_in_family = piece;
    piece->next_in_family = from;
    if (actor_is_seeded(from)) piece->random = random_stream(random_next(&from->random), 0);
    piece->damaged = true;
    actor_springs_inherit(sim, piece, from);
    if (from->coats && actor_claim_coats(sim, piece)) *piece->coats = *from->coats;
    piece->user_data = from->user_data;
    piece->died_step = sim->step;
    piece->facing = from->facing;
    piece->melt = from->melt;
    piece->melt_rate = from->melt_rate;
    piece->melt_floor = from->melt_floor;
    memcpy(piece->wear, from->wear, sizeof piece->wear);
    piece->volume = wound_volume_retain(from->volume);
    if (from->wound_count == 0) return piece;
    piece->wounds = MEMORY_NEW(&sim->blocks.allocator, GoreWound, GORE_MAX_WOUNDS);
    if (!piece->wounds) {
        actor_destroy(sim, piece);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    memcpy(piece->wounds, from->wounds, (size_t)from->wound_count * sizeof(GoreWound));
    piece->wound_count = from->wound_count;
    return piece;
}

void actor_remove_shed_props(Simulation *sim, const Actor *actor) {
    for (int i = 0; i < actor->shed_count; i++) {
        Prop *prop = pool_get(&sim->props, actor->shed[i].prop);
        if (prop) prop_remove(sim, prop);
    }
}

void actor_destroy(Simulation *sim, Actor *actor) {
    physics_ragdoll_destroy(sim->physics, actor->ragdoll);
    actor_remove_shed_props(sim, actor);
    attachments_clear(sim, actor);
    host_pose_destroy(actor);
    if (actor->chains) chains_destroy(sim, actor);
    if (actor->flesh) flesh_destroy(actor->flesh);
    history_release(sim->allocator, actor->history);
    enemy_type_release(&sim->assets, actor->type);
    memory_free(&sim->blocks.allocator, actor->skin);
    memory_free(&sim->blocks.allocator, actor->followers);
    wound_volume_release(actor->volume);
    memory_free(&sim->blocks.allocator, actor->wounds);
    memory_free(&sim->blocks.allocator, actor->coats);
    memory_free(sim->allocator, actor->posing);
    memory_free(&sim->blocks.allocator, actor->springs);
    memory_free(sim->allocator, actor->power);
    memory_free(sim->allocator, actor->kept_hits);
    last_in_family(actor)->next_in_family = actor->next_in_family;
    pool_release(&sim->actors, actor->id);
}

void actor_remove(Simulation *sim, Actor *actor, const char *cause) {
    GoreEvent event = actor_event(actor, GORE_EVENT_REMOVE);
    event.cause = cause;
    events_push(&sim->events, event);
    actor_destroy(sim, actor);
}
