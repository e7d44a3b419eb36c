/// Sound cues. Gore decides what is heard and where; the host plays it.
///
/// Cues are kept apart from events, and have no effect on play.
#ifndef GORE_SOUND_H
#define GORE_SOUND_H

#include <gore/level.h>

/// One playing of a sound.
typedef struct GoreVoiceId {
    uint32_t index, generation;
} GoreVoiceId;

/// One sound to start now. This struct may gain fields.
typedef struct GoreCue {
    const char *sound; ///< The name that a script declared.
    const char *path;  ///< The WAV or Ogg Vorbis file of the variation that was picked.
    uint64_t key;      ///< Equal keys mean equal files: cache samples by it.
    bool has_position; ///< Without one, it is heard in both ears at full volume.
    GoreVec3 position;
    float reach; ///< It has its full volume this near, and half of that at twice the distance.
    float volume, pitch; ///< 1 is as recorded.
    bool slows;          ///< Whether gore_world_sound_speed applies to it.
    /// Ask gore_world_voice about it in each frame. A cue for a voice that still plays replaces it.
    GoreVoiceId voice;
    bool loop; ///< It repeats until its voice stops.
} GoreCue;

/// The oldest unread cue, or null. It is valid until the next call that takes this world. Only the
/// newest few dozen are kept, and those whose file is missing are left out.
GORE_API const GoreCue *gore_world_next_cue(GoreWorld *world);

/// What has become of a cue. This struct may gain fields.
typedef struct GoreVoice {
    bool stopped;
    bool has_position;
    GoreVec3 position;
    float volume, pitch;
} GoreVoice;

/// Valid until the next call. Null once Gore has forgotten the voice, as it does old ones and when
/// a scene starts: a loop must then stop, and any other sound plays to its end.
GORE_API const GoreVoice *gore_world_voice(GoreWorld *world, GoreVoiceId voice);

/// How fast sounds should play now: 1, or less in slow motion. It falls less far than game time
/// does, so that they can still be heard.
GORE_API float gore_world_sound_speed(const GoreWorld *world);

typedef struct GoreCueDef {
    uint32_t size;
    bool has_position;
    GoreVec3 position;
    float volume, pitch; ///< These multiply the sound's own.
    GoreAnchor from;     ///< What it follows, from `position` or its middle. A loop ends with it.
    bool loop;     ///< A loop ignores its sound's interval. Of more than 64, the oldest stops.
    float seconds; ///< Of game time, after which it stops; or INFINITY.
} GoreCueDef;

GORE_DEFAULTS(GoreCueDef, gore_cue_def);
/// Cues a sound that the scripts have declared, unless its last cue was too recent. `def` is
/// optional.
GORE_API GoreResult gore_world_play_sound(GoreWorld *world, const char *sound,
                                          const GoreCueDef *def);
/// The same, giving its voice; that is null if no cue was made.
GORE_API GoreResult gore_voice_create(GoreWorld *world, const char *sound, const GoreCueDef *def,
                                      GoreVoiceId *voice);
/// It goes on following what it followed.
GORE_API GoreResult gore_voice_move(GoreWorld *world, GoreVoiceId voice, GoreVec3 position);
/// Replaces the volume and the pitch that it was given.
GORE_API GoreResult gore_voice_tune(GoreWorld *world, GoreVoiceId voice, float volume, float pitch);
/// It fades out for `seconds` first.
GORE_API GoreResult gore_voice_stop(GoreWorld *world, GoreVoiceId voice, float seconds);

#endif
