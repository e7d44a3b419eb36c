#include "body/posing/actor_animation.h"

#include "body/posing/clip_markers.h"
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
                         .loop = def->has_loop ? def->loop : is_role && role_loops(role),
                         .root_motion = def->root_motion && !def->additive};
    actor->animator.hips = actor_anatomy(actor)->parts[0].bone;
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

Vec3 actor_slide_along_walls(const Simulation *sim, const Actor *actor, Vec3 travel) {
    const float waist_height = 0.5f, waist_radius = 0.12f; // Shares of its height.
    Shape body = {SHAPE_SPHERE, .radius = waist_radius * actor_height(actor)};
    Vec3 waist = v3_add(actor->position, v3(0, waist_height * actor_height(actor), 0));
    // The second try is for the other wall of a corner.
    for (int attempt = 0; attempt < 2 && v3_length_squared(travel) > 0; attempt++) {
        CastDef cast = {&body, {quat_identity(), waist}, v3_add(waist, travel), GORE_LAYER_ENEMIES};
        CastHit wall;
        if (physics_cast(sim->physics, &cast, &wall, 1) == 0) break;
        Vec3 normal = v3_direction(v3(wall.normal.x, 0, wall.normal.z), v3(0, 0, 0));
        travel =
            v3_add_scaled(travel, normal, fmaxf(-v3_dot(travel, normal), 0) * (1 - wall.fraction));
    }
    return travel;
}

/// Turns the travel of its clips in this step into a velocity.
static void follow_root_motion(const Simulation *sim, Actor *actor) {
    Animator *animator = &actor->animator;
    animator->root_velocity = v3(0, 0, 0);
    animator->root_turn = 0;
    bool travels = false;
    for (int i = 0; i < animator->fade_count; i++) travels |= animator->fades[i].root_motion;
    if (!travels || actor_is_down(actor) || host_pose_is_active(actor)) return;
    animator->hips = actor_anatomy(actor)->parts[0].bone;
    Rigid own =
        animator_root_motion(animator, &actor_anatomy(actor)->skeleton, PHYSICS_STEP_SECONDS);
    Vec3 travel = quat_rotate(quat_about(actor->facing, v3(0, 1, 0)),
                              v3_scale(own.position, actor_size(actor)));
    animator->root_velocity =
        v3_scale(actor_slide_along_walls(sim, actor, travel), 1 / PHYSICS_STEP_SECONDS);
    animator->root_turn = quat_to_rotation_vector(own.rotation).y / PHYSICS_STEP_SECONDS;
}

void actor_advance(Simulation *sim, Actor *actor) {
    actor_stagger(sim, actor, fmaxf(actor->stagger_left - PHYSICS_STEP_SECONDS, 0));
    animator_advance(&actor->animator, PHYSICS_STEP_SECONDS);
    follow_root_motion(sim, actor);
    clip_markers_report(sim, actor);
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
