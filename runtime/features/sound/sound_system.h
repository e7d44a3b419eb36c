// A world's sounds, and the voices that play them.
#pragma once

#include "effects/envelope.h"
#include "effects/locator.h"
#include "effects/sound_bank.h"
#include "world/schema.h"
#include "world/systems.h"

#include <gore/sound.h>

enum { MOST_VOICES = 192, MOST_LOOPS = 64, MOST_WAITING_CUES = 48 };

/// One playing of a sound. Gore does not know how long a file is, so this stays until another takes
/// its place.
typedef struct SoundVoice {
    const Sound *sound; ///< Null in a free place.
    uint32_t generation;
    uint64_t number; ///< Counts up.
    int file;
    bool loop, has_position;
    bool waiting;  ///< Its cue has yet to be read.
    uint64_t cued; ///< A hash of what only a new cue can change.
    Locator locator;
    Vec3 position;
    float volume, pitch, detune;
    Envelope envelope;
} SoundVoice;

typedef struct Sounds {
    SoundBank bank, loading;
    Random random;
    SoundVoice voices[MOST_VOICES];
    uint64_t voices_made;
    GoreCue cue_reply;
    GoreVoice voice_reply;
    char path[PATH_CAPACITY];
} Sounds;

extern const Field cue_fields[];

/// Adds a sound to the load that is under way. False if memory ran out.
bool world_declare_sound(GoreWorld *world, Sound sound);

extern const System sound_system;
