/// Sound cues. Gore decides what is heard and where; the host plays it.
///
/// Cues are kept apart from events, and have no effect on play.
#ifndef GORE_SOUND_H
#define GORE_SOUND_H

#include <gore/ids.h>

/// One sound to start now. This struct may gain fields.
typedef struct GoreCue {
    const char *sound; ///< The name that a script declared.
    const char *path;  ///< The WAV file of the variation that was picked.
    uint64_t key;      ///< Equal keys mean equal files: cache samples by it.
    bool has_position; ///< Without one, it is heard in both ears at full volume.
    GoreVec3 position;
    float reach; ///< It has its full volume this near, and half of that at twice the distance.
    float volume, pitch; ///< 1 is as recorded.
    bool slows;          ///< Whether gore_world_sound_speed applies to it.
} GoreCue;

/// The oldest unread cue, or null. It is valid until the next call that takes this world. Only the
/// newest few dozen are kept, and those whose file is missing are left out.
GORE_API const GoreCue *gore_world_next_cue(GoreWorld *world);

/// How fast sounds should play now: 1, or less in slow motion. It falls less far than game time
/// does, so that they can still be heard.
GORE_API float gore_world_sound_speed(const GoreWorld *world);

typedef struct GoreCueDef {
    uint32_t size;
    bool has_position;
    GoreVec3 position;
    float volume, pitch; ///< These multiply the sound's own.
} GoreCueDef;

GORE_DEFAULTS(GoreCueDef, gore_cue_def);
/// Cues a sound that the scripts have declared, unless its last cue was too recent. `def` is
/// optional.
GORE_API GoreResult gore_world_play_sound(GoreWorld *world, const char *sound,
                                          const GoreCueDef *def);

#endif
