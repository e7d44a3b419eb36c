#include "body/posing/actor_animation.h"

#include "body/posing/host_pose.h"
#include "body/posing/pose_controls.h"

/// The share of its velocity that a dead actor still on its feet keeps in each step. A powered
/// ragdoll keeps more, so that it stumbles on.
static const float dead_velocity_kept = 0.9f, powered_velocity_kept = 0.97f;

bool actor_play(Actor *actor, const char *name, const GorePlayDef *def, float *seconds,
                Error *error) {
    Role role = role_named(name);
    bool is_role = role < ROLE_COUNT;
    const Clip *clip = is_role ? actor->type->roles[role]
                               : character_find_clip(actor_character(actor), name, error);
    if (!clip && !is_role) return false;
    *seconds = 0;
    // With no idle clip the rest pose stands in; any other missing role leaves things as they are.
    if ((actor->limp && !actor->power) || (!clip && role != ROLE_IDLE)) return true;
    if ((host_pose_is_active(actor) || actor->down.phase == DOWN_RISING) && !def->additive)
        return true;

    Playback playback = {.clip = clip,
                         .time = def->start,
                         .speed = def->speed,
                         .fade = def->fade,
                         .weight = def->weight,
                         .loop = def->has_loop ? def->loop : is_role && role_loops(role)};
    if (def->additive) {
        animator_add_layer(&actor->animator, playback);
    } else {
        animator_play(&actor->animator, playback);
    }
    actor->skin_is_current = false;
    if (clip)
        *seconds = def->speed > 0 ? fmaxf(clip->duration - def->start, 0) / def->speed : INFINITY;
    return true;
}

void actor_advance(Simulation *sim, Actor *actor) {
    actor_stagger(sim, actor, fmaxf(actor->stagger_left - PHYSICS_STEP_SECONDS, 0));
    animator_advance(&actor->animator, PHYSICS_STEP_SECONDS);
    if (actor->posing) pose_controls_advance(actor);
    if (host_pose_is_active(actor)) {
        host_pose_advance(actor);
        return;
    }
    if (actor_is_down(actor)) {
        // Only its ragdoll or its getting up moves it.
        actor->velocity = v3(0, 0, 0);
        actor->turn = 0;
    }
    actor->position = v3_add_scaled(actor->position, actor_velocity(actor), PHYSICS_STEP_SECONDS);
    actor->facing = remainderf(actor->facing + actor_turn(actor) * PHYSICS_STEP_SECONDS, 2 * PI);
    if (actor->alive) return;
    // A body that stands on after its death drifts to a halt.
    const float kept_each_step = actor->power ? powered_velocity_kept : dead_velocity_kept;
    actor->velocity = v3_scale(actor->velocity, kept_each_step);
    actor->turn *= kept_each_step;
}
