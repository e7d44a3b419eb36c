// The public calls that make, read, animate and push actors.
#include "body/crowds/remains.h"
#include "body/family.h"
#include "body/knockdown/knockdown.h"
#include "body/knockdown/stumble.h"
#include "body/lifetime/actor_lifetime.h"
#include "body/posing/actor_animation.h"
#include "body/posing/host_pose.h"
#include "body/ragdolls/push.h"
#include "body/ragdolls/ragdoll.h"
#include "body/ragdolls/reaction.h"
#include "body/step/teleport.h"
#include "combat/cover.h"
#include "features/hero/hero.h"
#include "world/world_state.h"

GoreResult gore_actor_spawn(GoreWorld *world, const char *enemy, const GorePlaceDef *def,
                            GoreActorId *actor) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GorePlaceDef place = gore_place_def();
    EnemyType *type =
        world_begin(world, place_fields, def, &place) ? world_enemy(world, enemy) : NULL;
    Actor *made = type ? actor_spawn(&world->sim, type, &place, &world->error) : NULL;
    if (made && actor) *actor = ID_OF(GoreActorId, made->id);
    return world_result(world, made);
}

GoreResult gore_actor_remove(GoreWorld *world, GoreActorId actor) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (found) actor_remove(&world->sim, found, "request");
    return world_result(world, found);
}

bool gore_world_next_actor(const GoreWorld *world, GoreActorId *actor) {
    if (!world || !actor) return false;
    const Pool *actors = &world->sim.actors;
    for (uint64_t i = actor->generation ? (uint64_t)actor->index + 1 : 0; i < actors->end; i++) {
        const Actor *next = pool_at(actors, (uint32_t)i);
        if (!next) continue;
        *actor = ID_OF(GoreActorId, next->id);
        return true;
    }
    return false;
}

GoreResult gore_actor_set_user_data(GoreWorld *world, GoreActorId actor, uint64_t user_data) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (found) found->user_data = user_data;
    return world_result(world, found);
}

GoreResult gore_actor_set_visible(GoreWorld *world, GoreActorId actor, bool visible) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_any_actor(world, actor);
    if (found) found->hidden = !visible;
    return world_result(world, found);
}

static Vec3 mean_velocity(Simulation *sim, Actor *actor) {
    RigidVelocity velocities[ANATOMY_MAX_PARTS];
    actor_part_velocities(sim, actor, velocities);
    Vec3 velocity = v3(0, 0, 0);
    for (int link = 0; link < actor->flesh->part_count; link++) {
        const FleshPart *part = &actor->flesh->parts[link];
        velocity = v3_add_scaled(velocity, velocities[part->part].velocity,
                                 part->mass / actor->flesh->mass);
    }
    return velocity;
}

/// A loose organ has a link, but no part.
static uint32_t held_part_count(const Actor *actor) {
    return actor->flesh->slices ? (uint32_t)actor->flesh->part_count : 0;
}

GoreResult gore_actor_state(GoreWorld *world, GoreActorId actor, const GoreActorState **state) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_any_actor(world, actor);
    if (!found || !world_require(world, state, "state")) return world->error.code;
    Simulation *sim = &world->sim;
    world->replies.actor = (GoreActorState){
        .enemy = found->type->name,
        .number = found->number,
        .origin = ID_OF(GoreActorId, found->origin),
        .alive = found->alive,
        .staggered = found->stagger_left > 0,
        .is_piece = actor_is_piece(found),
        .limp = found->limp,
        .resting = found->limp && physics_ragdoll_is_asleep(sim->physics, found->ragdoll),
        .health = found->health,
        .max_health = found->type->health,
        .mass = actor_mass(found),
        .height = actor_height(found),
        .position = v3_to_public(found->limp ? actor_center_of_mass(sim, found) : found->position),
        .velocity = v3_to_public(found->limp ? mean_velocity(sim, found) : actor_velocity(found)),
        .facing = found->facing,
        .part_count = held_part_count(found),
        .kind = body_kind_names[actor_anatomy(found)->kind],
        .powered = found->power != NULL,
        .down = actor_is_down(found),
        .visible = !found->hidden,
        .user_data = found->user_data,
    };
    if (found == sim->hero)
        world->replies.actor.velocity = v3_to_public(world_hero(world)->body.velocity);
    *state = &world->replies.actor;
    return GORE_OK;
}

