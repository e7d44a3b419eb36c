#include "animation/animator.h"

#include "animation/pose.h"
#include "animation/root_motion.h"
#include "base/math.h"

#include <string.h>

static void remove_playbacks(Playback *list, int *count, int first, int how_many) {
    *count -= how_many;
    memmove(list + first, list + first + how_many, (size_t)(*count - first) * sizeof *list);
}

float playback_time(const Playback *playback, float seconds_ago) {
    float time = playback->time - seconds_ago * playback->speed;
    float duration = playback->clip->duration;
    return playback->loop && duration > 0 ? time - duration * floorf(time / duration) : time;
}

static float ease(float seconds, float fade) {
    return fade > 0 ? glm_smoothstep(0, fade, seconds) : 1;
}

static bool has_ended(const Playback *playback) {
    return !playback->loop && playback->clip && playback->time >= playback->clip->duration;
}

void animator_play(Animator *animator, Playback playback) {
    if (animator->fade_count == ANIMATOR_MAX_FADES) {
        remove_playbacks(animator->fades, &animator->fade_count, 0, 1);
    }
    animator->fades[animator->fade_count++] = playback;
}

void animator_add_layer(Animator *animator, Playback playback) {
    for (int i = animator->layer_count - 1; i >= 0; i--) {
        if (animator->layers[i].clip != playback.clip) continue;
        remove_playbacks(animator->layers, &animator->layer_count, i, 1);
    }
    if (playback.weight <= 0 || !playback.clip) return;
    if (animator->layer_count == ANIMATOR_MAX_LAYERS) {
        remove_playbacks(animator->layers, &animator->layer_count, 0, 1);
    }
    animator->layers[animator->layer_count++] = playback;
}

static void advance(Playback *playback, float seconds) {
    playback->age += seconds;
    playback->time += seconds * playback->speed;
    if (playback->loop && playback->clip) playback->time = playback_time(playback, 0);
}

void animator_advance(Animator *animator, float seconds) {
    // Playbacks go a step after they stop showing, since that step can still be asked for.
    for (int i = animator->fade_count - 1; i > 0; i--) {
        if (animator->fades[i].age < animator->fades[i].fade) continue;
        remove_playbacks(animator->fades, &animator->fade_count, 0, i);
        break;
    }
    for (int i = animator->layer_count - 1; i >= 0; i--) {
        if (!has_ended(&animator->layers[i])) continue;
        remove_playbacks(animator->layers, &animator->layer_count, i, 1);
    }
    for (int i = 0; i < animator->fade_count; i++) advance(&animator->fades[i], seconds);
    for (int i = 0; i < animator->layer_count; i++) advance(&animator->layers[i], seconds);
}

bool animator_is_busy(const Animator *animator) {
    if (animator->fade_count == 0) return false;
    const Playback *newest = &animator->fades[animator->fade_count - 1];
    return newest->clip && !newest->loop && newest->speed > 0 && !has_ended(newest);
}

static bool has_root_motion(const Animator *animator, const Playback *playback,
                            const Skeleton *skeleton) {
    return playback->root_motion && playback->clip && animator->hips < skeleton->bone_count;
}

Rigid animator_root_motion(const Animator *animator, const Skeleton *skeleton, float seconds) {
    Rigid travel = rigid_identity();
    for (int i = 0; i < animator->fade_count; i++) {
        const Playback *playback = &animator->fades[i];
        Rigid own = has_root_motion(animator, playback, skeleton)
                        ? root_motion_between(skeleton, playback->clip, animator->hips,
                                              playback->time - seconds * playback->speed,
                                              playback->time, playback->loop)
                        : rigid_identity();
        travel = rigid_interpolate(travel, own, i == 0 ? 1 : ease(playback->age, playback->fade));
    }
    return travel;
}

void animator_pose(const Animator *animator, const Skeleton *skeleton, float seconds_ago,
                   Transform *pose, Transform *scratch) {
    pose_set_rest(skeleton, pose);
    for (int i = 0; i < animator->fade_count; i++) {
        const Playback *playback = &animator->fades[i];
        Transform *target = i == 0 ? pose : scratch;
        if (i > 0) pose_set_rest(skeleton, target);
        if (playback->clip)
            pose_sample(playback->clip, playback_time(playback, seconds_ago), target);
        if (has_root_motion(animator, playback, skeleton)) {
            root_motion_remove(skeleton, playback->clip, animator->hips,
                               playback_time(playback, seconds_ago), target);
        }
        float weight = ease(playback->age - seconds_ago, playback->fade);
        if (i > 0) pose_blend(pose, scratch, skeleton->bone_count, weight);
    }
    for (int i = 0; i < animator->layer_count; i++) {
        const Playback *layer = &animator->layers[i];
        float time = playback_time(layer, seconds_ago);
        float weight = layer->weight * ease(layer->age - seconds_ago, layer->fade);
        if (!layer->loop) weight *= ease(layer->clip->duration - time, layer->fade * layer->speed);
        pose_add(layer->clip, time, weight, pose);
    }
}
