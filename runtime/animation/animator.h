// What one character is playing: cross-faded clips, with additive layers on top.
// It holds no pose. One is worked out only when someone asks, for any moment in the last step.
#pragma once

#include "model/model.h"

enum { ANIMATOR_MAX_FADES = 3, ANIMATOR_MAX_LAYERS = 4 };

typedef struct Playback {
    const Clip *clip; ///< Null plays the rest pose.
    float time, speed;
    float age, fade; ///< Seconds since it began, and the seconds that it takes to blend in.
    float weight;    ///< Of a layer.
    bool loop;
    bool root_motion; ///< Its travel is left out of the pose; see root_motion.h.
} Playback;

/// A zeroed animator holds the rest pose.
typedef struct Animator {
    Playback fades[ANIMATOR_MAX_FADES]; ///< Oldest first; each blends in over those before it.
    Playback layers[ANIMATOR_MAX_LAYERS];
    int fade_count, layer_count;
    int hips; ///< The bone from which root motion is read.
    /// At which root motion moved its character in the last step, in the world.
    Vec3 root_velocity;
    float root_turn;
} Animator;

/// Where it was in its clip, which is not null, `seconds_ago`.
float playback_time(const Playback *playback, float seconds_ago);

void animator_play(Animator *animator, Playback playback);
/// Replaces any layer with the same clip; a weight of 0 just removes that one. A layer that does
/// not loop blends out as it ends.
void animator_add_layer(Animator *animator, Playback playback);
void animator_advance(Animator *animator, float seconds);
/// Whether the newest clip is one that ends, and has yet to.
bool animator_is_busy(const Animator *animator);
/// The root motion of the last `seconds`, with each clip's share as it is blended.
Rigid animator_root_motion(const Animator *animator, const Skeleton *skeleton, float seconds);
/// The pose as it was `seconds_ago`. `scratch` is as large as `pose`.
void animator_pose(const Animator *animator, const Skeleton *skeleton, float seconds_ago,
                   Transform *pose, Transform *scratch);