const char *gore_actor_part_name(GoreWorld *world, GoreActorId actor, uint32_t index) {
    const Actor *found = world ? world_any_actor(world, actor) : NULL;
    if (!found || index >= held_part_count(found)) return NULL;
    return actor_anatomy(found)->parts[found->flesh->parts[index].part].name;
}

GoreResult gore_actor_part(GoreWorld *world, GoreActorId actor, const char *part,
                           const GorePartState **state) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Simulation *sim = &world->sim;
    Actor *found = world_any_actor(world, actor);
    PartPlace place;
    if (!found || !world_require(world, part, "part") || !world_require(world, state, "state") ||
        !family_find_part(found, part, &place, &world->error)) {
        return world->error.code;
    }
    const Part *described = &actor_anatomy(found)->parts[place.part];
    RigidVelocity velocities[ANATOMY_MAX_PARTS];
    actor_part_velocities(sim, place.holder, velocities);
    Vec3 center = actor_link_center(sim, place.holder, place.link);
    world->replies.part = (GorePartState){
        .name = described->name,
        .zone = zone_names[described->zone],
        .side = side_names[described->side],
        .holder = ID_OF(GoreActorId, place.holder->id),
        .position = v3_to_public(center),
        .pivot = v3_to_public(
            m4_point(&actor_skin(sim, place.holder)[described->bone], described->pivot)),
        .velocity = v3_to_public(rigid_velocity_at(velocities[place.part], center)),
        .mass = actor_link_mass(place.holder, place.link),
    };
    if (found == sim->hero) {
        world->replies.part.velocity =
            v3_to_public(hero_velocity_at(world, described->center_bone, described->center));
    }
    *state = &world->replies.part;
    return GORE_OK;
}

GoreResult gore_actor_play(GoreWorld *world, GoreActorId actor, const char *clip,
                           const GorePlayDef *def, float *seconds) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GorePlayDef play = gore_play_def();
    Actor *found = world_any_actor(world, actor);
    float unwanted = 0;
    return world_result(
        world, found && world_require(world, clip, "clip") &&
                   world_begin(world, play_fields, def, &play) &&
                   actor_play(found, clip, &play, seconds ? seconds : &unwanted, &world->error));
}

GoreResult gore_actor_place(GoreWorld *world, GoreActorId actor, const GorePlaceDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GorePlaceDef place = gore_place_def();
    Actor *found = world_actor(world, actor);
    if (!found || !world_begin(world, place_fields, def, &place)) return world->error.code;
    if (found->limp) {
        // A call that only turns it leaves it lying.
        Vec3 lies_at = actor_center_of_mass(&world->sim, found);
        if (!actor_is_down(found) || glms_vec3_eqv(lies_at, v3_from_public(place.position)))
            return GORE_OK;
        knockdown_stand_at(&world->sim, found, v3_from_public(place.position), place.facing);
    }
    reaction_stop(&world->sim, found);
    found->position = v3_from_public(place.position);
    found->facing = place.facing;
    found->support = (Support){.state = SUPPORT_PLACED};
    found->skin_is_current = false;
    return GORE_OK;
}

GoreResult gore_actor_teleport(GoreWorld *world, GoreActorId actor, const GorePlaceDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GorePlaceDef place = gore_place_def();
    Actor *found = world_actor(world, actor);
    if (!found || !world_begin(world, place_fields, def, &place)) return world->error.code;
    if (!found->limp) return gore_actor_place(world, actor, &place);
    Quat turn = quat_about(remainderf(place.facing - found->facing, 2 * PI), v3(0, 1, 0));
    Vec3 center = quat_rotate(turn, actor_center_of_mass(&world->sim, found));
    actor_teleport(&world->sim, found,
                   (Rigid){turn, v3_sub(v3_from_public(place.position), center)});
    return GORE_OK;
}

