// The public calls for an actor's clip, its footfalls and its stumbles.
#include "api/pose_api.h"
#include "body/knockdown/stumble.h"
#include "body/posing/pose_controls.h"
#include "body/posing/pose_controls_state.h"
#include "features/glory/glory.h"
#include "world/world_state.h"

DEFINE_DEFAULTS(GoreStumbleDef, gore_stumble_def, .steps = 6);

const Field stumble_fields[] = {
    FIELD(GoreStumbleDef, velocity, FIELD_VECTOR, FIELD_RANGE(-1000, 1000)),
    FIELD(GoreStumbleDef, steps, FIELD_WHOLE, FIELD_RANGE(0, MOST_STUMBLE_STEPS)),
    {0},
};

/// Its newest playback, if that is of a clip that gore_actor_play can name; `name` receives that.
static Playback *named_playback(Actor *actor, const char **name) {
    Animator *animator = &actor->animator;
    Playback *newest = animator->fade_count > 0 ? &animator->fades[animator->fade_count - 1] : NULL;
    const Character *character = actor_character(actor);
    *name = "";
    if (!newest || !newest->clip) return NULL;
    for (int i = 0; i < character->clip_count; i++) {
        if (&character->clips[i] == newest->clip) *name = newest->clip->name;
    }
    for (int role = ROLE_COUNT - 1; role >= 0; role--) {
        if (actor->type->roles[role] == newest->clip) *name = role_names[role];
    }
    return (*name)[0] ? newest : NULL;
}

GoreResult gore_actor_clip(GoreWorld *world, GoreActorId actor, const char **name, float *phase,
                           float *duration, float *speed) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found) return world->error.code;
    const char *called = NULL;
    const Playback *playback = named_playback(found, &called);
    float seconds = playback ? playback->clip->duration : 0;
    if (name) *name = called;
    if (phase) *phase = seconds > 0 ? glm_clamp_zo(playback_time(playback, 0) / seconds) : 0;
    if (duration) *duration = seconds;
    if (speed) *speed = playback ? playback->speed : 0;
    return GORE_OK;
}

GoreResult gore_actor_set_clip_speed(GoreWorld *world, GoreActorId actor, float speed) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found || !number_check("speed", speed, 0, FASTEST_CLIP_SPEED, &world->error))
        return world->error.code;
    const char *name = NULL;
    Playback *playback = named_playback(found, &name);
    if (playback && found->down.phase != DOWN_RISING) playback->speed = speed;
    return GORE_OK;
}

GoreResult gore_actor_report_footfalls(GoreWorld *world, GoreActorId actor, bool report) {
    if (!world) return GORE_INVALID_ARGUMENT;
    Actor *found = world_actor(world, actor);
    if (!found || (report && !pose_controls_reserve(&world->sim, found, &world->error)))
        return world->error.code;
    if (found->posing) found->posing->footfalls.reported = report;
    return GORE_OK;
}

GoreResult gore_actor_stumble(GoreWorld *world, GoreActorId actor, const GoreStumbleDef *def) {
    if (!world) return GORE_INVALID_ARGUMENT;
    GoreStumbleDef stumble = gore_stumble_def();
    Actor *found = world_actor(world, actor);
    if (!found || !world_begin(world, stumble_fields, def, &stumble)) return world->error.code;
    const Glory *glory = world_glory(world);
    if (glory->playing && handle_equal(glory->victim, found->id)) return GORE_OK;
    return world_result(world, actor_stumble(&world->sim, found, &stumble, &world->error));
}

GoreResult gore_actor_stumbling(GoreWorld *world, GoreActorId actor, bool *stumbling,
                                GoreVec3 *velocity) {
    if (!world) return GORE_INVALID_ARGUMENT;
    const Actor *found = world_actor(world, actor);
    if (!found) return world->error.code;
    if (stumbling) *stumbling = actor_is_stumbling(found);
    if (velocity) *velocity = v3_to_public(stumble_velocity(found));
    return GORE_OK;
}
