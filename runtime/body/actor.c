#include "body/actor.h"

#include "assets/stock_clips.h"
#include "body/chains/chains.h"
#include "body/pieces/shedding.h"
#include "body/posing/host_pose.h"
#include "body/posing/pose_controls.h"

#include <string.h>

static Actor *last_kin(Actor *first) {
    Actor *last = first;
    while (last->next_in_family != first) last = last->next_in_family;
    return last;
}

static Actor *actor_create(Simulation *sim, EnemyType *type, Error *error) {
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
    actor->skin = MEMORY_NEW(sim->allocator, Mat4, actor_anatomy(actor)->skeleton.bone_count);
    if (actor->skin) return actor;
    actor_destroy(sim, actor);
    (void)FAIL_MEMORY(error);
    return NULL;
}

static void start_idling(Simulation *sim, Actor *actor) {
    // Each starts somewhere else in the clip, so that a crowd does not sway in unison.
    const Clip *idle = enemy_type_clip(actor->type, ROLE_IDLE);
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
    last_kin(from)->next_in_family = piece;
    piece->next_in_family = from;
    piece->damaged = true;
    piece->died_step = sim->step;
    piece->facing = from->facing;
    piece->melt = from->melt;
    piece->melt_rate = from->melt_rate;
    piece->melt_floor = from->melt_floor;
    memcpy(piece->wear, from->wear, sizeof piece->wear);
    if (from->wound_count == 0) return piece;
    piece->wounds = MEMORY_NEW(sim->allocator, GoreWound, GORE_MAX_WOUNDS);
    if (!piece->wounds) {
        actor_destroy(sim, piece);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    memcpy(piece->wounds, from->wounds, (size_t)from->wound_count * sizeof(GoreWound));
    piece->wound_count = from->wound_count;
    return piece;
}

void actor_destroy(Simulation *sim, Actor *actor) {
    physics_ragdoll_destroy(sim->physics, actor->ragdoll);
    shedding_clear(sim, actor);
    host_pose_destroy(actor);
    if (actor->chains) chains_destroy(sim, actor);
    if (actor->flesh) flesh_destroy(actor->flesh);
    enemy_type_release(&sim->assets, actor->type);
    memory_free(sim->allocator, actor->skin);
    memory_free(sim->allocator, actor->followers);
    memory_free(sim->allocator, actor->wounds);
    memory_free(sim->allocator, actor->posing);
    memory_free(sim->allocator, actor->power);
    last_kin(actor)->next_in_family = actor->next_in_family;
    pool_release(&sim->actors, actor->id);
}

void actor_remove(Simulation *sim, Actor *actor, const char *cause) {
    GoreEvent event = actor_event(actor, GORE_EVENT_REMOVE);
    event.cause = cause;
    events_push(&sim->events, event);
    actor_destroy(sim, actor);
}

void actor_set_type(Simulation *sim, Actor *actor, EnemyType *type) {
    // It keeps the share of its health that it had, so that a new figure shows at once.
    if (type->health != actor->type->health) actor->health *= type->health / actor->type->health;
    type->ref_count++;
    enemy_type_release(&sim->assets, actor->type);
    actor->type = type;
}

void actor_die(Simulation *sim, Actor *actor, const char *cause, const GoreHit *hit) {
    if (!actor->alive) return;
    actor->alive = false;
    actor->health = actor->stagger_left = 0;
    actor->died_step = sim->step;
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
                       .enemy = actor->type->name};
}

bool actor_play(Actor *actor, const char *name, const GorePlayDef *def, float *seconds,
                Error *error) {
    int role = 0;
    while (role < ROLE_COUNT && strcmp(role_names[role], name) != 0) role++;
    bool is_role = role < ROLE_COUNT;
    const Clip *clip = is_role ? enemy_type_clip(actor->type, (Role)role)
                               : character_find_clip(actor_character(actor), name, error);
    if (!clip && !is_role) return false;
    *seconds = 0;
    // With no idle clip the rest pose stands in; any other missing role leaves things as they are.
    if ((actor->limp && !actor->power) || (!clip && role != ROLE_IDLE)) return true;
    if (host_pose_is_active(actor) && !def->additive) return true;

    Playback playback = {.clip = clip,
                         .time = def->start,
                         .speed = def->speed,
                         .fade = def->fade,
                         .weight = def->weight,
                         .loop = def->has_loop ? def->loop : is_role && role_loops((Role)role)};
    if (def->additive) {
        animator_add_layer(&actor->animator, playback);
    } else {
        animator_play(&actor->animator, playback);
    }
    actor->skin_is_current = false;
    if (clip) *seconds = fmaxf(clip->duration - def->start, 0) / def->speed;
    return true;
}

void actor_stagger(Simulation *sim, Actor *actor, float seconds) {
    bool was_staggered = actor->stagger_left > 0;
    if (!actor->alive) return;
    actor->stagger_left = seconds;
    if (was_staggered == (seconds > 0)) return;
    events_push(&sim->events,
                actor_event(actor, was_staggered ? GORE_EVENT_RECOVER : GORE_EVENT_STAGGER));
}

void actor_advance(Simulation *sim, Actor *actor) {
    actor_stagger(sim, actor, fmaxf(actor->stagger_left - PHYSICS_STEP_SECONDS, 0));
    animator_advance(&actor->animator, PHYSICS_STEP_SECONDS);
    if (actor->posing) pose_controls_advance(actor);
    if (host_pose_is_active(actor)) {
        host_pose_advance(actor);
        return;
    }
    actor->position = v3_add_scaled(actor->position, actor->velocity, PHYSICS_STEP_SECONDS);
    actor->facing = remainderf(actor->facing + actor->turn * PHYSICS_STEP_SECONDS, 2 * PI);
    if (actor->alive) return;
    // A body that stands on after its death drifts to a halt.
    const float kept_each_step = actor->power ? 0.97f : 0.9f;
    actor->velocity = v3_scale(actor->velocity, kept_each_step);
    actor->turn *= kept_each_step;
}
