// An animator's kill as it is in its files: a clip for the hero, one for the victim, and perhaps a
// camera's. They share one stage (see clip_rigs.h), which here is in metres.
#pragma once

#include "assets/clips/clip_rigs.h"

/// Null names are guessed.
typedef struct ClipChoice {
    const char *model; ///< A path.
    const char *clip;
    const char *node; ///< The rig's, or the camera's.
} ClipChoice;

typedef struct PairedClipsDef {
    const char *name; ///< The kill's.
    /// With no `model` there is no camera. One that is `required` must be found.
    ClipChoice hero, victim, camera;
    bool camera_required, camera_is_eye;
    /// These place the victim ahead of the hero, in place of its file. Metres, and radians from
    /// facing the hero.
    bool has_distance;
    float distance, facing;
} PairedClipsDef;

typedef struct StagedClip {
    ModelAsset *file;
    const ClipRig *rig;
    const Clip *clip; ///< The rig's.
    float unit;       ///< Metres for each of its file's.
} StagedClip;

typedef struct CameraTrack {
    ModelAsset *file;
    const Clip *clip; ///< Null if there is no track.
    int bone;
    bool is_eye; ///< It is for first person, and not for third.
} CameraTrack;

typedef struct PairedClips {
    StagedClip hero, victim;
    CameraTrack camera;
    float duration;
    bool has_victim_start;
    Rigid victim_start; ///< In place of its clip's.
} PairedClips;

/// It holds the files until it is released, which it must be even after a failure.
bool paired_clips_load(PairedClips *pair, Assets *assets, const PairedClipsDef *def, Error *error);
void paired_clips_release(PairedClips *pair, Assets *assets);

/// Where one of the two starts on the stage, given any fitting of its clip.
Rigid paired_clips_start(const PairedClips *pair, const StagedClip *staged,
                         const FittedClip *fitted);
/// The camera on the stage, looking along its -Z. There must be a track.
Rigid paired_clips_camera(const PairedClips *pair, float time, float *field_of_view);