GoreResult gore_actor_move(GoreWorld *world, GoreActorId actor, const GoreMoveDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreMoveDef move = gore_move_def();
    Actor *found = world_actor(world, actor);
    if (!found || !world_begin(world, move_fields, def, &move)) return world->error.code;
    if (found->stagger_left <= 0) found->walk.state = WALK_NONE;
    if (host_pose_is_active(found) || actor_is_down(found)) return GORE_OK;
    if (actor_is_stumbling(found)) {
        stumble_defer_move(found, v3_from_public(move.velocity), move.turn);
        return GORE_OK;
    }
    found->velocity = v3_from_public(move.velocity);
    found->turn = move.turn;
    return GORE_OK;
}

GoreResult gore_actor_push(GoreWorld *world, GoreActorId actor, const GorePushDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GorePushDef push = gore_push_def();
    Actor *found = world_actor(world, actor);
    return world_result(world, found && world_begin(world, push_fields, def, &push) &&
                                   actor_push(&world->sim, found, &push, &world->error));
}

GoreResult gore_actor_ragdoll(GoreWorld *world, GoreActorId actor, const GorePushDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Simulation *sim = &world->sim;
    GorePushDef push = gore_push_def();
    Actor *found = world_actor(world, actor);
    PartPlace place;
    if (!found || !world_begin(world, push_fields, def, &push)) return world->error.code;
    bool misnamed = push.part && !family_find_part(found, push.part, &place, &world->error);
    if (misnamed || !actor_go_limp(sim, found, &world->error)) return world->error.code;
    actor_die(sim, found, "ragdoll", NULL);
    return world_result(world, actor_push(sim, found, &push, &world->error));
}

GoreResult gore_actor_knock_down(GoreWorld *world, GoreActorId actor, const GorePushDef *def,
                                 float seconds) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Simulation *sim = &world->sim;
    GorePushDef push = gore_push_def();
    Actor *found = world_actor(world, actor);
    PartPlace place;
    return world_result(
        world, found && world_begin(world, push_fields, def, &push) &&
                   number_check("seconds", seconds, 0, INFINITY, &world->error) &&
                   (!push.part || family_find_part(found, push.part, &place, &world->error)) &&
                   actor_knock_down(sim, found, seconds, &world->error) &&
                   actor_push(sim, found, &push, &world->error));
}

GoreResult gore_actor_melt(GoreWorld *world, GoreActorId actor, float seconds) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found || !number_check("seconds", seconds, 0.01f, 3600, &world->error))
        return world->error.code;
    actor_melt(&world->sim, found, seconds);
    return GORE_OK;
}

GoreResult gore_actor_stagger(GoreWorld *world, GoreActorId actor, float seconds) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found || !number_check("seconds", seconds, 0, INFINITY, &world->error))
        return world->error.code;
    actor_stagger(&world->sim, found, seconds);
    return GORE_OK;
}

GoreResult gore_actor_attack(GoreWorld *world, GoreActorId actor, float reach, bool *landed) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found || !number_check("reach", reach, 0, INFINITY, &world->error))
        return world->error.code;
    if (landed) *landed = false;
    if (!found->alive || found->stagger_left > 0 || actor_is_down(found) ||
        actor_is_stumbling(found) || !world->scenery.has_attacker)
        return GORE_OK;
    // The attacker is a line from its feet to its eyes.
    const GoreAttackerDef *attacker = &world->scenery.attacker;
    GoreEvent event = actor_event(found, GORE_EVENT_ATTACK);
    float nearest = INFINITY;
    for (int link = 0; link < found->flesh->part_count; link++) {
        Vec3 center = actor_link_center(&world->sim, found, link);
        Vec3 point = v3_from_public(attacker->position);
        point.y = fmaxf(point.y, fminf(center.y, attacker->eye.y));
        if (v3_distance(center, point) >= nearest || v3_distance(center, point) > reach ||
            !cover_allows_blow(&world->sim, found, link, point))
            continue;
        nearest = v3_distance(center, point);
        event.point = v3_to_public(point);
    }
    if (isinf(nearest)) return GORE_OK;
    events_push(&world->sim.events, event);
    if (landed) *landed = true;
    return GORE_OK;
}
